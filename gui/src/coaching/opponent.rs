//! Choosing a match against the computer.

use egui::{Rect, Ui, vec2};
use sonor_coach::Level;
use sonor_core::Game;
use sonor_session::{Computer, Medium, Setup};

use crate::look::{BODY, Button, Icon, widgets};
use crate::parts::plain_header;
use crate::screens::Screen;
use crate::shell::Shell;
use crate::table::Table;

pub struct Opponent {
    computer: Computer,
    name: String,
}

impl Opponent {
    /// As in the last match against it, or else the beginner, with the child fleeing first.
    pub fn new(shell: &Shell) -> Self {
        let history = &shell.overview.matches;
        let last = history.iter().find_map(|summary| Some((summary.setup.computer?, &summary.setup.names)));
        Self {
            computer: Computer { level: last.map_or(Level::Beginner, |(computer, _)| computer.level), player: 1 },
            name: last.map_or(&shell.settings.players[0], |(computer, names)| &names[1 - computer.player]).clone(),
        }
    }

    fn begin(&self, shell: &mut Shell, medium: Medium) {
        shell.settings.game = Game::Table;
        let setup = Setup::against(self.computer, shell.rules().clone(), &self.name, medium);
        shell.push(Table::against_computer(shell, setup));
        shell.back();
    }

    fn choices(&mut self, ui: &mut Ui, shell: &mut Shell) {
        widgets::title(ui, shell.text("computer-level"), BODY);
        widgets::choice(ui, &mut self.computer.level, Level::ALL.map(|level| (level, shell.words.level(level))));
        widgets::hint(ui, shell.text(&format!("level-{}-detail", self.computer.level.code())));
        let roles = [(1, shell.text("computer-i-flee")), (0, shell.text("computer-i-pursue"))];
        widgets::choice(ui, &mut self.computer.player, roles);
        let label = shell.text("computer-your-name");
        widgets::field(ui, &mut self.name, &label, &label, ui.available_width());
        let large = |shell: &Shell, key: &str, icon| {
            Button::new(shell.text(key)).icon(icon).detail(shell.text(&format!("{key}-detail")))
        };
        if large(shell, "computer-on-board", Icon::Camera).primary().pressed_wide(ui) {
            self.begin(shell, Medium::Camera);
        }
        if large(shell, "computer-on-screen", Icon::Pointer).pressed_wide(ui) {
            self.begin(shell, Medium::Screen);
        }
    }
}

impl Screen for Opponent {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        plain_header(ui, shell, &shell.text("computer-play"));
        let page = ui.available_rect_before_wrap();
        let column = Rect::from_center_size(page.center(), vec2(page.width().min(560.0), page.height()));
        widgets::scrolling(ui, column, "opponent", |ui| self.choices(ui, shell));
    }
}
