//! Freezing, freeing and lines that children hid from the camera. Further play mostly shows them: a child that runs on
//! isn't frozen. The adult is asked only about what it leaves open.

use super::super::Reader;
use super::super::doubt::{nearly_called, open_questions};
use super::super::explain::Move;
use super::visit::Visit;
use crate::umpire::{Call, Umpire};
use crate::{Claim, EventId, EventKind, Fault, Measurement, Piece, PieceId, Point, Question, Side, Status};

/// Turns that a fugitive must have sat out before it is asked about: in view, and out of sight.
const STOOD_STILL: usize = 2;
const OUT_OF_SIGHT: usize = 3;
/// The same with no contact known, in case its place was misread.
const FOR_NO_REASON: usize = 5;
/// Seconds without a step after which the children may be waiting for the referee.
const STANDSTILL: f64 = 8.0;
/// Seconds for which a frozen child's circle must be gone, before the child is taken to have run on.
const RUN_OFF: f64 = 3.0;

/// How well a contact is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Contact {
    /// None is known of, but the fugitive has long stopped stepping.
    Unknown,
    /// One of the two went where the camera couldn't see, near enough to the other.
    Possible,
    /// They were seen in places that touch, but not at once.
    Likely,
}

impl Reader {
    pub(super) fn rule_on_the_unseen(&mut self, moves: &[Move], umpire: &mut Umpire) {
        let position = self.position(umpire.state());
        let standstill = last_step_at(umpire).is_some_and(|time| self.view.now - time >= STANDSTILL);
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
        for (index, piece) in position.iter().enumerate().filter(runs) {
            if std::mem::replace(&mut self.tracks[index].sought, true) {
                continue;
            }
            let is_due = |contact, since| contact > Contact::Unknown || sat_out(since, umpire) >= STOOD_STILL;
            let may_be_frozen = self.hidden_contact(index, &position, umpire, is_due).is_some();
            let lines = self.likely_lines(index, &position, may_be_frozen, umpire);
            self.ask_about_lines(index, piece, lines, umpire);
            if may_be_frozen {
                // Play stopped with the pursuers' turn, seen or not.
                let pursued = umpire.state().open_turn().is_some_and(|turn| turn.side == Some(Side::Pursuer));
                umpire.since = last_step_at(umpire).filter(|_| pursued).unwrap_or(umpire.time);
                self.ask(index, Question::Frozen { piece: piece.id }, lines < 3, umpire);
            }
        }
        umpire.settle();
    }

