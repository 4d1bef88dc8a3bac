use std::io;
use std::path::PathBuf;

use sonor_report::edited::{Edited, plain_word};
use sonor_report::{Words, excerpt};
use toml_edit::Item;

use super::Settings;
use crate::Home;
use crate::platform::{read_small_file, write_own};

const VERSION: u32 = 1;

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
        self.read().map_or_else(|problem| (Settings::default(), vec![problem]), |file| Self::understood(&file))
    }

    /// The settings in a file from elsewhere.
    pub(crate) fn settings_in(bytes: &[u8]) -> Settings {
        Self::understood(&Edited::read(bytes)).0
    }

    fn understood(file: &Edited) -> (Settings, Vec<SettingsProblem>) {
        let (mut settings, mut problems) = (Settings::default(), Vec::from_iter(unwritable(file)));
        for entry in file.entries().into_iter().filter(|entry| entry.key != "version") {
            if entry.read().and_then(|setting| settings.set(setting)).is_none() && !file.is_newer_than(VERSION) {
                problems.push(SettingsProblem::Key(excerpt(&entry.written)));
            }
        }
        (settings, problems)
    }

    /// Writes what differs between `old` and `new`, and whatever the file lacks.
    pub fn save(&self, old: &Settings, new: &Settings) -> Result<(), SettingsProblem> {
        let text = Self::changed(self.read()?, old, new)?;
        write_own(&self.0, text).map_err(|error| SettingsProblem::File(error.to_string()))
    }

    /// A whole file with just these settings.
    pub(crate) fn text_of(settings: &Settings) -> String {
        Self::changed(Edited::read(&[]), settings, settings).unwrap_or_default()
    }

    fn changed(file: Edited, old: &Settings, new: &Settings) -> Result<String, SettingsProblem> {
        unwritable(&file).map_or(Ok(()), Err)?;
        let mut document = file.document;
        let changes = old.entries().into_iter().zip(new.entries());
        let changes = changes.map(|((_, old), (key, new))| (key, old.to_string() != new.to_string(), new));
        for (key, changed, value) in std::iter::once(("version", false, i64::from(VERSION).into())).chain(changes) {
            if document.iter().all(|(written, _)| plain_word(written) != key) {
                document[key] = Item::Value(value);
                continue;
            }
            // One setting may be there in several spellings.
            for (_, item) in document.iter_mut().filter(|(written, _)| changed && plain_word(written) == key) {
                let mut value = value.clone();
                *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
                *item = Item::Value(value);
            }
        }
        Ok(document.to_string())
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

    fn read(&self) -> Result<Edited, SettingsProblem> {
        match read_small_file(&self.0) {
            Ok(bytes) => Ok(Edited::read(&bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Edited::read(&[])),
            Err(error) => Err(SettingsProblem::File(error.to_string())),
        }
    }
}

/// Why writing to it would lose something.
fn unwritable(file: &Edited) -> Option<SettingsProblem> {
    let broken = file.slip.as_ref().map(|slip| SettingsProblem::Line(slip.line));
    file.is_newer_than(VERSION).then_some(SettingsProblem::Newer).or(broken)
}
