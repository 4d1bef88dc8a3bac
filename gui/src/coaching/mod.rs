//! Playing against the computer and learning from it.

mod again;
mod graph;
mod lesson;
mod opponent;
mod practice;
mod question;
mod review;

use egui::{Rect, Ui};
pub use lesson::Lesson;
pub use opponent::Opponent;
pub use practice::Pace;
pub use question::what_would_you_play;
pub use review::review_button;

use crate::look::widgets;

/// The rest of the page, as room for a board and for what is said of it: beside it, or so high below it.
fn board_and_panel(ui: &Ui, height: f32) -> (Rect, Rect) {
    let page = ui.available_rect_before_wrap();
    widgets::beside(ui, page, 400.0, height / page.height())
}
