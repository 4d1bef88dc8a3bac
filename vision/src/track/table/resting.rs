//! Which changes have come to rest and are worth reading.

use super::change::Caution;
use super::{AT_REST, FURNITURE, Frame, SPECK_CELLS, Table};
use crate::colour::{difference, sum};
use crate::track::backdrop::Patch;
use crate::track::kinds::Kinds;
use crate::track::light::Relight;

/// Seconds that a patch must keep still if it may be an arm or lies next to one. Hands often pause for less.
const PAUSED: f64 = 0.45;
/// Seconds between two looks at what keeps still next to a hand.
const BETWEEN_LOOKS: f64 = 0.25;
/// Seconds before a patch that couldn't be explained is tried again.
const BETWEEN_TRIES: f64 = 0.6;
/// The cells that noise may stir in a patch at rest, as a share of them.
const FLICKER: f64 = 0.04;
/// A patch of more cells that runs off the thumbnail may be an arm: 25 cm² on the table.
const ARM_CELLS: usize = 160;
/// When more than this share of all cells changes and keeps the board's hue, the light has changed.
const NEW_LIGHT: f64 = 0.1;
/// A change of light must account for this share of all cells, which the shadow of an arm doesn't.
const ALL_OVER: f64 = 0.75;
/// Every so manyth cell speaks for the light.
const SPARSE: usize = 11;

impl Table {
    pub(super) fn read_patches(&mut self, frame: Frame, kinds: &mut Kinds) {
        let time = frame.time;
        let (mut resting, mut furniture) = (Vec::new(), Vec::new());
        for patch in self.backdrop.patches(|_| true) {
            let may_be_arm = patch.reaches_out && patch.cells.len() > ARM_CELLS;
            let is_untried = |&&cell: &&usize| time - self.tried_at[cell] > BETWEEN_TRIES;
            if self.has_rested(&patch, time, FURNITURE) {
                furniture.extend(patch.cells);
            } else if self.has_rested(&patch, time, if may_be_arm { PAUSED } else { AT_REST })
                && 4 * patch.cells.iter().filter(is_untried).count() > patch.cells.len()
            {
                resting.extend(patch.cells);
            }
        }
        if !furniture.is_empty() {
            self.read(frame, kinds, &furniture, Caution::None);
        }
        if !resting.is_empty() {
            for &cell in &resting {
                self.tried_at[cell] = time;
            }
            self.read(frame, kinds, &resting, Caution::IfUnexplained);
        }
        if time - self.looked_at >= BETWEEN_LOOKS {
            self.read_beside_hands(frame, kinds);
        }
    }

    /// Reads the parts of moving patches that have come to rest since the last look.
    fn read_beside_hands(&mut self, frame: Frame, kinds: &mut Kinds) {
        let time = frame.time;
        let newly = std::mem::replace(&mut self.looked_at, time) - PAUSED;
        for patch in self.backdrop.patches(|cell| time - self.glance.moved_at[cell] >= PAUSED) {
            let is_news = |&&cell: &&usize| self.glance.moved_at[cell] > newly && self.tried_at[cell] < time;
            if patch.cells.iter().filter(is_news).count() >= SPECK_CELLS {
                self.read(frame, kinds, &patch.cells, Caution::ByAHand);
            }
        }
    }

    fn has_rested(&self, patch: &Patch, time: f64, seconds: f64) -> bool {
        let stirred = patch.cells.iter().filter(|&&cell| time - self.glance.moved_at[cell] < seconds).count();
        stirred as f64 <= FLICKER * patch.cells.len() as f64
    }

    /// A lamp changes much of the board and leaves its hue, which a sleeve doesn't.
    pub(super) fn follow_light(&mut self, time: f64) {
        let layout = self.glance.colours.layout;
        let sparse = (0..layout.len()).step_by(SPARSE);
        let still = sparse.clone().filter(|&cell| time - self.glance.moved_at[cell] >= AT_REST);
        let is_relit = |&cell: &usize| {
            self.glance.differs(cell, self.backdrop.settled[cell], 1.0) && self.backdrop.has_its_hue(&self.glance, cell)
        };
        let least = NEW_LIGHT * sparse.len() as f64;
        if time - self.relit_at < BETWEEN_LOOKS || still.clone().filter(is_relit).count() as f64 <= least {
            return;
        }
        self.relit_at = time;
        let change = |cell: usize| difference(self.glance.colours.values[cell], self.backdrop.settled[cell]);
        let Some(light) = Relight::fit(layout, &still.map(|cell| (cell, change(cell))).collect::<Vec<_>>()) else {
            return;
        };
        let unchanged = |light: Option<&Relight>| {
            let expected = |cell: usize| {
                sum(self.backdrop.settled[cell], light.map_or([0.0; 3], |light| light.at(layout.point(cell))))
            };
            sparse.clone().filter(|&cell| !self.glance.differs(cell, expected(cell), 1.0)).count() as f64
        };
        if unchanged(Some(&light)) > (unchanged(None) + least).max(ALL_OVER * sparse.len() as f64) {
            self.backdrop.relight(&light);
            self.surface.expose(|point| light.at(point));
            self.stale_since.get_or_insert(time);
        }
    }
}
