//! The larger parts that several screens share.

mod case;
mod deleting;
mod dispute;
mod doubts;
mod feed;
mod handle;
mod inspector;
mod loupe;
mod measuring;
mod mender;
mod names;
mod placer;
mod scoreboard;
mod zoom;

pub use case::{Case, Verdict};
pub use deleting::{ask_to_delete, forget_set_button};
pub use feed::{feed, look_of};
pub use handle::{handle, spot};
pub use inspector::{Inspector, Scene};
pub use mender::Mender;
pub use names::Names;
pub use placer::{Placed, Placer};
pub use scoreboard::{Scoreboard, role_icon};

use egui::{Key, Label, RichText, Ui};

use crate::look::{Button, HEADING, Icon, LARGE, Palette, Shape, bold, is_small, widgets};
use crate::shell::Shell;

/// A screen's top row: the way back, its title, and its own buttons from the right. Says whether to go back.
///
/// In an upright window the buttons have a row to themselves.
pub fn header(ui: &mut Ui, shell: &Shell, title: &str, buttons: impl FnOnce(&mut Ui)) -> bool {
    if Shape::of(ui) != Shape::Upright {
        return one_row_header(ui, shell, title, buttons);
    }
    let leave = bare_header(ui, shell, title);
    widgets::row(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        widgets::from_right(ui, buttons);
    });
    leave
}

/// The same, with buttons that are small enough to stay beside the title.
pub fn one_row_header(ui: &mut Ui, shell: &Shell, title: &str, buttons: impl FnOnce(&mut Ui)) -> bool {
    widgets::row(ui, |ui| {
        let back = Button::new(shell.text("ui-back")).key(Key::Escape);
        let leave = if is_small(ui) { back.icon_only(Icon::ArrowLeft) } else { back.icon(Icon::ArrowLeft) }.pressed(ui);
        widgets::from_right(ui, |ui| {
            buttons(ui);
            if is_small(ui) {
                return widgets::fitted(ui, ui.available_rect_before_wrap(), title, LARGE - 2.0, Palette::of(ui).ink);
            }
            let size = if title.chars().count() > 36 { HEADING - 6.0 } else { HEADING };
            widgets::row(ui, |ui| ui.add(Label::new(RichText::new(title).font(bold(size))).truncate()));
        });
        leave
    })
}

/// The same, with none.
pub fn bare_header(ui: &mut Ui, shell: &Shell, title: &str) -> bool {
    one_row_header(ui, shell, title, |_| {})
}

/// The top row of a screen that has no buttons there, and is simply left.
pub fn plain_header(ui: &mut Ui, shell: &Shell, title: &str) {
    if bare_header(ui, shell, title) {
        shell.back();
    }
}

/// The button that takes back a correction of a picture. Says whether it was pressed.
pub fn undo_button(ui: &mut Ui, shell: &Shell, is_enabled: bool) -> bool {
    Button::new(shell.text("ui-undo-correction")).icon_only(Icon::Undo2).key(Key::U).enabled(is_enabled).pressed(ui)
}

/// Tools in rows, of which one is in hand.
fn toolbox<T: Copy + PartialEq>(ui: &mut Ui, shell: &Shell, in_hand: &mut T, tools: &[(T, Icon, &str)]) {
    let in_a_row = if !is_small(ui) {
        2
    } else if tools.len() > 4 {
        3
    } else {
        4
    };
    for row in tools.chunks(in_a_row) {
        widgets::row(ui, |ui| {
            let width = widgets::share(ui, in_a_row);
            for &(tool, icon, key) in row {
                if Button::new(shell.text(key)).terse(icon).chosen(*in_hand == tool).width(width).pressed(ui) {
                    *in_hand = tool;
                }
            }
        });
    }
}
