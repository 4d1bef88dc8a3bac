//! Guesses from drawn lines: any two of them and the edges that they end on say where all the rest must be.

use rayon::prelude::*;
use sonor_core::{BoardSize, Point};

use super::ridges::Ridge;
use super::{Guess, Sketch};
use crate::colour::likeness;
use crate::outline::Outline;
use crate::ruling::{LINE_LEEWAY, LINE_SPREAD, Ruling};
use crate::statistics::best_by;
use crate::straight::{Spot, Straight};

/// The likeness of the inks of one board's lines.
const SAME_INK: f32 = 0.5;
/// The sine of the widest angle that perspective opens between two lines.
const WIDEST_FAN: f64 = 0.88;
/// The sine of the narrowest angle at which a line meets a long edge.
const NARROWEST_CORNER: f64 = 0.35;
/// How many strokes are tried as each long edge.
const EDGES_TRIED: usize = 3;
/// The error in the sides' ratio of a guess from two lines, and of one that has found its short edges.
const ROUGH_SHAPE: f64 = 0.06;
const SNAPPED_SHAPE: f64 = 0.03;
/// The chi-square beyond which a guess is no view of the field.
const WORST_MISFIT: f64 = 16.0;
/// How far from the guess a short edge is sought, in board lengths.
const EDGE_LEEWAY: f64 = 0.05;

pub(super) fn guesses(sketch: &Sketch, size: BoardSize, rulings: &[Ruling]) -> Vec<Guess> {
    let ridges = &sketch.ridges;
    let pairs: Vec<[&Ridge; 2]> =
        ridges.iter().enumerate().flat_map(|(i, a)| ridges[..i].iter().map(move |b| [a, b])).collect();
    pairs.into_par_iter().flat_map_iter(|pair| from_pair(sketch, size, rulings, pair)).collect()
}

/// A candidate for a long edge, and the stroke that shows it, if any does.
type Edge = (Straight, Option<usize>);

/// Where a line meets the long edges, how well it fills the way between, and how far it is from its place.
type Crossing = ([Spot; 2], f64, f64);

fn from_pair(sketch: &Sketch, size: BoardSize, rulings: &[Ruling], [a, b]: [&Ridge; 2]) -> Vec<Guess> {
    let mut guesses = Vec::new();
    if likeness(a.ink, b.ink) < SAME_INK || a.line.sine(&b.line) > WIDEST_FAN {
        return guesses;
    }
    let flip = usize::from(a.line.direction.dot(&b.line.direction) < 0.0);
    let [lefts, rights] = [0, 1].map(|end| long_edges(sketch, [a, b], [a.ends[end], b.ends[end ^ flip]]));
    for (left, right) in lefts.iter().flat_map(|left| rights.iter().map(move |right| (left, right))) {
        for ruling in rulings {
            let places = || ruling.lines.iter().copied();
            // Two lines close together say too little about the far end.
            for (near, far) in
                places().flat_map(|y| places().map(move |z| (y, z))).filter(|(y, z)| z - y > 0.12 * size.length)
            {
                for [first, second] in [[a, b], [b, a]] {
                    let rough = [[*left, *right], [*right, *left]].into_iter().find_map(|edges| {
                        let band =
                            Outline::within(sketch.lens, size, &[first.line, edges[1].0, second.line, edges[0].0])?;
                        let stretch =
                            |corner: Point| Point::new(corner.x, (corner.y - near) / (far - near) * size.length);
                        Some((band.moved_to(size.corners().map(stretch))?, edges))
                    });
                    let rough = rough.filter(|(outline, _)| outline.misfit(ROUGH_SHAPE).0 < WORST_MISFIT);
                    guesses.extend(rough.and_then(|(outline, edges)| complete(sketch, &outline, edges, ruling, a)));
                }
            }
        }
    }
    guesses
}

