//! Webcams on Linux, through V4L2.

use std::borrow::Cow;
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io};

use v4l::capability::Flags;
use v4l::control::{Control, Value};
use v4l::frameinterval::FrameIntervalEnum;
use v4l::framesize::FrameSizeEnum;
use v4l::io::traits::CaptureStream;
use v4l::prelude::MmapStream;
use v4l::video::Capture as _;
use v4l::video::capture::Parameters;
use v4l::{Format, FourCC, Fraction};

use super::holds::{Controls, Holds};
use super::{Device, Encoding, Mode, WebcamInfo};
use crate::Cause;

const ENCODINGS: [(Encoding, &[u8; 4]); 8] = [
    (Encoding::Mjpeg, b"MJPG"),
    (Encoding::Yuyv, b"YUYV"),
    (Encoding::Uyvy, b"UYVY"),
    (Encoding::Nv12, b"NV12"),
    (Encoding::Yu12, b"YU12"),
    (Encoding::Rgb, b"RGB3"),
    (Encoding::Bgr, b"BGR3"),
    (Encoding::Bgra, b"XR24"),
];
/// Sizes to ask of a camera that takes any within a range.
const USUAL_SIZES: [(u32, u32); 3] = [(1920, 1080), (1280, 720), (640, 480)];
/// The interval to ask of a camera that lists none.
const USUAL_INTERVAL: (u32, u32) = (1, 30);
/// How long to wait for a frame.
const FRAME_WAIT: Duration = Duration::from_secs(6);
/// The error numbers of a device that has gone: `ENOENT`, `ENXIO` and `ENODEV`.
const GONE: [i32; 3] = [2, 6, 19];

pub fn list() -> Result<Vec<WebcamInfo>, Cause> {
    let nodes = fs::read_dir("/dev").map_err(|error| cause_of(&error))?.flatten();
    Ok(nodes.filter_map(|node| describe(node.file_name().to_str()?.strip_prefix("video")?.parse().ok()?)).collect())
}

fn describe(number: u32) -> Option<WebcamInfo> {
    let read = |name: &str| fs::read_to_string(format!("/sys/class/video4linux/video{number}/{name}")).ok();
    let device = match open(number) {
        Ok(device) => device,
        // Listed all the same, so that choosing it says what is wrong.
        Err(Cause::CameraForbidden) if read("index")?.trim() == "0" => {
            return Some(WebcamInfo::new(read("name")?.trim(), "", number));
        }
        Err(_) => return None,
    };
    let about = device.query_caps().ok()?;
    let codec = about.capabilities.intersects(Flags::VIDEO_M2M | Flags::VIDEO_M2M_MPLANE);
    // An infrared camera has grey formats only.
    let colour = device.enum_formats().ok()?.iter().any(|format| encoding_of(format.fourcc).is_some());
    (about.capabilities.contains(Flags::VIDEO_CAPTURE) && colour && !codec)
        .then(|| WebcamInfo::new(&about.card, read("device/../serial").unwrap_or(about.bus).trim(), number))
}

pub fn modes(number: u32) -> Result<Vec<Mode>, Cause> {
    let (device, mut modes) = (open(number)?, Vec::new());
    for format in device.enum_formats().map_err(|error| cause_of(&error))? {
        let Some(encoding) = encoding_of(format.fourcc) else { continue };
        for (width, height) in sizes(&device, format.fourcc) {
            let listed = device.enum_frameintervals(format.fourcc, width, height).unwrap_or_default();
            let mut intervals: Vec<_> = listed.iter().map(|listed| interval_of(&listed.interval)).collect();
            intervals.extend(listed.is_empty().then_some(USUAL_INTERVAL));
            modes.extend(intervals.into_iter().map(|interval| Mode { encoding, width, height, interval }));
        }
    }
    Ok(Mode::ranked(modes))
}

fn sizes(device: &v4l::Device, fourcc: FourCC) -> Vec<(u32, u32)> {
    let listed = device.enum_framesizes(fourcc).unwrap_or_default().into_iter();
    let fixed = listed.filter_map(|listed| match listed.size {
        FrameSizeEnum::Discrete(size) => Some((size.width, size.height)),
        FrameSizeEnum::Stepwise(_) => None,
    });
    Some(fixed.collect::<Vec<_>>()).filter(|sizes| !sizes.is_empty()).unwrap_or_else(|| USUAL_SIZES.into())
}

