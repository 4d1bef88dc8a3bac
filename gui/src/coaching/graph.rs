//! The points to be expected in each half, turn by turn.

use egui::{Align2, Pos2, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2};
use sonor_coach::{HalfReview, Review};

use crate::draw::side_colour;
use crate::look::{Button, GAP, Palette, RADIUS, SMALL, bold, regular, widgets};
use crate::parts::spot;
use crate::shell::Shell;

/// Draws a graph for each half, side by side, with the moments on them. Gives the moment that was tapped.
pub fn graphs(
    ui: &Ui,
    shell: &Shell,
    rect: Rect,
    review: &Review,
    names: &[String; 2],
    chosen: usize,
) -> Option<usize> {
    let (palette, count) = (Palette::of(ui), review.halves.len() as f32);
    let size = vec2((rect.width() - GAP * (count - 1.0)) / count, rect.height());
    let mut tapped = None;
    for (index, half) in review.halves.iter().enumerate() {
        let card = Rect::from_min_size(rect.min + vec2(index as f32 * (size.x + GAP), 0.0), size);
        let caption = shell.words.reviewed_half(half, names);
        let described = format!("{caption}. {}", shell.text("review-graph"));
        let id = ui.make_persistent_id(("graph", index));
        ui.interact(card, id, Sense::hover()).widget_info(|| WidgetInfo::labeled(Role::Image, true, &described));
        ui.painter().rect(card, RADIUS, palette.card, Stroke::new(1.0, palette.rule), StrokeKind::Inside);
        let caption = widgets::one_line(ui, &caption, regular(SMALL - 2.0), card.width() - 16.0);
        ui.painter().galley(card.min + vec2(8.0, 4.0), caption, palette.faint_ink);
        let places =
            curve(ui, Rect::from_min_max(card.min + vec2(28.0, 32.0), card.max - vec2(16.0, 12.0)), half, review);

        for (number, moment) in review.moments.iter().enumerate() {
            let Some(turn) = half.turns.iter().position(|turn| *turn == moment.turn) else { continue };
            let (at, colour) = (places[turn + 1], side_colour(palette, moment.turn.side()));
            let rim = Stroke::new(2.5, if number == chosen { palette.ink } else { palette.card });
            ui.painter().circle(at, if number == chosen { 7.5 } else { 5.5 }, colour, rim);
            if spot(ui, at, Button::HEIGHT / 2.0, &shell.words.moment_title(moment, names), Sense::click()).clicked() {
                tapped = Some(number);
            }
        }
    }
    tapped
}

/// Draws the scale and the curve, and gives the curve's points.
fn curve(ui: &Ui, plot: Rect, half: &HalfReview, review: &Review) -> Vec<Pos2> {
    let (palette, [low, high]) = (Palette::of(ui), review.scale());
    let y = |points: f64| plot.bottom() - ((points - low) / (high - low)) as f32 * plot.height();
    for points in [low, f64::midpoint(low, high), high] {
        ui.painter().hline(plot.x_range(), y(points), Stroke::new(1.0, palette.rule));
        ui.painter().text(
            pos2(plot.left() - 6.0, y(points)),
            Align2::RIGHT_CENTER,
            points,
            bold(12.0),
            palette.faint_ink,
        );
    }
    let x = |turn: usize| plot.left() + plot.width() * turn as f32 / half.turns.len() as f32;
    let places: Vec<Pos2> = half.expected.iter().enumerate().map(|(turn, &points)| pos2(x(turn), y(points))).collect();
    ui.painter().line(places.clone(), Stroke::new(2.5, palette.fugitive));
    places
}
