//! How well one piece's going to one mark fits the rules, the times and the looks. Costs are as in [`explain`](super::explain).

use super::explain::{Fit, LAG, TOGETHER, inexactness};
use super::mark::Mark;
use super::track::Track;
use super::{Reader, floor};
use crate::umpire::{NUDGE, Umpire};
use crate::{EventKind, Fault, Game, Piece, Point, Ruleset};

const NUDGED: f64 = 0.5;
pub(super) const LEGAL: f64 = 1.0;
/// The most that a legal step's error in length adds.
pub(super) const INEXACT: f64 = 2.5;
/// Added to a nudge that changes the paint. That is likelier a knot which the piece stood on, if a step will do and
/// no fingertip can be colouring it.
const REPAINTED: f64 = LEGAL + INEXACT;
const TAKEN_BACK: f64 = 1.5;
const REDONE: f64 = 2.0;
/// Added for a second step in a turn, and for each way in which the times fit badly.
const UNUSUAL: f64 = 1.2;
pub(super) const OUT_OF_PLAY: f64 = 5.0;
const FAULTY: f64 = 9.0;
const FAR: f64 = 14.0;
/// Added where the mark has gone again. Less where the piece's next step is there to see.
const PASSED_THROUGH: f64 = 6.0;
const PASSED_THROUGH_ONWARD: f64 = 2.0;
/// The least cost of a step to a mark that may only have been the spare being tried: just over that of a slip.
const ONLY_TRIED: f64 = FAULTY + 0.6;
/// Added where the spare seems to have been tried another way since. It outweighs any error in length.
const SUPERSEDED: f64 = INEXACT;
/// Added where the mark is at the place of a knot.
const ONTO_SCENERY: f64 = 5.0;
/// Diameters beyond which a move is no attempt at a step.
const LONGEST_STEP: f64 = 2.0;

impl Reader {
    /// How the piece's going to `mark` would fit, and at what cost. `None` if it can't have.
    pub(super) fn fit(&self, piece: &Piece, track: &Track, mark: &Mark, umpire: &Umpire) -> Option<(Fit, f64)> {
        if umpire.rules().game == Game::Floor {
            return floor::fit(piece, track, mark, umpire);
        }
        let own = &track.mark;
        let passed_through = mark.is_gone() && mark.last_seen > own.last_seen && mark.stood() > 0.0;
        let unlikeness = mark.on(piece.id.side).unlikeness;
        if unlikeness.is_infinite() || (mark.is_gone() && (mark.is_scenery || !passed_through)) {
            return None;
        }
        let restored =
            track.knocked_from.is_some_and(|at| self.upset && at.distance(mark.centre) < NUDGE * piece.diameter);
        let (fit, mut cost) = if restored { (Fit::Restored, LEGAL) } else { geometry(piece, mark, umpire) };
        cost += unlikeness;
        let together = own.last_seen - mark.first_seen;
        let possible = match fit {
            _ if mark.is_scenery => fit == Fit::Legal && own.is_gone() && together < LAG && piece.is_running(),
            Fit::Faulty | Fit::Far if mark.is_out_of_the_blue(own, piece.id.side) => false,
            Fit::Nudge if !mark.looks_like(piece.id.side) => false,
            Fit::Nudge | Fit::Restored => !mark.is_gone(),
            Fit::Legal if !piece.is_running() => own.is_gone() && steps_though_retired(track, mark, umpire),
            Fit::Redo | Fit::Faulty | Fit::Far if !piece.is_running() => false,
            // To be played again, a step must first have been taken back.
            Fit::Redo => together < LAG,
            Fit::Legal | Fit::Back => own.is_gone() || together < TOGETHER,
            Fit::Faulty if together >= TOGETHER => own.is_gone() && is_since_the_last_step(mark, umpire),
            Fit::Faulty => own.is_gone() || mark.empty_at - own.last_seen < TOGETHER,
            // What stood there while the piece was plainly in its place is something else.
            Fit::Far => together < LAG / 2.0 && own.is_gone() && !mark.is_gone(),
        };
        if fit == Fit::Nudge && own.is_repainted(&mark.as_seen()) && !self.has_a_finger_by(mark) {
            cost += REPAINTED;
        }
        if fit == Fit::Nudge || !possible {
            return possible.then_some((fit, cost));
        }
        let came_late = own.gone_since.is_some_and(|gone| mark.empty_at > gone + LAG);
        let again = fit == Fit::Legal && piece.is_running() && !umpire.state().may_step(piece.id);
        cost += UNUSUAL * [together > TOGETHER, came_late, again].into_iter().filter(|&unusual| unusual).count() as f64;
        if together >= 0.0 && self.is_superseded(piece, mark, umpire.rules()) {
            cost += SUPERSEDED;
        }
        cost += if mark.is_scenery { ONTO_SCENERY } else { 0.0 };
        if !piece.is_running() && fit == Fit::Legal {
            cost += OUT_OF_PLAY;
        }
        if passed_through {
            cost += if self.leads_on(piece, mark, umpire.rules()) { PASSED_THROUGH_ONWARD } else { PASSED_THROUGH };
            // Unless the piece was seen lifted while the mark stood, or has had another turn, that was a spare being tried.
            let stood_alone = own.gone_since.is_some_and(|gone| gone <= mark.last_seen);
            if fit == Fit::Legal && !stood_alone && track.unseen_turns == 0 && !self.was_answered(piece, mark) {
                cost = cost.max(ONLY_TRIED);
            }
        }
        Some((fit, cost))
    }

