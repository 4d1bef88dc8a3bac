//! Which piece went to which loose mark: the likeliest pairing, preferring legal steps but never forcing them.
//!
//! Costs are rough negative logarithms of how often each thing happens at a table.

use pathfinding::kuhn_munkres::kuhn_munkres_min;
use pathfinding::matrix::Matrix;

use super::mark::Mark;
use super::track::Track;
use super::{Reader, floor};
use crate::umpire::{NUDGE, Umpire};
use crate::{EventKind, Game, Piece, Point, Ruleset, Status};

const NUDGED: f64 = 0.5;
const LEGAL: f64 = 1.0;
/// The most that a legal step's error in length adds.
const INEXACT: f64 = 2.5;
const TAKEN_BACK: f64 = 1.5;
const REDONE: f64 = 2.0;
/// Added for a second step in a turn, and for each way in which the times fit badly.
const UNUSUAL: f64 = 1.2;
const OUT_OF_PLAY: f64 = 5.0;
const FAULTY: f64 = 9.0;
const FAR: f64 = 14.0;
/// Added where the mark has gone again. Less where the piece's next step is there to see.
const PASSED_THROUGH: f64 = 6.0;
const PASSED_THROUGH_ONWARD: f64 = 2.0;
/// A piece stays unexplained: under a hand, behind another piece, gone to where a hand hides it, or plainly gone.
const UNDER_A_HAND: f64 = 6.0;
const BEHIND_A_PIECE: f64 = 11.0;
const GONE_UNDER_A_HAND: f64 = 8.0;
const VANISHED: f64 = 22.0;
/// Added for each second that it doesn't turn up from under the hand.
const STILL_GONE: f64 = 0.6;

/// Diameters beyond which a move is no attempt at a step.
const LONGEST_STEP: f64 = 2.0;
/// Seconds for which a piece and the spare that replaces it may stand apart together. Longer, and it was just lying there.
const TOGETHER: f64 = 2.0;
/// Seconds by which the times of two marks may disagree, since a piece is reported only once it rests.
pub(super) const LAG: f64 = 0.4;

/// How a change of place fits the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    Nudge,
    Legal,
    /// To where its last step began.
    Back,
    /// To a legal step from where its last step began: taken back and played again.
    Redo,
    /// To where it stood before it was knocked away.
    Restored,
    Faulty,
    Far,
}

/// A piece's likely change of place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    /// The index of the piece and its track.
    pub index: usize,
    pub from: Mark,
    pub to: Mark,
    pub fit: Fit,
}

impl Move {
    /// It wasn't complete before this time.
    pub fn earliest(&self) -> f64 {
        self.from.last_seen.max(self.to.empty_at)
    }

    /// Whether it was seen to be under way while `other` was still to come.
    pub fn precedes(&self, other: &Self) -> bool {
        self.to.first_seen < other.earliest() && self.earliest() <= other.to.first_seen
    }

    /// Whether the two places were seen taken at once.
    pub fn used_the_spare(&self) -> bool {
        self.from.was_seen() && self.to.first_seen <= self.from.last_seen
    }

    /// Whether its new mark might be a spare that was just lying there.
    pub fn lay_there(&self) -> bool {
        self.from.last_seen - self.to.first_seen >= TOGETHER
    }

    /// Whether no single step explains it.
    pub fn is_off(&self) -> bool {
        matches!(self.fit, Fit::Faulty | Fit::Far)
    }

    /// Its length in diameters.
    pub fn strides(&self, piece: &Piece) -> f64 {
        piece.centre.distance(self.to.centre) / piece.diameter
    }
}

/// How far from exact a step to `mark` would be, as a share of what is allowed with its doubt. Legal up to 1.
pub(super) fn inexactness(from: Point, piece: &Piece, mark: &Mark, rules: &Ruleset) -> f64 {
    let allowed = rules.step_tolerance + piece.sigma.hypot(mark.sigma).min(rules.step_tolerance);
    (from.distance(mark.centre) - piece.diameter).abs() / allowed
}

/// The cheapest choice of a different column for each row, where a row may also have none at a cost of its own.
pub(super) fn pair_up(alone: &[f64], columns: usize, cost: impl Fn(usize, usize) -> Option<f64>) -> Vec<Option<usize>> {
    const NEVER: f64 = 1e9;
    if alone.is_empty() {
        return Vec::new();
    }
    let costs = Matrix::from_fn(alone.len(), columns + alone.len(), |(row, column)| {
        let cost = if column < columns { cost(row, column).unwrap_or(NEVER) } else { alone[row] };
        (cost.min(NEVER) * 1e3) as i64
    });
    kuhn_munkres_min(&costs).1.into_iter().map(|column| (column < columns).then_some(column)).collect()
}

