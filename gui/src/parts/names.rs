//! The two players' names: typed, or chosen from those who have played before.

use egui::{Key, ScrollArea, Ui};
use sonor_core::{Game, Side};
use sonor_session::{Setup, check_names};

use super::role_icon;
use crate::draw::side_colour;
use crate::look::{Button, HEADING, Icon, Palette, widgets};
use crate::shell::Shell;

pub struct Names {
    /// As they are being typed.
    pub typed: [String; 2],
    game: Game,
    known: Vec<String>,
}

impl Names {
    pub fn new(shell: &Shell, game: Game, typed: [String; 2]) -> Self {
        Self { typed, game, known: shell.overview.known_players(game) }
    }

    /// Unless both sides have the same one.
    pub fn usable(&self) -> Option<[String; 2]> {
        check_names(&self.typed).ok().map(|()| self.typed.clone())
    }

    /// Each beside its role, where player `fleeing` flees. Says whether they were changed.
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, fleeing: usize) -> bool {
        let unnamed = if self.game == Game::Floor { "unnamed-team" } else { "unnamed-player" };
        let (before, mut entered) = (self.typed.clone(), false);
        for (player, name) in self.typed.iter_mut().enumerate() {
            let side = if fleeing == player { Side::Fugitive } else { Side::Pursuer };
            let label = shell.words.with(unnamed, &[("number", (player + 1).into())]);
            let role = shell.text(if side == Side::Fugitive { "ui-who-flees" } else { "ui-who-pursues" });
            widgets::row(ui, |ui| {
                widgets::icon(ui, role_icon(side), 28.0, side_colour(Palette::of(ui), side));
                let field = widgets::field(ui, name, &label, &role, ui.available_width());
                if entered {
                    field.request_focus();
                }
                entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            });
            *name = name.chars().take(Setup::LONGEST_NAME).collect();
        }
        self.known_players(ui);
        if let Err(why) = check_names(&self.typed) {
            widgets::warning(ui, why.describe(&shell.words));
        }
        self.typed != before
    }

    /// A tap takes a player out of the match, or puts them in the first free place, or else in the second.
    fn known_players(&mut self, ui: &mut Ui) {
        if self.known.is_empty() {
            return;
        }
        ScrollArea::horizontal().id_salt("known players").show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 6.0;
                for known in &self.known {
                    let seat = self.typed.iter().position(|name| name.trim().to_lowercase() == known.to_lowercase());
                    if Button::new(known).icon(Icon::User).chosen(seat.is_some()).pressed(ui) {
                        let free = self.typed.iter().position(|name| name.trim().is_empty()).unwrap_or(1);
                        self.typed[seat.unwrap_or(free)] = if seat.is_some() { String::new() } else { known.clone() };
                    }
                }
            });
        });
    }

    /// Asks for them in a dialogue whose button has the message `confirm`. Gives whether that was pressed, once it closes.
    pub fn ask(&mut self, ui: &Ui, shell: &Shell, [title, confirm]: [&str; 2], fleeing: usize) -> Option<bool> {
        let ((confirmed, left), dismissed) = widgets::dialog(ui, "names", 520.0, |ui| {
            widgets::title(ui, shell.text(title), HEADING);
            self.show(ui, shell, fleeing);
            let width = widgets::share(ui, 2);
            widgets::row(ui, |ui| {
                let left = Button::new(shell.text("ui-back")).width(width).pressed(ui);
                let button = Button::new(shell.text(confirm)).icon(Icon::Check).primary().width(width);
                (button.key(Key::Enter).enabled(self.usable().is_some()).pressed(ui), left)
            })
        });
        (confirmed || left || dismissed).then_some(confirmed)
    }
}
