//! The row of buttons below a match.

use egui::{Key, ProgressBar, RichText, Slider, Ui};
use sonor_core::{Decision, Phase};
use sonor_session::{Command, Signal, clock};

use super::overlay::Overlay;
use super::{Input, Table};
use crate::look::{Button, Icon, Palette, is_small, widgets};
use crate::shell::Shell;

/// Seconds by which a button goes back or on in a video.
const LEAP: f64 = 5.0;

/// Something to do during a match.
#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    Leave,
    Pass,
    Undo,
    EndHalf,
    Hint,
    Pause,
    Inspect,
    Hall,
    Mute,
    More,
}

/// Those that have no room below a small match, and are in its menu.
pub const IN_MENU: [Control; 4] = [Control::EndHalf, Control::Pause, Control::Hall, Control::Mute];

impl Table {
    pub(super) fn show_controls(&mut self, ui: &mut Ui, shell: &mut Shell) {
        use Control::{EndHalf, Hall, Hint, Inspect, Leave, More, Mute, Pass, Pause, Undo};
        widgets::row(ui, |ui| {
            ui.spacing_mut().item_spacing.x = if is_small(ui) { 4.0 } else { 8.0 };
            if is_small(ui) {
                let offered: Vec<_> = [Pass, Undo, Hint, Inspect].into_iter().filter(|&it| self.offers(it)).collect();
                let width = (ui.available_width() - 2.0 * Button::HEIGHT - 4.0) / offered.len() as f32 - 4.0;
                self.control(ui, shell, Leave, Button::icon_only);
                for control in offered {
                    self.control(ui, shell, control, |button, icon| button.terse(icon).width(width.floor()));
                }
                self.control(ui, shell, More, Button::icon_only);
                return;
            }
            let dress = |control| {
                if [Leave, Hint, More, Mute, Hall].contains(&control) { Button::icon_only } else { Button::icon }
            };
            for control in [Leave, Pass, Undo, EndHalf, Hint, Pause] {
                self.control(ui, shell, control, dress(control));
            }
            widgets::from_right(ui, |ui| {
                for control in [More, Mute, Hall, Inspect] {
                    self.control(ui, shell, control, dress(control));
                }
            });
        });
    }

    fn offers(&self, control: Control) -> bool {
        match control {
            Control::Hint => self.view.game.setup.rules.allows_hints() && self.input != Input::Film,
            Control::Pause => !matches!(self.input, Input::Screen | Input::Film),
            _ => true,
        }
    }

    /// Shows its button if it is on offer, and does it if that is pressed. Says whether it was.
    pub(super) fn control(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        control: Control,
        dress: impl FnOnce(Button, Icon) -> Button,
    ) -> bool {
        let (view, audible) = (&self.view, shell.settings.sounds || shell.settings.speech);
        let (pictured, latest) = (view.pictured().phase(), view.game.state.phase());
        let (key, icon, shortcut, enabled) = match control {
            Control::Leave => ("ui-leave", Icon::House, Key::BrowserBack, true),
            Control::Pass => ("ui-pass", Icon::SkipForward, Key::P, pictured == Phase::Playing),
            Control::Undo => ("ui-undo", Icon::Undo2, Key::U, pictured != Phase::SettingUp),
            Control::EndHalf => ("ui-end-half", Icon::Flag, Key::E, pictured == Phase::Playing),
            Control::Hint => {
                ("hint-ask", Icon::Lightbulb, Key::H, latest == Phase::Playing && !view.is_computers_turn())
            }
            Control::Pause if view.paused => ("ui-go-on", Icon::Play, Key::Space, true),
            Control::Pause => ("ui-pause", Icon::Pause, Key::Space, true),
            Control::Inspect => ("ui-inspect", Icon::Ruler, Key::Q, latest != Phase::SettingUp),
            Control::Hall if self.hall => ("ui-show-board", Icon::Minimize2, Key::B, true),
            Control::Hall => ("ui-hall", Icon::Maximize2, Key::B, true),
            Control::Mute if audible => ("ui-mute", Icon::Volume2, Key::S, true),
            Control::Mute => ("ui-unmute", Icon::VolumeX, Key::S, true),
            Control::More => ("ui-more", Icon::Menu, Key::M, true),
        };
        let button = dress(Button::new(shell.text(key)), icon).key(shortcut).enabled(enabled);
        let button = if control == Control::Pause && view.paused { button.primary() } else { button };
        if !self.offers(control) || !button.pressed(ui) {
            return false;
        }
        match control {
            Control::Leave => self.leave(shell),
            Control::Pass => self.decide(Decision::Pass),
            Control::Undo => self.decide(Decision::Undo),
            Control::EndHalf => self.decide(Decision::EndHalf),
            Control::Hint => self.send(Command::Hint),
            Control::Pause => self.send(Command::Pause(!self.view.paused)),
            Control::Inspect => self.inspect(),
            Control::Hall => self.hall ^= true,
            Control::Mute => (shell.settings.sounds, shell.settings.speech) = (!audible, !audible),
            Control::More => self.overlay = Some(Overlay::Menu),
        }
        true
    }

    /// Pausing, hurrying and seeking.
    pub(super) fn show_film_controls(&mut self, ui: &mut Ui, shell: &Shell) {
        widgets::row(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 8.0;
            ui.add_enabled_ui(self.view.signal == Signal::Running, |ui| {
                self.pause_button(ui, shell);
                let hurry = Button::new(shell.text("ui-fast")).terse(Icon::FastForward).key(Key::F);
                if hurry.chosen(self.view.hurrying).pressed(ui) {
                    self.send(Command::Hurry(!self.view.hurrying));
                }
            });
            let Some([time, length]) = self.view.playhead else { return };
            let time = if matches!(self.view.signal, Signal::Ended { .. }) { length } else { time };
            widgets::from_right(ui, |ui| {
                let shown = format!("{} / {}", clock(self.seeking.unwrap_or(time)), clock(length));
                let shown = if is_small(ui) { clock(self.seeking.unwrap_or(time)) } else { shown };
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
            if !is_small(ui) && Button::new(shell.text(key)).icon_only(icon).key(shortcut).pressed(ui) {
                self.send(Command::Leap(leap));
            }
        }
        let mut held = self.seeking.unwrap_or(time);
        let slider = Slider::new(&mut held, 0.0..=length).trailing_fill(true).smart_aim(false);
        let slider = widgets::slider(ui, slider, ui.available_width()).accessible_name(shell.text("ui-seek"));
        if slider.changed() {
            self.seeking = Some(held);
        }
        if let Some(time) = self.seeking.take_if(|_| !slider.is_pointer_button_down_on()) {
            self.send(Command::Seek(time));
        }
    }

    fn pause_button(&self, ui: &mut Ui, shell: &Shell) {
        let button = if self.view.paused {
            Button::new(shell.text("ui-go-on")).terse(Icon::Play).primary()
        } else {
            Button::new(shell.text("ui-pause")).terse(Icon::Pause)
        };
        if button.key(Key::Space).pressed(ui) {
            self.send(Command::Pause(!self.view.paused));
        }
    }
}
