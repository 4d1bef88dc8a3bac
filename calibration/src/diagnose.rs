//! Why no board was found, and what would make one that was found easier to measure.

use image::RgbImage;
use rayon::prelude::*;
use sonor_core::BoardSize;

use crate::find::{Attempt, PLAIN_PART, survey};
use crate::outline::Outline;
use crate::pose::rough_camera;
use crate::quality::{Exposure, edge_breadth};
use crate::ruling::Ruling;
use crate::search::Guess;
use crate::statistics::best_by;
use crate::survey::{Guide, Survey};
use crate::{BoardSpec, Calibration, Lines, Trouble};

/// The level below which even the bright parts are mostly noise, of 255.
const DARK: f64 = 48.0;
/// The share of a field that is burnt out under glare. White pieces cover less.
const GLARE: f64 = 0.04;
/// A field whose darker parts are above this level is white paper in good light.
const WHITE_PAPER: f64 = 232.0;
/// The share of a picture or a field that is burnt out when glare is why lines don't show.
const DAZZLE: f64 = 0.12;
/// The least length of the field in pixels, foreshortening aside: a small piece is then 13 pixels wide.
const SMALL: f64 = 270.0;
/// The breadth of a blurred edge, in pixels and in lengths of the field: 2.5 mm on the table.
const BLURRED: (f64, f64) = (5.0, 0.006);
/// The tilt in degrees from which pieces hide each other.
const STEEP: f64 = 63.0;
/// A corner this near the picture's rim, as a share of its longer side, is where the board was cut off.
const RIM: f64 = 0.008;
/// The evidence, in edges and lines, that a part of a board must have, and what it is worth to be of the size given.
const LEAST_EVIDENCE: f64 = 2.6;
const AS_GIVEN: f64 = 0.7;
/// A side with less than this share of the plainest one's contrast may be a streak of grain.
const GRAIN: f64 = 0.22;
/// The widths tried when the size given finds nothing, as shares of the width given.
const OTHER_WIDTHS: [f64; 4] = [0.58, 0.76, 1.22, 1.5];

/// What would make a board that was found easier to measure, the most pressing first.
pub fn advise(image: &RgbImage, calibration: &Calibration) -> Vec<Trouble> {
    let Some(outline) = Outline::seen_by(&calibration.camera, calibration.size) else { return Vec::new() };
    let out = leaves_picture(image, &outline, 0.0).then_some(Trouble::PartlyOut);
    out.into_iter().chain(faults(image, &outline, calibration.camera.tilt())).collect()
}

/// The likeliest reason why `attempts` found no board.
pub(crate) fn diagnose(image: &RgbImage, spec: &BoardSpec, attempts: &[Attempt]) -> Trouble {
    let exposure = Exposure::of_picture(image);
    if exposure.bright < DARK {
        return Trouble::TooDark;
    }
    let as_given = attempts.iter().flat_map(|attempt| &attempt.surveys).map(|(_, survey)| survey);
    let has_shape = as_given.clone().any(|survey| survey.has_lines() && survey.merit() > PLAIN_PART);
    let reshaped =
        attempts.first().filter(|_| !has_shape).map(|first| other_shapes(image, spec, first)).unwrap_or_default();
    let parts = as_given.chain(&reshaped).filter(|survey| is_part_of_board(survey));
    let merit = |part: &&Survey| part.evidence() + if fits(part, spec) { AS_GIVEN } else { 0.0 };
    let hidden_by = best_by(parts, merit).and_then(|part| what_hides(image, spec, part));
    let is_vague = !has_shape && matches!(hidden_by, None | Some(Trouble::NoLines | Trouble::Covered));
    if is_vague && attempts.first().is_some_and(|first| first.sketch.is_cut_off(image.dimensions())) {
        return Trouble::PartlyOut;
    }
    if let Some(trouble) = hidden_by {
        return trouble;
    }
    let span = f64::from(image.width().max(image.height()));
    let breadth = attempts
        .last()
        .and_then(|attempt| edge_breadth(image, attempt.sketch.segments.iter().map(|segment| segment.ends)));
    if exposure.burnt > DAZZLE {
        Trouble::Glare
    } else if breadth.is_some_and(|breadth| breadth > BLURRED.0.max(BLURRED.1 * span)) {
        Trouble::OutOfFocus
    } else {
        Trouble::NoBoard
    }
}