impl Reader {
    /// `at_face_value` makes no allowance for a better explanation that a hand may yet uncover.
    pub(super) fn explain(&self, position: &[Piece], umpire: &Umpire, at_face_value: bool) -> Vec<Move> {
        let marks: Vec<&Mark> = self.loose.iter().filter(|mark| !mark.disowned).collect();
        let may_move = |&index: &usize| {
            let (piece, track) = (&position[index], &self.tracks[index]);
            let still_counts =
                piece.on_board || track.doubted_until.is_some() || umpire.retractable(piece.id).is_some();
            !track.mark.in_view && piece.status != Status::Removed && (piece.is_running() || still_counts)
        };
        let rows: Vec<usize> = (0..position.len()).filter(may_move).filter(|_| !marks.is_empty()).collect();
        let fits: Vec<Vec<_>> = rows
            .iter()
            .map(|&index| {
                marks.iter().map(|mark| self.fit(&position[index], &self.tracks[index], mark, umpire)).collect()
            })
            .collect();
        let alone = |(&index, fits): (&usize, &Vec<Option<_>>)| match umpire.rules().game {
            _ if fits.iter().all(Option::is_none) => 0.0,
            Game::Table => self.unexplained(&position[index], &self.tracks[index], at_face_value),
            Game::Floor => floor::unexplained(&self.tracks[index]),
        };
        let alone: Vec<f64> = rows.iter().zip(&fits).map(alone).collect();
        let chosen = pair_up(&alone, marks.len(), |row, column| fits[row][column].map(|(_, cost)| cost));
        let to_move = |(row, column): (usize, Option<usize>)| {
            let (index, (fit, _)) = (rows[row], fits[row][column?]?);
            Some(Move { index, from: self.tracks[index].mark, to: *marks[column?], fit })
        };
        chosen.into_iter().enumerate().filter_map(to_move).collect()
    }

    fn unexplained(&self, piece: &Piece, track: &Track, at_face_value: bool) -> f64 {
        match (track.mark.is_gone(), self.view.hand_at(piece.centre, piece.diameter)) {
            _ if !piece.is_running() => OUT_OF_PLAY + LEGAL + INEXACT,
            (false, true) => UNDER_A_HAND,
            (false, false) => BEHIND_A_PIECE,
            (true, true) if !at_face_value => {
                let gone_for = track.mark.gone_since.map_or(0.0, |gone| self.view.now - gone);
                (GONE_UNDER_A_HAND + STILL_GONE * gone_for).min(VANISHED)
            }
            (true, _) => VANISHED,
        }
    }

    /// How the piece's going to `mark` would fit, and at what cost. `None` if it can't have.
    fn fit(&self, piece: &Piece, track: &Track, mark: &Mark, umpire: &Umpire) -> Option<(Fit, f64)> {
        if umpire.rules().game == Game::Floor {
            return floor::fit(piece, track, mark, umpire);
        }
        let own = &track.mark;
        let passed_through = mark.is_gone() && mark.last_seen > own.last_seen && mark.stood() > 0.0;
        if !mark.could_be(piece.diameter) || (mark.is_gone() && !passed_through) {
            return None;
        }
        let restored =
            track.knocked_from.is_some_and(|at| self.upset && at.distance(mark.centre) < NUDGE * piece.diameter);
        let (fit, mut cost) = if restored { (Fit::Restored, LEGAL) } else { geometry(piece, mark, umpire) };
        let together = own.last_seen - mark.first_seen;
        let possible = match fit {
            Fit::Nudge | Fit::Restored => !mark.is_gone(),
            Fit::Legal if !piece.is_running() => own.is_gone() && steps_though_retired(track, mark, umpire),
            Fit::Redo | Fit::Faulty | Fit::Far if !piece.is_running() => false,
            Fit::Legal | Fit::Back | Fit::Redo => own.is_gone() || together < TOGETHER,
            Fit::Faulty if together >= TOGETHER => own.is_gone() && is_since_the_last_step(mark, umpire),
            Fit::Faulty => own.is_gone() || mark.empty_at - own.last_seen < TOGETHER,
            Fit::Far => together < LAG && own.is_gone() && !mark.is_gone(),
        };
        if fit == Fit::Nudge || !possible {
            return possible.then_some((fit, cost));
        }
        let came_late = own.gone_since.is_some_and(|gone| mark.empty_at > gone + LAG);
        let again = fit == Fit::Legal && piece.is_running() && !umpire.state().may_step(piece.id);
        cost += UNUSUAL * [together > TOGETHER, came_late, again].into_iter().filter(|&unusual| unusual).count() as f64;
        if !piece.is_running() && fit == Fit::Legal {
            cost += OUT_OF_PLAY;
        }
        if passed_through {
            cost += if self.leads_on(piece, mark, umpire.rules()) { PASSED_THROUGH_ONWARD } else { PASSED_THROUGH };
        }
        Some((fit, cost))
    }

    /// Whether a later mark stands one step on from one that has gone.
    pub(super) fn leads_on(&self, piece: &Piece, mark: &Mark, rules: &Ruleset) -> bool {
        self.loose.iter().any(|next| {
            let later = next.first_seen > mark.first_seen && next.last_seen > mark.last_seen;
            later && next.could_be(piece.diameter) && inexactness(mark.centre, piece, next, rules) <= 1.0
        })
    }
}

/// The fit that the places alone suggest.
pub(super) fn geometry(piece: &Piece, mark: &Mark, umpire: &Umpire) -> (Fit, f64) {
    let rules = umpire.rules();
    let strides = piece.centre.distance(mark.centre) / piece.diameter;
    let inexact = inexactness(piece.centre, piece, mark, rules);
    if let Some((step, began)) = umpire.retractable(piece.id) {
        let error_from = |place: Point| (place.distance(mark.centre) - piece.diameter).abs();
        let redone = error_from(began) <= rules.step_tolerance.min(error_from(piece.centre));
        let was_faulty = (began.distance(piece.centre) - piece.diameter).abs() > rules.step_tolerance
            && umpire.latest().any(|event| event.cause == Some(step) && matches!(event.kind, EventKind::Fault { .. }));
        if began.distance(mark.centre) <= NUDGE * piece.diameter && strides >= NUDGE / 2.0 {
            return (Fit::Back, TAKEN_BACK);
        } else if redone && (was_faulty || (strides >= NUDGE && rules.game == Game::Table)) {
            return (Fit::Redo, REDONE);
        }
    }
    if strides < NUDGE {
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
