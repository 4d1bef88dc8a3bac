//! Reading and writing whole files. Every file that Sonor writes goes through [`write_whole`].

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::{Film, Home};

/// Who may read a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Readers {
    /// Only its owner.
    Owner,
    /// Whoever could read the file that it replaces, or any new one.
    Usual,
}

/// Replaces a file whole or not at all, so that a crash or a full disk leaves the old one as it was.
pub(crate) fn write_whole(path: &Path, contents: &[u8], readers: Readers) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A pipe or a device has nothing to lose, and must stay what it is.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return File::options().write(true).open(path)?.write_all(contents);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    // A link stays a link.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let create = |draft: &Path| create_new(draft, if old.is_some() { Readers::Owner } else { readers });
    let mut draft = tempfile::Builder::new().prefix(".sonor-").make_in(path.parent().unwrap_or(&path), create)?;
    draft.as_file_mut().write_all(contents)?;
    if let Some(old) = old.filter(|_| readers == Readers::Usual) {
        // A memory stick's file system has none to keep.
        draft.as_file().set_permissions(old.permissions()).ok();
    }
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// Replaces one of Sonor's own files, which only its owner can read.
pub(crate) fn write_own(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    write_whole(path, contents.as_ref(), Readers::Owner)
}

/// Reads a file of at most so many bytes.
fn read_within(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    if file.metadata()?.len() > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}

/// Reads a file that people edit. One of over a megabyte is something else, named by mistake.
pub(crate) fn read_small_file(path: &Path) -> io::Result<Vec<u8>> {
    read_within(path, 1 << 20)
}

/// The names of the files in a folder.
pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|file| file.file_name().into_string().ok())
        .collect()
}

pub(crate) fn exists(path: &Path) -> bool {
    path.exists()
}

/// Reads a file that is to be imported.
pub(crate) fn read_imported(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    // A pipe doesn't tell its length, and no export is longer than this.
    read_within(path, if path.is_file() { most } else { most / 8 })
}

/// What the history knows the video in this file by.
pub(crate) fn film(path: &Path) -> Option<Film> {
    // Opening a pipe could wait for ever.
    Film::video(File::open(path.is_file().then_some(path)?).ok()?, path.canonicalize().ok()).ok()
}

/// Held by the first running copy of the program. The system lets go of it however that copy ends.
pub(crate) struct Claim {
    _lock: File,
    pub is_second: bool,
}

impl Claim {
    pub fn make(home: &Home) -> io::Result<Self> {
        let lock = File::options().create(true).append(true).open(home.data_dir().join("running.lock"))?;
        Ok(Self { is_second: matches!(lock.try_lock(), Err(TryLockError::WouldBlock)), _lock: lock })
    }
}

/// It holds pictures of the home, so only its owner may read it. On Windows the user's own folders see to that.
pub(crate) fn make_way_for_history(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    create_new(path, Readers::Owner).ok();
    #[cfg(unix)]
    if let Ok(found) = fs::metadata(path) {
        use std::os::unix::fs::PermissionsExt;
        fs::set_permissions(path, fs::Permissions::from_mode(found.permissions().mode() & 0o700)).ok();
    }
    Ok(())
}

#[cfg_attr(not(unix), expect(unused_variables))]
fn create_new(path: &Path, readers: Readers) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    if readers == Readers::Owner {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options.write(true).create_new(true).open(path)
}
