use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sonor_calibration::{Lens, StoredLens};
use sonor_report::{Words, decode_text};

use crate::Home;
use crate::platform::{read_small_file, write_own};
use crate::rulebook::escape;

const VERSION: u32 = 1;
/// The longest name, in characters.
const LONGEST_NAME: usize = 40;

/// The lenses measured on this computer, by name.
#[derive(Clone, Debug)]
pub struct Lenses {
    folder: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct LensFile {
    version: u32,
    picture: (u32, u32),
    lens: Lens,
}

/// Why a lens can't be read or saved.
#[derive(Debug)]
pub enum LensError {
    /// There is no such file, and no lens by that name.
    Missing(String),
    /// The file can't be read or written.
    File(PathBuf, io::Error),
    /// It holds no lens.
    Damaged(PathBuf),
    /// A later version of the program wrote it.
    Newer(PathBuf),
}

impl LensError {
    /// The cause, and what to do about it.
    pub fn describe(&self, words: &Words) -> String {
        let (key, path, detail) = match self {
            Self::Missing(name) => return words.with("lens-missing", &[("name", name.clone().into())]),
            Self::File(path, error) => ("lens-file", path, error.to_string()),
            Self::Damaged(path) => ("lens-damaged", path, String::new()),
            Self::Newer(path) => ("lens-newer", path, String::new()),
        };
        words.with(key, &[("path", path.display().to_string().into()), ("detail", detail.into())])
    }
}

impl Lenses {
    /// The lenses in `home`.
    pub fn new(home: &Home) -> Self {
        Self { folder: home.config_dir().join("lenses") }
    }

    /// Saves a lens in place of any by that name, and says where.
    pub fn save(&self, name: &str, StoredLens { picture, lens }: StoredLens) -> Result<PathBuf, LensError> {
        let (path, text) =
            (self.path_of(name), serde_json::to_string_pretty(&LensFile { version: VERSION, picture, lens }));
        let written = text.map_err(io::Error::from).and_then(|text| write_own(&path, text + "\n"));
        written.map_err(|error| LensError::File(path.clone(), error))?;
        Ok(path)
    }

    /// The lens saved by this name in any letter case, or else the one in this file.
    pub fn find(&self, name_or_file: &str) -> Result<StoredLens, LensError> {
        let paths = [self.path_of(name_or_file), name_or_file.into()];
        read(paths.iter().find(|path| path.is_file()).ok_or_else(|| LensError::Missing(name_or_file.to_owned()))?)
    }

    fn path_of(&self, name: &str) -> PathBuf {
        let name: String = name.trim().to_lowercase().chars().take(LONGEST_NAME).collect();
        self.folder.join(format!("{}.json", escape(&name)))
    }
}

fn read(path: &Path) -> Result<StoredLens, LensError> {
    let bytes = read_small_file(path).map_err(|error| LensError::File(path.into(), error))?;
    let value: serde_json::Value = serde_json::from_str(&decode_text(&bytes)).unwrap_or_default();
    if value["version"].as_u64().is_some_and(|version| version > VERSION.into()) {
        return Err(LensError::Newer(path.into()));
    }
    let stored = serde_json::from_value(value).map(|LensFile { picture, lens, .. }| StoredLens { picture, lens });
    stored.ok().filter(StoredLens::is_possible).ok_or_else(|| LensError::Damaged(path.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = include_str!("../tests/fixtures/lens-1.json");

    fn read_text(text: &str) -> Result<StoredLens, LensError> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        read(file.path())
    }

    #[test]
    fn the_first_version_still_reads_and_saves_by_any_name() {
        let stored = read_text(VERSION_1).unwrap();
        let lens = Lens { focal: 536.5, centre: [342.25, 234.5].into(), k1: -0.28, k2: 0.08 };
        assert_eq!(stored, StoredLens { picture: (640, 480), lens });
        assert_eq!(read_text(&format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"))).unwrap(), stored);

        let folder = tempfile::tempdir().unwrap();
        let lenses = Lenses::new(&Home::at(folder.path()));
        assert_eq!(lenses.save("../Зала", stored).unwrap().parent().unwrap(), folder.path().join("lenses"));
        assert_eq!(lenses.find("../зала").unwrap(), stored);
        assert!(matches!(lenses.find("other"), Err(LensError::Missing(_))));
    }

    #[test]
    fn other_files_are_refused_with_their_reason() {
        assert!(matches!(read_text(r#"{"version": 2}"#), Err(LensError::Newer(_))));
        for text in ["", "[]", &VERSION_1[..40], &VERSION_1.replace("536.5", "0"), &VERSION_1.replace("640", "0")] {
            assert!(matches!(read_text(text), Err(LensError::Damaged(_))), "{text}");
        }
    }
}
