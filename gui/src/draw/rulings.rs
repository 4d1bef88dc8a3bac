use egui::{Color32, Pos2, Rect, Stroke, Vec2};
use sonor_core::{Measurement, Piece};
use sonor_report::Words;

use super::{Canvas, side_colour};

impl Canvas {
    /// The pieces that a measurement is about.
    pub fn outlines(&self, measurement: &Measurement) {
        for outline in &measurement.outlines {
            let stroke = (2.0, side_colour(self.palette, outline.side));
            // Only a step is measured from a centre, and the piece has left that place.
            if outline.centre == measurement.span[0] {
                self.dashed_ring(outline.centre, outline.diameter, stroke);
            } else {
                self.ring(outline.centre, outline.diameter, stroke);
            }
        }
    }

    /// The measured length, between ticks, with its figure well clear of it and of these `pieces`.
    pub fn length(&self, measurement: &Measurement, pieces: &[Piece], words: &Words) {
        const TICK: f32 = 9.0;
        const FIGURE: f32 = 19.0;
        /// The room that a piece's number takes beside it.
        const NUMBER: f32 = 18.0;
        let [from, to] = measurement.span.map(|end| self.at(end));
        let middle = from.lerp(to, 0.5);
        // A gap of nothing has no direction of its own, but it lies on the way out of its piece.
        let outward = measurement.outlines.first().map_or(Vec2::X, |outline| middle - self.at(outline.centre));
        let across = if from.distance(to) > 2.0 { to - from } else { outward }.normalized().rot90();
        let room = self.rect.center() - middle;
        let aside = if across.dot(room) < 0.0 { -across } else { across };
        let reach = measurement.outlines.iter().map(|outline| self.points(outline.centre, outline.diameter / 2.0));
        let length = words.length(measurement.value.abs());
        let is_over = measurement.value < 0.0 && length != words.length(0.0);
        let figure = if is_over { words.with("ui-overlap", &[("length", length.into())]) } else { length };
        let size = self.laid_out_tag(&figure, FIGURE).1;
        let nearest = reach.fold(0.0, f32::max).min(110.0) + 2.0 * TICK + aside.abs().dot(size) / 2.0;
        let is_clear = |at: &Pos2| {
            let label = Rect::from_center_size(*at, size);
            let is_under = |piece: &Piece| label.distance_to_pos(self.at(piece.centre)) < self.radius(piece) + NUMBER;
            self.rect.contains_rect(label) && !pieces.iter().filter(|piece| piece.on_board).any(is_under)
        };
        let mut places = [1.0, -1.0, 1.7, -1.7, 2.5, -2.5].map(|far| middle + aside * far * nearest).into_iter();
        let label = places.find(is_clear).unwrap_or(middle + aside * nearest);

        let colour = self.palette.doubt;
        let edge = self.is_picture().then(|| Stroke::new(4.5, Color32::from_black_alpha(150)));
        for stroke in edge.into_iter().chain([Stroke::new(2.5, colour)]) {
            self.painter.line_segment([from, to], stroke);
            for end in [from, to] {
                self.painter.line_segment([end - across * TICK, end + across * TICK], stroke);
            }
        }
        self.painter.line_segment([middle + (label - middle).normalized() * TICK, label], Stroke::new(1.0, colour));
        self.tag(label, &figure, FIGURE, colour);
    }
}