/// What the picture holds if the board is narrower or wider than was said, or than shows.
fn other_shapes(image: &RgbImage, spec: &BoardSpec, attempt: &Attempt) -> Vec<Survey> {
    let rulings = Ruling::possible(spec.lines, spec.size.length);
    let guesses = |share: f64| -> Vec<Guess> {
        let size = BoardSize { width: share * spec.size.width, ..spec.size };
        match spec.lines {
            Lines::None => attempt.sketch.plain_guesses(size, 0.05, 1),
            _ => attempt.sketch.ruled_guesses(size, &rulings, 1),
        }
    };
    OTHER_WIDTHS.into_par_iter().flat_map_iter(guesses).filter_map(|guess| survey(image, spec, &guess)).collect()
}

/// Whether it is more than a table's grain or a cloth's pattern comes to by chance.
fn is_part_of_board(survey: &Survey) -> bool {
    let (sides, lines) = (plain_sides(survey), survey.lines_seen());
    let is_enough = if survey.ruling.lines.is_empty() { sides >= 3 } else { sides == 4 || (sides >= 2 && lines >= 2) };
    is_enough && !survey.is_pattern && survey.evidence() > LEAST_EVIDENCE
}

fn plain_sides(survey: &Survey) -> usize {
    let contrasts = || survey.sides.iter().flatten().map(|side| side.contrast);
    let least = GRAIN * contrasts().fold(0.0, f64::max);
    contrasts().filter(|&contrast| contrast > least).count().min(survey.sides_seen())
}

fn fits(part: &Survey, spec: &BoardSpec) -> bool {
    part.has_shape() && part.outline.size == spec.size
}

fn what_hides(image: &RgbImage, spec: &BoardSpec, part: &Survey) -> Option<Trouble> {
    let outline = &part.outline;
    if leaves_picture(image, outline, RIM) {
        return Some(Trouble::PartlyOut);
    }
    let tilt = rough_camera(outline, outline.misfit(0.05).1).tilt();
    let is_burnt = !part.has_lines() && Exposure::of_field(image, outline).burnt > DAZZLE;
    let fault = is_burnt.then_some(Trouble::Glare).or_else(|| faults(image, outline, tilt).next());
    let is_measurable = !matches!(fault, Some(Trouble::TooSmall | Trouble::TooSteep)) && part.has_whole_lines();
    match (plain_sides(part) == 4, part.has_lines(), fits(part, spec)) {
        (true, true, false) if is_measurable => Some(Trouble::WrongShape),
        // A phone or a book.
        (true, _, false) if part.lines_seen() == 0 => None,
        (true, false, true) => fault.or(Some(Trouble::NoLines)),
        (false, _, true) => fault.or(Some(Trouble::Covered)),
        _ => fault,
    }
}

fn leaves_picture(image: &RgbImage, outline: &Outline, rim: f64) -> bool {
    let (width, height) = (f64::from(image.width()), f64::from(image.height()));
    let rim = rim * width.max(height);
    let mut corners = outline.size.corners().into_iter().map(|corner| outline.project(corner));
    corners.any(|at| at.x.min(at.y).min(width - at.x).min(height - at.y) < rim)
}

/// What is wrong with the view of a field.
fn faults(image: &RgbImage, outline: &Outline, tilt: f64) -> impl Iterator<Item = Trouble> + use<> {
    let (exposure, size) = (Exposure::of_field(image, outline), outline.size);
    let [a, b, c, d] = outline.corners();
    let along = f64::midpoint((d - a).norm(), (c - b).norm());
    let length = along.max(f64::midpoint((b - a).norm(), (c - d).norm()) * size.length / size.width);
    let bit = |index: u8| {
        let (side, share) = (Guide::side(size, usize::from(index % 4)), f64::from(index / 4 + 1) / 16.0);
        [share - 0.015, share + 0.015].map(|share| outline.project(side.at(share, 0.0)))
    };
    let blur = edge_breadth(image, (0..60).map(bit)).unwrap_or(0.0);
    let faults = [
        (exposure.bright < DARK, Trouble::TooDark),
        (length < SMALL, Trouble::TooSmall),
        (tilt > STEEP, Trouble::TooSteep),
        (blur > BLURRED.0.max(BLURRED.1 * length), Trouble::OutOfFocus),
        (exposure.burnt > GLARE && exposure.dim < WHITE_PAPER, Trouble::Glare),
    ];
    faults.into_iter().filter_map(|(holds, trouble)| holds.then_some(trouble))
}
