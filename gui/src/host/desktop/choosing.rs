//! Asking for a file: through the desktop's own dialogue, or where there is none on a screen of ours.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use egui::{Key, ScrollArea, Ui};

use super::files::{Chosen, listing};
use crate::host::Wanted;
use crate::look::{Button, Icon, widgets};
use crate::parts::plain_header;
use crate::screens::Screen;
use crate::shell::Shell;

/// What to do with the file.
type Use = fn(&mut Shell, PathBuf);

/// The desktop's dialogue, while it is open.
pub struct Chooser {
    answer: Option<Receiver<Chosen>>,
    then: Use,
}

impl Chooser {
    pub fn new(then: Use) -> Self {
        Self { answer: None, then }
    }

    pub fn is_open(&self) -> bool {
        self.answer.is_some()
    }

    pub fn open(&mut self, shell: &Shell, wanted: Wanted) {
        let title = shell.text(if let Wanted::Backup = wanted { "ui-import" } else { "ui-open" });
        let ((sender, answer), context) = (mpsc::channel(), shell.context.clone());
        let wait = shell.host.devices.choose_file(&title);
        std::thread::spawn(move || {
            sender.send(wait()).ok();
            context.request_repaint();
        });
        self.answer = Some(answer);
    }

    /// Uses the file, once one is chosen.
    pub fn follow(&mut self, shell: &mut Shell) {
        let Some(chosen) = self.answer.as_ref().and_then(|answer| answer.try_recv().ok()) else { return };
        self.answer = None;
        match chosen {
            Chosen::File(path) => (self.then)(shell, path),
            Chosen::NoChooser => shell.push(Folder::new(shell.home.documents_dir(), self.then)),
            Chosen::Nothing => {}
        }
    }
}

struct Folder {
    path: PathBuf,
    entries: Vec<(String, bool)>,
    typed: String,
    then: Use,
}

impl Folder {
    fn new(path: &Path, then: Use) -> Self {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        Self { entries: listing(&path), typed: path.display().to_string(), path, then }
    }
}

impl Screen for Folder {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        plain_header(ui, shell, &shell.text("ui-choose-file"));
        widgets::hint(ui, shell.text("ui-no-chooser"));
        let mut chosen = None;
        widgets::row(ui, |ui| {
            let up = Button::new(shell.text("ui-folder-up")).icon_only(Icon::FolderUp);
            if up.enabled(self.path.parent().is_some()).pressed(ui) {
                chosen = self.path.parent().map(Path::to_owned);
            }
            let field = widgets::field(ui, &mut self.typed, &shell.text("ui-file-path"), "", ui.available_width());
            if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                chosen = Some(self.path.join(self.typed.trim().trim_matches(['"', '\''])));
            }
        });
        let list = ScrollArea::vertical().id_salt(&self.path).auto_shrink(false);
        list.show_rows(ui, Button::HEIGHT, self.entries.len(), |ui, rows| {
            for (name, is_folder) in &self.entries[rows] {
                if Button::new(name).icon(if *is_folder { Icon::Folder } else { Icon::File }).pressed(ui) {
                    chosen = Some(self.path.join(name));
                }
            }
        });
        match chosen {
            Some(path) if path.is_dir() => *self = Self::new(&path, self.then),
            Some(path) => {
                (self.then)(shell, path);
                shell.back();
            }
            None => {}
        }
    }
}
