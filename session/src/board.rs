use image::RgbImage;
use sonor_calibration::statistics::best_by;
use sonor_calibration::{BoardSpec, Calibration, Lines, Marked, Pixel, StoredLens, Trouble, find_board};
use sonor_core::{BoardSize, Point, Ruleset, Ruling};

use crate::KnownSet;

/// What the user says about finding the board, beyond what the rules say.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Board {
    /// Whether it is a plain rectangle with no lines.
    pub unruled: bool,
    /// Whether the rules' size was stated, though it is that of the printed board.
    pub is_size_stated: bool,
    /// Where it has been marked by hand.
    pub placed: Option<Placement>,
    /// What the players have taught about their set.
    pub known: KnownSet,
    /// Four rough corners, in any order.
    pub corners: Option<[Pixel; 4]>,
    /// The camera's lens, if it has been measured.
    pub lens: Option<StoredLens>,
    /// Where it was placed by hand another time, to fall back on if it isn't found.
    pub remembered: Option<Placement>,
}

impl Board {
    /// What to look for in pictures like `image`.
    pub fn spec(&self, rules: &Ruleset, image: &RgbImage) -> BoardSpec {
        let lines = match rules.ruling {
            _ if self.unruled => Lines::None,
            Ruling::Auto => Lines::Auto,
            ruling => Lines::At(ruling.distances(rules.size)),
        };
        let lens = self.lens.and_then(|stored| stored.for_picture(image.width(), image.height()));
        let marked = self.placed.map(|placed| placed.marks(image)).or(self.corners.map(Marked::Corners));
        BoardSpec { size: rules.size, is_size_assumed: self.is_size_assumed(rules), lines, marked, lens }
    }

    /// Whether nobody has said how large it is.
    pub fn is_size_assumed(&self, rules: &Ruleset) -> bool {
        rules.size == BoardSize::TABLE && !self.is_size_stated && !self.known.has_printed_size
    }
}

/// A board as the user has marked it, in fractions of the picture's width and height.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Placement {
    /// The ends of the fugitives' edge, then those of the pursuer's, going round the board.
    pub corners: [[f64; 2]; 4],
    /// How far lines I, II and III are along the board's sides in the picture, from 0 to 1: at each of their ends.
    pub lines: [[f64; 2]; 3],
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

    fn marks(&self, image: &RgbImage) -> Marked {
        let pixel = |place| pixel(place, image);
        Marked::Whole { corners: self.corners.map(pixel), lines: [0, 1, 2].map(|line| self.line_ends(line).map(pixel)) }
    }

    /// These marks as they are to be used, or why they fit no board in `image`. Unless the players have set the lines,
    /// those that miss the ink are looked for within the corners.
    pub fn checked(self, are_lines_set: bool, rules: &Ruleset, image: &RgbImage) -> Result<Self, Trouble> {
        let lines_at = |placed: Self| {
            let found = find_board(image, &Board { placed: Some(placed), ..Board::default() }.spec(rules, image))?;
            Ok(found.calibration().lines)
        };
        let misses_the_ink = lines_at(self)?.iter().flatten().any(|line| line.is_by_hand);
        let found = (misses_the_ink && !are_lines_set).then(|| self.with_lines_found(rules, image)).flatten();
        Ok(found.filter(|&found| lines_at(found).is_ok()).unwrap_or(self))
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

fn pixel([x, y]: [f64; 2], image: &RgbImage) -> Pixel {
    Pixel::new(x * f64::from(image.width()), y * f64::from(image.height()))
}
