use sonor_core::{EventId, Ruleset, State};

use crate::{Computer, Match, Medium, Setup};

/// All that a session starts from.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Opening {
    /// The match so far.
    pub game: Match,
    /// What to play by if the picture shows the floor game. With `None` the rules stay.
    pub floor_rules: Option<Ruleset>,
    /// Whether it goes into the history.
    pub is_stored: bool,
}

impl Opening {
    /// Goes on with a match from the history.
    pub fn resumed(game: Match) -> Self {
        Self { game, floor_rules: None, is_stored: true }
    }

    /// A new match that goes into no history.
    pub fn exercise(setup: Setup) -> Self {
        Self { game: Match::new(setup), floor_rules: None, is_stored: false }
    }

    /// `game` as it stood before one of its events, to be played on against the computer. Nothing of it is stored.
    pub fn practice(game: &Match, before: EventId, computer: Computer) -> Self {
        let mut opening = Self::exercise(Setup {
            computer: Some(computer),
            medium: Medium::Screen,
            film: None,
            ..game.setup.clone()
        });
        let events = game.events[..before.min(game.events.len())].to_vec();
        (opening.game.state, opening.game.events) = (State::of(&game.setup.rules, &events), events);
        opening
    }
}
