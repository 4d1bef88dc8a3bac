use std::collections::BTreeMap;
use std::sync::Arc;

use sonor_camera::PhoneLink;
use sonor_core::{Event, EventId, EventKind, Game, Ruleset, Standing, State};
use sonor_report::{Identity, Record, Words};

use crate::names::{score_line, shown_names, tidy_names};
use crate::{Computer, Evidence, Film, MatchId};

/// What a match is played through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Medium {
    /// A live camera of any kind.
    Camera,
    /// A video file.
    Video,
    /// The simulator.
    Demo,
    /// The players' own taps or typing.
    Screen,
}

impl Medium {
    pub(crate) fn from_code(code: &str) -> Option<Self> {
        [Self::Camera, Self::Video, Self::Demo, Self::Screen].into_iter().find(|medium| medium.code() == code)
    }

    /// Its name in the database and in JSON.
    pub fn code(self) -> &'static str {
        match self {
            Self::Camera => "camera",
            Self::Video => "video",
            Self::Demo => "demo",
            Self::Screen => "screen",
        }
    }

    /// Whether the players are here and now.
    pub fn is_live(self) -> bool {
        matches!(self, Self::Camera | Self::Screen)
    }
}

/// What is settled before a match begins.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Setup {
    /// The rules.
    pub rules: Ruleset,
    /// The players or teams as typed, perhaps empty. The first flees first.
    pub names: [String; 2],
    /// What it is played through.
    pub medium: Medium,
    /// Whether the pictures behind rulings are stored. They are at hand during the match either way.
    pub store_pictures: bool,
    /// The video or the demo that it is from.
    pub film: Option<Film>,
    /// The computer, if it is one of the players.
    pub computer: Option<Computer>,
}

impl Setup {
    /// The longest name that is kept, in characters.
    pub const LONGEST_NAME: usize = 40;

    /// Pictures of the floor game show children, so they aren't stored unless the adult asks.
    pub fn new(rules: Ruleset, names: &[String; 2], medium: Medium) -> Self {
        Self {
            store_pictures: rules.game != Game::Floor,
            rules,
            names: tidy_names(names),
            medium,
            film: None,
            computer: None,
        }
    }

    /// A match between the computer and someone called `name`.
    pub fn against(computer: Computer, rules: Ruleset, name: &str, medium: Medium) -> Self {
        let names = [0, 1].map(|player| if player == computer.player { String::new() } else { name.to_owned() });
        Self { computer: Some(computer), ..Self::new(rules, &names, medium) }
    }

    /// The names to show. The computer is called by its level.
    pub(crate) fn shown_names(&self, words: &Words) -> [String; 2] {
        let mut names = shown_names(&self.names, self.rules.game, words);
        if let Some(Computer { level, player }) = self.computer {
            names[player] = words.with("computer-name", &[("level", words.level(level).to_lowercase().into())]);
        }
        names
    }
}

/// What the history knows a match by, in whichever copy of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Stamp {
    /// Drawn at random. Matches from the first release have none.
    pub uid: Option<String>,
    /// When it began, in seconds since 1970.
    pub started: i64,
    /// When its players were last renamed, in milliseconds since 1970, or 0.
    pub renamed: i64,
}

/// A match as far as it has been played.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(from = "SentMatch", into = "SentMatch")]
pub struct Match {
    /// Its number in the history, once it is stored.
    pub id: Option<MatchId>,
    /// When it began, in local time, once it is stored.
    pub played: String,
    /// What was settled beforehand.
    pub setup: Setup,
    /// All that has happened.
    pub events: Vec<Event>,
    /// What those events leave.
    pub state: State,
    /// The pictures behind its events.
    pub evidence: BTreeMap<EventId, Arc<Evidence>>,
    pub(crate) stamp: Stamp,
}

/// A match without what can be worked out again.
#[derive(serde::Serialize, serde::Deserialize)]
struct SentMatch(Option<MatchId>, String, Setup, Vec<Event>, Vec<(EventId, Evidence)>, Stamp);

