//! What one look makes of the cells that it takes in.

use crate::grid::Layout;
use crate::thing::Thing;
use crate::track::mask::Mask;

/// The share of the cells in and round a piece that put a finger on it if they are covered or moving.
pub(super) const TOUCHED: f64 = 0.15;

pub(super) struct Cells {
    pub moving: Mask,
    pub covered: Mask,
    pub arms: Mask,
    /// Those that it has read, those that it must leave for later, and those where a thing came or went.
    pub read: Mask,
    pub postponed: Mask,
    pub news: Mask,
    /// Those of the things that it found as they were.
    pub confirmed: Mask,
}

impl Cells {
    /// Whether nothing keeps these cells from being measured. If something does, they are marked so.
    pub fn are_free(&mut self, cells: &Mask) -> bool {
        let is_moving = cells.share_in(&self.moving) > TOUCHED;
        let is_covered = cells.share_in(&self.covered) > TOUCHED;
        *if is_moving { &mut self.postponed } else { &mut self.read } |= *cells;
        !is_moving && !is_covered
    }

    /// Whether a hand may be half over a thing, being right beside it. If so, the thing is left for later.
    pub fn wait_for(&mut self, hands: &Mask, thing: &Thing, layout: Layout) -> bool {
        let near = Mask::disc(layout, thing.centre, 2.0 * thing.radius);
        let is_there = near.share_in(hands) > TOUCHED / 2.0;
        self.postponed |= if is_there { near } else { Mask::NONE };
        is_there
    }
}
