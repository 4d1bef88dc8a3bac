use egui::{Color32, Shape, Stroke};
use sonor_core::{Piece, Point, State};
use sonor_session::Guidance;

use super::{Canvas, side_colour};

/// Of an arrow's head, in points.
const BARB: f32 = 9.0;

impl Canvas {
    /// A step that is yet to be made, or might have been: where the piece would stand, and an arrow there.
    pub fn step(&self, piece: &Piece, to: Point, colour: Color32, width: f32) {
        self.ring(to, piece.diameter, (width * 0.7, colour));
        self.segment([piece.centre + (to - piece.centre) * 0.5, to], (width, colour));
        self.arrow_head(piece.centre, to, Stroke::new(width, colour));
    }

    /// The same, dashed, for a step to be compared with a better one.
    pub fn dashed_step(&self, piece: &Piece, to: Point, colour: Color32) {
        let stroke = Stroke::new(2.0, colour);
        self.dashed_ring(to, piece.diameter, stroke);
        let shaft = [piece.centre + (to - piece.centre) * 0.5, to].map(|point| self.at(point));
        self.painter.extend(Shape::dashed_line(&shaft, stroke, 3.0, 3.0));
        self.arrow_head(piece.centre, to, stroke);
    }

    /// The computer's steps or a hint, with the one that is spoken of drawn boldest.
    pub fn guidance(&self, state: &State, guidance: Option<&Guidance>) {
        let Some(guidance) = guidance else { return };
        for &step in guidance.steps() {
            let Some(piece) = state.piece(step.piece) else { continue };
            let is_hint = matches!(guidance, Guidance::Hint { .. });
            let colour = if is_hint { self.palette.good } else { side_colour(self.palette, piece.id.side) };
            let is_foremost = guidance.foremost().is_some_and(|foremost| foremost.piece == step.piece);
            self.step(piece, step.to, colour, if is_foremost { 4.0 } else { 1.8 });
        }
    }

    fn arrow_head(&self, from: Point, to: Point, stroke: Stroke) {
        let [from, to] = [from, to].map(|point| self.at(point));
        let back = (from - to).normalized() * BARB.min(from.distance(to) * 0.3);
        self.painter.line(vec![to + back + back.rot90() * 0.7, to, to + back - back.rot90() * 0.7], stroke);
    }
}
