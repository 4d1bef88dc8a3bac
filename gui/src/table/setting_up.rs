//! Before the first step: the board is found, the names are typed and the pieces are laid out.

use egui::Ui;
use sonor_calibration::Calibration;
use sonor_core::{Phase, Point, SeenPiece, Side};
use sonor_session::{Command, Signal, describe_assumed_size, describe_trouble};

use super::Table;
use crate::draw::side_colour;
use crate::look::{BODY, Button, Icon, Palette, widgets};
use crate::parts::{header, role_icon};
use crate::screens::BoardSizeScreen;
use crate::shell::Shell;

impl Table {
    pub(super) fn show_setting_up(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let game = self.view.game.clone();
        let (rules, started) = (&game.setup.rules, game.state.phase() != Phase::SettingUp);
        let leave = header(ui, shell, &shell.text("ui-setup-title"), |ui| {
            let size = self.view.sight.calibration().map_or(rules.size, |found| found.size);
            BoardSizeScreen::button(ui, shell, size, self.view.sight.assumed_size.is_some());
            let has_picture = self.view.sight.shot.is_some();
            if Button::new(shell.text("ui-mark-by-hand")).terse(Icon::Crosshair).enabled(has_picture).pressed(ui) {
                self.place_by_hand(shell);
            }
            if Button::new(shell.text("ui-camera")).terse(Icon::SwitchCamera).pressed(ui) {
                self.choose_camera(shell);
            }
        });
        if leave {
            shell.back();
        }
        let (picture, panel) = widgets::beside(ui, ui.available_rect_before_wrap(), 340.0, 0.45);
        self.show_eye(ui, shell, picture);
        widgets::scrolling(ui, panel, "setting up", |ui| {
            ui.spacing_mut().item_spacing.y = 7.0;
            let found = self.view.sight.calibration().is_some() && self.view.signal == Signal::Running;
            stage(ui, found, &shell.text("ui-stage-board"), |ui| self.board_advice(ui, shell));
            let named = game.setup.computer.is_some() || self.names.typed.iter().all(|name| !name.trim().is_empty());
            stage(ui, named, &shell.text("ui-stage-names"), |ui| self.name_fields(ui, shell));
            stage(ui, started, &shell.text("ui-stage-pieces"), |ui| {
                if !started {
                    self.laying_out(ui, shell);
                } else if Button::new(shell.text("ui-ready")).icon(Icon::Play).primary().pressed_wide(ui) {
                    self.setting_up = false;
                }
            });
            if let Some(size) = self.view.sight.assumed_size.filter(|_| found) {
                widgets::hint(ui, describe_assumed_size(size, &shell.words));
            }
            if let Some(house_rules) = shell.words.house_rules(rules) {
                widgets::hint(ui, house_rules);
            }
        });
        // The pieces often stand ready before the names are typed, and then the first step moves things on.
        let named = game.setup.names.iter().all(|name| !name.is_empty()) && !ui.text_edit_focused();
        if started && (named || game.setup.computer.is_some() || game.has_steps()) {
            self.setting_up = false;
            ui.request_repaint();
        }
    }

    fn board_advice(&self, ui: &mut Ui, shell: &Shell) {
        let (sight, words) = (&self.view.sight, &shell.words);
        let advice = match sight.calibration() {
            _ if self.view.signal != Signal::Running => return drop(ui.small(shell.text("ui-waiting-for-picture"))),
            Some(found) => {
                let key = if sight.placed_by_hand { "ui-accuracy-by-hand" } else { "ui-accuracy" };
                ui.small(shell.about(key, &words.length(expected_error(found, &sight.pieces))));
                self.view.advice.first().copied()
            }
            None if sight.trouble.is_none() => return drop(ui.small(shell.text("ui-looking-for-board"))),
            None => sight.trouble,
        };
        if let Some(advice) = advice {
            widgets::remark(ui, Icon::Lightbulb, Palette::of(ui).doubt, describe_trouble(advice, words));
        }
    }

    /// Each beside the role that its player has in this half.
    pub(super) fn name_fields(&mut self, ui: &mut Ui, shell: &Shell) {
        let state = &self.view.game.state;
        if self.view.game.setup.computer.is_some() {
            return drop(ui.label(self.view.game.names(&shell.words).join(" – ")));
        }
        let fleeing = if self.is_between_matches() { 0 } else { state.fleeing_in(state.half()) };
        if self.names.show(ui, shell, fleeing)
            && let Some(names) = self.names.usable()
        {
            self.send(Command::Rename(names));
        }
    }

    /// Whether the names that can be typed are those of the next match.
    pub(super) fn is_between_matches(&self) -> bool {
        self.view.game.state.phase() == Phase::Over && self.view.game.setup.medium.is_live()
    }

    /// Where the pieces go, and how many are there already.
    pub(super) fn laying_out(&self, ui: &mut Ui, shell: &Shell) {
        ui.label(self.text_for_game(shell, "ui-lay-out"));
        ui.horizontal(|ui| {
            for (side, seen) in Side::BOTH.into_iter().zip(self.view.laid_out) {
                let (palette, wanted) = (Palette::of(ui), self.view.game.setup.rules.count(side));
                widgets::icon(ui, role_icon(side), 24.0, side_colour(palette, side));
                let count = shell.words.with("ui-laid-out", &[("seen", seen.into()), ("wanted", wanted.into())]);
                widgets::title(ui, count, BODY);
                ui.add_space(10.0);
            }
        });
    }
}

/// One of the things to do, ticked once it is done.
fn stage(ui: &mut Ui, done: bool, title: &str, contents: impl FnOnce(&mut Ui)) {
    let palette = Palette::of(ui);
    let (icon, colour) = if done { (Icon::CircleCheck, palette.good) } else { (Icon::Circle, palette.faint_ink) };
    widgets::card(ui).inner_margin(11).show(ui, |ui| {
        ui.take_available_width();
        ui.horizontal(|ui| {
            widgets::icon(ui, icon, 22.0, colour);
            widgets::title(ui, title, BODY + 1.0);
        });
        contents(ui);
    });
}

/// The standard deviation of a piece's place, in centimetres: as measured, or foreseen from the size of a pixel.
fn expected_error(found: &Calibration, pieces: &[SeenPiece]) -> f64 {
    /// How well an outline places a piece, in pixels.
    const FIT: f64 = 0.5;
    let mut sigmas: Vec<f64> = pieces.iter().map(|piece| piece.sigma).collect();
    sigmas.sort_by(f64::total_cmp);
    let middle = Point::new(found.size.width, found.size.length) * 0.5;
    let pixels = |way| found.camera.project(middle + way, 0.0).distance(found.camera.project(middle, 0.0));
    let coarsest = pixels(Point::new(1.0, 0.0)).min(pixels(Point::new(0.0, 1.0)));
    sigmas.get(sigmas.len() / 2).copied().unwrap_or(found.sigma.hypot(FIT / coarsest)).max(0.01)
}
