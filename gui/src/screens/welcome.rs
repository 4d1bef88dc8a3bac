//! The first screen.

use egui::{Key, Rect, RichText, Ui};
use sonor_camera::Origin;
use sonor_core::{Decision, Game, PieceId, Point, Referee, Ruleset, Side, State};
use sonor_report::Language;
use sonor_session::Summary;

use super::choosing::Chooser;
use super::history::History;
use super::printing::Printing;
use super::{HouseRules, Preferences, Screen, open_file};
use crate::coaching::{Lesson, Opponent};
use crate::draw::Canvas;
use crate::look::{Button, GAP, Icon, Palette, bold, widgets};
use crate::shell::Shell;
use crate::table::Table;

pub struct Welcome {
    interrupted: Option<Summary>,
    illustration: State,
    chooser: Chooser,
}

impl Welcome {
    pub fn new(shell: &Shell) -> Self {
        let chooser = Chooser::new(|shell, path| open_file(shell, path));
        Self { interrupted: shell.interrupted(), illustration: sample_game(), chooser }
    }

    fn top_row(ui: &mut Ui, shell: &mut Shell) {
        widgets::row(ui, |ui| {
            let games = [(Game::Table, shell.text("game-table")), (Game::Floor, shell.text("game-floor"))];
            widgets::choice(ui, &mut shell.settings.game, games);
            widgets::from_right(ui, |ui| {
                if Button::new(shell.text("ui-settings")).icon_only(Icon::Settings).pressed(ui) {
                    shell.push(Preferences);
                }
                let languages = Language::all();
                let next = languages.iter().cycle().skip_while(|&&language| language != shell.words.language()).nth(1);
                if let Some(&next) = next
                    && Button::new(next.name()).icon(Icon::Languages).pressed(ui)
                {
                    shell.settings.language = Some(next);
                }
            });
        });
    }

    fn play_buttons(&mut self, ui: &mut Ui, shell: &Shell) {
        if let Some(last) = &self.interrupted {
            let detail = format!("{} · {}", last.score_line(&shell.words), last.played);
            if Button::new(shell.text("ui-resume")).icon(Icon::StepForward).detail(detail).primary().pressed_wide(ui) {
                History::resume(shell, last);
            }
        }
        let detail = match shell.remembered_camera() {
            Some(Origin::Phone(_)) => shell.text("ui-play-with-phone"),
            Some(Origin::Webcam(id)) => shell.about("ui-play-with", id.split('@').next().unwrap_or_default()),
            Some(other) => shell.about("ui-play-with", &other.to_string()),
            None => shell.text("ui-play-first-time"),
        };
        let play = Button::new(shell.text("ui-play")).icon(Icon::Camera).detail(detail);
        if if self.interrupted.is_none() { play.primary().key(Key::Enter) } else { play }.pressed_wide(ui) {
            shell.push(Table::with_camera(shell));
        }
        let large =
            |key: &str, icon| Button::new(shell.text(key)).icon(icon).detail(shell.text(&format!("{key}-detail")));
        let (width, is_table) = (widgets::share(ui, 2), shell.settings.game == Game::Table);
        ui.horizontal(|ui| {
            let room = if is_table { width } else { ui.available_width() };
            if large("ui-on-screen", Icon::Pointer).width(room).pressed(ui) {
                shell.push(Table::on_screen(shell));
            }
            if is_table && large("computer-play", Icon::Bot).width(width).pressed(ui) {
                shell.push(Opponent::new(shell));
            }
        });
        ui.horizontal(|ui| {
            if large("ui-open", Icon::Image).width(width).enabled(!self.chooser.is_open()).pressed(ui) {
                self.chooser.open(shell, "ui-open");
            }
            if large("ui-demo", Icon::Clapperboard).width(width).pressed(ui) {
                shell.push(Table::demo(shell, shell.settings.game == Game::Floor, None));
            }
        });
    }

