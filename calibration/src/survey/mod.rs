//! From a guess to the field's edges and lines, measured in the full picture.

mod bounds;
mod judge;
mod locate;
mod straighten;
mod strip;
mod trace;
mod trim;

use image::RgbImage;
use sonor_core::Point;

use self::bounds::{Bound, Section};
use self::locate::locate;
pub(crate) use self::straighten::course;
use self::straighten::straighten;
pub(crate) use self::strip::{Guide, STATIONS, station_share};
pub(crate) use self::trace::{Mark, Trace, trace};
use crate::colour::Colour;
use crate::outline::Outline;
use crate::ruling::{LINE_LEEWAY, Ruling};
use crate::statistics::{best_by, median};

/// How far inside the guess the field may end, in board lengths: the widest margin round a border.
const INWARD: f64 = 0.1;
/// The room kept between a line and the bounds sought, in board lengths.
const LINE_ROOM: f64 = 0.016;
/// The most that a line slants, in board lengths from end to end.
const SLANT: f64 = 0.03;
/// The least share of each edge and line that must be measured.
const LEAST_SUPPORT: f64 = 0.33;
/// The support and the span that will do for a line with a row of pieces on it.
const CROWDED_LINE: (f64, f64) = (0.2, 0.55);
/// A border has more support than this on some side.
const STREAK_SUPPORT: f64 = 0.55;
/// An edge is wavy if it has less than the first support when measured finely and more than the second coarsely.
const WAVY: (f64, f64) = (0.8, 0.93);
/// That takes this contrast in grey levels, which no shadow or cloth beside it can rival.
const WAVY_CONTRAST: f64 = 60.0;
/// A guess with fewer edges and lines near it is not worth measuring further.
const FEWEST_TRACES: usize = 3;
/// The breadth of an edge's slope in a sharp picture, in pixels, and the most that a blurred one is measured coarser.
const SHARP: f64 = 3.0;
const SOFTEST: f64 = 4.0;

/// What marks a course on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    /// A change of colour, measured where it is steepest.
    Edge,
    /// A drawn line, measured along its middle.
    Line,
}

/// How much a survey may take for granted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Latitude {
    /// How far each side may lie from the guess, in board lengths.
    pub sides: f64,
    /// Whether the lens's distortion is still to be found.
    pub bend: bool,
}

/// A field as measured. What wasn't found is `None`.
#[derive(Clone, Debug)]
pub(crate) struct Survey {
    pub outline: Outline,
    pub ruling: Ruling,
    /// Clockwise from the fugitives' edge.
    pub sides: [Option<Trace>; 4],
    /// One for each line of the ruling.
    pub lines: Vec<Option<Trace>>,
    /// Whether its lines run on across the table, as those of a cloth or of floorboards do.
    pub is_pattern: bool,
}

/// Measures a side. A sheet of paper waves, and is then measured more coarsely but along its whole length.
fn trace_side(image: &RgbImage, outline: &Outline, side: usize, feature: Feature) -> Option<Trace> {
    let guide = Guide::side(outline.size, side);
    let fine = trace(image, outline, &guide, feature)?;
    if feature == Feature::Line || fine.support() > WAVY.0 || fine.contrast < WAVY_CONTRAST {
        return Some(fine);
    }
    let coarse = trace(image, &outline.softened(SOFTEST), &guide, feature).filter(|coarse| coarse.support() > WAVY.1);
    Some(coarse.map(|coarse| Trace { breadth: fine.breadth, ..coarse }).unwrap_or(fine))
}

impl Survey {
    /// A guess of which nothing has been measured.
    pub fn unseen(guess: &Outline, ruling: &Ruling) -> Self {
        Self {
            outline: *guess,
            ruling: ruling.clone(),
            sides: [const { None }; 4],
            lines: Vec::new(),
            is_pattern: false,
        }
    }

    pub fn new(image: &RgbImage, guess: &Outline, ruling: &Ruling, latitude: Latitude) -> Option<Self> {
        let mut survey = Self::unseen(guess, ruling);
        let size = guess.size;
        // Any of the parallel edges along a side gives its direction, and with that they can be told apart.
        survey.sides = std::array::from_fn(|side| {
            let leeway = [latitude.sides * size.length, 1.5 * latitude.sides * size.length];
            let guide = locate(image, guess, &Guide::side(size, side), (Feature::Edge, None), leeway);
            trace(image, guess, &guide, Feature::Edge).filter(|trace| trace.support() >= LEAST_SUPPORT)
        });
        let softness = (survey.blur() / SHARP).clamp(1.0, SOFTEST);
        survey.outline = straighten(&survey, latitude.bend)?.softened(softness);
        survey.find_lines(image);
        if survey.sides.iter().chain(&survey.lines).flatten().count() < FEWEST_TRACES {
            return None;
        }
        survey.outline = straighten(&survey, latitude.bend)?;

        let bounded = survey.clone().bounded(image, latitude, true)?;
        // Streaks of grain can pass for a border until they are followed along their length.
        let borders = || bounded.sides.iter().flatten().filter(|side| side.feature == Feature::Line);
        let is_streaked = borders().count() > 0 && borders().all(|border| border.support() < STREAK_SUPPORT);
        if is_streaked { survey.bounded(image, latitude, false) } else { Some(bounded) }
    }

