//! The files that go into a backup beside the matches, and come back from one.

use std::path::PathBuf;

use super::Application;
use crate::platform::{MEASURES_LENSES, exists, names_in, read_small_file, write_own};
use crate::rulebook::escape;
use crate::{Home, KeptFile, Merged, Notice, Settings, SettingsFile};

const SETTINGS: &str = "settings.toml";
/// The rules in force, and what is known of the set.
const SINGLE_FILES: [&str; 3] = ["table-rules.toml", "floor-rules.toml", "set.json"];
/// The folders of things saved by name, and how their files' names end.
const FOLDERS: [(&str, &str); 2] = [("rules", ".toml"), ("lenses", ".json")];

impl Application {
    /// The house rules, the lenses, what is known of the set and the settings.
    ///
    /// The camera is left out: it belongs to this computer, and its address may hold a password.
    pub fn kept_files(&self) -> Vec<KeptFile> {
        let in_folder = |(folder, _): (&'static str, _)| {
            names_in(&self.home.config_dir().join(folder)).into_iter().map(move |file| format!("{folder}/{file}"))
        };
        let names = SINGLE_FILES.map(String::from).into_iter().chain(FOLDERS.into_iter().flat_map(in_folder));
        let read = |name: String| Some(KeptFile { bytes: read_small_file(&place_of(&self.home, &name)?).ok()?, name });
        let mut files: Vec<KeptFile> = names.filter_map(read).collect();
        let settings = Settings { camera: String::new(), placement: None, ..self.settings.clone() };
        if settings != Settings::default() {
            files.push(KeptFile { name: SETTINGS.into(), bytes: SettingsFile::text_of(&settings).into() });
        }
        files
    }

    /// Of the files from an [import](crate::Records::import), takes those that are missing.
    pub fn take_files(&mut self, (mut merged, files): (Merged, Vec<KeptFile>)) -> Merged {
        for KeptFile { name, bytes } in files {
            let Some(path) = place_of(&self.home, &name).filter(|path| !exists(path)) else { continue };
            if name == SETTINGS {
                // A file from elsewhere doesn't choose what this computer connects to.
                let theirs = SettingsFile::settings_in(&bytes);
                let lens = if MEASURES_LENSES { theirs.lens.clone() } else { String::new() };
                self.settings = Settings { camera: self.settings.camera.clone(), lens, placement: None, ..theirs };
                merged.files += usize::from(self.remember());
            } else {
                let written = write_own(&path, bytes).map_err(|error| Notice::CannotWrite(path, error));
                merged.files += usize::from(self.records.noting(written).is_some());
            }
        }
        merged
    }
}

/// Where the file that a backup calls `name` belongs. `None` for any name that Sonor wouldn't give.
fn place_of(home: &Home, name: &str) -> Option<PathBuf> {
    let is_known = match name.split_once('/') {
        None => name == SETTINGS || SINGLE_FILES.contains(&name),
        Some((folder, file)) => {
            let bare = file.replace('%', "");
            escape(&bare) == bare && FOLDERS.iter().any(|(known, ending)| folder == *known && file.ends_with(ending))
        }
    };
    is_known.then(|| home.config_dir().join(name))
}
