use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::shell::Shell;

/// Writes a new file among the user's documents, and says where it is or why it isn't.
pub fn save_document(shell: &mut Shell, stem: &str, ending: &str, contents: &[u8]) {
    let folder = shell.home.documents_dir();
    match write_new(folder, stem, ending, contents) {
        Ok(path) => shell.notices.saved(shell.about("ui-saved-as", &path.display().to_string()), path),
        Err(error) => shell.notices.warn(shell.words.cannot_write(folder, error)),
    }
}

/// Numbers the name if it is taken: no file is ever replaced.
fn write_new(folder: &Path, stem: &str, ending: &str, contents: &[u8]) -> io::Result<PathBuf> {
    std::fs::create_dir_all(folder)?;
    let mut path = folder.join(format!("{stem}.{ending}"));
    for copy in (2..u32::MAX).map(|number| folder.join(format!("{stem} ({number}).{ending}"))) {
        if !path.exists() {
            break;
        }
        path = copy;
    }
    File::create_new(&path)?.write_all(contents).inspect_err(|_| drop(std::fs::remove_file(&path)))?;
    Ok(path)
}

/// Opens a file in the program that the desktop has for it.
pub fn open_in_desktop(path: &Path) {
    let opener = match std::env::consts::OS {
        "windows" => "explorer",
        "macos" => "open",
        _ => "xdg-open",
    };
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    std::thread::spawn(move || Command::new(opener).arg(path).status());
}
