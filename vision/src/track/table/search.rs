//! Searches the whole of a quiet board for pieces that the looks at its parts have missed.

use super::cells::TOUCHED;
use super::frame::{BEYOND_DOUBT, CLEAR};
use super::look::{PLAIN, foot, is_at};
use super::together::TWIN;
use super::{Frame, Table};
use crate::looks::look_at;
use crate::measurer::Look;
use crate::proposer::{Proposal, Proposals};
use crate::thing::{NOTHING, Thing};
use crate::track::standing::Standing;

impl Table {
    pub(super) fn search(&mut self, frame: Frame, coarseness: f64) {
        let (layout, size) = (self.thumbnail.layout, frame.registration.calibration().size);
        let camera = frame.registration.camera_at(size.corners()[2] * 0.5);
        for proposal in Proposals::new(frame.image, camera, size, &size.corners(), coarseness).pieces {
            self.vouch_for_the_unclear(&proposal);
            let pieces = || self.standing.iter().filter(|standing| standing.is_piece());
            let is_in_a_hand = foot(&proposal, layout).share_in(&self.hands) > TOUCHED;
            if size.beyond(proposal.centre) > 0.0
                || is_in_a_hand
                || pieces().any(|piece| is_at(&proposal, &piece.thing))
            {
                continue;
            }
            let Some(thing) = self.piece_at(frame, &proposal) else {
                continue;
            };
            let camera = frame.registration.camera_at(proposal.centre);
            let is_a_head = |piece: &Standing| !thing.is_tall() && piece.thing.outside(&camera, thing.centre) < 0.0;
            let stays = |piece: &Standing| piece.disturbed_since.is_some() || !piece.thing.falls_far_short_of(&thing);
            if !pieces().any(|piece| stays(piece) && (piece.thing.overlaps(&thing) || is_a_head(piece))) {
                let standing = Standing::new(thing, &camera, layout, false, frame.time);
                self.standing.retain(|other| !other.thing.overlaps(&thing));
                self.change.settle(&standing.outline);
                (self.covered, self.unknown) =
                    (self.covered - standing.outline.grown(2), self.unknown - standing.outline.grown(2));
                self.standing.push(standing);
            }
        }
    }

    /// What was put down and is still there when the hands have left is a piece, if only the proposer is sure of it.
    fn vouch_for_the_unclear(&mut self, proposal: &Proposal) {
        if proposal.belief > PLAIN {
            let is_it = |it: &&mut Standing| it.is_unclear() && !it.thing.is_tall() && is_at(proposal, &it.thing);
            self.standing.iter_mut().filter(is_it).for_each(|unclear| unclear.thing.odds = TWIN);
        }
    }

    /// Nobody was seen to put it down, so it must be beyond doubt or much like the others.
    fn piece_at(&self, frame: Frame, proposal: &Proposal) -> Option<Thing> {
        let first = look_at(frame.image, frame.registration.camera_at(proposal.centre), proposal, Look::DIRECT).0;
        let thing = (first.belief() > NOTHING).then(|| frame.measure(first.centre, first.radius, Look::DIRECT))?;
        let has_twin = self.standing.iter().any(|other| thing.is_twin_of(&other.thing));
        let is_of_a_kind = first.belief().min(thing.belief()) > CLEAR
            && !thing.blends_in
            && self.kinds.iter().any(|kind| thing.has_radius(kind.radius));
        // The middle of a drawn flower can be beyond doubt.
        let is_a_dot = thing.is_a_dot_among(&self.kinds);
        ((thing.belief() > BEYOND_DOUBT && !is_a_dot) || has_twin || is_of_a_kind).then_some(thing)
    }
}
