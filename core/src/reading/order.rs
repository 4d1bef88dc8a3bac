//! When a likely move is sure enough to be ruled on, and which of several came first. Times are seconds.

use super::Reader;
use super::explain::{Fit, LAG, Move, inexactness};
use crate::umpire::{Call, Step, Umpire};
use crate::{EventKind, Game, Piece, Side};

/// How long a new place must have been seen, with the hands away and with a hand still at it.
#[derive(Clone, Copy)]
struct Patience {
    free: f64,
    held: f64,
}

/// A legal step that raises no question.
const PLAIN: Patience = Patience { free: 0.0, held: 0.15 };
/// One that could be another piece's, or that ends in a close call. Readings get better as the hands leave.
const DOUBTFUL: Patience = Patience { free: 0.3, held: 2.0 };
/// A fault or a nudge. A piece that is slid may pause on the way.
const FAULT: Patience = Patience { free: 0.35, held: 3.0 };
/// A fault that a steadier reading may dispel.
const CLOSE_FAULT: Patience = Patience { free: 0.9, held: 3.0 };
/// A step that was taken back and played again, with only its end seen.
const REDONE: Patience = Patience { free: 0.6, held: 3.0 };
/// A step whose first piece can't be seen to be lifted. A finger may rest on that for as long as a child thinks.
const UNLIFTED: Patience = Patience { free: 0.6, held: f64::INFINITY };
/// On the floor, the child is what hides the first circle.
const UNLIFTED_ON_FLOOR: Patience = Patience { free: 0.6, held: 4.0 };
/// A piece that has jumped.
const STRANGE: Patience = Patience { free: 1.2, held: 6.0 };
/// One that may have been put aside for the pursuer's step, or back at its edge for a new start.
pub(super) const PUT_ASIDE: f64 = 8.0;
const ASIDE: Patience = Patience { free: PUT_ASIDE, held: 2.0 * PUT_ASIDE };

/// The longest wait for a hidden piece whose step would only change the order of the record.
const WAIT_FOR_ORDER: f64 = 1.5;
/// … and for one whose step would change a ruling.
const WAIT_FOR_RULING: f64 = 6.0;

/// The pieces, their likely moves and the record, at one moment.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub position: &'a [Piece],
    pub moves: &'a [Move],
    pub umpire: &'a Umpire,
}

impl Moment<'_> {
    pub fn move_of(&self, index: usize) -> Option<&Move> {
        self.moves.iter().find(|candidate| candidate.index == index)
    }

    fn side(&self, candidate: &Move) -> Side {
        self.position[candidate.index].id.side
    }

    pub fn in_pursuers_reach(&self, piece: &Piece) -> bool {
        let rules = self.umpire.rules();
        let reaches = |pursuer: &Piece| {
            pursuer.id.side == Side::Pursuer
                && pursuer.gap_to(piece) <= pursuer.diameter + rules.step_tolerance + rules.contact_tolerance
        };
        piece.id.side == Side::Fugitive && self.position.iter().any(reaches)
    }

    /// Whether a move ends at the piece's own edge, from well away.
    pub fn returns_to_edge(&self, candidate: &Move) -> bool {
        let piece = &self.position[candidate.index];
        let at_edge = |place| self.umpire.rules().size.ahead_of_edge(piece.id.side, place) < 1.5 * piece.diameter;
        candidate.fit == Fit::Far && at_edge(candidate.to.centre) && !at_edge(piece.centre)
    }
}

