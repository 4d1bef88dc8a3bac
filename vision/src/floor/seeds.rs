//! Places that the edges of things curve round.

use sonor_core::Point;

use super::kinds::Kind;
use super::tint::{Cover, apart};
use super::view::View;

/// The radii tried, in centimetres: circles are 25 to 40 cm across.
const RADII: [f64; 7] = [11.0, 12.5, 14.0, 15.5, 17.5, 19.5, 21.5];
/// The least change of colour across an edge, and the change that earns a whole vote.
const EDGE: (f32, f32) = (0.1, 0.3);
/// The least votes for each sample along a circle's rim.
const LEAST_VOTES: f32 = 0.16;
/// How many are kept: twelve children give about this many.
const MOST: usize = 120;
/// The same two for circles whose size and colour are known.
const LEAST_VOTES_FOR_KIND: f32 = 0.05;
const MOST_OF_KIND: usize = 30;

/// An edge of a thing: its place, the way into the thing, and its weight.
type Edge = (Point, Point, f32);
/// Votes, centre and radius.
type Seed = (f32, Point, f64);

/// Centres and radii, the likeliest first.
pub(super) fn find(view: &View) -> Vec<(Point, f64)> {
    let edges = edges(view);
    best(RADII.into_iter().flat_map(|radius| peaks(view, &edges, radius, LEAST_VOTES)).collect(), MOST)
}

/// Where circles of each kind may be, though little shows of them.
pub(super) fn of_kinds<'a>(view: &View, kinds: impl Iterator<Item = &'a Kind>) -> Vec<(Point, &'a Kind)> {
    let edges = edges(view);
    let of_kind = |kind: &'a Kind| {
        let is_painted = |&(at, inward, _): &Edge| {
            [1.0, 2.5].into_iter().any(|depth| kind.paint.matches(view.colours.nearest(at + inward * depth)))
        };
        let edges: Vec<Edge> = edges.iter().copied().filter(is_painted).collect();
        let seeds = best(peaks(view, &edges, kind.radius, LEAST_VOTES_FOR_KIND), MOST_OF_KIND);
        seeds.into_iter().map(move |(centre, _)| (centre, kind))
    };
    kinds.flat_map(of_kind).collect()
}

fn peaks(view: &View, edges: &[Edge], radius: f64, least: f32) -> Vec<Seed> {
    let layout = view.colours.layout;
    let (mut votes, columns) = (vec![0.0_f32; layout.len()], layout.columns);
    for &(at, inward, weight) in edges {
        for (index, share) in layout.neighbours(at + inward * radius) {
            votes[index] += weight * share;
        }
    }
    let rim = (std::f64::consts::TAU * radius / layout.pitch) as f32;
    let near = |index: usize| [index - columns, index, index + columns].into_iter().flat_map(|row| row - 1..=row + 1);
    let is_peak =
        |&index: &usize| votes[index] > least * rim / 9.0 && near(index).all(|other| votes[other] <= votes[index]);
    let seed = |index| (near(index).map(|other| votes[other]).sum::<f32>() / rim, layout.point(index), radius);
    let seeds = (columns + 1..layout.len() - columns - 1).filter(is_peak).map(seed);
    seeds.filter(|&(votes, at, _)| votes > least && view.chart.size.beyond(at) < radius).collect()
}

fn best(mut seeds: Vec<Seed>, most: usize) -> Vec<(Point, f64)> {
    seeds.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut kept: Vec<(Point, f64)> = Vec::new();
    for (_, at, radius) in seeds {
        if kept.len() < most && kept.iter().all(|other| other.0.distance(at) + (other.1 - radius).abs() > 5.5) {
            kept.push((at, radius));
        }
    }
    kept
}

fn edges(view: &View) -> Vec<Edge> {
    let (layout, colours, covers) = (view.colours.layout, &view.colours.values, &view.covers.values);
    let columns = layout.columns;
    let mut edges = Vec::new();
    for index in columns + 1..layout.len() - columns - 1 {
        let cross = [index - 1, index + 1, index - columns, index + columns];
        let things = cross.iter().filter(|&&other| covers[other] == Cover::Thing).count();
        if things == 0 || things == 4 {
            continue;
        }
        let at = layout.point(index);
        let ground = view.ground(at).colour;
        let unlike = |index: usize| apart(colours[index], ground);
        let slope = |step: usize, aside: usize| {
            let line = |middle: usize| unlike(middle - aside) + 2.0 * unlike(middle) + unlike(middle + aside);
            f64::from(line(index + step) - line(index - step)) / 4.0
        };
        let slope = Point::new(slope(1, columns), slope(columns, 1));
        let strength = slope.length() as f32;
        if let Some(inward) = slope.unit().filter(|_| strength > EDGE.0 && !view.chart.is_taped(at)) {
            // An edge is two samples wide.
            edges.push((at, inward, 0.5 * (strength / EDGE.1).min(1.0)));
        }
    }
    edges
}
