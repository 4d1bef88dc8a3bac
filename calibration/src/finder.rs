//! Roughly where fields are: a network marks them in a thumbnail, and each marked patch gets four sides.

use image::{GrayImage, Luma, RgbImage};
use imageproc::geometry::min_area_rect;
use imageproc::point::Point as Cell;
use imageproc::region_labelling::{Connectivity, connected_components};

use crate::homography::Homography;
use crate::statistics::{chance, median};
use crate::{Network, Pixel, Planes, averaged_down, levels_at};

static FINDER: Network = Network::new(include_bytes!("../networks/finder.onnx"));

/// The thumbnail has about as many pixels as a lesson, and the network needs sides that are multiples of the second.
const PIXELS: f64 = 40_000.0;
const COARSEST: f64 = 32.0;
/// A patch of a smaller share of the thumbnail is no field that could be measured.
const SMALLEST: f64 = 0.006;
/// Four sides take in at least this much of a field's patch, in marks to the cell.
const FOUR_SIDED: f64 = 0.4;

/// A part of a picture, and what the finder makes of it.
pub(crate) struct Thumbnail {
    pub levels: Planes,
    /// For each cell of two by two pixels, from -1 to 1, how surely it is on a field.
    pub marked: Planes,
    /// The picture's pixel at the middle of its first cell, and those from cell to cell.
    origin: Pixel,
    pitch: [f64; 2],
}

impl Thumbnail {
    /// Of the part between two corners.
    pub fn new(image: &RgbImage, [low, high]: [Pixel; 2]) -> Self {
        let span = high - low + Pixel::new(1.0, 1.0);
        let shrink = (span.x * span.y / PIXELS).sqrt();
        let [columns, rows] =
            [span.x, span.y].map(|span| (span / shrink / COARSEST).round().clamp(2.0, 20.0) * COARSEST);
        let (step, factor) = ([span.x / columns, span.y / rows], (0.8 * shrink).max(1.0) as u32);
        let small = averaged_down(image, factor);
        let scale = if small.width() == image.width() { 1.0 } else { f64::from(factor).recip() };
        let pixel = |column: f64, row: f64| low + Pixel::new(column * step[0] - 0.5, row * step[1] - 0.5);
        // A screenshot's bars must not bleed in, or they would frame the picture like a board.
        let clear = if span == Pixel::new(image.width().into(), image.height().into()) { 0.0 } else { 1.5 };
        let levels = Planes::from_fn(columns as usize, rows as usize, |column, row| {
            let inside = |at: usize, count: f64| (at as f64 + 0.5).clamp(clear, count - clear);
            levels_at(&small, pixel(inside(column, columns), inside(row, rows)).scaled(scale))
        });
        let odds = FINDER.ask(levels.clone());
        let marked =
            Planes::from_fn(odds.columns, odds.rows, |column, row| [2.0 * chance(odds.at(0, column, row)) - 1.0]);
        Self { levels, marked, origin: pixel(1.0, 1.0), pitch: step.map(|step| 2.0 * step) }
    }

    /// From -1 to 1, how surely all that it shows of `field` is on one.
    pub fn belief_in(&self, field: &Homography) -> f64 {
        let share = |index: u8| (f64::from(index) + 0.5) / 16.0;
        let mark = |index: u8| {
            let at = field.pixel([share(index % 16), share(index / 16)]) - self.origin;
            let (column, row) = ((at.x / self.pitch[0]).round(), (at.y / self.pitch[1]).round());
            let is_shown =
                (0.0..self.marked.columns as f64).contains(&column) && (0.0..self.marked.rows as f64).contains(&row);
            is_shown.then(|| self.marked.at(0, column as usize, row as usize))
        };
        median((0..=u8::MAX).filter_map(mark))
    }

