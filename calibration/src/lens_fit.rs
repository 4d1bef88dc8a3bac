//! The lens that a survey's edges and lines show, with room for the flaws that would otherwise pass for a strange one.

use sonor_core::Point;

use crate::curl::Curl;
use crate::fit::{bias, ties};
use crate::outline::FOCAL_SPREAD;
use crate::pose::{Tie, moved, refocused, rough_camera};
use crate::solver::minimise;
use crate::straight::{Spot, Straight};
use crate::survey::{Guide, Survey, Trace, course};
use crate::{Camera, Lens, Pixel};

/// The usual distortion and how much it differs among cameras, at the usual focal length.
const USUAL_BEND: [f64; 2] = [-0.02, 0.08];
/// The same of a phone, which bends the other way.
const PHONE_BEND: f64 = 0.15;
/// A lens that bends inward is a phone's, which turns back toward the corners: its second term is about this many
/// times the first, against it. Published calibrations give 1.5 to 2.5, and four edges can't tell.
const MOUSTACHE: f64 = 2.2;
/// Sides that stray from a flat rectangle by more than this, in board lengths, may be those of curled paper.
const WARPED: f64 = 0.0005;
/// They are if a curl leaves less than this share of that.
const EXPLAINED: f64 = 0.7;

/// How far board and camera may be from ideal, as standard deviations.
struct Trust {
    /// Of the sides' ratio and of the right angle.
    shape: f64,
    /// Of the optical axis from the picture's middle, in usual focal lengths.
    centre: f64,
    /// Of a corner's rise, and of the waves that no curl explains, in board lengths.
    curl: f64,
    waves: f64,
    /// The chi-square that it takes to believe this.
    toll: f64,
}

const CUT_TRUE: Trust = Trust { shape: 0.0004, centre: 0.008, curl: 0.0, waves: 0.0, toll: 0.0 };
/// Or seen in a cropped photo.
const CUT_BY_HAND: Trust = Trust { shape: 0.006, centre: 0.04, toll: 10.0, ..CUT_TRUE };
const CURLED: Trust = Trust { curl: 0.0135, waves: 0.00135, ..CUT_TRUE };

/// A camera, and the board's shape that goes with it.
pub(crate) struct LensFit {
    pub camera: Camera,
    pub curl: Curl,
    cost: f64,
    /// How far the sides' marks stray, in board lengths.
    misfit: f64,
}

impl LensFit {
    /// Fits lens and pose together. The board is taken to be flat unless that leaves much unexplained.
    pub fn new(survey: &Survey, sides: [&Trace; 4]) -> Option<Self> {
        let fits = [CUT_TRUE, CUT_BY_HAND].into_iter().filter_map(|trust| fit(survey, sides, &trust));
        let flat = fits.min_by(|a, b| a.cost.total_cmp(&b.cost))?;
        let curled = (flat.misfit > WARPED).then(|| fit(survey, sides, &CURLED)).flatten();
        Some(curled.filter(|curled| curled.misfit < EXPLAINED * flat.misfit).unwrap_or(flat))
    }
}

/// How unusual a distortion is, in standard deviations. Phones bend inward by any amount up to their usual one.
fn strangeness(k1: f64) -> f64 {
    (k1 - k1.clamp(0.0, PHONE_BEND) - USUAL_BEND[0]) / USUAL_BEND[1]
}

fn fit(survey: &Survey, sides: [&Trace; 4], trust: &Trust) -> Option<LensFit> {
    let (outline, size, usual) = (&survey.outline, survey.outline.size, survey.outline.lens);
    let start = rough_camera(outline, outline.misfit(trust.shape.max(0.002)).1);
    let tied = |guide: Guide, trace: &Trace| -> Vec<Tie> {
        let loosened = |tie: Tie| Tie { weight: tie.weight.recip().hypot(trust.waves * size.length).recip(), ..tie };
        ties(outline, guide, trace).into_iter().map(loosened).collect()
    };
    let side_ties: [Vec<Tie>; 4] = std::array::from_fn(|side| tied(Guide::side(size, side), sides[side]));
    let line_ties: Vec<Vec<Tie>> =
        survey.lines.iter().flatten().map(|line| tied(course(outline, line), line)).collect();
    let biases: [f64; 4] = std::array::from_fn(|side| bias(sides[side]) / Guide::side(size, side).scale(outline, 0.5));
    // The unknowns: the pose (0 to 5), zoom, bend, the centre (8, 9), stretch, shear, the sides' biases (12 to 15),
    // and the corners' rises.
    let camera = |by: &[f64]| {
        let (zoom, k1) = (by[6], usual.k1 + by[7]);
        let centre = Pixel::new(usual.centre.x + by[8] * usual.focal, usual.centre.y + by[9] * usual.focal);
        let lens = Lens { k1, k2: -MOUSTACHE * k1.max(0.0), centre, ..usual };
        // Stepping back as the lens zooms keeps the board's size in the picture, which straightens the fit's path.
        let back = [by[0], by[1], by[2], by[3], by[4], by[5] + zoom];
        Camera {
            lens: refocused(&lens, start.lens.focal * zoom.exp()),
            camera_from_board: moved(&start.camera_from_board, size, &back),
        }
    };
    // A corner can't sink into the table.
    let rise = |by: &[f64], corner: usize| by.get(16 + corner).map_or(0.0, |by| (by + 0.3).hypot(0.05));
    let curl = |by: &[f64]| Curl([0, 1, 2, 3].map(|corner| rise(by, corner) * trust.curl * size.length));
    let residuals = |by: &[f64]| {
        let (camera, curl, stretch, shear) = (camera(by), curl(by), by[10], by[11]);
        let place = |tie: &Tie| curl.met_by(&camera, size, camera.lens.ray_from_pixel(tie.pixel));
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
        residuals.push(strangeness(usual.k1 + by[7]));
        residuals.extend([by[8] / trust.centre, by[9] / trust.centre, stretch / trust.shape, shear / trust.shape]);
        residuals.extend(&by[12..16]);
        residuals.extend((0..4).map(|corner| rise(by, corner)));
        residuals
    };
    let (by, cost) = minimise(if trust.curl > 0.0 { 20 } else { 16 }, &residuals)?;
    let misses: Vec<f64> =
        side_ties.iter().flatten().zip(residuals(&by)).map(|(tie, residual)| residual / tie.weight).collect();
    let misfit = (misses.iter().map(|miss| miss * miss).sum::<f64>() / misses.len() as f64).sqrt() / size.length;
    Some(LensFit { camera: camera(&by), curl: curl(&by), cost: cost + trust.toll, misfit })
}
