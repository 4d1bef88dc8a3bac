//! Webcams on Windows and macOS, through `nokhwa`. Their focus and exposure are left alone: asking `nokhwa` for a Mac's
//! controls ends the program.

use std::borrow::Cow;
use std::sync::mpsc;
use std::time::Duration;

use nokhwa::utils::{ApiBackend, CameraFormat, CameraIndex, FrameFormat, RequestedFormat, RequestedFormatType};
use nokhwa::{Camera, NokhwaError};

use super::{Device, Encoding, Mode, WebcamInfo};
use crate::Cause;

const ENCODINGS: [(Encoding, FrameFormat); 5] = [
    (Encoding::Mjpeg, FrameFormat::MJPEG),
    (Encoding::Yuyv, FrameFormat::YUYV),
    (Encoding::Nv12, FrameFormat::NV12),
    (Encoding::Rgb, FrameFormat::RAWRGB),
    (Encoding::Bgr, FrameFormat::RAWBGR),
];
/// How long macOS may take to have its question about the camera answered.
const PERMISSION_WAIT: Duration = Duration::from_mins(1);
/// What to ask of a Mac's camera. `nokhwa` can neither list its modes nor open it in an unnamed one.
const MAC_SIZES: [(u32, u32); 3] = [(1920, 1080), (1280, 720), (640, 480)];

pub fn list() -> Result<Vec<WebcamInfo>, Cause> {
    if !nokhwa::nokhwa_check() {
        let (answer, answered) = mpsc::channel();
        nokhwa::nokhwa_initialize(move |granted| answer.send(granted).unwrap_or(()));
        if answered.recv_timeout(PERMISSION_WAIT) != Ok(true) {
            return Err(Cause::CameraForbidden);
        }
    }
    let cameras = nokhwa::query(ApiBackend::Auto).map_err(|error| cause_of(&error))?.into_iter();
    let known =
        cameras.filter_map(|it| Some(WebcamInfo::new(&it.human_name(), &it.misc(), it.index().as_index().ok()?)));
    Ok(known.filter(|camera| !is_infrared(&camera.name)).collect())
}

pub fn modes(number: u32) -> Result<Vec<Mode>, Cause> {
    if cfg!(target_os = "macos") {
        return Ok(MAC_SIZES
            .map(|(width, height)| Mode { encoding: Encoding::Yuyv, width, height, interval: (1, 30) })
            .into());
    }
    let formats = camera(number, RequestedFormatType::None)?.compatible_camera_formats();
    Ok(Mode::ranked(formats.map_err(|error| cause_of(&error))?.into_iter().filter_map(mode_of).collect()))
}

pub fn start(number: u32, wanted: Mode) -> Result<Box<dyn Device>, Cause> {
    let format = ENCODINGS.iter().find(|(encoding, _)| *encoding == wanted.encoding).ok_or(Cause::CameraUnusable)?.1;
    let format = CameraFormat::new_from(wanted.width, wanted.height, format, wanted.interval.1);
    let mut camera = camera(number, RequestedFormatType::Exact(format))?;
    camera.open_stream().map_err(|error| cause_of(&error))?;
    // `Exact` is not checked against the device, so ask what it really gives.
    let mode = mode_of(camera.camera_format()).ok_or(Cause::CameraUnusable)?;
    Ok(Box::new(Capture { camera, mode }))
}

/// A stream of raw buffers. `nokhwa`'s own decoder panics on a damaged frame, so it is never used.
struct Capture {
    camera: Camera,
    mode: Mode,
}

impl Device for Capture {
    fn mode(&self) -> Mode {
        self.mode
    }

    fn read(&mut self) -> Result<Cow<'_, [u8]>, Cause> {
        self.camera.frame_raw().map_err(|error| match cause_of(&error) {
            Cause::CameraUnusable => Cause::CameraSilent,
            cause => cause,
        })
    }
}

fn camera(number: u32, request: RequestedFormatType) -> Result<Camera, Cause> {
    let decodable = ENCODINGS.map(|(_, format)| format);
    Camera::new(CameraIndex::Index(number), RequestedFormat::with_formats(request, &decodable))
        .map_err(|error| cause_of(&error))
}

fn mode_of(format: CameraFormat) -> Option<Mode> {
    let encoding = ENCODINGS.iter().find(|(_, known)| *known == format.format())?.0;
    Some(Mode { encoding, width: format.width(), height: format.height(), interval: (1, format.frame_rate()) })
}

fn is_infrared(name: &str) -> bool {
    name.to_lowercase().split(|letter: char| !letter.is_alphanumeric()).any(|word| matches!(word, "ir" | "infrared"))
}

/// `nokhwa` keeps only the text of the system's errors. Their numbers are in it, whatever the system's language.
fn cause_of(error: &NokhwaError) -> Cause {
    let text = error.to_string().to_lowercase();
    let says = |signs: &[&str]| signs.iter().any(|sign| text.contains(sign));
    if says(&["rejected/unsupported"]) {
        // A Mac's word for a mode that the camera lacks. It says "not found" too.
        Cause::CameraUnusable
    } else if says(&["fulfill"]) {
        // Windows had no mode left, once those with a rate such as 29.97 were dropped.
        Cause::CameraNoMode
    } else if says(&["0xc00d3704", "in use"]) {
        Cause::CameraBusy
    } else if says(&["0x80070005", "not authorized"]) {
        Cause::CameraForbidden
    } else if says(&["0xc00d3ea2", "not found"]) {
        Cause::CameraUnplugged
    } else {
        Cause::CameraUnusable
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_systems_errors_are_told_apart() {
        let cases = [
            ("Not Found/Rejected/Unsupported", Cause::CameraUnusable),
            ("Failed to fulfill requested format", Cause::CameraNoMode),
            ("Відмовлено у доступі. (0x80070005)", Cause::CameraForbidden),
            ("The device is no longer present. (0xC00D3EA2)", Cause::CameraUnplugged),
            ("Hardware MFT failed to start streaming (0xC00D3704)", Cause::CameraBusy),
        ];
        for (text, cause) in cases {
            assert_eq!(cause_of(&NokhwaError::OpenStreamError(text.into())), cause);
        }
    }

    #[test]
    fn infrared_cameras_are_known_by_name() {
        assert_eq!(["Integrated IR Camera", "FaceTime (MacBook Air)"].map(is_infrared), [true, false]);
    }
}
