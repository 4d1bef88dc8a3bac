//! Edges and lines as curves: the best paths through a strip's chances, measured to a fraction of a pixel.

use image::RgbImage;
use sonor_core::{Point, RuledLine};

use crate::homography::Homography;
use crate::picture::shows;
use crate::statistics::{best_by, median};
use crate::strip::{Feature, STATIONS, Strip};
use crate::{Camera, Lens, Pixel, averaged_down, line_through};

/// The pixels along a field beyond which the picture is shrunk: finer detail is only the board's own roughness.
const SHARP_ENOUGH: f64 = 520.0;
/// The samples that a path may shift from one station to the next, and what the square of that costs.
const SHIFT: usize = 5;
const BENDING: f32 = 0.008;
/// The samples to each side that belong to a crossing, and what their chances add up to when the network is sure.
const REACH: usize = 3;
const WHOLE: f32 = 2.5;
/// The share of that from which a station is measured, and the evidence from which a path is kept.
const SEEN: f32 = 0.3;
const FAINTEST: f64 = 0.08;
const MOST_PATHS: usize = 14;
/// The standard deviation of the clearest crossing, in samples.
const SHARPEST: f64 = 0.15;
/// The samples from its middle within which a line's flank is sought.
const BROADEST: usize = 9;
/// The share of the other lines' contrast that a drawn one has at least.
const PALEST: f64 = 0.4;
/// The evidence from which a trace is as good as any, and that under which it is in doubt.
pub(crate) const CLEAR: f64 = 0.6;
pub(crate) const FAINT: f64 = 0.5 * CLEAR;
/// The evidence from which a trace shows for most of its length.
const LONG: f64 = 0.5;
/// So many such lines that are pale were printed on the paper.
const PRINTED: usize = 4;
/// The shares of the field between which a line is no border.
pub(crate) const INNER: std::ops::Range<f64> = 0.035..0.965;

type Profile = [[f64; 3]; BROADEST + 2];

/// One measured place on an edge or a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub pixel: Pixel,
    /// Its standard deviation across the curve, in pixels.
    pub sigma: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Trace {
    pub feature: Feature,
    pub marks: Vec<Mark>,
    /// Where it runs, as a share of the way across the strip's field.
    pub at: f64,
    /// From 0 to 1, how much of the length in view shows it.
    pub evidence: f64,
    /// For each centimetre of a tray's wall, the centimetres of board that it hides.
    pub hides: f64,
    /// From a line's middle to its flank on the side of the field's middle.
    pub flank: Pixel,
    /// The levels by which it stands out from what lies beside it.
    pub contrast: f64,
}

impl Trace {
    /// A straight where nothing was measured, between ends that are good to `sigma` pixels.
    pub fn assumed([from, to]: [Pixel; 2], sigma: f64) -> Self {
        let mark =
            |station: usize| Mark { pixel: from + (to - from) * ((station as f64 + 0.5) / STATIONS as f64), sigma };
        let marks = (0..STATIONS).map(mark).collect();
        Self {
            feature: Feature::Line,
            marks,
            at: 0.0,
            evidence: 0.0,
            hides: 0.0,
            flank: Pixel::default(),
            contrast: 0.0,
        }
    }

    pub fn is_assumed(&self) -> bool {
        self.evidence == 0.0
    }

    /// The line that it is on a field `width` wide.
    pub fn on_board(&self, camera: &Camera, width: f64) -> Option<RuledLine> {
        let place = |mark: &Mark| {
            let place = camera.unproject(mark.pixel, 0.0)?;
            Some((place, mark.sigma / camera.project(place + Point::new(0.0, 1.0), 0.0).distance(mark.pixel)))
        };
        let line = line_through(&self.marks.iter().filter_map(place).collect::<Vec<_>>(), width)?;
        Some(if self.is_assumed() { line.by_hand() } else { line })
    }

    /// What it adds to the score of a layout: about 1 if it is clear.
    pub fn worth(&self) -> f64 {
        (self.evidence / CLEAR).min(1.0) + 0.1 * self.evidence
    }

    fn may_be_a_border(&self) -> bool {
        self.feature == Feature::Line && !INNER.contains(&self.at)
    }

    /// Where the board ends if this bounds it. A board's dark side or thin shadow can pass for a line.
    pub fn as_rim(&self) -> Self {
        let marks = self.marks.iter().map(|mark| Mark { pixel: mark.pixel + self.flank, ..*mark }).collect();
        Self { marks, ..self.clone() }
    }
}

