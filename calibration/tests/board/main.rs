//! The board in the simulator's pictures, whose truth is known.
#![cfg(test)]

mod finding;
mod following;
mod troubles;

use image::{Rgb, RgbImage};
use sonor_calibration::{BoardSpec, Calibration, Camera, Trouble, find_board};
use sonor_core::BoardSize;

const HD: (u32, u32) = (1280, 720);
const VGA: (u32, u32) = (640, 480);

fn table() -> BoardSpec {
    BoardSpec::new(BoardSize::TABLE)
}

fn calibrate(picture: &RgbImage, spec: &BoardSpec) -> Result<Calibration, Trouble> {
    find_board(picture, spec).map(|found| found.calibration().clone())
}

/// How far the worst corner is from where `truth` sees it, in centimetres.
fn error(found: &Calibration, truth: &Camera) -> f64 {
    let miss = |corner| found.camera.unproject(truth.project(corner, 0.0), 0.0).unwrap().distance(corner);
    found.size.corners().into_iter().map(miss).fold(0.0, f64::max)
}

fn painted(image: &RgbImage, paint: impl Fn(u32, u32, Rgb<u8>) -> Rgb<u8>) -> RgbImage {
    RgbImage::from_fn(image.width(), image.height(), |x, y| paint(x, y, *image.get_pixel(x, y)))
}
