//! Knots, drawings and stains that the camera takes for pieces. A piece is what gets put down.

use std::collections::VecDeque;

use super::mark::Mark;
use crate::SeenPiece;

/// No board has more that pass for pieces.
const MOST: usize = 32;

/// The places of things that were there before the pieces, or that came and went with no hand near.
#[derive(Clone, Debug, Default)]
pub(super) struct Scenery(VecDeque<Mark>);

impl Scenery {
    pub fn has(&self, seen: &SeenPiece) -> bool {
        self.0.iter().any(|place| place.agrees(seen) && !place.is_repainted(seen))
    }

    pub fn add(&mut self, mark: &mut Mark) {
        mark.is_scenery = true;
        self.forget(mark);
        self.0.push_front(*mark);
        self.0.truncate(MOST);
    }

    /// A mark has turned out to be a piece.
    pub fn forget(&mut self, mark: &Mark) {
        self.0.retain(|place| !place.agrees(&mark.as_seen()));
    }
}
