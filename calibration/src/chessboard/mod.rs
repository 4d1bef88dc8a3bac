//! Measuring a lens from views of a chessboard.

#[cfg(feature = "opencv")]
mod with_opencv;

use std::str::FromStr;

use image::RgbImage;

use crate::{Pixel, StoredLens};

/// A chessboard's inner corners, along its two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern(pub u8, pub u8);

impl Pattern {
    /// The usual printed pattern, and a board for playing chess.
    pub const USUAL: [Self; 2] = [Self(9, 6), Self(7, 7)];
}

impl FromStr for Pattern {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let count = |text: &str| text.trim().parse().ok().filter(|count| (3..=40).contains(count));
        let counts = text.split_once(['x', 'X', '×', 'х', '*']).and_then(|(a, b)| Some(Self(count(a)?, count(b)?)));
        counts.ok_or("give the corners where four squares meet, from 3 to 40 each way, such as 9x6")
    }
}

/// Why no lens was measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChessboardError {
    /// This build has no OpenCV.
    #[error("this build has no OpenCV")]
    NoOpenCv,
    /// Fewer than [`ChessboardView::FEWEST`] views.
    #[error("too few views of the chessboard")]
    TooFew,
    /// The pictures differ in size.
    #[error("the pictures differ in size")]
    SizesDiffer,
    /// The views leave the focal length open, as those from straight ahead do.
    #[error("the views are too much alike")]
    TooAlike,
    /// No one lens explains the views.
    #[error("no one lens explains the views")]
    NoFit,
}

impl ChessboardError {
    /// A name that never changes, for translations.
    pub fn code(self) -> &'static str {
        match self {
            Self::NoOpenCv => "no-opencv",
            Self::TooFew => "too-few",
            Self::SizesDiffer => "sizes-differ",
            Self::TooAlike => "too-alike",
            Self::NoFit => "no-fit",
        }
    }
}

/// A chessboard found in one picture.
#[derive(Clone, Debug, PartialEq)]
pub struct ChessboardView {
    picture: (u32, u32),
    pattern: Pattern,
    /// Row by row.
    corners: Vec<Pixel>,
}

impl ChessboardView {
    /// The fewest views that measure a lens.
    pub const FEWEST: usize = 4;

    /// The first of `patterns` that shows whole in the picture, if any does.
    pub fn find(image: &RgbImage, patterns: &[Pattern]) -> Result<Option<Self>, ChessboardError> {
        for &pattern in patterns {
            if let Some(corners) = backend::corners(image, pattern)? {
                return Ok(Some(Self { picture: image.dimensions(), pattern, corners }));
            }
        }
        Ok(None)
    }

    /// The lens that took `views`, and by how many pixels it misses their corners on average.
    pub fn measure_lens(views: &[Self]) -> Result<(StoredLens, f64), ChessboardError> {
        let [first, ..] = views else { return Err(ChessboardError::TooFew) };
        if views.len() < Self::FEWEST {
            return Err(ChessboardError::TooFew);
        }
        if views.iter().any(|view| view.picture != first.picture) {
            return Err(ChessboardError::SizesDiffer);
        }
        let (lens, error) = backend::lens(views, first.picture)?;
        let stored = StoredLens { picture: first.picture, lens };
        stored.is_possible().then_some((stored, error)).ok_or(ChessboardError::NoFit)
    }
}

#[cfg(feature = "opencv")]
use with_opencv as backend;

#[cfg(not(feature = "opencv"))]
mod backend {
    use super::{ChessboardError, ChessboardView, Pattern, Pixel, RgbImage};
    use crate::Lens;

    pub fn corners(_: &RgbImage, _: Pattern) -> Result<Option<Vec<Pixel>>, ChessboardError> {
        Err(ChessboardError::NoOpenCv)
    }

    pub fn lens(_: &[ChessboardView], _: (u32, u32)) -> Result<(Lens, f64), ChessboardError> {
        Err(ChessboardError::NoOpenCv)
    }
}
