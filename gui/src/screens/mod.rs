//! A file for each screen but the match's own.

mod board_size;
mod history;
mod house_rules;
mod photo;
mod preferences;
mod printing;
mod replay;
mod rules_form;
mod welcome;

use std::path::PathBuf;

pub use board_size::BoardSizeScreen;
use egui::Ui;
pub use house_rules::HouseRules;
pub use preferences::Preferences;
pub use replay::Replay;
pub use welcome::Welcome;

use sonor_session::errand::RecogniseVideo;

use crate::shell::Shell;
use crate::table::Table;

pub trait Screen {
    /// Draws it, while it is on top.
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell);

    /// Does what must go on even while it is covered or the window is hidden.
    fn tick(&mut self, _shell: &mut Shell) {}

    /// It is on top again.
    fn uncovered(&mut self, _shell: &mut Shell) {}
}

/// Measures a photo, or referees a video.
pub fn open_file(shell: &Shell, path: PathBuf) {
    if crate::host::is_photo(&path) {
        shell.push(photo::PhotoScreen::new(shell, path));
    } else {
        shell.after(RecogniseVideo(path.clone()), |shell, (film, earlier)| {
            shell.push(Table::video(shell, shell.opening_of_video(film, earlier), path));
        });
    }
}
