//! Notices a change that no single steps explain: play that went unseen, or pieces knocked over.

use super::Reader;
use super::explain::{Fit, LAG, Move};
use super::mark::Mark;
use super::moment::Moment;
use super::patience::PUT_ASIDE;
use super::play::TIME_FOR_A_STEP;
use super::track::Track;
use crate::umpire::Call;
use crate::{EventKind, Piece};

/// Seconds in which a brisk pair plays a turn each, so that a piece may step twice.
pub(super) const ROUND: f64 = 3.0;
/// Diameters from which a move is likelier two steps than one that is too long.
pub(super) const TWO_STEPS: f64 = 1.65;
/// Seconds for which the pieces must have rested, with the hands away and at the longest.
const SETTLED: f64 = 0.7;
const SETTLED_UNDER_HANDS: f64 = 4.0;
/// The most steps away that a piece is looked for under a hand.
const FARTHEST: u32 = 8;

impl Reader {
    pub(super) fn has_lost_thread(&self, moment: Moment) -> bool {
        let blind = |mark: &Mark| mark.blind_for(&self.view);
        let long = |candidate: &&Move| candidate.strides(&moment.position[candidate.index]) > TWO_STEPS;
        let is_caught = |piece: &Piece| {
            let catches = |call: &Call| matches!(call.kind, EventKind::Capture { piece: id, .. } if id == piece.id);
            moment.moves.iter().any(|step| step.fit == Fit::Legal && self.calls(step, moment).iter().any(catches))
        };
        let is_off = |candidate: &&Move| {
            let is_put_aside = || candidate.fit == Fit::Far && is_caught(&moment.position[candidate.index]);
            candidate.is_off() && !candidate.to.is_gone() && !is_put_aside()
        };
        let off: Vec<&Move> = moment.moves.iter().filter(is_off).collect();
        let may_be_several = |candidate: &&Move| {
            let piece = &moment.position[candidate.index];
            let spans = |other: &Move| {
                let opposes = moment.position[other.index].id.side != piece.id.side && other.fit != Fit::Nudge;
                opposes && !other.precedes(candidate) && !candidate.precedes(other)
            };
            let unseen_turn =
                self.tracks[candidate.index].unseen_turns > 0 || !piece.on_board || moment.moves.iter().any(spans);
            blind(&candidate.from) >= ROUND
                || (long(candidate) && (unseen_turn || blind(&candidate.from) >= TIME_FOR_A_STEP))
        };
        let vanished = |(index, piece): (usize, &Piece)| {
            let unexplained = moment.move_of(index).is_none_or(|own| own.is_off() && own.to.is_gone());
            unexplained
                && !is_caught(piece)
                && piece.is_running()
                && piece.on_board
                && self.is_yet_to_be_sought(index)
                && !self.may_be_under_a_hand(index, piece)
        };
        (self.upset && !off.is_empty())
            || off.len() >= if off.iter().any(long) { 2 } else { 4 }
            || off.iter().any(may_be_several)
            || moment.position.iter().enumerate().any(vanished)
    }

    pub(super) fn can_catch_up(&self, moment: Moment) -> bool {
        let changed =
            moment.moves.iter().filter(|candidate| candidate.is_off()).map(|candidate| candidate.to.first_seen);
        let gone = || self.tracks.iter().filter_map(|track| track.mark.gone_since).reduce(f64::max);
        let rested = self.view.now - changed.reduce(f64::min).or_else(gone).unwrap_or(self.view.now);
        let held = |(piece, track): (&Piece, &Track)| {
            piece.is_running() && !track.mark.in_view && self.view.hand_at(piece.centre, piece.diameter)
        };
        let hands = moment.position.iter().zip(&self.tracks).any(held)
            || moment.moves.iter().any(|candidate| self.view.hand_at(candidate.to.centre, candidate.to.diameter))
            || self.loose.iter().any(|mark| mark.in_view && mark.stood() < LAG / 2.0);
        let patience = match (moment.moves.iter().any(|candidate| moment.returns_to_edge(candidate)), hands) {
            (true, _) => PUT_ASIDE,
            (false, true) => SETTLED_UNDER_HANDS,
            (false, false) => SETTLED,
        };
        self.last_chance || rested >= patience
    }

    pub(super) fn is_yet_to_be_sought(&self, index: usize) -> bool {
        let track = &self.tracks[index];
        track.mark.is_gone() && track.mark.blind_for(&self.view) >= ROUND && !track.sought
    }

    /// Whether a hand is anywhere that a piece could have got to unseen.
    pub(super) fn may_be_under_a_hand(&self, index: usize, piece: &Piece) -> bool {
        let unseen = self.tracks[index].mark.blind_for(&self.view) / TIME_FOR_A_STEP;
        (1..=(unseen as u32).clamp(2, FARTHEST))
            .any(|steps| self.view.hand_at(piece.centre, f64::from(steps) * piece.diameter))
    }
}
