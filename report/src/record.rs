use serde_json::json;
use sonor_core::{Event, EventId, Ruleset, State};

use crate::{Words, event_json, page};

/// The version of the exported JSON lines.
const VERSION: u32 = 1;

/// A whole match, ready to be exported.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// The rules that it was played by.
    pub rules: Ruleset,
    /// The names of player 0 and player 1.
    pub names: [String; 2],
    /// When it was played, as it should read.
    pub played: String,
    /// All its events.
    pub events: Vec<Event>,
    /// The pictures that may be shown.
    pub pictures: Vec<Picture>,
}

/// The evidence for one event, as JPEG files with the measurement already drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// The event.
    pub event: EventId,
    /// The board before it.
    pub before: Option<Vec<u8>>,
    /// The board after it.
    pub after: Option<Vec<u8>>,
}

impl Record {
    /// One page that needs no other file: the score, the trails and the disputed moments.
    pub fn html(&self, words: &Words) -> String {
        page::Page { record: self, state: &State::of(&self.rules, &self.events), words }.to_string()
    }

    /// A line about the match, then a line for each event as `--json` prints it.
    pub fn json_lines(&self) -> String {
        let state = State::of(&self.rules, &self.events);
        let set_aside: Vec<usize> = (0..self.events.len()).filter(|&id| !state.standings[id].counts()).collect();
        let heading = json!({
            "event": "match", "t": 0, "version": VERSION, "played": self.played, "rules": self.rules,
            "fugitives": [self.names[state.fleeing_in(1)], self.names[state.fleeing_in(2)]],
            "points": state.points(), "set_aside": set_aside,
        });
        std::iter::once(heading.to_string()).chain(self.events.iter().map(event_json)).map(|line| line + "\n").collect()
    }
}
