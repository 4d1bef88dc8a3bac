//! From measured edges and lines to the camera that saw them.

use sonor_core::{Point, RuledLine};

use crate::marks::Marks;
use crate::outline::{FOCAL_SPREAD, Outline};
use crate::pose::{Tie, fit_pose, moved, on_board, refocused, rough_camera};
use crate::solver::minimise;
use crate::straight::{Spot, Straight};
use crate::survey::{Feature, Guide, Survey, Trace, course, station_share};
use crate::{Calibration, Camera, Lens, Pixel};

/// The error, in pixels, that neighbouring marks share and that averaging therefore doesn't remove.
const SHARED_ERROR: f64 = 0.15;
/// How far a whole edge or border seems to lie from its place, in pixels: tone curves, glow and thin shadows.
const EDGE_BIAS: f64 = 0.2;
const BORDER_BIAS: f64 = 0.06;
/// An edge broader than this, in pixels and in board lengths, may have run together with a shadow or the board's
/// thickness, and then lies off by this share of the excess.
const SHARP: (f64, f64) = (3.5, 0.005);
const SMEAR: f64 = 0.7;
/// How closely even a well-made edge or border says where the field ends, in board lengths: 0.1 mm on the table.
const WORKMANSHIP: f64 = 0.000_24;
/// The usual distortion and how much it differs among cameras, at the usual focal length.
const USUAL_BEND: [f64; 2] = [-0.02, 0.08];

/// A lens that bends inward is a phone's, which turns back toward the corners: its second term is about this many
/// times the first, against it. Four edges can't tell the two terms apart.
const MOUSTACHE: f64 = 1.4;

/// How far board and camera may be from ideal, as standard deviations.
struct Trust {
    /// Of the sides' ratio and of the right angle.
    shape: f64,
    /// Of the optical axis from the picture's middle, in usual focal lengths.
    centre: f64,
    /// The chi-square that it takes to believe this.
    toll: f64,
}

/// A board cut true, and one cut by hand or seen in a cropped photo.
const TRUSTS: [Trust; 2] =
    [Trust { shape: 0.0004, centre: 0.008, toll: 0.0 }, Trust { shape: 0.006, centre: 0.04, toll: 10.0 }];

/// The calibration that a survey with four sides gives. A `known` lens is kept.
pub(crate) fn calibrate(survey: &Survey, known: Option<Lens>) -> Option<Calibration> {
    let (outline, size) = (&survey.outline, survey.outline.size);
    let sides = [0, 1, 2, 3].map(|side| survey.sides[side].as_ref());
    let sides = [sides[0]?, sides[1]?, sides[2]?, sides[3]?];
    let start = if let Some(lens) = known {
        Camera { lens, ..rough_camera(outline, lens.focal) }
    } else {
        let fits = TRUSTS.iter().filter_map(|trust| fit_lens(survey, sides, trust));
        fits.min_by(|a, b| a.1.total_cmp(&b.1))?.0
    };
    let ties: [Vec<Tie>; 4] = std::array::from_fn(|side| ties(outline, Guide::side(size, side), sides[side]));
    let camera = fit_pose(&start, size, &ties.concat())?;
    let seen = Outline::seen_by(&camera, size)?;

    let ruled = |line: &Option<Trace>| {
        let guide = course(&seen, line.as_ref()?);
        Some(RuledLine { left: guide.from.y, right: guide.to.y })
    };
    let lines = match survey.scoring_lines() {
        [first, second, third] => Some([ruled(first)?, ruled(second)?, ruled(third)?]),
        _ => None,
    };
    let variance = |side: usize| {
        let (trace, ties) = (sides[side], &ties[side]);
        let count = ties.len() as f64;
        let missed = ties.iter().map(|tie| tie.miss(&camera).powi(2)).sum::<f64>() / count;
        let pixel = 1.0 / Guide::side(size, side).scale(&seen, 0.5);
        // What the marks miss by beyond their own scatter is a board that is not the flat rectangle assumed.
        let warp = (missed - (trace.scatter * pixel).powi(2)).max(0.0);
        let smear = SMEAR * (trace.breadth * pixel - (SHARP.0 * pixel).max(SHARP.1 * size.length)).max(0.0);
        let smear = if trace.feature == Feature::Edge { smear } else { 0.0 };
        let own = pixel.powi(2) * (bias(trace).powi(2) + 4.0 * trace.scatter.powi(2) / count) / trace.support().powi(2);
        warp + smear.powi(2) + own
    };
    // A place on the field lies between two sides, and takes a part of each one's error.
    let sigma = (0.5 * (0..4).map(variance).sum::<f64>() / 4.0).sqrt().hypot(WORKMANSHIP * size.length);
    Some(Calibration { camera, size, lines, sigma, marks: Marks::new(survey, &seen, sigma) })
}

