//! A whole match, exported and read back.

mod reading;

pub use reading::NotARecord;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sonor_coach::Computer;
use sonor_core::{Event, EventId, EventKind, Ruleset, Standing, State};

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
    /// What a history needs to know it again.
    pub identity: Option<Identity>,
}

/// What tells a match from all others, in whichever history it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// Drawn at random as it began. Matches from the first release have none.
    pub uid: Option<String>,
    /// When it began, in seconds since 1970.
    pub started: i64,
    /// What it was played through.
    pub medium: String,
    /// Which video or demo it is from.
    pub film: Option<String>,
    /// The players as they were typed, perhaps empty.
    pub players: [String; 2],
    /// The computer, if it played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub computer: Option<Computer>,
    /// When the names were last changed, in milliseconds since 1970, or 0.
    pub renamed: i64,
    /// How many events it has.
    pub events: usize,
}

/// How likely a ruling is to be looked at again: 2 if the players had a say in it, 1 for a capture, a fault or a close
/// call that is more than a step, and otherwise 0.
pub fn dispute_weight(event: &Event, standing: Standing) -> u8 {
    match event.kind {
        _ if !event.is_ruling() => 0,
        _ if event.by_players || matches!(standing, Standing::Upheld | Standing::Overruled) => 2,
        EventKind::Capture { .. } | EventKind::Fault { .. } => 1,
        EventKind::Step { .. } | EventKind::TakeBack { .. } => 0,
        _ => event.is_close().into(),
    }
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
    /// One page that needs no other file: the score, the trails, the review and the disputed moments.
    ///
    /// The review takes a few seconds.
    pub fn html(&self, words: &Words) -> String {
        page::Page { record: self, state: &State::of(&self.rules, &self.events), words }.render().into_string()
    }

    /// A line about the match, then a line for each event as `--json` prints it.
    pub fn json_lines(&self) -> String {
        let state = State::of(&self.rules, &self.events);
        let set_aside: Vec<usize> = (0..self.events.len()).filter(|&id| !state.standings[id].counts()).collect();
        let mut heading = json!({
            "event": "match", "t": 0, "version": VERSION, "played": self.played, "rules": self.rules,
            "fugitives": [self.names[state.fleeing_in(1)], self.names[state.fleeing_in(2)]],
            "points": state.points(), "set_aside": set_aside,
        });
        if let Some(identity) = &self.identity {
            heading["identity"] = json!(identity);
        }
        let lines = self.events.iter().map(|event| event_json(&as_now_valued(event, &state)));
        std::iter::once(heading.to_string()).chain(lines).map(|line| line + "\n").collect()
    }
}

/// The players may give the fugitives their values after the first point.
fn as_now_valued(event: &Event, state: &State) -> Event {
    let mut event = event.clone();
    if let EventKind::Line { piece, points, .. } = &mut event.kind {
        *points = crate::words::value(*piece, event.half, state).unwrap_or(*points);
    }
    event
}
