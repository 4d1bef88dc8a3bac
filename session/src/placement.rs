//! A board as the players mark it by hand.

use image::RgbImage;
use serde::{Deserialize, Serialize};
use sonor_calibration::statistics::best_by;
use sonor_calibration::{Calibration, Marked, Pixel, Trouble, find_board};
use sonor_core::{Point, Ruleset};

use crate::Board;

/// A board as the user has marked it, in fractions of the picture's width and height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// The ends of the fugitives' edge, then those of the pursuer's, going round the board.
    pub corners: [[f64; 2]; 4],
    /// How far lines I, II and III are along the board's sides in the picture, from 0 to 1: at each of their ends.
    pub lines: [[f64; 2]; 3],
}

/// How much of their marks is the players' own word. The rest is looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Said {
    /// Where the corners are.
    Corners,
    /// Also which end is the fugitives'.
    Ends,
    /// Also where the lines run.
    Lines,
}

/// Marks that are being made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    /// Where they are.
    pub placement: Placement,
    /// How much of that holds.
    pub said: Said,
}

impl Placement {
    /// A first guess for the user to drag: the board as found, or else one in the middle of the picture.
    pub fn guess(rules: &Ruleset, found: Option<&Calibration>, image: &RgbImage) -> Self {
        let Some(found) = found else {
            let lines = rules.ruling.distances(rules.size).map(|y| [y / rules.size.length; 2]);
            return Self { corners: [[0.25, 0.8], [0.25, 0.2], [0.75, 0.2], [0.75, 0.8]], lines };
        };
        let corners = found.corners();
        let along = |x: f64, y: f64, [from, to]: [usize; 2]| {
            found.camera.project(Point::new(x, y), 0.0).distance(corners[from]) / corners[to].distance(corners[from])
        };
        let drawn = found.lines.unwrap_or(rules.field().lines);
        Self {
            corners: corners.map(|corner| [corner.x / f64::from(image.width()), corner.y / f64::from(image.height())]),
            lines: drawn.map(|line| [along(0.0, line.left, [0, 3]), along(found.size.width, line.right, [1, 2])]),
        }
    }

    /// The corners between which `end` (0 or 1) of each line slides.
    pub fn side(&self, end: usize) -> [[f64; 2]; 2] {
        [self.corners[end], self.corners[3 - end]]
    }

    /// Where the ends of line I, II or III (`line` 0, 1 or 2) are.
    pub fn line_ends(&self, line: usize) -> [[f64; 2]; 2] {
        [0, 1].map(|end| {
            let [from, to] = self.side(end);
            [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * self.lines[line][end])
        })
    }

    /// The same marks, with the sides' ends swapped.
    pub fn swapped(self) -> Self {
        let Self { corners: [a, b, c, d], lines: [first, second, third] } = self;
        Self { corners: [c, d, a, b], lines: [third, second, first].map(|[one, other]| [1.0 - other, 1.0 - one]) }
    }

    /// Whether a line is marked as far along the sides as in `other`, from whichever end.
    pub(crate) fn has_line_of(self, other: &Self, line: usize) -> bool {
        let is_there = |own: Self| (0..2).all(|end| (own.lines[line][end] - other.lines[line][end]).abs() < 1e-9);
        is_there(self) || is_there(self.swapped())
    }

    pub(crate) fn marks(&self, image: &RgbImage) -> Marked {
        let pixel = |place| pixel(place, image);
        Marked::Whole { corners: self.corners.map(pixel), lines: [0, 1, 2].map(|line| self.line_ends(line).map(pixel)) }
    }

    fn has_ink_under_its_lines(self, rules: &Ruleset, image: &RgbImage) -> Result<bool, Trouble> {
        let found = find_board(image, &Board { placed: Some(self), ..Board::default() }.spec(rules, image))?;
        Ok(found.calibration().lines.iter().flatten().all(|line| !line.is_by_hand))
    }

    fn with_lines_found(self, rules: &Ruleset, image: &RgbImage) -> Option<Self> {
        let marked = self.corners.map(|corner| pixel(corner, image));
        let found = find_board(image, &Board { corners: Some(marked), ..Board::default() }.spec(rules, image)).ok()?;
        // The lines say which edge is the fugitives'.
        let mark_of = |corner: Pixel| best_by(0..4, |&index| -marked[index].distance(corner));
        let [a, b, c, d] = found.calibration().corners().map(|corner| Some(self.corners[mark_of(corner)?]));
        Some(Self { corners: [a?, b?, c?, d?], ..Self::guess(rules, Some(found.calibration()), image) })
    }
}

impl Marks {
    /// Where to start from: `placement`, in which a board was `found` that may have been marked before.
    pub fn new(placement: Placement, found: Option<&Calibration>, was_marked: bool) -> Self {
        let has_own_lines = found.and_then(|found| found.lines).iter().flatten().any(|line| line.is_by_hand);
        let said = if was_marked { Said::Ends } else { Said::Corners };
        Self { placement, said: if has_own_lines { Said::Lines } else { said } }
    }

    /// Gives the fugitives the other end.
    pub fn swap_ends(&mut self) {
        (self.placement, self.said) = (self.placement.swapped(), self.said.max(Said::Ends));
    }

    /// Lets the lines run the other way across the board.
    pub fn turn(&mut self) {
        self.placement.corners.rotate_left(1);
        self.said = Said::Ends;
    }

    /// These marks as they are to be used, or why they fit no board in `image`. Lines that the players haven't set and
    /// that miss the ink are looked for within the corners, and where that fails it is [`Trouble::NoLines`].
    pub fn checked(self, rules: &Ruleset, image: &RgbImage) -> Result<Self, Trouble> {
        if self.placement.has_ink_under_its_lines(rules, image)? || self.said == Said::Lines {
            return Ok(self);
        }
        let fugitives_edge = &self.placement.corners[..2];
        let is_meant = |found: &Placement| {
            self.said == Said::Corners || found.corners[..2].iter().all(|corner| fugitives_edge.contains(corner))
        };
        let found =
            self.placement.with_lines_found(rules, image).into_iter().flat_map(|found| [found, found.swapped()]);
        let placement = found.filter(is_meant).find(|found| found.has_ink_under_its_lines(rules, image).is_ok());
        Ok(Self { placement: placement.ok_or(Trouble::NoLines)?, ..self })
    }
}

fn pixel([x, y]: [f64; 2], image: &RgbImage) -> Pixel {
    Pixel::new(x * f64::from(image.width()), y * f64::from(image.height()))
}
