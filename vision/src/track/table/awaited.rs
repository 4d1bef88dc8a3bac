//! Pieces that were proposed while their cells still stirred.
//!
//! The proposer may overlook them at the next look, and in dim light their cells may never rest. One that the measurer
//! finds in the same place a moment later is at rest all the same.

use super::frame::CLEAR;
use super::{Frame, PAUSED};
use crate::measurer::Look;
use crate::proposer::Proposal;

/// The share of its radius by which a piece at rest can seem to move.
const AT_REST: f64 = 0.1;
/// Seconds after which a piece that nobody has come to look at is left to the search of the whole board.
const FORGOTTEN: f64 = 3.0;

struct Lead {
    proposal: Proposal,
    proposed_at: f64,
    measured_at: f64,
}

#[derive(Default)]
pub(super) struct Awaited(Vec<Lead>);

impl Awaited {
    pub fn add(&mut self, proposal: Proposal, time: f64) {
        match self.0.iter_mut().find(|lead| lead.proposal.is_at(proposal.centre, proposal.radius)) {
            Some(lead) if lead.proposal.centre.distance(proposal.centre) < AT_REST * proposal.radius => {}
            Some(lead) => *lead = Lead { proposal, proposed_at: time, measured_at: time },
            None => self.0.push(Lead { proposal, proposed_at: time, measured_at: time }),
        }
    }

    pub fn proposals(&self) -> impl Iterator<Item = Proposal> {
        self.0.iter().map(|lead| lead.proposal)
    }

    pub fn forget(&mut self, is_settled: impl Fn(&Proposal) -> bool) {
        self.0.retain(|lead| !is_settled(&lead.proposal));
    }

    /// Measures those that are due, drops those that have gone, and gives those that have kept their places.
    pub fn at_rest(&mut self, frame: Frame) -> Vec<Proposal> {
        let mut resting = Vec::new();
        self.0.retain_mut(|Lead { proposal, proposed_at, measured_at }| {
            if frame.time - *measured_at < PAUSED {
                return true;
            }
            let thing = frame.measure(proposal.centre, proposal.radius, Look::DIRECT);
            let is_there = thing.belief() > CLEAR && frame.time - *proposed_at < FORGOTTEN;
            let has_stayed = thing.centre.distance(proposal.centre) < AT_REST * thing.radius;
            (proposal.centre, proposal.radius, *measured_at) = (thing.centre, thing.radius, frame.time);
            resting.extend((is_there && has_stayed).then_some(*proposal));
            is_there
        });
        resting
    }
}
