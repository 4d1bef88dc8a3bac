//! The strokes that are one flank of a drawn line, and where those lines end.

use rayon::prelude::*;

use super::miniature::Miniature;
use super::strokes::Stroke;
use crate::Lens;
use crate::colour::{Colour, ridge_strength};
use crate::statistics::best_by;
use crate::straight::{Spot, Straight};

/// Distances from a line's middle to the bare ground beside it, in pixels of the copy: from pencil to floor tape.
const FLANKS: [usize; 4] = [3, 4, 6, 9];
/// How far a profile reaches to either side, in the same pixels.
const REACH: usize = 18;
/// A line stands out from both sides by at least this share of the step at its flank.
const BOTH_SIDES: f32 = 0.5;
/// A line goes on while it keeps this share of its contrast.
const FADED: f32 = 0.3;
/// What a gap costs against the same length of line, when its ends are sought.
const GAP_COST: f64 = 0.6;
/// The shortest line, in lengths of the picture's longer side.
const SHORTEST: f64 = 0.06;
/// How many are kept: a board has at most nine, and floorboards and grain add theirs.
const MOST: usize = 26;

/// A drawn line in the undistorted picture.
#[derive(Clone, Debug)]
pub(crate) struct Ridge {
    pub line: Straight,
    pub ends: [Spot; 2],
    /// Its colour less that of the ground.
    pub ink: Colour,
    /// The length along which it shows, in pixels.
    seen: f64,
    pub salience: f64,
}

impl Ridge {
    pub fn length(&self) -> f64 {
        (self.ends[1] - self.ends[0]).norm()
    }

    /// How well the line fills the way between two spots on it and stops there, up to 1.
    pub fn fills(&self, a: Spot, b: Spot) -> f64 {
        let (way, ends) = (Straight::through(a, b), self.ends);
        let (length, [p, q]) = ((b - a).norm(), ends.map(|end| way.along(end)));
        let inside = (p.max(q).min(length) - p.min(q).max(0.0)).max(0.0);
        (inside - 0.5 * (self.length() - inside)) / length
    }
}

/// The drawn lines among `strokes`, the plainest first.
pub(super) fn find(miniature: &Miniature, lens: &Lens, strokes: &[Stroke], span: f64) -> Vec<Ridge> {
    let colour_at = |spot: Spot| miniature.at(lens.distort(spot));
    let ridge = |stroke: &Stroke| {
        let (line, flank, ink) = middle(stroke, miniature.factor, &colour_at)?;
        let (ends, seen) = follow(line, flank, ink, miniature.factor, span, &colour_at)?;
        Some(Ridge { line, ends, ink, seen, salience: stroke.salience })
    };
    let mut found: Vec<Ridge> = strokes.par_iter().filter_map(ridge).collect();
    let worth =
        |ridge: &Ridge| ridge.seen.min(span / 3.0) * f64::from(ridge.ink.norm()).sqrt() * ridge.salience.powi(2);
    found.sort_by(|a, b| (worth(b), b.seen).partial_cmp(&(worth(a), a.seen)).unwrap_or(std::cmp::Ordering::Equal));
    let mut kept: Vec<Ridge> = Vec::new();
    for ridge in found {
        let lies_on =
            |a: &Ridge, b: &Ridge| a.ends.iter().all(|&end| b.line.across(end).abs() < 4.0 * miniature.factor);
        match kept.iter_mut().find(|other| lies_on(&ridge, other) || lies_on(other, &ridge)) {
            Some(twin) if ridge.seen > 1.1 * twin.seen && ridge.ink.norm() > 0.6 * twin.ink.norm() => *twin = ridge,
            Some(_) => {}
            None => kept.push(ridge),
        }
    }
    kept.truncate(MOST);
    kept
}

/// The middle, flank distance and ink of the line that `stroke` is a flank of.
fn middle(stroke: &Stroke, grain: f64, colour_at: &impl Fn(Spot) -> Option<Colour>) -> Option<(Straight, f64, Colour)> {
    let (normal, spacing) = (stroke.line.normal() * grain, stroke.seen_length() / 32.0);
    let (mut profile, mut count) = ([Colour::zeros(); 2 * REACH + 1], 0.0_f32);
    for run in &stroke.runs {
        let samples = ((run[1] - run[0]) / spacing).round() as usize;
        for sample in 0..samples {
            let spot = stroke.line.at(run[0] + (run[1] - run[0]) * (sample as f64 + 0.5) / samples as f64);
            let across = |i: usize| colour_at(spot + normal * (i as f64 - REACH as f64));
            if across(0).is_some() && across(2 * REACH).is_some() {
                count += 1.0;
                for (i, sum) in profile.iter_mut().enumerate() {
                    *sum += across(i).unwrap_or_default();
                }
            }
        }
    }
    let shapes = FLANKS.into_iter().flat_map(|flank| (REACH + 1 - flank..REACH + flank).map(move |at| (at, flank)));
    let strength =
        |&(at, flank): &(usize, usize)| ridge_strength(profile[at - flank], profile[at], profile[at + flank]);
    // The narrowest shape that fits is the least disturbed by what lies near.
    let (at, flank) = best_by(shapes, |shape| f64::from(strength(shape)) * (1.0 - 0.03 * shape.1 as f64))?;
    let step = (profile[REACH + 2] - profile[REACH - 2]).norm();
    let ink = (profile[at] - (profile[at - flank] + profile[at + flank]) / 2.0) / count.max(1.0);
    let line = Straight { origin: stroke.line.origin + normal * (at as f64 - REACH as f64), ..stroke.line };
    (strength(&(at, flank)) > BOTH_SIDES * step).then_some((line, flank as f64 * grain, ink))
}

/// Walks along the whole of `line`, and gives the stretch where the ink shows most, and for what length it does.
fn follow(
    line: Straight,
    flank: f64,
    ink: Colour,
    grain: f64,
    span: f64,
    colour_at: &impl Fn(Spot) -> Option<Colour>,
) -> Option<([Spot; 2], f64)> {
    let (stride, normal, hue) = (3.0 * grain, line.normal(), ink / ink.norm_squared());
    let contrast = |spot: Spot| {
        let [before, middle, after] = [-flank, 0.0, flank].map(|across| colour_at(spot + normal * across));
        Some((middle? - before?).dot(&hue).min((middle? - after?).dot(&hue)))
    };
    let steps = (0.7 * span / stride) as i32;
    let (mut run, mut best) = ((0.0, 0.0, 0.0), (0.0, 0.0, 0.0, 0.0));
    for along in (-steps..=steps).map(|step| f64::from(step) * stride) {
        let spot = line.at(along);
        let shows = spot.norm() < 0.75 * span
            && [0.0, -1.2, 1.2].into_iter().any(|aside| contrast(spot + normal * aside * grain) > Some(FADED));
        let (gain, from, seen) = if run.0 > 0.0 { run } else { (0.0, along, 0.0) };
        run = if shows { (gain + 1.0, from, seen + stride) } else { (gain - GAP_COST, from, seen) };
        if run.0 > best.0 {
            best = (run.0, run.1, along, run.2);
        }
    }
    let (_, from, to, seen) = best;
    (seen > SHORTEST * span).then(|| ([line.at(from), line.at(to)], seen))
}
