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
            let mut columns = vec![0_u32; stride];
            for row in rows.chunks_exact(stride) {
                columns.iter_mut().zip(row).for_each(|(sum, &level)| *sum += u32::from(level));
            }
            let average = |sums: &[u32]| {
                let add =
                    |all: Vector3<f32>, rgb: &[u32]| all + Vector3::new(rgb[0] as f32, rgb[1] as f32, rgb[2] as f32);
                opponent(sums.chunks_exact(3).fold(Vector3::zeros(), add)) / (block * block) as f32
            };
            let averages: Vec<Colour> = columns.chunks_exact(3 * block).map(average).collect();
            for (x, colour) in blurred.iter_mut().enumerate().take(averages.len()) {
                let [a, b, c, d, e] = neighbours(x, width);
                *colour = binomial([averages[a], averages[b], averages[c], averages[d], averages[e]]);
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
    #[inline]
    pub fn at(&self, pixel: Pixel) -> Option<Colour> {
        let (x, y) = ((pixel.x + 0.5) / self.factor - 0.5, (pixel.y + 0.5) / self.factor - 0.5);
        if !(x >= 0.0 && y >= 0.0 && x + 1.0 < self.width as f64 && y + 1.0 < self.height as f64) {
            return None;
        }
        let (column, row) = (x as i32, y as i32);
        let (index, right, down) =
            (row as usize * self.width + column as usize, (x - f64::from(column)) as f32, (y - f64::from(row)) as f32);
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
