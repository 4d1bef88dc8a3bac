//! One ruling with its evidence: the frames before and after, the measurement, and the players' say.

use egui::{Key, Rect, RichText, Ui, vec2};
use sonor_calibration::Camera;
use sonor_core::{Decision, Event, EventId, Point, Standing, State};
use sonor_session::{Match, Picture};

use super::{Verdict, one_row_header};
use crate::draw::{Backdrop, Canvas, side_colour};
use crate::look::{Button, Icon, LARGE, Palette, SMALL, Shape, bold, is_small, widgets};
use crate::shell::Shell;

/// What the players did about a ruling.
pub enum Said {
    Verdict(Verdict),
    /// They want to measure the position that it left.
    Measure(Box<State>),
}

pub struct Dispute {
    ruling: EventId,
    /// Before and after.
    pictures: [Option<(Backdrop, Camera)>; 2],
    states: [State; 2],
}

impl Dispute {
    pub fn new(shell: &Shell, game: &Match, ruling: EventId) -> Self {
        let load = |picture: &Picture| Some((Backdrop::new(&shell.context, &picture.image()?), picture.camera));
        let evidence = game.evidence.get(&ruling);
        let began = game.events.get(ruling).and_then(|event| event.cause).unwrap_or(ruling);
        let until = |end: usize| State::of(&game.setup.rules, &game.events[..end.min(game.events.len())]);
        Self {
            ruling,
            pictures: evidence
                .map(|both| [&both.before, &both.after].map(|one| load(one.as_ref()?)))
                .unwrap_or_default(),
            states: [until(began), until(ruling + 1)],
        }
    }

