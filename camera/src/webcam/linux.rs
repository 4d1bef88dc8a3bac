//! What `nokhwa` can't tell or do on Linux: which nodes are cameras, which camera is which, all their modes, and
//! switching their automatic controls off.

use std::borrow::Cow;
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
use v4l::{Format, FourCC, Fraction, v4l_sys};

use super::portable::{self, Capture};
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
/// Each automatic control, with the value that holds it.
const HOLDS: [(u32, i64); 3] =
    [(v4l_sys::V4L2_CID_FOCUS_AUTO, 0), (v4l_sys::V4L2_CID_EXPOSURE_AUTO, 1), (v4l_sys::V4L2_CID_AUTOGAIN, 0)];
/// How long to wait for a frame, where a time-out can be set.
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

pub fn connect(number: u32) -> Result<Box<dyn Device>, Cause> {
    let device = open(number)?;
    let (mode, frames) = portable::first_that_works(modes(number)?, |wanted| {
        // `nokhwa` can't open a camera that another program left in a mode that it doesn't know.
        let mode = set_mode(&device, wanted).map_err(|error| cause_of(&error))?;
        match Capture::start(number, mode) {
            Ok(capture) => Ok((capture.mode(), Frames::Nokhwa(capture))),
            Err(_) => Ok((mode, Frames::direct(&device).map_err(|error| cause_of(&error))?)),
        }
    })?;
    Ok(Box::new(Webcam { frames, device, mode, held: Vec::new() }))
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

enum Frames {
    Nokhwa(Capture),
    /// For the modes that `nokhwa` refuses: fractional rates, and the encodings of virtual cameras.
    Direct(MmapStream<'static>),
}

impl Frames {
    fn direct(device: &v4l::Device) -> io::Result<Self> {
        let mut stream = MmapStream::new(device, v4l::buffer::Type::VideoCapture)?;
        stream.set_timeout(FRAME_WAIT);
        Ok(Self::Direct(stream))
    }
}

struct Webcam {
    frames: Frames,
    device: v4l::Device,
    mode: Mode,
    /// The controls that are held, as they were found.
    held: Vec<Control>,
}

impl Device for Webcam {
    fn mode(&self) -> Mode {
        self.mode
    }

    fn read(&mut self) -> Result<Cow<'_, [u8]>, Cause> {
        let read = match &mut self.frames {
            Frames::Nokhwa(capture) => capture.read(),
            Frames::Direct(stream) => stream.next().map_err(|_| Cause::CameraSilent).map(|(bytes, about)| {
                let damaged = about.flags.contains(v4l::buffer::Flags::ERROR);
                bytes.get(..about.bytesused as usize).filter(|_| !damaged).unwrap_or_default().into()
            }),
        };
        // A pulled cable shows as all sorts of errors, so ask whether the camera is still there.
        read.map_err(|cause| if self.device.query_caps().is_err() { Cause::CameraUnplugged } else { cause })
    }

    fn hold(&mut self, held: bool) {
        for found in self.held.drain(..) {
            self.device.set_control(found).ok();
        }
        for (id, value) in HOLDS.into_iter().filter(|_| held) {
            if let Ok(found) = self.device.control(id)
                && self.device.set_control(Control { id, value: Value::Integer(value) }).is_ok()
            {
                self.held.push(found);
            }
        }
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