/// The strips of a rough field, along its first side and along its second, each with its traces in the picture's pixels.
pub(crate) fn traced(image: &RgbImage, usual: &Lens, field: &Homography) -> [(Strip, Vec<Trace>); 2] {
    let factor = ((field.spans()[0].max(field.spans()[1]) / SHARP_ENOUGH) as u32)
        .clamp(1, image.width().min(image.height()) / 8);
    let (small, scale) = (averaged_down(image, factor), f64::from(factor));
    let field = Homography::new(field.corners.map(|corner| corner.scaled(scale.recip()))).unwrap_or(*field);
    let strip = |quarters: usize| {
        let strip = Strip::new(&small, field.turned(quarters), &usual.scaled(scale.recip()));
        let mut traces = traces(&small, &strip);
        for trace in &mut traces {
            trace.flank = trace.flank * scale;
            for mark in &mut trace.marks {
                (mark.pixel, mark.sigma) = (mark.pixel.scaled(scale), mark.sigma * scale);
            }
        }
        (strip, traces)
    };
    let (mut first, mut second) = rayon::join(|| strip(0), || strip(1));
    discount_grain([&mut first.1, &mut second.1]);
    [first, second]
}

/// Every edge and line that runs along a strip, in the order in which they cross it.
fn traces(image: &RgbImage, strip: &Strip) -> Vec<Trace> {
    let samples = strip.chances.columns;
    let mut traces = Vec::new();
    for feature in [Feature::Begins, Feature::Ends, Feature::Line] {
        let mut chances = strip.chances.values[feature as usize * STATIONS * samples..][..STATIONS * samples].to_vec();
        for _ in 0..MOST_PATHS {
            let path = best_path(&chances, samples);
            let trace = measured(image, strip, feature, &mut chances, &path);
            if trace.evidence < FAINTEST {
                break;
            }
            traces.extend((trace.marks.len() >= 3).then_some(trace));
        }
    }
    traces.sort_by(|a, b| a.at.total_cmp(&b.at));
    traces
}

/// The sample at each station.
fn best_path(chances: &[f32], samples: usize) -> [usize; STATIONS] {
    let cost = |shift: usize| BENDING * (shift * shift) as f32;
    let mut sums = chances.to_vec();
    for station in 1..STATIONS {
        let (before, here) = sums[(station - 1) * samples..].split_at_mut(samples);
        for (near, sum) in before.windows(2 * SHIFT + 1).zip(&mut here[SHIFT..]) {
            *sum += (1..=SHIFT)
                .fold(near[SHIFT], |best, shift| best.max(near[SHIFT - shift].max(near[SHIFT + shift]) - cost(shift)));
        }
    }
    let mut path = [0; STATIONS];
    for station in (0..STATIONS).rev() {
        let next = path.get(station + 1).copied();
        let near = next.map_or(0..samples, |next: usize| next.saturating_sub(SHIFT)..(next + SHIFT + 1).min(samples));
        let sum = |&sample: &usize| {
            f64::from(sums[station * samples + sample] - next.map_or(0.0, |next| cost(next.abs_diff(sample))))
        };
        path[station] = best_by(near, sum).unwrap_or(0);
    }
    path
}

/// The trace along `path`, whose chances are then used up.
fn measured(image: &RgbImage, strip: &Strip, feature: Feature, chances: &mut [f32], path: &[usize; STATIONS]) -> Trace {
    let (mut marks, mut places, mut seen, mut in_view, mut wall) = (Vec::new(), Vec::new(), 0.0, 0.0_f64, 0.0);
    for (station, (row, &sample)) in chances.chunks_mut(strip.chances.columns).zip(path).enumerate() {
        let near = sample.saturating_sub(REACH)..(sample + REACH + 1).min(row.len());
        let moment = |power: i32| near.clone().map(|at| row[at] * (at as f32 - sample as f32).powi(power)).sum::<f32>();
        let (mass, mean, square) = (moment(0), moment(1) / moment(0), moment(2) / moment(0));
        row[near].fill(0.0);
        let place = sample as f64 + f64::from(mean);
        if (0.0..1.0).contains(&strip.shares(station, 0.0)[0]) && shows(image, strip.pixel(station, sample as f64)) {
            (seen, in_view) = (seen + f64::from(mass / WHOLE).min(1.0), in_view + 1.0);
        }
        if mass > SEEN * WHOLE {
            // A sure crossing is a mound with a variance of 1, and doubt about its place broadens it.
            let sigma = SHARPEST.hypot(f64::from(square - mean * mean - 1.0).max(0.0).sqrt())
                / f64::from(mass / WHOLE).min(1.0);
            let pixel = strip.pixel(station, place);
            marks.push(Mark { pixel, sigma: sigma * pixel.distance(strip.pixel(station, place + 1.0)) });
            places.push((station, place));
            wall += strip.chances.at(Feature::Wall as usize, sample, station) * WHOLE / mass;
        }
    }
    let is_wall = feature != Feature::Line && wall > 0.4 * marks.len() as f32;
    let hides = if is_wall { strip.leans[usize::from(feature == Feature::Ends)].abs() } else { 0.0 };
    let at = median(places.iter().map(|&(station, place)| strip.shares(station, place)[1]));
    let profiles = [-1.0, 1.0].map(|way| profile(strip, &places, way));
    let contrast = profiles.iter().flatten().map(|colour| apart(*colour, profiles[0][0])).fold(0.0, f64::max);
    let ink = middle(&profiles);
    // The network takes a border for the rim where it expects one.
    let feature = if ink.is_some() { Feature::Line } else { feature };
    if let Some(shift) = ink {
        for (mark, &(station, place)) in marks.iter_mut().zip(&places) {
            mark.pixel = strip.pixel(station, place + shift);
        }
    }
    let flank = places.get(places.len() / 2).filter(|_| feature == Feature::Line).map(|&(station, place)| {
        let offset = if at < 0.5 { flank(&profiles[1]) } else { -flank(&profiles[0]) };
        strip.pixel(station, place + offset) - strip.pixel(station, place)
    });
    let evidence = seen / in_view.max(0.25 * STATIONS as f64);
    Trace { feature, marks, at, evidence, hides, flank: flank.unwrap_or_default(), contrast }
}

