//! A past match on a timeline: to watch, overrule, rename and export.

use std::sync::Arc;
use std::time::Duration;

use egui::{Key, Rect, Slider, Ui, pos2};
use sonor_core::{EventKind, Game, State};
use sonor_session::errand::{Amend, Export, Rename};
use sonor_session::{Match, Notice, clock};

use super::Screen;
use crate::coaching::review_button;
use crate::draw::Canvas;
use crate::host::save_document;
use crate::look::{Button, Icon, Palette, Shape, is_small, widgets};
use crate::parts::{Case, Names, Scoreboard, Verdict, feed, header, look_of};
use crate::shell::Shell;
use sonor_session::Job;

/// Seconds for which each moment shows while it plays by itself.
const PACE: f64 = 0.6;

pub struct Replay {
    game: Arc<Match>,
    /// The number of events up to each moment worth stopping at: a step with all that it led to.
    moments: Vec<usize>,
    at: usize,
    /// When the next moment is due, on the window's clock, while it plays.
    due: Option<f64>,
    case: Option<Case>,
    /// Whether it can be changed from here. A match that is still open is changed where it is played.
    is_stored: bool,
    renaming: Option<Names>,
    /// A floor game's pictures show children, so they are exported only when the adult asks.
    with_pictures: bool,
    exporting: Option<Job<String>>,
    changing: Option<Job<Result<Match, Notice>>>,
}

impl Replay {
    pub fn new(game: Arc<Match>) -> Self {
        let begins = |kind: &EventKind| {
            matches!(
                kind,
                EventKind::Start { .. }
                    | EventKind::Step { .. }
                    | EventKind::TakeBack { .. }
                    | EventKind::Overruled { .. }
                    | EventKind::Undone { .. }
            )
        };
        let later = game.events.iter().filter(|event| begins(&event.kind)).skip(1);
        let moments: Vec<usize> = later.map(|event| event.id).chain([game.events.len()]).collect();
        let with_pictures = game.setup.rules.game != Game::Floor;
        let (due, case, is_stored, renaming, exporting, changing) = Default::default();
        Self {
            at: moments.len() - 1,
            moments,
            game,
            due,
            case,
            is_stored,
            renaming,
            with_pictures,
            exporting,
            changing,
        }
    }

    /// A match from the history.
    pub fn of_stored(game: Arc<Match>) -> Self {
        Self { is_stored: true, ..Self::new(game) }
    }

    /// Shows the match as the history now has it, if it could be changed.
    fn take_change(&mut self, shell: &Shell) {
        if let Some(game) = Job::take_finished(&mut self.changing).and_then(|changed| shell.done(changed)) {
            *self = Self { with_pictures: self.with_pictures, ..Self::of_stored(Arc::new(game)) };
        }
    }

    fn show_renaming(&mut self, ui: &Ui, shell: &Shell) {
        let Some(names) = &mut self.renaming else { return };
        let Some(confirmed) = names.ask(ui, shell, ["ui-rename", "ui-done"], self.game.state.fleeing_in(1)) else {
            return;
        };
        if let Some(names) = self.renaming.take().filter(|_| confirmed) {
            self.changing = self.game.id.map(|id| shell.backstage.send(Rename(id, names.typed)));
        }
    }

    fn buttons(&mut self, ui: &mut Ui, shell: &Shell) {
        let stem =
            format!("sonor-{}", self.game.played.replace(' ', "-").replace(':', "")).trim_end_matches('-').to_owned();
        let page = Button::new(shell.text("ui-save-page")).terse(Icon::Download).enabled(self.exporting.is_none());
        if page.primary().pressed(ui) {
            let export = Export(Match::clone(&self.game), shell.words.language(), self.with_pictures);
            self.exporting = Some(shell.backstage.send(export));
        }
        if let Some(page) = Job::take_finished(&mut self.exporting) {
            save_document(shell, &stem, "html", page.as_bytes());
        }
        if Button::new(shell.text("ui-save-json")).terse(Icon::Braces).pressed(ui) {
            let lines = self.game.record(&shell.words, false).json_lines();
            save_document(shell, &stem, "jsonl", lines.as_bytes());
        }
        if self.is_stored && Button::new(shell.text("ui-rename")).icon_only(Icon::UserPen).pressed(ui) {
            self.renaming = Some(Names::new(shell, self.game.setup.rules.game, self.game.setup.names.clone()));
        }
    }

