use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use sonor_session::Backup;

use crate::shell::Shell;

/// Nobody sees a dialogue and closes it as soon as this.
const TOO_SOON: Duration = Duration::from_millis(700);
/// Entries of a folder that are listed, at most.
const MOST_LISTED: usize = 5000;

/// What came of asking the desktop for a file.
pub enum Chosen {
    /// This one.
    File(PathBuf),
    /// None: the dialogue was closed.
    Nothing,
    /// The desktop has no such dialogue.
    NoChooser,
}

/// Puts up the desktop's dialogue. What it gives waits for the answer.
pub fn choose_file(title: &str) -> Box<dyn FnOnce() -> Chosen + Send> {
    let (began, dialogue) = (Instant::now(), rfd::AsyncFileDialog::new().set_title(title).pick_file());
    // A dialogue that can't be shown answers as one that was closed does.
    Box::new(move || match pollster::block_on(dialogue) {
        Some(file) => Chosen::File(file.path().into()),
        None if began.elapsed() < TOO_SOON => Chosen::NoChooser,
        None => Chosen::Nothing,
    })
}

/// What a folder holds, each with whether it is a folder: those first, then by name.
pub fn listing(folder: &Path) -> Vec<(String, bool)> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_LISTED);
    let named = entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path().is_dir())));
    let mut listed: Vec<_> = named.filter(|(name, _)| !name.starts_with('.')).collect();
    listed.sort_by_key(|(name, is_folder)| (!is_folder, name.to_lowercase()));
    listed
}

/// Writes a new file among the user's documents, and says where it is or why it isn't.
pub fn save_document(shell: &Shell, stem: &str, ending: &str, contents: &[u8]) {
    let path = shell.home.new_document(stem, ending);
    if shell.done(shell.home.write_output(&path, contents)).is_some() {
        shell.notices.succeeded(shell.about("ui-saved-as", &path.display().to_string()), Some(opening(shell, path)));
    }
}

/// The same with a backup.
pub fn save_backup(shell: &Shell, backup: &Backup) {
    let path = shell.home.new_document("sonor", "backup");
    if shell.done(shell.home.write_private(&path, &backup.bytes)).is_some() {
        let about = [("count", backup.matches.into()), ("path", path.display().to_string().into())];
        let folder = path.parent().map(|folder| opening(shell, folder.into()));
        shell.notices.succeeded(shell.words.with("backup-done", &about), folder);
    }
}

/// A way to open a file in the program that the desktop has for it, which may be slow to say that there is none.
fn opening(shell: &Shell, path: PathBuf) -> Box<dyn FnOnce()> {
    let (complain, why) =
        (shell.notices.answerer(&shell.context), shell.about("ui-cannot-open", &path.display().to_string()));
    let open = move || std::path::absolute(&path).and_then(open::that).unwrap_or_else(|_| complain(why));
    Box::new(|| drop(std::thread::spawn(open)))
}
