//! Boards that the user points out.

use image::RgbImage;
use sonor_core::BoardSize;

use crate::colour::Colour;
use crate::fit::calibrate;
use crate::outline::{Outline, usual_lens};
use crate::ruling::Ruling;
use crate::statistics::best_by;
use crate::survey::{Feature, Guide, Latitude, Mark, STATIONS, Survey, Trace, course, station_share};
use crate::{BoardSpec, Calibration, Lens, Pixel, Trouble};

/// How far a side between corners placed by hand may be off, in board lengths.
const HAND_LEEWAY: f64 = 0.045;
/// How far a point placed by hand is off where nothing can be measured, in pixels.
const HAND_ERROR: f64 = 2.0;
/// An edge or line that shows along less of its length is taken as it was placed.
const CONVINCING: f64 = 0.5;
/// The error in the sides' ratio of rough corners, and the chi-square beyond which they outline another shape.
const ROUGH_SHAPE: f64 = 0.05;
const WORST_MISFIT: f64 = 20.0;

/// A calibration from corners and lines placed by hand: measured where edges are found near them, and as given elsewhere.
///
/// The first two `corners` are those of the fugitives' edge, and the others follow round the field in either
/// direction. Each of `lines` is two points on line I, II or III.
pub fn calibrate_by_hand(
    image: &RgbImage,
    size: BoardSize,
    corners: [Pixel; 4],
    lines: Option<[[Pixel; 2]; 3]>,
) -> Result<Calibration, Trouble> {
    let lens = usual_lens(image.width(), image.height());
    let [a, b, c, d] = corners.map(|corner| lens.undistort(corner));
    let outline = Outline::new(lens, size, [a, b, c, d]).or_else(|| Outline::new(lens, size, [b, a, d, c]));
    let outline = outline.ok_or(Trouble::BadCorners)?;
    let through = |ends: &[Pixel; 2]| {
        let marks = ends.iter().map(|&pixel| Mark { station: 0, pixel }).collect();
        course(&outline, &Trace { marks, ..as_placed(&outline, &Guide::side(size, 0)) })
    };
    let guides: Vec<Guide> = lines.iter().flatten().map(through).collect();
    let ruling = Ruling { lines: guides.iter().map(|guide| guide.at(0.5, 0.0).y).collect() };
    let on_field = guides.iter().flat_map(|guide| [guide.from.y, guide.to.y]).all(|y| y > 0.0 && y < size.length);
    if !on_field || !ruling.lines.is_sorted() {
        return Err(Trouble::NoLines);
    }
    let mut survey = survey_near(image, &outline, &ruling, None);
    survey.lines.resize(guides.len(), None);
    for (line, guide) in survey.lines.iter_mut().zip(&guides) {
        *line = line.take().filter(is_convincing).or_else(|| Some(as_placed(&outline, guide)));
    }
    finish(&survey, None)
}

/// The board within four rough corners in any order.
pub(crate) fn from_rough_corners(
    image: &RgbImage,
    spec: &BoardSpec,
    corners: [Pixel; 4],
) -> Result<Calibration, Trouble> {
    let lens = spec.lens.unwrap_or_else(|| usual_lens(image.width(), image.height()));
    let mut corners = corners.map(|corner| lens.undistort(corner));
    let middle = (corners[0] + corners[1] + corners[2] + corners[3]) / 4.0;
    corners.sort_by(|a, b| (a.y - middle.y).atan2(a.x - middle.x).total_cmp(&(b.y - middle.y).atan2(b.x - middle.x)));
    let outline = Outline::new(lens, spec.size, corners).ok_or(Trouble::BadCorners)?;
    let turns: Vec<Outline> = (0..4)
        .filter_map(|quarters| outline.turned(quarters))
        .filter(|outline| outline.misfit(ROUGH_SHAPE).0 < WORST_MISFIT)
        .collect();
    if turns.is_empty() {
        return Err(Trouble::WrongShape);
    }
    let rulings = Ruling::possible(spec.lines, spec.size.length);
    let surveys =
        turns.iter().flat_map(|turn| rulings.iter().map(|ruling| survey_near(image, turn, ruling, spec.lens)));
    let ruled = surveys.filter(|survey| survey.lines.len() == survey.ruling.lines.len() && survey.has_lines());
    finish(&best_by(ruled, Survey::merit).ok_or(Trouble::NoLines)?, spec.lens)
}

/// A survey with four sides, whatever the picture shows.
fn survey_near(image: &RgbImage, outline: &Outline, ruling: &Ruling, lens: Option<Lens>) -> Survey {
    let latitude = Latitude { sides: HAND_LEEWAY, bend: lens.is_none() };
    let mut survey = Survey::new(image, outline, ruling, latitude).unwrap_or_else(|| Survey::unseen(outline, ruling));
    for (index, side) in survey.sides.iter_mut().enumerate() {
        let placed = || Some(as_placed(outline, &Guide::side(outline.size, index)));
        *side = side.take().filter(is_convincing).or_else(placed);
    }
    survey
}

fn finish(survey: &Survey, lens: Option<Lens>) -> Result<Calibration, Trouble> {
    if survey.outline.misfit(ROUGH_SHAPE).0 >= WORST_MISFIT {
        return Err(Trouble::WrongShape);
    }
    calibrate(survey, lens).ok_or(Trouble::BadCorners)
}

fn is_convincing(trace: &Trace) -> bool {
    trace.support() >= CONVINCING
}

fn as_placed(outline: &Outline, guide: &Guide) -> Trace {
    let mark = |station: usize| Mark { station, pixel: outline.project(guide.at(station_share(station), 0.0)) };
    let marks = (0..STATIONS).map(mark).collect();
    Trace {
        feature: Feature::Edge,
        marks,
        scatter: 2.0 * HAND_ERROR,
        contrast: 0.0,
        ink: Colour::zeros(),
        breadth: 0.0,
        inset: 0.0,
    }
}
