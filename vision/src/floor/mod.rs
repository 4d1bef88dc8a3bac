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
use sonor_calibration::Calibration;
use sonor_core::SeenPiece;

pub(crate) use hall::Hall;
pub(crate) use stages::stages;
use view::{Chart, View};

/// The circles that lie on the field in one picture.
pub(crate) fn find_circles(image: &RgbImage, calibration: &Calibration) -> Vec<SeenPiece> {
    let chart = Chart::new(calibration);
    let circles = choose::circles(&View::new(image, &chart));
    circles.iter().map(|circle| circle.seen(calibration.sigma)).collect()
}
