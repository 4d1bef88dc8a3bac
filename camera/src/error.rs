use std::fmt::Display;

/// Keeps each cause and its code in one row.
macro_rules! causes {
    ($($name:ident $code:literal)*) => {
        /// Why there are no pictures.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum Cause {
            $(#[doc = concat!("`", $code, "`")] $name,)*
        }

        impl Cause {
            /// The one with this [code](CameraError::code).
            pub fn from_code(code: &str) -> Option<Self> {
                match code { $($code => Some(Self::$name),)* _ => None }
            }

            const fn code(self) -> &'static str {
                match self { $(Self::$name => $code,)* }
            }
        }

        impl CameraError {
            /// Every [`code`](Self::code), so that a translation can be checked for gaps.
            pub const CODES: &[&str] = &[$($code),*];
        }
    };
}

causes! {
    FileMissing "file-missing"
    FileForbidden "file-forbidden"
    FileUnreadable "file-unreadable"
    FileIsFolder "file-is-folder"
    FileEmpty "file-empty"
    NotPhoto "not-photo"
    PhotoHeic "photo-heic"
    PhotoDamaged "photo-damaged"
    PhotoTooLarge "photo-too-large"
    NotVideo "not-video"
    VideoCutOff "video-cut-off"
    VideoTooLarge "video-too-large"
    AddressNotFile "address-not-file"
    NeedsOpencv "needs-opencv"
    NoCamera "no-camera"
    CameraUnknown "camera-unknown"
    CameraBusy "camera-busy"
    CameraForbidden "camera-forbidden"
    CameraUnplugged "camera-unplugged"
    CameraUnusable "camera-unusable"
    CameraNoMode "camera-no-mode"
    CameraSilent "camera-silent"
    AddressInvalid "address-invalid"
    StreamUnreachable "stream-unreachable"
    StreamPassword "stream-password"
    StreamNotVideo "stream-not-video"
    StreamUnplayable "stream-unplayable"
    StreamLost "stream-lost"
    PhoneWaiting "phone-waiting"
    PhoneLost "phone-lost"
    NoNetwork "no-network"
    CannotListen "cannot-listen"
}

/// A failure and what it concerns. What people are told is the translations' message `camera-CODE`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, thiserror::Error)]
#[error("{}: {subject}", .cause.code())]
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
}