impl From<Match> for SentMatch {
    fn from(Match { id, played, setup, events, evidence, stamp, .. }: Match) -> Self {
        let evidence = evidence.into_iter().map(|(event, evidence)| (event, Arc::unwrap_or_clone(evidence)));
        Self(id, played, setup, events, evidence.collect(), stamp)
    }
}

impl From<SentMatch> for Match {
    fn from(SentMatch(id, played, setup, events, evidence, stamp): SentMatch) -> Self {
        let evidence = evidence.into_iter().map(|(event, evidence)| (event, Arc::new(evidence))).collect();
        Self { id, played, state: State::of(&setup.rules, &events), setup, events, evidence, stamp }
    }
}

impl Match {
    pub(crate) fn new(setup: Setup) -> Self {
        let state = State::of(&setup.rules, &[]);
        let (played, evidence, stamp) = Default::default();
        Self { id: None, played, setup, events: Vec::new(), state, evidence, stamp }
    }

    /// The names to show.
    pub fn names(&self, words: &Words) -> [String; 2] {
        self.setup.shown_names(words)
    }

    /// The names and the score on one line.
    pub fn score_line(&self, words: &Words) -> String {
        score_line(self.names(words), self.state.points_by_player())
    }

    /// The call to make for events that came together, if any of them is worth calling out.
    pub fn call(&self, events: &[Event], words: &Words) -> Option<String> {
        let names = self.names(words);
        let calls: Vec<String> = events.iter().filter_map(|event| words.call(event, &self.state, &names)).collect();
        (!calls.is_empty()).then(|| calls.join(" "))
    }

    /// Shows the score and the call for `events` on a phone.
    pub fn tell(&self, phone: &PhoneLink, events: &[Event], words: &Words) {
        let sentence = || events.last().map(|event| words.event(event, &self.state, &self.names(words)));
        phone.show(&self.score_line(words), &self.call(events, words).or_else(sentence).unwrap_or_default());
    }

    /// Whether any piece has stepped.
    pub fn has_steps(&self) -> bool {
        self.events.iter().any(|event| matches!(event.kind, EventKind::Step { .. }))
    }

    /// The rulings so far at this time on its clock.
    pub fn events_until(&self, time: f64) -> &[Event] {
        &self.events[..self.events.partition_point(|event| event.time <= time)]
    }

    /// The names for a rematch, in which whoever fled second flees first.
    pub fn rematch_names(&self) -> [String; 2] {
        [2, 1].map(|half| self.setup.names[self.state.fleeing_in(half)].clone())
    }

    /// The match for export, with or without its pictures.
    pub fn record(&self, words: &Words, with_pictures: bool) -> Record {
        // Drawing is slow, and the page has no picture of a step or a point that nobody could dispute.
        let is_shown = |event: &&Event| {
            let questioned = matches!(self.state.standings[event.id], Standing::Upheld | Standing::Overruled);
            let routine = matches!(event.kind, EventKind::Step { .. } | EventKind::Line { .. });
            with_pictures && (questioned || event.by_players || event.is_close() || !routine)
        };
        let pictured = self.events.iter().filter(is_shown).filter_map(|event| {
            let evidence = self.evidence.get(&event.id)?;
            let before = evidence.before.as_ref().map(|picture| picture.jpeg.clone());
            let after = evidence.after.as_ref().and_then(|picture| picture.drawn(event.measurement.as_ref(), words));
            Some(sonor_report::Picture { event: event.id, before, after })
        });
        Record {
            rules: self.setup.rules.clone(),
            names: self.names(words),
            played: self.played.clone(),
            events: self.events.clone(),
            pictures: pictured.collect(),
            identity: self.id.map(|_| Identity {
                uid: self.stamp.uid.clone(),
                started: self.stamp.started,
                medium: self.setup.medium.code().into(),
                film: self.setup.film.as_ref().map(Film::key),
                players: self.setup.names.clone(),
                computer: self.setup.computer,
                renamed: self.stamp.renamed,
                events: self.events.len(),
            }),
        }
    }
}
