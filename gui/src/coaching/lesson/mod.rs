//! How to play, learnt by doing: each page asks for one thing, and goes on when it is done.

mod exercise;
mod laying_out;
mod spare;

use egui::{Key, Rect, RichText, Role, Sense, Ui, WidgetInfo};
use exercise::{Exercise, Goal};
use laying_out::LayingOut;
use sonor_core::{Game, Point};
use spare::Spare;

use super::{Opponent, board_and_panel};
use crate::draw::Canvas;
use crate::look::{BODY, Button, Icon, Palette, SMALL, is_small, widgets};
use crate::parts::plain_header;
use crate::screens::Screen;
use crate::shell::Shell;

const PAGES: [&str; 6] = ["start", "spare", "step", "line", "capture", "half"];

/// One page's board.
trait Task {
    /// Draws it and takes the user's taps.
    fn show(&mut self, ui: &Ui, shell: &Shell, rect: Rect);

    /// What to do next, or once it is done what came of it.
    fn prompt(&self, shell: &Shell) -> String;

    fn is_done(&self) -> bool;
}

pub struct Lesson {
    page: usize,
    task: Box<dyn Task>,
}

impl Lesson {
    pub fn new(shell: &Shell) -> Self {
        Self::at(shell, 0)
    }

    fn at(shell: &Shell, page: usize) -> Self {
        let task: Box<dyn Task> = match page {
            0 => Box::new(LayingOut::default()),
            1 => Box::new(Spare::default()),
            2 => Box::new(Exercise::new(shell, Goal::Turn)),
            3 => Box::new(Exercise::new(shell, Goal::Line)),
            4 => Box::new(Exercise::new(shell, Goal::Capture)),
            _ => Box::new(Exercise::new(shell, Goal::Half)),
        };
        Self { page, task }
    }

    fn buttons(&mut self, ui: &mut Ui, shell: &Shell) {
        let before = Button::new(shell.text("lesson-before")).icon_only(Icon::ChevronLeft).enabled(self.page > 0);
        if before.pressed(ui) {
            *self = Self::at(shell, self.page - 1);
        }
        if Button::new(shell.text("again-restart")).icon_only(Icon::RotateCcw).pressed(ui) {
            *self = Self::at(shell, self.page);
        }
        let is_last = self.page + 1 == PAGES.len();
        let next = Button::new(shell.text(match (is_last, self.task.is_done()) {
            (true, _) => "lesson-play",
            (false, true) => "lesson-next",
            (false, false) => "lesson-skip",
        }));
        if if self.task.is_done() { next.primary().key(Key::Space) } else { next }.pressed_wide(ui) {
            if is_last {
                shell.push(Opponent::new(shell));
                shell.back();
            } else {
                *self = Self::at(shell, self.page + 1);
            }
        }
    }
}

impl Screen for Lesson {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let name = PAGES[self.page];
        let title = format!("{}/{}  {}", self.page + 1, PAGES.len(), shell.text(&format!("rule-{name}-title")));
        plain_header(ui, shell, &title);
        let size = if is_small(ui) { SMALL } else { BODY };
        let (board, panel) = board_and_panel(ui, 236.0);
        ui.push_id(self.page, |ui| self.task.show(ui, shell, board));
        let (words, buttons) = widgets::cut_bottom(panel, Button::HEIGHT);
        widgets::scrolling(ui, words, name, |ui| {
            let palette = Palette::of(ui);
            let (icon, colour) =
                if self.task.is_done() { (Icon::CircleCheck, palette.good) } else { (Icon::Pointer, palette.accent) };
            widgets::remark(ui, icon, colour, self.task.prompt(shell));
            ui.label(RichText::new(shell.text(&format!("rule-{name}"))).size(size));
            if shell.settings.game == Game::Floor && self.page + 1 == PAGES.len() {
                ui.label(RichText::new(shell.text("rule-floor")).size(size));
            }
        });
        widgets::within(ui, buttons, |ui| widgets::row(ui, |ui| self.buttons(ui, shell)));
    }
}

/// The place on a board that was just tapped, or `fallback` where the keyboard pressed it.
fn tapped(ui: &Ui, shell: &Shell, canvas: &Canvas, fallback: Point) -> Option<Point> {
    let board = ui.interact(canvas.rect, ui.make_persistent_id("board"), Sense::click());
    board.widget_info(|| WidgetInfo::labeled(Role::Button, true, shell.text("ui-board")));
    board.clicked().then(|| board.interact_pointer_pos().and_then(|at| canvas.point(at)).unwrap_or(fallback))
}