    fn other_buttons(ui: &mut Ui, shell: &Shell) {
        let width = widgets::share(ui, 2);
        let button = |ui: &mut Ui, shell: &Shell, key: &str, icon| {
            Button::new(shell.text(key)).icon(icon).width(width).pressed(ui)
        };
        widgets::row(ui, |ui| {
            if button(ui, shell, "ui-how-to-play", Icon::GraduationCap) {
                shell.push(Lesson::new(shell));
            }
            if button(ui, shell, "ui-history", Icon::History) {
                shell.push(History::new(shell));
            }
        });
        widgets::row(ui, |ui| {
            if button(ui, shell, "ui-house-rules", Icon::SlidersHorizontal) {
                shell.push(HouseRules::new(shell));
            }
            if button(ui, shell, "ui-print", Icon::Printer) {
                shell.push(Printing::default());
            }
        });
    }

    fn masthead(&self, ui: &mut Ui, shell: &Shell, rect: Rect) {
        let palette = Palette::of(ui);
        let (title, board) = widgets::cut_top(rect, 96.0);
        widgets::within(ui, title, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.vertical_centered(|ui| {
                ui.label(RichText::new(shell.text("ui-name")).font(bold(50.0)).color(palette.accent));
                ui.label(RichText::new(shell.text("ui-tagline")).color(palette.faint_ink));
            });
        });
        let canvas = Canvas::above(ui, board, self.illustration.rules.size);
        canvas.position(&self.illustration);
        self.illustration.running(Side::Pursuer).for_each(|piece| canvas.step_ring(piece, &self.illustration));
    }
}

impl Screen for Welcome {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let page = ui.available_rect_before_wrap();
        let page = Rect::from_center_size(page.center(), page.size().min(egui::vec2(1040.0, 600.0)));
        let (masthead, menu) = widgets::cut_right(page, 610.0);
        self.masthead(ui, shell, masthead.with_max_x(masthead.right() - GAP));
        let (rest, others) = widgets::cut_bottom(menu, 2.0 * Button::HEIGHT + GAP);
        let (top, middle) = widgets::cut_top(rest, Button::HEIGHT);
        let rows = if self.interrupted.is_some() { 4.0 } else { 3.0 };
        let spare = (middle.height() - rows * (Button::LARGE_HEIGHT + GAP) + GAP).max(0.0);
        widgets::within(ui, middle.shrink2(egui::vec2(0.0, spare / 2.0)), |ui| self.play_buttons(ui, shell));
        widgets::within(ui, others, |ui| Self::other_buttons(ui, shell));
        widgets::within(ui, top, |ui| Self::top_row(ui, shell));

        self.chooser.follow(shell);
    }

    fn uncovered(&mut self, shell: &mut Shell) {
        self.interrupted = shell.interrupted();
    }
}

/// A half in full swing, played through the referee.
fn sample_game() -> State {
    /// Where each fugitive heads, in centimetres across the far edge.
    const HEADINGS: [f64; 5] = [4.0, 6.0, 13.0, 22.0, 29.0];
    let rules = Ruleset::default();
    let [fugitives, pursuers] = Side::BOTH.map(|side| rules.opening(side));
    let turn = |turn: u8| {
        let flight = (1..).zip(HEADINGS).filter(move |(number, _)| !(turn + number).is_multiple_of(2 + number * 2));
        let flight = flight.map(move |(number, x)| {
            let sway = 9.0 * (0.3 * f64::from(turn * 2 + number * 3)).sin();
            Decision::Step { piece: PieceId::fugitive(number), toward: Point::new(x + sway, 42.0) }
        });
        let toward = Point::new(if turn < 7 { 2.0 } else { 26.0 }, 12.0);
        flight.chain([if turn % 3 == 1 {
            Decision::Step { piece: PieceId::pursuer(1), toward }
        } else {
            Decision::Pass
        }])
    };
    let mut referee = Referee::new(rules);
    for decision in [Decision::Start { fugitives, pursuers }].into_iter().chain((0..11).flat_map(turn)) {
        referee.decide(&decision, 0.0).ok();
    }
    referee.state().clone()
}
