//! Short straight bits of edge, too short for a lens to bend.

use nalgebra::Vector2;
use rayon::prelude::*;

use super::miniature::Miniature;
use crate::Pixel;
use crate::statistics::median;
use crate::straight::{Spot, Straight};

/// The faintest edge, in grey levels a pixel: below it lie compression artefacts.
const FAINTEST: f32 = 0.5;
/// An edge is this many times steeper than the picture's median, which is its noise and grain.
const OVER_GRAIN: f32 = 1.6;
/// The cosine of the angle by which a pixel's edge may differ from its segment's: 22°.
const ALIGNED: f32 = 0.927;
/// How far a segment grows from its first pixel, in pixels.
const REACH: usize = 24;
/// Shorter runs, in pixels, come by chance in noise.
const SHORTEST: f64 = 9.0;
/// The distances beside a segment at which its surroundings are judged, in pixels.
const BESIDE: std::ops::Range<u8> = 4..30;
/// Standing out more than this makes an edge no likelier to be the board's.
const MOST_SALIENT: f64 = 6.0;
/// The most segments kept, which bounds the time on busy cloths.
const MOST: usize = 5000;

/// A bit of edge, in the full picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub ends: [Pixel; 2],
    /// The mean slope across it, in grey levels a pixel of the copy.
    pub strength: f64,
    /// How far it stands out from its calmer side. A faint line on paper outdoes a bold check among checks.
    pub salience: f64,
}

/// The segments in a picture, the most telling first.
pub(super) fn find(miniature: &Miniature) -> Vec<Segment> {
    let width = miniature.width;
    let slopes = slopes(miniature);
    let mut free = crests(&slopes, width);
    let mut seeds: Vec<(f32, usize)> = (0..free.len()).filter(|&i| free[i]).map(|i| (slopes[i].0, i)).collect();
    seeds.par_sort_unstable_by_key(|&(strength, index)| (std::cmp::Reverse(strength.to_bits()), index));
    let (mut segments, mut region) = (Vec::new(), Vec::new());
    for (_, seed) in seeds {
        if free[seed] {
            grow(seed, &slopes, width, &mut free, &mut region);
            segments.extend(segment(&region, &slopes, miniature));
        }
    }
    let worth = |segment: &Segment| segment.ends[0].distance(segment.ends[1]) * segment.salience;
    segments.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    segments.truncate(MOST);
    segments
}

/// How fast the colour changes at a pixel, and across which direction.
type Slope = (f32, Vector2<f32>);

fn slopes(miniature: &Miniature) -> Vec<Slope> {
    let Miniature { width, height, ref colours, .. } = *miniature;
    let mut slopes = vec![(0.0, Vector2::zeros()); colours.len()];
    slopes.par_chunks_mut(width).enumerate().filter(|&(y, _)| y > 0 && y + 1 < height).for_each(|(y, row)| {
        for (x, slope) in row.iter_mut().enumerate().take(width - 1).skip(1) {
            let i = y * width + x;
            let (dx, dy) = (colours[i + 1] - colours[i - 1], colours[i + width] - colours[i - width]);
            let (xx, xy, yy) = (dx.dot(&dx), dx.dot(&dy), dy.dot(&dy));
            let largest = f32::midpoint(xx + yy, ((xx - yy).powi(2) + 4.0 * xy * xy).sqrt());
            let normal = if xx > yy { Vector2::new(largest - yy, xy) } else { Vector2::new(xy, largest - xx) };
            *slope = (largest.sqrt() / 2.0, normal / normal.norm().max(f32::EPSILON));
        }
    });
    slopes
}

/// Whether each pixel is steeper than its neighbours across the edge.
fn crests(slopes: &[Slope], width: usize) -> Vec<bool> {
    let grain = median(slopes.iter().step_by(37).map(|slope| f64::from(slope.0))) as f32;
    let least = FAINTEST.max(OVER_GRAIN * grain);
    let is_crest = |(i, &(strength, normal)): (usize, &Slope)| {
        let step = if normal.x.abs() > normal.y.abs() { 1 } else { width };
        strength > least && strength >= slopes[i - step].0 && strength > slopes[i + step].0
    };
    slopes.par_iter().enumerate().map(is_crest).collect()
}

fn grow(seed: usize, slopes: &[Slope], width: usize, free: &mut [bool], region: &mut Vec<usize>) {
    region.clear();
    region.push(seed);
    free[seed] = false;
    let (mut normal, mut next) = (slopes[seed].1, 0);
    while let Some(&i) = region.get(next).filter(|_| region.len() < 2 * REACH) {
        next += 1;
        for j in [i - width - 1, i - width, i - width + 1, i - 1, i + 1, i + width - 1, i + width, i + width + 1] {
            if free[j] {
                let agreement = slopes[j].1.dot(&normal);
                if agreement.abs() > ALIGNED * normal.norm() {
                    free[j] = false;
                    region.push(j);
                    normal += slopes[j].1 * agreement.signum();
                }
            }
        }
    }
}

fn segment(region: &[usize], slopes: &[Slope], miniature: &Miniature) -> Option<Segment> {
    if (region.len() as f64) < SHORTEST * 0.7 {
        return None;
    }
    let spots = || region.iter().map(|i| Spot::new((i % miniature.width) as f64, (i / miniature.width) as f64));
    let line = Straight::fit(spots().map(|spot| (spot, 1.0)));
    let (from, to) = spots().map(|spot| line.along(spot)).fold((0.0, 0.0), |(from, to), t| (t.min(from), t.max(to)));
    let strength = region.iter().map(|&i| f64::from(slopes[i].0)).sum::<f64>() / region.len() as f64;
    let ends = [from - 0.5, to + 0.5].map(|along| line.at(along)).map(|end| miniature.enlarge(end.x, end.y));
    if to - from + 1.0 < SHORTEST {
        return None;
    }
    let bustle = |side: f64| {
        let spots =
            BESIDE.flat_map(|out| [from, to].map(|along| line.at(along) + line.normal() * side * f64::from(out)));
        let index = |spot: Spot| {
            (spot.y as usize).min(miniature.height - 2).max(1) * miniature.width
                + (spot.x as usize).min(miniature.width - 2).max(1)
        };
        let squares = spots.map(|spot| slopes.get(index(spot)).map_or(0.0, |slope| slope.0 * slope.0));
        (squares.sum::<f32>() / (2 * BESIDE.len()) as f32).sqrt()
    };
    let salience = (strength / f64::from(bustle(-1.0).min(bustle(1.0)) + FAINTEST)).min(MOST_SALIENT);
    Some(Segment { ends, strength, salience })
}
