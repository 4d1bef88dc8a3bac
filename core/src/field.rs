use serde::{Deserialize, Serialize};

use crate::{Point, RuledLine, Side};

/// The size of the field in centimetres. The fugitives run along its length.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoardSize {
    /// The length of the fugitives' edge.
    pub width: f64,
    /// From the fugitives' edge to the pursuer's.
    pub length: f64,
}

impl BoardSize {
    /// The board of the printed rules.
    pub const TABLE: Self = Self { width: 30.0, length: 42.0 };
    /// The field of the floor game.
    pub const FLOOR: Self = Self { width: 450.0, length: 630.0 };

    /// Whether children play on a field of this size. No table is two metres long and played across.
    pub fn is_floor(self) -> bool {
        self.length >= 200.0
    }

    /// How well a finger places a ring or a line on a picture of it: a millimetre on the table.
    pub fn hand_sigma(self) -> f64 {
        self.width / 300.0
    }

    /// The corners, clockwise from the origin.
    pub fn corners(self) -> [Point; 4] {
        let Self { width, length } = self;
        [Point::new(0.0, 0.0), Point::new(width, 0.0), Point::new(width, length), Point::new(0.0, length)]
    }

    /// How far `point` is from the edge at which a side starts.
    pub fn ahead_of_edge(self, side: Side, point: Point) -> f64 {
        if side == Side::Fugitive { point.y } else { self.length - point.y }
    }

    /// How far `point` lies beyond the nearest edge: negative inside the field.
    pub fn beyond(self, point: Point) -> f64 {
        (-point.x).max(point.x - self.width).max(-point.y).max(point.y - self.length)
    }
}

/// A field as measured.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    /// Its size.
    pub size: BoardSize,
    /// Lines I, II and III.
    pub lines: [RuledLine; 3],
}
