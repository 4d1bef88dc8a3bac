//! The first screen.

use egui::{Key, Rect, RichText, Ui};
use sonor_core::{Decision, Game, PieceId, Point, Referee, Ruleset, Side, State};
use sonor_report::Language;

use super::history::History;
use super::printing::Printing;
use super::{HouseRules, Preferences, Screen, open_file};
use crate::coaching::{Lesson, Opponent};
use crate::draw::Canvas;
use crate::host::{self, Chooser, Wanted};
use crate::look::{Button, GAP, Icon, Palette, Shape, bold, is_small, widgets};
use crate::shell::Shell;
use crate::table::Table;

pub struct Welcome {
    illustration: State,
    chooser: Chooser,
}

/// What the first screen offers beside a match through the camera.
#[derive(Clone, Copy, PartialEq)]
enum Offer {
    Screen,
    Computer,
    TakePhoto,
    Open,
    Demo,
    Lesson,
    History,
    Rules,
    Print,
}

/// Those that have a second line where there is room, and the others.
const MAIN: [(Offer, &str, Icon); 5] = [
    (Offer::Screen, "ui-on-screen", Icon::Pointer),
    (Offer::Computer, "computer-play", Icon::Bot),
    (Offer::TakePhoto, "ui-take-photo", Icon::Aperture),
    (Offer::Open, "ui-open", Icon::Image),
    (Offer::Demo, "ui-demo", Icon::Clapperboard),
];
const OTHERS: [(Offer, &str, Icon); 4] = [
    (Offer::Lesson, "ui-how-to-play", Icon::GraduationCap),
    (Offer::History, "ui-history", Icon::History),
    (Offer::Rules, "ui-house-rules", Icon::SlidersHorizontal),
    (Offer::Print, "ui-print", Icon::Printer),
];

impl Welcome {
    pub fn new() -> Self {
        Self { illustration: sample_game(), chooser: Chooser::new(|shell, path| open_file(shell, path)) }
    }

    fn games(ui: &mut Ui, shell: &mut Shell) {
        let games = [(Game::Table, shell.text("game-table")), (Game::Floor, shell.text("game-floor"))];
        widgets::choice(ui, &mut shell.settings.game, games);
    }

    fn language_and_settings(ui: &mut Ui, shell: &mut Shell) {
        widgets::from_right(ui, |ui| {
            if Button::new(shell.text("ui-settings")).icon_only(Icon::Settings).pressed(ui) {
                shell.push(Preferences);
            }
            let languages = Language::all();
            let next = languages.iter().cycle().skip_while(|&&language| language != shell.words.language()).nth(1);
            if let Some(&next) = next
                && Button::new(next.name()).terse(Icon::Languages).pressed(ui)
            {
                shell.settings.language = Some(next);
            }
        });
    }

    fn play_buttons(ui: &mut Ui, shell: &Shell) {
        if let Some(last) = &shell.overview.interrupted {
            let detail = format!("{} · {}", last.score_line(&shell.words), last.played);
            if Button::new(shell.text("ui-resume")).icon(Icon::StepForward).detail(detail).primary().pressed_wide(ui) {
                History::resume(shell, last);
            }
        }
        let play = Button::new(shell.text("ui-play")).icon(Icon::Camera).detail(host::describe_choice(shell));
        if if shell.overview.interrupted.is_none() { play.primary().key(Key::Enter) } else { play }.pressed_wide(ui) {
            shell.push(Table::with_camera(shell));
        }
    }

    /// In rows of two.
    fn offers(&mut self, ui: &mut Ui, shell: &Shell, offers: &[(Offer, &str, Icon)], in_detail: bool) {
        let is_offered = |(offer, ..): &&(Offer, &str, Icon)| match offer {
            Offer::Computer => shell.settings.game == Game::Table,
            Offer::TakePhoto => host::TAKES_PHOTOS,
            _ => true,
        };
        for row in offers.iter().filter(is_offered).collect::<Vec<_>>().chunks(2) {
            let width = widgets::share(ui, row.len());
            ui.horizontal(|ui| {
                for &&(offer, key, icon) in row {
                    let button = Button::new(shell.text(key)).icon(icon).width(width);
                    let button = if in_detail { button.detail(shell.text(&format!("{key}-detail"))) } else { button };
                    if button.enabled(offer != Offer::Open || !self.chooser.is_open()).pressed(ui) {
                        self.take(shell, offer);
                    }
                }
            });
        }
    }

