//! House rules as a TOML file that people edit by hand.

use std::collections::BTreeMap;

use sonor_core::{BoardSize, Game, Impossible, Preset, Reaching, Ruleset, Side, parse_length};
use toml::{Table, Value};

use crate::decode_text;

const VERSION: u32 = 1;

/// Each setting, with examples of what it takes.
const SETTINGS: [(&str, &str); 12] = [
    ("version", "1"),
    ("game", "table, floor"),
    ("board", "30x42, A3, 4.5x6.3m"),
    ("lines", "auto, classic, traditional, 10/20/35"),
    ("reaching", "touching, wholly past"),
    ("large", "pursuer, fugitives"),
    ("fugitives", "1 … 9"),
    ("pursuers", "1 … 3"),
    ("valued", "true, false"),
    ("preset", "standard, small children, strict"),
    ("step_tolerance", "2 mm, 8 cm"),
    ("contact_tolerance", "1 mm, 4 cm"),
];

/// Why a file of house rules can't be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RulesFileError {
    /// It is larger than [`Self::MOST_BYTES`].
    #[error("the file is too large to be house rules")]
    TooLarge,
    /// It has no setting.
    #[error("the file has no rules in it")]
    Empty,
    /// A later version of the program wrote it.
    #[error("these rules were saved by a newer Sonor")]
    Newer,
    /// This line is no setting.
    #[error("line {0} is not of the form name = value")]
    Line(usize),
    /// This setting has two different values.
    #[error("{0} is set twice")]
    Twice(String),
    /// There is no such setting.
    #[error("there is no rule called {0}; the rules are {all}", all = keys())]
    UnknownKey(String),
    /// A setting's value can't be read.
    #[error("{key} can't be \"{value}\"; write it like one of these: {example}")]
    Value {
        /// The setting.
        key: String,
        /// What the file says.
        value: String,
        /// What it could say.
        example: &'static str,
    },
    /// No game can be played by these rules.
    #[error(transparent)]
    Impossible(#[from] Impossible),
}

impl RulesFileError {
    /// The largest file that is read. Real ones are a hundredth of it.
    pub const MOST_BYTES: usize = 64 * 1024;
}

pub(crate) fn keys() -> String {
    SETTINGS.map(|(key, _)| key).join(", ")
}

/// The file for a ruleset, with every setting written out.
pub fn write_rules(rules: &Ruleset) -> String {
    let quoted = |text: &dyn std::fmt::Display| format!("\"{text}\"");
    let tolerance = |centimetres: f64| match rules.game {
        Game::Table => format!("\"{} mm\"", (centimetres * 1e4).round() / 1e3),
        Game::Floor => format!("\"{centimetres} cm\""),
    };
    let values = [
        Some(VERSION.to_string()),
        Some(quoted(&if rules.game == Game::Table { "table" } else { "floor" })),
        Some(quoted(&rules.size)),
        Some(quoted(&rules.ruling)),
        Some(quoted(&if rules.reaching == Reaching::Touching { "touching" } else { "wholly past" })),
        Some(quoted(&if rules.large == Side::Pursuer { "pursuer" } else { "fugitives" })),
        Some(rules.fugitives.to_string()),
        Some(rules.pursuers.to_string()),
        Some(rules.valued.to_string()),
        // The tolerances themselves stand for the preset.
        None,
        Some(tolerance(rules.step_tolerance)),
        Some(tolerance(rules.contact_tolerance)),
    ];
    let line = |((key, example), value): ((&str, &str), Option<String>)| {
        let setting = format!("{key} = {}", value?);
        Some(if key == "version" { setting + "\n" } else { format!("{setting:<30} # {example}\n") })
    };
    SETTINGS.into_iter().zip(values).filter_map(line).collect()
}

