//! Segments joined into long straight edges, across the gaps that pieces, hands and glare leave.

use rayon::prelude::*;

use super::segments::Segment;
use crate::Lens;
use crate::statistics::best_by;
use crate::straight::{Spot, Straight};

/// How far a segment's middle may lie from its stroke, in pixels of the searched copy.
const OFF_LINE: f64 = 1.3;
/// The widest gap bridged, in lengths of the picture's longer side: about a hand.
const WIDEST_GAP: f64 = 0.2;
/// The least edge in a stroke, in lengths of the picture's longer side.
const SHORTEST: f64 = 0.04;
/// A segment this many times fainter than a stroke is grain that happens to line up with it.
const FAINTER: f64 = 4.0;
/// The salience of an edge with a calm board on one side.
const SALIENT: f64 = 4.0;
/// How many segments may start a stroke, and how many strokes are kept.
const SEEDS: usize = 900;
const MOST: usize = 260;
/// The distortions tried, from a slight pincushion to an action camera's barrel.
const BENDS: [f64; 9] = [0.03, 0.0, -0.025, -0.05, -0.08, -0.11, -0.15, -0.2, -0.27];
/// A segment that grows more than this when undistorted lies where such a lens would fold the picture over.
const MOST_GROWTH: f64 = 1.8;
/// The segments and seeds that are enough to compare distortions.
const BEND_SEGMENTS: usize = 1000;
const BEND_SEEDS: usize = 80;

/// A long edge in the undistorted picture.
#[derive(Clone, Debug)]
pub(crate) struct Stroke {
    pub line: Straight,
    /// The stretches of the line where the edge shows, in order and apart.
    pub runs: Vec<[f64; 2]>,
    pub strength: f64,
    pub salience: f64,
}

impl Stroke {
    /// The share of the way between two spots on the line along which the edge shows.
    pub fn cover(&self, a: Spot, b: Spot) -> f64 {
        let (a, b) = (self.line.along(a), self.line.along(b));
        let (from, to) = (a.min(b), a.max(b));
        self.runs.iter().map(|run| (run[1].min(to) - run[0].max(from)).max(0.0)).sum::<f64>() / (to - from).max(1.0)
    }

    /// Its cover, less where it is one edge among many.
    pub fn credit(&self, a: Spot, b: Spot) -> f64 {
        self.cover(a, b) * (0.4 + 0.6 * self.salience / SALIENT).min(1.0)
    }

    pub fn seen_length(&self) -> f64 {
        self.runs.iter().map(|run| run[1] - run[0]).sum()
    }

    fn worth(&self) -> f64 {
        self.seen_length() * self.salience * self.strength.powf(0.2)
    }
}

/// An undistorted segment.
struct Bit {
    line: Straight,
    half: f64,
    strength: f64,
    salience: f64,
}

/// The strokes in a picture, the most telling first.
pub(super) fn join(segments: &[Segment], lens: &Lens, grain: f64, span: f64) -> Vec<Stroke> {
    let mut strokes = join_from(segments, SEEDS, lens, grain, span);
    strokes.sort_by(|a, b| b.worth().total_cmp(&a.worth()));
    strokes.truncate(MOST);
    strokes
}

/// `usual` with the distortion under which segments join into the longest strokes.
pub(super) fn straightest_lens(segments: &[Segment], usual: Lens, grain: f64, span: f64) -> Lens {
    let segments = &segments[..segments.len().min(BEND_SEGMENTS)];
    let straightness = |k1: f64| {
        let strokes = join_from(segments, BEND_SEEDS, &Lens { k1, ..usual }, grain, span);
        // Most lenses bend little, so a strong bend has to earn its place.
        (k1, strokes.iter().map(|stroke| stroke.worth().powi(2)).sum::<f64>() * (1.0 - 0.3 * (k1 + 0.02).abs()))
    };
    let tried: Vec<(f64, f64)> = BENDS.into_par_iter().map(straightness).collect();
    Lens { k1: best_by(tried, |tried| tried.1).map_or(0.0, |best| best.0), ..usual }
}

