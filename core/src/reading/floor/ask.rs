//! Putting a question to the adult, and not putting it twice.

use crate::reading::Reader;
use crate::umpire::Umpire;
use crate::{EventKind, Question};

impl Reader {
    /// Asks about a child, and if the answer is `assumed` to be yes, rules so meanwhile.
    pub(super) fn ask(&mut self, index: usize, question: Question, assumed: bool, umpire: &mut Umpire) {
        if assumed {
            self.suppose(index, question, umpire);
        } else if umpire.questions().all(|(_, open)| open != question) {
            umpire.say(EventKind::Asked { question, assumed });
        }
    }
}

pub(super) fn last_step_at(umpire: &Umpire) -> Option<f64> {
    umpire.latest_step().map(|step| step.time)
}

pub(super) fn was_asked(question: Question, since: f64, umpire: &Umpire) -> bool {
    let mut since = umpire.latest().take_while(|event| event.time >= since);
    since.any(|event| matches!(event.kind, EventKind::Asked { question: asked, .. } if asked == question))
}

/// When the adult last answered a question.
pub(super) fn answered_at(question: Question, umpire: &Umpire) -> f64 {
    let is_it = |id: usize| {
        let asked = umpire.events().get(id).map(|event| &event.kind);
        matches!(asked, Some(&EventKind::Asked { question: asked, .. }) if asked == question)
    };
    let answer =
        umpire.latest().find(|event| matches!(event.kind, EventKind::Answered { question, .. } if is_it(question)));
    answer.map_or(f64::NEG_INFINITY, |event| event.time)
}