    fn take(&mut self, shell: &Shell, offer: Offer) {
        match offer {
            Offer::Screen => shell.push(Table::on_screen(shell)),
            Offer::Computer => shell.push(Opponent::new(shell)),
            Offer::TakePhoto => self.chooser.open(shell, Wanted::NewPhoto),
            Offer::Open => self.chooser.open(shell, Wanted::PhotoOrVideo),
            Offer::Demo => shell.push(Table::demo(shell, shell.settings.game == Game::Floor, None)),
            Offer::Lesson => shell.push(Lesson::new(shell)),
            Offer::History => shell.push(History::new(shell)),
            Offer::Rules => shell.push(HouseRules::new(shell)),
            Offer::Print => shell.push(Printing::default()),
        }
    }

    fn show_wide(&mut self, ui: &mut Ui, shell: &mut Shell, page: Rect) {
        let page = Rect::from_center_size(page.center(), page.size().min(egui::vec2(1040.0, 620.0)));
        let (masthead, menu) = widgets::cut_right(page, 610.0);
        self.masthead(ui, shell, masthead.with_max_x(masthead.right() - GAP));
        let (rest, others) = widgets::cut_bottom(menu, 2.0 * Button::HEIGHT + GAP);
        let (top, middle) = widgets::cut_top(rest, Button::HEIGHT);
        let rows = 3.0 + f32::from(shell.overview.interrupted.is_some()) + f32::from(host::TAKES_PHOTOS);
        let spare = (middle.height() - rows * (Button::LARGE_HEIGHT + GAP) + GAP).max(0.0);
        widgets::scrolling(ui, middle, "play", |ui| {
            ui.add_space((spare / 2.0).floor());
            Self::play_buttons(ui, shell);
            self.offers(ui, shell, &MAIN, true);
        });
        widgets::within(ui, others, |ui| self.offers(ui, shell, &OTHERS, false));
        widgets::within(ui, top, |ui| {
            widgets::row(ui, |ui| {
                Self::games(ui, shell);
                Self::language_and_settings(ui, shell);
            });
        });
    }

    fn show_small(&mut self, ui: &mut Ui, shell: &mut Shell, page: Rect) {
        let offers = [&MAIN[..], &OTHERS].concat();
        let (is_upright, (left, right)) = (Shape::of(ui) == Shape::Upright, widgets::halves(ui, page));
        widgets::scrolling(ui, if is_upright { page } else { left }, "play", |ui| {
            widgets::row(ui, |ui| {
                ui.label(RichText::new(shell.text("ui-name")).font(bold(32.0)).color(Palette::of(ui).accent));
                Self::language_and_settings(ui, shell);
            });
            let buttons =
                if is_upright { 456.0 } else { 186.0 } + if shell.overview.interrupted.is_some() { 72.0 } else { 0.0 };
            if page.height() - buttons > 90.0 {
                let (_, rect) = ui.allocate_space(egui::vec2(ui.available_width(), page.height() - buttons - GAP));
                self.illustrate(ui, rect);
            }
            Self::games(ui, shell);
            Self::play_buttons(ui, shell);
            if is_upright {
                self.offers(ui, shell, &offers, false);
            }
        });
        if !is_upright {
            let spare = (right.height() - 5.0 * (Button::HEIGHT + GAP)).max(0.0);
            widgets::scrolling(ui, right.with_min_y(right.top() + spare), "offers", |ui| {
                self.offers(ui, shell, &offers, false);
            });
        }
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
        self.illustrate(ui, board);
    }

    fn illustrate(&self, ui: &Ui, board: Rect) {
        let canvas = Canvas::above(ui, board, self.illustration.rules.size);
        canvas.position(&self.illustration);
        self.illustration.running(Side::Pursuer).for_each(|piece| canvas.step_ring(piece, &self.illustration));
    }
}

impl Screen for Welcome {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let page = ui.available_rect_before_wrap();
        if is_small(ui) {
            self.show_small(ui, shell, page);
        } else {
            self.show_wide(ui, shell, page);
        }
        self.chooser.follow(shell);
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
