//! Keeping hold of the board from frame to frame.

use image::RgbImage;
use rayon::prelude::*;
use sonor_core::Point;

use crate::fit::{calibrate, ties};
use crate::marks::Landmark;
use crate::outline::Outline;
use crate::pose::{Tie, fit_pose};
use crate::ruling::Ruling;
use crate::search::{Sketch, shrink_factors};
use crate::statistics::median;
use crate::survey::{Latitude, STATIONS, Survey, trace};
use crate::{Calibration, Camera};

/// How far a mark may lie from its remembered place after each round of fitting, in pixels.
const STRAY: [f64; 2] = [1.0, 0.5];
/// A board that moved less than this, in pixels, was measured where it is. After more it is measured again.
const SETTLED: f64 = 0.4;
/// Edges and lines that have grown broader by more than this, in pixels, are out of focus.
const BLURRED: f64 = 1.2;
const ROUNDS: usize = 4;
/// A landmark with less than this share of its remembered contrast, light allowed for, is something else.
const FADED: f64 = 0.25;
/// A landmark counts as seen from this share of its stations, and as clear from that.
const SEEN: f64 = 0.3;
const CLEAR: f64 = 0.65;
/// The cosine of the largest turn in the picture that is a nudge: 45°.
const NUDGE_TURN: f64 = 0.7;
/// How far a nudged side is sought before the whole picture is searched, in board lengths.
const NUDGE: f64 = 0.03;

/// The board of `previous` in a later frame, with the same lens and lines.
///
/// It takes a few milliseconds while the board stays within two pixels, and about as long as
/// [`find_board`](crate::find_board) otherwise. `None` if too little of the board shows, or if it was turned round.
/// While the picture is more blurred than the first, `sigma` is larger and a shift within the blur is ignored.
pub fn follow_board(image: &RgbImage, previous: &Calibration) -> Option<Calibration> {
    follow_closely(image, previous).or_else(|| search(image, previous))
}

/// The quick part of [`follow_board`] alone: `None` also if the board has moved by more than about two pixels.
pub fn follow_closely(image: &RgbImage, previous: &Calibration) -> Option<Calibration> {
    hold(image, previous, previous.camera)
}

fn hold(image: &RgbImage, board: &Calibration, mut camera: Camera) -> Option<Calibration> {
    let landmarks = &board.marks.landmarks;
    for _ in 0..ROUNDS {
        let outline = Outline::seen_by(&camera, board.size)?;
        let (mut seen, blur) = see(image, &outline, landmarks);
        let before = camera;
        for stray in STRAY {
            camera = fit_pose(&camera, board.size, &seen.concat())?;
            for (ties, landmark) in seen.iter_mut().zip(landmarks) {
                let limit = stray * (1.0 + blur / 2.0) * landmark.guide.pixel(&outline);
                ties.retain(|tie| tie.miss(&camera).abs() < limit);
            }
        }
        camera = fit_pose(&camera, board.size, &seen.concat())?;
        let is_within = |other: &Camera, pixels: f64| {
            let shift = |corner: Point| camera.project(corner, 0.0).distance(other.project(corner, 0.0));
            board.size.corners().into_iter().all(|corner| shift(corner) < pixels)
        };
        if is_within(&before, SETTLED + blur / 4.0) {
            // Blur shifts edges by itself, so a smaller shift is none.
            let camera = if is_within(&board.camera, blur) { board.camera } else { camera };
            let pixel =
                f64::midpoint(landmarks.first()?.guide.pixel(&outline), landmarks.last()?.guide.pixel(&outline));
            let sigma = board.marks.sigma.hypot(blur * pixel / 3.0);
            return is_held(landmarks, &seen).then(|| Calibration { camera, sigma, ..board.clone() });
        }
    }
    None
}

