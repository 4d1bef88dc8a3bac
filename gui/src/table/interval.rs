//! Half-time and the result.

use egui::{Grid, Key, Rect, Ui};
use sonor_core::{Decision, Outcome, Side};
use sonor_session::Command;

use super::{Input, Table};
use crate::coaching::review_button;
use crate::draw::{NUMERALS, side_colour};
use crate::look::{Button, Icon, LARGE, Palette, SMALL, widgets};
use crate::parts::role_icon;
use crate::screens::Replay;
use crate::shell::Shell;

impl Table {
    pub(super) fn show_interval(&mut self, ui: &mut Ui, shell: &Shell, rect: Rect) {
        let state = self.view.game.state.clone();
        widgets::filled_card(ui, rect, "interval", |ui| {
            if let Some(&(question, asked)) = state.questions.first() {
                let asked = shell.words.open_question(asked, self.view.game.events.get(question), &state);
                widgets::remark(ui, Icon::CircleQuestionMark, Palette::of(ui).doubt, asked);
                widgets::row(ui, |ui| {
                    for (yes, key, shortcut) in [(true, "ui-yes", Key::Y), (false, "ui-no", Key::N)] {
                        if Button::new(shell.text(key)).key(shortcut).pressed(ui) {
                            self.decide(Decision::Answer { question, yes });
                        }
                    }
                });
            }
            match state.outcome() {
                Some(outcome) => self.result(ui, shell, &outcome),
                None => self.half_time(ui, shell),
            }
        });
    }

    fn half_time(&self, ui: &mut Ui, shell: &Shell) {
        let (game, fleeing) = (&self.view.game, self.view.game.state.fleeing_in(2));
        let names = game.names(&shell.words);
        widgets::title(ui, shell.text("ui-swap-title"), 26.0);
        for (side, key, player) in
            [(Side::Fugitive, "ui-swap-flees", fleeing), (Side::Pursuer, "ui-swap-pursues", 1 - fleeing)]
        {
            ui.horizontal(|ui| {
                widgets::icon(ui, role_icon(side), 32.0, side_colour(Palette::of(ui), side));
                ui.vertical(|ui| widgets::title(ui, shell.about(key, &names[player]), LARGE - 2.0));
            });
        }
        let to_beat = [("name", names[1 - fleeing].clone().into()), ("points", game.state.points()[0].into())];
        ui.label(shell.words.with("ui-to-beat", &to_beat));
        if self.input != Input::Screen {
            ui.label(self.text_for_game(shell, "ui-swap-how"));
            self.laying_out(ui, shell);
        } else if Button::new(shell.text("ui-start-second-half"))
            .icon(Icon::Play)
            .key(Key::Enter)
            .primary()
            .pressed_wide(ui)
        {
            self.send(Command::StartHalf);
        }
    }

    fn result(&mut self, ui: &mut Ui, shell: &Shell, outcome: &Outcome) {
        let game = self.view.game.clone();
        let names = game.names(&shell.words);
        ui.horizontal(|ui| {
            widgets::icon(ui, Icon::Trophy, 38.0, Palette::of(ui).doubt);
            let sentence = shell.words.outcome(outcome, &game.state, &names);
            let size = if sentence.chars().count() > 60 || crate::look::is_small(ui) { 17.0 } else { 26.0 };
            ui.vertical(|ui| widgets::title(ui, sentence, size));
        });
        Grid::new("tallies").spacing([12.0, 2.0]).min_col_width(20.0).max_col_width(ui.available_width() - 190.0).show(
            ui,
            |ui| {
                widgets::hint(ui, shell.text("ui-reached-lines"));
                for numeral in NUMERALS {
                    widgets::hint(ui, numeral);
                }
                widgets::hint(ui, shell.text("ui-points"));
                ui.end_row();
                for (half, tally) in (1..).zip(outcome.halves) {
                    ui.add(egui::Label::new(&names[game.state.fleeing_in(half)]).truncate());
                    tally.reached.iter().for_each(|count| drop(ui.label(count.to_string())));
                    widgets::title(ui, tally.points.to_string(), SMALL + 3.0);
                    ui.end_row();
                }
            },
        );
        ui.add_space(4.0);
        if self.input != Input::Film {
            let next = Some(&self.view.names_to_edit[0]).filter(|name| !name.is_empty());
            let first = shell.about("ui-rematch-detail", next.unwrap_or(&names[game.state.fleeing_in(2)]));
            let rematch = Button::new(shell.text("ui-rematch")).icon(Icon::Repeat).detail(first).key(Key::R);
            if rematch.primary().pressed_wide(ui) {
                self.restart(Command::Rematch);
            }
        }
        review_button(ui, shell, &game);
        if Button::new(shell.text("ui-replay-and-save")).icon(Icon::History).pressed_wide(ui) {
            shell.push(Replay::new(game));
        }
    }
}
