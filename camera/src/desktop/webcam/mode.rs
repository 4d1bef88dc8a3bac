use std::cmp::Reverse;
use std::fmt;

use crate::desktop::pixels::{self, MOST_PIXELS};

/// Frames a second below which a quick step falls between two frames.
const LEAST_RATE: f64 = 9.5;
/// Frames a second that are enough. More only shortens the exposure and fills the cable.
const ENOUGH_RATE: f64 = 14.5;

use crate::Encoding;

/// One way in which a camera can send pictures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mode {
    /// The layout of the bytes.
    pub encoding: Encoding,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Seconds between frames, as a numerator and a denominator.
    pub interval: (u32, u32),
}

impl Mode {
    /// Frames a second.
    pub fn rate(&self) -> f64 {
        f64::from(self.interval.1) / f64::from(self.interval.0.max(1))
    }

    /// The usable ones of `modes`, best first: quick enough, then as large as is of use.
    pub fn ranked(mut modes: Vec<Self>) -> Vec<Self> {
        modes.retain(|mode| pixels::is_frame_size(mode.width, mode.height));
        modes.sort_by_key(|mode| {
            let rate = mode.rate();
            let short_of = |wanted: f64| ((wanted - rate).max(0.0) * 100.0) as u32;
            let pixels = mode.width * mode.height;
            let size = (pixels.saturating_sub(MOST_PIXELS), Reverse(pixels));
            (short_of(LEAST_RATE), size, mode.interval.0 != 1, short_of(ENOUGH_RATE), mode.encoding, rate as u32)
        });
        modes.dedup();
        modes
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let encoding = format!("{:?}", self.encoding).to_uppercase();
        write!(f, "{}x{} {encoding} at {} fps", self.width, self.height, (self.rate() * 100.0).round() / 100.0)
    }
}

#[cfg(test)]
mod tests {
    use super::Encoding::{Mjpeg, Nv12, Yuyv};
    use super::*;

    #[test]
    fn the_best_mode_is_quick_enough_and_then_large() {
        // In each row the last is the best.
        let cameras: [&[(Encoding, u32, u32)]; 6] = [
            &[(Yuyv, 1080, 5), (Yuyv, 360, 30), (Mjpeg, 720, 30), (Mjpeg, 1080, 30)],
            &[(Mjpeg, 2160, 30), (Mjpeg, 1080, 60), (Mjpeg, 1080, 10), (Mjpeg, 1080, 15)],
            &[(Mjpeg, 720, 30), (Nv12, 720, 30)],
            &[(Yuyv, 1080, 2), (Yuyv, 720, 5)],
            &[(Mjpeg, 2160, 30), (Mjpeg, 1440, 30)],
            &[(Yuyv, 0, 30), (Yuyv, 90_000, 30), (Yuyv, 360, 2)],
        ];
        for offered in cameras {
            let mode =
                |&(encoding, height, rate)| Mode { encoding, width: height * 16 / 9, height, interval: (1, rate) };
            let modes: Vec<Mode> = offered.iter().map(mode).collect();
            assert_eq!(Mode::ranked(modes.clone()).first(), modes.last());
        }
    }
}
