use std::path::{Path, PathBuf};

use directories::ProjectDirs;

/// Where Sonor keeps its files.
#[derive(Clone, Debug)]
pub struct Home {
    config: PathBuf,
    data: PathBuf,
}

impl Home {
    /// The folder that `SONOR_HOME` names, or else the platform's own folders.
    pub fn find() -> Self {
        if let Some(folder) = std::env::var_os("SONOR_HOME").filter(|folder| !folder.is_empty()) {
            return Self::at(Path::new(&folder));
        }
        match ProjectDirs::from("", "", "sonor") {
            Some(folders) => Self { config: folders.config_dir().into(), data: folders.data_dir().into() },
            None => Self::at(Path::new(".sonor")),
        }
    }

    /// Everything in one folder.
    pub fn at(folder: &Path) -> Self {
        Self { config: folder.into(), data: folder.into() }
    }

    /// For what a user may edit: settings, house rules and lenses. It may not exist yet.
    pub fn config_dir(&self) -> &Path {
        &self.config
    }

    /// For the matches. It may not exist yet.
    pub fn data_dir(&self) -> &Path {
        &self.data
    }
}
