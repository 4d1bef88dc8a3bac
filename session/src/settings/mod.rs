//! What the window remembers, in a TOML file that people may edit.

mod file;
mod values;

pub use file::{SettingsFile, SettingsProblem};
use sonor_core::Game;
use sonor_report::{Language, Words};

use crate::Placement;

/// Light or dark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    /// As the desktop is.
    #[default]
    System,
    /// Dark on light.
    Light,
    /// Light on dark.
    Dark,
}

/// The user's choices.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// `None` follows the system.
    pub language: Option<Language>,
    /// Light or dark.
    pub theme: Theme,
    /// Whether steps, points, captures and faults each make their sound.
    pub sounds: bool,
    /// Whether calls are spoken.
    pub speech: bool,
    /// Whether the board shows where a piece may step, and whom the pursuer can reach.
    pub learners_aid: bool,
    /// Which game is played next.
    pub game: Game,
    /// Who played the table game last.
    pub players: [String; 2],
    /// Who played the floor game last.
    pub teams: [String; 2],
    /// The camera, as `sonor referee` would take it. Empty until one is chosen.
    pub camera: String,
    /// The name of a lens measured with `sonor lens`, or empty.
    pub lens: String,
    /// Where the board was last marked by hand.
    pub placement: Option<Placement>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            theme: Theme::System,
            sounds: true,
            speech: true,
            learners_aid: false,
            game: Game::Table,
            players: Default::default(),
            teams: Default::default(),
            camera: String::new(),
            lens: String::new(),
            placement: None,
        }
    }
}

impl Settings {
    /// The messages in the chosen language.
    pub fn words(&self) -> Words {
        Words::new(self.language.unwrap_or_else(Language::system))
    }
}
