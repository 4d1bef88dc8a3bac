//! Giving valued fugitives their values.

use egui::Ui;
use sonor_core::{Decision, PieceId, State};

use crate::look::{Button, HEADING, Icon, widgets};
use crate::shell::Shell;

pub struct Values {
    /// In the order of the fugitives' numbers.
    values: Vec<u8>,
    first: Option<usize>,
}

impl Values {
    pub fn new(state: &State) -> Self {
        let value = |number| state.piece(PieceId::fugitive(number)).map_or(number, |piece| piece.value);
        Self { values: (1..=state.rules.fugitives).map(value).collect(), first: None }
    }

    /// Says whether it stays open. Values are only ever exchanged, so each is given exactly once.
    pub fn show(&mut self, ui: &Ui, shell: &Shell, decide: impl FnOnce(Decision)) -> bool {
        let (done, dismissed) = widgets::dialog(ui, "values", 680.0, |ui| {
            widgets::title(ui, shell.text("ui-give-values"), HEADING);
            ui.label(shell.text("ui-values-how"));
            let width = widgets::share(ui, if ui.available_width() < 500.0 { 2 } else { 3 });
            ui.horizontal_wrapped(|ui| {
                for (index, number) in (0..self.values.len()).zip(1..) {
                    let worth = shell.words.with("ui-worth", &[("points", self.values[index].into())]);
                    let button = Button::new(shell.words.piece(PieceId::fugitive(number))).detail(worth);
                    if button.chosen(self.first == Some(index)).width(width).pressed(ui) {
                        match self.first.take() {
                            Some(first) => self.values.swap(first, index),
                            None => self.first = Some(index),
                        }
                    }
                }
            });
            Button::new(shell.text("ui-done")).icon(Icon::Check).primary().pressed_wide(ui)
        });
        if done {
            decide(Decision::Values(self.values.clone()));
        }
        !done && !dismissed
    }
}
