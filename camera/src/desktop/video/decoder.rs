use std::path::Path;
use std::time::Duration;

use image::RgbImage;
use opencv::core::{self, LogLevel, Mat, Size, Vec3b, Vector};
use opencv::imgproc;
use opencv::prelude::*;
use opencv::videoio::{self, VideoCapture};

use crate::desktop::pixels;

/// FFmpeg shows a text file as a video of its letters, in these codecs.
const TEXT_CODECS: [&[u8; 4]; 2] = [b"ansi", b"bint"];

/// OpenCV's video decoder, giving upright RGB pictures with square pixels. No `Mat` leaves it.
pub struct Decoder {
    capture: VideoCapture,
    turn: Option<i32>,
    /// How much wider than high a stored pixel is.
    pixel_aspect: f64,
    decoded: Mat,
    scratch: [Mat; 2],
}

impl Decoder {
    /// Opens a file.
    pub fn file(path: &Path) -> Option<Self> {
        // FFmpeg would take the "12" of "12:30.mp4" for a protocol.
        let path = std::path::absolute(path).ok()?;
        // OpenCV takes names in UTF-8 only, so any other is reached through its open file.
        #[cfg(unix)]
        if path.to_str().is_none() {
            let file = std::fs::File::open(&path).ok()?;
            return Self::open(&format!("/dev/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&file)), &[]);
        }
        Self::open(path.to_str()?, &[])
    }

    /// Opens a stream, giving up on any wait longer than `patience`.
    pub fn stream(address: &str, patience: Duration) -> Option<Self> {
        let wait = patience.as_millis() as i32;
        Self::open(address, &[videoio::CAP_PROP_OPEN_TIMEOUT_MSEC, wait, videoio::CAP_PROP_READ_TIMEOUT_MSEC, wait])
    }

    fn open(name: &str, options: &[i32]) -> Option<Self> {
        core::set_log_level(LogLevel::LOG_LEVEL_SILENT).ok()?;
        // Sharing out a colour conversion costs more processor time than it saves.
        core::set_num_threads(1).ok()?;
        let options = Vector::from_slice(options);
        let mut capture = VideoCapture::from_file_with_params(name, videoio::CAP_FFMPEG, &options).ok()?;
        let codec = (capture.get(videoio::CAP_PROP_FOURCC).ok()? as u32).to_le_bytes();
        if !capture.is_opened().ok()? || TEXT_CODECS.contains(&&codec) {
            return None;
        }
        // Turning a frame after it is shrunk is cheaper.
        capture.set(videoio::CAP_PROP_ORIENTATION_AUTO, 0.0).ok()?;
        let turn = upright_turn(capture.get(videoio::CAP_PROP_ORIENTATION_META).ok()? as i32);
        let aspect = capture.get(videoio::CAP_PROP_SAR_NUM).ok()? / capture.get(videoio::CAP_PROP_SAR_DEN).ok()?;
        let pixel_aspect = if (0.25..=4.0).contains(&aspect) { aspect } else { 1.0 };
        Some(Self { capture, turn, pixel_aspect, decoded: Mat::default(), scratch: Default::default() })
    }

    /// The length that the file states, in seconds.
    pub fn duration(&self) -> Option<f64> {
        let frames = self.capture.get(videoio::CAP_PROP_FRAME_COUNT).ok()?;
        let seconds = frames / self.capture.get(videoio::CAP_PROP_FPS).ok()?;
        (seconds.is_finite() && seconds > 0.0).then_some(seconds)
    }

    /// The size that the file states for its frames.
    pub fn size(&self) -> (u32, u32) {
        let side = |property| self.capture.get(property).unwrap_or(0.0) as u32;
        (side(videoio::CAP_PROP_FRAME_WIDTH), side(videoio::CAP_PROP_FRAME_HEIGHT))
    }

    /// Goes on from about this time.
    pub fn seek(&mut self, seconds: f64) -> bool {
        self.capture.set(videoio::CAP_PROP_POS_MSEC, seconds * 1000.0).unwrap_or(false)
    }

    /// Moves on to the next frame, without the cost of making a picture of it.
    pub fn advance(&mut self) -> bool {
        self.capture.grab().unwrap_or(false)
    }

    /// The present frame's timestamp in seconds, or 0 where it has none.
    pub fn timestamp(&self) -> f64 {
        self.capture.get(videoio::CAP_PROP_POS_MSEC).unwrap_or(0.0) / 1000.0
    }

    /// The present frame, in the memory of `spare` where there is one.
    pub fn picture(&mut self, spare: Option<RgbImage>) -> Option<RgbImage> {
        self.capture.retrieve(&mut self.decoded, 0).ok().filter(|&retrieved| retrieved)?;
        let [shrunk, turned] = &mut self.scratch;
        let mut frame = &self.decoded;
        let shown_width = (f64::from(frame.cols()) * self.pixel_aspect).round() as i32;
        let factor = pixels::shrink_factor(shown_width as u32, frame.rows() as u32) as i32;
        let size = Size::new(shown_width / factor, frame.rows() / factor);
        if size != Size::new(frame.cols(), frame.rows()) {
            let method = if size.width > frame.cols() { imgproc::INTER_LINEAR } else { imgproc::INTER_AREA };
            imgproc::resize(frame, shrunk, size, 0.0, 0.0, method).ok()?;
            frame = shrunk;
        }
        if let Some(turn) = self.turn {
            core::rotate(frame, turned, turn).ok()?;
            frame = turned;
        }
        let (width, height) = (frame.cols() as u32, frame.rows() as u32);
        let fitting = spare.filter(|image| image.dimensions() == (width, height));
        let mut image = fitting.unwrap_or_else(|| RgbImage::new(width, height));
        let mut target = Mat::new_rows_cols_with_bytes_mut::<Vec3b>(frame.rows(), frame.cols(), &mut image).ok()?;
        imgproc::cvt_color_def(frame, &mut target, imgproc::COLOR_BGR2RGB).ok()?;
        drop(target);
        Some(image)
    }
}

/// The turn that a rotation tag of `degrees` asks for.
fn upright_turn(degrees: i32) -> Option<i32> {
    // OpenCV 4.6 alone counts the angle anticlockwise.
    let clockwise = if (core::CV_VERSION_MAJOR, core::CV_VERSION_MINOR) == (4, 6) { -degrees } else { degrees };
    match clockwise.rem_euclid(360) {
        90 => Some(core::ROTATE_90_CLOCKWISE),
        180 => Some(core::ROTATE_180),
        270 => Some(core::ROTATE_90_COUNTERCLOCKWISE),
        _ => None,
    }
}
