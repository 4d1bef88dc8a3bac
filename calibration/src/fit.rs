//! From measured edges and lines to the camera that saw them.

use sonor_core::RuledLine;

use crate::curl::Curl;
use crate::lens_fit::LensFit;
use crate::marks::Marks;
use crate::outline::Outline;
use crate::pose::{Tie, fit_pose, rough_camera};
use crate::survey::{Feature, Guide, Survey, Trace, course, station_share};
use crate::{Calibration, Camera, Lens};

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
/// What a curl leaves in doubt, as a share of the highest corner's rise.
const CURL_DOUBT: f64 = 0.06;

/// The calibration that a survey with four sides gives. A `known` lens is kept.
pub(crate) fn calibrate(survey: &Survey, known: Option<Lens>) -> Option<Calibration> {
    let (outline, size) = (&survey.outline, survey.outline.size);
    let sides = [0, 1, 2, 3].map(|side| survey.sides[side].as_ref());
    let sides = [sides[0]?, sides[1]?, sides[2]?, sides[3]?];
    let (start, curl) = if let Some(lens) = known {
        (Camera { lens, ..rough_camera(outline, lens.focal) }, Curl::default())
    } else {
        LensFit::new(survey, sides).map(|fit| (fit.camera, fit.curl))?
    };
    let laid_flat = |tie: Tie| {
        let place = curl.met_by(&start, size, start.lens.ray_from_pixel(tie.pixel));
        if curl.highest() > 0.0 { Tie { pixel: start.project(place, 0.0), ..tie } } else { tie }
    };
    let ties: [Vec<Tie>; 4] = std::array::from_fn(|side| {
        ties(outline, Guide::side(size, side), sides[side]).into_iter().map(laid_flat).collect()
    });
    let camera = fit_pose(&start, size, &ties.concat())?;
    let seen = Outline::seen_by(&camera, size)?;

    let ruled = |line: &Option<Trace>| {
        let guide = course(&seen, line.as_ref()?);
        Some(RuledLine::straight(guide.from.y, guide.to.y))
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
    let sigma = sigma.hypot(CURL_DOUBT * curl.highest());
    Some(Calibration { camera, size, lines, sigma, marks: Marks::new(survey, &seen, sigma) })
}

/// How far a whole trace may lie from its place, in pixels.
pub(crate) fn bias(trace: &Trace) -> f64 {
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