/// The strokes that two lines may end on, and the straight through their ends in case the edge itself is invisible.
fn long_edges(sketch: &Sketch, ridges: [&Ridge; 2], ends: [Spot; 2]) -> Vec<Edge> {
    let length = ridges[0].length().max(ridges[1].length());
    let merit = |index: usize| {
        let stroke = &sketch.strokes[index];
        if ridges.iter().any(|ridge| ridge.line.sine(&stroke.line) < NARROWEST_CORNER) {
            return None;
        }
        let meets = ridges.map(|ridge| ridge.line.meet(&stroke.line));
        let [p, q] = [0, 1].map(|i| (meets[i] - ends[i]).norm() / length);
        let cover = stroke.cover(meets[0], meets[1]);
        (p.min(q) < 0.15 && p.max(q) < 0.7 && cover > 0.25)
            .then_some((stroke.credit(meets[0], meets[1]) - 4.0 * p.min(q) - p.max(q), index))
    };
    let mut found: Vec<(f64, usize)> = (0..sketch.strokes.len()).filter_map(merit).collect();
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let seen = found.iter().take(EDGES_TRIED).map(|&(_, index)| (sketch.strokes[index].line, Some(index)));
    seen.chain([(Straight::through(ends[0], ends[1]), None)]).collect()
}

/// Finds the other lines and the short edges where `rough` expects them, and scores the whole.
fn complete(
    sketch: &Sketch,
    rough: &Outline,
    [left, right]: [Edge; 2],
    ruling: &Ruling,
    like: &Ridge,
) -> Option<Guess> {
    let BoardSize { length, .. } = rough.size;
    let crossings = |line: &Straight| [line.meet(&left.0), line.meet(&right.0)];
    let offset = |outline: &Outline, spots: [Spot; 2], y: f64| {
        let [p, q] = spots.map(|spot| (outline.point(spot).y - y) / length);
        if (p + q).is_finite() { p.abs().max(q.abs()) } else { f64::INFINITY }
    };
    let find_line = |&y: &f64| {
        let near = sketch.ridges.iter().filter(|ridge| likeness(ridge.ink, like.ink) > SAME_INK).filter_map(|ridge| {
            let spots = crossings(&ridge.line);
            let off = offset(rough, spots, y) / LINE_LEEWAY;
            let plain = f64::from(ridge.ink.norm() / like.ink.norm()).min(1.0).sqrt();
            (off < 1.0).then(|| (spots, ridge.fills(spots[0], spots[1]) * plain, off))
        });
        best_by(near, |(_, fill, off)| fill - 0.5 * off)
    };
    let lines: Vec<_> = ruling.lines.iter().map(find_line).collect();
    if lines[ruling.unscored()..].iter().flatten().count() < 2 {
        return None;
    }
    let find_edge = |y: f64| {
        let is_line = |spots: [Spot; 2]| {
            let apart = |line: &[Spot; 2]| (line[0] - spots[0]).norm().max((line[1] - spots[1]).norm());
            lines.iter().flatten().any(|(line, ..)| apart(line) < 5.0 * sketch.grain)
        };
        let expected = Straight::through(rough.spot(Point::new(0.0, y)), rough.spot(Point::new(rough.size.width, y)));
        let near = sketch.strokes.iter().filter(|stroke| stroke.line.sine(&expected) < 0.15).filter_map(|stroke| {
            let spots = crossings(&stroke.line);
            let off = offset(rough, spots, y) / EDGE_LEEWAY;
            (off < 1.0 && !is_line(spots)).then(|| (stroke.line, stroke.credit(spots[0], spots[1]), off))
        });
        let found = best_by(near.filter(|edge| edge.1 > 0.2), |(_, cover, off)| cover - 0.7 * off);
        found.map_or((expected, 0.0), |(line, cover, _)| (line, cover))
    };
    let (start, end) = (find_edge(0.0), find_edge(length));
    let outline = Outline::within(sketch.lens, rough.size, &[start.0, right.0, end.0, left.0])?;
    let corners = outline.corners();
    let cover =
        |edge: Edge, a: usize, b: usize| edge.1.map_or(0.2, |i| sketch.strokes[i].credit(corners[a], corners[b]));
    let line_score = |(index, line): (usize, &Option<Crossing>)| {
        let seen = line.map_or(0.0, |(spots, fill, _)| {
            fill / (1.0 + 0.1 * (offset(&outline, spots, ruling.lines[index]) / LINE_SPREAD).powi(2))
        });
        if index < ruling.unscored() { 0.5 * (seen - 0.4) } else { 1.5 * seen }
    };
    let score = start.1
        + end.1
        + cover(left, 0, 3)
        + cover(right, 1, 2)
        + lines.iter().enumerate().map(line_score).sum::<f64>()
        - 0.1 * outline.misfit(SNAPPED_SHAPE).0;
    score.is_finite().then(|| Guess { outline, ruling: ruling.clone(), score })
}
