//! A small, smoothed copy of the picture.

use image::RgbImage;
use nalgebra::Vector3;
use rayon::prelude::*;

use crate::Pixel;
use crate::colour::{Colour, opponent};

/// The picture shrunk by a whole factor and blurred by one of its own pixels.
pub(super) struct Miniature {
    pub width: usize,
    pub height: usize,
    pub factor: f64,
    pub colours: Vec<Colour>,
}

impl Miniature {
    pub fn new(image: &RgbImage, factor: u32) -> Self {
        let (width, height) = ((image.width() / factor).max(1) as usize, (image.height() / factor).max(1) as usize);
        let (block, stride) = (factor as usize, 3 * image.width() as usize);
        let mut across = vec![Colour::zeros(); width * height];
        across.par_chunks_mut(width).zip(image.as_raw().par_chunks(stride * block)).for_each(|(blurred, rows)| {
            let mut sums = vec![Vector3::<f32>::zeros(); width];
            for row in rows.chunks_exact(stride) {
                for (sum, pixels) in sums.iter_mut().zip(row.chunks_exact(3 * block)) {
                    for rgb in pixels.chunks_exact(3) {
                        *sum += Vector3::new(f32::from(rgb[0]), f32::from(rgb[1]), f32::from(rgb[2]));
                    }
                }
            }
            for (x, colour) in blurred.iter_mut().enumerate() {
                *colour = opponent(binomial(neighbours(x, width).map(|x| sums[x]))) / (block * block) as f32;
            }
        });
        let mut colours = vec![Colour::zeros(); width * height];
        colours.par_chunks_mut(width).enumerate().for_each(|(y, row)| {
            let rows = neighbours(y, height).map(|y| &across[y * width..][..width]);
            for (x, colour) in row.iter_mut().enumerate() {
                *colour = binomial([rows[0][x], rows[1][x], rows[2][x], rows[3][x], rows[4][x]]);
            }
        });
        Self { width, height, factor: f64::from(factor), colours }
    }

    /// The colour at a place in the full picture.
    pub fn at(&self, pixel: Pixel) -> Option<Colour> {
        let (x, y) = ((pixel.x + 0.5) / self.factor - 0.5, (pixel.y + 0.5) / self.factor - 0.5);
        if !(x >= 0.0 && y >= 0.0 && x + 1.0 < self.width as f64 && y + 1.0 < self.height as f64) {
            return None;
        }
        let (column, row) = (x as usize, y as usize);
        let (index, right, down) = (row * self.width + column, (x - column as f64) as f32, (y - row as f64) as f32);
        let along = |index: usize| self.colours[index] * (1.0 - right) + self.colours[index + 1] * right;
        Some(along(index) * (1.0 - down) + along(index + self.width) * down)
    }

    /// The place in the full picture of a place in this copy.
    pub fn enlarge(&self, x: f64, y: f64) -> Pixel {
        Pixel::new((x + 0.5) * self.factor - 0.5, (y + 0.5) * self.factor - 0.5)
    }
}

#[inline]
fn neighbours(index: usize, count: usize) -> [usize; 5] {
    [index.saturating_sub(2), index.saturating_sub(1), index, (index + 1).min(count - 1), (index + 2).min(count - 1)]
}

#[inline]
fn binomial([a, b, c, d, e]: [Colour; 5]) -> Colour {
    (a + e + (b + d) * 4.0 + c * 6.0) / 16.0
}
