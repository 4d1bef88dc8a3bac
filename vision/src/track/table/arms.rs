//! Which of the changed cells are arms, with their shadows.

use super::{BREADTH, PAUSED, Table};
use crate::track::mask::Mask;

/// A patch of more cells that reaches out of the thumbnail is an arm.
const ARM: usize = 120;
/// The share of a broad patch that the proposer may take for covered by mistake.
const MISTAKEN: f64 = 0.02;
/// A patch fades out if less than this share of its rim has changed starkly.
const FADES_OUT: f64 = 0.25;
/// The share of a sheen that has changed in hue.
const TINTED: f64 = 0.25;

impl Table {
    /// The arms among the `busy` cells. It also notes which of their cells are skin and hands.
    pub(super) fn find_arms(&mut self, busy: &Mask, time: f64) -> Mask {
        // Pawns by the far edge reach out of it too, and hang together.
        let outlines = self.outlines();
        let unexplained = (self.change.changed | self.covered) - outlines;
        let is_an_arm = |part: &Mask| {
            part.count() > ARM && (*part & unexplained).count() > ARM / 3 && !self.is_sheen(part, &outlines, time)
        };
        let arms = busy.joined_to((self.rim & unexplained).despeckled()).parts().filter(is_an_arm);
        let arms = arms.fold(Mask::NONE, |arms, arm| arms | arm);
        let recoloured = self.change.recoloured(&(arms & self.field)).closed(1);
        self.skin = recoloured.opened(BREADTH);
        self.hands = (recoloured - outlines).joined_to(self.skin);
        arms
    }

    pub(super) fn outlines(&self) -> Mask {
        self.standing.iter().fold(Mask::NONE, |cells, standing| cells | standing.outline)
    }

    /// Whether a broad patch is a sheen. That has a hue of its own, as most arms have, but keeps still and fades out all
    /// round. An arm of the board's colour fades out too.
    fn is_sheen(&self, patch: &Mask, outlines: &Mask, time: f64) -> bool {
        if patch.share_in(&self.covered) > MISTAKEN || self.change.moving(patch, time - PAUSED).count() > 0 {
            return false;
        }
        let (patch, rim) = (*patch & self.field, (*patch & (self.field - *patch).grown(2)) - *outlines);
        rim.share_in(&self.change.stark(&rim)) < FADES_OUT && patch.share_in(&self.change.recoloured(&patch)) > TINTED
    }
}
