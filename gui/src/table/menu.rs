//! What is needed now and then during a match.

use egui::{Key, Ui};
use sonor_core::{Decision, Game};
use sonor_session::Command;

use super::controls::IN_MENU;
use super::overlay::Overlay;
use super::values::Values;
use super::{Input, Table};
use crate::look::{BODY, Button, HEADING, Icon, LARGE, is_small, widgets};
use crate::screens::Preferences;
use crate::shell::Shell;

impl Table {
    /// Says whether it stays open.
    pub(super) fn show_menu(&mut self, ui: &Ui, shell: &mut Shell) -> bool {
        let (done, dismissed) = widgets::dialog(ui, "menu", 780.0, |ui| {
            let mut done = widgets::row(ui, |ui| {
                widgets::title(ui, shell.text("ui-this-match"), if is_small(ui) { LARGE } else { HEADING });
                widgets::from_right(ui, |ui| Button::new(shell.text("ui-done")).icon(Icon::Check).primary().pressed(ui))
            });
            if is_small(ui) {
                for control in IN_MENU {
                    let width = ui.available_width();
                    done |= self.control(ui, shell, control, |button, icon| button.icon(icon).width(width));
                }
                done |= self.actions(ui, shell);
                self.players_and_switches(ui, shell);
                return done;
            }
            ui.spacing_mut().item_spacing.x = 24.0;
            ui.columns_const(|[left, right]| {
                self.players_and_switches(left, shell);
                done |= right.vertical(|ui| self.actions(ui, shell)).inner;
            });
            done
        });
        !done && !dismissed
    }

    fn players_and_switches(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.spacing_mut().item_spacing.x = 10.0;
        widgets::title(
            ui,
            shell.text(if self.is_between_matches() { "ui-next-match" } else { "ui-stage-names" }),
            BODY,
        );
        self.name_fields(ui, shell);
        let may_swap = self.view.game.setup.computer.is_none() || !self.is_between_matches();
        if may_swap && Button::new(shell.text("ui-swap-roles")).icon(Icon::ArrowUpDown).pressed_wide(ui) {
            if self.is_between_matches() {
                self.names.typed.reverse();
                self.send(Command::Rename(self.names.typed.clone()));
            } else {
                self.decide(Decision::SwapRoles);
            }
        }
        Preferences::switches(ui, shell);
    }

    /// Says whether one was taken.
    fn actions(&mut self, ui: &mut Ui, shell: &Shell) -> bool {
        let game = self.view.game.clone();
        let mut taken = false;
        let mut button = |ui: &mut Ui, key: &str, icon| {
            let pressed = Button::new(shell.text(key)).icon(icon).pressed_wide(ui);
            taken |= pressed;
            pressed
        };
        if self.view.sight.shot.is_some() && button(ui, "ui-mark-by-hand", Icon::Crosshair) {
            self.place_by_hand(shell);
        }
        let camera = if self.input == Input::Screen { "ui-use-camera" } else { "ui-other-camera" };
        if self.input != Input::Film && button(ui, camera, Icon::SwitchCamera) {
            self.choose_camera(shell);
        }
        if matches!(self.input, Input::Camera(_)) && button(ui, "ui-go-on-on-screen", Icon::Pointer) {
            self.use_screen();
        }
        if game.setup.rules.valued && button(ui, "ui-give-values", Icon::Hash) {
            self.overlay = Some(Overlay::Values(Values::new(&game.state)));
        }
        if button(ui, "ui-settings", Icon::Settings) {
            shell.push(Preferences);
        }
        if (game.setup.rules.game == Game::Floor || !game.setup.store_pictures) && self.input != Input::Screen {
            let mut store = game.setup.store_pictures;
            if widgets::switch(ui, &mut store, &shell.text("ui-store-pictures")) {
                self.send(Command::StorePictures(store));
            }
            widgets::hint(ui, shell.text("ui-store-pictures-why"));
        }
        taken || (!ui.text_edit_focused() && ui.input(|input| input.key_pressed(Key::M)))
    }
}
