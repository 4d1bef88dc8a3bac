//! When a likely move is sure enough to be ruled on. Times are seconds.

use super::Reader;
use super::explain::{Fit, Move, inexactness};
use super::mark::Mark;
use super::moment::{Moment, moved};
use crate::umpire::{Call, Step};
use crate::{EventKind, Game};

/// How long a new place must have been seen, with the hands away and with a hand still at it.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    pub free: f64,
    held: f64,
}

/// A legal step that raises no question.
const PLAIN: Patience = Patience { free: 0.0, held: 0.15 };
/// One that is poorly read or could be another piece's. Readings get better as the hands leave.
const DOUBTFUL: Patience = Patience { free: 0.3, held: 2.0 };
/// A close call, for which the camera takes more readings.
const CLOSE: Patience = Patience { free: 0.7, ..DOUBTFUL };
/// One with a finger on the piece, which hides a part of its rim.
const FINGERED: Patience = Patience { held: 8.0, ..CLOSE };
/// One that could be that of another piece, whose own step may be about to come into view.
const UNSEEN_RIVAL: Patience = Patience { free: 0.8, held: 5.0 };
/// A fault or a nudge. A piece that is slid may pause on the way.
pub(super) const FAULT: Patience = Patience { free: 0.35, held: 3.0 };
/// A fault that a steadier reading may dispel.
const CLOSE_FAULT: Patience = Patience { free: 0.9, held: 3.0 };
/// A step that was taken back and played again, with only its end seen.
const REDONE: Patience = Patience { free: 0.6, held: 3.0 };
/// A step whose first piece hasn't been seen lifted: behind a tall piece, or under a finger while the spare is only tried.
/// It is called sooner if play goes on.
const UNLIFTED: Patience = Patience { free: 2.0, held: f64::INFINITY };
/// A step to a spare that has long stood there. The piece may only have dropped out of the sightings.
const LAY_THERE: Patience = Patience { free: 0.8, held: 0.8 };
/// A piece that has jumped.
const STRANGE: Patience = Patience { free: 1.2, held: 6.0 };
/// One that has a finger on it. The camera can miss the finger's going.
pub(super) const HELD_UP: Patience = Patience { free: 4.0, held: 8.0 };
/// One that may have been put aside for the pursuer's step, or back at its edge for a new start.
pub(super) const PUT_ASIDE: f64 = 8.0;
const ASIDE: Patience = Patience { free: PUT_ASIDE, held: 2.0 * PUT_ASIDE };

/// How long the first piece's place must have been seen empty while a hand is still there.
pub(super) const LIFTED: f64 = 0.06;

impl Reader {
    pub(super) fn is_sure(&self, candidate: &Move, moment: Moment) -> bool {
        if moment.umpire.rules().game == Game::Floor {
            return super::floor::is_sure(self, candidate, moment);
        }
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
        let seen_for = match candidate.from.gone_since {
            None => to.last_seen - to.in_view_since.max(candidate.from.last_seen),
            Some(_) if candidate.lay_there() || candidate.may_be_a_try() => to.last_seen - candidate.from.last_seen,
            // The mark that it truly went to may show a moment after its place is seen empty.
            Some(gone) if candidate.is_off() => to.last_seen - to.first_seen.max(gone),
            Some(_) => to.stood(),
        };
        let is_lifted = candidate.from.empty_for >= LIFTED;
        to.in_view && ((seen_for >= patience.held && is_lifted) || (seen_for >= patience.free && !held()))
    }

    fn patience(&self, candidate: &Move, moment: Moment) -> Patience {
        let piece = &moment.position[candidate.index];
        let put_aside = moment.returns_to_edge(candidate) || moment.in_pursuers_reach(piece);
        let has_stepped = piece.is_running() && !moment.umpire.state().may_step(piece.id);
        let contested = || rivals(candidate, moment).next().is_some();
        let is_another_way = |mark: &Mark| {
            mark.id != candidate.to.id
                && mark.in_view
                && mark.looks_like(piece.id.side)
                && !mark.is_scenery
                && inexactness(piece, mark, moment.umpire.rules()) <= 1.0
                && moment.moves.iter().all(|other| other.to.id != mark.id)
        };
        match candidate.fit {
            Fit::Far if put_aside => ASIDE,
            Fit::Faulty if put_aside && has_stepped => ASIDE,
            Fit::Faulty | Fit::Back if put_aside && candidate.may_be_parked() => ASIDE,
            _ if candidate.may_be_held_up() => HELD_UP,
            Fit::Far => STRANGE,
            _ if candidate.to.is_scenery => STRANGE,
            Fit::Nudge | Fit::Restored => FAULT,
            _ if !candidate.from.is_gone() => UNLIFTED,
            Fit::Faulty if candidate.lay_there() => STRANGE,
            Fit::Legal if rivals(candidate, moment).any(|rival| !self.tracks[rival].mark.in_view) => UNSEEN_RIVAL,
            Fit::Faulty if contested() => CLOSE_FAULT,
            Fit::Legal if candidate.lay_there() || candidate.may_be_a_try() => LAY_THERE,
            Fit::Legal if self.loose.iter().any(is_another_way) => UNSEEN_RIVAL,
            Fit::Redo => REDONE,
            Fit::Back => Patience { free: PLAIN.held, ..DOUBTFUL },
            Fit::Legal | Fit::Faulty => {
                let calls = self.calls(candidate, moment);
                let faults = || calls.iter().filter(|call| matches!(call.kind, EventKind::Fault { .. }));
                if faults().any(Call::is_close) {
                    CLOSE_FAULT
                } else if has_stepped || faults().next().is_some() {
                    FAULT
                } else if candidate.to.is_held() && calls.iter().any(Call::is_close) {
                    FINGERED
                } else if calls.iter().any(Call::is_close) {
                    CLOSE
                } else if contested() || candidate.to.own_sigma > 2.0 * candidate.from.own_sigma {
                    DOUBTFUL
                } else {
                    PLAIN
                }
            }
        }
    }

    pub(super) fn calls(&self, candidate: &Move, moment: Moment) -> Vec<Call> {
        let before = &moment.position[candidate.index];
        let (field, after) = (&self.view.field, &moved(before, candidate));
        moment.umpire.calls(Step { field, position: moment.position, before, after, order_unknown: true })
    }
}

/// The other pieces, with no move of their own, whose step or spare the new mark could as well be.
pub(super) fn rivals<'a>(candidate: &'a Move, moment: Moment<'a>) -> impl Iterator<Item = usize> + 'a {
    (0..moment.position.len()).filter(move |&index| {
        let other = &moment.position[index];
        let idle = index != candidate.index && moment.move_of(index).is_none_or(|own| own.fit == Fit::Nudge);
        idle && other.is_running()
            && candidate.to.looks_like(other.id.side)
            && inexactness(other, &candidate.to, moment.umpire.rules()) <= 1.0
    })
}
