//! The row of buttons below a match.

use egui::{Key, ProgressBar, RichText, Ui};
use sonor_core::{Decision, Phase};
use sonor_session::{Command, Signal};

use super::overlay::Overlay;
use super::{Input, Table};
use crate::look::{Button, Icon, Palette, widgets};
use crate::shell::Shell;

impl Table {
    pub(super) fn show_controls(&mut self, ui: &mut Ui, shell: &mut Shell) {
        widgets::row(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 8.0;
            if Button::new(shell.text("ui-leave")).icon_only(Icon::House).pressed(ui) {
                shell.back();
            }
            if self.input == Input::Film {
                self.film_controls(ui, shell);
            } else {
                self.play_controls(ui, shell);
            }
            widgets::from_right(ui, |ui| {
                if Button::new(shell.text("ui-more")).icon_only(Icon::Menu).key(Key::M).pressed(ui) {
                    self.overlay = Some(Overlay::Menu);
                }
                let audible = shell.settings.sounds || shell.settings.speech;
                let (key, icon) = if audible { ("ui-mute", Icon::Volume2) } else { ("ui-unmute", Icon::VolumeX) };
                if Button::new(shell.text(key)).icon_only(icon).key(Key::S).pressed(ui) {
                    (shell.settings.sounds, shell.settings.speech) = (!audible, !audible);
                }
                let (key, icon) =
                    if self.hall { ("ui-show-board", Icon::Minimize2) } else { ("ui-hall", Icon::Maximize2) };
                self.hall ^= Button::new(shell.text(key)).icon_only(icon).key(Key::B).pressed(ui);
                let inspect = Button::new(shell.text("ui-inspect")).icon(Icon::Ruler).key(Key::Q);
                if inspect.enabled(self.view.game.state.phase() != Phase::SettingUp).pressed(ui) {
                    self.inspect();
                }
                if let Some(progress) = self.view.progress {
                    let palette = Palette::of(ui);
                    let done = if matches!(self.view.signal, Signal::Ended { .. }) { 1.0 } else { progress };
                    ui.label(RichText::new(format!("{:3.0}%", done * 100.0)).color(palette.faint_ink));
                    let bar = ProgressBar::new(done).fill(palette.accent).desired_height(14.0);
                    ui.add(bar.desired_width(ui.available_width())).accessible_name(shell.text("ui-progress"));
                }
            });
        });
    }

    fn play_controls(&self, ui: &mut Ui, shell: &Shell) {
        let phase = self.view.game.state.phase();
        for (key, icon, shortcut, decision, enabled) in [
            ("ui-pass", Icon::SkipForward, Key::P, Decision::Pass, phase == Phase::Playing),
            ("ui-undo", Icon::Undo2, Key::U, Decision::Undo, phase != Phase::SettingUp),
            ("ui-end-half", Icon::Flag, Key::E, Decision::EndHalf, phase == Phase::Playing),
        ] {
            if Button::new(shell.text(key)).icon(icon).key(shortcut).enabled(enabled).pressed(ui) {
                self.decide(decision);
            }
        }
        if self.input != Input::Screen {
            self.pause_button(ui, shell);
        }
    }

    fn film_controls(&self, ui: &mut Ui, shell: &Shell) {
        ui.add_enabled_ui(self.view.signal == Signal::Running, |ui| {
            self.pause_button(ui, shell);
            let hurry = Button::new(shell.text("ui-fast")).icon(Icon::FastForward).key(Key::F);
            if hurry.chosen(self.view.hurrying).pressed(ui) {
                self.send(Command::Hurry(!self.view.hurrying));
            }
        });
    }

    fn pause_button(&self, ui: &mut Ui, shell: &Shell) {
        let button = if self.view.paused {
            Button::new(shell.text("ui-go-on")).icon(Icon::Play).primary()
        } else {
            Button::new(shell.text("ui-pause")).icon(Icon::Pause)
        };
        if button.key(Key::Space).pressed(ui) {
            self.send(Command::Pause(!self.view.paused));
        }
    }
}
