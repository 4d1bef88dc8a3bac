//! Why no board was found.

use image::RgbImage;

use crate::search::Sketch;
use crate::{BoardSpec, Calibration, Trouble};

pub(crate) fn diagnose(_image: &RgbImage, _spec: &BoardSpec, _sketches: &[Sketch]) -> Trouble {
    Trouble::NoBoard
}

/// What would make a board that was found easier to measure, the most pressing first.
pub fn advise(_image: &RgbImage, calibration: &Calibration) -> Vec<Trouble> {
    (calibration.camera.tilt() > 62.0).then_some(Trouble::TooSteep).into_iter().collect()
}
