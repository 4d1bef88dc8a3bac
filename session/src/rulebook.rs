use std::fmt::Write;
use std::io;
use std::path::{Path, PathBuf};

use sonor_core::{Game, Ruleset};
use sonor_report::{RulesFileError, Words, read_rules, write_rules};

use crate::platform::{exists, names_in, read_small_file, remove_file, rename, write_own};
use crate::{Home, Notice};

/// The house rules on this computer: those in force in the window, and those saved by name.
#[derive(Clone, Debug)]
pub struct Rulebook {
    folder: PathBuf,
}

/// Why rules can't be read or saved.
#[derive(Debug)]
pub enum RulebookError {
    /// There is no such file, and no rules are saved by that name.
    Missing(String),
    /// The file can't be read or written.
    File(PathBuf, io::Error),
    /// What it says can't be understood, or played by.
    Contents(PathBuf, RulesFileError),
}

impl RulebookError {
    /// The cause, and what to do about it.
    pub fn describe(&self, words: &Words) -> String {
        let (path, detail) = match self {
            Self::Missing(name) => return words.with("rulebook-missing", &[("name", name.clone().into())]),
            Self::File(path, error) => (path, error.to_string()),
            Self::Contents(path, error) => (path, words.rules_file_error(error)),
        };
        words.with("rulebook-unusable", &[("path", path.display().to_string().into()), ("detail", detail.into())])
    }
}

impl Rulebook {
    /// The longest name, in characters. Even in the widest script it makes a file name that every system allows.
    pub const LONGEST_NAME: usize = 40;

    /// The rulebook in `home`.
    pub fn new(home: &Home) -> Self {
        Self { folder: home.config_dir().join("rules") }
    }

    /// The rules that the window plays `game` by, unless they are the printed ones.
    pub fn in_force(&self, game: Game) -> Result<Option<Ruleset>, RulebookError> {
        let path = self.path_in_force(game);
        Ok(exists(&path).then(|| read(&path)).transpose()?.filter(|rules| rules.game == game))
    }

    /// Remembers the rules to play by. A file there that can't be understood is set aside, not lost.
    pub fn put_in_force(&self, rules: &Ruleset) -> Result<(), RulebookError> {
        let path = self.path_in_force(rules.game);
        if self.in_force(rules.game).is_err() {
            let aside = path.with_extension("unreadable.toml");
            rename(&path, &aside).map_err(|error| RulebookError::File(aside, error))?;
        }
        write(&path, rules)
    }

    /// The names of the saved rules, in order.
    pub fn names(&self) -> Vec<String> {
        let name = |file: &String| file.strip_suffix(".toml").map(unescape);
        let mut names: Vec<String> = names_in(&self.folder).iter().filter_map(name).collect();
        names.sort_by_key(|name| name.to_lowercase());
        names
    }

    /// The rules saved by this name, in any letter case.
    pub fn named(&self, name: &str) -> Result<Ruleset, RulebookError> {
        let path = self.path_of(name);
        if exists(&path) { read(&path) } else { Err(RulebookError::Missing(name.to_owned())) }
    }

    /// The rules in a file, or else those saved by that name.
    pub fn find(&self, file_or_name: &Path) -> Result<Ruleset, RulebookError> {
        // Not `is_file`, for it may be a pipe.
        let is_file = file_or_name.exists() && !file_or_name.is_dir();
        if is_file { read(file_or_name) } else { self.named(&file_or_name.to_string_lossy()) }
    }

    /// Saves rules by name. Gives the word that they replaced others by that name, if they did.
    pub fn save(&self, name: &str, rules: &Ruleset) -> Result<Option<Notice>, RulebookError> {
        let path = self.path_of(name);
        let is_other = exists(&path) && read(&path).ok().as_ref() != Some(rules);
        write(&path, rules)?;
        Ok(is_other.then(|| Notice::RulesReplaced(unescape(&path.file_stem().unwrap_or_default().to_string_lossy()))))
    }

    /// Forgets the rules saved by this name.
    pub fn delete(&self, name: &str) -> Result<(), RulebookError> {
        let path = self.path_of(name);
        remove_file(&path).map_err(|error| RulebookError::File(path, error))
    }

    fn path_in_force(&self, game: Game) -> PathBuf {
        self.folder.with_file_name(if game == Game::Floor { "floor-rules.toml" } else { "table-rules.toml" })
    }

    fn path_of(&self, name: &str) -> PathBuf {
        let name: String = name.trim().chars().take(Self::LONGEST_NAME).collect();
        let known = self.names().into_iter().find(|known| known.to_lowercase() == name.to_lowercase());
        self.folder.join(format!("{}.toml", escape(&known.unwrap_or(name))))
    }
}

fn read(path: &Path) -> Result<Ruleset, RulebookError> {
    let bytes = read_small_file(path).map_err(|error| RulebookError::File(path.into(), error))?;
    read_rules(&bytes).map_err(|error| RulebookError::Contents(path.into(), error))
}

fn write(path: &Path, rules: &Ruleset) -> Result<(), RulebookError> {
    write_own(path, write_rules(rules)).map_err(|error| RulebookError::File(path.into(), error))
}

/// What no file name may hold on some system, and the escape itself.
const RESERVED: &str = r#"/\:*?"<>|%"#;

pub(crate) fn escape(name: &str) -> String {
    name.chars().filter(|c| !c.is_control()).fold(String::new(), |mut escaped, c| {
        if RESERVED.contains(c) {
            write!(escaped, "%{:02X}", u32::from(c)).ok();
        } else {
            escaped.push(c);
        }
        escaped
    })
}

fn unescape(escaped: &str) -> String {
    RESERVED.chars().fold(escaped.to_owned(), |name, c| name.replace(&escape(&c.to_string()), &c.to_string()))
}