fn interval_of(listed: &FrameIntervalEnum) -> (u32, u32) {
    match listed {
        FrameIntervalEnum::Discrete(interval) => (interval.numerator, interval.denominator),
        FrameIntervalEnum::Stepwise(_) => USUAL_INTERVAL,
    }
}

pub fn start(number: u32, wanted: Mode) -> Result<Box<dyn Device>, Cause> {
    let (device, failed) = (open(number)?, |error| cause_of(&error));
    let mode = set_mode(&device, wanted).map_err(failed)?;
    let mut frames = MmapStream::new(&device, v4l::buffer::Type::VideoCapture).map_err(failed)?;
    frames.set_timeout(FRAME_WAIT);
    // Only now is it sure that no other copy is holding the controls.
    let socket = device.query_caps().map_err(failed)?.bus.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    // Like the controls themselves, this folder doesn't outlast a restart.
    let folder = std::env::var_os("XDG_RUNTIME_DIR").map_or_else(std::env::temp_dir, PathBuf::from);
    Ok(Box::new(Webcam { frames, holds: Holds::new(device, folder.join(format!("sonor-held-{socket}.json"))), mode }))
}

/// Asks for a mode, and gives the one that the driver chose.
fn set_mode(device: &v4l::Device, wanted: Mode) -> io::Result<Mode> {
    let unknown = || io::Error::from(io::ErrorKind::Unsupported);
    let fourcc = ENCODINGS.iter().find(|(encoding, _)| *encoding == wanted.encoding).ok_or_else(unknown)?.1;
    let format = device.set_format(&Format::new(wanted.width, wanted.height, FourCC::new(fourcc)))?;
    let set = device.set_params(&Parameters::new(Fraction::new(wanted.interval.0, wanted.interval.1)));
    let interval = set.map_or(wanted.interval, |set| (set.interval.numerator, set.interval.denominator));
    let encoding = encoding_of(format.fourcc).ok_or_else(unknown)?;
    Ok(Mode { encoding, width: format.width, height: format.height, interval })
}

struct Webcam {
    frames: MmapStream<'static>,
    holds: Holds<v4l::Device>,
    mode: Mode,
}

impl Device for Webcam {
    fn mode(&self) -> Mode {
        self.mode
    }

    fn read(&mut self) -> Result<Cow<'_, [u8]>, Cause> {
        match self.frames.next() {
            Ok((bytes, about)) => {
                let damaged = about.flags.contains(v4l::buffer::Flags::ERROR);
                Ok(bytes.get(..about.bytesused as usize).filter(|_| !damaged).unwrap_or_default().into())
            }
            // A pulled cable shows as all sorts of errors, so ask whether the camera is still there.
            Err(_) if self.holds.camera.query_caps().is_err() => Err(Cause::CameraUnplugged),
            Err(error) if error.kind() == io::ErrorKind::ResourceBusy => Err(Cause::CameraBusy),
            Err(_) => Err(Cause::CameraSilent),
        }
    }

    fn hold(&mut self, held: bool) {
        if held { self.holds.hold() } else { self.holds.release() }
    }
}

impl Controls for v4l::Device {
    fn get(&self, id: u32) -> Option<i64> {
        match self.control(id).ok()?.value {
            Value::Integer(value) => Some(value),
            Value::Boolean(value) => Some(value.into()),
            _ => None,
        }
    }

    fn set(&self, id: u32, value: i64) {
        self.set_control(Control { id, value: Value::Integer(value) }).ok();
    }
}

fn open(number: u32) -> Result<v4l::Device, Cause> {
    v4l::Device::new(number as usize).map_err(|error| cause_of(&error))
}

fn encoding_of(fourcc: FourCC) -> Option<Encoding> {
    ENCODINGS.iter().find(|(_, known)| **known == fourcc.repr).map(|(encoding, _)| *encoding)
}

fn cause_of(error: &io::Error) -> Cause {
    match error.kind() {
        io::ErrorKind::ResourceBusy => Cause::CameraBusy,
        io::ErrorKind::PermissionDenied => Cause::CameraForbidden,
        _ if error.raw_os_error().is_some_and(|number| GONE.contains(&number)) => Cause::CameraUnplugged,
        _ => Cause::CameraUnusable,
    }
}
