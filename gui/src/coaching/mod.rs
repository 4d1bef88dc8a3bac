//! Playing against the computer and learning from it. Each screen also fits a narrow upright window.

mod again;
mod graph;
mod lesson;
mod opponent;
mod practice;
mod question;
mod review;

use egui::{Key, Label, Rect, RichText, Ui};
pub use lesson::Lesson;
pub use opponent::Opponent;
pub use practice::Pace;
pub use question::what_would_you_play;
pub use review::review_button;

use crate::look::{Button, HEADING, Icon, LARGE, bold, widgets};
use crate::shell::Shell;

fn is_upright(rect: Rect) -> bool {
    rect.width() < rect.height()
}

/// A top row with the way back, and a title that has room even on a phone.
fn header(ui: &mut Ui, shell: &Shell, title: &str) {
    let is_narrow = is_upright(ui.available_rect_before_wrap());
    widgets::row(ui, |ui| {
        let back = Button::new(shell.text("ui-back")).key(Key::Escape);
        if if is_narrow { back.icon_only(Icon::ArrowLeft) } else { back.icon(Icon::ArrowLeft) }.pressed(ui) {
            shell.back();
        }
        ui.add(Label::new(RichText::new(title).font(bold(if is_narrow { LARGE - 2.0 } else { HEADING }))).truncate());
    });
}

/// The rest of the page, as room for a board and for what is said of it: beside it, or so high below it.
fn board_and_panel(ui: &Ui, height: f32) -> (Rect, Rect) {
    let page = ui.available_rect_before_wrap();
    if is_upright(page) { widgets::cut_bottom(page, height) } else { widgets::cut_right(page, 400.0) }
}
