//! What a calibration remembers of the board, to find it again in the next frame.

use crate::outline::Outline;
use crate::ruling::Ruling;
use crate::survey::{Feature, Guide, STATIONS, Survey, Trace, course, station_share};

/// How the board's edges and lines looked when it was calibrated. Empty by default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    pub(crate) ruling: Ruling,
    pub(crate) landmarks: Vec<Landmark>,
    /// The calibration's sigma in the picture that it was made from.
    pub(crate) sigma: f64,
}

/// One edge or line.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Landmark {
    pub guide: Guide,
    pub feature: Feature,
    /// How far aside of the guide each station saw it, in centimetres. No board is quite straight, and holding each
    /// station to its own place keeps the field still when a hand covers the others.
    pub offsets: [f64; STATIONS],
    /// In grey levels.
    pub contrast: f64,
    /// Of an edge's slope or a line, in pixels.
    pub breadth: f64,
}

impl Marks {
    pub(crate) fn new(survey: &Survey, seen: &Outline, sigma: f64) -> Self {
        let landmark = |guide: Guide, trace: &Trace| {
            let places = || trace.marks.iter().map(|mark| (mark.station, seen.unproject(mark.pixel)));
            let guide = guide.through(places());
            // A station that saw nothing is expected on the course of the others.
            let mut offsets = std::array::from_fn(|station| guide.offset(guide.at(station_share(station), 0.0)));
            places().for_each(|(station, place)| offsets[station] = guide.offset(place));
            let guide = guide.shifted(trace.inset, trace.inset);
            Landmark { guide, feature: trace.feature, offsets, contrast: trace.contrast, breadth: trace.breadth }
        };
        let sides = (0..4).filter_map(|side| Some((Guide::side(seen.size, side), survey.sides[side].as_ref()?)));
        let lines = survey.scoring_lines().iter().flatten().map(|line| (course(seen, line), line));
        // What was placed by hand and never seen has no contrast.
        let seen = sides.chain(lines).filter(|(_, trace)| trace.contrast > 0.0);
        Self {
            ruling: survey.ruling.clone(),
            sigma,
            landmarks: seen.map(|(guide, trace)| landmark(guide, trace)).collect(),
        }
    }
}

impl Landmark {
    /// Whether it runs along the board, and so holds x.
    pub fn is_lengthwise(&self) -> bool {
        self.guide.normal().x.abs() > 0.5
    }
}
