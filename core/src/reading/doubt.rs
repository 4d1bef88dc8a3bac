//! Rulings that were close or unseen, and that further play bears out or disproves.

use super::Reader;
use super::explain::{Fit, Move};
use super::moment::Moment;
use super::play::TIME_FOR_A_STEP;
use crate::umpire::{Call, Umpire};
use crate::{Claim, Event, EventId, EventKind, Fault, Measurement, Piece, PieceId, Question, Standing, Status};

impl Reader {
    /// A fugitive was caught where it was last seen, and might have stepped since.
    pub(super) fn doubt_capture(&mut self, index: usize, piece: &Piece, umpire: &mut Umpire) {
        self.tracks[index].doubted_until = Some(self.view.now);
        let unseen = !self.tracks[index].mark.is_gone() && self.view.hand_at(piece.centre, piece.diameter);
        let to_line = |line| Measurement::to_line(piece, line, &self.view.field, umpire.rules()).value;
        let may_have_scored = self.tracks[index].mark.blind_for(&self.view) >= TIME_FOR_A_STEP
            && (1..=3).zip(piece.reached).any(|(line, reached)| !reached && to_line(line) <= piece.diameter);
        if unseen && umpire.state().pieces()[index].status == Status::Caught {
            umpire.say(EventKind::Asked { question: Question::Caught { piece: piece.id }, assumed: true });
        } else if may_have_scored {
            umpire.say(EventKind::Asked { question: Question::Position, assumed: true });
        }
    }

    /// A piece that steps after a supposed capture or homecoming, or twice after a close one, shows how the players
    /// saw it.
    pub(super) fn disproves_ruling(&self, candidate: &Move, moment: Moment) -> bool {
        let (track, umpire) = (&self.tracks[candidate.index], moment.umpire);
        let ruling = umpire.retirement(track.id).filter(|_| !moment.position[candidate.index].is_running());
        let again = umpire.last_step(track.id).zip(ruling).is_some_and(|(step, ruling)| step.id > ruling.id);
        candidate.fit == Fit::Legal
            && ruling.is_some_and(|ruling| {
                umpire.state().standings[ruling.id] == Standing::Stands
                    && (track.doubted_until.is_some() || (ruling.is_close() && again))
            })
    }

    /// Withdraws the ruling that retired a piece, with its question and the faults that followed from it.
    pub(super) fn withdraw(&mut self, index: usize, umpire: &mut Umpire) {
        let track = &mut self.tracks[index];
        track.order_unknown = track.doubted_until.take().is_some();
        let id = track.id;
        let is_fault = |event: &&Event| matches!(event.kind, EventKind::Fault { piece, reason: Fault::OutOfPlay, .. } if piece == id);
        let faults: Vec<EventId> = umpire.latest().filter(is_fault).map(|event| event.id).collect();
        for ruling in faults.into_iter().chain(open_questions(id, umpire)) {
            umpire.say(EventKind::Undone { ruling });
        }
        let is_stopped = umpire.state().piece(id).is_some_and(|piece| !piece.is_running());
        if let Some(ruling) = umpire.retirement(id).filter(|_| is_stopped).map(|event| event.id) {
            umpire.say(EventKind::Undone { ruling });
        }
    }
}

/// The unanswered questions about what became of a piece.
pub(super) fn open_questions(id: PieceId, umpire: &Umpire) -> Vec<EventId> {
    let about_it = |(_, question): &(EventId, Question)| question.claim().is_some_and(|claim| claim.piece() == id);
    umpire.questions().filter(about_it).map(|(asked, _)| asked).collect()
}

/// The call that was only just missed since a piece last stepped or was caught, and the near miss itself.
pub(super) fn nearly_called(claim: Claim, umpire: &Umpire) -> Option<(Call, Event)> {
    let id = claim.piece();
    let since = umpire.last_step(id).into_iter().chain(umpire.retirement(id)).map(|event| event.id).max();
    let missed = umpire.latest().take_while(|event| Some(event.id) > since).find(|event| {
        let is_judged = umpire.state().standings[event.id] != Standing::Stands;
        matches!(event.kind, EventKind::NearMiss { claim: missed, .. } if missed == claim) && !is_judged
    })?;
    let call = umpire.claimed(claim, missed.half, None).ok()?.pop()?;
    Some((Call { measurement: missed.measurement.clone(), ..call }, missed.clone()))
}
