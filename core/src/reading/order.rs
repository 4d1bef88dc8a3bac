//! Which of several moves came first. Times are seconds.

use super::Reader;
use super::explain::{Fit, LAG, Move};
use super::moment::{Moment, moved};
use super::patience::FAULT;
use crate::Game;

/// The longest wait for a hidden piece whose step would only change the order of the record.
const WAIT_FOR_ORDER: f64 = 1.5;
/// … and for one whose step would change a ruling.
const WAIT_FOR_RULING: f64 = 6.0;

impl Reader {
    /// The move to rule on now, if any.
    pub(super) fn next_move(&self, moment: Moment) -> Option<Move> {
        let (nudges, sure): (Vec<&Move>, Vec<&Move>) = moment
            .moves
            .iter()
            .filter(|candidate| self.is_sure(candidate, moment))
            .partition(|sure| sure.fit == Fit::Nudge);
        if let Some(&&nudge) = nudges.first() {
            return Some(nudge);
        }
        let mut due = sure.clone();
        let unsure = moment.moves.iter().filter(|candidate| sure.iter().all(|sure| sure.index != candidate.index));
        due.extend(unsure.filter(|candidate| self.is_overtaken(candidate, &sure, moment)));

        let state = moment.umpire.state();
        let in_turn = state.open_turn().and_then(|turn| turn.side);
        let rank = |candidate: &Move| {
            let piece = &moment.position[candidate.index];
            let preceded = due.iter().any(|other| other.precedes(candidate) || makes_way(other, candidate, moment));
            let legal = state.may_step(piece.id) || matches!(candidate.fit, Fit::Back | Fit::Redo);
            (preceded, !legal, Some(piece.id.side) != in_turn)
        };
        let first = due.iter().map(|candidate| rank(candidate)).min()?;
        let mut firsts: Vec<&Move> = due.iter().copied().filter(|candidate| rank(candidate) == first).collect();
        firsts.sort_by(|a, b| a.earliest().total_cmp(&b.earliest()));
        firsts.into_iter().find(|candidate| !self.must_wait(candidate, &due, moment)).copied()
    }

    /// A step that was glimpsed and hidden again must have been completed once play has gone on.
    fn is_overtaken(&self, candidate: &Move, sure: &[&Move], moment: Moment) -> bool {
        let piece = &moment.position[candidate.index];
        let credible = match candidate.fit {
            Fit::Back => candidate.to.stood() > 0.0 && !candidate.may_be_parked(),
            Fit::Legal if moment.umpire.state().may_step(piece.id) || !moment.in_pursuers_reach(piece) => {
                candidate.to.stood() > 0.0
            }
            Fit::Faulty if moment.umpire.rules().game == Game::Floor => false,
            Fit::Legal | Fit::Faulty | Fit::Redo => {
                let made_way = moment.in_pursuers_reach(piece) && !moment.umpire.state().may_step(piece.id);
                let has_stood = candidate.to.stood() >= FAULT.free;
                candidate.from.is_gone() && has_stood && !made_way && !candidate.may_be_parked()
            }
            Fit::Nudge | Fit::Restored | Fit::Far => false,
        };
        let answered = |answer: &&Move| {
            moment.side(answer) != piece.id.side
                && answer.to.first_seen > candidate.to.first_seen + LAG
                && (self.view.now - answer.to.first_seen >= WAIT_FOR_ORDER
                    || !self.view.hand_at(piece.centre, piece.diameter))
        };
        // A side has one spare, so what still stands when that is used for another piece is no longer the spare.
        let followed = |next: &&Move| {
            moment.umpire.rules().game == Game::Table
                && [candidate.fit, next.fit] == [Fit::Legal; 2]
                && moment.side(next) == piece.id.side
                && !candidate.from.is_gone()
                && (candidate.to.first_seen + LAG..candidate.to.last_seen).contains(&next.to.first_seen)
        };
        credible
            && piece.is_running()
            && !candidate.to.is_scenery
            && sure.iter().any(|next| answered(next) || followed(next))
    }

    /// The pieces that may have stepped before this move, for all that has been seen of them.
    pub(super) fn unaccounted(&self, candidate: &Move, moment: Moment) -> Vec<usize> {
        let margin = if moment.umpire.rules().game == Game::Floor { super::floor::SEEN_TO_STAY } else { 0.0 };
        let unaccounted = |&index: &usize| {
            let seen = match moment.move_of(index) {
                Some(own) if own.fit == Fit::Nudge => own.to.last_seen,
                Some(own) if own.fit != Fit::Far => own.earliest(),
                _ => self.tracks[index].mark.last_seen,
            };
            let piece = &moment.position[index];
            index != candidate.index
                && piece.on_board
                && moment.umpire.state().may_step(piece.id)
                && seen < candidate.to.first_seen - margin
        };
        (0..moment.position.len()).filter(unaccounted).collect()
    }

    /// Whether a hand still hides a piece whose step would have come first.
    fn must_wait(&self, candidate: &Move, due: &[&Move], moment: Moment) -> bool {
        let (state, piece) = (moment.umpire.state(), &moment.position[candidate.index]);
        let (after, waited) = (moved(piece, candidate), self.view.now - candidate.to.first_seen);
        let again = !state.may_step(piece.id);
        let ends_turn = state.open_turn().is_some_and(|turn| turn.side != Some(piece.id.side));
        let waits_for = |index: usize| {
            let other = &moment.position[index];
            let opposes = other.id.side != piece.id.side;
            let could_touch = after.gap_to(other) <= other.diameter + 2.0 * moment.umpire.rules().contact_tolerance;
            let patience = match (again || (opposes && could_touch), opposes && ends_turn) {
                (true, _) => WAIT_FOR_RULING,
                (false, true) => WAIT_FOR_ORDER,
                (false, false) => return false,
            };
            let pending = moment
                .move_of(index)
                .is_some_and(|own| own.fit != Fit::Far && own.to.in_view && !(own.is_off() && own.may_be_parked()));
            let flickers = again && waited < WAIT_FOR_ORDER && self.tracks[index].mark.is_gone();
            if state.rules.game == Game::Floor {
                // A child may stay hidden for turns, so only a step that has begun to show is waited for.
                return waited < WAIT_FOR_ORDER && moment.move_of(index).is_some_and(|own| !own.to.is_gone());
            }
            waited < patience && (pending || flickers || self.view.hand_at(other.centre, other.diameter))
        };
        let mut others = self.unaccounted(candidate, moment).into_iter();
        !self.last_chance && others.any(|index| due.iter().all(|due| due.index != index) && waits_for(index))
    }
}

/// Whether `first` must have left before `second` came: nobody steps against a pursuer who is about to move on.
fn makes_way(first: &Move, second: &Move, moment: Moment) -> bool {
    let (leaver, comer) = (&moment.position[first.index], &moment.position[second.index]);
    let in_the_way = moved(comer, second).gap_to(leaver) <= moment.umpire.rules().contact_tolerance;
    leaver.id.side != comer.id.side && in_the_way && !second.precedes(first)
}
