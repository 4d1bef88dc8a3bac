//! A desktop's folders, and the files that the user asks for there.

use std::fs::File;
use std::io::Read;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use directories::{ProjectDirs, UserDirs};
use sonor_camera::{PageWords, PhoneOptions};
use sonor_report::{Language, Words};

use super::files::{Readers, write_whole};
use crate::store::SQLITE_MARK;
use crate::{Home, Notice};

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
        Self { config: own.config_dir().into(), data: own.data_dir().into(), documents, seed: None }
    }

    /// Writes a file that the user asked for, whole or not at all. It never replaces a history or Sonor's own files.
    pub fn write_output(&self, path: &Path, contents: &[u8]) -> Result<(), Notice> {
        self.write(path, contents, Readers::Usual)
    }

    /// A name among the user's documents that no file has yet.
    pub fn new_document(&self, stem: &str, ending: &str) -> PathBuf {
        std::fs::create_dir_all(&self.documents).ok();
        let copies = (2..u32::MAX).map(|number| format!("{stem} ({number}).{ending}"));
        let mut paths = std::iter::once(format!("{stem}.{ending}")).chain(copies).map(|name| self.documents.join(name));
        paths.find(|path| !path.exists()).unwrap_or_default()
    }

    /// The same for one that only its owner can read.
    pub fn write_private(&self, path: &Path, contents: &[u8]) -> Result<(), Notice> {
        self.write(path, contents, Readers::Owner)
    }

    fn write(&self, path: &Path, contents: &[u8], readers: Readers) -> Result<(), Notice> {
        if self.is_own(path) || is_database(path) {
            return Err(Notice::OwnFile(path.into()));
        }
        write_whole(path, contents, readers).map_err(|error| Notice::CannotWrite(path.into(), error))
    }

    fn is_own(&self, path: &Path) -> bool {
        let path = path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_default();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
        let is_in = |own: &Path| folder.is_some() && own.canonicalize().ok() == folder;
        let is_data = name.starts_with("matches.sqlite") || ["running.lock", "phone-certificate.pem"].contains(&&*name);
        (is_in(&self.data) && is_data)
            || (is_in(&self.config)
                && ["settings.toml", "set.json", "table-rules.toml", "floor-rules.toml"].contains(&&*name))
            || ["rules", "lenses"].iter().any(|kept| is_in(&self.config.join(kept)))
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

/// As the history of another `SONOR_HOME` is.
fn is_database(path: &Path) -> bool {
    let mut head = [0; SQLITE_MARK.len()];
    path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok() && head == *SQLITE_MARK
}
