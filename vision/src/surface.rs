//! The colour of the bare board.

use image::RgbImage;
use sonor_calibration::Calibration;
use sonor_core::{BoardSize, Point};

use crate::colour::{self, Colour, Grain, Paint};
use crate::grid::{Grid, Layout};
use crate::silhouette::Silhouette;

/// The board's colour from place to place, and how its grain varies round that.
#[derive(Clone, Debug)]
pub(crate) struct Surface {
    colours: Grid<Colour>,
    pub grain: Grain,
    /// How the board's lines and drawings differ from that colour, where they have been seen with no piece on them.
    marks: Option<Grid<Option<Colour>>>,
}

/// Samples along the field's length.
const SAMPLES: f64 = 84.0;
/// The colour at a place is the median this many samples each way: 9 cm on the table, so that a huddle of pieces and
/// their shadows stay a minority.
const REACH: usize = 9;
/// Samples from one median to the next.
const STRIDE: f64 = 4.0;

/// The field as a box, `margin` wider on each side.
pub(crate) fn field_box(size: BoardSize, margin: f64) -> (Point, Point) {
    (Point::new(-margin, -margin), Point::new(size.width + margin, size.length + margin))
}

impl Surface {
    pub fn of(image: &RgbImage, calibration: &Calibration) -> Self {
        Self::between(image, calibration, &[])
    }

    /// The surface as it shows between `pieces`.
    pub fn between(image: &RgbImage, calibration: &Calibration, pieces: &[Silhouette]) -> Self {
        let pitch = calibration.size.length / SAMPLES;
        let layout = Layout::covering(field_box(calibration.size, -pitch), pitch);
        let seen = Grid::from_fn(layout, |index| {
            colour::from_rgb(colour::sample(image, calibration.camera.project(layout.point(index), 0.0)))
        });
        let mut is_free = vec![true; layout.len()];
        for piece in pieces {
            layout
                .within(piece.bounds(0.0))
                .for_each(|index| is_free[index] &= !piece.holds(layout.point(index), 0.5 * pitch));
        }
        let coarse = Layout::covering(field_box(calibration.size, 0.0), STRIDE * pitch);
        let colours = Grid::from_fn(coarse, |index| {
            let near = |reach: usize| -> Vec<Colour> {
                let near = layout.around(layout.index(coarse.point(index)), reach).step_by(2);
                near.filter(|&index| is_free[index]).map(|index| seen.values[index]).collect()
            };
            let close = near(REACH);
            colour::median_of(&if pieces.is_empty() || close.len() > REACH * REACH { close } else { near(3 * REACH) })
        });
        let grain: Vec<Colour> = (0..layout.len())
            .map(|index| colour::difference(seen.values[index], colours.at(layout.point(index))))
            .collect();
        // Wood has more dark streaks than a bell curve allows for.
        let spread = colour::spread_of(&grain, [0.0; 3]).map(|spread| 1.15 * spread);
        Self { colours, grain: Grain::new(spread), marks: None }
    }

    /// Reads the colour afresh, and keeps the marks.
    pub fn renew(&mut self, image: &RgbImage, calibration: &Calibration) {
        *self = Self { marks: self.marks.take(), ..Self::of(image, calibration) };
    }

    /// Learns the marks from the samples that no piece covers. What isn't there every time is no mark.
    pub fn learn_marks(&mut self, layout: Layout, changes: &[Colour], covered: &[bool]) {
        let before = self.marks.take();
        self.marks = Some(Grid::from_fn(layout, |index| {
            let known = before.as_ref().and_then(|marks| marks.nearest(layout.point(index)));
            let seen = Some(changes[index]).filter(|_| !covered[index]);
            known.into_iter().chain(seen).min_by(|a, b| self.grain.surprise(*a).total_cmp(&self.grain.surprise(*b)))
        }));
    }

    /// From 0 to 1, how much the board itself looks like `paint` at a place, as a black ring does like a dark piece.
    pub fn mimicry(&self, paint: &Paint, point: Point) -> f32 {
        self.marks.as_ref().and_then(|marks| marks.nearest(point)).map_or(0.0, |change| {
            let likeness = paint.likeness(colour::sum(self.colour(point), change), self.grain.board_cost(change));
            ((likeness - 0.45) / 0.25).clamp(0.0, 1.0)
        })
    }

    /// Follows a change of light or exposure, given for each place.
    pub fn expose(&mut self, change: impl Fn(Point) -> Colour) {
        let layout = self.colours.layout;
        for (index, colour) in self.colours.values.iter_mut().enumerate() {
            *colour = colour::sum(*colour, change(layout.point(index)));
        }
    }

    #[inline]
    pub fn colour(&self, point: Point) -> Colour {
        self.colours.at(point)
    }
}
