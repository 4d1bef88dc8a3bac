use std::io;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;
use sonor_report::{Language, Words};

use super::MatchId;

/// Why matches can't be stored or read.
#[derive(Clone, Debug, PartialEq, thiserror::Error, serde::Serialize, serde::Deserialize)]
#[error("{}", self.describe(&Words::new(Language::default())))]
pub struct StoreError {
    fault: Fault,
    path: PathBuf,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) enum Fault {
    Full,
    ReadOnly,
    Damaged,
    Newer,
    SecondCopy,
    NoSuchMatch,
    /// The rest of the history is sound.
    DamagedMatch(MatchId),
    Other(String),
}

impl StoreError {
    pub(super) fn new(fault: Fault, path: &Path) -> Self {
        Self { fault, path: path.into() }
    }

    /// Whether it is only that one match can't be read.
    pub fn is_of_one_match(&self) -> bool {
        matches!(self.fault, Fault::DamagedMatch(_))
    }

    /// The cause, and what to do about it.
    pub fn describe(&self, words: &Words) -> String {
        let (key, detail) = match &self.fault {
            Fault::Full => ("store-full", ""),
            Fault::ReadOnly => ("store-read-only", ""),
            Fault::Damaged => ("store-damaged", ""),
            Fault::Newer => ("store-newer", ""),
            Fault::SecondCopy => ("store-second-copy", ""),
            Fault::NoSuchMatch => ("store-no-such-match", ""),
            Fault::DamagedMatch(id) => return words.with("store-damaged-match", &[("number", id.to_string().into())]),
            Fault::Other(detail) => ("store-failed", detail.as_str()),
        };
        words.with(key, &[("path", self.path.display().to_string().into()), ("detail", detail.to_owned().into())])
    }
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        match (error.sqlite_error_code(), error) {
            (Some(ErrorCode::DiskFull), _) => Self::Full,
            (Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied), _) => Self::ReadOnly,
            (Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase), _) => Self::Damaged,
            (_, rusqlite::Error::QueryReturnedNoRows) => Self::NoSuchMatch,
            (_, error) => Self::Other(error.to_string()),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::Full,
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => Self::ReadOnly,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<serde_json::Error> for Fault {
    fn from(_: serde_json::Error) -> Self {
        Self::Damaged
    }
}
