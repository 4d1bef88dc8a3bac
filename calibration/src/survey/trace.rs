//! Measures an edge or a line at each station, to a fraction of a pixel.

use image::RgbImage;
use nalgebra::{Matrix3, Vector3};

use super::Feature;
use super::strip::{Guide, STATIONS, Strip, station_share};
use crate::Pixel;
use crate::colour::{Colour, Light, look, opponent, ridge_strength};
use crate::outline::Outline;
use crate::statistics::{best_by, median, quantile, spread};

/// Samples to a pixel across the feature.
const FINE: usize = 2;
/// How far from the guide the feature is sought, in samples.
const WINDOW: usize = 4;
/// How much colour counts beside brightness. Cameras store it at half the resolution.
const COLOUR_WEIGHT: f32 = 0.3;
/// An edge whose stations agree this well on its colours is told from its neighbours by them.
const COHERENT: f32 = 0.6;
/// The noise that brightness and the two colour differences are taken to have at least, as shares of an edge's slope.
const CHANNEL_DOUBT: [f32; 3] = [0.06, 0.15, 0.15];
/// The least contrast at a station, in grey levels and as a share of the feature's usual contrast.
const FAINTEST: f64 = 2.5;
const FADED: f64 = 0.2;
/// Stations farther from the smooth course than three deviations, kept within these pixels, measured something else.
const STRAY: [f64; 2] = [0.35, 0.9];
/// Fewer stations say nothing about a course.
const FEWEST: usize = 6;

/// One measured place on an edge or line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub station: usize,
    pub pixel: Pixel,
}

/// An edge or line as measured.
#[derive(Clone, Debug)]
pub(crate) struct Trace {
    pub feature: Feature,
    pub marks: Vec<Mark>,
    /// The scatter of the marks about a smooth course, in pixels.
    pub scatter: f64,
    /// The usual contrast at the marks, in grey levels.
    pub contrast: f64,
    /// A line's colour less that of the ground, or the change of colour across an edge.
    pub ink: Colour,
    /// The width of an edge's slope or of a line at half its height, in pixels.
    pub breadth: f64,
    /// How far the marks were moved in from the edge that shows, in centimetres.
    pub inset: f64,
}

impl Trace {
    /// The share of its length between its first mark and its last.
    pub fn span(&self) -> f64 {
        let ends = self.marks.first().zip(self.marks.last());
        ends.map_or(0.0, |(first, last)| station_share(last.station) - station_share(first.station))
    }

    /// The share of its stations at which it was measured.
    pub fn support(&self) -> f64 {
        self.marks.len() as f64 / STATIONS as f64
    }
}

/// What one station shows. Places and breadths are in samples.
struct Reading {
    place: f64,
    breadth: f64,
    contrast: f64,
}

/// Measures the feature that runs within two pixels of `guide`.
pub(crate) fn trace(image: &RgbImage, outline: &Outline, guide: &Guide, feature: Feature) -> Option<Trace> {
    let pixel = guide.pixel(outline);
    let reach = match feature {
        Feature::Edge => 7.0 * pixel,
        Feature::Line => 6.0 * pixel + 0.012 * outline.size.length,
    };
    let strip = Strip::new(image, outline, guide, pixel / FINE as f64, [reach; 2]);
    let (ink, readings) = match feature {
        Feature::Edge => read_edge(&strip),
        Feature::Line => read_line(&strip)?,
    };
    let least = FAINTEST.max(FADED * quantile(readings.iter().map(|(_, reading)| reading.contrast), 0.6));
    let mut readings: Vec<(usize, Reading)> = readings.into_iter().filter(|(_, read)| read.contrast > least).collect();
    let scatter = drop_strays(&mut readings)?;
    let place = |station: usize, place: f64| outline.project(guide.at(station_share(station), strip.offset(place)));
    let pixels_per_sample = strip.step * guide.scale(outline, 0.5);
    Some(Trace {
        feature,
        marks: readings
            .iter()
            .map(|(station, read)| Mark { station: *station, pixel: place(*station, read.place) })
            .collect(),
        scatter: scatter * pixels_per_sample,
        contrast: median(readings.iter().map(|(_, reading)| reading.contrast)),
        ink,
        breadth: median(readings.iter().map(|(_, reading)| reading.breadth)) * pixels_per_sample,
        inset: 0.0,
    })
}

