use serde::{Deserialize, Serialize};

use crate::{Point, SeenPiece};

/// One of the two roles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// Those who run for line III.
    Fugitive,
    /// Those who catch them.
    Pursuer,
}

impl Side {
    /// Both, the fugitives first.
    pub const BOTH: [Self; 2] = [Self::Fugitive, Self::Pursuer];

    /// The opposing side.
    pub fn other(self) -> Self {
        match self {
            Self::Fugitive => Self::Pursuer,
            Self::Pursuer => Self::Fugitive,
        }
    }
}

/// Names a piece for the length of a half.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PieceId {
    /// Whose it is.
    pub side: Side,
    /// Counted from 1 within its side, by rising x at the start.
    pub number: u8,
}

impl PieceId {
    /// The fugitive with this number.
    pub const fn fugitive(number: u8) -> Self {
        Self { side: Side::Fugitive, number }
    }

    /// The pursuer with this number.
    pub const fn pursuer(number: u8) -> Self {
        Self { side: Side::Pursuer, number }
    }
}

/// Whether a piece still plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    /// It plays. A pursuer always does.
    Running,
    /// Caught, and out for the rest of the half.
    Caught,
    /// Caught in the floor game, and waiting to be freed.
    Frozen,
    /// It has reached line III.
    Home,
    /// The players said that it isn't there.
    Removed,
}

/// A piece as the referee knows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    /// Which it is.
    pub id: PieceId,
    /// Where it stands, or last stood.
    pub centre: Point,
    /// Its diameter in centimetres. A step is as long as its radius and that of the spare.
    pub diameter: f64,
    /// The standard deviation of x and of y, in centimetres. Zero in play without a camera.
    pub sigma: f64,
    /// The part of that which nearby places don't share, where it is known.
    pub own_sigma: Option<f64>,
    /// Whether it still plays.
    pub status: Status,
    /// False once it has been seen lifted.
    pub on_board: bool,
    /// Whether it has reached lines I, II and III.
    pub reached: [bool; 3],
    /// What it earns at each line.
    pub value: u8,
    /// Where it started and where each of its steps ended.
    pub trail: Vec<Point>,
}

impl Piece {
    /// A running piece that hasn't stepped yet.
    pub fn new(id: PieceId, centre: Point, diameter: f64, sigma: f64) -> Self {
        let (status, trail) = (Status::Running, vec![centre]);
        Self {
            id,
            centre,
            diameter,
            sigma,
            own_sigma: None,
            status,
            on_board: true,
            reached: [false; 3],
            value: 1,
            trail,
        }
    }

    /// The same, as a camera has measured it.
    pub fn seen(id: PieceId, seen: &SeenPiece) -> Self {
        Self { own_sigma: seen.own_sigma, ..Self::new(id, seen.centre, seen.diameter, seen.sigma) }
    }

    /// Whether it may step.
    pub fn is_running(&self) -> bool {
        self.status == Status::Running
    }

    /// The points that it has earned.
    pub fn points(&self) -> u32 {
        self.reached.iter().filter(|&&reached| reached).map(|_| u32::from(self.value)).sum()
    }

    /// Half its diameter.
    pub fn radius(&self) -> f64 {
        self.diameter / 2.0
    }

    /// The one of `others` that is nearest to it.
    pub fn nearest<'a>(&self, others: impl Iterator<Item = &'a Self>) -> Option<&'a Self> {
        others.min_by(|a, b| self.gap_to(a).total_cmp(&self.gap_to(b)))
    }

    pub(crate) fn gap_to(&self, other: &Self) -> f64 {
        self.centre.distance(other.centre) - self.radius() - other.radius()
    }

    /// Where its centre would be after an exact step toward `target`. Straight ahead if that is where it stands.
    pub fn step_toward(&self, target: Point) -> Point {
        let ahead = Point::new(0.0, if self.id.side == Side::Fugitive { 1.0 } else { -1.0 });
        self.centre + (target - self.centre).unit().unwrap_or(ahead) * self.diameter
    }
}
