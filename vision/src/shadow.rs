//! Which way a piece's shadow falls. On that side, an edge with lit board beyond it is the shadow's and not the piece's.

use sonor_core::Point;

use crate::colour::{self, Paint};
use crate::piece::Piece;
use crate::silhouette::{Rim, Silhouette, dot};
use crate::view::View;

/// How far outside the outline the board is read, in centimetres for a piece of 1 cm radius.
const REACHES: [f64; 3] = [0.15, 0.3, 0.5];
/// A cost as board above this is no shadow of the board's hue.
const NO_SHADOW: f32 = 1.5;
/// The one-sided loss of brightness round a piece that the board's grain can give. Twice as much is surely a shadow.
const FAINT: f64 = 0.015;
/// Pixels beyond an edge at which its blur has ended.
const BEYOND: f64 = 2.0;
/// The loss of brightness that is surely inside a shadow: beside a disc, whose own dark side may lie within a faint
/// one, and beside a pawn.
const DEEP: (f64, f64) = (0.2, 0.35);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shadow {
    /// The unit vector along which it falls.
    way: Point,
    /// From 0 to 1, how sure it is that there is one.
    certainty: f64,
}

/// How much darker than the lit board a place is, unless it is the piece itself.
fn shade(view: View, paint: &Paint, at: Point) -> Option<f64> {
    let seen = view.colour(at);
    let change = colour::difference(seen, view.surface.colour(at));
    let cost = view.surface.grain.board_cost(change);
    (cost < NO_SHADOW || paint.likeness(seen, cost) < 0.3).then_some(f64::from(-change[0]))
}

impl Shadow {
    pub fn of(view: View, piece: &Piece, outline: &[Rim], others: &[&Silhouette]) -> Self {
        let radius = piece.shape.radius();
        let (mut sum, mut length) = (Point::default(), 1e-9);
        for rim in outline.iter().step_by(2) {
            let places = REACHES.map(|reach| rim.at + rim.normal * (reach * radius.sqrt()));
            let clear = places.into_iter().filter(|&at| !others.iter().any(|other| other.holds(at, 0.1)));
            let darkness: f64 =
                clear.filter_map(|at| shade(view, &piece.paint, at)).map(|shade| (shade - 0.05).clamp(0.0, 0.7)).sum();
            sum = sum + rim.normal * (rim.length * darkness / REACHES.len() as f64);
            length += rim.length;
        }
        let strength = sum.length() / length.min(std::f64::consts::TAU * radius);
        Self { way: sum * (1.0 / sum.length().max(1e-9)), certainty: (strength / FAINT - 1.0).clamp(0.0, 1.0) }
    }

    /// From 0 to 1, how far an edge at `at` may be taken for the piece's.
    pub fn trust(&self, view: View, piece: &Piece, at: Point, normal: Point, pixel: f64) -> f64 {
        let facing = self.certainty * ((dot(normal, self.way) - 0.1) / 0.5).clamp(0.0, 1.0);
        if facing == 0.0 {
            return 1.0;
        }
        let beyond = shade(view, &piece.paint, at + normal * (BEYOND * pixel));
        let deep = if piece.is_tall() { DEEP.1 } else { DEEP.0 };
        let lit = beyond.map_or(0.0, |shade| (1.5 - 1.5 * shade / deep).clamp(0.0, 1.0));
        1.0 - 0.9 * facing * lit
    }
}
