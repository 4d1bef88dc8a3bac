//! Rough circles, from votes cast by edges. Each is a place to try a piece.

use rayon::prelude::*;
use sonor_core::{BoardSize, Point};

use crate::colour::Grain;
use crate::grid::{Grid, Layout};
use crate::plan::Plan;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Seed {
    pub centre: Point,
    pub radius: f64,
    /// Roughly the share of the circle that has an edge on it.
    pub support: f32,
}

/// Each radius tried is this much larger than the last.
const RADIUS_RATIO: f64 = 1.13;
/// Fainter edges are mostly grain.
const LEAST_EDGE: f32 = 0.3;
const LEAST_SUPPORT: f32 = 0.07;

struct Voter {
    at: Point,
    /// Toward the side that doesn't look like board.
    inward: Point,
    weight: f32,
}

/// The best `most` circles with radii in a range, best first.
pub(crate) fn find(plan: &Plan, board: &Grain, size: BoardSize, radii: (f64, f64), most: usize) -> Vec<Seed> {
    let strangeness: Vec<f32> =
        plan.changes.iter().map(|&change| board.surprise(change)).map(|s| s / (s + 12.0)).collect();
    let strangeness = Grid { layout: plan.layout(), values: strangeness };
    let voters = voters(plan, &strangeness);
    let radii: Vec<f64> = std::iter::successors(Some(radii.0), |radius| Some(radius * RADIUS_RATIO))
        .take_while(|&r| r < radii.1)
        .collect();
    let mut seeds: Vec<Seed> =
        radii.par_iter().flat_map_iter(|&radius| peaks(&voters, &strangeness, size, radius)).collect();
    seeds.sort_by(|a, b| b.support.total_cmp(&a.support));
    let mut kept: Vec<Seed> = Vec::new();
    for seed in seeds {
        let repeats = |other: &Seed| {
            other.centre.distance(seed.centre) < 0.35 * seed.radius && (other.radius / seed.radius).ln().abs() < 0.2
        };
        if kept.len() < most && !kept.iter().any(repeats) {
            kept.push(seed);
        }
    }
    kept
}

fn voters(plan: &Plan, strangeness: &Grid<f32>) -> Vec<Voter> {
    let layout = plan.layout();
    let strength = |[a, b]: [f32; 2]| (a * a + b * b).sqrt();
    let mut voters = Vec::new();
    for (index, &edge) in plan.edges.values.iter().enumerate() {
        let own = strength(edge);
        if own < LEAST_EDGE {
            continue;
        }
        let cos = f64::from(edge[0] / own);
        let half = |cos: f64| (0.5 + 0.5 * cos).max(0.0).sqrt();
        let (at, normal) = (layout.point(index), Point::new(half(cos), half(-cos).copysign(f64::from(edge[1]))));
        let ways = [normal, normal * -1.0];
        if ways.iter().any(|&way| strength(plan.edges.nearest(at + way * layout.pitch)) > own) {
            continue;
        }
        for inward in ways {
            // Two depths, since a drawn line is strange at the first only.
            let [near, far] = [2.0, 4.5].map(|depth| strangeness.nearest(at + inward * (depth * layout.pitch)));
            let weight = own * near.min(far);
            if weight > 0.05 {
                voters.push(Voter { at, inward, weight });
            }
        }
    }
    voters
}

fn peaks(voters: &[Voter], strangeness: &Grid<f32>, size: BoardSize, radius: f64) -> Vec<Seed> {
    let fine = strangeness.layout;
    let layout = Layout::covering(crate::surface::field_box(size, radius), (radius / 7.0).max(1.3 * fine.pitch));
    let mut votes = vec![0.0; layout.len()];
    for voter in voters {
        let centre = voter.at + voter.inward * radius;
        if size.beyond(centre) < 0.7 * radius {
            for (index, share) in layout.neighbours(centre) {
                votes[index] += share * voter.weight;
            }
        }
    }
    let per_vote = (fine.pitch / (std::f64::consts::TAU * radius)) as f32;
    let gathered: Vec<f32> = (0..layout.len())
        .map(|index| {
            let promising = votes[index] * per_vote > LEAST_SUPPORT / 8.0;
            if promising { layout.around(index, 1).map(|near| votes[near]).sum::<f32>() * per_vote } else { 0.0 }
        })
        .collect();
    (0..layout.len())
        .filter(|&index| gathered[index] > LEAST_SUPPORT)
        .filter(|&index| layout.around(index, 1).all(|near| gathered[near] <= gathered[index]))
        .map(|index| Seed { centre: layout.point(index), radius, support: gathered[index] })
        .collect()
}
