//! The floor game's reading. No child leaves the field and no spare lies on it, but children hide each other for turns.
//!
//! [`follow`] says which circle a child went to, and [`visit`] where children were or may have been. From that come
//! the [`contact`]s and [`lines`] that went unseen. [`unseen`] rules on those or [asks](ask) the adult, and [`revive`]
//! lets a frozen child run again.

mod ask;
mod contact;
mod follow;
mod lines;
mod revive;
mod unseen;
mod visit;

pub(super) use follow::{SEEN_TO_STAY, fit, is_sure, unexplained};
pub(super) use visit::Visit;

use super::Reader;
use super::explain::{Fit, Move};
use super::mark::Mark;
use super::moment::Moment;
use super::thread::ROUND;
use crate::umpire::Umpire;
use crate::{EventKind, Phase, Piece, Question, Side, Status};

/// Seconds for which most circles must have been off the floor before the children are taken to have left off.
const PICKED_UP: f64 = 0.7;
/// Seconds after which circles laid anew are taken for the same half's, if no other has started.
const LINING_UP: f64 = 10.0;

impl Reader {
    pub(super) fn play_on_floor(&mut self, umpire: &mut Umpire) {
        while umpire.state().phase() == Phase::Playing {
            let position = self.position(umpire.state());
            let moves = self.explain(&position, umpire, self.last_chance);
            let moment = Moment { position: &position, moves: &moves, umpire };
            if moves.iter().any(|candidate| candidate.is_off() && candidate.from.blind_for(&self.view) >= ROUND) {
                if !self.can_catch_up(moment) || self.catch_up(&position, umpire) {
                    return;
                }
            } else if self.have_left_off(&moves) {
                self.conclude(umpire);
                return self.watch_missing(&position, &moves, umpire);
            }
            let moment = Moment { position: &position, moves: &moves, umpire };
            match self.next_move(moment) {
                Some(next) if self.is_adjustment(&next, moment) => self.place(&next, umpire),
                Some(next) if next.fit == Fit::Nudge => self.nudge(&next, &position[next.index], umpire),
                Some(next) => {
                    let unaccounted = self.unaccounted(&next, moment);
                    self.move_child(&next, &position, &unaccounted, umpire);
                }
                None if self.adopt_stray(&position, &moves, umpire) => {}
                None => {
                    self.rule_on_the_unseen(&moves, umpire);
                    if self.last_chance {
                        self.conclude(umpire);
                    }
                    self.watch_missing(&position, &moves, umpire);
                    break;
                }
            }
        }
        if umpire.state().phase() != Phase::Playing {
            self.ask_about_the_frozen(umpire);
            let fugitives = self.tracks.iter().filter(|track| track.id.side == Side::Fugitive);
            if fugitives.count() < umpire.rules().count(Side::Fugitive) {
                umpire.say(EventKind::Asked { question: Question::Position, assumed: true });
            }
        }
    }

    /// Whether most children have picked up their circles without laying others, as they do to line up again.
    pub(super) fn have_left_off(&self, moves: &[Move]) -> bool {
        let has_left = |&index: &usize| {
            let Some(gone) = self.tracks[index].mark.gone_since else { return false };
            let plays_on =
                |own: &Move| own.fit == Fit::Nudge || own.to.empty_at < gone + PICKED_UP || own.to.stood() >= LINING_UP;
            self.view.now - gone >= PICKED_UP && !moves.iter().any(|own| own.index == index && plays_on(own))
        };
        let left: Vec<usize> = (0..self.tracks.len()).filter(has_left).collect();
        let of_side = |side| left.iter().any(|&index| self.tracks[index].id.side == side);
        3 * left.len() > 2 * self.tracks.len() && Side::BOTH.into_iter().all(of_side)
    }

    fn move_child(&mut self, next: &Move, position: &[Piece], unaccounted: &[usize], umpire: &mut Umpire) {
        let piece = &position[next.index];
        if !piece.is_running() && next.fit != Fit::Back && self.revive(next, piece, umpire) {
            return;
        }
        self.note_visits(next, piece);
        if next.fit == Fit::Far || was_stopped_unseen(next, piece, umpire) {
            return self.find_child(next, umpire);
        }
        // A carried circle can pass for the old one. The step dates from the laying of the new.
        let last_seen = next.from.last_seen.min(next.to.first_seen + SEEN_TO_STAY);
        self.step(&Move { from: Mark { last_seen, ..next.from }, ..*next }, position, unaccounted, umpire);
    }

    /// Takes a child to stand on a circle that it reached unseen, and gives what that earns.
    pub(super) fn find_child(&mut self, found: &Move, umpire: &mut Umpire) {
        let piece = self.tracks[found.index].id;
        umpire.since = found.from.last_seen;
        let placed = umpire.say(EventKind::Placed { piece, at: found.to.centre });
        self.bind(found.index, found.to, umpire.state());
        self.doubt_order(found.index);
        let mut position = self.position(umpire.state());
        let now = position[found.index].clone();
        self.leave_out_unseen(found, &[], &mut position);
        let field = &self.view.field;
        for call in if now.is_running() { umpire.arrival(&now, &position, field) } else { umpire.lines(&now, field) } {
            umpire.rule(call, Some(placed));
        }
        umpire.settle();
    }

    /// It isn't known in which turn a child last stepped, so neither its next step nor the answer can be out of turn.
    pub(super) fn doubt_order(&mut self, index: usize) {
        let id = self.tracks[index].id;
        for track in self.tracks.iter_mut().filter(|track| track.id == id || track.id.side != id.side) {
            track.order_unknown = true;
        }
    }

    /// Leaves out of `position` the opponents who may have stepped elsewhere before `step`.
    pub(super) fn leave_out_unseen(&self, step: &Move, unaccounted: &[usize], position: &mut [Piece]) {
        let side = position[step.index].id.side;
        for (index, (piece, track)) in position.iter_mut().zip(&self.tracks).enumerate() {
            if piece.is_running() && piece.id.side != side && (track.is_astray() || unaccounted.contains(&index)) {
                piece.status = Status::Removed;
            }
        }
    }
}

/// Whether a child was called frozen or home while out of sight, and may have stood on its new circle by then.
fn was_stopped_unseen(next: &Move, piece: &Piece, umpire: &Umpire) -> bool {
    let ruling = umpire.retirement(piece.id).filter(|_| !piece.is_running());
    ruling.is_some_and(|ruling| ruling.by_players && next.earliest() < ruling.time)
}
