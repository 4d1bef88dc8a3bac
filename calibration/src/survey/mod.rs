//! From a guess to the field's edges and lines, measured in the full picture.

mod bounds;
mod locate;
mod straighten;
mod strip;
mod trace;
mod trim;

use image::RgbImage;

use self::bounds::{Bound, Section};
use self::locate::locate;
pub(crate) use self::straighten::course;
use self::straighten::straighten;
pub(crate) use self::strip::{Guide, STATIONS, station_share};
pub(crate) use self::trace::{Mark, Trace, trace};
use crate::colour::{Colour, likeness};
use crate::outline::Outline;
use crate::ruling::{LINE_LEEWAY, LINE_SPREAD, Ruling};
use crate::statistics::{best_by, median, quantile};

/// How far inside the guess the field may end, in board lengths: the widest margin round a border.
const INWARD: f64 = 0.1;
/// The room kept between a line and the bounds sought, in board lengths.
const LINE_ROOM: f64 = 0.016;
/// The most that a line slants, in board lengths from end to end.
const SLANT: f64 = 0.03;
/// The least share of each edge and line that must be measured.
const LEAST_SUPPORT: f64 = 0.33;
/// The same for a side that is a bare edge, since grain alone lines up at a third of the stations.
const EDGE_SUPPORT: f64 = 0.5;
/// Grain scatters by more than this many pixels, so a crisper edge needs no more support than a line.
const CRISP: f64 = 0.25;
/// The support and the span that will do for a line with a row of pieces on it.
const CROWDED_LINE: (f64, f64) = (0.2, 0.55);
/// A guess with fewer edges and lines near it is not worth measuring further.
const FEWEST_TRACES: usize = 3;
/// The breadth of an edge's slope in a sharp picture, in pixels, and the most that a blurred one is measured coarser.
const SHARP: f64 = 3.0;
const SOFTEST: f64 = 4.0;
/// The least contrast of a line, in grey levels, and as a share of the plainest line's.
const FAINTEST_LINE: f64 = 4.0;
const FAINTER_LINE: f64 = 0.2;
/// The error in the sides' ratio of a board whose size was given roughly, and the chi-square that is too much.
const SHAPE: f64 = 0.012;
const WORST_MISFIT: f64 = 20.0;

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
}

impl Survey {
    pub fn new(image: &RgbImage, guess: &Outline, ruling: &Ruling, latitude: Latitude) -> Option<Self> {
        let mut survey =
            Self { outline: *guess, ruling: ruling.clone(), sides: [const { None }; 4], lines: Vec::new() };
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

        let bounds = survey.bound(image)?;
        for _ in 0..2 {
            let outline = &survey.outline;
            survey.sides = std::array::from_fn(|side| {
                trace(image, outline, &Guide::side(size, side), bounds[side].feature).filter(|_| bounds[side].clear)
            });
            survey.outline = straighten(&survey, latitude.bend)?;
        }
        survey.find_lines(image);
        survey.trim(image);
        survey.outline = straighten(&survey, false)?;
        Some(survey)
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
    fn bound(&mut self, image: &RgbImage) -> Option<[Bound; 4]> {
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
        let (outline, bounds) = bounds::choose(&self.outline, &sections, self.ink(), &found)?;
        self.outline = outline;
        Some(bounds)
    }

    /// The lines that were found: each one's course, and where it belongs.
    fn placed_lines(&self) -> impl Iterator<Item = (Guide, f64)> {
        let lines = self.lines.iter().zip(&self.ruling.lines);
        lines.filter_map(|(trace, &y)| Some((course(&self.outline, trace.as_ref()?), y)))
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

    /// The breadth of the sharper edges, in pixels. A soft shadow may widen the others.
    fn blur(&self) -> f64 {
        quantile(self.sides.iter().flatten().map(|side| side.breadth), 0.3)
    }

    /// Whether the picture is sharp enough to be measured at its own size.
    pub fn is_sharp(&self) -> bool {
        self.blur() < 1.5 * SHARP
    }

    fn borders(&self) -> usize {
        self.sides.iter().flatten().filter(|side| side.feature == Feature::Line).count()
    }

    /// How many of the four sides show plainly enough.
    pub fn sides_seen(&self) -> usize {
        let least = |side: &Trace| {
            if side.feature == Feature::Line || side.scatter < CRISP { LEAST_SUPPORT } else { EDGE_SUPPORT }
        };
        self.sides.iter().flatten().filter(|side| side.support() >= least(side)).count()
    }

    /// How many of lines I, II and III show, in one ink.
    pub fn lines_seen(&self) -> usize {
        let lines = || self.scoring_lines().iter().flatten();
        let plainest = lines().map(|line| line.contrast).fold(0.0, f64::max);
        let drawn = |line: &&Trace| {
            let same_ink = self.ink().is_some_and(|ink| likeness(ink, line.ink) > 0.3);
            same_ink && f64::from(line.ink.norm()) > FAINTEST_LINE.max(FAINTER_LINE * plainest)
        };
        lines().filter(drawn).count()
    }

    pub fn has_sides(&self) -> bool {
        // A border on three sides means that the fourth is hidden.
        self.sides_seen() == 4 && self.borders().is_multiple_of(2)
    }

    pub fn has_lines(&self) -> bool {
        let crowded = self.scoring_lines().iter().flatten().filter(|line| line.support() < LEAST_SUPPORT);
        self.lines_seen() == self.ruling.lines.len().min(3) && crowded.count() <= 1
    }

    pub fn has_shape(&self) -> bool {
        self.outline.misfit(SHAPE).0 < WORST_MISFIT
    }

    /// Whether this is a whole board of the kind sought.
    pub fn is_board(&self) -> bool {
        self.has_sides() && self.has_lines() && self.has_shape()
    }

    /// How much of the picture it explains, and how well: about one for each edge and line.
    pub fn merit(&self) -> f64 {
        self.evidence() - 0.08 * self.outline.misfit(SHAPE).0
    }

    /// Its merit, whatever its shape.
    pub fn evidence(&self) -> f64 {
        let support = |trace: &Option<Trace>| trace.as_ref().map_or(0.0, |trace| trace.support().sqrt());
        let unscored = self.lines.iter().take(self.ruling.unscored());
        let spread = LINE_SPREAD * self.outline.size.length;
        let astray = self
            .placed_lines()
            .map(|(at, y)| ((at.from.y - y).powi(2) + (at.to.y - y).powi(2)) / (2.0 * spread * spread));

        self.sides.iter().chain(self.scoring_lines()).map(support).sum::<f64>()
            + unscored.map(|line| 0.8 * (support(line) - 0.4)).sum::<f64>()
            + [0.0, 0.0, -0.5, 1.0, 1.0][self.borders()]
            - 0.08 * astray.sum::<f64>()
    }
}