/// The marks of each landmark, tied to their remembered places, and by how many pixels blur has broadened them.
fn see(image: &RgbImage, outline: &Outline, landmarks: &[Landmark]) -> (Vec<Vec<Tie>>, f64) {
    let traces: Vec<_> =
        landmarks.iter().map(|landmark| trace(image, outline, &landmark.guide, landmark.feature)).collect();
    let gains =
        traces.iter().zip(landmarks).filter_map(|(trace, landmark)| Some(trace.as_ref()?.contrast / landmark.contrast));
    let light = median(gains).clamp(0.5, 1.0);
    let growths =
        traces.iter().zip(landmarks).filter_map(|(trace, landmark)| Some(trace.as_ref()?.breadth - landmark.breadth));
    let blur = Some(median(growths)).filter(|&blur| blur > BLURRED).unwrap_or(0.0);
    let tied = traces.into_iter().zip(landmarks).map(|(trace, landmark)| {
        let Some(trace) = trace.filter(|trace| trace.contrast > FADED * light * landmark.contrast) else {
            return Vec::new();
        };
        let ties = ties(outline, landmark.guide, &trace).into_iter().zip(&trace.marks);
        ties.map(|(tie, mark)| Tie { offset: landmark.offsets[mark.station], ..tie }).collect()
    });
    (tied.collect(), blur)
}

/// Whether enough was seen to hold the board both across and along.
fn is_held(landmarks: &[Landmark], seen: &[Vec<Tie>]) -> bool {
    let shares = |lengthwise: bool| -> Vec<f64> {
        let of_kind = landmarks.iter().zip(seen).filter(|(landmark, _)| landmark.is_lengthwise() == lengthwise);
        of_kind.map(|(_, ties)| ties.len() as f64 / STATIONS as f64).collect()
    };
    let from = |shares: &[f64], least: f64| shares.iter().filter(|&&share| share >= least).count();
    let (long, short) = (shares(true), shares(false));
    let across = from(&long, SEEN) == 2 || from(&long, CLEAR) >= 1;
    across && from(&short, SEEN) >= (short.len() / 2 + 1).max(2)
}

fn search(image: &RgbImage, previous: &Calibration) -> Option<Calibration> {
    let (size, lens) = (previous.size, previous.camera.lens);
    let before = Outline::seen_by(&previous.camera, size)?;
    let mut ruling = previous.marks.ruling.clone();
    if let Some(lines) = previous.lines {
        ruling.lines.truncate(ruling.unscored());
        ruling.lines.extend(lines.map(|line| f64::midpoint(line.left, line.right)));
    }
    let heading = |outline: &Outline| (outline.corners()[3] - outline.corners()[0]).normalize();
    let attempt = |guess: &Outline, ruling: &Ruling| {
        let survey = Survey::new(image, guess, ruling, Latitude { sides: NUDGE, bend: false })?;
        let found = calibrate(&survey, Some(lens)).filter(|_| survey.is_board())?;
        if previous.marks.landmarks.is_empty() {
            return Some(Calibration { lines: previous.lines, ..found });
        }
        hold(image, previous, found.camera)
    };
    attempt(&before, &ruling).or_else(|| {
        let sketch = Sketch::new(image, shrink_factors(image).next()?, Some(lens));
        let guesses = if previous.lines.is_some() {
            sketch.ruled_guesses(size, std::slice::from_ref(&ruling), 4)
        } else {
            sketch.plain_guesses(size, crate::find::PLAIN_SHAPE, 2)
        };
        let turns: &[usize] = if previous.lines.is_some() { &[0] } else { &[0, 2] };
        let outlines =
            guesses.iter().flat_map(|guess| turns.iter().filter_map(|&quarters| guess.outline.turned(quarters)));
        let nudged: Vec<Outline> =
            outlines.filter(|outline| heading(outline).dot(&heading(&before)) > NUDGE_TURN).collect();
        nudged.par_iter().find_map_first(|outline| attempt(outline, &ruling))
    })
}
