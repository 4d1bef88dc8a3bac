//! A small, smoothed copy of the picture.

use image::RgbImage;
use rayon::prelude::*;

use crate::colour::{Colour, opponent};
use crate::{Pixel, averaged_down};

/// The picture shrunk by a whole factor and blurred by one of its own pixels.
pub(super) struct Miniature {
    pub width: usize,
    pub height: usize,
    pub factor: f64,
    pub colours: Vec<Colour>,
}

impl Miniature {
    pub fn new(image: &RgbImage, factor: u32) -> Self {
        let small = averaged_down(image, factor);
        let (width, height) = (small.width() as usize, small.height() as usize);
        let mut across = vec![Colour::zeros(); width * height];
        across.par_chunks_mut(width).zip(small.par_chunks(3 * width)).for_each(|(blurred, row)| {
            let sharp: Vec<Colour> =
                row.as_chunks::<3>().0.iter().map(|rgb| opponent(rgb.map(f32::from).into())).collect();
            for (x, colour) in blurred.iter_mut().enumerate() {
                let [a, b, c, d, e] = neighbours(x, width);
                *colour = binomial([sharp[a], sharp[b], sharp[c], sharp[d], sharp[e]]);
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
