//! Every house rule on one screen, and those saved by name.

use egui::{Rect, Ui};
use sonor_core::{Game, Ruleset};
use sonor_session::{Rulebook, RulebookError};

use super::Screen;
use super::rules_form::RulesForm;
use crate::look::{BODY, Button, GAP, Icon, Palette, is_small, widgets};
use crate::parts::one_row_header;
use crate::shell::Shell;

pub struct HouseRules {
    form: RulesForm,
    rulebook: Rulebook,
    saved: Vec<String>,
    name: String,
}

impl HouseRules {
    pub fn new(shell: &Shell) -> Self {
        let (form, rulebook) = (RulesForm::new(shell.rules().clone(), &shell.words), Rulebook::new(&shell.home));
        Self { form, saved: rulebook.names(), rulebook, name: String::new() }
    }

    fn saved_rules(&mut self, ui: &mut Ui, shell: &Shell, rules: Option<&Ruleset>) -> Result<(), RulebookError> {
        widgets::title(ui, shell.text("ui-saved-rules"), BODY);
        if Button::new(shell.text("ui-printed-rules")).pressed_wide(ui) {
            let printed = if self.form.game() == Game::Floor { Ruleset::floor() } else { Ruleset::default() };
            self.form = RulesForm::new(printed, &shell.words);
        }
        for name in self.saved.clone() {
            let (load, delete) = widgets::row(ui, |ui| {
                let load = Button::new(&name).width(ui.available_width() - Button::HEIGHT - GAP).pressed(ui);
                (load, Button::new(shell.about("ui-forget-rules", &name)).icon_only(Icon::Trash2).pressed(ui))
            });
            if load || delete {
                // Rules that are deleted stay in the form, so that a slip of the finger loses nothing.
                let loaded = self.rulebook.named(&name);
                if delete {
                    self.rulebook.delete(&name)?;
                    self.saved = self.rulebook.names();
                }
                (self.form, self.name) = (RulesForm::new(loaded?, &shell.words), name);
            }
        }
        ui.add_space(GAP);
        let label = shell.text("ui-rules-name");
        widgets::field(ui, &mut self.name, &label, &label, ui.available_width());
        let rules = rules.filter(|_| !self.name.trim().is_empty());
        if Button::new(shell.text("ui-save-rules")).icon(Icon::Save).enabled(rules.is_some()).pressed_wide(ui)
            && let Some(rules) = rules
        {
            if let Some(replaced) = self.rulebook.save(&self.name, rules)? {
                shell.notices.answer(replaced.describe(&shell.words));
            }
            self.saved = self.rulebook.names();
        }
        Ok(())
    }
}

impl HouseRules {
    fn games(ui: &mut Ui, shell: &Shell, order: [Game; 2], game: &mut Game) {
        for option in order {
            let label = shell.text(if option == Game::Floor { "game-floor" } else { "game-table" });
            if Button::new(label).chosen(option == *game).pressed(ui) {
                *game = option;
            }
        }
    }

    fn in_columns(
        &mut self,
        ui: &mut Ui,
        shell: &Shell,
        page: Rect,
        rules: Option<&Ruleset>,
    ) -> Result<(), RulebookError> {
        let (form, saved) = widgets::cut_right(page, 240.0);
        let (board, play) = widgets::halves(ui, form);
        let tight = |ui: &mut Ui| ui.spacing_mut().item_spacing.y = 6.0;
        widgets::filled_card(ui, board, "board", |ui| {
            tight(ui);
            self.form.show_board(ui, shell);
        });
        widgets::filled_card(ui, play, "play", |ui| {
            tight(ui);
            self.form.show_play(ui, shell);
        });
        widgets::filled_card(ui, saved, "saved", |ui| self.saved_rules(ui, shell, rules))
    }
}

impl Screen for HouseRules {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (rules, mut game, mut used) = (self.form.read(&shell.words), self.form.game(), false);
        let left = one_row_header(ui, shell, &shell.text("ui-house-rules"), |ui| {
            used =
                Button::new(shell.text("ui-use-rules")).terse(Icon::Check).primary().enabled(rules.is_ok()).pressed(ui);
            if !is_small(ui) {
                Self::games(ui, shell, [Game::Floor, Game::Table], &mut game);
            }
        });
        let note = |ui: &mut Ui| widgets::remark(ui, Icon::Info, Palette::of(ui).fugitive, shell.text("ui-rules-note"));
        let whole = ui.available_rect_before_wrap();
        let (page, foot) = widgets::cut_bottom(whole, if is_small(ui) { 90.0 } else { 62.0 });
        let saved = if is_small(ui) {
            widgets::filled_card(ui, if rules.is_ok() { whole } else { page }, "all", |ui| {
                ui.horizontal_wrapped(|ui| Self::games(ui, shell, [Game::Table, Game::Floor], &mut game));
                self.form.show_board(ui, shell);
                self.form.show_play(ui, shell);
                note(ui);
                self.saved_rules(ui, shell, rules.as_ref().ok())
            })
        } else {
            self.in_columns(ui, shell, page, rules.as_ref().ok())
        };
        saved.unwrap_or_else(|error| shell.notices.answer(error.describe(&shell.words)));
        match &rules {
            Ok(_) if is_small(ui) => {}
            Ok(_) => widgets::within(ui, foot, note),
            Err(why) => widgets::scrolling(ui, foot, "why", |ui| widgets::warning(ui, why)),
        }
        if game != self.form.game() {
            self.form = RulesForm::new(shell.rules_of(game).clone(), &shell.words);
            ui.request_repaint();
        }
        if let Some(rules) = rules.ok().filter(|_| used) {
            shell.set_rules(rules);
        }
        if left || used {
            shell.back();
        }
    }
}
