//! Each setting to and from its TOML value.

use serde::Deserialize;
use sonor_core::Game;
use sonor_report::Language;
use sonor_report::edited::value::{Text, switch, word};
use toml_edit::{Array, InlineTable, Value};

use super::{Settings, Theme};
use crate::Placement;

const THEMES: [(Theme, &str); 3] = [(Theme::System, "system"), (Theme::Light, "light"), (Theme::Dark, "dark")];

/// One line of the file.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Setting {
    Language(Text),
    Theme(#[serde(deserialize_with = "word")] Theme),
    Sounds(#[serde(deserialize_with = "switch")] bool),
    Speech(#[serde(deserialize_with = "switch")] bool),
    LearnersAid(#[serde(deserialize_with = "switch")] bool),
    Game(#[serde(deserialize_with = "word")] Game),
    Players([Text; 2]),
    Teams([Text; 2]),
    Camera(Text),
    Lens(Text),
    PlacedByHand { corners: Option<[[f64; 2]; 4]>, lines: Option<[[f64; 2]; 3]> },
}

impl Settings {
    /// Every key with its value, in the file's order.
    pub(super) fn entries(&self) -> [(&'static str, Value); 11] {
        let theme = THEMES.iter().find(|(theme, _)| *theme == self.theme).map_or("system", |(_, name)| name);
        let pairs = |pairs: &[[f64; 2]]| -> Value {
            pairs.iter().map(|pair| Array::from_iter(pair.map(|share| (share * 1e4).round() / 1e4))).collect()
        };
        let marks = self.placement.iter().flat_map(|at| [("corners", pairs(&at.corners)), ("lines", pairs(&at.lines))]);
        [
            ("language", self.language.map_or("system", Language::code).into()),
            ("theme", theme.into()),
            ("sounds", self.sounds.into()),
            ("speech", self.speech.into()),
            ("learners_aid", self.learners_aid.into()),
            ("game", if self.game == Game::Floor { "floor" } else { "table" }.into()),
            ("players", self.players.iter().collect()),
            ("teams", self.teams.iter().collect()),
            ("camera", self.camera.as_str().into()),
            ("lens", self.lens.as_str().into()),
            ("placed_by_hand", marks.collect::<InlineTable>().into()),
        ]
    }

    /// `None` if it can't take that value.
    pub(super) fn set(&mut self, setting: Setting) -> Option<()> {
        match setting {
            Setting::Language(Text(name)) => self.language = language(&name.to_lowercase()).ok()?,
            Setting::Theme(theme) => self.theme = theme,
            Setting::Sounds(on) => self.sounds = on,
            Setting::Speech(on) => self.speech = on,
            Setting::LearnersAid(on) => self.learners_aid = on,
            Setting::Game(game) => self.game = game,
            Setting::Players(names) => self.players = names.map(|name| name.0),
            Setting::Teams(names) => self.teams = names.map(|name| name.0),
            Setting::Camera(Text(camera)) => self.camera = camera,
            Setting::Lens(Text(lens)) => self.lens = lens,
            Setting::PlacedByHand { corners: None, lines: None } => self.placement = None,
            Setting::PlacedByHand { corners, lines } => {
                let (corners, lines) = (corners?, lines?);
                // A mark may lie a little outside the picture.
                let are_near = corners.iter().chain(&lines).flatten().all(|share| (-1.0..=2.0).contains(share));
                self.placement = Some(are_near.then_some(Placement { corners, lines })?);
            }
        }
        Some(())
    }
}

/// By its code or by its own name. `Ok(None)` is the system's.
fn language(word: &str) -> Result<Option<Language>, ()> {
    if matches!(word, "system" | "auto" | "") {
        return Ok(None);
    }
    let by_name = Language::all().into_iter().find(|language| language.name().to_lowercase() == word);
    by_name.or_else(|| Language::from_code(word)).map(Some).ok_or(())
}
