//! Guesses from four edges alone.

use sonor_core::BoardSize;

use super::strokes::Stroke;
use super::{Guess, Sketch};
use crate::outline::Outline;
use crate::ruling::Ruling;
use crate::straight::Spot;

/// How many strokes are tried as edges.
const STROKES: usize = 70;
/// The sine of the sharpest corner that perspective makes of a right angle.
const SHARPEST_CORNER: f64 = 0.4;
/// The least share of an edge that must show.
const LEAST_COVER: f64 = 0.4;
/// What an edge gains in cover for each e-fold of contrast: a sheet's wavy edge is bolder than the straight grain by it.
const BOLDNESS: f64 = 0.2;
/// The shortest edge, in lengths of the picture's longer side.
const SHORTEST: f64 = 0.06;
/// How far past a corner an edge is checked for running on, as a cloth's pattern does, in the same lengths.
const OVERRUN: f64 = 0.04;
/// The chi-square beyond which four edges are no view of the field.
const WORST_MISFIT: f64 = 16.0;

pub(super) fn guesses(sketch: &Sketch, size: BoardSize, tolerance: f64) -> Vec<Guess> {
    let strokes = &sketch.strokes[..sketch.strokes.len().min(STROKES)];
    let corners: Vec<Vec<Option<Spot>>> =
        strokes.iter().map(|a| strokes.iter().map(|b| corner(a, b, sketch.span)).collect()).collect();
    let meeting =
        |i: usize, first: usize| corners[i].iter().enumerate().skip(first).filter_map(|(j, spot)| Some((j, (*spot)?)));
    let side = |i: usize, from: Spot, to: Spot| {
        ((to - from).norm() > SHORTEST * sketch.span)
            .then(|| strokes[i].cover(from, to))
            .filter(|&cover| cover > LEAST_COVER)
            .map(|cover| cover + BOLDNESS * strokes[i].strength.ln())
    };
    let mut guesses = Vec::new();
    for a in 0..strokes.len() {
        for ((b, ab), (d, da)) in meeting(a, a + 1).flat_map(|b| meeting(a, b.0 + 1).map(move |d| (b, d))) {
            let Some(first) = side(a, da, ab) else { continue };
            for (c, bc) in meeting(b, a + 1) {
                let Some(cd) = corners[c][d] else { continue };
                let cover = || Some(first + side(b, ab, bc)? + side(c, bc, cd)? + side(d, cd, da)?);
                guesses.extend(cover().and_then(|cover| guess(sketch, size, tolerance, [da, ab, bc, cd], cover)));
            }
        }
    }
    guesses
}

/// Where two strokes meet, unless both run on through that place.
fn corner(a: &Stroke, b: &Stroke, span: f64) -> Option<Spot> {
    let spot = a.line.meet(&b.line);
    let runs_on = |stroke: &Stroke| {
        let way = stroke.line.direction * OVERRUN * span;
        stroke.cover(spot, spot + way).min(stroke.cover(spot, spot - way)) > 0.5
    };
    (a.line.sine(&b.line) > SHARPEST_CORNER && spot.norm() < span && !(runs_on(a) && runs_on(b))).then_some(spot)
}

fn guess(sketch: &Sketch, size: BoardSize, tolerance: f64, [a, b, c, d]: [Spot; 4], cover: f64) -> Option<Guess> {
    let upright =
        Outline::new(sketch.lens, size, [a, b, c, d]).or_else(|| Outline::new(sketch.lens, size, [d, c, b, a]))?;
    let turned = upright.turned(1)?;
    let (upright, turned) = ((upright, upright.misfit(tolerance).0), (turned, turned.misfit(tolerance).0));
    let (outline, misfit) = if upright.1 < turned.1 { upright } else { turned };
    // Of two rectangles, the board is the larger: the other is a phone or a book beside it.
    let extent = (c - a).perp(&(d - b)).abs().sqrt() / sketch.span;
    let score = cover + 0.7 * extent.ln() - 0.1 * misfit;
    (misfit < WORST_MISFIT).then(|| Guess { outline, ruling: Ruling::default(), score })
}