fn weighted(light: Light) -> Colour {
    opponent(light).component_mul(&Colour::new(1.0, COLOUR_WEIGHT.sqrt(), COLOUR_WEIGHT.sqrt()))
}

fn unit(colour: Colour) -> Colour {
    colour / colour.norm().max(f32::MIN_POSITIVE)
}

fn read_edge(strip: &Strip) -> (Colour, Vec<(usize, Reading)>) {
    let slopes_of = |row: &[Light]| -> Vec<Colour> {
        let at = |i: usize, shift: isize| row[i.saturating_add_signed(shift).min(row.len() - 1)];
        (0..row.len()).map(|i| opponent(at(i, 1) - at(i, -1) + (at(i, 2) - at(i, -2)) * 0.5)).collect()
    };
    let slopes: Vec<Vec<Colour>> = strip.rows.iter().map(|(_, row)| slopes_of(row)).collect();
    let typical = |indices: &[usize], channel: usize| {
        median(slopes.iter().flat_map(|row| indices.iter().map(move |&i| f64::from(row[i][channel].abs())))) as f32
    };
    // Each channel counts by how far the edge stands out from the grain beside it.
    let steep = Colour::from_fn(|channel, _| typical(&[strip.zero], channel)).norm();
    let beside = [2, 5, strip.width - 6, strip.width - 3];
    let noise = Colour::from_fn(|channel, _| typical(&beside, channel).hypot(CHANNEL_DOUBT[channel] * steep).max(1e-6));
    let change = |row: &[Light], i: usize| look(row[(i + 3).min(row.len() - 1)]) - look(row[i.saturating_sub(3)]);
    let count = strip.rows.len().max(1) as f32;
    let hue = slopes.iter().map(|row| unit(row[strip.zero].component_div(&noise))).sum::<Colour>() / count;
    let ink = strip.rows.iter().map(|(_, row)| change(row, strip.zero)).sum::<Colour>() / count;
    let read = |((station, row), slopes): (&(usize, Vec<Light>), &Vec<Colour>)| {
        let steepness = |slope: Colour| if hue.norm() > COHERENT { slope.dot(&hue) } else { slope.norm() };
        let response: Vec<f32> = slopes.iter().map(|slope| steepness(slope.component_div(&noise))).collect();
        let (place, breadth) = hump(&response, strip.zero, WINDOW, 0.5)?;
        let contrast = f64::from(change(row, place.round() as usize).norm());
        Some(((*station, Reading { place, breadth, contrast }), response))
    };
    let (mut readings, responses): (Vec<_>, Vec<_>) = strip.rows.iter().zip(&slopes).filter_map(read).unzip();
    // Noise breaks up a blurred edge's slope at each station, so its breadth is read from all of them together.
    let together: Vec<f32> =
        (0..strip.width).map(|i| median(responses.iter().map(|response| f64::from(response[i]))) as f32).collect();
    if let Some((_, breadth)) = hump(&together, strip.zero, WINDOW, 0.5) {
        for (_, reading) in &mut readings {
            reading.breadth = breadth;
        }
    }
    (ink, readings)
}

