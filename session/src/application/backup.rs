//! Everything that a family has, to one file and back.

use std::io;
use std::path::{Path, PathBuf};

use super::Application;
use crate::files::{Readers, read_small_file, read_within, write_own};
use crate::rulebook::escape;
use crate::{Backup, Home, KeptFile, Merged, Notice, Settings, SettingsFile};

const SETTINGS: &str = "settings.toml";
const RULES_IN_FORCE: [&str; 2] = ["table-rules.toml", "floor-rules.toml"];
/// The folders of things saved by name, and how their files' names end.
const FOLDERS: [(&str, &str); 2] = [("rules", ".toml"), ("lenses", ".json")];

impl Application {
    /// The matches with their pictures, the house rules, the lenses and the settings.
    ///
    /// The camera is left out: it belongs to this computer, and its address may hold a password.
    pub fn backup(&self) -> Result<Backup, Notice> {
        let in_folder = |(folder, _): (&'static str, _)| {
            let files = std::fs::read_dir(self.home.config_dir().join(folder)).into_iter().flatten().flatten();
            files.filter_map(move |file| Some(format!("{folder}/{}", file.file_name().to_str()?)))
        };
        let names = RULES_IN_FORCE.map(String::from).into_iter().chain(FOLDERS.into_iter().flat_map(in_folder));
        let read = |name: String| Some(KeptFile { bytes: read_small_file(&place_of(&self.home, &name)?).ok()?, name });
        let mut files: Vec<KeptFile> = names.filter_map(read).collect();
        let settings = Settings { camera: String::new(), placement: None, ..self.settings.clone() };
        if settings != Settings::default() {
            files.push(KeptFile { name: SETTINGS.into(), bytes: SettingsFile::text_of(&settings).into() });
        }
        let backup = self.history()?.backup(&files)?;
        backup.damaged.iter().for_each(|error| self.note(error.clone().into()));
        Ok(backup)
    }

    /// Writes a [backup](Self::backup) that only its owner can read, and says how many matches it holds.
    pub fn backup_to(&self, path: &Path) -> Result<usize, Notice> {
        let backup = self.backup()?;
        self.home.write(path, &backup.bytes, Readers::Owner)?;
        Ok(backup.matches)
    }

    /// Merges a backup, a `matches.sqlite` or an exported match. Of a backup's files, it takes those that are missing.
    pub fn import(&mut self, bytes: &[u8]) -> Result<Merged, Notice> {
        let (mut merged, files) = self.store()?.import(bytes)?;
        for KeptFile { name, bytes } in files {
            let Some(path) = place_of(&self.home, &name).filter(|path| !path.exists()) else { continue };
            if name == SETTINGS {
                // A file from elsewhere doesn't choose what this computer connects to.
                let theirs = SettingsFile::settings_in(&bytes);
                self.settings = Settings { camera: self.settings.camera.clone(), placement: None, ..theirs };
                merged.files += usize::from(self.remember());
            } else {
                let written = write_own(&path, bytes).map_err(|error| Notice::CannotWrite(path, error));
                merged.files += usize::from(self.noting(written).is_some());
            }
        }
        Ok(merged)
    }

    /// [Imports](Self::import) a file.
    pub fn import_from(&mut self, path: &Path) -> Result<Merged, Notice> {
        // A pipe doesn't tell its length, and no export is longer than this.
        let most = if path.is_file() { Backup::MOST_BYTES } else { Backup::MOST_BYTES / 8 };
        let bytes = read_within(path, most).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => Notice::ImportTooLarge,
            _ => Notice::CannotRead(path.into(), error),
        })?;
        self.import(&bytes)
    }
}

/// Where the file that a backup calls `name` belongs. `None` for any name that Sonor wouldn't give.
fn place_of(home: &Home, name: &str) -> Option<PathBuf> {
    let is_known = match name.split_once('/') {
        None => name == SETTINGS || RULES_IN_FORCE.contains(&name),
        Some((folder, file)) => {
            let bare = file.replace('%', "");
            escape(&bare) == bare && FOLDERS.iter().any(|(known, ending)| folder == *known && file.ends_with(ending))
        }
    };
    is_known.then(|| home.config_dir().join(name))
}
