//! Sizes, lines and lengths as people type them.

use std::fmt;
use std::str::FromStr;

use crate::{BoardSize, Ruling};

/// Why typed text can't be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    /// It is no size.
    #[error("write the size as width x length in centimetres, such as 30x42, 29,7x42, 300x420mm or A3")]
    Size,
    /// It is a size that no field has.
    #[error("each side of the field must be from {} to {} cm", BoardSize::SHORTEST, BoardSize::LONGEST)]
    SizeOutOfRange,
    /// It is no ruling.
    #[error(
        "write the lines as three rising distances in centimetres, such as 10/20/35, or classic, traditional or auto"
    )]
    Lines,
}

/// Units and their length in centimetres, each before any that it ends with.
const UNITS: [(&str, f64); 9] = [
    ("mm", 0.1),
    ("мм", 0.1),
    ("cm", 1.0),
    ("см", 1.0),
    ("m", 100.0),
    ("м", 100.0),
    ("inches", 2.54),
    ("in", 2.54),
    ("\"", 2.54),
];

const PAPERS: [(&str, f64, f64); 7] = [
    ("a0", 84.1, 118.9),
    ("a1", 59.4, 84.1),
    ("a2", 42.0, 59.4),
    ("a3", 29.7, 42.0),
    ("a4", 21.0, 29.7),
    ("a5", 14.8, 21.0),
    ("letter", 21.59, 27.94),
];

/// A number, and the length of its unit if it has one.
fn quantity(text: &str) -> Option<(f64, Option<f64>)> {
    let text = text.trim().to_lowercase().replace(',', ".");
    let with_unit = UNITS.iter().find_map(|&(name, unit)| Some((text.strip_suffix(name)?, Some(unit))));
    let (number, unit) = with_unit.unwrap_or((&text, None));
    number.trim().parse().ok().filter(|number: &f64| number.is_finite()).map(|number| (number, unit))
}

/// Rounded to a micrometre, so that `297mm` and `29.7` are the same number.
fn centimetres(number: f64, unit: f64) -> f64 {
    (number * unit * 1e4).round() / 1e4
}

/// Reads a length such as `2 mm` or `0,2cm`, in centimetres. A bare number is in `unit` centimetres.
pub fn parse_length(text: &str, unit: f64) -> Option<f64> {
    quantity(text).map(|(number, own)| centimetres(number, own.unwrap_or(unit)))
}

/// Several lengths, where a unit after the last serves those that have none.
fn lengths<'a, const N: usize>(parts: impl Iterator<Item = &'a str>) -> Option<[f64; N]> {
    let parts: [_; N] = parts.map(quantity).collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let shared = parts.iter().rev().find_map(|&(_, unit)| unit).unwrap_or(1.0);
    Some(parts.map(|(number, unit)| centimetres(number, unit.unwrap_or(shared))))
}

impl BoardSize {
    /// Centimetres. A smaller field has no room for pieces that fingers can hold.
    pub const SHORTEST: f64 = 5.0;
    /// Centimetres: a large sports hall.
    pub const LONGEST: f64 = 5000.0;

    /// Whether both sides are within those limits.
    pub fn is_possible(self) -> bool {
        [self.width, self.length].iter().all(|side| (Self::SHORTEST..=Self::LONGEST).contains(side))
    }
}

impl FromStr for BoardSize {
    type Err = Unreadable;

    /// Reads `30x42`, `42 × 30`, `29,7x42`, `300x420mm`, `4.5x6.3m` or `A3`. The longer side is the length.
    fn from_str(text: &str) -> Result<Self, Unreadable> {
        // A Ukrainian keyboard gives letters that only look like a and x.
        let text = text.trim().to_lowercase().replace("by", "x").replace("на", "x").replace('а', "a");
        let paper = PAPERS.iter().find(|(name, ..)| *name == text).map(|&(_, width, length)| [width, length]);
        let [a, b] = paper.or_else(|| lengths(text.split(['x', '×', 'х', '*', '✕']))).ok_or(Unreadable::Size)?;
        Some(Self { width: a.min(b), length: a.max(b) })
            .filter(|size| size.is_possible())
            .ok_or(Unreadable::SizeOutOfRange)
    }
}

impl fmt::Display for BoardSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.length)
    }
}

impl FromStr for Ruling {
    type Err = Unreadable;

    /// Reads `auto`, `classic`, `traditional` or three distances such as `10/20/35`, `9,5; 18; 38` or `10, 20, 35`.
    fn from_str(text: &str) -> Result<Self, Unreadable> {
        match text.trim().to_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "classic" => Ok(Self::Classic),
            "traditional" => Ok(Self::Traditional),
            text => lengths(text.split(['/', ';']))
                .or_else(|| lengths(text.split(", ")))
                .or_else(|| lengths(text.split(',')))
                .or_else(|| lengths(text.split_whitespace()))
                .filter(|&[first, second, third]| 0.0 < first && first < second && second < third)
                .map(Self::At)
                .ok_or(Unreadable::Lines),
        }
    }
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.write_str("auto"),
            Self::Classic => f.write_str("classic"),
            Self::Traditional => f.write_str("traditional"),
            Self::At([first, second, third]) => write!(f, "{first}/{second}/{third}"),
        }
    }
}
