//! Where lines are expected.

use crate::Lines;

/// How far a drawn line may lie from its place, in board lengths: 1.5 cm on the table.
pub(crate) const LINE_LEEWAY: f64 = 0.036;
/// How far a line ruled by hand usually does, in board lengths.
pub(crate) const LINE_SPREAD: f64 = 0.01;

/// The distances of a board's lines from the fugitives' edge, ascending, in centimetres.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Ruling {
    /// Those that score nothing, then I, II and III. Empty for a plain rectangle.
    pub lines: Vec<f64>,
}

impl Ruling {
    const PRINTED_LENGTH: f64 = 42.0;
    const CLASSIC: [f64; 3] = [9.0, 18.0, 38.0];
    const TRADITIONAL: [f64; 5] = [2.4, 6.4, 22.0, 31.0, 40.0];

    /// The rulings that a board of this length may have.
    pub fn possible(lines: Lines, length: f64) -> Vec<Self> {
        let scaled = |lines: &[f64]| Self { lines: lines.iter().map(|y| y * length / Self::PRINTED_LENGTH).collect() };
        match lines {
            Lines::Auto => vec![scaled(&Self::CLASSIC), scaled(&Self::TRADITIONAL)],
            Lines::None => vec![Self::default()],
            Lines::At(lines) => vec![Self { lines: lines.to_vec() }],
        }
    }

    /// How many lines come before line I.
    pub fn unscored(&self) -> usize {
        self.lines.len().saturating_sub(3)
    }
}
