use std::fmt::Display;
use std::io;
use std::path::Path;

/// Keeps each cause, its code and its sentence in one row.
macro_rules! causes {
    ($($name:ident $code:literal $sentence:literal)*) => {
        /// Why there are no pictures.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Cause {
            $(#[doc = concat!("`", $code, "`")] $name,)*
        }

        impl Cause {
            const fn code(self) -> &'static str {
                match self { $(Self::$name => $code,)* }
            }

            const fn sentence(self) -> &'static str {
                match self { $(Self::$name => $sentence,)* }
            }
        }

        impl CameraError {
            /// Every [`code`](Self::code), so that a translation can be checked for gaps.
            pub const CODES: &[&str] = &[$($code),*];
        }
    };
}

causes! {
    FileMissing "file-missing" "There is no file {name}. Check its name and its folder."
    FileForbidden "file-forbidden" "You have no permission to read {name}. Copy it to a folder of your own."
    FileUnreadable "file-unreadable" "{name} could not be read. Check that its disk or card is still there."
    FileIsFolder "file-is-folder" "{name} is a folder. Choose a photo or a video in it."
    FileEmpty "file-empty" "{name} is empty. Copy it from the camera again."
    NotPhoto "not-photo" "{name} is not a picture that Sonor can read. Use a JPEG, PNG or WebP photo."
    PhotoHeic "photo-heic" "{name} is a HEIC or AVIF photo, which Sonor cannot read. Convert it: open it in your \
        photo viewer and export it as JPEG, or run `heif-convert photo.heic photo.jpg`. An iPhone takes JPEG photos \
        with Settings > Camera > Formats > Most Compatible."
    PhotoDamaged "photo-damaged" "{name} is cut off or damaged. Copy it from the camera again."
    PhotoTooLarge "photo-too-large" "{name} is too large: the limit is 120 megapixels and 500 MB. Save a smaller copy."
    NotVideo "not-video" "{name} is not a video or a picture that Sonor can read. Use an MP4, MOV, WebM or MJPEG video."
    VideoCutOff "video-cut-off" "{name} is cut off, and no part of it can be played. Copy it from the camera again."
    NeedsOpencv "needs-opencv" "This copy of Sonor was built without OpenCV, so it cannot play {name}. Use a webcam \
        or a phone, or install the full build."
    NoCamera "no-camera" "No camera was found. Plug in a webcam, or use your phone as the camera."
    CameraUnknown "camera-unknown" "The camera {name} is not connected. Plug it in, or choose another: \
        `sonor cameras` lists them."
    CameraBusy "camera-busy" "{name} is busy. Close the other program that is using it, such as a video call."
    CameraForbidden "camera-forbidden" "Sonor has no permission to use {name}. On Linux, run \
        `sudo adduser $USER video`, then log out and in. On Windows and macOS, allow it under Privacy > Camera in the \
        system's settings."
    CameraUnplugged "camera-unplugged" "{name} was unplugged. Plug it back in, and the match goes on."
    CameraUnusable "camera-unusable" "{name} offers no picture that Sonor can use. Try another camera, or your phone."
    CameraSilent "camera-silent" "{name} sends no pictures. Unplug it and plug it back in."
    AddressInvalid "address-invalid" "That is not a camera's address. It should look like \
        http://192.168.1.20:8080/video or rtsp://name:password@192.168.1.20/stream."
    StreamUnreachable "stream-unreachable" "The camera at {name} does not answer. Check its address, and that it is \
        switched on and on the same network."
    StreamPassword "stream-password" "The camera at {name} wants a name and a password, or refused those given. Put \
        them in the address: http://name:password@192.168.1.20/video."
    StreamNotVideo "stream-not-video" "{name} answers, but not with a video. Use the stream's own address, which \
        often ends in /video or /stream."
    StreamUnplayable "stream-unplayable" "No video comes from {name}. Check the address, the name and the password, \
        and that the camera is switched on and on the same network."
    StreamLost "stream-lost" "The camera at {name} stopped sending. The match goes on when it is back."
    PhoneWaiting "phone-waiting" "Waiting for the phone. Put it on the same Wi-Fi as this computer, and scan the code."
    PhoneLost "phone-lost" "The phone stopped sending. Unlock it and bring Sonor's page to the front, or scan the \
        code again."
    NoNetwork "no-network" "This computer is on no network that a phone could reach. Join the phone's Wi-Fi or its \
        hotspot."
    CannotListen "cannot-listen" "Sonor cannot wait for a phone at {name}. Choose one of this computer's own \
        addresses and a free port, such as 192.168.1.5:8743."
}

/// A failure, in words that name its cause and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .cause.sentence().replace("{name}", .subject))]
pub struct CameraError {
    cause: Cause,
    subject: String,
}

impl CameraError {
    /// The failure of the file, camera or address that people know as `subject`.
    pub fn new(cause: Cause, subject: impl Display) -> Self {
        Self { cause, subject: subject.to_string() }
    }

    /// What went wrong.
    pub fn cause(&self) -> Cause {
        self.cause
    }

    /// A name for the cause that never changes, for translations and scripts.
    pub fn code(&self) -> &'static str {
        self.cause.code()
    }

    /// The file, camera or address concerned. It never holds a password.
    pub fn subject(&self) -> &str {
        &self.subject
    }

    pub(crate) fn reading(path: &Path, error: &io::Error) -> Self {
        let cause = match error.kind() {
            _ if path.is_dir() => Cause::FileIsFolder,
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Cause::FileMissing,
            io::ErrorKind::PermissionDenied => Cause::FileForbidden,
            _ => Cause::FileUnreadable,
        };
        Self::new(cause, path.display())
    }
}
