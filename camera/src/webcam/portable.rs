//! Capture through `nokhwa`, on every system. Windows and macOS find their cameras through it as well.
#![cfg_attr(target_os = "linux", expect(dead_code, reason = "Linux finds its own, but this is compiled there too"))]

use std::borrow::Cow;
use std::sync::mpsc;
use std::time::Duration;

use nokhwa::utils::{
    ApiBackend, CameraFormat, CameraIndex, ControlValueDescription, ControlValueSetter, FrameFormat,
    KnownCameraControl, RequestedFormat, RequestedFormatType,
};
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
/// The focus and exposure mode that macOS calls locked.
const LOCKED: i64 = 0;
/// Modes that are tried before a camera is given up. A camera may list one that its cable can't carry.
const MOST_MODES_TRIED: usize = 12;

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
    let formats = camera(number, RequestedFormatType::None)?.compatible_camera_formats();
    Ok(Mode::ranked(formats.map_err(|error| cause_of(&error))?.into_iter().filter_map(mode_of).collect()))
}

pub fn connect(number: u32) -> Result<Box<dyn Device>, Cause> {
    Ok(Box::new(first_that_works(modes(number)?, |mode| Capture::start(number, mode))?))
}

/// Starts the best of `modes` that the camera will really give.
pub fn first_that_works<T>(modes: Vec<Mode>, mut start: impl FnMut(Mode) -> Result<T, Cause>) -> Result<T, Cause> {
    let mut outcomes = modes.into_iter().take(MOST_MODES_TRIED).map(&mut start);
    outcomes.find(|outcome| !matches!(outcome, Err(Cause::CameraUnusable))).unwrap_or(Err(Cause::CameraUnusable))
}

/// A stream of raw buffers. `nokhwa`'s own decoder panics on a damaged frame, so it is never used.
pub struct Capture {
    camera: Camera,
    mode: Mode,
    held: Vec<(KnownCameraControl, i64)>,
}

impl Capture {
    pub fn start(number: u32, wanted: Mode) -> Result<Self, Cause> {
        let known = ENCODINGS.iter().find(|(encoding, _)| *encoding == wanted.encoding && wanted.interval.0 == 1);
        let format = known.ok_or(Cause::CameraUnusable)?.1;
        let format = CameraFormat::new_from(wanted.width, wanted.height, format, wanted.interval.1);
        let mut camera = camera(number, RequestedFormatType::Exact(format))?;
        camera.open_stream().map_err(|error| cause_of(&error))?;
        // `Exact` is not checked against the device, so ask what it really gives.
        let mode = mode_of(camera.camera_format()).ok_or(Cause::CameraUnusable)?;
        Ok(Self { camera, mode, held: Vec::new() })
    }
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

    /// Only macOS offers these as modes that can be locked.
    fn hold(&mut self, held: bool) {
        for (control, before) in self.held.drain(..) {
            self.camera.set_camera_control(control, ControlValueSetter::EnumValue(before)).ok();
        }
        for control in [KnownCameraControl::Focus, KnownCameraControl::Exposure].into_iter().filter(|_| held) {
            if let Ok(found) = self.camera.camera_control(control)
                && let ControlValueDescription::Enum { value, possible, .. } = found.description()
                && possible.contains(&LOCKED)
                && self.camera.set_camera_control(control, ControlValueSetter::EnumValue(LOCKED)).is_ok()
            {
                self.held.push((control, *value));
            }
        }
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
    if says(&["os error 16)", "0xc00d3704", "in use"]) {
        Cause::CameraBusy
    } else if says(&["os error 13)", "os error 1)", "0x80070005", "not authorized"]) {
        Cause::CameraForbidden
    } else if says(&["os error 19)", "os error 2)", "os error 6)", "0xc00d3ea2", "not found"]) {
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
            ("Device or resource busy (os error 16)", Cause::CameraBusy),
            ("Відмовлено у доступі. (0x80070005)", Cause::CameraForbidden),
            ("No such device (os error 19)", Cause::CameraUnplugged),
            ("Invalid argument (os error 22)", Cause::CameraUnusable),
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
