use std::io::{self, Read, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use directories::{ProjectDirs, UserDirs};
use sonor_camera::{PageWords, PhoneOptions};
use sonor_report::{Language, Words};

/// Where Sonor keeps its files.
#[derive(Clone, Debug)]
pub struct Home {
    config: PathBuf,
    data: PathBuf,
    documents: PathBuf,
}

impl Home {
    /// The folder that `SONOR_HOME` names, or else the platform's own folders.
    pub fn find() -> Self {
        if let Some(folder) = std::env::var_os("SONOR_HOME").filter(|folder| !folder.is_empty()) {
            return Self::at(Path::new(&folder));
        }
        let Some((own, user)) = ProjectDirs::from("", "", "sonor").zip(UserDirs::new()) else {
            return Self::at(Path::new(".sonor"));
        };
        let documents = user.document_dir().unwrap_or(user.home_dir()).into();
        Self { config: own.config_dir().into(), data: own.data_dir().into(), documents }
    }

    /// Everything in one folder.
    pub fn at(folder: &Path) -> Self {
        Self { config: folder.into(), data: folder.into(), documents: folder.into() }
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

    /// How to wait for a phone. Its certificate is kept, so that the browser warns only once.
    pub fn phone(&self, address: Option<SocketAddr>) -> PhoneOptions {
        let page = |language: Language| {
            let words = Words::new(language);
            PageWords::new(language.code(), &language.name(), |key| words.get(key))
        };
        let languages = Language::all().into_iter().map(page).collect();
        PhoneOptions { address, folder: Some(self.data.clone()), languages }
    }
}

/// Replaces a file all at once, so that a crash or a full disk leaves the old one whole. Only its owner can read it.
pub(crate) fn replace_file(path: &Path, contents: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(contents.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// Reads a file that people edit. One of over a megabyte is something else, named by mistake.
pub(crate) fn read_small_file(path: &Path) -> io::Result<Vec<u8>> {
    const MOST_BYTES: u64 = 1 << 20;
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MOST_BYTES { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}
