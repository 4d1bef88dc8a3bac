use egui::{Align, Align2, Color32, Label, Layout, Rect, RichText, Stroke, StrokeKind, Ui, UiBuilder, pos2, vec2};
use sonor_core::{Phase, Side, State, Status};
use sonor_report::Words;

use crate::draw::side_colour;
use crate::look::{GAP, Icon, Palette, RADIUS, bold, icon_font, is_small, regular};

pub fn role_icon(side: Side) -> Icon {
    if side == Side::Fugitive { Icon::Rabbit } else { Icon::PawPrint }
}

/// The two players with their roles and points, the half, and whose turn it is.
pub struct Scoreboard<'a> {
    pub state: &'a State,
    pub names: &'a [String; 2],
    pub words: &'a Words,
}

impl Scoreboard<'_> {
    /// Its usual height, in points. Given twice that, it is laid out to be read across a hall.
    pub fn height(ui: &Ui) -> f32 {
        if is_small(ui) { 62.0 } else { 100.0 }
    }

    pub fn show(&self, ui: &mut Ui, rect: Rect) {
        let (is_narrow, gap) = if rect.width() < 700.0 { (true, 2.0) } else { (false, GAP) };
        let middle = Rect::from_center_size(rect.center(), vec2(if is_narrow { 32.0 } else { 124.0 }, rect.height()));
        self.player(ui, rect.with_max_x(middle.left() - gap), 0);
        self.player(ui, rect.with_min_x(middle.right() + gap), 1);

        let palette = Palette::of(ui);
        let (caption, figure) = match self.state.phase() {
            Phase::Over => (self.words.get("ui-full-time"), None),
            Phase::HalfTime => (self.words.get("ui-half-time"), None),
            Phase::SettingUp | Phase::Playing => (self.words.get("ui-half"), Some(self.state.half())),
        };
        let line = |shift: f32| Rect::from_center_size(middle.center() + vec2(0.0, shift), vec2(middle.width(), 40.0));
        let icon = if self.state.phase() == Phase::Over { Icon::Trophy } else { Icon::ArrowLeftRight };
        if is_narrow || is_small(ui) {
            match figure {
                Some(half) => {
                    drop(ui.place(line(0.0), Label::new(RichText::new(format!("{half}/2")).font(bold(15.0)))));
                }
                None => crate::look::widgets::paint_icon(ui, middle.center(), icon, 22.0, palette.doubt),
            }
            return;
        }
        ui.place(line(-22.0), Label::new(RichText::new(caption).font(bold(18.0)).color(palette.faint_ink)));
        match figure {
            Some(half) => drop(ui.place(line(14.0), Label::new(RichText::new(format!("{half} / 2")).font(bold(32.0))))),
            None => crate::look::widgets::paint_icon(ui, line(16.0).center(), icon, 34.0, palette.doubt),
        }
    }

    /// The side that `player` has now, or at half-time is about to have.
    fn side_of(&self, player: usize) -> Side {
        let half = if self.state.phase() == Phase::HalfTime { 2 } else { self.state.half() };
        if self.state.fleeing_in(half) == player { Side::Fugitive } else { Side::Pursuer }
    }

    fn player(&self, ui: &mut Ui, rect: Rect, player: usize) {
        let (palette, side) = (Palette::of(ui), self.side_of(player));
        let colour = side_colour(palette, side);
        let winner = self.state.outcome().and_then(|outcome| outcome.winner).map(|half| self.state.fleeing_in(half));
        let (to_step, won) = (self.state.turn() == Some(side), winner == Some(player));
        let (fill, ink, detail) = if to_step || won {
            (colour, palette.on_accent, palette.on_accent)
        } else {
            (palette.card, palette.ink, colour)
        };
        ui.painter().rect(rect, RADIUS, fill, Stroke::new(1.5, colour), StrokeKind::Inside);

        let (is_small, hall) = (is_small(ui), rect.height() >= 2.0 * Self::height(ui));
        let (inner, scale) =
            if is_small { (rect.shrink2(vec2(7.0, 4.0)), 0.55) } else { (rect.shrink2(vec2(18.0, 9.0)), 1.0) };
        let score = self.state.points_by_player()[player];
        let figures = if is_small && score < 10 { 26.0 } else { 84.0 * scale };
        let (points, words) = match (hall, player) {
            (true, _) => (inner.with_min_y(inner.top() + 96.0 * scale), inner.with_max_y(inner.top() + 104.0 * scale)),
            (false, 0) => (inner.with_min_x(inner.right() - figures), inner.with_max_x(inner.right() - figures - 4.0)),
            (false, _) => (inner.with_max_x(inner.left() + figures), inner.with_min_x(inner.left() + 1.19 * figures)),
        };
        let widest = points.width() * if score < 10 { 1.6 } else { 0.85 };
        let size = if hall { (points.height() * 1.05).min(widest) } else { 68.0 * scale }.round();
        ui.painter().text(points.center(), Align2::CENTER_CENTER, score, bold(size), ink);
        let spoken =
            self.words.with("ui-points-of", &[("name", self.names[player].clone().into()), ("points", score.into())]);
        let response = ui.interact(points, ui.make_persistent_id(("points", player)), egui::Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &spoken));

        let (name_size, role_size) = match (hall, is_small) {
            (true, false) => (48.0, 24.0),
            (false, false) => (30.0, 18.0),
            (true, true) => (24.0, 14.0),
            (false, true) => (17.0, 13.0),
        };
        let (name_row, role_row) = words.split_top_bottom_at_fraction(0.58);
        let in_row = |ui: &mut Ui, rect| {
            ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)))
        };
        in_row(ui, name_row)
            .add(Label::new(RichText::new(&self.names[player]).font(bold(name_size)).color(ink)).truncate());

        let (icon, key) = match (self.state.phase(), side) {
            (Phase::Over, _) if won => (Icon::Trophy, "ui-role-won"),
            (Phase::Over, _) => return,
            _ if to_step => (role_icon(side), "ui-role-to-step"),
            (_, Side::Fugitive) => (role_icon(side), "ui-role-flees"),
            (_, Side::Pursuer) => (role_icon(side), "ui-role-pursues"),
        };
        let mut row = in_row(ui, role_row);
        row.spacing_mut().item_spacing.x = 7.0 * scale;
        crate::look::widgets::icon(&mut row, icon, role_size + 5.0, detail);
        let has_counters =
            self.state.phase() == Phase::Playing && (side == Side::Fugitive || self.state.rules.pursuers > 1);
        if !has_counters || role_row.width() > 200.0 {
            let font = if to_step { bold(role_size) } else { regular(role_size) };
            row.add(Label::new(RichText::new(self.words.get(key)).font(font).color(detail)).truncate());
        }
        if has_counters {
            self.counters(ui, row.available_rect_before_wrap(), side, (detail, fill), role_size);
        }
    }

    /// A counter for each piece of a side: solid while it has still to step.
    fn counters(&self, ui: &Ui, rect: Rect, side: Side, (ink, paper): (Color32, Color32), size: f32) {
        let pieces =
            || self.state.pieces().iter().filter(|piece| piece.id.side == side && piece.status != Status::Removed);
        let (pitch, to_step) = ((rect.width() / pieces().count().max(1) as f32).min(size * 1.65), self.state.to_step());
        for (index, piece) in pieces().enumerate() {
            let centre = pos2(rect.left() + 4.0 + pitch * (index as f32 + 0.5), rect.center().y);
            let (fill, mark) = if to_step.contains(&piece.id) { (ink, paper) } else { (paper, ink) };
            ui.painter().circle(centre, pitch * 0.42, fill, Stroke::new(1.5, ink));
            let (text, font) = match piece.status {
                Status::Caught => (Icon::X.unicode().to_string(), icon_font((pitch * 0.6).round())),
                Status::Frozen => (Icon::Snowflake.unicode().to_string(), icon_font((pitch * 0.6).round())),
                Status::Home => (Icon::Check.unicode().to_string(), icon_font((pitch * 0.6).round())),
                Status::Running | Status::Removed => (piece.id.number.to_string(), bold((pitch * 0.55).round())),
            };
            ui.painter().text(centre, Align2::CENTER_CENTER, text, font, mark);
        }
    }
}
