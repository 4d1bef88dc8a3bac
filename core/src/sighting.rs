use serde::{Deserialize, Serialize};

use crate::{BoardSize, Field, Point};

/// What the camera sees at one moment. It knows nothing of sides, turns or spares.
///
/// A piece that is neither listed nor [hidden](Hidden::covers) is not there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    /// Seconds on the source's clock.
    pub time: f64,
    /// The field and its lines, as last measured.
    pub field: Field,
    /// The pieces that are in view and at rest, spares included. One that overhangs the field's edge is listed too.
    pub pieces: Vec<SeenPiece>,
    /// Where a piece could stand unseen.
    pub hidden: Hidden,
}

/// One piece at rest, measured at its base.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeenPiece {
    /// The centre of its base.
    pub centre: Point,
    /// The diameter of its base, in centimetres.
    pub diameter: f64,
    /// The standard deviation of x and of y, in centimetres.
    pub sigma: f64,
    /// The part of `sigma` that is the piece's own. The rest is the calibration's, which nearby places share, so that it
    /// cancels in a step or a gap. `None` where that isn't known, and all of it counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_sigma: Option<f64>,
    /// The colour of its top, where a camera has seen it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub paint: Option<Paint>,
    /// Whether a finger is on it, so that it may be in the air.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_held: bool,
}

impl SeenPiece {
    /// A piece whose paint isn't known, and all of whose doubt is its own.
    pub const fn new(centre: Point, diameter: f64, sigma: f64) -> Self {
        Self { centre, diameter, sigma, own_sigma: None, paint: None, is_held: false }
    }
}

/// A colour in Oklab, relative to the light that falls on the board there: lightness, green to red, blue to yellow.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Paint(pub [f32; 3]);

impl Paint {
    /// The distance from which no change of light explains the difference.
    pub(crate) const OTHER: f64 = 0.15;

    /// How unlike two paints look: under 0.05 for one paint in two places, over 0.15 for two that a child would name
    /// differently. Lightness counts half, since shade and sheen change it.
    pub fn distance(self, other: Self) -> f64 {
        let [lightness, a, b] = [0, 1, 2].map(|axis| f64::from(self.0[axis] - other.0[axis]));
        (lightness / 2.0).hypot(a.hypot(b))
    }

    /// Whether they are plainly two paints.
    pub fn is_unlike(self, other: Self) -> bool {
        self.distance(other) > Self::OTHER
    }
}

/// The places where the camera can't tell whether a piece stands: under a hand, say, or where the picture still moves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Hidden {
    /// The whole field is in view.
    #[default]
    Nothing,
    /// Some of the field is.
    Cells {
        /// The side of a square cell, in centimetres.
        cell: f64,
        /// Cells in a row.
        columns: usize,
        /// Row by row from the origin: whether a piece centred in that cell would be missed.
        hidden: Vec<bool>,
    },
    /// The board is out of sight.
    Everything,
}

impl Hidden {
    /// Cells across the field's width: half a centimetre each on the table.
    const COLUMNS: usize = 60;

    /// Asks `is_hidden` about the middle of each cell of a field.
    pub fn from_fn(size: BoardSize, mut is_hidden: impl FnMut(Point) -> bool) -> Self {
        let (columns, cell) = (Self::COLUMNS, size.width / Self::COLUMNS as f64);
        let middle = |index: usize| Point::new((index % columns) as f64 + 0.5, (index / columns) as f64 + 0.5) * cell;
        let rows = (size.length / cell).ceil() as usize;
        let hidden: Vec<bool> = (0..columns * rows).map(|index| is_hidden(middle(index))).collect();
        if hidden.contains(&true) { Self::Cells { cell, columns, hidden } } else { Self::Nothing }
    }

    /// Whether a piece centred at `point` would be missed. Beyond the field, the nearest cell answers.
    pub fn covers(&self, point: Point) -> bool {
        match self {
            Self::Nothing => false,
            Self::Everything => true,
            Self::Cells { cell, columns, hidden } => {
                let rows = hidden.len() / columns.max(&1);
                let column = ((point.x / cell) as usize).min(columns.saturating_sub(1));
                let row = ((point.y / cell) as usize).min(rows.saturating_sub(1));
                hidden.get(row * columns + column).copied().unwrap_or(false)
            }
        }
    }
}
