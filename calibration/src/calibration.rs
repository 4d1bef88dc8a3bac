use sonor_core::{BoardSize, Field, RuledLine};

use crate::{Camera, Lens, Marks, Pixel};

/// What the user says about the board.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardSpec {
    /// The field's size.
    pub size: BoardSize,
    /// How it is ruled.
    pub lines: Lines,
    /// Four rough corners in any order, where the board isn't found unaided.
    pub corners: Option<[Pixel; 4]>,
    /// A lens measured beforehand, for this picture's size.
    pub lens: Option<Lens>,
}

impl BoardSpec {
    /// A board of which only the size is known.
    pub fn new(size: BoardSize) -> Self {
        Self { size, lines: Lines::Auto, corners: None, lens: None }
    }
}

/// The ruling to look for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Lines {
    /// The classic or the traditional ruling, whichever is drawn.
    #[default]
    Auto,
    /// A plain rectangle.
    None,
    /// Lines I, II and III near these distances from the fugitives' edge, in centimetres.
    At([f64; 3]),
}

/// A board found in a picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Calibration {
    /// The camera that took the picture.
    pub camera: Camera,
    /// The field's size.
    pub size: BoardSize,
    /// Lines I, II and III as drawn. `None` on a plain rectangle.
    pub lines: Option<[RuledLine; 3]>,
    /// The standard deviation that this calibration adds to x and to y, in centimetres.
    pub sigma: f64,
    /// What [`follow_board`](crate::follow_board) knows the board by.
    pub marks: Marks,
}

impl Calibration {
    /// A calibration that is known rather than found.
    pub fn new(camera: Camera, size: BoardSize, lines: Option<[RuledLine; 3]>, sigma: f64) -> Self {
        Self { camera, size, lines, sigma, marks: Marks::default() }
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
