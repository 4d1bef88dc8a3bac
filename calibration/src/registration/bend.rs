//! What no camera explains of a frame, such as a stabiliser's wobble, as a smooth shift of the board's pixels.

use image::RgbImage;
use sonor_core::{BoardSize, Point};

use crate::{Calibration, Pixel, levels_at};

/// The terms of a cubic in x and y.
pub(super) const TERMS: usize = 10;
/// The pixels by which the field must be bent somewhere for that to matter to its measures.
const MATTERS: f64 = 0.7;
/// The side of the squares of pixels that are shifted as one.
const BLOCK: u32 = 8;

/// The pixels that each term adds to where the camera puts a place.
#[derive(Clone, Copy, Default)]
pub(super) struct Bend(pub [Pixel; TERMS]);

pub(super) fn terms(size: BoardSize, place: Point) -> [f64; TERMS] {
    let (x, y) = (2.0 * place.x / size.width - 1.0, 2.0 * place.y / size.length - 1.0);
    [1.0, x, y, x * x, x * y, y * y, x * x * x, x * x * y, x * y * y, y * y * y]
}

impl Bend {
    pub fn at(&self, size: BoardSize, place: Point) -> Pixel {
        terms(size, place).into_iter().zip(self.0).fold(Pixel::default(), |sum, (term, by)| sum + by * term)
    }

    /// With so many times `other` added.
    pub fn plus(&self, times: f64, other: &Self) -> Self {
        Self(std::array::from_fn(|term| self.0[term] + other.0[term] * times))
    }

    pub fn matters(&self, size: BoardSize) -> bool {
        let places = (0..9).map(|at| Point::new(f64::from(at % 3) * size.width, f64::from(at / 3) * size.length) * 0.5);
        places.map(|place| self.at(size, place).distance(Pixel::default())).any(|pixels| pixels > MATTERS)
    }

    /// `image` as it would be without this bend. Beyond the field a cubic runs wild, so the nearest edge's shift holds.
    pub fn taken_out(&self, image: &RgbImage, Calibration { camera, size, .. }: &Calibration) -> RgbImage {
        let columns = image.width().div_ceil(BLOCK);
        let shift = |block: u32| {
            let [x, y] = [block % columns, block / columns].map(|at| f64::from(at * BLOCK + BLOCK / 2));
            let place = camera.unproject(Pixel::new(x, y), 0.0).unwrap_or_default();
            self.at(*size, Point::new(place.x.clamp(0.0, size.width), place.y.clamp(0.0, size.length)))
        };
        let shifts: Vec<Pixel> = (0..columns * image.height().div_ceil(BLOCK)).map(shift).collect();
        RgbImage::from_fn(image.width(), image.height(), |x, y| {
            let from = Pixel::new(x.into(), y.into()) + shifts[(y / BLOCK * columns + x / BLOCK) as usize];
            levels_at(image, from).map(|level| (level + 0.5) as u8).into()
        })
    }
}
