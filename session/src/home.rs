use std::path::{Path, PathBuf};

/// Where Sonor keeps its files.
#[derive(Clone, Debug)]
pub struct Home {
    pub(crate) config: PathBuf,
    pub(crate) data: PathBuf,
    pub(crate) documents: PathBuf,
    pub(crate) seed: Option<u64>,
}

impl Home {
    /// Everything in one folder.
    pub fn at(folder: &Path) -> Self {
        Self { config: folder.into(), data: folder.into(), documents: folder.into(), seed: None }
    }

    /// A home in which the computer always plays the same way.
    pub fn seeded(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// For what a user may edit: settings, house rules and lenses. It may not exist yet.
    pub fn config_dir(&self) -> &Path {
        &self.config
    }

    /// For the matches. It may not exist yet.
    pub fn data_dir(&self) -> &Path {
        &self.data
    }

    /// For what the window exports and prints: the user's documents.
    pub fn documents_dir(&self) -> &Path {
        &self.documents
    }
}
