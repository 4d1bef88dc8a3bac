//! What a photograph's outline says of the camera that took it.

use crate::{Lens, Pixel};

/// The proportions in which cameras save pictures, how closely a resized one keeps them, and those of phones' screens.
const FORMATS: [f64; 7] = [1.0, 11.0 / 9.0, 5.0 / 4.0, 4.0 / 3.0, 3.0 / 2.0, 16.0 / 10.0, 16.0 / 9.0];
const KEPT: f64 = 0.008;
const FULL_SCREEN: [f64; 5] = [18.0 / 9.0, 19.0 / 9.0, 19.5 / 9.0, 20.0 / 9.0, 21.0 / 9.0];
/// Webcams and phones see about 65° across, which makes the focal length this share of the longer side.
const FOCAL: f64 = 0.78;
/// The share of that side which a crop usually leaves.
const LEFT: f64 = 0.85;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// The lens to assume.
    pub lens: Lens,
    /// Whether no camera gives such proportions, so that the optical axis may be anywhere.
    pub is_cropped: bool,
}

impl Frame {
    /// Of the photograph between two corners.
    pub fn new([low, high]: [Pixel; 2]) -> Self {
        let span = high - low + Pixel::new(1.0, 1.0);
        let (long, short) = (span.x.max(span.y), span.x.min(span.y));
        let is_cropped = FORMATS.iter().chain(&FULL_SCREEN).all(|format| (long / short / format).ln().abs() > KEPT);
        // A strip may be pictures side by side, so it says no more than one of the widest format does.
        let focal = FOCAL * if is_cropped { long.min(FULL_SCREEN[4] * short) / LEFT } else { long - 1.0 };
        Self { lens: Lens { focal, centre: (low + high) * 0.5, k1: 0.0, k2: 0.0 }, is_cropped }
    }
}
