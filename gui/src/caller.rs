//! Calling the rulings out, for players whose eyes are on the board.

use sonor_core::{Event, EventKind};
use sonor_session::Match;

use crate::cue::Cue;
use crate::shell::Shell;

impl Shell {
    /// One sound and one sentence for events that came together, and `then` what is to be done next.
    pub fn call(&self, events: &[Event], game: &Match, then: Option<String>) {
        if let Some(cue) = events.iter().filter_map(cue).max() {
            self.sound(cue);
        }
        let said = game.call(events, &self.words).into_iter().chain(then);
        said.reduce(|call, then| format!("{call} {then}")).inspect(|sentence| self.say(sentence));
    }

    /// Gets the players to look up.
    pub fn alert(&self, sentence: &str) {
        self.sound(Cue::Question);
        self.say(sentence);
    }

    pub fn say(&self, sentence: &str) {
        if self.settings.speech {
            self.host.say(self.words.language().code(), sentence);
        }
    }

    fn sound(&self, cue: Cue) {
        if self.settings.sounds {
            self.host.play(cue);
        }
    }
}

fn cue(event: &Event) -> Option<Cue> {
    Some(match event.kind {
        EventKind::Step { .. } | EventKind::TakeBack { .. } | EventKind::Pass { .. } => Cue::Step,
        EventKind::Line { .. } | EventKind::Freed { .. } => Cue::Point,
        EventKind::Capture { .. } => Cue::Capture,
        EventKind::Fault { .. } => Cue::Fault,
        EventKind::Asked { .. } | EventKind::NearMiss { .. } | EventKind::SightLost => Cue::Question,
        EventKind::Start { .. } | EventKind::HalfEnd { .. } if event.cause.is_none() => Cue::Fanfare,
        _ => return None,
    })
}