    /// The survey with its sides on the field's true bounds, which are drawn lines only if `may_be_drawn`.
    fn bounded(mut self, image: &RgbImage, latitude: Latitude, may_be_drawn: bool) -> Option<Self> {
        let bounds = self.bound(image, may_be_drawn)?;
        for _ in 0..2 {
            let outline = &self.outline;
            self.sides = std::array::from_fn(|side| {
                bounds[side].clear.then(|| trace_side(image, outline, side, bounds[side].feature)).flatten()
            });
            self.outline = straighten(&self, latitude.bend)?;
        }
        self.find_lines(image);
        self.trim(image);
        self.outline = straighten(&self, false)?;
        self.is_pattern = self.runs_on(image);
        Some(self)
    }

    /// Moves a bare long side in to where the lines end.
    fn trim(&mut self, image: &RgbImage) {
        for side in [1, 3] {
            let (inset, outline) = (trim::overhang(image, self, side), self.outline);
            let edge = self.sides[side].as_mut().filter(|trace| trace.feature == Feature::Edge);
            if let Some((edge, inset)) = edge.zip(inset) {
                let inward = Guide::side(outline.size, side).normal() * -inset;
                edge.marks
                    .iter_mut()
                    .for_each(|mark| mark.pixel = outline.project(outline.unproject(mark.pixel) + inward));
                edge.inset = inset;
            }
        }
    }

    fn find_lines(&mut self, image: &RgbImage) {
        let (outline, ink) = (&self.outline, self.ink());
        let length = outline.size.length;
        let find = |(index, &y): (usize, &f64)| {
            let gaps =
                self.ruling.lines.iter().enumerate().filter(|other| other.0 != index).map(|other| (other.1 - y).abs());
            let leeway = gaps.fold(LINE_LEEWAY * length, |leeway, gap| leeway.min(gap / 2.0));
            let expected = Guide::across(outline.size, y, y);
            let guide = locate(image, outline, &expected, (Feature::Line, ink), [leeway, SLANT * length]);
            let first = trace(image, outline, &guide, Feature::Line)?;
            trace(image, outline, &course(outline, &first), Feature::Line).filter(|trace| {
                trace.support() >= LEAST_SUPPORT || (trace.support() >= CROWDED_LINE.0 && trace.span() > CROWDED_LINE.1)
            })
        };
        self.lines = self.ruling.lines.iter().enumerate().map(find).collect();
    }

    /// Moves the outline to the field's true bounds, and says what marks each.
    fn bound(&mut self, image: &RgbImage, may_be_drawn: bool) -> Option<[Bound; 4]> {
        let length = self.outline.size.length;
        let found: Vec<[f64; 2]> = self.placed_lines().map(|(guide, y)| [guide.at(0.5, 0.0).y, y]).collect();
        let drift = median(found.iter().map(|[found, place]| found - place));
        let clear_of = |y: Option<&f64>, end: f64, sign: f64| {
            let Some(&y) = y else { return INWARD * length };
            let at = self.placed_lines().find(|line| (line.1 - y).abs() < f64::EPSILON);
            let room =
                at.map_or(sign * (y + drift - end), |(at, _)| (sign * (at.from.y - end)).min(sign * (at.to.y - end)));
            let pixel = Guide::across(self.outline.size, y, y).pixel(&self.outline);
            (room - LINE_ROOM * length - 5.0 * pixel).min(INWARD * length)
        };
        let lines = &self.ruling.lines;
        let inward =
            [clear_of(lines.first(), 0.0, 1.0), INWARD * length, clear_of(lines.last(), length, -1.0), INWARD * length];
        let sections = std::array::from_fn(|side| Section::new(image, &self.outline, side, inward[side]));
        let borders = if may_be_drawn { bounds::borders(&sections, self.ink(), length) } else { [None; 4] };
        let (outline, bounds) = bounds::choose(&self.outline, &sections, borders, &found)?;
        self.outline = outline;
        Some(bounds)
    }

    /// The lines that were found: each one's course, and where it belongs.
    fn placed_lines(&self) -> impl Iterator<Item = (Guide, f64)> {
        let lines = self.lines.iter().zip(&self.ruling.lines);
        lines.filter_map(|(trace, &y)| Some((course(&self.outline, trace.as_ref()?), y)))
    }

    /// The field that this would be if it were turned round, with line III as its border and line I as line II.
    ///
    /// That is how a classic board with a border looks to the traditional ruling.
    pub fn turned_within_border(&self, ruling: &Ruling) -> Option<Outline> {
        let (size, [Some(first), _, Some(third)]) = (self.outline.size, self.scoring_lines()) else { return None };
        let [second, start] = [first, third].map(|line| course(&self.outline, line));
        let lengths = size.length / ruling.lines.get(1)?;
        let far = |start: Point, second: Point| start + (second - start) * lengths;
        self.outline.softened(1.0).moved_to([
            start.to,
            start.from,
            far(start.from, second.from),
            far(start.to, second.to),
        ])
    }

    /// Lines I, II and III, or none on a plain rectangle.
    pub fn scoring_lines(&self) -> &[Option<Trace>] {
        self.lines.get(self.ruling.unscored()..).unwrap_or_default()
    }

    /// The colour of the line that is most like the others.
    fn ink(&self) -> Option<Colour> {
        let inks = || self.scoring_lines().iter().flatten().map(|trace| trace.ink);
        best_by(inks(), |ink| -inks().map(|other| f64::from((other - ink).norm())).sum::<f64>())
    }
}
