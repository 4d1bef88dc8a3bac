//! Telling a thing that stands on the board from a thing drawn on it.

use sonor_core::Point;

use crate::colour::{Grain, difference};
use crate::grid::{median, quantile};
use crate::piece::Piece;
use crate::plan::Plan;
use crate::silhouette::{Eye, Silhouette};
use crate::view::View;

/// Centimetres of visible side that settle it.
const CLEAR_SIDE: f64 = 0.25;
/// The darkening of the board beside a piece that settles it.
const CLEAR_SHADOW: f32 = 0.15;
/// The difference in brightness between a piece's middle and its edge that settles it.
const CLEAR_SHADING: f32 = 0.25;
/// The outline is read in this many arcs, since a shadow lies to one side.
const ARCS: usize = 6;

/// From 0 for a drawing to 1 or more for a solid: whether it shows a side, casts a shadow and is shaded round its edge.
pub(crate) fn solidity<'a>(plan: &Plan, eye: Eye, piece: &Piece, others: impl Iterator<Item = &'a Piece>) -> f64 {
    let standing_out = piece.shape.height() * eye.lean(piece.centre);
    // A pawn shows its height only once its head is clear of its foot.
    let side = if piece.is_tall() { 0.3 * (standing_out - 1.2 * piece.shape.radius()).max(0.0) } else { standing_out };
    (side / CLEAR_SIDE).min(1.0) * 0.7 + relief(plan, eye, piece, others)
}

/// From 0 to 2, how clearly a thing casts a shadow and is shaded round its edge.
pub(crate) fn relief<'a>(plan: &Plan, eye: Eye, piece: &Piece, others: impl Iterator<Item = &'a Piece>) -> f64 {
    let own = piece.silhouette(eye);
    let others: Vec<Silhouette> =
        others.map(|other| other.silhouette(eye)).filter(|other| own.is_near(other, 1.0)).collect();
    let (layout, outline) = (plan.layout(), own.outline(0.1 * piece.shape.radius()));
    let brightness = |arc: usize, out: f64| {
        let arc_of = |Point { x, y }: Point| ((y.atan2(x) / std::f64::consts::TAU + 0.5) * ARCS as f64) as usize % ARCS;
        let places = outline.iter().filter(|rim| arc_of(rim.normal) == arc).map(|rim| rim.at + rim.normal * out);
        let clear = places.filter(|&at| !others.iter().any(|other| other.holds(at, layout.pitch)));
        let readings: Vec<f32> = clear.map(|at| plan.colours.at(at)[0]).collect();
        (readings.len() > 3).then(|| median(readings))
    };
    let second_largest = |measure: &dyn Fn(usize) -> Option<f32>| {
        let mut values: Vec<f32> = (0..ARCS).filter_map(measure).collect();
        values.sort_by(|a, b| b.total_cmp(a));
        values.get(1).copied().unwrap_or(0.0).max(0.0)
    };
    let (near, far) = (2.0 * layout.pitch, 0.9 * piece.shape.radius().sqrt());
    let shadow = second_largest(&|arc| Some(brightness(arc, far)? - brightness(arc, near)?));
    let middle = 0.55 * piece.shape.radius();
    let shading = second_largest(&|arc| {
        let [inner, edge, outer] = [brightness(arc, -middle)?, brightness(arc, -near)?, brightness(arc, near)?];
        // Blur alone draws the edge a little toward what lies outside.
        Some((edge - inner).abs() - 0.2 * (outer - inner).abs())
    });
    f64::from((shadow / CLEAR_SHADOW).min(1.0) + (shading / CLEAR_SHADING).min(1.0))
}

/// Whether hardly any lit board shows round a piece, as round a figure's body that was taken for all of it.
pub(crate) fn stands_on_more<'a>(
    view: View,
    plan: &Plan,
    piece: &Piece,
    others: impl Iterator<Item = &'a Piece>,
) -> bool {
    let (eye, layout) = (view.eye(), plan.layout());
    let others: Vec<Silhouette> = others.map(|other| other.silhouette(eye)).collect();
    let own = piece.silhouette(eye);
    let outline = own.outline(0.1 * piece.shape.radius());
    let round_the_foot = outline.iter().filter(|rim| rim.at.distance(piece.centre) < 1.3 * piece.shape.radius());
    let beside = round_the_foot.map(|rim| rim.at + rim.normal * (0.3 * piece.shape.radius()));
    let costs: Vec<f32> = beside
        .filter(|&at| !others.iter().any(|other| other.holds(at, 0.0)))
        .map(|at| plan.board_costs[layout.index(at)])
        .collect();
    costs.len() > outline.len() / 4 && 4 * costs.iter().filter(|&&cost| cost < -1.0).count() < costs.len()
}

/// The share of an outline along which a line round bare board makes it a printed ring.
const RING_SHARE: f32 = 0.6;
/// The least squared contrast along that share, as a part of the strongest: ink is even, and shadows are not.
const EVEN_INK: f32 = 0.15;
/// Colours closer than this many squared standard deviations of the grain are both the board's.
const SAME_BOARD: f32 = 14.0;

/// Whether `piece` is really an empty starting ring. A piece the colour of the board has a dark edge on one side only.
pub(crate) fn is_drawn_ring(plan: &Plan, grain: &Grain, eye: Eye, piece: &Piece) -> bool {
    let (radius, layout) = (piece.shape.radius(), plan.layout());
    let outline = piece.silhouette(eye).outline(0.25 * radius);
    let is_bare = |at: Point| grain.surprise(plan.changes[layout.index(at)]) < SAME_BOARD;
    let inner: Vec<Point> = outline.iter().map(|rim| rim.at - rim.normal * (0.6 * radius)).collect();
    let bare_inside = inner.iter().filter(|&&at| is_bare(at)).count();
    let mut lines: Vec<f32> = outline
        .iter()
        .zip(&inner)
        .map(|(rim, &inner)| {
            let inside = plan.colours.at(inner);
            let contrast = |out: f64| {
                grain.surprise(difference(plan.colours.at(rim.at + rim.normal * (out * layout.pitch)), inside))
            };
            [-2.0, -1.0, 0.0, 1.0, 2.0].into_iter().map(contrast).fold(0.0, f32::max)
        })
        .collect();
    let (faint, strong) = (quantile(&mut lines, 1.0 - RING_SHARE), quantile(&mut lines, 0.85));
    5 * bare_inside > 3 * outline.len() && faint > (3.0 * SAME_BOARD).max(EVEN_INK * strong)
}