    fn has_a_finger_by(&self, mark: &Mark) -> bool {
        let is_beside =
            |other: &&Mark| !other.is_gone() && other.centre.distance(mark.centre) < LONGEST_STEP * mark.diameter;
        self.loose.iter().filter(is_beside).any(Mark::may_be_held)
    }

    /// Whether another step of this piece has been laid out since `mark` was last seen.
    fn is_superseded(&self, piece: &Piece, mark: &Mark, rules: &Ruleset) -> bool {
        let is_later = |next: &&Mark| next.first_seen > mark.last_seen && !next.is_gone() && !next.is_scenery;
        let mut later = self.loose.iter().filter(is_later);
        later.any(|next| next.looks_like(piece.id.side) && inexactness(piece, next, rules) <= 1.0)
    }

    /// Whether something of the other side's has been put down since `mark` was, and the camera missed when that went.
    fn was_answered(&self, piece: &Piece, mark: &Mark) -> bool {
        let answers = |answer: &Mark| {
            let is_theirs = answer.looks_like(piece.id.side.other()) && !answer.looks_like(piece.id.side);
            is_theirs
                && answer.first_seen > mark.first_seen
                && mark.gone_since.is_some_and(|gone| answer.empty_at < gone)
        };
        self.loose.iter().any(|answer| !answer.is_scenery && !answer.is_gone() && answers(answer))
    }

    /// Whether a later mark stands one step on from one that has gone.
    pub(super) fn leads_on(&self, piece: &Piece, mark: &Mark, rules: &Ruleset) -> bool {
        self.loose.iter().any(|next| {
            let later = next.first_seen > mark.first_seen && next.last_seen > mark.last_seen;
            later
                && next.looks_like(piece.id.side)
                && !next.is_scenery
                && inexactness(&mark.under(piece), next, rules) <= 1.0
        })
    }
}

/// The fit that the places alone suggest.
pub(super) fn geometry(piece: &Piece, mark: &Mark, umpire: &Umpire) -> (Fit, f64) {
    let rules = umpire.rules();
    let strides = piece.centre.distance(mark.centre) / mark.stride(piece);
    let inexact = inexactness(piece, mark, rules);
    if let Some((step, began)) = umpire.retractable(piece.id) {
        let error_from = |place: Point| (place.distance(mark.centre) - mark.stride(piece)).abs();
        let redone = error_from(began) <= rules.step_tolerance.min(error_from(piece.centre));
        let was_faulty = umpire.latest().any(|event| {
            event.cause == Some(step)
                && matches!(event.kind, EventKind::Fault { reason: Fault::TooLong | Fault::TooShort, .. })
        });
        if began.distance(mark.centre) <= NUDGE * piece.diameter && strides >= NUDGE / 2.0 {
            return (Fit::Back, TAKEN_BACK);
        } else if redone && (was_faulty || (strides >= NUDGE && rules.game == Game::Table)) {
            return (Fit::Redo, REDONE);
        }
    }
    // A fault is an accusation, so what may be a misread nudge is none.
    if strides < NUDGE + (mark.own_sigma / mark.stride(piece)).min(NUDGE / 2.0) {
        (Fit::Nudge, NUDGED + strides)
    } else if inexact <= 1.0 {
        (Fit::Legal, LEGAL + INEXACT * inexact * inexact)
    } else if strides <= LONGEST_STEP {
        (Fit::Faulty, FAULTY + (strides - 1.0).abs())
    } else {
        (Fit::Far, FAR + strides.ln())
    }
}

/// A player may think for long with the spare set down, but nobody else steps meanwhile.
fn is_since_the_last_step(mark: &Mark, umpire: &Umpire) -> bool {
    umpire.latest_step().is_none_or(|step| step.time < mark.first_seen)
}

/// A caught or home piece is mostly just lifted or pushed aside. It steps only from rest, and at once.
fn steps_though_retired(track: &Track, mark: &Mark, umpire: &Umpire) -> bool {
    let own = &track.mark;
    let rested = umpire.retirement(track.id).is_some_and(|event| own.last_seen > event.time + LAG);
    let at_once =
        own.last_seen - mark.first_seen < TOGETHER && own.gone_since.is_some_and(|gone| mark.empty_at < gone + LAG);
    !mark.is_gone() && ((rested && at_once) || track.doubted_until.is_some_and(|until| mark.empty_at < until))
}
