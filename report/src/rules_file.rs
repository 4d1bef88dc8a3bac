//! House rules as a TOML file that people edit by hand.

use serde::{Deserialize, Deserializer};
use sonor_core::{BoardSize, Game, Impossible, Preset, Reaching, Ruleset, Ruling, Side, parse_length};

use crate::edited::value::{number, parsed, read_with, switch, word};
use crate::edited::{Edited, Entry, Slip, plain_word};
use crate::excerpt;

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
    let file = Edited::read(bytes);
    if file.is_newer_than(VERSION) {
        return Err(RulesFileError::Newer);
    }
    if let Some(Slip { line, repeats }) = file.slip {
        return Err(repeats.map_or(RulesFileError::Line(line), |key| RulesFileError::Twice(excerpt(&key))));
    }
    let entries = file.entries();
    let mut stated = entries.iter().map(|entry| rule(entry, &entries)).collect::<Result<Vec<_>, _>>()?;
    // The size gives the game and the tolerances, and the preset the tolerances, unless those are stated.
    stated.sort_by_key(|rule| (!matches!(rule, Rule::Board(_)), !matches!(rule, Rule::Preset(_))));
    let on_floor = stated.iter().any(|rule| matches!(rule, Rule::Game(Game::Floor)));
    let mut rules = if on_floor { Ruleset::floor() } else { Ruleset::default() };
    for rule in stated {
        match rule {
            Rule::Version(_) => {}
            Rule::Board(size) => rules = Ruleset::for_size(size),
            Rule::Preset(preset) => rules = rules.with_preset(preset),
            Rule::Game(game) => rules.game = game,
            Rule::Lines(ruling) => rules.ruling = ruling,
            Rule::Reaching(reaching) => rules.reaching = reaching,
            Rule::Large(side) => rules.large = side,
            Rule::Fugitives(count) => rules.fugitives = count,
            Rule::Pursuers(count) => rules.pursuers = count,
            Rule::Valued(valued) => rules.valued = valued,
            Rule::StepTolerance(length) => rules.step_tolerance = length,
            Rule::ContactTolerance(length) => rules.contact_tolerance = length,
        }
    }
    rules.validate()?;
    if entries.is_empty() { Err(RulesFileError::Empty) } else { Ok(rules) }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Rule {
    Version(
        #[serde(deserialize_with = "number")]
        #[expect(dead_code, reason = "it only has to be a number")]
        f64,
    ),
    Game(#[serde(deserialize_with = "word")] Game),
    Board(#[serde(deserialize_with = "parsed")] BoardSize),
    Lines(#[serde(deserialize_with = "parsed")] Ruling),
    Reaching(#[serde(deserialize_with = "word")] Reaching),
    Large(#[serde(deserialize_with = "side")] Side),
    Fugitives(#[serde(deserialize_with = "count")] u8),
    Pursuers(#[serde(deserialize_with = "count")] u8),
    Valued(#[serde(deserialize_with = "switch")] bool),
    Preset(#[serde(deserialize_with = "preset")] Preset),
    StepTolerance(#[serde(deserialize_with = "length")] f64),
    ContactTolerance(#[serde(deserialize_with = "length")] f64),
}

fn rule(entry: &Entry, all: &[Entry]) -> Result<Rule, RulesFileError> {
    let Some(&(key, example)) = SETTINGS.iter().find(|(known, _)| *known == entry.key) else {
        return Err(RulesFileError::UnknownKey(excerpt(&entry.key)));
    };
    if all.iter().any(|other| other.key == key && other.typed() != entry.typed()) {
        return Err(RulesFileError::Twice(excerpt(&entry.written)));
    }
    entry.read().ok_or_else(|| RulesFileError::Value { key: key.into(), value: excerpt(&entry.typed()), example })
}

fn side<'de, D: Deserializer<'de>>(from: D) -> Result<Side, D::Error> {
    read_with(from, |text| match plain_word(text).as_str() {
        "fugitive" | "fugitives" => Some(Side::Fugitive),
        "pursuer" | "pursuers" => Some(Side::Pursuer),
        _ => None,
    })
}

fn preset<'de, D: Deserializer<'de>>(from: D) -> Result<Preset, D::Error> {
    let named = || ["standard", "small_children", "strict"].into_iter().zip(Preset::ALL);
    read_with(from, |text| named().find(|(name, _)| *name == plain_word(text)).map(|(_, preset)| preset))
}

/// Too many is left for the rules to refuse, which know the limit.
fn count<'de, D: Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
    let count = number(from)?;
    if count.fract() == 0.0 { Ok(count as u8) } else { Err(serde::de::Error::custom("no whole number")) }
}

/// A bare number could be millimetres or centimetres, so it is no length. Zero is zero in both.
fn length<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    read_with(from, |text| parse_length(text, 1.0).filter(|&length| Some(length) == parse_length(text, 0.1)))
}