/// Reads house rules. A setting that is left out keeps its default.
pub fn read_rules(bytes: &[u8]) -> Result<Ruleset, RulesFileError> {
    if bytes.len() > RulesFileError::MOST_BYTES {
        return Err(RulesFileError::TooLarge);
    }
    let file = Settings::read(&decode(bytes))?;
    if file.get("version", number)?.is_some_and(|version| version > f64::from(VERSION)) {
        return Err(RulesFileError::Newer);
    }
    if let Some(unknown) = file.0.keys().find(|key| SETTINGS.iter().all(|(known, _)| known != key)) {
        return Err(RulesFileError::UnknownKey(unknown.clone()));
    }
    let game = file.choice("game", &[("table", Game::Table), ("floor", Game::Floor)])?;
    let printed = if game == Some(Game::Floor) { BoardSize::FLOOR } else { BoardSize::TABLE };
    let presets =
        [("standard", Preset::Standard), ("small_children", Preset::SmallChildren), ("strict", Preset::Strict)];
    let base = Ruleset::for_size(file.get("board", |text| text.parse().ok())?.unwrap_or(printed))
        .with_preset(file.choice("preset", &presets)?.unwrap_or(Preset::Standard));

    let count = |text: &str| number(text).filter(|count| count.fract() == 0.0).map(|count| count as u8);
    // A bare number could be millimetres or centimetres, so it comes out as no number. Zero is zero in both.
    let length = |text: &str| parse_length(text, 1.0).filter(|&length| Some(length) == parse_length(text, 0.1));
    let reachings = [("touching", Reaching::Touching), ("wholly_past", Reaching::WhollyPast)];
    let sides = [
        ("pursuer", Side::Pursuer),
        ("pursuers", Side::Pursuer),
        ("fugitive", Side::Fugitive),
        ("fugitives", Side::Fugitive),
    ];
    let yes_or_no = [
        ("true", true),
        ("yes", true),
        ("on", true),
        ("1", true),
        ("false", false),
        ("no", false),
        ("off", false),
        ("0", false),
    ];
    let rules = Ruleset {
        game: game.unwrap_or(base.game),
        size: base.size,
        ruling: file.get("lines", |text| text.parse().ok())?.unwrap_or(base.ruling),
        reaching: file.choice("reaching", &reachings)?.unwrap_or(base.reaching),
        large: file.choice("large", &sides)?.unwrap_or(base.large),
        fugitives: file.get("fugitives", count)?.unwrap_or(base.fugitives),
        pursuers: file.get("pursuers", count)?.unwrap_or(base.pursuers),
        valued: file.choice("valued", &yes_or_no)?.unwrap_or(base.valued),
        step_tolerance: file.get("step_tolerance", length)?.unwrap_or(base.step_tolerance),
        contact_tolerance: file.get("contact_tolerance", length)?.unwrap_or(base.contact_tolerance),
    };
    rules.validate()?;
    Ok(rules)
}

/// With the quotes and spaces that word processors put in made plain.
fn decode(bytes: &[u8]) -> String {
    let text = decode_text(bytes).replace(['\u{200b}', '\u{1a}'], "");
    text.replace(['“', '”', '„', '«', '»', '‘', '’'], "\"").replace('\u{a0}', " ")
}

fn number(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok()
}

/// Lower case, with words joined by `_` however they were parted.
fn as_word(text: &str) -> String {
    text.to_lowercase().split([' ', '-', '_']).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_")
}

/// A TOML value as someone would have typed it without quotes or brackets.
fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().into(),
        Value::Array(parts) => {
            parts.iter().map(as_text).collect::<Vec<_>>().join(if parts.len() == 2 { "x" } else { "/" })
        }
        other => other.to_string(),
    }
}

struct Settings(BTreeMap<String, String>);

impl Settings {
    fn read(text: &str) -> Result<Self, RulesFileError> {
        let pairs = match text.parse::<Table>() {
            Ok(table) => table.iter().map(|(key, value)| (key.clone(), as_text(value))).collect(),
            Err(_) => Self::read_loosely(text)?,
        };
        let mut settings = BTreeMap::new();
        for (key, value) in pairs {
            if settings.insert(as_word(&key), value.clone()).is_some_and(|earlier| earlier != value) {
                return Err(RulesFileError::Twice(key));
            }
        }
        if settings.is_empty() { Err(RulesFileError::Empty) } else { Ok(Self(settings)) }
    }

    /// For what isn't quite TOML: missing quotes, a decimal comma, a colon for the equals sign.
    fn read_loosely(text: &str) -> Result<Vec<(String, String)>, RulesFileError> {
        let bare =
            |part: &str| part.trim().trim_end_matches([',', ';']).trim_matches(['"', '\'', '[', ']', ' ']).to_owned();
        let lines =
            (1..).zip(text.lines()).map(|(number, line)| (number, line.split('#').next().unwrap_or(line).trim()));
        let setting = |(number, line): (usize, &str)| {
            line.split_once(['=', ':']).map(|(key, value)| (bare(key), bare(value))).ok_or(RulesFileError::Line(number))
        };
        lines.filter(|(_, line)| !line.is_empty()).map(setting).collect()
    }

    fn get<T>(&self, key: &str, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>, RulesFileError> {
        let example = SETTINGS.iter().find(|(known, _)| *known == key).map_or("", |(_, example)| example);
        let read = |value: &String| {
            read(value).ok_or_else(|| RulesFileError::Value { key: key.into(), value: value.clone(), example })
        };
        self.0.get(key).map(read).transpose()
    }

    fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>, RulesFileError> {
        self.get(key, |text| choices.iter().find(|(name, _)| *name == as_word(text)).map(|&(_, choice)| choice))
    }
}
