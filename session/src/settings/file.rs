use std::io;
use std::path::PathBuf;

use sonor_report::{Words, decode_text};
use toml_edit::{DocumentMut, Item};

use super::Settings;
use crate::Home;
use crate::home::{read_small_file, replace_file};

const VERSION: i64 = 1;

/// The settings on disk. Saving changes only what the user changed, and keeps comments and unknown keys.
#[derive(Clone, Debug)]
pub struct SettingsFile(PathBuf);

/// What is wrong with the settings file. The program goes on with the usual value of whatever it can't read.
#[derive(Clone, Debug, PartialEq)]
pub enum SettingsProblem {
    /// The file can't be read or written, for this reason.
    File(String),
    /// This line is no TOML. The file is not written to until it is mended.
    Line(usize),
    /// This key is unknown, or can't take its value.
    Key(String),
    /// A newer Sonor wrote the file. It is read as far as it is understood, and not written to.
    Newer,
}

impl SettingsFile {
    /// The file in `home`.
    pub fn new(home: &Home) -> Self {
        Self(home.config_dir().join("settings.toml"))
    }

    /// The settings as far as they can be read, and what stood in the way.
    pub fn load(&self) -> (Settings, Vec<SettingsProblem>) {
        let (mut settings, mut problems) = (Settings::default(), Vec::new());
        let (document, broken_line) = match self.read() {
            Ok(read) => read,
            Err(problem) => return (settings, vec![problem]),
        };
        problems.extend(broken_line.map(SettingsProblem::Line));
        for (key, item) in document.iter().filter(|(key, _)| plain(key) != "version") {
            if item.clone().into_value().ok().and_then(|value| settings.set(&plain(key), &value)).is_none() {
                problems.push(SettingsProblem::Key(key.to_owned()));
            }
        }
        (settings, if is_newer(&document) { vec![SettingsProblem::Newer] } else { problems })
    }

    /// Writes what differs between `old` and `new`, and whatever the file lacks.
    pub fn save(&self, old: &Settings, new: &Settings) -> Result<(), SettingsProblem> {
        let mut document = match self.read()? {
            (_, Some(line)) => return Err(SettingsProblem::Line(line)),
            (document, _) if is_newer(&document) => return Err(SettingsProblem::Newer),
            (document, _) => document,
        };
        let changes = old.entries().into_iter().zip(new.entries());
        let changes = changes.map(|((_, old), (key, new))| (key, old.to_string() != new.to_string(), new));
        for (key, changed, value) in std::iter::once(("version", false, VERSION.into())).chain(changes) {
            if document.iter().all(|(written, _)| plain(written) != key) {
                document[key] = Item::Value(value);
                continue;
            }
            // One setting may be there in several spellings.
            for (_, item) in document.iter_mut().filter(|(written, _)| changed && plain(written) == key) {
                let mut value = value.clone();
                *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
                *item = Item::Value(value);
            }
        }
        replace_file(&self.0, &document.to_string()).map_err(|error| SettingsProblem::File(error.to_string()))
    }

    /// The cause, and what to do about it.
    pub fn describe(&self, problem: &SettingsProblem, words: &Words) -> String {
        let (key, detail) = match problem {
            SettingsProblem::File(why) => ("settings-file", why.clone()),
            SettingsProblem::Line(line) => ("settings-line", line.to_string()),
            SettingsProblem::Key(key) => ("settings-key", key.clone()),
            SettingsProblem::Newer => ("settings-newer", String::new()),
        };
        words.with(key, &[("path", self.0.display().to_string().into()), ("detail", detail.into())])
    }

    /// The document, and the first line that had to be left out of it.
    fn read(&self) -> Result<(DocumentMut, Option<usize>), SettingsProblem> {
        let text = match read_small_file(&self.0) {
            Ok(bytes) => decode_text(&bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            Err(error) => return Err(SettingsProblem::File(error.to_string())),
        };
        if let Ok(document) = text.parse() {
            return Ok((document, None));
        }
        // Entry by entry, so that one slip doesn't cost the other settings.
        let (mut kept, mut broken_line) = (String::new(), None);
        for (index, line) in text.replace("\r\n", "\n").split(['\n', '\r']).take(MOST_MENDED_LINES).enumerate() {
            match readings(line).map(|line| format!("{kept}{line}\n")).find(|text| text.parse::<DocumentMut>().is_ok())
            {
                Some(text) => kept = text,
                None => broken_line = broken_line.or(Some(index + 1)),
            }
        }
        let too_long = (text.lines().count() > MOST_MENDED_LINES).then_some(MOST_MENDED_LINES);
        Ok((kept.parse().unwrap_or_default(), broken_line.or(too_long)))
    }
}

/// Mending reparses the file at each line, and no settings file is near this long.
const MOST_MENDED_LINES: usize = 200;

/// A line as it stands, with a word processor's quotes and spaces made plain, and with a bare value quoted.
fn readings(line: &str) -> impl Iterator<Item = String> {
    let plain = line.replace(['“', '”', '„', '«', '»'], "\"").replace('\u{a0}', " ").replace('\u{1a}', "");
    let quoted = plain.split_once('=').filter(|(_, value)| !value.contains(['"', '\'', '[', '{', '#']));
    let quoted = quoted.map(|(key, value)| format!("{key}= '{}'", value.trim()));
    [line.to_owned(), plain].into_iter().chain(quoted)
}

fn plain(key: &str) -> String {
    key.trim().to_lowercase().replace(['-', ' '], "_")
}

fn is_newer(document: &DocumentMut) -> bool {
    let version = document.iter().find(|(key, _)| plain(key) == "version").map(|(_, item)| item);
    let number = |item: &Item| item.as_integer().or_else(|| item.as_str()?.trim().parse().ok());
    version.and_then(number).is_some_and(|version| version > VERSION)
}
