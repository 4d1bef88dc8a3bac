use std::cmp::{Ordering, Reverse};

use serde::{Deserialize, Serialize};

/// What the fugitives achieved in one half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Their points.
    pub points: u32,
    /// How many of them reached lines I, II and III.
    pub reached: [u32; 3],
    /// In which of its turns the pursuer made its last capture.
    pub last_capture: Option<u32>,
}

/// What decided a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DecidedBy {
    /// More points.
    Points,
    /// More fugitives at line III.
    ThirdLine,
    /// More fugitives at line II.
    SecondLine,
    /// The last capture made in fewer turns.
    SoonerCapture,
    /// Nothing: it is a draw.
    Draw,
}

/// The result of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// The first half and the second.
    pub halves: [Tally; 2],
    /// The half (1 or 2) in which the winner fled.
    pub winner: Option<u8>,
    /// Why.
    pub decided_by: DecidedBy,
}

impl Outcome {
    /// Compares two halves by points, then by each tie-break in turn.
    pub fn of(halves: [Tally; 2]) -> Self {
        let [first, second] = halves;
        // Whoever fled first pursued second. Never catching anyone is later than any capture.
        let chase = |half: Tally| Reverse(half.last_capture.unwrap_or(u32::MAX));
        let (decided_by, order) = [
            (DecidedBy::Points, first.points.cmp(&second.points)),
            (DecidedBy::ThirdLine, first.reached[2].cmp(&second.reached[2])),
            (DecidedBy::SecondLine, first.reached[1].cmp(&second.reached[1])),
            (DecidedBy::SoonerCapture, chase(second).cmp(&chase(first))),
        ]
        .into_iter()
        .find(|(_, order)| order.is_ne())
        .unwrap_or((DecidedBy::Draw, Ordering::Equal));
        let winner = order.is_ne().then_some(if order.is_gt() { 1 } else { 2 });
        Self { halves, winner, decided_by }
    }

    /// The fugitives' points in the first half and the second.
    pub fn points(&self) -> [u32; 2] {
        self.halves.map(|half| half.points)
    }
}
