//! House rules as they are being typed, which may not make sense yet.

use egui::Ui;
use sonor_core::{Game, Preset, Reaching, Ruleset, Ruling, Side, parse_length};
use sonor_report::Words;

use crate::look::{Button, Icon, LARGE, SMALL, widgets};
use crate::shell::Shell;

pub struct RulesForm {
    /// All but what is typed.
    rules: Ruleset,
    size: String,
    lines: String,
    /// On a step and on contact.
    tolerances: [String; 2],
}

impl RulesForm {
    pub fn new(rules: Ruleset, words: &Words) -> Self {
        let number = |number: f64| ((number * 1e3).round() / 1e3).to_string().replace('.', &words.get("decimal-sign"));
        Self {
            size: [rules.size.width, rules.size.length].map(number).join(" × "),
            lines: rules.ruling.distances(rules.size).map(number).join(" / "),
            tolerances: [rules.step_tolerance, rules.contact_tolerance].map(|length| number(length / unit(rules.game))),
            rules,
        }
    }

    pub fn game(&self) -> Game {
        self.rules.game
    }

    /// The rules, or why they can't be played by.
    pub fn read(&self, words: &Words) -> Result<Ruleset, String> {
        let mut rules = self.rules.clone();
        rules.size = self.size.parse().map_err(|why| words.unreadable(why))?;
        if let Ruling::At(_) = rules.ruling {
            rules.ruling = self.lines.parse().map_err(|why| words.unreadable(why))?;
        }
        [rules.step_tolerance, rules.contact_tolerance] =
            self.tolerances().ok_or_else(|| words.get("ui-tolerance-unreadable"))?;
        rules.validate().map_err(|why| words.impossible(why))?;
        Ok(rules)
    }

    fn tolerances(&self) -> Option<[f64; 2]> {
        let [step, contact] = self.tolerances.each_ref().map(|typed| parse_length(typed, unit(self.rules.game)));
        Some([step?, contact?])
    }

    pub fn show_board(&mut self, ui: &mut Ui, shell: &Shell) {
        typed_row(ui, &shell.text("ui-size"), &mut self.size, 150.0);
        caption(ui, shell, "ui-lines");
        let own = if let Ruling::At(_) = self.rules.ruling { self.rules.ruling } else { Ruling::At([0.0; 3]) };
        let rulings = [
            (Ruling::Auto, "ui-lines-auto"),
            (Ruling::Classic, "ui-lines-classic"),
            (Ruling::Traditional, "ui-lines-traditional"),
            (own, "ui-lines-own"),
        ];
        widgets::choice(ui, &mut self.rules.ruling, rulings.map(|(ruling, key)| (ruling, shell.text(key))));
        if let Ruling::At(_) = self.rules.ruling {
            typed_row(ui, &shell.text("ui-lines-at"), &mut self.lines, 170.0);
        }
        caption(ui, shell, "ui-reaching");
        let reachings = [(Reaching::Touching, "ui-reaching-touching"), (Reaching::WhollyPast, "ui-reaching-past")];
        widgets::choice(ui, &mut self.rules.reaching, reachings.map(|(reaching, key)| (reaching, shell.text(key))));
        caption(ui, shell, "ui-large");
        let sides = [(Side::Pursuer, "ui-pursuer"), (Side::Fugitive, "ui-fugitive")];
        widgets::choice(ui, &mut self.rules.large, sides.map(|(side, key)| (side, shell.text(key))));
    }

    pub fn show_play(&mut self, ui: &mut Ui, shell: &Shell) {
        counter(ui, shell, "ui-fugitives", &mut self.rules.fugitives, Ruleset::MAX_FUGITIVES);
        counter(ui, shell, "ui-pursuers", &mut self.rules.pursuers, Ruleset::MAX_PURSUERS);
        widgets::switch(ui, &mut self.rules.valued, &shell.text("ui-valued"));
        caption(ui, shell, "ui-strictness");
        let tolerances_of = |preset| {
            let rules = self.rules.clone().with_preset(preset);
            [rules.step_tolerance, rules.contact_tolerance]
        };
        let mut preset = Preset::ALL.into_iter().find(|&preset| Some(tolerances_of(preset)) == self.tolerances());
        let presets =
            Preset::ALL.into_iter().zip(["ui-preset-standard", "ui-preset-small-children", "ui-preset-strict"]);
        if widgets::choice(ui, &mut preset, presets.map(|(preset, key)| (Some(preset), shell.text(key))))
            && let Some(preset) = preset
        {
            self.tolerances = Self::new(self.rules.clone().with_preset(preset), &shell.words).tolerances;
        }
        let unit = shell.text(if self.rules.game == Game::Floor { "ui-cm" } else { "ui-mm" });
        for (key, typed) in ["ui-step-tolerance", "ui-contact-tolerance"].into_iter().zip(&mut self.tolerances) {
            typed_row(ui, &shell.about(key, &unit), typed, 80.0);
        }
    }
}

/// What a tolerance is typed in, in centimetres.
fn unit(game: Game) -> f64 {
    if game == Game::Floor { 1.0 } else { 0.1 }
}

fn caption(ui: &mut Ui, shell: &Shell, key: &str) {
    widgets::title(ui, shell.text(key), SMALL + 1.0);
}

fn labelled_row(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui)) {
    widgets::row(ui, |ui| {
        widgets::from_right(ui, |ui| {
            controls(ui);
            let ink = crate::look::Palette::of(ui).ink;
            widgets::fitted(ui, ui.available_rect_before_wrap(), label, SMALL + 1.0, ink);
        });
    });
}

fn typed_row(ui: &mut Ui, label: &str, typed: &mut String, width: f32) {
    labelled_row(ui, label, |ui| drop(widgets::field(ui, typed, label, "", width)));
}

fn counter(ui: &mut Ui, shell: &Shell, key: &str, count: &mut u8, most: u8) {
    let label = shell.text(key);
    labelled_row(ui, &label, |ui| {
        *count += u8::from(
            Button::new(shell.about("ui-one-more", &label)).icon_only(Icon::Plus).enabled(*count < most).pressed(ui),
        );
        widgets::title(ui, count.to_string(), LARGE);
        *count -= u8::from(
            Button::new(shell.about("ui-one-fewer", &label)).icon_only(Icon::Minus).enabled(*count > 1).pressed(ui),
        );
    });
}