/// Takes evidence from the traces that are far paler than the boldest of their kind, as grain is beside ink, and all of it
/// from the print of squared paper. A rim that shows all along is left alone, since a board may have the table's colour
/// at one side.
fn discount_grain(ways: [&mut Vec<Trace>; 2]) {
    let (lines, rims): (Vec<&mut Trace>, Vec<_>) =
        ways.into_iter().flatten().partition(|trace| trace.feature == Feature::Line);
    for mut kind in [lines, rims] {
        kind.sort_by(|a, b| b.contrast.total_cmp(&a.contrast));
        // The boldest may be a hinge, and a border may be in another pen than the lines.
        let long = kind.iter().filter(|trace| trace.evidence > LONG && !trace.may_be_a_border());
        let Some(usual) = long.map(|trace| trace.contrast).nth(1) else { continue };
        kind.retain(|trace| {
            trace.contrast < PALEST * usual && (trace.feature == Feature::Line || trace.evidence < LONG)
        });
        let is_printed = kind.iter().filter(|trace| trace.evidence > LONG).count() >= PRINTED;
        for trace in kind {
            trace.evidence *= if is_printed { 0.0 } else { (trace.contrast / (PALEST * usual)).powi(2) };
        }
    }
}

/// The mean colour on a curve through these stations and samples, and at each sample from it one `way` (1 or -1).
fn profile(strip: &Strip, places: &[(usize, f64)], way: f64) -> Profile {
    let level = |plane: usize, offset: usize| {
        let at = |&(station, place): &(usize, f64)| {
            let sample = (place + way * offset as f64).clamp(0.0, strip.levels.columns as f64 - 1.001);
            let [before, after] = [0, 1].map(|on| f64::from(strip.levels.at(plane, sample as usize + on, station)));
            before + (after - before) * sample.fract()
        };
        places.iter().map(at).sum::<f64>() / places.len().max(1) as f64
    };
    std::array::from_fn(|offset| [0, 1, 2].map(|plane| level(plane, offset)))
}

fn apart(a: [f64; 3], b: [f64; 3]) -> f64 {
    (0..3).map(|plane| (a[plane] - b[plane]).powi(2)).sum::<f64>().sqrt()
}

/// The samples by which a thin line's ink lies off the curve, on the whole. `None` where the sides differ, or it is broad.
fn middle([before, after]: &[Profile; 2]) -> Option<f64> {
    const BESIDE: usize = 5;
    let ground = [0, 1, 2].map(|plane| before[BESIDE][plane].midpoint(after[BESIDE][plane]));
    let depth = apart(before[0], ground);
    if apart(before[BESIDE], after[BESIDE]).max(apart(after[BESIDE], after[BESIDE + 2])) >= 0.2 * depth {
        return None;
    }
    let ink = |colour: [f64; 3]| (apart(colour, ground) - 0.2 * depth).max(0.0);
    let moment = (1..BESIDE).map(|at| at as f64 * (ink(after[at]) - ink(before[at]))).sum::<f64>();
    Some(moment / (1..BESIDE).fold(ink(before[0]), |sum, at| sum + ink(after[at]) + ink(before[at])))
}

/// The samples from a line's middle to the steepest change of colour beside it.
fn flank(profile: &Profile) -> f64 {
    let slope = |offset: usize| apart(profile[offset + 1], profile[offset]).powi(2);
    let steepest = best_by(0..BROADEST, |&offset| slope(offset)).unwrap_or(0);
    let near = steepest.saturating_sub(1)..steepest + 2;
    near.clone().map(|at| (at as f64 + 0.5) * slope(at)).sum::<f64>() / near.map(slope).sum::<f64>().max(1e-9)
}