    /// `open` says whether the match can still be changed.
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, game: &Match, open: bool) -> Option<Said> {
        let Some(event) = game.events.get(self.ruling) else { return Some(Said::Verdict(Verdict::Left)) };
        let sentence = shell.words.event(event, &game.state, &game.names(&shell.words));
        let (mut other, shape) = (None, Shape::of(ui));
        let mut arrows = |ui: &mut Ui| other = self.arrows(ui, shell, game);
        let left = one_row_header(ui, shell, &sentence, |ui| {
            if shape != Shape::Upright {
                arrows(ui);
            }
        });
        let page = ui.available_rect_before_wrap();
        let (pictures, foot) = widgets::cut_bottom(page, if shape == Shape::Low { 66.0 } else { 140.0 });
        let (before, after) = widgets::halves(ui, pictures);
        self.panel(ui, shell, before, event, false);
        self.panel(ui, shell, after, event, true);

        let palette = Palette::of(ui);
        ui.painter().rect(foot, crate::look::RADIUS, palette.card, (1.0, palette.rule), egui::StrokeKind::Inside);
        let foot = foot.shrink(widgets::margin(ui).into());
        let (words, buttons) = if shape == Shape::Low {
            widgets::cut_right(foot, 230.0)
        } else {
            widgets::cut_bottom(foot, Button::HEIGHT)
        };
        widgets::scrolling(ui, words, "measured", |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if is_small(ui) {
                ui.spacing_mut().interact_size.y = 0.0;
                ui.horizontal(|ui| self.standing(ui, shell, game, event));
            }
            let sentence = shell.words.evidence(event).unwrap_or_else(|| shell.text("ui-nothing-measured"));
            ui.label(RichText::new(sentence).font(bold(if is_small(ui) { SMALL - 1.0 } else { LARGE - 2.0 })));
        });
        let verdict = widgets::within(ui, buttons, |ui| {
            widgets::row(ui, |ui| {
                if is_small(ui) {
                    ui.spacing_mut().item_spacing.x = 4.0;
                } else {
                    self.standing(ui, shell, game, event);
                }
                widgets::from_right(ui, |ui| {
                    let verdict = self.say(ui, shell, game, open);
                    if shape == Shape::Upright {
                        arrows(ui);
                    }
                    verdict
                })
            })
        });
        if let Some(ruling) = other {
            *self = Self::new(shell, game, ruling);
        }
        verdict.or(left.then_some(Said::Verdict(Verdict::Left)))
    }

    /// Gives the ruling to turn to.
    fn arrows(&self, ui: &mut Ui, shell: &Shell, game: &Match) -> Option<EventId> {
        let (earlier, later) = (game.events[..self.ruling].iter().rev(), game.events[self.ruling + 1..].iter());
        let mut other = None;
        for (key, icon, shortcut, next) in [
            ("ui-later-ruling", Icon::ChevronRight, Key::PageDown, later.into_iter().find(|e| e.is_ruling())),
            ("ui-earlier-ruling", Icon::ChevronLeft, Key::PageUp, earlier.into_iter().find(|e| e.is_ruling())),
        ] {
            if Button::new(shell.text(key)).icon_only(icon).key(shortcut).enabled(next.is_some()).pressed(ui) {
                other = next.map(|event| event.id);
            }
        }
        other
    }

    fn panel(&self, ui: &Ui, shell: &Shell, rect: Rect, event: &Event, is_after: bool) {
        // The caption stands above the picture, where it can hide nothing.
        let (caption, rect) = rect.split_top_bottom_at_y(rect.top() + if is_small(ui) { 20.0 } else { 28.0 });
        let state = &self.states[usize::from(is_after)];
        let field = state.field();
        let canvas = if let Some((backdrop, camera)) = &self.pictures[usize::from(is_after)] {
            Canvas::picture(ui, rect, backdrop, backdrop.whole(), camera)
        } else {
            Canvas::part(ui, rect, surroundings(event, state, rect), false)
        };
        match &event.measurement {
            Some(measurement) if canvas.is_picture() => {
                field
                    .lines
                    .iter()
                    .for_each(|&line| canvas.path(line.points(field.size.width), (1.0, canvas.palette.board_line)));
                if is_after {
                    canvas.outlines(measurement);
                } else {
                    for piece in state.pieces().iter().filter(|piece| piece.on_board) {
                        canvas.ring(piece.centre, piece.diameter, (2.0, side_colour(canvas.palette, piece.id.side)));
                    }
                }
            }
            _ => canvas.position(state),
        }
        if let Some(measurement) = event.measurement.as_ref().filter(|_| is_after) {
            if !canvas.is_picture() {
                canvas.outlines(measurement);
            }
            canvas.length(measurement, state.pieces(), &shell.words);
        }
        let caption = caption.translate(vec2(canvas.rect.left() - rect.left(), canvas.rect.top() - rect.top()));
        widgets::fitted(
            ui,
            caption,
            &shell.text(if is_after { "ui-after" } else { "ui-before" }),
            17.0,
            Palette::of(ui).ink,
        );
    }

    fn standing(&self, ui: &mut Ui, shell: &Shell, game: &Match, event: &Event) {
        let (palette, size) = (Palette::of(ui), if is_small(ui) { 14.0 } else { 18.0 });
        let status = match game.state.standings[self.ruling] {
            Standing::Upheld => Some((Icon::Check, palette.good, "ui-was-upheld")),
            Standing::Overruled => Some((Icon::Gavel, palette.fault, "ui-was-overruled")),
            Standing::Cancelled | Standing::Replaced => Some((Icon::Undo2, palette.faint_ink, "ui-was-cancelled")),
            Standing::Stands => event.is_close().then_some((Icon::Scale, palette.doubt, "ui-close-call")),
        };
        if let Some((icon, colour, key)) = status {
            widgets::icon(ui, icon, 1.3 * size, colour);
            ui.label(RichText::new(shell.text(key)).font(bold(size)).color(colour));
        }
    }

    fn say(&self, ui: &mut Ui, shell: &Shell, game: &Match, open: bool) -> Option<Said> {
        let (standing, is_small, mut verdict) = (game.state.standings[self.ruling], is_small(ui), None);
        let button = |key: &str, icon, shortcut| {
            let button = Button::new(shell.text(key)).terse(icon).key(shortcut);
            if is_small { button.width(73.0) } else { button }
        };
        if open && !matches!(standing, Standing::Cancelled | Standing::Replaced) {
            if button("ui-uphold", Icon::Check, Key::Y).primary().enabled(standing != Standing::Upheld).pressed(ui) {
                verdict = Some(Said::Verdict(Verdict::Decided(Decision::Uphold(self.ruling))));
            }
            if button("ui-overrule", Icon::Gavel, Key::N).enabled(standing != Standing::Overruled).pressed(ui) {
                verdict = Some(Said::Verdict(Verdict::Decided(Decision::Overrule(self.ruling))));
            }
        }
        let measure = button("ui-measure-moment", Icon::Ruler, Key::M).pressed(ui);
        verdict.or_else(|| measure.then(|| Said::Measure(Box::new(self.states[1].clone()))))
    }
}

/// The part of the board to draw where there is no picture, in the shape of `rect`.
fn surroundings(event: &Event, state: &State, rect: Rect) -> [Point; 2] {
    let size = state.field().size;
    let Some(measurement) = &event.measurement else { return [Point::default(), Point::new(size.width, size.length)] };
    let middle = (measurement.span[0] + measurement.span[1]) * 0.5;
    let reach = measurement.outlines.iter().map(|outline| outline.centre.distance(middle) + outline.diameter);
    let half = Point::new(f64::from(rect.aspect_ratio()), 1.0) * reach.fold(size.width / 10.0, f64::max);
    [middle - half, middle + half]
}