fn join_from(segments: &[Segment], seeds: usize, lens: &Lens, grain: f64, span: f64) -> Vec<Stroke> {
    let bit = |segment: &Segment| {
        let [a, b] = segment.ends.map(|end| lens.undistort(end));
        // Undoing a barrel lengthens edges, which mustn't count for it.
        let growth = (b - a).norm() / segment.ends[0].distance(segment.ends[1]);
        let (line, half) = (Straight::through((a + b) / 2.0, b), (b - a).norm() / 2.0);
        (growth < MOST_GROWTH).then_some(Bit {
            line,
            half,
            strength: segment.strength,
            salience: segment.salience / growth,
        })
    };
    let bits: Vec<Bit> = segments.iter().filter_map(bit).collect();
    let (mut free, mut strokes, mut started) = (vec![true; bits.len()], Vec::new(), 0);
    for seed in 0..bits.len() {
        if free[seed] && started < seeds {
            started += 1;
            let (stroke, members) = grow(seed, &bits, &free, grain, span);
            if stroke.seen_length() >= SHORTEST * span {
                for member in members {
                    free[member] = false;
                }
                strokes.push(stroke);
            }
        }
    }
    strokes
}

fn grow(seed: usize, bits: &[Bit], free: &[bool], grain: f64, span: f64) -> (Stroke, Vec<usize>) {
    const ROUNDS: usize = 10;
    let first = bits[seed].line;
    let in_cone = |line: &Straight| {
        first.sine(line) < 0.25 && first.across(line.origin).abs() < 3.0 * grain + 0.08 * first.along(line.origin).abs()
    };
    let near: Vec<usize> = (0..bits.len()).filter(|&i| free[i] && in_cone(&bits[i].line)).collect();
    let mut members = vec![seed];
    let mut stroke = fit(&members, bits);
    for _ in 0..ROUNDS {
        let (from, to, seen) = (stroke.runs[0][0], stroke.runs[stroke.runs.len() - 1][1], stroke.seen_length());
        let continues = |bit: &Bit| {
            let along = stroke.line.along(bit.line.origin);
            let beyond = (from - along).max(along - to).max(0.0);
            beyond - bit.half < seen.min(WIDEST_GAP * span)
                && stroke.line.across(bit.line.origin).abs() < grain * (OFF_LINE + 1.5 * beyond / seen)
                && stroke.line.sine(&bit.line) < 0.03 + grain / bit.half
                && bit.strength * FAINTER > stroke.strength
        };
        let joined: Vec<usize> = near.iter().copied().filter(|&i| continues(&bits[i])).collect();
        if joined.is_empty() || joined == members {
            break;
        }
        members = joined;
        stroke = fit(&members, bits);
    }
    (stroke, members)
}

fn fit(members: &[usize], bits: &[Bit]) -> Stroke {
    let members = || members.iter().map(|&i| &bits[i]);
    let ends = |bit: &Bit| [-bit.half, bit.half].map(|along| bit.line.at(along));
    let line = Straight::fit(members().flat_map(|bit| ends(bit).map(|end| (end, bit.half * bit.strength.sqrt()))));
    let mut stretches: Vec<[f64; 2]> =
        members().map(|bit| [-bit.half, bit.half].map(|end| line.along(bit.line.origin) + end)).collect();
    stretches.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let mut runs: Vec<[f64; 2]> = Vec::new();
    for stretch in stretches {
        match runs.last_mut() {
            Some(run) if stretch[0] <= run[1] => run[1] = run[1].max(stretch[1]),
            _ => runs.push(stretch),
        }
    }
    let mean = |of: fn(&Bit) -> f64| {
        members().map(|bit| bit.half * of(bit)).sum::<f64>() / members().map(|bit| bit.half).sum::<f64>()
    };
    Stroke { line, runs, strength: mean(|bit| bit.strength), salience: mean(|bit| bit.salience) }
}
