//! Every house rule on one screen, and those saved by name.

use egui::Ui;
use sonor_core::{Game, Ruleset};
use sonor_session::{Rulebook, RulebookError};

use super::Screen;
use super::rules_form::RulesForm;
use crate::look::{BODY, Button, GAP, Icon, Palette, widgets};
use crate::parts::header;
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

impl Screen for HouseRules {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (rules, mut game, mut used) = (self.form.read(&shell.words), self.form.game(), false);
        let left = header(ui, &shell.text("ui-back"), &shell.text("ui-house-rules"), |ui| {
            used =
                Button::new(shell.text("ui-use-rules")).icon(Icon::Check).primary().enabled(rules.is_ok()).pressed(ui);
            for (option, key) in [(Game::Floor, "game-floor"), (Game::Table, "game-table")] {
                if Button::new(shell.text(key)).chosen(option == game).pressed(ui) {
                    game = option;
                }
            }
        });
        if game != self.form.game() {
            self.form = RulesForm::new(shell.rules_of(game).clone(), &shell.words);
        }
        let (page, foot) = widgets::cut_bottom(ui.available_rect_before_wrap(), 62.0);
        let (form, saved) = widgets::cut_right(page, 240.0);
        let (board, play) = widgets::cut_right(form, (form.width() - GAP) / 2.0);
        let tight = |ui: &mut Ui| ui.spacing_mut().item_spacing.y = 6.0;
        widgets::filled_card(ui, board, "board", |ui| {
            tight(ui);
            self.form.show_board(ui, shell);
        });
        widgets::filled_card(ui, play, "play", |ui| {
            tight(ui);
            self.form.show_play(ui, shell);
        });
        if let Err(error) =
            widgets::filled_card(ui, saved, "saved", |ui| self.saved_rules(ui, shell, rules.as_ref().ok()))
        {
            shell.notices.answer(error.describe(&shell.words));
        }
        widgets::within(ui, foot, |ui| match &rules {
            Ok(_) => widgets::remark(ui, Icon::Info, Palette::of(ui).fugitive, shell.text("ui-rules-note")),
            Err(why) => widgets::warning(ui, why),
        });
        if let Some(rules) = rules.ok().filter(|_| used) {
            shell.set_rules(rules);
        }
        if left || used {
            shell.back();
        }
    }
}
