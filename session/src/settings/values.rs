//! Each setting to and from its TOML value, read as leniently as can be done without guessing.

use sonor_core::Game;
use sonor_report::Language;
use toml_edit::{Array, InlineTable, Value};

use super::{Settings, Theme};
use crate::Placement;

const GAMES: [(Game, &str); 2] = [(Game::Table, "table"), (Game::Floor, "floor")];
const THEMES: [(Theme, &str); 3] = [(Theme::System, "system"), (Theme::Light, "light"), (Theme::Dark, "dark")];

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

    /// `None` if there is no such key, or it can't take that value.
    pub(super) fn set(&mut self, key: &str, value: &Value) -> Option<()> {
        match key {
            "language" => self.language = language(&word(value)?).ok()?,
            "theme" => self.theme = THEMES.iter().find(|(_, name)| word(value).as_deref() == Some(name))?.0,
            "sounds" => self.sounds = switch(value)?,
            "speech" => self.speech = switch(value)?,
            "learners_aid" => self.learners_aid = switch(value)?,
            "game" => self.game = GAMES.iter().find(|(_, name)| word(value).as_deref() == Some(name))?.0,
            "players" => self.players = each(value, text)?,
            "teams" => self.teams = each(value, text)?,
            "camera" => self.camera = text(value)?,
            "lens" => self.lens = text(value)?,
            "placed_by_hand" => {
                let marks = value.as_inline_table()?;
                let pair = |pair: &Value| each(pair, share);
                self.placement = match (marks.get("corners"), marks.get("lines")) {
                    (None, None) => None,
                    (corners, lines) => Some(Placement { corners: each(corners?, pair)?, lines: each(lines?, pair)? }),
                };
            }
            _ => return None,
        }
        Some(())
    }
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(|text| text.trim().to_owned()).or_else(|| value.as_integer().map(|number| number.to_string()))
}

fn word(value: &Value) -> Option<String> {
    text(value).map(|text| text.to_lowercase())
}

fn switch(value: &Value) -> Option<bool> {
    value.as_bool().or_else(|| match word(value)?.as_str() {
        "true" | "yes" | "on" | "1" | "так" => Some(true),
        "false" | "no" | "off" | "0" | "ні" => Some(false),
        _ => None,
    })
}

/// A share of the picture. A mark may lie a little outside it.
fn share(value: &Value) -> Option<f64> {
    value
        .as_float()
        .or_else(|| value.as_integer().map(|whole| whole as f64))
        .filter(|share| (-1.0..=2.0).contains(share))
}

fn each<T, const N: usize>(value: &Value, read: impl Fn(&Value) -> Option<T>) -> Option<[T; N]> {
    value.as_array()?.iter().map(read).collect::<Option<Vec<T>>>()?.try_into().ok()
}

/// By its code or by its own name. `Ok(None)` is the system's.
fn language(word: &str) -> Result<Option<Language>, ()> {
    if matches!(word, "system" | "auto" | "") {
        return Ok(None);
    }
    let by_name = Language::all().into_iter().find(|language| language.name().to_lowercase() == word);
    by_name.or_else(|| Language::from_code(word)).map(Some).ok_or(())
}