/// A piece as it would stand after a move.
pub(super) fn moved(piece: &Piece, candidate: &Move) -> Piece {
    Piece { centre: candidate.to.centre, sigma: candidate.to.sigma, ..piece.clone() }
}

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

    fn is_sure(&self, candidate: &Move, moment: Moment) -> bool {
        let (piece, to) = (&moment.position[candidate.index], &candidate.to);
        if to.is_gone() {
            let onward = candidate.from.is_gone() && self.leads_on(piece, to, moment.umpire.rules());
            let reached_home =
                self.calls(candidate, moment).iter().any(|call| matches!(call.kind, EventKind::Line { line: 3, .. }));
            let hands_off =
                !self.view.hand_at(to.centre, piece.diameter) && !self.view.hand_at(piece.centre, piece.diameter);
            return hands_off && candidate.from.is_gone() && (onward || (reached_home && candidate.fit == Fit::Legal));
        }
        if self.last_chance {
            return candidate.from.is_gone()
                && candidate.fit != Fit::Far
                && (candidate.fit == Fit::Legal || to.stood() >= FAULT.free);
        }
        let patience = self.patience(candidate, moment);
        let held = || self.view.hand_at(to.centre, piece.diameter) || self.view.hand_at(piece.centre, piece.diameter);
        to.in_view && (to.stood() >= patience.held || (to.stood() >= patience.free && !held()))
    }

    fn patience(&self, candidate: &Move, moment: Moment) -> Patience {
        let piece = &moment.position[candidate.index];
        let put_aside = moment.returns_to_edge(candidate) || moment.in_pursuers_reach(piece);
        let has_stepped = piece.is_running() && !moment.umpire.state().may_step(piece.id);
        let contested = || is_contested(candidate, moment);
        match candidate.fit {
            Fit::Far if put_aside => ASIDE,
            Fit::Faulty if put_aside && has_stepped => ASIDE,
            Fit::Far => STRANGE,
            Fit::Nudge | Fit::Restored => FAULT,
            _ if !candidate.from.is_gone() && moment.umpire.rules().game == Game::Floor => UNLIFTED_ON_FLOOR,
            _ if !candidate.from.is_gone() => UNLIFTED,
            Fit::Faulty if contested() => STRANGE,
            Fit::Redo => REDONE,
            Fit::Back => Patience { free: PLAIN.held, ..DOUBTFUL },
            Fit::Legal | Fit::Faulty => {
                let calls = self.calls(candidate, moment);
                let faults = || calls.iter().filter(|call| matches!(call.kind, EventKind::Fault { .. }));
                if faults().any(Call::is_close) {
                    CLOSE_FAULT
                } else if has_stepped || faults().next().is_some() {
                    FAULT
                } else if calls.iter().any(Call::is_close) || contested() {
                    DOUBTFUL
                } else {
                    PLAIN
                }
            }
        }
    }

    /// A step that was glimpsed and hidden again must have been completed once the other side has answered it.
    fn is_overtaken(&self, candidate: &Move, sure: &[&Move], moment: Moment) -> bool {
        let piece = &moment.position[candidate.index];
        let credible = match candidate.fit {
            Fit::Legal | Fit::Back => candidate.to.stood() > 0.0,
            Fit::Faulty | Fit::Redo => {
                let made_way = moment.in_pursuers_reach(piece) && !moment.umpire.state().may_step(piece.id);
                candidate.from.is_gone() && candidate.to.stood() >= FAULT.free && !made_way
            }
            Fit::Nudge | Fit::Restored | Fit::Far => false,
        };
        let answered = |answer: &&Move| {
            moment.side(answer) != piece.id.side
                && answer.to.first_seen > candidate.to.first_seen + LAG
                && (self.view.now - answer.to.first_seen >= WAIT_FOR_ORDER
                    || !self.view.hand_at(piece.centre, piece.diameter))
        };
        credible && piece.is_running() && sure.iter().any(answered)
    }

    pub(super) fn calls(&self, candidate: &Move, moment: Moment) -> Vec<Call> {
        let before = &moment.position[candidate.index];
        let (field, after) = (&self.view.field, &moved(before, candidate));
        moment.umpire.calls(Step { field, position: moment.position, before, after, order_unknown: true })
    }

    /// The pieces that may have stepped before this move, for all that has been seen of them.
    pub(super) fn unaccounted(&self, candidate: &Move, moment: Moment) -> Vec<usize> {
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
                && seen < candidate.to.first_seen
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
            let pending = moment.move_of(index).is_some_and(|own| own.fit != Fit::Far && own.to.in_view);
            let flickers = again && waited < WAIT_FOR_ORDER && self.tracks[index].mark.is_gone();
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

/// Whether the new mark could as well be the spare of another piece that has no move of its own.
fn is_contested(candidate: &Move, moment: Moment) -> bool {
    moment.position.iter().enumerate().any(|(index, other)| {
        let idle = index != candidate.index && moment.move_of(index).is_none_or(|own| own.fit == Fit::Nudge);
        idle && other.is_running()
            && candidate.to.could_be(other.diameter)
            && inexactness(other.centre, other, &candidate.to, moment.umpire.rules()) <= 1.0
    })
}
