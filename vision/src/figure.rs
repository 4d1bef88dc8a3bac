//! Figurines: a round base of one paint, and on it a body of others that could pass for a smaller piece.

use sonor_core::Point;

use crate::colour::{Grain, difference};
use crate::grid::median;
use crate::piece::Piece;
use crate::plan::Plan;
use crate::search::Search;
use crate::seeds::Seed;
use crate::shape::{Form, Shape};
use crate::silhouette::{Eye, Silhouette};

/// With no body to vouch for it, a base must show this clearly.
const LEAST_QUALITY: f64 = 0.45;
/// The difference in hue between a body and its base, or a fifth of that in brightness, beyond what light and shade
/// make of one paint.
const OTHER_HUE: f32 = 0.25;
/// Colours further than this many squared standard deviations of the grain from the board's are not the lit board.
const NOT_BOARD: f32 = 20.0;

/// Places all round a figure that show its base.
pub(crate) fn base(silhouette: &Silhouette, radius: f64) -> impl Iterator<Item = Point> + use<> {
    let outline = silhouette.outline(0.1 * radius).into_iter();
    outline.flat_map(move |rim| [0.14, 0.22].map(|depth| rim.at - rim.normal * (depth * radius)))
}

/// The samples of the plan at those places.
pub(crate) fn base_samples(plan: &Plan, silhouette: &Silhouette, radius: f64) -> Vec<usize> {
    base(silhouette, radius).map(|at| plan.layout().index(at)).collect()
}

/// The figure whose base is the circle at `seed`, if there is one.
pub(crate) fn grow(plan: &Plan, grain: &Grain, eye: Eye, seed: Seed) -> Option<Piece> {
    let shape = Shape::new(Form::Figure, seed.radius, 0.25);
    let silhouette = Silhouette::new(eye, seed.centre, &shape);
    let mut piece = Piece::new(seed.centre, shape, plan.paint(base_samples(plan, &silhouette, seed.radius))?);
    has_body(plan, grain, eye, &piece).then_some(())?;
    let search = Search::around(plan, eye, &piece, []);
    search.climb(&mut piece, 2);
    let is_clear = piece.support.quality() > LEAST_QUALITY && search.filling(piece.centre, &piece.shape) > 0.65;
    (is_clear && has_body(plan, grain, eye, &piece)).then_some(piece)
}

/// Whether something of another hue stands in the middle of a base, as it doesn't in a shadow or a drawn ring.
fn has_body(plan: &Plan, grain: &Grain, eye: Eye, piece: &Piece) -> bool {
    let radius = piece.shape.radius();
    let middle = piece.centre + piece.silhouette(eye).axis * (eye.lean(piece.centre) * 0.6 * radius);
    let body = Silhouette::new(eye, middle, &Shape::new(Form::Disc, 0.45 * radius, 0.0));
    let samples: Vec<usize> = plan.inside(&body, 0.0, &[]).collect();
    let from_base = samples.iter().map(|&index| {
        let [brightness, red, yellow] = difference(plan.colours.values[index], piece.paint.colour);
        red.hypot(yellow).max(0.2 * brightness.abs())
    });
    let is_not_board =
        |samples: &[usize]| median(samples.iter().map(|&index| grain.surprise(plan.changes[index]))) > NOT_BOARD;
    median(from_base) > OTHER_HUE
        && is_not_board(&samples)
        && is_not_board(&base_samples(plan, &piece.silhouette(eye), radius))
}

/// Those of `figures` that don't stand on a larger one, as a body with a head does on its base.
pub(crate) fn outermost(eye: Eye, figures: &[Piece]) -> impl Iterator<Item = &Piece> {
    figures.iter().filter(move |figure| {
        let carries = |base: &Piece| {
            base.shape.radius() > 1.25 * figure.shape.radius()
                && base.silhouette(eye).holds(figure.centre, -0.6 * figure.shape.radius())
                && base.centre.distance(figure.centre) < base.shape.radius()
        };
        !figures.iter().any(carries)
    })
}
