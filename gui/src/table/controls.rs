//! The row of buttons below a match.

use egui::{Key, ProgressBar, RichText, Slider, Ui};
use sonor_core::{Decision, Phase};
use sonor_session::{Command, Signal, clock};

use super::overlay::Overlay;
use super::{Input, Table};
use crate::look::{Button, Icon, Palette, widgets};
use crate::shell::Shell;

/// Seconds by which a button goes back or on in a video.
const LEAP: f64 = 5.0;

impl Table {
    pub(super) fn show_controls(&mut self, ui: &mut Ui, shell: &mut Shell) {
        widgets::row(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 8.0;
            if Button::new(shell.text("ui-leave")).icon_only(Icon::House).pressed(ui) {
                self.leave(shell);
            }
            self.play_controls(ui, shell);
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
            });
        });
    }

    fn play_controls(&self, ui: &mut Ui, shell: &Shell) {
        let phase = self.view.pictured().phase();
        for (key, icon, shortcut, decision, enabled) in [
            ("ui-pass", Icon::SkipForward, Key::P, Decision::Pass, phase == Phase::Playing),
            ("ui-undo", Icon::Undo2, Key::U, Decision::Undo, phase != Phase::SettingUp),
            ("ui-end-half", Icon::Flag, Key::E, Decision::EndHalf, phase == Phase::Playing),
        ] {
            if Button::new(shell.text(key)).icon(icon).key(shortcut).enabled(enabled).pressed(ui) {
                self.decide(decision);
            }
        }
        self.hint_button(ui, shell);
        if !matches!(self.input, Input::Screen | Input::Film) {
            self.pause_button(ui, shell);
        }
    }

    /// Pausing, hurrying and seeking.
    pub(super) fn show_film_controls(&mut self, ui: &mut Ui, shell: &Shell) {
        widgets::row(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 8.0;
            ui.add_enabled_ui(self.view.signal == Signal::Running, |ui| {
                self.pause_button(ui, shell);
                let hurry = Button::new(shell.text("ui-fast")).icon(Icon::FastForward).key(Key::F);
                if hurry.chosen(self.view.hurrying).pressed(ui) {
                    self.send(Command::Hurry(!self.view.hurrying));
                }
            });
            let Some([time, length]) = self.view.playhead else { return };
            let time = if matches!(self.view.signal, Signal::Ended { .. }) { length } else { time };
            widgets::from_right(ui, |ui| {
                let shown = format!("{} / {}", clock(self.seeking.unwrap_or(time)), clock(length));
                ui.label(RichText::new(shown).color(Palette::of(ui).faint_ink));
                if self.view.can_seek {
                    self.seek_bar(ui, shell, time, length);
                } else {
                    let bar =
                        ProgressBar::new((time / length) as f32).fill(Palette::of(ui).accent).desired_height(14.0);
                    ui.add(bar.desired_width(ui.available_width())).accessible_name(shell.text("ui-progress"));
                }
            });
        });
    }

    /// The video goes where the slider is let go.
    fn seek_bar(&mut self, ui: &mut Ui, shell: &Shell, time: f64, length: f64) {
        for (key, icon, shortcut, leap) in [
            ("ui-leap-on", Icon::RotateCw, Key::ArrowRight, LEAP),
            ("ui-leap-back", Icon::RotateCcw, Key::ArrowLeft, -LEAP),
        ] {
            if Button::new(shell.text(key)).icon_only(icon).key(shortcut).pressed(ui) {
                self.send(Command::Seek((time + leap).max(0.0)));
            }
        }
        ui.spacing_mut().slider_width = ui.available_width();
        let mut held = self.seeking.unwrap_or(time);
        let slider = Slider::new(&mut held, 0.0..=length).show_value(false).trailing_fill(true).smart_aim(false);
        let slider = ui.add(slider).accessible_name(shell.text("ui-seek"));
        if slider.changed() {
            self.seeking = Some(held);
        }
        if let Some(time) = self.seeking.take_if(|_| !slider.is_pointer_button_down_on()) {
            self.send(Command::Seek(time));
        }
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