    /// The fields, the one with most of the marks first.
    pub fn fields(&self) -> Vec<Homography> {
        let (columns, rows) = (self.marked.columns, self.marked.rows);
        let mask = GrayImage::from_fn(columns as u32, rows as u32, |x, y| {
            Luma([u8::from(self.marked.at(0, x as usize, y as usize) > 0.0)])
        });
        let labels = connected_components(&mask, Connectivity::Four, Luma([0]));
        let mut patches = vec![Vec::new(); labels.iter().max().map_or(0, |&last| last as usize)];
        for (x, y, label) in labels.enumerate_pixels().filter(|(_, _, label)| label.0[0] > 0) {
            patches[label.0[0] as usize - 1].push(Cell::new(x as i32, y as i32));
        }
        patches.retain(|patch| patch.len() as f64 > SMALLEST * (columns * rows) as f64);
        patches.sort_by_key(|patch| std::cmp::Reverse(patch.len()));
        let sums: Vec<Vec<f32>> = self.marked.values.chunks(columns).map(running_sums).collect();
        let field = |patch: &Vec<Cell<i32>>| {
            let corners = min_area_rect(patch).map(|corner| Pixel::new(corner.x.into(), corner.y.into()));
            let (corners, marks) = tightened(Homography::around(corners)?.corners, &sums);
            let corners = corners.map(|cell| self.origin + Pixel::new(cell.x * self.pitch[0], cell.y * self.pitch[1]));
            Homography::new(corners).filter(|_| marks > FOUR_SIDED * patch.len() as f64)
        };
        patches.iter().take_while(|patch| patch.len() > patches[0].len() / 6).take(3).filter_map(field).collect()
    }
}

fn running_sums(row: &[f32]) -> Vec<f32> {
    let sums = row.iter().scan(0.0, |sum, value| {
        *sum += value;
        Some(*sum)
    });
    std::iter::once(0.0).chain(sums).collect()
}

/// The marks within four corners, from each row's running sums. Beyond the thumbnail, where a cropped corner lies, a
/// place counts a little against.
fn enclosed(corners: [Pixel; 4], sums: &[Vec<f32>]) -> f64 {
    let row = |(row, sums): (usize, &Vec<f32>)| {
        let crossings = (0..4).filter_map(|side| {
            let (from, to) = (corners[side], corners[(side + 1) % 4]);
            let share = (row as f64 - from.y) / (to.y - from.y);
            (0.0..=1.0)
                .contains(&share)
                .then(|| (from.x + (to.x - from.x) * share + 0.5).clamp(0.0, sums.len() as f64 - 1.001))
        });
        let (left, right) = crossings.fold((f64::MAX, 0.0), |(left, right), x| (x.min(left), x.max(right)));
        let up_to =
            |x: f64| f64::from(sums[x as usize]) * (1.0 - x.fract()) + f64::from(sums[x as usize + 1]) * x.fract();
        if left < right { up_to(right) - up_to(left) } else { 0.0 }
    };
    let area = (corners[2] - corners[0]).cross(corners[3] - corners[1]) / 2.0;
    sums.iter().enumerate().map(row).sum::<f64>() - 0.01 * area
}

/// Slides the corners along the sides, one or two at a time, while that takes in more marks. Gives those too.
fn tightened(mut corners: [Pixel; 4], sums: &[Vec<f32>]) -> ([Pixel; 4], f64) {
    let mut best = enclosed(corners, sums);
    for stride in [0.16, 0.08, 0.04, 0.02, 0.01, 0.005].into_iter().flat_map(|stride| [stride; 4]) {
        for (side, shares) in
            (0..4).flat_map(|side| [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(|shares| (side, shares)))
        {
            for stride in [stride, -stride] {
                let [before, from, to, after] = [3, 0, 1, 2].map(|on| (side + on) % 4);
                let mut tried = corners;
                tried[from] = corners[from] + (corners[before] - corners[from]) * (stride * shares[0]);
                tried[to] = corners[to] + (corners[after] - corners[to]) * (stride * shares[1]);
                let marks = enclosed(tried, sums);
                if marks > best && Homography::new(tried).is_some() {
                    (corners, best) = (tried, marks);
                }
            }
        }
    }
    (corners, best)
}
