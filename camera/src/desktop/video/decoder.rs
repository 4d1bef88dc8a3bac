use std::ffi::OsStr;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use ffmpeg::codec::{self, Id};
use ffmpeg::format::{self, Pixel};
use ffmpeg::software::scaling;
use ffmpeg::{Dictionary, Discard, Error, Packet, Rational, dict, frame, log, media};
use image::RgbImage;

use super::MOST_PIXELS;
use crate::desktop::pace::PERIOD;
use crate::desktop::pixels;
use crate::encoding::convert_planes;

/// FFmpeg shows a text file as a video of its letters, in these codecs.
const TEXT_CODECS: [Id; 2] = [Id::ANSI, Id::BINTEXT];
/// Pixels in a frame up to which sharing out the decoding costs more than it saves.
const ONE_THREAD: u32 = 1280 * 720;
/// FFmpeg's ticks to a second, where a time is of no one stream.
const TICKS: f64 = 1e6;

/// FFmpeg's video decoder, giving RGB pictures with square pixels. Their size may change at any frame.
pub struct Decoder {
    input: format::context::Input,
    codec: codec::decoder::Video,
    stream: usize,
    /// The seconds of the stream's tick, and the tick of its first frame.
    tick: f64,
    start: i64,
    /// How much wider than high a stored pixel is, if the container says so.
    pixel_aspect: Option<f64>,
    /// Frames before this time are passed over.
    sought: f64,
    /// The timestamps of frames that need not be decoded.
    unwanted: Vec<Range<f64>>,
    decoded: frame::Video,
    converted: frame::Video,
}

impl Decoder {
    /// Opens a file.
    pub fn file(path: &Path) -> Option<Self> {
        // FFmpeg would take the "12" of "12:30.mp4" for a protocol.
        let path = std::path::absolute(path).ok()?;
        // Only a file without timestamps heeds the rate.
        Self::open(path.as_os_str(), dict! { "framerate" => PERIOD.recip().round().to_string() })
    }

    /// Opens a stream, giving up on any wait longer than `patience`.
    pub fn stream(address: &str, patience: Duration) -> Option<Self> {
        let wait = patience.as_micros().to_string();
        Self::open(address.as_ref(), dict! { "rtsp_transport" => "tcp", "timeout" => &wait, "rw_timeout" => &wait })
    }

    fn open(name: &OsStr, options: Dictionary) -> Option<Self> {
        // Its messages mean nothing to players, and can quote a stream's password.
        let is_asked = std::env::var_os("OPENCV_FFMPEG_LOGLEVEL").is_some();
        log::set_level(if is_asked { log::Level::Warning } else { log::Level::Quiet });
        let input = format::input_with_dictionary(name, options).ok()?;
        let stream = input.streams().best(media::Type::Video)?;
        let parameters = stream.parameters();
        let kind = codec::decoder::find(parameters.id()).filter(|kind| !TEXT_CODECS.contains(&kind.id()))?;
        let is_large = parameters.width().saturating_mul(parameters.height()) > ONE_THREAD;
        let options =
            dict! { "threads" => if is_large { "auto" } else { "1" }, "max_pixels" => MOST_PIXELS.to_string() };
        let codec = codec::Context::from_parameters(parameters).ok()?.decoder().open_as_with(kind, options).ok()?;
        Some(Self {
            codec: codec.video().ok()?,
            stream: stream.index(),
            tick: stream.time_base().into(),
            start: Some(stream.start_time()).filter(|&start| start != i64::MIN).unwrap_or(0),
            pixel_aspect: believable(stream.sample_aspect_ratio()),
            sought: f64::NEG_INFINITY,
            unwanted: Vec::new(),
            decoded: frame::Video::empty(),
            converted: frame::Video::empty(),
            input,
        })
    }

    /// The length that the file states, in seconds.
    pub fn duration(&self) -> Option<f64> {
        Some(self.input.duration() as f64 / TICKS).filter(|&seconds| seconds > 0.0)
    }