fn read_line(strip: &Strip) -> Option<(Colour, Vec<(usize, Reading)>)> {
    let (typical, zero) = (strip.typical(), strip.zero);
    let shapes = (2 * FINE..zero - WINDOW).flat_map(|flank| (zero - 2..=zero + 2).map(move |at| (at, flank)));
    let strength = |&(at, flank): &(usize, usize)| {
        f64::from(ridge_strength(typical[at - flank], typical[at], typical[at + flank]))
    };
    let plainest = shapes.clone().map(|shape| strength(&shape)).fold(0.0, f64::max);
    let (at, flank) = shapes.into_iter().find(|shape| strength(shape) >= 0.9 * plainest)?;
    let ink = typical[at] - (typical[at - flank] + typical[at + flank]) / 2.0;
    // The nearer ground serves where the board's edge or a piece is close by.
    let flanks = [flank + WINDOW, flank + 1].map(|flank| flank.min(zero - 1));
    let ground = |row: &[Light], i: usize| (row[i - 1] + row[i] + row[i + 1]) / 3.0;
    let hue = unit(ink.component_mul(&Colour::new(1.0, COLOUR_WEIGHT.sqrt(), COLOUR_WEIGHT.sqrt())));
    let read = |(station, row): &(usize, Vec<Light>), flank: usize| {
        let (before, after) = (ground(row, zero - flank), ground(row, zero + flank));
        let level = |i: usize| before.lerp(&after, (i + flank - zero) as f32 / (2 * flank) as f32);
        let near = |i: usize| i.abs_diff(zero) < flank;
        let response: Vec<f32> =
            (0..row.len()).map(|i| if near(i) { weighted(ground(row, i) - level(i)).dot(&hue) } else { 0.0 }).collect();
        let (place, breadth) = hump(&response, zero, WINDOW.max(flank / 2), 0.35)?;
        let [before, middle, after] = [before, row[place.round() as usize], after].map(look);
        let contrast = f64::from(ridge_strength(before, middle, after));
        // With a piece or a shadow on one side, the line's middle is not where it seems.
        let even = f64::from((before - after).norm()) < 0.8 * contrast + 4.0;
        (even && (place - zero as f64).abs() <= WINDOW as f64)
            .then_some((*station, Reading { place, breadth, contrast }))
    };
    Some((ink, strip.rows.iter().filter_map(|row| flanks.into_iter().find_map(|flank| read(row, flank))).collect()))
}

/// The middle and breadth of the part above `floor` of its height, of the best hump within `window` of `zero`.
fn hump(response: &[f32], zero: usize, window: usize, floor: f32) -> Option<(f64, f64)> {
    let peaks = (zero - window..=zero + window)
        .filter(|&i| response[i] > 0.0 && response[i] >= response[i - 1] && response[i] >= response[i + 1]);
    let peak =
        best_by(peaks, |&i| f64::from(response[i]) / (1.0 + 2.0 * (i.abs_diff(zero) as f64 / window as f64).powi(2)))?;
    let (top, floor) = (response[peak], floor * response[peak]);
    // It ends at the floor, or at a valley before the next hump. A ripple on a flat top is no valley.
    let goes_on = |from: usize, to: usize| {
        response[to] > floor && (response[to] <= response[from] || response[from] > 0.85 * top)
    };
    let first = (1..=peak).rev().find(|&i| !goes_on(i, i - 1)).unwrap_or(0);
    let last = (peak..response.len() - 1).find(|&i| !goes_on(i, i + 1)).unwrap_or(response.len() - 1);
    let (mass, moment) = (first..=last).fold((0.0, 0.0), |(mass, moment), i| {
        let weight = f64::from(response[i] - floor);
        (mass + weight, moment + weight * i as f64)
    });
    (mass > 0.0).then(|| (moment / mass, (last - first + 1) as f64))
}

/// Keeps the readings that lie on one smooth course, and returns their scatter about it in samples.
fn drop_strays(readings: &mut Vec<(usize, Reading)>) -> Option<f64> {
    let terms = |station: usize| {
        let along = 2.0 * station_share(station) - 1.0;
        Vector3::new(1.0, along, along * along - 1.0 / 3.0)
    };
    let mut course = Vector3::new(median(readings.iter().map(|(_, reading)| reading.place)), 0.0, 0.0);
    let off =
        |course: &Vector3<f64>, (station, reading): &(usize, Reading)| reading.place - course.dot(&terms(*station));
    for softness in [2.0, 1.4, 1.0, 0.7, 0.7] {
        let (mut normal, mut sum) = (Matrix3::from_diagonal(&Vector3::new(1e-6, 0.05, 0.1)), Vector3::zeros());
        for reading in readings.iter() {
            let (terms, weight) = (terms(reading.0), 1.0 / (1.0 + (off(&course, reading) / softness).powi(2)).powi(2));
            normal += terms * terms.transpose() * weight;
            sum += terms * (reading.1.place * weight);
        }
        course = normal.try_inverse()? * sum;
    }
    let scatter = spread(readings.iter().map(|reading| off(&course, reading)));
    let limit = (3.0 * scatter).clamp(STRAY[0] * FINE as f64, STRAY[1] * FINE as f64);
    readings.retain(|reading| off(&course, reading).abs() < limit);
    (readings.len() >= FEWEST).then(|| spread(readings.iter().map(|reading| off(&course, reading))))
}
