//! Everything in words, through Fluent.

mod coach;
mod errors;
mod events;
pub(crate) mod gaps;
mod rules;

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, LazyLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use sonor_core::{PieceId, Side};

pub(crate) use self::events::value;
use crate::{Language, printable};

type Bundle = FluentBundle<FluentResource>;

/// Centimetres from which a length reads better in centimetres than in millimetres.
const LONG: f64 = 10.0;
/// Centimetres. A piece this wide is a circle of the floor game, where millimetres mean nothing.
const FLOOR_PIECE: f64 = 12.0;

static BUNDLES: LazyLock<HashMap<Language, Arc<Bundle>>> =
    LazyLock::new(|| Language::all().into_iter().map(|language| (language, Arc::new(bundle(language)))).collect());

fn bundle(language: Language) -> Bundle {
    let mut bundle = Bundle::new_concurrent(language.code().parse().into_iter().collect());
    // The marks that isolate right-to-left text show up as boxes in terminals and in the window.
    bundle.set_use_isolating(false);
    for &file in language.files() {
        // A faulty message is left out and falls back to English. A test finds it.
        bundle.add_resource_overriding(FluentResource::try_new(file.into()).unwrap_or_else(|(rest, _)| rest));
    }
    bundle
}

/// The messages of one language. Cheap to make and to clone.
#[derive(Clone)]
pub struct Words {
    language: Language,
    /// Its own, then English.
    bundles: Vec<Arc<Bundle>>,
}

impl fmt::Debug for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Words").field("language", &self.language).finish_non_exhaustive()
    }
}

/// The unit that the lengths of one sentence share.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Millimetres,
    Centimetres,
}

impl Unit {
    fn for_piece(diameter: f64) -> Self {
        if diameter >= FLOOR_PIECE { Self::Centimetres } else { Self::Millimetres }
    }

    fn count(self, centimetres: f64) -> f64 {
        if self == Self::Millimetres { centimetres * 10.0 } else { centimetres }
    }
}

impl Words {
    /// The messages of `language`.
    pub fn new(language: Language) -> Self {
        let bundles =
            [language, Language::default()].into_iter().filter_map(|language| BUNDLES.get(&language)).cloned();
        Self { language, bundles: bundles.collect() }
    }

    /// Their language.
    pub fn language(&self) -> Language {
        self.language
    }

    /// Whether there is a message with this key.
    pub fn has(&self, key: &str) -> bool {
        self.bundles.iter().any(|bundle| bundle.has_message(key))
    }

    /// A message without arguments. An unknown key gives itself.
    pub fn get(&self, key: &str) -> String {
        self.with(key, &[])
    }

    /// A message with arguments. Pass counts as numbers, so that they choose the plural. Text is made [`printable`].
    pub fn with<'a>(&self, key: &str, arguments: &[(&'a str, FluentValue<'a>)]) -> String {
        let plain = |value: &FluentValue<'a>| match value {
            FluentValue::String(text) => printable(text).into(),
            other => other.clone(),
        };
        let arguments: FluentArgs = arguments.iter().map(|(name, value)| (*name, plain(value))).collect();
        let format = |bundle: &Arc<Bundle>| {
            let reworded = cfg!(target_family = "wasm").then(|| bundle.get_message(&format!("browser-{key}")));
            let pattern = reworded.flatten().or_else(|| bundle.get_message(key))?.value()?;
            Some(bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned())
        };
        self.bundles.iter().find_map(format).unwrap_or_else(|| key.into())
    }

    /// A number to one decimal, with the language's own decimal sign and no trailing zero.
    pub fn number(&self, number: f64) -> String {
        // Adding zero turns a negative zero into a plain one.
        ((number * 10.0).round() / 10.0 + 0.0).to_string().replace('.', &self.get("decimal-sign")).replace('-', "−")
    }

    /// A length given in centimetres: "27 mm", or "45.5 cm" for a long one.
    pub fn length(&self, centimetres: f64) -> String {
        self.length_in(centimetres, if centimetres.abs() < LONG { Unit::Millimetres } else { Unit::Centimetres })
    }

    fn length_in(&self, centimetres: f64, unit: Unit) -> String {
        let key = if unit == Unit::Millimetres { "length-mm" } else { "length-cm" };
        self.with(key, &[("number", self.number(unit.count(centimetres)).into())])
    }

    /// A piece's name as a label: "Fugitive 3".
    pub fn piece(&self, piece: PieceId) -> String {
        capitalised(&self.piece_in_sentence(piece))
    }

    fn piece_in_sentence(&self, piece: PieceId) -> String {
        let key = if piece.side == Side::Fugitive { "piece-fugitive" } else { "piece-pursuer" };
        self.with(key, &[("number", piece.number.into())])
    }

    /// A message that may begin with a piece's name.
    fn sentence(&self, key: &str, arguments: &[(&str, FluentValue)]) -> String {
        capitalised(&self.with(key, arguments))
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Minutes and seconds.
pub fn clock(seconds: f64) -> String {
    let seconds = seconds as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// I, II or III.
pub fn numeral(line: u8) -> &'static str {
    match line {
        1 => "I",
        2 => "II",
        _ => "III",
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    /// Each message's key, and the arguments that it uses.
    fn messages(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        let (mut messages, mut key) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
        for line in language.files().iter().flat_map(|file| file.lines()).filter(|line| !line.starts_with('#')) {
            if line.starts_with(|first: char| first.is_ascii_alphabetic()) {
                key = line.split('=').next().unwrap().trim();
                assert!(messages.insert(key, BTreeSet::new()).is_none(), "{language:?} has {key} twice");
            }
            let names = line.split('$').skip(1).filter_map(|rest| rest.split([' ', '}', ',', ')']).next());
            messages.entry(key).or_default().extend(names);
        }
        messages.remove("");
        messages
    }

    #[test]
    fn every_file_is_valid_fluent() {
        for language in Language::all() {
            for &file in language.files() {
                assert_eq!(FluentResource::try_new(file.into()).err().map(|(_, errors)| errors), None, "{language:?}");
            }
        }
    }

    #[test]
    fn every_language_has_every_message_and_no_argument_of_its_own() {
        let english = messages(Language::default());
        assert!(Language::all().len() >= 2 && english.len() > 100);
        for language in Language::all() {
            let own = messages(language);
            let missing: Vec<_> = english.keys().filter(|key| !own.contains_key(*key)).collect();
            assert!(missing.is_empty(), "{language:?} lacks {missing:?}");
            for (key, arguments) in own {
                let given = english.get(key).unwrap_or_else(|| panic!("only {language:?} has {key}"));
                assert!(arguments.is_subset(given), "{key} in {language:?} uses {arguments:?}, not {given:?}");
            }
        }
    }
}
