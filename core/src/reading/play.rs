//! Has each move ruled on, in the order played.

use super::Reader;
use super::explain::{Fit, Move, inexactness};
use super::mark::Mark;
use super::moment::{Moment, moved};
use super::thread::ROUND;
use super::track::Track;
use crate::umpire::{Step, Umpire};
use crate::{EventKind, Game, Phase, Piece, Side};

/// A shift is worth recording from this share of the diameter. Less is a better reading of the same place.
const NOTICEABLE: f64 = 0.1;
/// Nobody who is setting up comes this near to an exact step by chance, where 1 is legal.
const NEARLY_EXACT: f64 = 1.5;
/// Seconds of blindness in which a step could be played.
pub(super) const TIME_FOR_A_STEP: f64 = 1.0;

impl Reader {
    pub(super) fn play(&mut self, umpire: &mut Umpire) {
        while umpire.state().phase() == Phase::Playing {
            if let Some(step) = self.taken_back_unruled() {
                self.step(&step, &self.position(umpire.state()), &[], umpire);
                continue;
            }
            let position = self.position(umpire.state());
            let moves = self.explain(&position, umpire, self.last_chance);
            let moment = Moment { position: &position, moves: &moves, umpire };
            if let Some((index, jump)) = self.relayed(moment) {
                self.hand_over(index, &jump);
                continue;
            }
            let adjustment = moves.iter().find(|candidate| self.is_adjustment(candidate, moment));
            if adjustment.is_none() && self.has_lost_thread(moment) {
                // Where catching up finds nothing, the other pieces are refereed as usual.
                if !self.can_catch_up(moment) || self.catch_up(&position, umpire) {
                    return;
                }
            }
            let moment = Moment { position: &position, moves: &moves, umpire };
            match self.next_move(moment) {
                Some(next) if next.fit == Fit::Restored => self.restore(&next, umpire),
                Some(next) if self.is_adjustment(&next, moment) => self.place(&next, umpire),
                Some(next) if next.is_off() && next.from.blind_for(&self.view) >= ROUND => self.find(&next, umpire),
                Some(next) if next.fit == Fit::Nudge => self.nudge(&next, &position[next.index], umpire),
                Some(next) if self.disproves_ruling(&next, moment) => self.withdraw(next.index, umpire),
                Some(next) => {
                    let unaccounted = self.unaccounted(&next, moment);
                    self.step(&next, &position, &unaccounted, umpire);
                }
                None if self.adopt_stray(&position, &moves, umpire) || self.swap_with_scenery(&moves, umpire) => {}
                None => {
                    self.note_glimpses(&position, umpire);
                    return self.watch_missing(&position, &moves, umpire);
                }
            }
        }
    }

    /// Whether a move puts a piece in its place: in setting up, or after the players' own correction.
    pub(super) fn is_adjustment(&self, candidate: &Move, moment: Moment) -> bool {
        let (piece, state) = (&moment.position[candidate.index], moment.umpire.state());
        if candidate.from.blind_for(&self.view) >= TIME_FOR_A_STEP && candidate.fit != Fit::Nudge {
            return false;
        }
        let taken_back = || moment.umpire.latest().any(|event| matches!(event.kind, EventKind::TakeBack { .. }));
        if state.open_turn().is_some_and(|turn| turn.opened) || self.joined || taken_back() {
            return candidate.is_off() && !candidate.from.was_seen();
        }
        let ahead = |place| state.rules.size.ahead_of_edge(piece.id.side, place);
        let advance = ahead(candidate.to.centre) - ahead(piece.centre);
        let advances = advance > 0.5 * piece.centre.distance(candidate.to.centre);
        let is_astray = !advances && (advance < -0.1 * piece.diameter || !state.may_step(piece.id));
        let may_be_due = state.may_step(piece.id) || self.tracks[candidate.index].order_unknown;
        match candidate.fit {
            Fit::Nudge => candidate.strides(piece) >= NOTICEABLE,
            Fit::Legal if candidate.used_the_spare() && may_be_due => false,
            Fit::Legal => is_astray,
            Fit::Faulty if inexactness(piece, &candidate.to, &state.rules) < NEARLY_EXACT && !is_astray => false,
            Fit::Faulty => !advances || !state.may_step(piece.id) || ahead(candidate.to.centre) < piece.diameter * 0.9,
            _ => true,
        }
    }

    pub(super) fn place(&mut self, candidate: &Move, umpire: &mut Umpire) {
        umpire.since = candidate.from.last_seen;
        umpire.say(EventKind::Placed { piece: self.tracks[candidate.index].id, at: candidate.to.centre });
        self.bind(candidate.index, candidate.to, umpire.state());
    }

