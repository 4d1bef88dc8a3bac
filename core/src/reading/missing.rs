//! Pieces that have gone from their places and turned up nowhere. Times are seconds.

use super::Reader;
use super::doubt::nearly_called;
use super::explain::{Fit, Move};
use super::mark::Mark;
use super::moment::Moment;
use super::thread::ROUND;
use crate::umpire::{Call, Umpire};
use crate::{Claim, Event, EventKind, Fault, Game, Measurement, Phase, Piece, Question, Side, Standing, Status};

/// A piece has been lifted once its place has been seen empty for this long and the hands have left.
const LIFTED: f64 = 0.5;
/// It has been removed after this long. A sighting may miss a piece for a moment.
const REMOVED: f64 = 2.0;
/// On the floor, where a child's feet can make a circle hard to see.
const REMOVED_FROM_FLOOR: f64 = 10.0;
/// The least time out of sight in which a piece can step and be lifted.
const STEP_AND_LIFT: f64 = 1.2;
/// How long a piece called caught for being lifted may take to turn up again, in the hand of a player who is thinking.
const IN_THE_HAND: f64 = 20.0;
/// A board that has been empty for this long has been cleared, by agreement.
const CLEARED: f64 = 20.0;
/// … or for this long, when the half was all but over.
const CLEARED_AT_THE_END: f64 = 3.0;
/// How long a pursuer's step may take, from lifting the fugitive that is in its way.
const MAKING_WAY: f64 = 3.0;
/// How long a player may toy with a piece before putting it back.
const FIDDLING: f64 = 5.0;
/// Standard deviations within which the players' lifting a fugitive settles a contact. Wider than a close call, since
/// a fugitive that is lifted beside the pursuer was far more often caught than wrongly removed.
const SETTLED_SIGMAS: f64 = 4.0;

impl Reader {
    pub(super) fn watch_missing(&mut self, position: &[Piece], moves: &[Move], umpire: &mut Umpire) {
        if self.is_cleared(position, umpire) {
            return self.close_half(umpire);
        }
        for (index, piece) in position.iter().enumerate() {
            let mark = self.tracks[index].mark;
            if umpire.state().phase() != Phase::Playing {
                return;
            } else if mark.in_view && !piece.on_board {
                self.welcome_back(index, piece, umpire);
            }
            let moment = Moment { position, moves, umpire };
            let moved = moment.move_of(index).is_some_and(|own| own.fit != Fit::Far && !own.to.is_gone());
            if !mark.is_gone() || !piece.on_board || moved {
                continue;
            }
            let in_reach = moment.in_pursuers_reach(piece);
            let missed = if self.last_chance { f64::INFINITY } else { mark.empty_for };
            if missed < LIFTED || self.view.hand_at(piece.centre, piece.diameter) {
                continue;
            }

            umpire.since = mark.last_seen;
            match piece.status {
                Status::Caught | Status::Home => {
                    let cause = umpire.retirement(piece.id).map(|event| event.id);
                    umpire.rule(EventKind::Lifted { piece: piece.id }.into(), cause);
                }
                Status::Running if mark.was_seen() && !self.is_yet_to_be_sought(index) => {
                    self.account_for(index, position, missed, in_reach, umpire);
                }
                _ => {}
            }
        }
    }

    /// Ends a half that the players have left off playing. If its end went unseen, the score is in question.
    pub(super) fn close_half(&self, umpire: &mut Umpire) {
        let mut pieces = umpire.state().pieces().iter().zip(&self.tracks);
        if pieces.any(|(piece, track)| piece.is_running() && track.mark.blind_for(&self.view) >= ROUND) {
            umpire.say(EventKind::Asked { question: Question::Position, assumed: true });
        }
        umpire.end_half();
    }

    fn is_cleared(&self, position: &[Piece], umpire: &Umpire) -> bool {
        let nearly_over = umpire.state().running(Side::Fugitive).count() < 2
            || umpire.state().running(Side::Fugitive).all(|fugitive| !fugitive.on_board);
        let long = match (self.last_chance, nearly_over) {
            (true, _) => 0.0,
            (false, true) => CLEARED_AT_THE_END,
            (false, false) => CLEARED,
        };
        let cleared = |mark: &Mark| mark.was_seen() && mark.gone_since.is_some_and(|gone| self.view.now - gone >= long);
        umpire.state().open_turn().is_some_and(|turn| turn.opened)
            && position.iter().zip(&self.tracks).all(|(piece, track)| !piece.is_running() || cleared(&track.mark))
            && self.loose.iter().filter(|mark| !mark.is_gone() && !mark.is_scenery).count() <= 1
    }

    fn welcome_back(&mut self, index: usize, piece: &Piece, umpire: &mut Umpire) {
        if piece.is_running() {
            self.tracks[index].recorded = piece.centre;
            umpire.say(EventKind::Placed { piece: piece.id, at: piece.centre });
        } else if self.tracks[index].doubted_until.is_some() && !umpire.retirement(piece.id).is_some_and(is_measured) {
            self.withdraw(index, umpire);
        }
    }

