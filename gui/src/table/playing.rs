//! How the scoreboard, the picture, the board and the rulings share the window.

use egui::{Rect, Ui};
use sonor_core::Phase;

use super::{Input, Table};
use crate::draw::Canvas;
use crate::look::{Button, Shape, is_small, widgets};
use crate::parts::{Scoreboard, feed};
use crate::shell::Shell;

const FEED_WIDTH: f32 = 262.0;
/// Without a picture the rulings have more room, and the latest call stands above them.
const PANEL_WIDTH: f32 = 380.0;
const BANNER_HEIGHT: f32 = 60.0;
/// Of the card for half-time or the result.
const INTERVAL_WIDTH: f32 = 410.0;

impl Table {
    pub(super) fn show_playing(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if is_small(ui) { self.show_small(ui, shell) } else { self.show_wide(ui, shell) }
    }

    /// One stage, for the picture, the board or the interval's card: in a column with the rest, or beside that.
    fn show_small(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (game, whole) = (self.view.game.clone(), ui.available_rect_before_wrap());
        let (state, names, is_upright) = (&game.state, game.names(&shell.words), Shape::of(ui) == Shape::Upright);
        let scoreboard = Scoreboard { state, names: &names, words: &shell.words.clone() };
        let is_hall = self.hall && state.phase() == Phase::Playing && !self.is_blind();
        let (side, column) =
            if is_upright || is_hall { (whole, whole) } else { widgets::beside(ui, whole, 400.0, 0.0) };
        let (column, controls) = widgets::cut_bottom(column, Button::HEIGHT);
        widgets::within(ui, controls, |ui| self.show_controls(ui, shell));
        if is_hall {
            let (scores, foot) = widgets::cut_bottom(column, if is_upright { 0.5 } else { 0.28 } * column.height());
            let (banner, picture) = widgets::beside(ui, foot, 1.5 * foot.height(), 0.6);
            scoreboard.show(ui, scores);
            self.show_banner(ui, shell, banner, 30.0);
            return self.picture_or_board(ui, shell, picture);
        }
        let (scores, rest) = widgets::cut_top(column, Scoreboard::height(ui));
        let (banner, rest) = widgets::cut_top(rest, if is_upright { 70.0 } else { 84.0 });
        let (mut stage, mut rulings) =
            if is_upright { widgets::cut_bottom(rest, (0.2 * rest.height()).max(64.0)) } else { (side, rest) };
        scoreboard.show(ui, scores);
        if self.input == Input::Film {
            let timeline;
            (stage, timeline) = widgets::cut_bottom(stage, Button::HEIGHT);
            widgets::within(ui, timeline, |ui| self.show_film_controls(ui, shell));
        }
        if self.is_between_halves() && !self.is_blind() {
            *if is_upright { &mut stage } else { &mut rulings }.top_mut() = banner.top();
            // The board may have been turned or pushed, and the players have to see whether it is still in view.
            if state.phase() == Phase::HalfTime && self.input != Input::Screen {
                let (room, picture) = (if is_upright { &mut stage } else { &mut rulings }, 0.3 * whole.height());
                let (rest, picture) = widgets::cut_bottom(*room, picture.min(room.height() - 74.0));
                *room = rest;
                self.show_eye(ui, shell, picture);
            }
            self.show_interval(ui, shell, stage);
        } else {
            self.show_banner(ui, shell, banner, 19.0);
            self.picture_or_board(ui, shell, stage);
        }
        if let Some(ruling) = widgets::within(ui, rulings, |ui| feed(ui, &game.events, state, &names, &shell.words)) {
            self.open_case(shell, ruling);
        }
    }

    fn is_between_halves(&self) -> bool {
        matches!(self.view.game.state.phase(), Phase::HalfTime | Phase::Over) && self.view.looking_back.is_none()
    }

    fn show_wide(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let game = self.view.game.clone();
        let (state, names) = (&game.state, game.names(&shell.words));
        let (page, controls) = widgets::cut_bottom(ui.available_rect_before_wrap(), Button::HEIGHT);
        widgets::within(ui, controls, |ui| self.show_controls(ui, shell));
        let page = if self.input == Input::Film {
            let (page, timeline) = widgets::cut_bottom(page, Button::HEIGHT);
            widgets::within(ui, timeline, |ui| self.show_film_controls(ui, shell));
            page
        } else {
            page
        };

        let (scoreboard, between) =
            (Scoreboard { state, names: &names, words: &shell.words }, self.is_between_halves());
        if self.hall && state.phase() == Phase::Playing && !self.is_blind() {
            let (scores, foot) = widgets::cut_bottom(page, 0.3 * page.height());
            let (banner, picture) = widgets::cut_right(foot, 1.5 * foot.height());
            scoreboard.show(ui, scores);
            self.show_banner(ui, shell, banner, 54.0);
            return self.picture_or_board(ui, shell, picture);
        }
        let (scores, body) = widgets::cut_top(page, Scoreboard::height(ui));
        scoreboard.show(ui, scores);

        let on_screen = self.input == Input::Screen && !between;
        let (stage, mut rulings) = widgets::cut_right(body, if on_screen { PANEL_WIDTH } else { FEED_WIDTH });
        if between {
            let (picture, card) = widgets::cut_right(stage, INTERVAL_WIDTH);
            self.show_interval(ui, shell, card);
            if state.phase() == Phase::Over {
                self.show_board(ui, shell, picture);
            } else {
                self.picture_or_board(ui, shell, picture);
            }
        } else if on_screen {
            let (banner, rest) = widgets::cut_top(rulings, 2.0 * BANNER_HEIGHT);
            self.show_banner(ui, shell, banner, 21.0);
            self.show_board(ui, shell, stage);
            rulings = rest;
        } else {
            let (banner, views) = widgets::cut_top(stage, BANNER_HEIGHT);
            let (picture, board) = widgets::cut_right(views, Canvas::upright_width(state.field().size, views.height()));
            self.show_banner(ui, shell, banner, 24.0);
            self.show_eye(ui, shell, picture);
            self.show_board(ui, shell, board);
        }
        if let Some(ruling) = widgets::within(ui, rulings, |ui| feed(ui, &game.events, state, &names, &shell.words)) {
            self.open_case(shell, ruling);
        }
    }

    fn picture_or_board(&mut self, ui: &mut Ui, shell: &Shell, rect: Rect) {
        if self.input == Input::Screen { self.show_board(ui, shell, rect) } else { self.show_eye(ui, shell, rect) }
    }

    fn show_board(&mut self, ui: &Ui, shell: &Shell, rect: Rect) {
        let state = self.view.pictured();
        let canvas = Canvas::above(ui, rect, state.field().size);
        canvas.position(state);
        canvas.guidance(state, self.view.guidance.as_ref());
        if shell.settings.learners_aid {
            canvas.aid(state);
        }
        let own = self.view.game.setup.computer.map(|computer| computer.side(state).other());
        if self.input == Input::Screen
            && !self.view.is_computers_turn()
            && state.phase() == Phase::Playing
            && let Some(step) = self.stepper.show(ui, shell, &canvas, state, own, self.overlay.is_none())
        {
            self.decide(step);
        }
    }
}
