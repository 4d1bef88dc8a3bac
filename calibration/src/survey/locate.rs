//! Finds an edge or a line, to a pixel, some way from where it is expected.

use image::RgbImage;
use nalgebra::Vector4;

use super::Feature;
use super::strip::{Guide, Strip, station_share};
use crate::colour::{Colour, likeness, look, ridge_strength};
use crate::outline::Outline;

/// The distance from the middle of the widest line to the ground beside it, in board lengths.
const WIDE_FLANK: f64 = 0.009;
/// The bows tried, in pixels. They take up what the coarse search missed of the lens's distortion.
const BOWS: [f64; 5] = [0.0, -1.5, 1.5, -3.0, 3.0];
/// How much less a course counts at the limit of the search than where it was expected.
const FAR_PENALTY: f32 = 0.2;
/// The contrast, in grey levels, at which a station has half a vote.
const HALF_VOTE: f32 = 10.0;
/// What a vote counts for whatever its colour, as along a checked cloth, beside one that agrees with the others.
const ANY_COLOUR: f32 = 0.6;

/// The course within `leeway` cm of `guide`, and slanted by at most `slant` cm, along which `feature` is plainest.
///
/// A line must be drawn in something like `ink`, if that is known.
pub(super) fn locate(
    image: &RgbImage,
    outline: &Outline,
    guide: &Guide,
    (feature, ink): (Feature, Option<Colour>),
    [leeway, slant]: [f64; 2],
) -> Guide {
    let pixel = guide.pixel(outline);
    let wide = ((WIDE_FLANK * outline.size.length / pixel).ceil() as usize + 1).max(4);
    let strip = Strip::new(image, outline, guide, pixel, [leeway + (wide + 4) as f64 * pixel; 2]);
    // The votes level off, so that a short strong edge, such as a hand's, can't outvote a long faint one.
    let vote = |colour: Colour, strength: f32| {
        let weight = (strength / (strength + HALF_VOTE)).max(0.0);
        (colour * (weight / colour.norm().max(f32::EPSILON))).push(weight)
    };
    let response = |looks: &[Colour], i: usize| match feature {
        _ if i < wide || i + wide >= looks.len() => Vector4::zeros(),
        Feature::Edge => {
            let change = (looks[i + 1] - looks[i - 1]) * 0.7 + (looks[i + 2] - looks[i - 2]) * 0.3;
            vote(change, change.norm())
        }
        Feature::Line => {
            let [narrow, wide] = [2, wide].map(|flank| {
                let (before, after) = (looks[i - flank], looks[i + flank]);
                let colour = 2.0 * looks[i] - before - after;
                let like = ink.map_or(1.0, |ink| likeness(ink, colour).max(0.0));
                vote(colour, like * ridge_strength(before, looks[i], after) / 2.0)
            });
            narrow + wide
        }
    };
    let rows: Vec<(f64, Vec<Vector4<f32>>)> = (strip.rows.iter())
        .map(|(station, row)| {
            let looks: Vec<Colour> = row.iter().copied().map(look).collect();
            (station_share(*station), (0..strip.width).map(|i| response(&looks, i)).collect())
        })
        .collect();

    let (reach, turn) = ((leeway / pixel) as isize, (slant / pixel).ceil() as isize);
    let (mut best, mut sums) = ((0.0, [0.0; 3]), Vec::new());
    for (rise, bow) in (-turn..=turn).flat_map(|rise| BOWS.map(|bow| (rise as f64, bow))) {
        let free = (reach - (rise.abs() / 2.0) as isize).max(0);
        sums.clear();
        sums.resize(2 * free as usize + 1, Vector4::zeros());
        for (share, row) in &rows {
            let shift = (rise * (share - 0.5) + 4.0 * bow * share * (1.0 - share)).round() as isize;
            let first = (strip.zero as isize + shift - free).max(0) as usize;
            sums.iter_mut().zip(row.iter().skip(first)).for_each(|(sum, response)| *sum += response);
        }
        for (index, sum) in sums.iter().enumerate() {
            let (middle, sum) = ((index as isize - free) as f32, sum.xyz().norm() + ANY_COLOUR * sum.w);
            let score = sum * (1.0 - FAR_PENALTY * (middle / reach.max(1) as f32).powi(2) - 0.005 * bow.abs() as f32);
            if score > best.0 {
                best = (score, [f64::from(middle) - rise / 2.0, f64::from(middle) + rise / 2.0, bow]);
            }
        }
    }
    let [from, to, bow] = best.1.map(|pixels| pixels * pixel);
    Guide { bow: guide.bow + bow, ..guide.shifted(from, to) }
}
