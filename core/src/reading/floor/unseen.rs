//! Freezing, freeing and lines that children hid from the camera. Further play mostly shows them: a child that runs on
//! isn't frozen. The adult is asked only about what it leaves open.

use super::ask::{last_step_at, was_asked};
use super::contact::Contact;
use super::lines::withdraw_line_questions;
use super::visit::Visit;
use crate::reading::Reader;
use crate::reading::doubt::open_questions;
use crate::reading::explain::Move;
use crate::reading::thread::ROUND;
use crate::umpire::Umpire;
use crate::{EventKind, Piece, Question, Side, Status};

/// Turns that a fugitive must have sat out before it is asked about: in view, and out of sight.
const STOOD_STILL: usize = 2;
const OUT_OF_SIGHT: usize = 3;
/// The same with no contact known, in case its place was misread.
const FOR_NO_REASON: usize = 5;
/// The children may be waiting for the referee after so many seconds without a step, and so many of their usual rounds.
const STANDSTILL: (f64, f64) = (8.0, 1.25);
/// Seconds for which a frozen child's circle must be gone, before the child is taken to have run on.
const RUN_OFF: f64 = 3.0;

impl Reader {
    pub(super) fn rule_on_the_unseen(&mut self, moves: &[Move], umpire: &mut Umpire) {
        let position = self.position(umpire.state());
        let standstill = last_step_at(umpire).is_some_and(|time| self.view.now - time >= long_pause(umpire));
        for (index, piece) in position.iter().enumerate().filter(|(_, piece)| piece.id.side == Side::Fugitive) {
            let is_safe = umpire.state().halves.last().is_some_and(|half| half.just_freed.contains(&piece.id));
            if !piece.is_running() || is_safe {
                self.tracks[index].free_at = self.view.now;
            }
            if moves.iter().any(|own| own.index == index) {
                continue;
            }
            let track = &self.tracks[index];
            if track.mark.in_view {
                withdraw_line_questions(piece, umpire);
            } else if self.froze_unseen(index, umpire) || (standstill && piece.is_running() && track.is_astray()) {
                self.ask_about_lines(index, piece, 0, umpire);
            } else if piece.status == Status::Frozen
                && track.mark.gone_since.is_some_and(|gone| self.view.now - gone >= RUN_OFF)
            {
                self.unfreeze(index, umpire);
            }
            if !piece.is_running() || is_safe {
                continue;
            }
            if let Some((capture, since)) = self.plain_capture(index, &position, umpire) {
                umpire.since = since;
                for ruling in open_questions(piece.id, umpire) {
                    umpire.say(EventKind::Undone { ruling });
                }
                umpire.rule(capture, None);
            } else {
                self.ask_if_frozen(index, &position, standstill, umpire);
            }
        }
        umpire.settle();
    }

    /// The children have stopped playing. What would explain that is supposed, and asked.
    pub(super) fn conclude(&mut self, umpire: &mut Umpire) {
        let position = self.position(umpire.state());
        let runs = |(_, piece): &(usize, &Piece)| piece.id.side == Side::Fugitive && piece.is_running();
        let few_run = 2 * position.iter().enumerate().filter(runs).count() <= umpire.rules().count(Side::Fugitive);
        for (index, piece) in position.iter().enumerate().filter(runs) {
            let is_due = |contact, since| contact > Contact::Unknown || sat_out(since, umpire) >= STOOD_STILL;
            let may_be_frozen = self.hidden_contact(index, &position, umpire, is_due).is_some();
            let lines = self.likely_lines(index, &position, may_be_frozen, umpire);
            self.ask_about_lines(index, piece, lines, umpire);
            let question = Question::Frozen { piece: piece.id };
            if may_be_frozen {
                // Play stopped with the pursuers' turn, seen or not.
                let pursued = umpire.state().open_turn().is_some_and(|turn| turn.side == Some(Side::Pursuer));
                umpire.since = last_step_at(umpire).filter(|_| pursued).unwrap_or(umpire.time);
                self.ask(index, question, lines < 3, umpire);
            } else if few_run && lines < 3 && !was_asked(question, last_step_at(umpire).unwrap_or(0.0), umpire) {
                umpire.since = umpire.time;
                self.ask(index, question, false, umpire);
            }
        }
        umpire.settle();
    }