    fn timeline(&mut self, ui: &mut Ui, shell: &Shell) {
        let (last, now) = (self.moments.len() - 1, ui.input(|input| input.time));
        let (key, icon) = if self.due.is_some() { ("ui-pause", Icon::Pause) } else { ("ui-play-replay", Icon::Play) };
        if Button::new(shell.text(key)).icon_only(icon).key(Key::Space).primary().pressed(ui) {
            self.due = self.due.is_none().then_some(now + PACE);
            self.at = if self.at == last { 0 } else { self.at };
        }
        if Button::new(shell.text("ui-step-back")).icon_only(Icon::ChevronLeft).key(Key::ArrowLeft).pressed(ui) {
            (self.at, self.due) = (self.at.saturating_sub(1), None);
        }
        if Button::new(shell.text("ui-step-on")).icon_only(Icon::ChevronRight).key(Key::ArrowRight).pressed(ui) {
            (self.at, self.due) = ((self.at + 1).min(last), None);
        }
        let width = ui.available_width() - 62.0;
        let slider =
            widgets::slider(ui, Slider::new(&mut self.at, 0..=last), width).accessible_name(shell.text("ui-timeline"));
        self.marks(ui, slider.rect);
        ui.label(clock(self.game.events[..self.moments[self.at]].last().map_or(0.0, |latest| latest.time)));

        if self.due.is_some_and(|due| now >= due) {
            self.at = (self.at + 1).min(last);
            self.due = (self.at < last).then_some(now + PACE);
        }
        self.due.iter().for_each(|due| ui.request_repaint_after(Duration::from_secs_f64(due - now)));
    }

    /// The captures, faults and close calls, above their places on the timeline.
    fn marks(&self, ui: &Ui, rail: Rect) {
        let (palette, rail) = (Palette::of(ui), rail.shrink2(egui::vec2(10.0, 0.0)));
        for event in &self.game.events {
            if event.is_close()
                || matches!(event.kind, EventKind::Capture { .. } | EventKind::Fault { .. } | EventKind::HalfEnd { .. })
            {
                let (icon, colour, _) = look_of(event, palette);
                let share = self.moments.partition_point(|&end| end <= event.id) as f32
                    / (self.moments.len() - 1).max(1) as f32;
                widgets::paint_icon(ui, pos2(rail.left() + share * rail.width(), rail.top() + 4.0), icon, 15.0, colour);
            }
        }
    }
}

impl Screen for Replay {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.take_change(shell);
        let game = self.game.clone();
        if let Some(case) = &mut self.case {
            let verdict = case.show(ui, shell, &game, self.is_stored);
            self.case.take_if(|_| verdict.is_some());
            if let Some(Verdict::Decided(decision)) = verdict {
                self.changing = game.id.map(|id| shell.backstage.send(Amend(id, decision)));
            }
            return;
        }
        let title = format!("{} {}", shell.text("ui-replay"), game.played);
        if header(ui, shell, &title, |ui| self.buttons(ui, shell)) {
            shell.back();
        }
        let (page, timeline) = widgets::cut_bottom(ui.available_rect_before_wrap(), Button::HEIGHT);
        widgets::within(ui, timeline, |ui| widgets::row(ui, |ui| self.timeline(ui, shell)));

        let (events, names) = (&game.events[..self.moments[self.at]], game.names(&shell.words));
        let state = State::of(&game.setup.rules, events);
        let (scores, board, panel) = if Shape::of(ui) == Shape::Low {
            let (board, column) = widgets::halves(ui, page);
            let (scores, panel) = widgets::cut_top(column, Scoreboard::height(ui));
            (scores, board, panel)
        } else {
            let (scores, body) = widgets::cut_top(page, Scoreboard::height(ui));
            let (board, panel) = widgets::beside(ui, body, 440.0, 0.45);
            (scores, board, panel)
        };
        Scoreboard { state: &state, names: &names, words: &shell.words }.show(ui, scores);
        Canvas::above(ui, board, state.field().size).position(&state);
        widgets::within(ui, panel, |ui| {
            review_button(ui, shell, &game);
            if let Some(rules) = shell.words.house_rules(&game.setup.rules) {
                ui.style_mut().wrap_mode = is_small(ui).then_some(egui::TextWrapMode::Truncate);
                widgets::hint(ui, rules);
            }
            if game.setup.rules.game == Game::Floor && !game.evidence.is_empty() {
                widgets::switch(ui, &mut self.with_pictures, &shell.text("ui-export-pictures"));
            }
            if let Some(ruling) = feed(ui, events, &state, &names, &shell.words) {
                (self.case, self.due) = (Some(Case::new(shell, &game, ruling)), None);
            }
        });
        self.show_renaming(ui, shell);
    }
}
