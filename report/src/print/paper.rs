use std::fmt;
use std::str::FromStr;

use sonor_core::Point;

/// The paper in the printer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    /// 21 × 29.7 cm.
    #[default]
    A4,
    /// 8½ × 11 inches.
    Letter,
    /// 29.7 × 42 cm.
    A3,
}

impl Paper {
    /// All of them, in the order to offer them.
    pub const ALL: [Self; 3] = [Self::A4, Self::Letter, Self::A3];

    /// Its width and height, upright.
    pub(super) fn size(self) -> Point {
        match self {
            Self::A4 => Point::new(21.0, 29.7),
            Self::Letter => Point::new(21.59, 27.94),
            Self::A3 => Point::new(29.7, 42.0),
        }
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, out)
    }
}

impl FromStr for Paper {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // A Ukrainian keyboard gives a letter that only looks like a.
        let text = text.trim().to_lowercase().replace('а', "a");
        Self::ALL
            .into_iter()
            .find(|paper| paper.to_string().eq_ignore_ascii_case(&text))
            .ok_or("choose A4, Letter or A3")
    }
}
