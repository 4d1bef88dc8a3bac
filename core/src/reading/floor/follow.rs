//! Which circle a child went to, and when that is sure. Costs are as in [`explain`](crate::reading::explain), and times
//! are seconds.

use crate::reading::Reader;
use crate::reading::explain::{Fit, LAG, Move};
use crate::reading::fit::geometry;
use crate::reading::mark::Mark;
use crate::reading::moment::Moment;
use crate::reading::patience::rivals;
use crate::reading::thread::ROUND;
use crate::reading::track::Track;
use crate::umpire::{Call, Umpire};
use crate::{EventKind, Piece, Side};

/// One step, and the most that its error in length adds. A child who has been hidden likelier took two.
const STEP: f64 = 1.0;
const SLOPPY: f64 = 4.0;
/// Several steps, for which the child had turns while it was hidden, and for which it had only the time.
const UNSEEN_STEPS: f64 = 4.0;
const UNSEEN_TURNS: f64 = 11.0;
/// Added for a child that is frozen or home, for a circle that lay there before, and for one that has gone again.
const STOPPED: f64 = 5.0;
const LAY_THERE: f64 = 4.0;
const PASSED_THROUGH: f64 = 2.0;
/// A child stays unexplained: hidden where it stood, or gone from there.
const HIDDEN: f64 = 11.0;
const GONE: f64 = 25.0;

/// The longest that a child usually has both circles on the floor.
const BOTH_DOWN: f64 = 2.5;
/// The share of the diameter by which a step is usually off.
const USUAL_ERROR: f64 = 0.07;
/// Diameters by which a run of steps may be longer than their number.
const OVERSTEPPING: f64 = 0.2;
/// A child that was seen on its circle this long before the other side's next one showed has skipped its step.
pub(in crate::reading) const SEEN_TO_STAY: f64 = 1.0;

/// How long a new circle must have been known: when its reading is in doubt, when it is a fault, when the old one
/// can't be seen to be lifted, and when it could be another child's or is several steps away.
const DOUBTFUL: f64 = 0.6;
const FAULTY: f64 = 0.9;
const UNLIFTED: f64 = 1.2;
const CONTESTED: f64 = 1.8;

/// The cost of the error in the length of a step to `mark`. A circle is laid against the last one.
fn sloppiness(piece: &Piece, mark: &Mark) -> f64 {
    ((piece.centre.distance(mark.centre) / piece.diameter - 1.0) / USUAL_ERROR).powi(2)
}

/// The fewest steps that take a child so many diameters, if one doesn't.
pub(super) fn steps_for(strides: f64) -> u32 {
    ((strides - OVERSTEPPING).ceil() as u32).max(2)
}

/// How the child's going to `mark` would fit, and at what cost. [`Fit::Far`] is by steps that weren't seen.
pub(in crate::reading) fn fit(piece: &Piece, track: &Track, mark: &Mark, umpire: &Umpire) -> Option<(Fit, f64)> {
    let own = &track.mark;
    let together = own.last_seen - mark.first_seen;
    let outlasts = mark.last_seen > own.last_seen;
    let lay_there = together > BOTH_DOWN;
    if !mark.is_about(piece.diameter) || (mark.is_gone() && !outlasts) || (lay_there && !(own.is_gone() && outlasts)) {
        return None;
    }
    // A fault is called only where no other steps can have been hidden.
    let was_seen_laid = track.unseen_turns == 0 && together > -ROUND && mark.empty_at > own.last_seen - ROUND;
    let sloppiness = sloppiness(piece, mark);
    let (fit, cost) = match geometry(piece, mark, umpire) {
        (Fit::Legal, _) if sloppiness < SLOPPY || track.unseen_turns == 0 => {
            (Fit::Legal, STEP + sloppiness.min(SLOPPY))
        }
        (Fit::Nudge, cost) => return (!mark.is_gone()).then_some((Fit::Nudge, cost)),
        (Fit::Faulty, cost) if was_seen_laid => {
            (own.is_gone() && piece.is_running() && !mark.is_gone()).then_some((Fit::Faulty, cost))?
        }
        (Fit::Legal | Fit::Faulty | Fit::Far, _) => {
            let steps = steps_for(piece.centre.distance(mark.centre) / piece.diameter);
            let had_turns = steps <= track.unseen_turns + 1;
            let had_time = own.is_gone() && f64::from(steps - 1) * ROUND <= mark.last_seen - own.last_seen;
            let cost = if had_turns { UNSEEN_STEPS } else { UNSEEN_TURNS } + f64::from(steps).min(6.0);
            ((had_turns && together < LAG) || had_time).then_some((Fit::Far, cost))?
        }
        single => single,
    };
    let stopped = !piece.is_running() && fit != Fit::Back;
    let extras = [(stopped, STOPPED), (lay_there, LAY_THERE), (mark.is_gone(), PASSED_THROUGH)];
    let extra: f64 = extras.into_iter().filter_map(|(applies, cost)| applies.then_some(cost)).sum();
    // A circle that is only hidden is no reason to think that a child has gone back, or broken out.
    (own.is_gone() || !(stopped || fit == Fit::Back)).then_some((fit, cost + extra))
}

/// The cost of a child's having gone to none of the circles.
pub(in crate::reading) fn unexplained(track: &Track) -> f64 {
    if track.mark.is_gone() { GONE } else { HIDDEN }
}

pub(in crate::reading) fn is_sure(reader: &Reader, candidate: &Move, moment: Moment) -> bool {
    let (piece, Move { from, to, .. }) = (&moment.position[candidate.index], candidate);
    if to.is_gone() {
        return candidate.fit != Fit::Far && reader.leads_on(piece, to, moment.umpire.rules());
    }
    let is_as_likely = |rival: &Piece| sloppiness(rival, to) < sloppiness(piece, to).min(SLOPPY) + SLOPPY / 2.0;
    let is_contested = rivals(candidate, moment).any(|rival| is_as_likely(&moment.position[rival]));
    let calls = reader.calls(candidate, moment);
    let (known_for, seen_for) = match candidate.fit {
        Fit::Faulty | Fit::Far if is_contested => return false,
        Fit::Nudge | Fit::Restored => (DOUBTFUL, DOUBTFUL),
        Fit::Faulty | Fit::Redo => (FAULTY, FAULTY),
        Fit::Far => (CONTESTED, LAG),
        _ if is_contested || cuts_short(piece, &calls, moment) => (CONTESTED, 0.0),
        _ if !from.is_gone() => (UNLIFTED, 0.0),
        _ if candidate.lay_there() || calls.iter().any(Call::is_close) => (DOUBTFUL, 0.0),
        Fit::Legal | Fit::Back => (0.0, 0.0),
    };
    let since = if candidate.lay_there() { from.last_seen } else { to.first_seen };
    (reader.last_chance || reader.view.now - since >= known_for) && to.stood() >= seen_for
}

/// Whether a pursuer's step would end the half while another pursuer's may be under way.
fn cuts_short(pursuer: &Piece, calls: &[Call], moment: Moment) -> bool {
    let state = moment.umpire.state();
    let captures = calls.iter().filter(|call| matches!(call.kind, EventKind::Capture { .. })).count();
    pursuer.id.side == Side::Pursuer
        && captures == state.running(Side::Fugitive).count()
        && state.running(Side::Pursuer).any(|other| other.id != pursuer.id && state.may_step(other.id))
}
