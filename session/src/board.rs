use image::RgbImage;
use sonor_calibration::{BoardSpec, Lines, Marked, Pixel, StoredLens};
use sonor_core::{BoardSize, Ruleset, Ruling};

use crate::{KnownSet, Placement};

/// What the user says about finding the board, beyond what the rules say.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Board {
    /// Whether it is a plain rectangle with no lines.
    pub unruled: bool,
    /// Whether the rules' size was stated, though it is that of the printed board.
    pub is_size_stated: bool,
    /// Where it has been marked by hand.
    pub placed: Option<Placement>,
    /// What the players have taught about their set.
    pub known: KnownSet,
    /// Four rough corners, in any order.
    pub corners: Option<[Pixel; 4]>,
    /// The camera's lens, if it has been measured.
    pub lens: Option<StoredLens>,
    /// Where it was placed by hand another time, to fall back on if it isn't found.
    pub remembered: Option<Placement>,
}

impl Board {
    /// What to look for in pictures like `image`.
    pub fn spec(&self, rules: &Ruleset, image: &RgbImage) -> BoardSpec {
        let lines = match rules.ruling {
            _ if self.unruled => Lines::None,
            Ruling::Auto => Lines::Auto,
            ruling => Lines::At(ruling.distances(rules.size)),
        };
        let lens = self.lens.and_then(|stored| stored.for_picture(image.width(), image.height()));
        let marked = self.placed.map(|placed| placed.marks(image)).or(self.corners.map(Marked::Corners));
        BoardSpec { size: rules.size, is_size_assumed: self.is_size_assumed(rules), lines, marked, lens }
    }

    /// Whether nobody has said how large it is.
    pub fn is_size_assumed(&self, rules: &Ruleset) -> bool {
        rules.size == BoardSize::TABLE && !self.is_size_stated && !self.known.has_printed_size
    }
}
