//! Which piece went to which loose mark: the likeliest pairing, preferring legal steps but never forcing them.
//!
//! Costs are rough negative logarithms of how often each thing happens at a table.

use pathfinding::kuhn_munkres::kuhn_munkres_min;
use pathfinding::matrix::Matrix;

use super::fit::{INEXACT, LEGAL, OUT_OF_PLAY};
use super::mark::Mark;
use super::track::Track;
use super::{Reader, floor};
use crate::umpire::Umpire;
use crate::{Game, Piece, Ruleset, Side, Status};

/// A piece stays unexplained: under a hand, behind another piece, gone to where a hand hides it, or plainly gone.
const UNDER_A_HAND: f64 = 6.0;
const BEHIND_A_PIECE: f64 = 11.0;
const GONE_UNDER_A_HAND: f64 = 8.0;
const VANISHED: f64 = 22.0;
/// Fugitives are taken off the board in every half, and a pursuer is not.
const PURSUER_VANISHED: f64 = 26.0;
/// Added for each second that it doesn't turn up from under the hand.
const STILL_GONE: f64 = 0.6;

/// Seconds for which a piece and the spare that replaces it may stand apart together. Longer, and it was just lying there.
pub(super) const TOGETHER: f64 = 2.0;
/// Seconds by which the times of two marks may disagree, since a piece is reported only once it rests.
pub(super) const LAG: f64 = 0.4;

/// Centimetres by which a careless step is seldom too long.
const SLIP: f64 = 1.2;
/// How many times less surely a piece is read with fingers on it, at least.
const FINGERED: f64 = 1.25;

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

    /// Whether a hand stood the spare there, and none was seen to lift the first piece.
    pub fn may_be_a_try(&self) -> bool {
        self.to.was_put_down() && self.used_the_spare() && self.from.has_dropped_out()
    }

    /// Whether its new mark may be the piece itself, picked up to be put back. Where the finger doesn't show, it is
    /// further off than a slip and looks larger for being nearer the camera or is read less surely, or it is read no
    /// better since a finger did show.
    pub fn may_be_held_up(&self) -> bool {
        let (from, to) = (&self.from, &self.to);
        let is_unsure = to.own_sigma > FINGERED * from.own_sigma;
        let is_aloft = (is_unsure && to.held_at.is_finite())
            || ((is_unsure || to.diameter > from.diameter) && self.is_beyond_a_slip());
        self.is_off()
            && from.gone_since.is_some_and(|gone| gone <= to.first_seen + LAG)
            && (to.may_be_held() || is_aloft)
    }

    /// Whether it might be one that was put aside: a moment ago, but nowhere near touching, or long ago.
    pub fn may_be_parked(&self) -> bool {
        self.lay_there() || (self.used_the_spare() && self.is_beyond_a_slip())
    }

    /// Whether it is too long even for a careless step.
    pub fn is_beyond_a_slip(&self) -> bool {
        self.from.centre.distance(self.to.centre) > self.to.diameter + SLIP
    }

    /// Whether no single step explains it.
    pub fn is_off(&self) -> bool {
        matches!(self.fit, Fit::Faulty | Fit::Far)
    }

    /// Its length in diameters.
    pub fn strides(&self, piece: &Piece) -> f64 {
        piece.centre.distance(self.to.centre) / self.to.stride(piece)
    }
}

/// How far from exact a step to `mark` would be, as a share of what is allowed with its doubt. Legal up to 1.
pub(super) fn inexactness(piece: &Piece, mark: &Mark, rules: &Ruleset) -> f64 {
    let allowed =
        rules.step_tolerance + piece.own_sigma.unwrap_or(piece.sigma).hypot(mark.own_sigma).min(rules.step_tolerance);
    (piece.centre.distance(mark.centre) - mark.stride(piece)).abs() / allowed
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
            (true, _) if piece.id.side == Side::Pursuer => PURSUER_VANISHED,
            (true, _) => VANISHED,
        }
    }
}
