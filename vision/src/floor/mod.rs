//! The floor game: flat circles, each with a child on it who hides part of it and carries another.
//!
//! `view` tells floor from all else, `seeds` finds round edges, `circle` fits and judges each one, `choose` keeps
//! those that lie on the floor, and `kinds` learns their sizes and colours. In a video `hall` looks for those kinds, and
//! `lying` remembers the circles found.

mod choose;
mod circle;
mod hall;
mod kinds;
mod lying;
mod seeds;
mod stages;
mod tint;
mod view;

use image::RgbImage;
use sonor_calibration::{Calibration, averaged_down};
use sonor_core::SeenPiece;

pub(crate) use hall::Hall;
pub(crate) use stages::stages;
use view::{Chart, View};

/// The field's length in pixels beyond which a picture is shrunk: finer detail is only the floor's own roughness.
const SHARP_ENOUGH: f64 = 800.0;

/// The circles that lie on the field in one picture.
pub(crate) fn find_circles(image: &RgbImage, calibration: &Calibration) -> Vec<SeenPiece> {
    let (camera, size) = (calibration.camera, calibration.size);
    let factor = (camera.scale(size.corners()[2] * 0.5) * size.length / SHARP_ENOUGH).max(1.0) as u32;
    let chart = Chart::new(&Calibration { camera: camera.scaled(f64::from(factor).recip()), ..calibration.clone() });
    let circles = choose::circles(&View::new(&averaged_down(image, factor), &chart));
    circles.iter().map(|circle| circle.seen(calibration.sigma)).collect()
}
