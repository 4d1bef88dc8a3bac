//! Saying how large the board is, which no picture can tell.

use egui::{Key, Ui};
use sonor_core::{BoardSize, Game, Ruleset, parse_length};

use super::{HouseRules, Screen};
use crate::look::{Button, Icon, widgets};
use crate::parts::one_row_header;
use crate::shell::Shell;

const WIDEST: f32 = 560.0;

pub struct BoardSizeScreen {
    /// As the picture shows it. It gives the width where only a length is typed.
    seen: BoardSize,
    typed: String,
    has_had_focus: bool,
}

impl BoardSizeScreen {
    /// The button that shows the size in use, and leads here.
    pub fn button(ui: &mut Ui, shell: &Shell, seen: BoardSize, is_assumed: bool) {
        let size = shell.board_size(seen);
        let label = if is_assumed { shell.about("ui-size-assumed", &size) } else { size };
        if Button::new(label).terse(Icon::Ruler).pressed(ui) {
            shell.push(Self { seen, typed: String::new(), has_had_focus: false });
        }
    }

    /// The size, or why it can't be played on.
    fn read(&self, shell: &Shell) -> Result<BoardSize, String> {
        let size = match parse_length(&self.typed, 1.0) {
            Some(length) => {
                BoardSize { width: (10.0 * length * self.seen.width / self.seen.length).round() / 10.0, length }
            }
            None => self.typed.parse().map_err(|why| shell.words.unreadable(why))?,
        };
        if size.is_floor() && shell.rules().game == Game::Table {
            return Err(shell.text("warning-millimetres"));
        }
        Ruleset { size, ..shell.rules().clone() }.validate().map_err(|why| shell.words.impossible(why))?;
        Ok(size)
    }

    /// Says whether the players have taken back a size that they gave.
    fn form(&mut self, ui: &mut Ui, shell: &Shell) -> bool {
        ui.label(shell.text("ui-size-how"));
        let field = widgets::field(
            ui,
            &mut self.typed,
            &shell.text("ui-size"),
            &shell.board_size(self.seen),
            ui.available_width(),
        );
        if !std::mem::replace(&mut self.has_had_focus, true) {
            field.request_focus();
        }
        match self.read(shell) {
            _ if self.typed.trim().is_empty() => {}
            Ok(size) => drop(widgets::hint(ui, shell.board_size(size))),
            Err(why) => drop(widgets::hint(ui, why)),
        }
        let may_assume = shell.rules().game == Game::Table
            && Ruleset { size: BoardSize::TABLE, ..shell.rules().clone() }.validate().is_ok();
        let is_unknown = may_assume && Button::new(shell.text("ui-size-unknown")).pressed_wide(ui);
        if Button::new(shell.text("ui-house-rules")).pressed_wide(ui) {
            shell.push(HouseRules::new(shell));
            shell.back();
        }
        is_unknown
    }
}

impl Screen for BoardSizeScreen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (size, mut is_done) = (self.read(shell).ok(), false);
        let left = one_row_header(ui, shell, &shell.text("ui-size-title"), |ui| {
            is_done =
                Button::new(shell.text("ui-done")).terse(Icon::Check).primary().enabled(size.is_some()).pressed(ui);
        });
        is_done |= size.is_some() && ui.text_edit_focused() && ui.input(|input| input.key_pressed(Key::Enter));
        let page = ui.available_rect_before_wrap();
        let column = page.shrink2(egui::vec2((page.width() - WIDEST).max(0.0) / 2.0, 0.0));
        let is_unknown = widgets::scrolling(ui, column, "size", |ui| widgets::wide_card(ui, |ui| self.form(ui, shell)));
        if is_done || is_unknown {
            shell.give_size(size.filter(|_| is_done));
        }
        if left || is_done || is_unknown {
            shell.back();
        }
    }
}
