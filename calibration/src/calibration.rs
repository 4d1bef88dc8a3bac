use sonor_core::{BoardSize, Field, RuledLine};

use crate::{Camera, Lens, Pixel};

/// What the user says about the board.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardSpec {
    /// The field's size.
    pub size: BoardSize,
    /// Whether that is only assumed. The field then has that length, and the proportions that the picture shows.
    pub is_size_assumed: bool,
    /// How it is ruled.
    pub lines: Lines,
    /// Where it is, if it isn't found unaided.
    pub marked: Option<Marked>,
    /// A lens measured beforehand, for this picture's size.
    pub lens: Option<Lens>,
}

impl BoardSpec {
    /// A board of which only the size is known.
    pub fn new(size: BoardSize) -> Self {
        Self { size, is_size_assumed: false, lines: Lines::Auto, marked: None, lens: None }
    }

    /// A board of which nothing is known.
    pub fn unknown() -> Self {
        Self { is_size_assumed: true, ..Self::new(BoardSize::TABLE) }
    }
}

/// The ruling to look for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Lines {
    /// Three lines wherever they are drawn.
    #[default]
    Auto,
    /// A plain rectangle.
    None,
    /// Lines I, II and III near these distances from the fugitives' edge, in centimetres.
    At([f64; 3]),
}

/// A board that the user points out. What shows right beside a mark is measured, and elsewhere the mark holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Marked {
    /// Four rough corners in any order.
    Corners([Pixel; 4]),
    /// The whole of it.
    Whole {
        /// The ends of the fugitives' edge, then those of the pursuer's, going round in either direction.
        corners: [Pixel; 4],
        /// The ends of lines I, II and III.
        lines: [[Pixel; 2]; 3],
    },
}

/// A board found in a picture.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Calibration {
    /// The camera that took the picture.
    pub camera: Camera,
    /// The field's size.
    pub size: BoardSize,
    /// Lines I, II and III as drawn. `None` on a plain rectangle.
    pub lines: Option<[RuledLine; 3]>,
    /// The standard deviation that this calibration adds to x and to y, in centimetres.
    pub sigma: f64,
    /// The standard deviation that it adds to a short length, as a share of that. The rest of `sigma` cancels there.
    pub strain: f64,
}

impl Calibration {
    /// A calibration that is known rather than found.
    pub fn new(camera: Camera, size: BoardSize, lines: Option<[RuledLine; 3]>, sigma: f64) -> Self {
        Self { camera, size, lines, sigma, strain: 0.0 }
    }

    /// The field, where it is ruled.
    pub fn field(&self) -> Option<Field> {
        self.lines.map(|lines| Field { size: self.size, lines })
    }

    /// The field's corners in the picture, clockwise from the origin.
    pub fn corners(&self) -> [Pixel; 4] {
        self.size.corners().map(|corner| self.camera.project(corner, 0.0))
    }
}
