//! What the spare is for, close up.

use egui::{Rect, Stroke, Ui};
use sonor_core::{Piece, PieceId, Point};

use super::{Task, tapped};
use crate::draw::Canvas;
use crate::shell::Shell;

const DIAMETER: f64 = 2.0;
/// The board that is shown, around the piece.
const PATCH: [Point; 2] = [Point::new(-4.2, -4.2), Point::new(4.2, 4.2)];
/// Where the spare waits.
const ASIDE: Point = Point::new(3.1, -3.1);

#[derive(Default)]
pub struct Spare {
    /// Where the spare was stood.
    stood: Option<Point>,
    lifted: bool,
}

impl Task for Spare {
    fn show(&mut self, ui: &Ui, shell: &Shell, rect: Rect) {
        let (canvas, first) =
            (Canvas::part(ui, rect, PATCH, false), Piece::new(PieceId::fugitive(1), Point::default(), DIAMETER, 0.0));
        let colour = canvas.palette.fugitive;
        let spare = self.stood.filter(|_| !self.lifted).unwrap_or(ASIDE);
        canvas.painter.circle(
            canvas.at(spare),
            canvas.radius(&first),
            colour.gamma_multiply(0.55),
            Stroke::new(2.0, colour),
        );
        canvas.tag(canvas.at(spare), &shell.text("lesson-spare-tag"), 14.0, colour);
        let disc = |centre| canvas.painter.circle_filled(canvas.at(centre), canvas.radius(&first), colour);
        match self.stood.filter(|_| self.lifted) {
            Some(to) => {
                canvas.dashed_ring(first.centre, DIAMETER, (2.0, colour));
                disc(to);
                return canvas.step(&first, to, canvas.palette.ink, 3.0);
            }
            None => disc(first.centre),
        };
        let fallback = if self.stood.is_some() { first.centre } else { Point::new(0.0, DIAMETER) };
        match tapped(ui, shell, &canvas, fallback) {
            Some(tap) if tap.distance(first.centre) > first.radius() => self.stood = Some(first.step_toward(tap)),
            Some(_) => self.lifted = self.stood.is_some(),
            None => {}
        }
    }

    fn prompt(&self, shell: &Shell) -> String {
        shell.text(match (self.stood, self.lifted) {
            (None, _) => "lesson-spare-stand",
            (Some(_), false) => "lesson-spare-lift",
            (Some(_), true) => "lesson-spare-done",
        })
    }

    fn is_done(&self) -> bool {
        self.lifted
    }
}
