//! A moment of a past match, played on against the computer.

use std::sync::Arc;

use egui::Ui;
use sonor_coach::{Level, Moment};
use sonor_core::{Decision, Phase, Side};
use sonor_session::{Command, Computer, Guidance, Match, Opening};

use super::board_and_panel;
use super::practice::Practice;
use crate::look::{Button, Icon, Palette, widgets};
use crate::parts::plain_header;
use crate::screens::Screen;
use crate::shell::Shell;

pub struct Again {
    game: Arc<Match>,
    moment: Moment,
    practice: Practice,
}

impl Again {
    pub fn new(shell: &Shell, game: Arc<Match>, moment: Moment) -> Self {
        // The same opponent as then, so that the two endings can be compared.
        let level = game.setup.computer.map_or(Level::Medium, |computer| computer.level);
        let opening = Opening::practice(&game, moment.turn.event, Computer { level, player: 1 - moment.player });
        Self { practice: Practice::new(shell, opening, moment.turn.side()), game, moment }
    }

    fn sentence(&self, shell: &Shell) -> String {
        let (view, half) = (&self.practice.view, usize::from(self.moment.turn.half == 2));
        let [now, then] = [&view.game.state, &self.game.state].map(|state| state.points()[half]);
        if view.game.state.phase() != Phase::Playing {
            let is_better = if self.practice.side == Side::Fugitive { now > then } else { now < then };
            let key = if is_better { "again-better" } else { "again-over" };
            return shell.words.with(key, &[("now", now.into()), ("then", then.into())]);
        }
        let hint = view.guidance.as_ref().filter(|guidance| matches!(guidance, Guidance::Hint { .. }));
        hint.and_then(|hint| hint.sentence(&shell.words)).unwrap_or_else(|| {
            let key = if view.is_computers_turn() { "again-computers-turn" } else { "again-your-turn" };
            shell.words.with(key, &[("points", now.into())])
        })
    }

    fn buttons(&mut self, ui: &mut Ui, shell: &Shell) {
        let view = &self.practice.view;
        let is_own_turn = view.game.state.phase() == Phase::Playing && !view.is_computers_turn();
        let hint = Button::new(shell.text("hint-ask")).icon_only(Icon::Lightbulb);
        if view.game.setup.rules.allows_hints() && hint.enabled(is_own_turn).pressed(ui) {
            self.practice.send(Command::Hint);
        }
        if Button::new(shell.text("ui-pass")).icon_only(Icon::SkipForward).enabled(is_own_turn).pressed(ui) {
            self.practice.decide(Decision::Pass);
        }
        if Button::new(shell.text("again-restart")).icon(Icon::RotateCcw).pressed_wide(ui) {
            *self = Self::new(shell, self.game.clone(), self.moment.clone());
        }
    }
}

impl Screen for Again {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.practice.follow(shell);
        plain_header(ui, shell, &shell.text("again-title"));
        let (board, panel) = board_and_panel(ui, 150.0);
        self.practice.show(ui, shell, board, true);
        let (words, buttons) = widgets::cut_bottom(panel, Button::HEIGHT);
        let (colour, sentence) = (Palette::of(ui).good, self.sentence(shell));
        widgets::scrolling(ui, words, "again", |ui| widgets::remark(ui, Icon::GraduationCap, colour, sentence));
        widgets::within(ui, buttons, |ui| widgets::row(ui, |ui| self.buttons(ui, shell)));
    }
}
