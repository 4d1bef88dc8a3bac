//! Where a match turned.

use std::sync::Arc;

use egui::{Key, Rect, RichText, Ui};
use sonor_coach::{Moment, Review};
use sonor_core::{Game, State};
use sonor_session::Match;
use sonor_session::errand::ReviewMatch;

use super::again::Again;
use super::graph::graphs;
use crate::draw::Canvas;
use crate::look::{BODY, Button, GAP, Icon, Palette, SMALL, Shape, is_small, widgets};
use crate::parts::plain_header;
use crate::screens::Screen;
use crate::shell::Shell;
use sonor_session::Job;

/// Shows the way to a match's review, if it is of a game that the coach knows.
pub fn review_button(ui: &mut Ui, shell: &Shell, game: &Arc<Match>) {
    let button = Button::new(shell.text("review-open")).icon(Icon::ChartLine);
    if game.setup.rules.game == Game::Table && button.pressed_wide(ui) {
        let job = Some(shell.backstage.send(ReviewMatch(game.setup.rules.clone(), game.events.clone())));
        shell.push(Reviewing { game: game.clone(), job, review: None, chosen: 0 });
    }
}

struct Reviewing {
    game: Arc<Match>,
    job: Option<Job<Review>>,
    review: Option<Review>,
    /// Which of its moments is shown.
    chosen: usize,
}

impl Reviewing {
    fn take_review(&mut self) {
        let Some(review) = Job::take_finished(&mut self.job) else { return };
        // A child is shown its own moments before the computer's.
        let computer = self.game.setup.computer.map(|computer| computer.player);
        self.chosen = review.moments.iter().position(|moment| Some(moment.player) != computer).unwrap_or(0);
        self.review = Some(review);
    }

    fn board(&self, ui: &Ui, rect: Rect, moment: Option<&Moment>) {
        let Match { setup, events, .. } = &*self.game;
        let state = State::of(&setup.rules, &events[..moment.map_or(events.len(), |moment| moment.turn.event)]);
        let Some(moment) = moment else { return Canvas::above(ui, rect, state.field().size).position(&state) };
        let canvas = Canvas::part(ui, rect, moment.scene(), true);
        canvas.position(&state);
        for step in &moment.turn.steps {
            state
                .piece(step.piece)
                .into_iter()
                .for_each(|piece| canvas.dashed_step(piece, step.to, canvas.palette.faint_ink));
        }
        for step in &moment.better {
            let width = if *step == moment.key { 4.0 } else { 1.8 };
            state
                .piece(step.piece)
                .into_iter()
                .for_each(|piece| canvas.step(piece, step.to, canvas.palette.good, width));
        }
    }

    /// Gives the moment to show next.
    fn buttons(&self, ui: &mut Ui, shell: &Shell, moments: &[Moment]) -> usize {
        let mut chosen = self.chosen;
        let arrow = |key, icon, shortcut| Button::new(shell.text(key)).icon_only(icon).key(shortcut);
        if arrow("review-earlier", Icon::ChevronLeft, Key::ArrowLeft).enabled(chosen > 0).pressed(ui) {
            chosen -= 1;
        }
        let again = Button::new(shell.text("again-title")).primary().width(ui.available_width() - Button::HEIGHT - GAP);
        if again.pressed(ui) {
            shell.push(Again::new(shell, self.game.clone(), moments[chosen].clone()));
        }
        if arrow("review-later", Icon::ChevronRight, Key::ArrowRight).enabled(chosen + 1 < moments.len()).pressed(ui) {
            chosen += 1;
        }
        chosen
    }
}

impl Screen for Reviewing {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.take_review();
        plain_header(ui, shell, &shell.text("review-title"));
        let page = ui.available_rect_before_wrap();
        let Some(review) = self.review.as_ref().filter(|review| !review.halves.is_empty()) else {
            let key = if self.review.is_some() { "review-nothing" } else { "review-thinking" };
            return widgets::placeholder(ui, page, Icon::ChartLine, &shell.text(key));
        };
        let (chart, board, panel) = if Shape::of(ui) == Shape::Upright {
            let (chart, rest) = widgets::cut_top(page, 100.0);
            let (board, panel) = widgets::cut_bottom(rest, 190.0);
            (chart, board, panel)
        } else if is_small(ui) {
            let (left, panel) = widgets::halves(ui, page);
            let (chart, board) = widgets::cut_top(left, 90.0);
            (chart, board, panel)
        } else {
            let (board, side) = widgets::cut_right(page, 0.46 * page.width());
            let (chart, panel) = widgets::cut_top(side, 170.0);
            (chart, board, panel)
        };
        let (names, moment) = (self.game.names(&shell.words), review.moments.get(self.chosen));
        let mut chosen = graphs(ui, shell, chart, review, &names, self.chosen);
        self.board(ui, board, moment);
        let (words, buttons) = widgets::cut_bottom(panel, Button::HEIGHT);
        widgets::scrolling(ui, words, "moment", |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            if let Some(moment) = moment {
                widgets::title(ui, shell.words.moment_title(moment, &names), BODY);
                let size = if is_small(ui) { SMALL + 1.0 } else { BODY };
                ui.label(RichText::new(shell.words.moment(moment)).size(size));
                widgets::hint(ui, shell.text("review-legend"));
            }
            widgets::hint(ui, shell.text("review-graph-above"));
            for praise in shell.words.praise(review, &names) {
                widgets::remark(ui, Icon::Star, Palette::of(ui).good, praise);
            }
        });
        if moment.is_some() {
            let next =
                widgets::within(ui, buttons, |ui| widgets::row(ui, |ui| self.buttons(ui, shell, &review.moments)));
            chosen = chosen.or(Some(next));
        }
        self.chosen = chosen.unwrap_or(self.chosen);
    }
}
