//! The larger parts that several screens share.

mod camera_picker;
mod case;
mod dispute;
mod doubts;
mod feed;
mod handle;
mod inspector;
mod measuring;
mod mender;
mod names;
mod phone_code;
mod placer;
mod previews;
mod scoreboard;
mod zoom;

pub use camera_picker::{CameraPicker, Picked};
pub use case::{Case, Verdict};
pub use feed::{feed, look_of};
pub use handle::{handle, spot};
pub use inspector::{Inspector, Scene};
pub use mender::Mender;
pub use names::Names;
pub use phone_code::PhoneCode;
pub use placer::{Placed, Placer};
pub use scoreboard::{Scoreboard, role_icon};

use egui::{Key, Label, RichText, Ui};

use crate::look::{Button, HEADING, Icon, bold, widgets};
use crate::shell::Shell;

/// A screen's top row: the way back, its title, and its own buttons from the right. Says whether to go back.
pub fn header(ui: &mut Ui, back: &str, title: &str, buttons: impl FnOnce(&mut Ui)) -> bool {
    widgets::row(ui, |ui| {
        let leave = Button::new(back).icon(Icon::ArrowLeft).key(Key::Escape).pressed(ui);
        widgets::from_right(ui, |ui| {
            buttons(ui);
            let size = if title.chars().count() > 36 { HEADING - 6.0 } else { HEADING };
            widgets::row(ui, |ui| ui.add(Label::new(RichText::new(title).font(bold(size))).truncate()));
        });
        leave
    })
}

/// The top row of a screen that has no buttons there.
pub fn plain_header(ui: &mut Ui, shell: &Shell, title_key: &str) {
    if header(ui, &shell.text("ui-back"), &shell.text(title_key), |_| {}) {
        shell.back();
    }
}

/// Tools in rows of two, of which one is in hand.
fn toolbox<T: Copy + PartialEq>(ui: &mut Ui, shell: &Shell, in_hand: &mut T, tools: &[(T, Icon, &str)]) {
    for pair in tools.chunks(2) {
        widgets::row(ui, |ui| {
            let width = widgets::share(ui, 2);
            for &(tool, icon, key) in pair {
                if Button::new(shell.text(key)).icon(icon).chosen(*in_hand == tool).width(width).pressed(ui) {
                    *in_hand = tool;
                }
            }
        });
    }
}
