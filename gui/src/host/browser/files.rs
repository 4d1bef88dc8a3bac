//! Files from the gallery, and to the share sheet.

use std::path::{Path, PathBuf};

use sonor_session::Backup;
use sonor_session::errand::Rehearse;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::host::Wanted;
use crate::shell::Shell;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    #[wasm_bindgen(js_name = chooseFile)]
    fn choose_file(accept: &str, is_taken_now: bool);
    /// Its name, in a folder called `photo` if it is one.
    #[wasm_bindgen(js_name = takeChosen)]
    fn take_chosen() -> Option<String>;
    #[wasm_bindgen(js_name = shareFile)]
    fn share_file(name: &str, contents: &[u8]);
}

pub fn is_photo(path: &Path) -> bool {
    path.starts_with("photo")
}

/// The browser's own way to choose a file.
pub struct Chooser {
    then: fn(&mut Shell, PathBuf),
    has_asked: bool,
}

impl Chooser {
    pub fn new(then: fn(&mut Shell, PathBuf)) -> Self {
        Self { then, has_asked: false }
    }

    /// Not every browser says when its dialogue is closed, and none opens two.
    #[expect(clippy::unused_self, reason = "a desktop's knows")]
    pub fn is_open(&self) -> bool {
        false
    }

    pub fn open(&mut self, shell: &Shell, wanted: Wanted) {
        self.has_asked = true;
        if !matches!(wanted, Wanted::Backup) {
            shell.backstage.send(Rehearse());
        }
        match wanted {
            Wanted::PhotoOrVideo => choose_file("image/*,video/*", false),
            Wanted::NewPhoto => choose_file("image/*", true),
            Wanted::Backup => choose_file("", false),
        }
    }

    /// Uses the file, once one is chosen.
    pub fn follow(&mut self, shell: &mut Shell) {
        if let Some(path) = self.has_asked.then(take_chosen).flatten() {
            (self.then)(shell, path.into());
        }
    }
}

/// The browser shows where it went.
pub fn save_document(_: &Shell, stem: &str, ending: &str, contents: &[u8]) {
    share_file(&format!("{stem}.{ending}"), contents);
}

pub fn save_backup(shell: &Shell, backup: &Backup) {
    save_document(shell, "sonor", "backup", &backup.bytes);
    let about = [("count", backup.matches.into()), ("path", "sonor.backup".into())];
    shell.notices.succeeded(shell.words.with("backup-done", &about), None);
}