    /// The half has ended, unless a frozen child was freed unseen. One may also have earned a line before it froze.
    pub(super) fn ask_about_the_frozen(&mut self, umpire: &mut Umpire) {
        let position = self.position(umpire.state());
        let children_agree = self.last_chance || self.have_left_off(&[]);
        for (index, piece) in position.iter().enumerate().filter(|(_, piece)| piece.status == Status::Frozen) {
            if self.froze_unseen(index, umpire) {
                self.ask_about_lines(index, piece, 0, umpire);
            }
            let question = Question::Frozen { piece: piece.id };
            let frozen_at = umpire.retirement(piece.id).map_or(f64::INFINITY, |capture| capture.time);
            let last_seen = self.tracks[index].mark.last_seen;
            // A child who was freed a round ago would have been seen to run.
            let may_stand = |rescue: &Visit| {
                let latest = rescue.seen.map_or(rescue.until.min(umpire.time), |(came, _)| came);
                latest > frozen_at + ROUND && last_seen - latest < 2.0 * ROUND
            };
            if !children_agree
                && self.rescues(index, &position, umpire).iter().any(may_stand)
                && !was_asked(question, frozen_at, umpire)
            {
                umpire.say(EventKind::Asked { question, assumed: true });
            }
        }
    }

    /// Whether a child was frozen somewhere that the camera hasn't seen.
    fn froze_unseen(&self, index: usize, umpire: &Umpire) -> bool {
        let track = &self.tracks[index];
        let left_at = track.mark.gone_since.filter(|_| track.unseen_turns == 0).unwrap_or(track.mark.last_seen);
        umpire.state().piece(track.id).is_some_and(|piece| piece.status == Status::Frozen)
            && track.is_astray()
            && umpire.retirement(track.id).is_some_and(|capture| left_at < capture.time)
    }

    fn ask_if_frozen(&mut self, index: usize, position: &[Piece], standstill: bool, umpire: &mut Umpire) {
        let (piece, track) = (&position[index], &self.tracks[index]);
        let is_astray = track.is_astray();
        let is_due = |contact: Contact, since: f64| {
            let sat_out = sat_out(since, umpire);
            match contact {
                Contact::Likely => standstill || sat_out > usize::from(is_astray),
                Contact::Possible => standstill || sat_out >= if is_astray { OUT_OF_SIGHT } else { STOOD_STILL },
                Contact::Unknown => sat_out >= FOR_NO_REASON,
            }
        };
        let question = Question::Frozen { piece: piece.id };
        if umpire.questions().any(|(_, open)| open == question) {
            return;
        }
        if let Some((contact, since)) = self.hidden_contact(index, position, umpire, is_due) {
            umpire.since = since;
            let is_likely = contact == Contact::Likely || (contact == Contact::Possible && !is_astray);
            // A guess that would end the half waits for the children to end it.
            let others_run = umpire.state().running(Side::Fugitive).count() > 1;
            self.ask(index, question, others_run && is_likely, umpire);
        }
    }
}

/// The fugitives' turns that have gone by after the pursuers' first one `since` a time.
fn sat_out(since: f64, umpire: &Umpire) -> usize {
    let pursuits = umpire.state().open_turn().into_iter().flat_map(|turn| &turn.pursuits);
    pursuits.filter(|&&began| began > since).count().saturating_sub(1)
}

/// Seconds without a step that are unusual for these children.
fn long_pause(umpire: &Umpire) -> f64 {
    let round = match umpire.state().open_turn().map(|turn| turn.pursuits.as_slice()) {
        Some(all @ [first, .., last]) => (last - first) / (all.len() - 1) as f64,
        _ => 0.0,
    };
    STANDSTILL.0.max(STANDSTILL.1 * round)
}
