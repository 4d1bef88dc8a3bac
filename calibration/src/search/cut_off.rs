//! Whether a board runs out of the picture.

use super::Sketch;
use super::ridges::Ridge;
use crate::colour::likeness;
use crate::straight::Spot;

/// How near an end is to the picture's rim or to an edge, in lengths of the picture's longer side.
const NEAR: f64 = 0.025;
/// The least length and salience of a line that is drawn, and no grain or pattern.
const LONG: f64 = 0.1;
const SALIENT: f64 = 3.0;

impl Sketch {
    /// Whether two lines that start on one edge, or two edges that a line joins, run to the rim of such a picture.
    pub fn is_cut_off(&self, (width, height): (u32, u32)) -> bool {
        let near = NEAR * self.span;
        let at_rim = |end: Spot| {
            let at = self.lens.distort(end);
            at.x.min(at.y).min(f64::from(width) - at.x).min(f64::from(height) - at.y) < near
        };
        let inner_end = |ridge: &Ridge| match ridge.ends.map(at_rim) {
            [false, true] => Some(ridge.ends[0]),
            [true, false] => Some(ridge.ends[1]),
            _ => None,
        };
        let drawn = || self.ridges.iter().filter(|ridge| ridge.length() > LONG * self.span && ridge.salience > SALIENT);
        let cut: Vec<(&Ridge, Spot)> = drawn().filter_map(|ridge| Some((ridge, inner_end(ridge)?))).collect();
        let start_on_one_edge = |(a, from): &(&Ridge, Spot), (b, to): &(&Ridge, Spot)| {
            let mut edges =
                self.strokes.iter().filter(|edge| edge.line.sine(&a.line) > 0.5 && edge.credit(*from, *to) > 0.6);
            let is_pair = likeness(a.ink, b.ink) > 0.8 && a.line.sine(&b.line) < 0.6 && (from - to).norm() > 2.0 * near;
            is_pair && edges.any(|edge| edge.line.across(*from).abs().max(edge.line.across(*to).abs()) < near)
        };
        let ends_on_cut_edge = |ridge: &Ridge, end: Spot| {
            self.strokes
                .iter()
                .filter(|edge| edge.line.sine(&ridge.line) > 0.5 && edge.line.across(end).abs() < near)
                .any(|edge| {
                    let mut tips = edge.runs.iter().flatten().map(|&along| edge.line.at(along));
                    tips.any(|tip| at_rim(tip) && edge.credit(end, tip) > 0.8)
                })
        };
        cut.iter().enumerate().any(|(index, a)| cut[..index].iter().any(|b| start_on_one_edge(a, b)))
            || drawn().any(|ridge| ridge.ends.iter().all(|&end| !at_rim(end) && ends_on_cut_edge(ridge, end)))
    }
}
