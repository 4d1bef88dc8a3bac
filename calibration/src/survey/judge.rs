//! Whether what was measured is a board, and how good a one.

use image::RgbImage;

use super::{CROWDED_LINE, Feature, Guide, LEAST_SUPPORT, SHARP, Survey, Trace, course, trace};
use crate::colour::likeness;
use crate::ruling::LINE_SPREAD;
use crate::statistics::{median, quantile};

/// The least support of a side that is a bare edge, since grain alone lines up at a third of the stations.
const EDGE_SUPPORT: f64 = 0.5;
/// Grain scatters by more than this many pixels, so a crisper edge needs no more support than a line.
const CRISP: f64 = 0.25;
/// The least contrast of a line, in grey levels, and as a share of the plainest line's.
const FAINTEST_LINE: f64 = 4.0;
const FAINTER_LINE: f64 = 0.2;
/// The error in the sides' ratio of a board whose size was given roughly, and the chi-square that is too much.
const SHAPE: f64 = 0.012;
const WORST_MISFIT: f64 = 20.0;
/// A line that is so many times as broad as a plainer one, in the picture and on the board, is a shadow or a stripe.
const BROADER: f64 = 1.9;
/// Lines with less than this share of a border's contrast are grain, and the border is the board's true lines.
const UNDER_BORDER: f64 = 0.15;
/// The support of a line that is drawn from side to side, with a piece or two on it.
const WHOLE_LINE: f64 = 0.75;
/// An edge with this share of the others' contrast is no grain either.
const AS_PLAIN: f64 = 0.6;
/// How far beyond its end a line is sought, in its own lengths: past any margin and any slip of the pen.
const OVERRUN: [f64; 2] = [0.12, 0.4];

impl Survey {
    /// Whether the lines, or without any the sides, mostly go on beyond their ends.
    pub(super) fn runs_on(&self, image: &RgbImage) -> bool {
        let mut courses: Vec<(Guide, &Trace)> =
            self.scoring_lines().iter().flatten().map(|line| (course(&self.outline, line), line)).collect();
        if courses.is_empty() {
            let side = |side: usize| Some((Guide::side(self.outline.size, side), self.sides[side].as_ref()?));
            courses.extend((0..4).filter_map(side));
        }
        let overruns = |&(guide, own): &(Guide, &Trace)| {
            let goes_on = |[from, to]: &[f64; 2]| {
                let beyond = Guide { from: guide.at(*from, 0.0), to: guide.at(*to, 0.0), bow: 0.0 };
                trace(image, &self.outline, &beyond, own.feature).is_some_and(|more| {
                    more.support() > EDGE_SUPPORT
                        && likeness(more.ink, own.ink) > 0.8
                        && more.contrast > own.contrast / 2.0
                })
            };
            [[-OVERRUN[1], -OVERRUN[0]], OVERRUN.map(|share| 1.0 + share)].into_iter().filter(goes_on).count()
        };
        courses.iter().map(overruns).sum::<usize>() >= courses.len().max(2)
    }

    /// The breadth of the sharper edges, in pixels. A soft shadow may widen the others.
    pub(super) fn blur(&self) -> f64 {
        quantile(self.sides.iter().flatten().map(|side| side.breadth), 0.3)
    }

    /// Whether the picture is sharp enough to be measured at its own size.
    pub fn is_sharp(&self) -> bool {
        self.blur() < 1.5 * SHARP
    }

    pub fn borders(&self) -> usize {
        self.sides.iter().flatten().filter(|side| side.feature == Feature::Line).count()
    }

    /// How many of the four sides show plainly enough.
    pub fn sides_seen(&self) -> usize {
        let usual = median(self.sides.iter().flatten().map(|side| side.contrast));
        let is_seen = |side: &&Trace| {
            let is_no_grain = side.feature == Feature::Line || side.scatter < CRISP || side.contrast > AS_PLAIN * usual;
            side.support() >= if is_no_grain { LEAST_SUPPORT } else { EDGE_SUPPORT }
                || (is_no_grain && side.support() >= CROWDED_LINE.0 && side.span() > CROWDED_LINE.1)
        };
        self.sides.iter().flatten().filter(is_seen).count()
    }

    /// How many of lines I, II and III show, in one ink.
    pub fn lines_seen(&self) -> usize {
        let lines = || self.scoring_lines().iter().flatten();
        let plainest = lines().map(|line| line.contrast).fold(0.0, f64::max);
        let borders = self.sides.iter().flatten().filter(|side| side.feature == Feature::Line);
        let least = UNDER_BORDER * borders.map(|side| side.contrast).fold(0.0, f64::max);
        let is_broader = |line: &Trace, other: &Trace| {
            let [own, others] =
                [line, other].map(|line| line.breadth / course(&self.outline, line).scale(&self.outline, 0.5));
            other.support() > line.support() && (line.breadth / other.breadth).min(own / others) > BROADER
        };
        let drawn = |line: &&Trace| {
            let same_ink = self.ink().is_some_and(|ink| likeness(ink, line.ink) > 0.3);
            same_ink
                && !lines().any(|other| is_broader(line, other))
                && f64::from(line.ink.norm()) > FAINTEST_LINE.max(FAINTER_LINE * plainest)
                && line.contrast > least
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

    /// Whether its lines go farther across than streaks of grain do.
    pub fn has_whole_lines(&self) -> bool {
        self.ruling.lines.is_empty() || median(self.scoring_lines().iter().flatten().map(Trace::support)) > WHOLE_LINE
    }

    pub fn has_shape(&self) -> bool {
        self.outline.misfit(SHAPE).0 < WORST_MISFIT
    }

    /// Whether this is a whole board of the kind sought.
    pub fn is_board(&self) -> bool {
        self.has_sides() && self.has_lines() && self.has_shape() && !self.is_pattern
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
            - if self.is_pattern { 3.0 } else { 0.0 }
            - 0.08 * astray.sum::<f64>()
    }
}