    /// A running piece is gone: caught after all, home or caught by a step that wasn't seen, or wrongly removed.
    fn account_for(&mut self, index: usize, position: &[Piece], missed: f64, in_reach: bool, umpire: &mut Umpire) {
        let (piece, track, rules) = (&position[index], self.tracks[index].clone(), umpire.rules().clone());
        let on_table = rules.game == Game::Table;
        let pursuers = position.iter().filter(|other| other.id.side == Side::Pursuer && other.is_running());
        let nearest = piece.nearest(pursuers).filter(|_| piece.id.side == Side::Fugitive && on_table);
        let alone = self
            .tracks
            .iter()
            .zip(position)
            .all(|(other, piece)| piece.id.side == Side::Fugitive || !other.mark.is_gone());
        if let Some(pursuer) = nearest {
            let gap = Measurement::between(piece, pursuer, &rules);
            let close = gap.value - gap.limit < (SETTLED_SIGMAS * gap.sigma).max(gap.limit);
            let stepped_unseen = track.mark.gone_since.is_some_and(|gone| gone - track.mark.last_seen >= STEP_AND_LIFT);
            let to_home = Measurement::to_line(piece, 3, &self.view.field, &rules);
            let one_step = |gap: &Measurement| {
                alone && stepped_unseen && missed >= REMOVED && gap.value - gap.limit <= piece.diameter
            };
            let could_step = umpire.state().may_step(piece.id) || track.unseen_turns > 0;
            if close && (alone || gap.is_close()) && !players_said_free(piece, umpire) {
                let may_come_back = !gap.is_within() && !track.play_went_on && missed < FIDDLING;
                if may_come_back || missed < MAKING_WAY && umpire.state().may_step(pursuer.id) {
                    return;
                }
                let contact = umpire.latest().find(|event| {
                    matches!(event.kind, EventKind::Step { piece: stepped, .. } if stepped == piece.id || stepped == pursuer.id)
                });
                let (cause, since) = contact.map_or((None, umpire.since), |step| (Some(step.id), step.since));
                umpire.since = since;
                umpire.rule(Call::capture(piece, pursuer, gap), cause);
                self.tracks[index].doubted_until = Some(self.view.now + IN_THE_HAND);
                return umpire.settle();
            } else if could_step && one_step(&to_home) && (track.play_went_on || !in_reach) {
                self.suppose(index, Question::Home { piece: piece.id }, umpire);
                return umpire.settle();
            } else if one_step(&gap) && (track.unseen_turns > 0 || (could_step && track.play_went_on)) {
                self.suppose(index, Question::Caught { piece: piece.id }, umpire);
                return umpire.settle();
            }
        }
        // A caught piece may be left standing until the pursuer has moved on.
        let claim = Claim::Capture { piece: piece.id };
        // The last one may only be toyed with, and a half that has ended isn't reopened when it is put back.
        let is_last = umpire.state().running(Side::Fugitive).count() == 1 && !track.play_went_on;
        let settled =
            on_table && missed >= if is_last { FIDDLING } else { REMOVED } && (track.play_went_on || !in_reach);
        if settled
            && let Some((capture, near_miss)) = nearly_called(claim, umpire)
            && !players_said_free(piece, umpire)
        {
            umpire.since = near_miss.since;
            umpire.rule(capture, near_miss.cause);
            self.tracks[index].doubted_until = Some(self.view.now + IN_THE_HAND);
            return umpire.settle();
        }
        let long_enough = missed >= if on_table { REMOVED } else { REMOVED_FROM_FLOOR };
        let in_sight = |steps: u8| self.view.sees_round(piece.centre, f64::from(steps) * piece.diameter);
        let may_be_it =
            |mark: &Mark| mark.in_view && !mark.is_scenery && mark.is_out_of_the_blue(&track.mark, piece.id.side);
        let may_turn_up = on_table && self.loose.iter().any(|mark| may_be_it(mark) && mark.looks_like(piece.id.side));
        if track.play_went_on && long_enough && !may_turn_up && (1..=if on_table { 1 } else { 3 }).all(in_sight) {
            umpire.say(EventKind::Fault { piece: piece.id, reason: Fault::WronglyRemoved, at: piece.centre });
        }
    }

    /// Asks what became of a fugitive, and goes on as if the answer were yes.
    pub(super) fn suppose(&mut self, index: usize, question: Question, umpire: &mut Umpire) {
        let Some(claim) = question.claim() else { return };
        let calls = umpire.claimed(claim, umpire.state().half(), None).unwrap_or_default();
        let unsure = umpire.questions().find(|&(_, open)| open == question);
        if let Some((ruling, _)) = unsure {
            umpire.say(EventKind::Undone { ruling });
        }
        let asked = umpire.say(EventKind::Asked { question, assumed: true });
        for call in calls {
            umpire.rule(call.kind.into(), Some(asked));
        }
        self.tracks[index].doubted_until = Some(self.view.now + IN_THE_HAND);
    }
}

/// Whether a ruling rests on a gap that was within its limit.
fn is_measured(ruling: &Event) -> bool {
    ruling.measurement.as_ref().is_some_and(Measurement::is_within)
}

/// Whether the players' last word on this fugitive's contact was that it wasn't caught.
fn players_said_free(fugitive: &Piece, umpire: &Umpire) -> bool {
    let mut judged = umpire.events().iter().zip(&umpire.state().standings).rev();
    let last = judged.find_map(|(event, &standing)| match event.kind {
        EventKind::Capture { piece, .. } if piece == fugitive.id => Some(standing == Standing::Overruled),
        EventKind::NearMiss { claim: Claim::Capture { piece }, .. } if piece == fugitive.id => {
            Some(standing == Standing::Upheld)
        }
        EventKind::Step { piece, .. } if piece == fugitive.id || piece.side == Side::Pursuer => Some(false),
        _ => None,
    });
    last.unwrap_or(false)
}
