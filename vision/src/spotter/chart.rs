//! The board laid out for the spotter: to scale across, foreshortened as the camera sees it, and with pieces upright.

use rayon::prelude::*;
use sonor_calibration::Pixel;
use sonor_core::{BoardSize, Point};

use super::network::{COARSEST, Planes};
use crate::colour::{self, Colour};
use crate::grid::union;
use crate::silhouette::{Eye, across, dot};
use crate::view::View;

/// Pixels along the field's length: 1.2 mm each on the table.
const PIXELS: f64 = 350.0;
/// The pixels round a piece's centre that show it and its shadow, and those more that a pawn takes, seen from the side.
const ROOM: f64 = 20.0;
const HEAD_ROOM: f64 = 24.0;
/// The contrast in brightness and in each hue above which it is compressed, so that a faint piece counts beside a black one.
const KNEES: Colour = [0.15, 0.1, 0.12];
/// Pixels between places that are projected exactly.
const EXACT_EVERY: usize = 8;
/// Samples to a pixel, each way, where the picture is finer than the chart.
const TAPS: [[f64; 2]; 4] = [[-0.15, -0.35], [0.35, -0.15], [0.15, 0.35], [-0.35, 0.15]];

pub(super) struct Chart {
    eye: Eye,
    /// The way on the board that is up.
    up: Point,
    /// The top left pixel's centimetres across from the camera's foot, and its foreshortened ones up.
    origin: Point,
    /// Centimetres across a pixel.
    pub pitch: f64,
    columns: usize,
    rows: usize,
}

impl Chart {
    /// A chart that shows any piece whose centre lies in a box.
    pub fn covering(eye: Eye, size: BoardSize, (low, high): (Point, Point)) -> Self {
        let away = Point::new(0.5 * size.width, 0.5 * size.length) - eye.foot;
        // From nearly overhead any way will do, and one along the board makes the smallest chart.
        let way = if away.length() > 0.3 * eye.height {
            away
        } else if away.x.abs() > away.y.abs() {
            Point::new(away.x.signum(), 0.0)
        } else {
            Point::new(0.0, away.y.signum())
        };
        let (up, pitch) = (way * (1.0 / way.length()), size.length / PIXELS);
        let boxes = [low, Point::new(high.x, low.y), high, Point::new(low.x, high.y)].map(|corner| {
            let way = corner - eye.foot;
            let flat = Point::new(dot(way, across(up)), eye.height * (dot(way, up) / eye.height).asinh());
            let head =
                Point::new(dot(way, across(up)), dot(way, up)) * (HEAD_ROOM * pitch / way.length().hypot(eye.height));
            union((flat, flat), (flat + head, flat + head))
        });
        let (low, high) = crate::grid::widened(boxes.into_iter().fold(boxes[0], union), ROOM * pitch);
        let count = |span: f64| ((span / pitch) as usize).next_multiple_of(COARSEST);
        Self {
            eye,
            up,
            origin: Point::new(low.x, high.y),
            pitch,
            columns: count(high.x - low.x),
            rows: count(high.y - low.y),
        }
    }

    /// How far a pixel lies across and up from the camera's foot, for each centimetre of the camera's height.
    fn lean(&self, column: f64, row: f64) -> Point {
        Point::new(
            (self.origin.x + column * self.pitch) / self.eye.height,
            ((self.origin.y - row * self.pitch) / self.eye.height).sinh(),
        )
    }

    pub fn point(&self, column: f64, row: f64) -> Point {
        let lean = self.lean(column, row);
        self.eye.foot + (across(self.up) * lean.x + self.up * lean.y) * self.eye.height
    }

    /// The centimetres of board that a pixel of this row spans upward.
    pub fn row_pitch(&self, row: f64) -> f64 {
        self.pitch * self.lean(0.0, row).y.hypot(1.0)
    }

    /// For each pixel, how it differs from the bare board, and which way a piece there leans.
    pub fn drawn(&self, view: View) -> Planes {
        const DEPTH: usize = 5;
        let mut values = vec![0.0; self.columns * self.rows * DEPTH];
        values.par_chunks_mut(self.columns * DEPTH).enumerate().for_each(|(row, values)| {
            let exact = |column: usize, row: usize| view.camera.project(self.point(column as f64, row as f64), 0.0);
            for (run, values) in values.chunks_mut(EXACT_EVERY * DEPTH).enumerate() {
                let column = run * EXACT_EVERY;
                let (from, to, below) = (exact(column, row), exact(column + EXACT_EVERY, row), exact(column, row + 1));
                let step = [(to.x - from.x) / EXACT_EVERY as f64, (to.y - from.y) / EXACT_EVERY as f64];
                let taps: &[[f64; 2]] = if step[0].hypot(step[1]) > 1.1 { &TAPS } else { &[[0.0; 2]] };
                let middle = (column + EXACT_EVERY / 2) as f64;
                let (bare, lean) = (view.surface.colour(self.point(middle, row as f64)), self.lean(middle, row as f64));
                let lean = lean * (2.0 / lean.length().hypot(1.0));
                for (index, values) in values.chunks_exact_mut(DEPTH).enumerate() {
                    let levels = taps.iter().map(|[right, down]| {
                        let right = right + index as f64;
                        let x = from.x + step[0] * right + (below.x - from.x) * down;
                        colour::sample(view.image, Pixel::new(x, from.y + step[1] * right + (below.y - from.y) * down))
                    });
                    let levels = levels.fold([0.0; 3], colour::sum).map(|sum| sum / taps.len() as f32);
                    let change = colour::difference(colour::from_rgb(levels), bare);
                    for ((value, change), knee) in values.iter_mut().zip(change).zip(KNEES) {
                        *value = (1.0 + change.abs() / knee).ln().copysign(change);
                    }
                    (values[3], values[4]) = (lean.x as f32, lean.y as f32);
                }
            }
        });
        Planes { columns: self.columns, rows: self.rows, depth: DEPTH, values }
    }
}
