//! The board as it stands still in every registered frame, in cells of about 4 mm.

use image::RgbImage;
use sonor_calibration::{Pixel, Registration, levels_at, part_averaged_down};
use sonor_core::{BoardSize, Point};

use super::mask::Mask;
use crate::colour::{self, Colour};
use crate::grid::{Grid, Layout};

/// Cells along the field's longer side, and beyond each edge, to see pieces that overhang and arms that come in.
const CELLS: f64 = 100.0;
const MARGIN: f64 = 6.0;
/// Cells between places that are projected exactly.
const EXACT_EVERY: f64 = 6.0;
/// The share of a cell's width that the picture is averaged over before it is read, so that a tremble changes nothing.
const AVERAGED: f64 = 0.62;

pub(super) struct Thumbnail {
    pub layout: Layout,
    pub colours: Vec<Colour>,
    /// The cells that are in the picture.
    pub in_view: Mask,
    /// Where some places and each cell are in the picture.
    exact: Vec<[f32; 2]>,
    pixels: Vec<Pixel>,
    /// The part of the picture that is read: its first block and its size in blocks, and the pixels to a block.
    part: ([u32; 2], [u32; 2], u32),
}

impl Thumbnail {
    pub fn new(size: BoardSize) -> Self {
        let pitch = size.length.max(size.width) / CELLS;
        let margin = Point::new(MARGIN, MARGIN) * pitch;
        let layout = Layout::covering((margin * -1.0, size.corners()[2] + margin), pitch);
        Self {
            layout,
            colours: vec![[0.0; 3]; layout.len()],
            in_view: Mask::NONE,
            exact: Vec::new(),
            pixels: Vec::new(),
            part: ([0; 2], [0; 2], 1),
        }
    }

    pub fn update(&mut self, image: &RgbImage, registration: &Registration) {
        let layout = self.layout;
        let coarse = Layout::covering((layout.origin, layout.point(layout.len() - 1)), EXACT_EVERY * layout.pitch);
        let exact = Grid::from_fn(coarse, |index| {
            <[f64; 2]>::from(registration.pixel(coarse.point(index))).map(|at| at as f32)
        });
        if exact.values != self.exact {
            let scale = registration.calibration().camera.scale(layout.point(layout.len() / 2));
            self.aim(image, &exact, (AVERAGED * scale * layout.pitch).round().max(1.0) as u32);
            self.exact = exact.values;
        }
        let small = part_averaged_down(image, self.part.0, self.part.1, self.part.2);
        read(&small, &self.pixels, &mut self.colours);
    }

    fn aim(&mut self, image: &RgbImage, exact: &Grid<[f32; 2]>, factor: u32) {
        let (layout, sides) = (self.layout, [image.width(), image.height()]);
        let factor = factor.min(sides[0].min(sides[1]) / 2).min(256);
        let blocks = |axis: usize| {
            let (places, last) =
                (exact.values.iter().map(|at| (at[axis] / factor as f32) as u32), sides[axis] / factor);
            let first = places.clone().min().unwrap_or(0).min(last - 2);
            (first, (places.max().unwrap_or(0).saturating_add(2)).clamp(first + 2, last) - first)
        };
        let [(left, columns), (top, rows)] = [0, 1].map(blocks);
        self.part = ([left, top], [columns, rows], factor);
        self.pixels.clear();
        self.in_view = Mask::from_fn(layout, |cell| {
            let [x, y] = exact.at(layout.point(cell));
            self.pixels.push(
                Pixel::new(x.into(), y.into()).scaled(f64::from(factor).recip()) - Pixel::new(left.into(), top.into()),
            );
            (0.0..sides[0] as f32).contains(&x) && (0.0..sides[1] as f32).contains(&y)
        });
    }
}

// By itself and in two passes, which the processor can overlap, it takes half the time.
#[inline(never)]
fn read(image: &RgbImage, pixels: &[Pixel], colours: &mut [Colour]) {
    colours.iter_mut().zip(pixels).for_each(|(colour, &pixel)| *colour = levels_at(image, pixel));
    for colour in colours {
        *colour = colour::from_rgb(*colour);
    }
}
