//! Video files, through FFmpeg's libraries.

mod decoder;

use std::ops::Range;
use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, RgbImage};

pub use self::decoder::Decoder;
use crate::desktop::container::Stated;
use crate::desktop::pace::{PERIOD, Pace};
use crate::{CameraError, Cause, Feed, Frame, Source};

/// Failed reads in a row that mean the end of the file, and no longer a damaged stretch in it.
const MOST_FAILED_READS: usize = 300;
/// The share of its stated length that a whole video reaches at least. Its sound may run on a little longer.
const LEAST_SHARE_PLAYED: f64 = 0.9;
/// Seconds by which even a short whole video may miss its stated length.
const LENGTH_SLACK: f64 = 2.0;

/// Pixels in a frame, at most: 8K. A small file can claim any size, and decoding it would take all the memory.
const MOST_PIXELS: u64 = 8192 * 4320;

/// A video file.
pub struct Video {
    decoder: Decoder,
    duration: Option<f64>,
    cut_off: bool,
    turn: Option<Orientation>,
    clock: Clock,
    pace: Pace,
    wanted_from: f64,
    first: Option<Frame>,
    spare: Option<RgbImage>,
}

impl Video {
    /// Opens the file and reads its first frame. `cut_off` and `stated` are what its structure says.
    pub fn open(path: &Path, cut_off: bool, stated: Stated) -> Result<Self, CameraError> {
        let unplayable =
            || CameraError::new(if cut_off { Cause::VideoCutOff } else { Cause::NotVideo }, path.display());
        stated.frame.map_or(Ok(()), check_size)?;
        let decoder = Decoder::file(path).ok_or_else(unplayable)?;
        check_size(decoder.size())?;
        let (duration, clock, pace) = (stated.seconds.or(decoder.duration()), Clock::default(), Pace::default());
        let mut video = Self {
            decoder,
            duration,
            cut_off,
            turn: stated.turn,
            clock,
            pace,
            wanted_from: 0.0,
            first: None,
            spare: None,
        };
        video.first = Some(video.next_frame().ok_or_else(unplayable)?);
        Ok(video)
    }

    fn next_frame(&mut self) -> Option<Frame> {
        loop {
            (0..MOST_FAILED_READS).find(|_| self.decoder.advance())?;
            let time = self.clock.time_of(self.decoder.timestamp());
            if self.pace.admits(time)
                && time >= self.wanted_from
                && let Some(image) = self.decoder.picture(self.spare.take())
            {
                let mut image = DynamicImage::from(image);
                image.apply_orientation(self.turn.unwrap_or(Orientation::NoTransforms));
                return Some(Frame { image: image.into_rgb8(), time });
            }
        }
    }

    fn ended_early(&self) -> bool {
        let stops_short = |(played, stated): (f64, f64)| played + LENGTH_SLACK < stated * LEAST_SHARE_PLAYED;
        self.cut_off || self.clock.time.zip(self.duration).is_some_and(stops_short)
    }
}

impl Source for Video {
    fn poll(&mut self) -> Result<Feed, CameraError> {
        let frame = self.first.take().or_else(|| self.next_frame());
        Ok(frame.map_or_else(|| Feed::Ended { early: self.ended_early() }, Feed::Frame))
    }

    fn is_live(&self) -> bool {
        false
    }

    fn duration(&self) -> Option<f64> {
        self.duration
    }

    fn can_seek(&self) -> bool {
        self.duration.is_some()
    }

    fn seek(&mut self, time: f64) -> bool {
        let went = self.can_seek() && self.decoder.seek(time);
        if went {
            (self.first, self.clock, self.pace, self.wanted_from) = Default::default();
        }
        went
    }

    fn pass_over_until(&mut self, time: f64) {
        self.wanted_from = time;
        self.decoder.leave_out(self.clock.stamps_round(time));
    }

    fn recycle(&mut self, image: RgbImage) {
        self.spare = Some(image);
    }
}

fn check_size((width, height): (u32, u32)) -> Result<(), CameraError> {
    let fits = u64::from(width) * u64::from(height) <= MOST_PIXELS;
    fits.then_some(()).ok_or_else(|| CameraError::new(Cause::VideoTooLarge, format!("{width} × {height}")))
}

/// Turns a file's timestamps into a time that only grows. Some are missing, and joined recordings start again.
#[derive(Default)]
struct Clock {
    time: Option<f64>,
    stamp: f64,
    interval: Option<f64>,
}

impl Clock {
    fn time_of(&mut self, stamp: Option<f64>) -> f64 {
        let usual = self.interval.unwrap_or(PERIOD);
        let stamp = stamp.unwrap_or(self.time.map_or(0.0, |_| self.stamp + usual)).max(0.0);
        let interval = if stamp > self.stamp { stamp - self.stamp } else { usual };
        self.interval = self.time.map(|_| interval.min(PERIOD));
        self.stamp = stamp;
        *self.time.insert(self.time.map_or(stamp, |time| time + interval))
    }

    /// The stamps before and just after the first frame from `wanted` on, if any frame comes before it. A decoder works
    /// ahead, so it can't wait to be told that the one after isn't wanted either.
    fn stamps_round(&self, wanted: f64) -> Vec<Range<f64>> {
        let Some((time, interval)) = self.time.zip(self.interval).filter(|(time, _)| wanted > time + PERIOD) else {
            return Vec::new();
        };
        let first = self.stamp + wanted - time;
        vec![self.stamp..first, first + interval..first + interval + PERIOD]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_follows_the_stamps_and_never_runs_back() {
        let mut clock = Clock::default();
        let stamps = [None, Some(0.04), None, Some(0.12), Some(5.0), Some(5.04), Some(0.5), Some(0.54)];
        let times = stamps.map(|stamp| (clock.time_of(stamp) * 100.0).round());
        assert_eq!(times.map(|time| time as i32), [0, 4, 8, 12, 500, 504, 508, 512]);
    }

    #[test]
    fn the_frames_round_a_wanted_one_are_left_out_unless_all_are_wanted() {
        let stamp = |frame: u8| 10.0 + f64::from(frame) * PERIOD;
        let mut clock = Clock::default();
        clock.time_of(Some(stamp(0)));
        let now = clock.time_of(Some(stamp(1)));
        for (wait, left_out) in [(f64::NEG_INFINITY, vec![]), (0.05, vec![]), (0.09, vec![2, 4]), (0.19, vec![2, 3, 5])]
        {
            let spans = clock.stamps_round(now + wait);
            let frames = (2..9).filter(|&frame| spans.iter().any(|span| span.contains(&stamp(frame))));
            assert_eq!(frames.collect::<Vec<_>>(), left_out, "wanted in {wait} s");
        }
    }
}
