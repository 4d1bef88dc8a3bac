//! Asking before something is lost for good.

use egui::{Id, Ui};

use crate::look::{Button, HEADING, Icon, widgets};
use crate::shell::Shell;

/// Gives whether to delete `what`, once the players have answered.
pub fn ask_to_delete(ui: &Ui, shell: &Shell, title: &str, what: String) -> Option<bool> {
    let ((delete, keep), dismissed) = widgets::dialog(ui, "delete", 520.0, |ui| {
        widgets::title(ui, shell.text(title), HEADING - 2.0);
        ui.label(what);
        let width = widgets::share(ui, 2);
        widgets::row(ui, |ui| {
            let keep = Button::new(shell.text("ui-keep")).width(width).pressed(ui);
            (Button::new(shell.text("ui-delete-yes")).icon(Icon::Trash2).primary().width(width).pressed(ui), keep)
        })
    });
    (delete || keep || dismissed).then_some(delete)
}

/// The button that clears what is known of the set. Says whether the players have confirmed that.
pub fn forget_set_button(ui: &mut Ui, shell: &Shell) -> bool {
    let id = Id::unique("is asking to forget");
    let is_asking = Button::new(shell.text("ui-forget-set")).icon(Icon::Trash2).pressed_wide(ui)
        || ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let answer = is_asking.then(|| ask_to_delete(ui, shell, "ui-forget-title", shell.text("ui-forget-what"))).flatten();
    ui.data_mut(|data| data.insert_temp(id, is_asking && answer.is_none()));
    answer == Some(true)
}
