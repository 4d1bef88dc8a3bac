//! The whole field as a strip, averaged along one way and sharp across it, and what a network sees crossing it.

use image::RgbImage;
use sonor_core::BoardSize;

use crate::homography::{Homography, Shares};
use crate::picture::shows;
use crate::statistics::chance;
use crate::{Lens, Network, Pixel, Planes, mean_levels};

static TRACER: Network = Network::new(include_bytes!("../networks/tracer.onnx"));

/// The strip's rows. Each is the mean of a stretch along the field's first side.
pub(crate) const STATIONS: usize = 32;
/// How far it reaches past the field along the stations, and across them, as shares of the field.
const OVERRUN: f64 = 0.04;
const MARGIN: f64 = 0.15;
/// Samples across the field: a pixel each, but no more than so many. The network needs a multiple of the second.
const MOST_SAMPLES: f64 = 760.0;
const COARSEST: usize = 16;
/// Pixels between the readings that a station averages.
const SPACING: f64 = 2.0;
/// Within so many samples of the picture's rim no crossing can be told from it.
const RIM: f64 = 3.0;

/// What can cross a station, in the order of the network's answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    /// The rim of the board's face, with the board after it.
    Begins,
    /// The same with the board before it.
    Ends,
    /// A drawn line, or the border between two painted zones.
    Line,
    /// A rim that is the top of a tray's wall, behind which the board goes on.
    Wall,
}

pub(crate) struct Strip {
    pub field: Homography,
    pub levels: Planes,
    /// For each feature, station and sample, the chance that it crosses there.
    pub chances: Planes,
    /// How far across a thing's top appears from its foot, for each centimetre up, at each end.
    pub leans: [f64; 2],
}

impl Strip {
    pub fn new(image: &RgbImage, field: Homography, lens: &Lens) -> Self {
        let [along, across] = field.spans();
        let samples = ((across.min(MOST_SAMPLES) * (1.0 + 2.0 * MARGIN)) as usize).next_multiple_of(COARSEST);
        let (foot, above) = field.camera(lens, BoardSize { width: field.ratio(lens), length: 1.0 }).position();
        let readings = ((along.min(MOST_SAMPLES) / STATIONS as f64 / SPACING) as usize).max(2);
        let levels = Planes::from_fn(samples, STATIONS, |sample, station| {
            let [from, to] = [-0.5, 0.5].map(|end| field.pixel(shares(samples, station as f64 + end, sample as f64)));
            let along = (0..readings).map(|reading| from + (to - from) * ((reading as f64 + 0.5) / readings as f64));
            let [red, green, blue] = mean_levels(image, along);
            let [_, v] = shares(samples, 0.0, sample as f64);
            let (lean, inside) = (((v - foot.y) / above).clamp(-3.0, 3.0), 12.0 * v.min(1.0 - v) as f32);
            [red, green, blue, 2.0 * lean as f32, inside.tanh()]
        });
        let odds = odds_both_ways(&levels);
        let chances = Planes::from_fn(samples, STATIONS, |sample, station| {
            let is_shown = |by: f64| shows(image, field.pixel(shares(samples, station as f64, sample as f64 + by)));
            let is_seen = is_shown(-RIM) && is_shown(RIM);
            [0, 1, 2, 3].map(|feature| if is_seen { chance(odds.at(feature, sample, station)) } else { 0.0 })
        });
        Self { field, levels, chances, leans: [0.0, 1.0].map(|v| (v - foot.y) / above) }
    }

    pub fn shares(&self, station: usize, sample: f64) -> Shares {
        shares(self.chances.columns, station as f64, sample)
    }

    pub fn pixel(&self, station: usize, sample: f64) -> Pixel {
        self.field.pixel(self.shares(station, sample))
    }
}

/// The network errs differently on a strip that is turned round, so the two together err less.
fn odds_both_ways(levels: &Planes) -> Planes {
    let opposite = |planes: &Planes, plane, sample, station| {
        planes.at(plane, planes.columns - 1 - sample, planes.rows - 1 - station)
    };
    let turned = Planes::from_fn(levels.columns, levels.rows, |sample, station| {
        let [red, green, blue, lean, inside] = [0, 1, 2, 3, 4].map(|plane| opposite(levels, plane, sample, station));
        [red, green, blue, -lean, inside]
    });
    let (direct, turned) = (TRACER.ask(levels.clone()), TRACER.ask(turned));
    Planes::from_fn(levels.columns, levels.rows, |sample, station| {
        // A rim that begins the board one way ends it the other.
        [[0, 1], [1, 0], [2, 2], [3, 3]]
            .map(|[own, theirs]| direct.at(own, sample, station).midpoint(opposite(&turned, theirs, sample, station)))
    })
}

fn shares(samples: usize, station: f64, sample: f64) -> Shares {
    let share = |index: f64, count: usize, margin: f64| (index + 0.5) / count as f64 * (1.0 + 2.0 * margin) - margin;
    [share(station, STATIONS, OVERRUN), share(sample, samples, MARGIN)]
}
