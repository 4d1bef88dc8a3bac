//! A frozen child that runs was freed, or never frozen, unless all that was seen says otherwise.

use super::ask::was_asked;
use crate::reading::Reader;
use crate::reading::doubt::{nearly_called, open_questions};
use crate::reading::explain::Move;
use crate::umpire::Umpire;
use crate::{Claim, EventId, EventKind, Fault, Piece, PieceId, Question, Status};

impl Reader {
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
        } else if !self.unfreeze(next.index, umpire) {
            if ruling.is_close() && stepped_before {
                self.withdraw(next.index, umpire);
            } else if (stepped_before || next.is_off()) && !was_asked(question, ruling.time, umpire) {
                let asked = umpire.say(EventKind::Asked { question, assumed: false });
                free(piece.id, Some(asked), umpire);
            }
        }
        let runs = umpire.state().piece(piece.id).is_some_and(Piece::is_running);
        self.tracks[next.index].order_unknown |= runs;
        runs
    }

    /// Lets a frozen child run if its freezing was a guess, or if it can have been freed. Says whether it did.
    pub(super) fn unfreeze(&mut self, index: usize, umpire: &mut Umpire) -> bool {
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
