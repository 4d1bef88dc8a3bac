//! TOML files that people edit by hand: house rules and settings.
//!
//! [`Edited::read`] forgives what editors and fingers do to the syntax. Each [`Entry`] is then given to `serde`, with
//! the forgiving readers of [`value`].

pub mod value;

use serde::de::DeserializeOwned;
use toml_edit::{DocumentMut, Item, Value};

use crate::decode_text;

/// Mending reparses the file at each entry, and no real one has near so many.
const MOST_MENDED: usize = 200;

/// A file, as far as it can be read.
pub struct Edited {
    /// What it says, with its comments, for writing back.
    pub document: DocumentMut,
    /// The first line that had to be left out.
    pub slip: Option<Slip>,
}

/// A line that is left out, by its number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slip {
    /// Counted from 1.
    pub line: usize,
    /// Its key, if it can be read and an earlier line gives that key another value.
    pub repeats: Option<String>,
}

/// One setting.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Its key as it is written.
    pub written: String,
    /// Its key as a [`plain_word`].
    pub key: String,
    value: serde_json::Value,
}

impl Edited {
    /// Reads a file. Where it isn't quite TOML it is read a line at a time, so that one slip costs nothing else.
    pub fn read(bytes: &[u8]) -> Self {
        let text = decode_text(bytes).replace("\r\n", "\n").replace('\r', "\n");
        let text = text.replace(['\u{feff}', '\u{200b}', '\u{1a}'], "");
        if let Ok(document) = text.parse() {
            return Self { document, slip: None };
        }
        let (mut kept, mut slip, mut mended) = (String::new(), None, 0);
        for (line, text) in (1..).zip(text.lines()) {
            if text.trim().is_empty() || text.trim_start().starts_with('#') {
                kept.extend(text.trim().chars().filter(|letter| !letter.is_control()).chain(['\n']));
                continue;
            }
            mended += 1;
            if mended > MOST_MENDED {
                slip = slip.or(Some(Slip { line, repeats: None }));
                break;
            }
            if let Err(repeats) = append(&mut kept, text) {
                slip = slip.or(Some(Slip { line, repeats }));
            }
        }
        Self { document: kept.parse().unwrap_or_default(), slip }
    }

    /// The settings, in the file's order.
    pub fn entries(&self) -> Vec<Entry> {
        entries(&self.document)
    }

    /// Whether the file says that its format is later than `version`.
    pub fn is_newer_than(&self, version: u32) -> bool {
        let stated = self.entries().into_iter().filter(|entry| entry.key == "version");
        stated.filter_map(|entry| value::number(&entry.value).ok()).any(|stated| stated > f64::from(version))
    }
}

impl Entry {
    /// As the variant of `T` that its key names.
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        T::deserialize(serde_json::json!({ &self.key: self.value })).ok()
    }

    /// Its value as someone would type it, without quotes or brackets.
    pub fn typed(&self) -> String {
        value::typed(&self.value)
    }
}

/// Lower case, with words joined by `_` however they were parted.
pub fn plain_word(text: &str) -> String {
    let parted = text.to_lowercase().replace(['-', '_'], " ");
    parted.split_whitespace().collect::<Vec<_>>().join("_")
}

/// Adds a line to those that are kept. Fails with its key if it contradicts one of them.
fn append(kept: &mut String, line: &str) -> Result<(), Option<String>> {
    let parsed = |text: String| text.parse::<DocumentMut>().ok().map(|alone| (text, entries(&alone)));
    let (line, alone) = readings(line).find_map(parsed).ok_or(None)?;
    if format!("{kept}{line}\n").parse::<DocumentMut>().is_ok() {
        kept.extend([&line, "\n"]);
        return Ok(());
    }
    let (entry, earlier) = (alone.first().ok_or(None)?, entries(&kept.parse().unwrap_or_default()));
    let is_the_same = earlier.iter().any(|earlier| earlier.key == entry.key && earlier.typed() == entry.typed());
    if is_the_same { Ok(()) } else { Err(Some(entry.written.clone())) }
}

/// A line as it stands, with a word processor's quotes and spaces made plain, with its key mended, and its value too.
fn readings(line: &str) -> impl Iterator<Item = String> {
    let plain = line.replace(['“', '”', '„', '«', '»', '‘', '’'], "\"").replace('\u{a0}', " ");
    let bare = |part: &str| {
        Value::from(part.trim().trim_end_matches([',', ';']).trim_matches(['"', '\'', '[', ']', ' ', '\t']))
    };
    let mended = plain.split_once(['=', ':']).filter(|(key, _)| !key.contains('#')).map(|(key, rest)| {
        // A camera's password may have a # in it.
        let note = if rest.contains("://") { rest.find(" #") } else { rest.find('#') };
        let (value, note) = rest.split_at(note.unwrap_or(rest.len()));
        let key = toml_edit::Key::new(bare(key).as_str().unwrap_or_default());
        [format!("{key} ={rest}"), format!("{key} = {} {note}", bare(value)).trim_end().to_owned()]
    });
    [line.to_owned(), plain].into_iter().chain(mended.into_iter().flatten())
}

fn entries(document: &DocumentMut) -> Vec<Entry> {
    let entry = |(key, item): (&str, &Item)| Entry {
        written: key.into(),
        key: plain_word(key),
        value: item.clone().into_value().map_or(serde_json::Value::Null, |value| for_serde(&value)),
    };
    document.iter().map(entry).collect()
}

fn for_serde(value: &Value) -> serde_json::Value {
    match value {
        Value::String(text) => text.value().as_str().into(),
        Value::Integer(number) => (*number.value()).into(),
        Value::Float(number) => (*number.value()).into(),
        Value::Boolean(switch) => (*switch.value()).into(),
        Value::Datetime(time) => time.value().to_string().into(),
        Value::Array(values) => values.iter().map(for_serde).collect(),
        Value::InlineTable(table) => table.iter().map(|(key, value)| (plain_word(key), for_serde(value))).collect(),
    }
}
