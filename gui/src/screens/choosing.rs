//! Asking for a file: through the desktop's own dialogue, or where there is none on a screen of ours.

use std::path::{Path, PathBuf};

use egui::{Key, ScrollArea, Ui};

use super::Screen;
use crate::job::Job;
use crate::look::{Button, Icon, widgets};
use crate::output::{Chosen, listing};
use crate::parts::plain_header;
use crate::shell::Shell;

/// What to do with the file.
type Use = fn(&mut Shell, PathBuf);

/// The desktop's dialogue, while it is open.
pub struct Chooser {
    job: Option<Job<Chosen>>,
    then: Use,
}

impl Chooser {
    pub fn new(then: Use) -> Self {
        Self { job: None, then }
    }

    pub fn is_open(&self) -> bool {
        self.job.is_some()
    }

    pub fn open(&mut self, shell: &Shell, title_key: &str) {
        self.job = Some(Job::start(&shell.context, shell.devices.choose_file(&shell.text(title_key))));
    }

    /// Says whether a file was chosen, and used.
    pub fn follow(&mut self, shell: &mut Shell) -> bool {
        match Job::take_finished(&mut self.job) {
            Some(Chosen::File(path)) => {
                (self.then)(shell, path);
                return true;
            }
            Some(Chosen::NoChooser) => shell.push(Folder::new(shell.home.documents_dir(), self.then)),
            Some(Chosen::Nothing) | None => {}
        }
        false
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
        plain_header(ui, shell, "ui-choose-file");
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