fn bias(trace: &Trace) -> f64 {
    let blur = (trace.breadth / 2.5).max(1.0);
    let own = match trace.feature {
        Feature::Edge => EDGE_BIAS * blur,
        Feature::Line => BORDER_BIAS,
    };
    own.hypot(trace.scatter / 2.0)
}

/// The marks of `trace`, tied to `guide`.
pub(crate) fn ties(outline: &Outline, guide: Guide, trace: &Trace) -> Vec<Tie> {
    let error = trace.scatter.hypot(SHARED_ERROR);
    let weight = |station: usize| guide.scale(outline, station_share(station)) / error;
    trace.marks.iter().map(|mark| Tie { pixel: mark.pixel, guide, offset: 0.0, weight: weight(mark.station) }).collect()
}

/// Fits lens and pose together, with room for the errors that would otherwise pass for a strange lens.
fn fit_lens(survey: &Survey, sides: [&Trace; 4], trust: &Trust) -> Option<(Camera, f64)> {
    let (outline, size, usual) = (&survey.outline, survey.outline.size, survey.outline.lens);
    let start = rough_camera(outline, outline.misfit(trust.shape.max(0.002)).1);
    let side_ties: [Vec<Tie>; 4] = std::array::from_fn(|side| ties(outline, Guide::side(size, side), sides[side]));
    let biases: [f64; 4] = std::array::from_fn(|side| bias(sides[side]) / Guide::side(size, side).scale(outline, 0.5));
    let line_ties: Vec<Vec<Tie>> =
        survey.lines.iter().flatten().map(|line| ties(outline, course(outline, line), line)).collect();
    let camera = |by: &[f64]| {
        let (zoom, bend) = (by[6], by[7]);
        let centre = Pixel::new(usual.centre.x + by[8] * usual.focal, usual.centre.y + by[9] * usual.focal);
        let k1 = usual.k1 + bend;
        let lens =
            refocused(&Lens { k1, k2: -MOUSTACHE * k1.max(0.0), centre, ..usual }, start.lens.focal * zoom.exp());
        // Stepping back as the lens zooms keeps the board's size in the picture, which straightens the fit's path.
        let back = [by[0], by[1], by[2], by[3], by[4], by[5] + zoom];
        Camera { lens, camera_from_board: moved(&start.camera_from_board, size, &back) }
    };
    let residuals = |by: &[f64]| {
        let (camera, stretch, shear) = (camera(by), by[10], by[11]);
        let place = |tie: &Tie| on_board(&camera, camera.lens.ray_from_pixel(tie.pixel));
        let mut residuals = Vec::with_capacity(400);
        for (side, ties) in side_ties.iter().enumerate() {
            residuals.extend(ties.iter().map(|tie| {
                let Point { x, y } = place(tie);
                let squared = Point::new(x + stretch * (x - size.width / 2.0) + shear * (y - size.length / 2.0), y);
                (tie.guide.offset(squared) - by[12 + side] * biases[side]) * tie.weight
            }));
        }
        for ties in &line_ties {
            let spots: Vec<(Spot, f64)> =
                ties.iter().map(|tie| (Spot::from(<[f64; 2]>::from(place(tie))), tie.weight)).collect();
            let line = Straight::fit(spots.iter().map(|&(spot, weight)| (spot, weight * weight)));
            residuals.extend(spots.iter().map(|&(spot, weight)| line.across(spot) * weight));
        }
        residuals.push((camera.lens.focal / usual.focal).ln() / FOCAL_SPREAD);
        residuals.push((usual.k1 + by[7] - USUAL_BEND[0]) / USUAL_BEND[1]);
        residuals.extend([by[8] / trust.centre, by[9] / trust.centre, stretch / trust.shape, shear / trust.shape]);
        residuals.extend(&by[12..]);
        residuals
    };
    let (by, cost) = minimise(16, &residuals)?;
    Some((camera(&by), cost + trust.toll))
}
