use sonor_core::{Event, EventKind};
use sonor_report::Words;
use sonor_session::{Match, Settings};

use super::sound::{Cue, Sounds};
use super::speech::Voice;

/// Calls the rulings out, for players whose eyes are on the board.
pub struct Caller(Option<(Sounds, Voice)>);

impl Caller {
    pub fn new(audible: bool, context: &egui::Context) -> Self {
        let context = context.clone();
        Self(audible.then(|| (Sounds::new(), Voice::new(move || context.request_repaint()))))
    }

    /// Whether a call has just gone unspoken, for want of a voice in its language. It is said once.
    pub fn lacks_a_voice(&self) -> bool {
        self.0.as_ref().is_some_and(|(_, voice)| voice.is_missing())
    }

    /// One sound and one sentence for events that came together, and `then` what is to be done next.
    pub fn call(&self, events: &[Event], game: &Match, then: Option<String>, settings: &Settings, words: &Words) {
        let sentence = game.call(events, words).into_iter().chain(then).reduce(|call, then| format!("{call} {then}"));
        self.sound(events.iter().filter_map(cue).max(), sentence, settings, words);
    }

    /// Gets the players to look up.
    pub fn alert(&self, sentence: String, settings: &Settings, words: &Words) {
        self.sound(Some(Cue::Question), Some(sentence), settings, words);
    }

    fn sound(&self, cue: Option<Cue>, sentence: Option<String>, settings: &Settings, words: &Words) {
        let Some((sounds, voice)) = &self.0 else { return };
        if let Some(cue) = cue.filter(|_| settings.sounds) {
            sounds.play(cue);
        }
        if let Some(sentence) = sentence.filter(|_| settings.speech) {
            voice.say(words.language().code(), sentence);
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