    pub(super) fn nudge(&mut self, nudge: &Move, piece: &Piece, umpire: &mut Umpire) {
        let (from, to) = (self.tracks[nudge.index].recorded, nudge.to.centre);
        let corrected = self.tracks[nudge.index].offset;
        if piece.is_running() && from.distance(to + corrected) >= NOTICEABLE * piece.diameter {
            umpire.since = nudge.from.last_seen;
            let cause = umpire.last_step(piece.id).map(|step| step.id);
            umpire.rule(EventKind::Nudge { piece: piece.id, from, to: to + corrected }.into(), cause);
        }
        let came_as = self.tracks[nudge.index].came_as;
        self.bind(nudge.index, nudge.to, umpire.state());
        (self.tracks[nudge.index].offset, self.tracks[nudge.index].came_as) = (corrected, came_as);
    }

    pub(super) fn step(&mut self, step: &Move, position: &[Piece], unaccounted: &[usize], umpire: &mut Umpire) {
        let mut before = position[step.index].clone();
        let (after, track) = (moved(&before, step), &self.tracks[step.index]);
        let across_blindness = step.from.blind_for(&self.view) >= TIME_FOR_A_STEP;
        let kept_still = |other: &Track| other.mark.in_view && other.mark.first_seen <= step.from.last_seen;
        let unanswered = self.tracks.iter().filter(|other| other.id.side != before.id.side).all(kept_still);
        let may_be_late = track.unseen_turns > 0 || (across_blindness && !unanswered);
        let opponents: Vec<usize> =
            unaccounted.iter().copied().filter(|&index| position[index].id.side != before.id.side).collect();
        let order_unknown = track.order_unknown || across_blindness || !opponents.is_empty();
        let ends_turn = !umpire.state().may_step(before.id)
            || umpire.state().open_turn().is_some_and(|turn| turn.side != Some(before.id.side));
        self.adopt_those_left(step.index, umpire);
        umpire.since = step.from.last_seen;
        if let Some((_, began)) = umpire.retractable(before.id).filter(|_| step.fit == Fit::Redo) {
            let back = Piece { centre: began, ..before.clone() };
            umpire.take_back(&before, &back);
            before = Piece { reached: umpire.state().pieces()[step.index].reached, ..back };
        }
        let mut position: Vec<Piece> = position
            .iter()
            .zip(umpire.state().pieces())
            .map(|(piece, now)| Piece { status: now.status, ..piece.clone() })
            .collect();
        let after = Piece { reached: before.reached, ..after };
        if umpire.rules().game == Game::Floor {
            self.leave_out_unseen(step, unaccounted, &mut position);
        }
        umpire.step(Step {
            field: &self.view.field,
            position: &position,
            before: &before,
            after: &after,
            order_unknown,
        });
        if umpire.rules().game == Game::Table {
            let fellows = position.iter().filter(|piece| piece.id.side == before.id.side).count();
            self.biases[before.id.side as usize].remeasure(self.tracks[step.index].came_as, &step.from, fellows);
        }
        self.bind(step.index, step.to, umpire.state());
        self.tracks[step.index].order_unknown = may_be_late;
        if step.fit != Fit::Back {
            self.biases[before.id.side as usize].note_step(&Mark { centre: before.centre, ..step.from }, &step.to);
        }
        self.upset &= step.fit != Fit::Legal;
        let is_late = umpire.state().open_turn().is_some_and(|turn| !turn.stepped.contains(&before.id));
        if is_late && step.fit != Fit::Back {
            return self.doubt_order(step.index);
        }

        for &index in &opponents {
            self.tracks[index].unseen_turns += u32::from(ends_turn);
            if position[index].is_running() && !umpire.state().pieces()[index].is_running() {
                self.doubt_capture(index, &position[index], umpire);
            }
        }
        let lifted_before = if before.id.side == Side::Pursuer { step.to.first_seen } else { step.earliest() };
        for (track, piece) in self.tracks.iter_mut().zip(&position) {
            let missing = piece.is_running() && track.mark.gone_since.is_some_and(|gone| gone <= lifted_before);
            track.play_went_on |= missing && !matches!(step.fit, Fit::Back | Fit::Redo);
            if !piece.is_running() && piece.id.side != before.id.side {
                track.doubted_until = None;
            }
        }
    }

    /// The table is the truth: a piece whose step was undone, and which is still there as play goes on, is there.
    fn adopt_those_left(&mut self, stepping: usize, umpire: &mut Umpire) {
        for index in (0..self.tracks.len()).filter(|&index| index != stepping) {
            let track = &self.tracks[index];
            if let Some(&mark) = self.loose.iter().find(|mark| Some(mark.id) == track.left_at && mark.in_view) {
                let to = Mark { disowned: false, ..mark };
                self.place(&Move { index, from: track.mark, to, fit: Fit::Far }, umpire);
            }
        }
    }
}