    /// The size that the file states for its frames.
    pub fn size(&self) -> (u32, u32) {
        let size = |stream: format::stream::Stream| (stream.parameters().width(), stream.parameters().height());
        self.input.stream(self.stream).map(size).unwrap_or_default()
    }

    /// Goes on from about this time.
    pub fn seek(&mut self, seconds: f64) -> bool {
        let ticks = ((seconds + self.start as f64 * self.tick) * TICKS) as i64;
        let went = self.input.seek(ticks, ..=ticks).is_ok();
        if went {
            self.codec.flush();
            self.unwanted.clear();
            self.sought = seconds - PERIOD / 2.0;
        }
        went
    }

    /// Moves on to the next frame, without the cost of making a picture of it. It fails at the end, and at damage.
    pub fn advance(&mut self) -> bool {
        loop {
            match self.codec.receive_frame(&mut self.decoded) {
                Ok(()) if self.timestamp().is_some_and(|time| time < self.sought) => {}
                Ok(()) => {
                    self.sought = f64::NEG_INFINITY;
                    return true;
                }
                Err(Error::Other { .. }) if self.feed().is_ok() => {}
                Err(_) => return false,
            }
        }
    }

    fn feed(&mut self) -> Result<(), Error> {
        let mut packet = Packet::empty();
        match packet.read(&mut self.input) {
            Ok(()) if packet.stream() == self.stream => {
                let time = packet.pts().map(|tick| self.seconds(tick));
                let is_unwanted = time.is_some_and(|time| self.unwanted.iter().any(|span| span.contains(&time)));
                self.codec.skip_frame(if is_unwanted { Discard::NonReference } else { Discard::Default });
                self.codec.send_packet(&packet)
            }
            Err(Error::Eof) => self.codec.send_eof(),
            other => other,
        }
    }

    /// The present frame's timestamp in seconds.
    pub fn timestamp(&self) -> Option<f64> {
        self.decoded.timestamp().map(|tick| self.seconds(tick))
    }

    fn seconds(&self, tick: i64) -> f64 {
        tick.saturating_sub(self.start) as f64 * self.tick
    }

    /// Spares itself the frames with these timestamps, where no other frame is made from them.
    pub fn leave_out(&mut self, unwanted: Vec<Range<f64>>) {
        self.unwanted = unwanted;
    }

    /// The present frame, in the memory of `spare` where there is one.
    pub fn picture(&mut self, spare: Option<RgbImage>) -> Option<RgbImage> {
        let Self { decoded, converted, .. } = self;
        let aspect = self.pixel_aspect.or(believable(decoded.aspect_ratio())).unwrap_or(1.0);
        let shown_width = (f64::from(decoded.width()) * aspect).round() as u32;
        let factor = pixels::shrink_factor(shown_width, decoded.height());
        let (width, height) = (shown_width / factor, decoded.height() / factor);
        let form = |frame: &frame::Video| (frame.format(), frame.width(), frame.height());
        let (given, wanted) = (form(decoded), (Pixel::YUV420P, width, height));
        if given != wanted {
            if form(converted) != wanted {
                *converted = frame::Video::empty();
            }
            // A scaler can't change threads, and takes a small part of a frame's time to make.
            scaling::Context::get(given.0, given.1, given.2, wanted.0, width, height, scaling::Flags::AREA)
                .and_then(|mut scaler| scaler.run(decoded, converted))
                .ok()?;
        }
        let planes = if given == wanted { &*decoded } else { &*converted };
        let mut image =
            spare.filter(|it| it.dimensions() == (width, height)).unwrap_or_else(|| RgbImage::new(width, height));
        convert_planes([0, 1, 2].map(|plane| (planes.data(plane), planes.stride(plane))), &mut image)?;
        Some(image)
    }
}

fn believable(pixel_aspect: Rational) -> Option<f64> {
    Some(pixel_aspect.into()).filter(|aspect| (0.25..=4.0).contains(aspect))
}
