//! Places that the edges of things curve round.

use sonor_core::Point;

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

/// Centres and radii, the likeliest first.
pub(super) fn find(view: &View) -> Vec<(Point, f64)> {
    let layout = view.colours.layout;
    let (edges, columns) = (edges(view), layout.columns);
    let (mut seeds, mut votes) = (Vec::new(), vec![0.0_f32; layout.len()]);
    for radius in RADII {
        votes.fill(0.0);
        for &(at, inward, weight) in &edges {
            for (index, share) in layout.neighbours(at + inward * radius) {
                votes[index] += weight * share;
            }
        }
        let rim = (std::f64::consts::TAU * radius / layout.pitch) as f32;
        let near =
            |index: usize| [index - columns, index, index + columns].into_iter().flat_map(|row| row - 1..=row + 1);
        for index in columns + 1..layout.len() - columns - 1 {
            if votes[index] > LEAST_VOTES * rim / 9.0 && near(index).all(|other| votes[other] <= votes[index]) {
                seeds.push((near(index).map(|other| votes[other]).sum::<f32>() / rim, layout.point(index), radius));
            }
        }
    }
    seeds.retain(|&(votes, at, radius)| votes > LEAST_VOTES && view.chart.size.beyond(at) < radius);
    seeds.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut kept: Vec<(Point, f64)> = Vec::new();
    for (_, at, radius) in seeds {
        if kept.len() < MOST && kept.iter().all(|other| other.0.distance(at) + (other.1 - radius).abs() > 5.5) {
            kept.push((at, radius));
        }
    }
    kept
}

/// Each edge of a thing: its place, the way into the thing, and its weight.
fn edges(view: &View) -> Vec<(Point, Point, f32)> {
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
