//! Marking the board by hand: four labelled corners and three lines, under a magnifier.

use egui::emath::RectTransform;
use egui::{Color32, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use image::RgbImage;
use sonor_calibration::{Trouble, content};
use sonor_core::{Ruleset, Side};
use sonor_session::errand::{Pixels, TryMarks};
use sonor_session::{Job, Marks, Said, describe_trouble};

use super::zoom::Zoom;
use super::{handle, header, loupe, role_icon, undo_button};
use crate::draw::{Backdrop, NUMERALS, side_colour};
use crate::look::{Button, Icon, Palette, bold, icon_font, is_small, widgets};
use crate::shell::Shell;

const PANEL_WIDTH: f32 = 250.0;
/// The radius of a mark, in points.
const RING: f32 = 12.0;
/// How many of the picture's pixels the magnifier shows across, as a share of its longer side.
const MAGNIFIED: f32 = 1.0 / 20.0;
/// How far beyond the picture a corner can be put, as a share of its shorter side.
const OUTSIDE: f32 = 0.08;

pub enum Placed {
    Cancelled,
    /// With `None` the board is to be found unaided.
    At(Option<Marks>),
}

pub struct Placer {
    marks: Marks,
    /// Whether they began on a board that was found.
    was_found: bool,
    /// As they were before each change.
    before: Vec<Marks>,
    zoom: Zoom,
    /// The picture's pixels but for a screenshot's bars.
    photograph: Option<Rect>,
    /// What the magnifier shows, in fractions of the picture.
    looking_at: [f64; 2],
    trouble: Option<String>,
    is_held: bool,
    /// Whether the mark that is held has moved.
    is_changing: bool,
    trial: Option<Job<Result<Marks, Trouble>>>,
}

impl Placer {
    pub fn new(marks: Marks, was_found: bool) -> Self {
        let (before, zoom, photograph, trouble, is_held, is_changing, trial) = Default::default();
        Self {
            marks,
            was_found,
            before,
            zoom,
            photograph,
            looking_at: marks.placement.corners[0],
            trouble,
            is_held,
            is_changing,
            trial,
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        shell: &Shell,
        picture: (&Backdrop, &RgbImage),
        rules: &Ruleset,
    ) -> Option<Placed> {
        let (backdrop, image) = picture;
        let mut placed = None;
        let cancelled = header(ui, shell, &shell.text("ui-place-title"), |ui| {
            if Button::new(shell.text("ui-done")).terse(Icon::Check).primary().enabled(self.trial.is_none()).pressed(ui)
            {
                if self.was_found && self.before.is_empty() {
                    // Marks that nobody has moved would only silence the doubts about them.
                    placed = Some(Placed::Cancelled);
                } else {
                    self.trial = Some(shell.backstage.send(TryMarks(self.marks, rules.clone(), Pixels(image.clone()))));
                }
            }
            if Button::new(shell.text("ui-find-unaided")).terse(Icon::ScanSearch).pressed(ui) {
                placed = Some(Placed::At(None));
            }
            if undo_button(ui, shell, !self.before.is_empty())
                && let Some(before) = self.before.pop()
            {
                (self.marks, self.trouble) = (before, None);
            }
        });
        match Job::take_finished(&mut self.trial) {
            Some(Ok(marks)) => placed = Some(Placed::At(Some(marks))),
            Some(Err(Trouble::NoLines)) if self.marks.said < Said::Lines => {
                (self.marks.said, self.trouble) = (Said::Lines, Some(shell.text("ui-place-lines")));
            }
            Some(Err(trouble)) => self.trouble = Some(describe_trouble(trouble, &shell.words)),
            None => {}
        }
        let (rect, panel) = widgets::beside(ui, ui.available_rect_before_wrap(), PANEL_WIDTH, 0.3);
        let photograph = *self
            .photograph
            .get_or_insert_with(|| Rect::from_points(&content(image).map(|corner| position(corner.into()))));
        let inside = rect.shrink(OUTSIDE * rect.size().min_elem());
        let (screen_from_pixel, _) = self.zoom.show(ui, shell, inside, (backdrop, photograph), true);
        let whole = screen_from_pixel.transform_rect(backdrop.whole());
        let screen = RectTransform::from_to(Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0)), whole);
        let was = self.marks;
        self.is_held = false;
        widgets::within(ui, rect, |ui| {
            ui.shrink_clip_rect(rect);
            self.lines(ui, shell, screen);
            self.corners(ui, shell, screen);
        });
        widgets::scrolling(ui, panel, "placing", |ui| {
            if !is_small(ui) {
                let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 210.0));
                self.magnifier(ui, backdrop, rect);
            }
            // On the picture they would cover a corner.
            ui.horizontal_wrapped(|ui| {
                if Button::new(shell.text("ui-place-swap")).terse(Icon::ArrowLeftRight).pressed(ui) {
                    self.marks.swap_ends();
                }
                if Button::new(shell.text("ui-place-turn")).terse(Icon::RotateCw).pressed(ui) {
                    self.marks.turn();
                }
                self.zoom.buttons(ui, shell, screen_from_pixel, Some(screen * position(self.looking_at)));
            });
            match &self.trouble {
                Some(trouble) => widgets::warning(ui, trouble),
                None => drop(ui.small(shell.text("ui-place-how"))),
            }
        });
        // A drag is one change, however many frames it takes.
        let is_changed = self.marks != was;
        self.before.extend((is_changed && !self.is_changing).then_some(was));
        self.is_changing = self.is_held && (self.is_changing || is_changed);
        loupe::place(ui).filter(|_| is_small(ui) && self.is_held).inspect(|&rect| self.magnifier(ui, backdrop, rect));
        placed.or(cancelled.then_some(Placed::Cancelled))
    }

    fn corners(&mut self, ui: &Ui, shell: &Shell, screen: RectTransform) {
        let (palette, at) =
            (&Palette::OVER_PICTURE, self.marks.placement.corners.map(|corner| screen * position(corner)));
        stroke(ui, [at[1], at[2]], palette.board_line);
        stroke(ui, [at[3], at[0]], palette.board_line);
        for (side, first, key) in [(Side::Fugitive, 0, "ui-corner-fugitives"), (Side::Pursuer, 2, "ui-corner-pursuer")]
        {
            let colour = side_colour(palette, side);
            stroke(ui, [at[first], at[first + 1]], colour);
            let middle = at[first].lerp(at[first + 1], 0.5);
            ui.painter().circle_filled(middle, 17.0, colour);
            let icon = role_icon(side).unicode();
            ui.painter().text(middle, egui::Align2::CENTER_CENTER, icon, icon_font(22.0), palette.on_accent);
            for index in [first, first + 1] {
                let number = (index + 1).to_string();
                if let Some(moved) = self.grip(ui, screen, at[index], (&number, &shell.about(key, &number)), colour) {
                    self.marks.placement.corners[index] = moved;
                }
            }
        }
    }

    fn lines(&mut self, ui: &Ui, shell: &Shell, screen: RectTransform) {
        let colour = Palette::OVER_PICTURE.doubt;
        for (line, numeral) in NUMERALS.into_iter().enumerate() {
            let ends = self.marks.placement.line_ends(line).map(|end| screen * position(end));
            stroke(ui, ends, colour);
            for (end, key) in ["ui-line-one-end", "ui-line-other-end"].into_iter().enumerate() {
                if let Some(moved) = self.grip(ui, screen, ends[end], (numeral, &shell.about(key, numeral)), colour) {
                    let [from, to] = self.marks.placement.side(end).map(|corner| screen * position(corner));
                    let along = (screen * position(moved) - from).dot(to - from) / (to - from).length_sq().max(1.0);
                    self.marks.placement.lines[line][end] = along.clamp(0.0, 1.0).into();
                    (self.looking_at, self.marks.said) = (self.marks.placement.line_ends(line)[end], Said::Lines);
                }
            }
        }
    }

    /// An open ring, so that what it marks can be seen. Gives where it was moved to.
    fn grip(
        &mut self,
        ui: &Ui,
        screen: RectTransform,
        at: Pos2,
        (mark, name): (&str, &str),
        colour: Color32,
    ) -> Option<[f64; 2]> {
        // A corner that was found far outside the picture must be within reach too.
        let at = if self.zoom.is_enlarged() { at } else { ui.clip_rect().shrink(RING).clamp(at) };
        let (response, moved) =
            ui.clip_rect().expand(Button::HEIGHT).contains(at).then(|| handle(ui, at, 0.0, name))?;
        self.is_held |= response.dragged();
        let painter = ui.painter();
        painter.circle(at, RING, Color32::from_black_alpha(40), Stroke::new(3.0, colour));
        let label = ui.clip_rect().shrink(RING).clamp(at + (at - screen.to().center()).normalized() * 26.0);
        painter.circle_filled(label, 12.0, colour);
        painter.text(label, egui::Align2::CENTER_CENTER, mark, bold(14.0), Palette::OVER_PICTURE.on_accent);

        let place = screen.inverse() * screen.to().expand(OUTSIDE * screen.to().size().min_elem()).clamp(at + moved);
        if response.hovered() || response.dragged() || response.has_focus() {
            self.looking_at = [place.x.into(), place.y.into()];
        }
        (moved != Vec2::ZERO).then_some(self.looking_at)
    }

    fn magnifier(&self, ui: &Ui, backdrop: &Backdrop, rect: Rect) {
        let size = backdrop.whole().size();
        let centre = (position(self.looking_at).to_vec2() * size).to_pos2();
        let part = Rect::from_center_size(centre, rect.size() / rect.width() * size.max_elem() * MAGNIFIED);
        backdrop.paint_exactly(ui.painter(), rect, part, crate::look::RADIUS);
        for way in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
            stroke(ui, [rect.center() + way * 6.0, rect.center() + way * 44.0], Color32::WHITE);
        }
        ui.painter().rect_stroke(rect, crate::look::RADIUS, Stroke::new(1.5, Palette::of(ui).rule), StrokeKind::Inside);
    }
}

fn position([x, y]: [f64; 2]) -> Pos2 {
    pos2(x as f32, y as f32)
}

fn stroke(ui: &Ui, ends: [Pos2; 2], colour: Color32) {
    ui.painter().line_segment(ends, Stroke::new(4.0, Color32::from_black_alpha(130)));
    ui.painter().line_segment(ends, Stroke::new(2.0, colour));
}