    /// The half has ended. A child may have earned a line before it froze out of sight.
    pub(super) fn ask_about_the_frozen(&mut self, umpire: &mut Umpire) {
        for (index, piece) in self.position(umpire.state()).iter().enumerate() {
            if self.froze_unseen(index, umpire) {
                self.ask_about_lines(index, piece, 0, umpire);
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

    /// A frozen or home child moves. True if that shows the ruling to have been wrong or outdated, and it now runs.
    pub(super) fn revive(&mut self, next: &Move, piece: &Piece, umpire: &mut Umpire) -> bool {
        let Some(ruling) = umpire.retirement(piece.id).cloned() else { return false };
        let question = Question::Frozen { piece: piece.id };
        let stepped_before = umpire.latest().take_while(|event| event.id > ruling.id).any(|event| {
            matches!(event.kind, EventKind::Fault { piece: id, reason: Fault::OutOfPlay, .. } if id == piece.id)
        });
        if is_supposed(piece.id, umpire) {
            self.withdraw(next.index, umpire);
        } else if piece.status != Status::Frozen || super::was_stopped_unseen(next, piece, umpire) {
            return false;
        } else if self.unfreeze(next.index, umpire) {
        } else if ruling.is_close() && stepped_before {
            self.withdraw(next.index, umpire);
        } else if (stepped_before || next.is_off()) && !was_asked(question, ruling.time, umpire) {
            let asked = umpire.say(EventKind::Asked { question, assumed: false });
            free(piece.id, Some(asked), umpire);
        }
        let runs = umpire.state().piece(piece.id).is_some_and(Piece::is_running);
        self.tracks[next.index].order_unknown |= runs;
        runs
    }

    /// Lets a frozen child run if its freezing was a guess, or if it can have been freed. Says whether it did.
    fn unfreeze(&mut self, index: usize, umpire: &mut Umpire) -> bool {
        let (id, position) = (self.tracks[index].id, self.position(umpire.state()));
        if is_supposed(id, umpire) {
            self.withdraw(index, umpire);
        } else if let Some((freed, missed)) = nearly_called(Claim::Freed { piece: id }, umpire) {
            umpire.rule(freed, missed.cause);
        } else if self.rescues(index, &position, umpire).is_empty() {
            return false;
        } else {
            free(id, None, umpire);
        }
        true
    }

    /// The capture of a fugitive that has come into view against a pursuer, or the other way round, and its time.
    fn plain_capture(&self, index: usize, position: &[Piece], umpire: &Umpire) -> Option<(Call, f64)> {
        let (piece, track) = (&position[index], &self.tracks[index]);
        let mut pursuers = position.iter().zip(&self.tracks).filter(|(other, _)| other.id.side == Side::Pursuer);
        pursuers.find_map(|(pursuer, chaser)| {
            let gap = Measurement::between(piece, pursuer, umpire.rules());
            let met = track.mark.first_seen.max(chaser.mark.first_seen);
            let at_once = track.mark.last_seen.min(chaser.mark.last_seen) >= met;
            let have_stayed = !track.is_astray() && !chaser.is_astray();
            let is_opened = umpire.state().open_turn().is_some_and(|turn| turn.opened);
            (gap.is_within() && at_once && have_stayed && is_opened && met > track.free_at)
                .then(|| (Call::capture(piece, pursuer, gap), track.came_after.max(chaser.came_after)))
        })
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

    /// The surest contact with a pursuer that a fugitive may have had since it was last known to run, and its time.
    ///
    /// Only those count for which `is_due` holds, given the time from which the contact can date.
    fn hidden_contact(
        &self,
        index: usize,
        position: &[Piece],
        umpire: &Umpire,
        is_due: impl Fn(Contact, f64) -> bool,
    ) -> Option<(Contact, f64)> {
        let (piece, track) = (&position[index], &self.tracks[index]);
        let free_at = track.free_at.max(answered_at(Question::Frozen { piece: piece.id }, umpire));
        if !is_due(Contact::Likely, track.came_after.max(free_at)) {
            return None;
        }
        let rescues = self.rescues(index, position, umpire).into_iter().filter_map(|rescue| rescue.seen);
        let free_at = rescues.map(|(came, _)| came).fold(free_at, f64::max);
        let earliest = track.mark.first_seen.max(free_at);
        let own = self.whereabouts(index, piece);
        let pursuers = self.visits(Side::Pursuer, position, own[0].from.max(free_at));
        let pairs = own.iter().flat_map(|own| pursuers.iter().map(move |pursuer| (own, pursuer)));
        let contacts = pairs.filter_map(|(own, pursuer)| {
            let (contact, is_new) = match (own.seen, pursuer.seen) {
                (Some(own), Some(other)) => (Contact::Likely, own.0.max(other.0) > free_at),
                _ => (Contact::Possible, true),
            };
            let contact = if own.until.is_finite() { Contact::Possible } else { contact };
            let since = if contact == Contact::Likely { free_at } else { earliest }.max(own.from).max(pursuer.from);
            (is_new && is_due(contact, since) && own.may_touch(pursuer, umpire.rules().contact_tolerance))
                .then_some((contact, since))
        });
        let unknown = is_due(Contact::Unknown, earliest).then_some((Contact::Unknown, earliest));
        contacts.chain(unknown).max_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)))
    }

    /// The other fugitives that were, or may have been, against one where it was last seen.
    fn rescues(&self, index: usize, position: &[Piece], umpire: &Umpire) -> Vec<Visit> {
        let own = self.last_place(index, &position[index]);
        let mut others = self.visits(Side::Fugitive, position, own.from);
        others.retain(|other| other.piece != own.piece && own.may_touch(other, umpire.rules().contact_tolerance));
        others
    }

    /// Where a child was last seen, and where else it may be.
    fn whereabouts(&self, index: usize, piece: &Piece) -> Vec<Visit> {
        let could_step = piece.is_running() || self.tracks[index].is_astray();
        let elsewhere = self.hiding_places(index, piece).filter(|_| could_step);
        std::iter::once(self.last_place(index, piece)).chain(elsewhere).collect()
    }

    /// Where a side's children have been, or may have been, `since` a time.
    fn visits(&self, side: Side, position: &[Piece], since: f64) -> Vec<Visit> {
        let present = position.iter().enumerate().filter(|(_, piece)| piece.id.side == side);
        let past = self.visits.iter().filter(|visit| visit.piece.side == side && visit.until > since).cloned();
        present.flat_map(|(index, piece)| self.whereabouts(index, piece)).chain(past).collect()
    }

    /// How many lines a hidden child has most likely reached, given that it has stopped: at home, or against a pursuer.
    fn likely_lines(&self, index: usize, position: &[Piece], may_be_frozen: bool, umpire: &Umpire) -> u8 {
        let piece = &position[index];
        let Some(hidden) = self.hiding_places(index, piece) else { return 0 };
        let pursuers = self.visits(Side::Pursuer, position, hidden.from);
        let is_caught_at = |place: Point| {
            let there = Visit { places: vec![place], ..hidden };
            let mut met = pursuers.iter().filter(|pursuer| may_be_frozen && pursuer.until.is_infinite());
            met.any(|pursuer| there.may_touch(pursuer, umpire.rules().contact_tolerance))
        };
        let stayed = (!self.tracks[index].mark.is_gone()).then_some(piece.centre);
        let ends =
            hidden.places.iter().copied().chain(stayed).map(|place| (place, self.lines_at(piece, place, umpire)));
        let mut lines: Vec<u8> =
            ends.filter(|&(place, lines)| lines == 3 || is_caught_at(place)).map(|(_, lines)| lines).collect();
        // Points that nobody saw earned need good odds.
        lines.sort_unstable();
        lines.get(lines.len() / 3).copied().unwrap_or(0)
    }

    /// How many lines a child would be past at a place.
    fn lines_at(&self, piece: &Piece, centre: Point, umpire: &Umpire) -> u8 {
        let there = Piece { centre, ..piece.clone() };
        let is_past = |&line: &u8| Measurement::to_line(&there, line, &self.view.field, umpire.rules()).is_within();
        (1..=3).rfind(is_past).unwrap_or(0)
    }

    /// Asks about each line that a hidden child may have reached, and supposes those up to `likely`.
    fn ask_about_lines(&mut self, index: usize, piece: &Piece, likely: u8, umpire: &mut Umpire) {
        let Some(Visit { places, from, .. }) = self.hiding_places(index, piece) else { return };
        let farthest = places.into_iter().max_by(|a, b| a.y.total_cmp(&b.y));
        let possible = farthest.map_or(0, |place| self.lines_at(piece, place, umpire));
        for (line, _) in (1..=possible).zip(piece.reached).filter(|(_, reached)| !reached) {
            let question = Question::about_line(piece.id, line);
            let is_new = !was_asked(question, from, umpire);
            if is_new || (line <= likely && answered_at(question, umpire) < last_step_at(umpire).unwrap_or(from)) {
                umpire.since = from;
                self.ask(index, question, line <= likely, umpire);
            }
        }
    }

    fn ask(&mut self, index: usize, question: Question, assumed: bool, umpire: &mut Umpire) {
        if assumed {
            self.suppose(index, question, umpire);
        } else if umpire.questions().all(|(_, open)| open != question) {
            umpire.say(EventKind::Asked { question, assumed });
        }
    }
}

fn is_supposed(id: PieceId, umpire: &Umpire) -> bool {
    umpire
        .retirement(id)
        .and_then(|ruling| ruling.cause)
        .is_some_and(|cause| open_questions(id, umpire).contains(&cause))
}

/// Frees a child by a touch that wasn't measured.
fn free(piece: PieceId, cause: Option<EventId>, umpire: &mut Umpire) {
    for call in umpire.claimed(Claim::Freed { piece }, umpire.state().half(), None).unwrap_or_default() {
        umpire.rule(call.kind.into(), cause);
    }
}

/// A child that is in view shows for itself which lines it has reached.
fn withdraw_line_questions(piece: &Piece, umpire: &mut Umpire) {
    let is_moot =
        |question: Question| matches!(question.claim(), Some(Claim::Line { piece: id, .. }) if id == piece.id);
    for (ruling, _) in umpire.questions().filter(|&(_, question)| is_moot(question)).collect::<Vec<_>>() {
        umpire.say(EventKind::Undone { ruling });
    }
}

/// The fugitives' turns that have gone by after the pursuers' first one `since` a time.
fn sat_out(since: f64, umpire: &Umpire) -> usize {
    let pursuits = umpire.state().open_turn().into_iter().flat_map(|turn| &turn.pursuits);
    pursuits.filter(|&&began| began > since).count().saturating_sub(1)
}

fn last_step_at(umpire: &Umpire) -> Option<f64> {
    umpire.latest().find(|event| matches!(event.kind, EventKind::Step { .. })).map(|step| step.time)
}

fn was_asked(question: Question, since: f64, umpire: &Umpire) -> bool {
    let mut since = umpire.latest().take_while(|event| event.time >= since);
    since.any(|event| matches!(event.kind, EventKind::Asked { question: asked, .. } if asked == question))
}

/// When the adult last answered a question.
fn answered_at(question: Question, umpire: &Umpire) -> f64 {
    let is_it = |id: usize| {
        let asked = umpire.events().get(id).map(|event| &event.kind);
        matches!(asked, Some(&EventKind::Asked { question: asked, .. }) if asked == question)
    };
    let answer =
        umpire.latest().find(|event| matches!(event.kind, EventKind::Answered { question, .. } if is_it(question)));
    answer.map_or(f64::NEG_INFINITY, |event| event.time)
}
