//! The picture along an expected edge or line, straightened.

use image::RgbImage;
use nalgebra::{Matrix3, Vector3};
use sonor_core::{BoardSize, Point};

use crate::colour::{Colour, Light, light_at, look, mean_light};
use crate::outline::Outline;
use crate::statistics::{median, middle_mean};

/// The places along an edge at which it is measured. Each averages its stretch, which quiets noise and grain.
pub(crate) const STATIONS: usize = 40;
/// The share of its length left out at either end, where the next edge interferes.
const END_MARGIN: f64 = 0.025;
/// The most samples averaged along one station.
const MOST_SAMPLES: f64 = 10.0;
/// The finest step across a strip, in board lengths: finer detail in a large photo is the fibre of the paper.
const FINEST_STEP: f64 = 1.0 / 1800.0;

/// The course that an edge or line is expected to take on the board. Offsets count outward from a side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Guide {
    pub from: Point,
    pub to: Point,
    /// The offset of its middle from the straight between its ends, in centimetres.
    pub bow: f64,
}

impl Guide {
    /// A side of the field, counted clockwise from the fugitives' edge.
    pub fn side(size: BoardSize, side: usize) -> Self {
        Self { from: size.corners()[side], to: size.corners()[(side + 1) % 4], bow: 0.0 }
    }

    /// A line across the field.
    pub fn across(size: BoardSize, left: f64, right: f64) -> Self {
        Self { from: Point::new(0.0, left), to: Point::new(size.width, right), bow: 0.0 }
    }

    pub fn normal(&self) -> Point {
        let way = self.to - self.from;
        Point::new(way.y, -way.x) * (1.0 / way.length())
    }

    /// The place `offset` cm aside, at `share` of the way along.
    pub fn at(&self, share: f64, offset: f64) -> Point {
        self.from + (self.to - self.from) * share + self.normal() * (offset + 4.0 * self.bow * share * (1.0 - share))
    }

    /// How far `point` lies aside of the straight between the ends.
    pub fn offset(&self, point: Point) -> f64 {
        let (way, normal) = (point - self.from, self.normal());
        way.x * normal.x + way.y * normal.y
    }

    /// The guide moved aside by these offsets at its ends.
    pub fn shifted(&self, from: f64, to: f64) -> Self {
        Self { from: self.at(0.0, from), to: self.at(1.0, to), ..*self }
    }

    /// The guide shifted and bowed to pass near some stations' places, as those of a curled edge.
    pub fn through(&self, places: impl Iterator<Item = (usize, Point)>) -> Self {
        // The faint pull toward the guide holds the ends that were not seen.
        let (mut normal, mut sum) = (Matrix3::identity() * 0.05, Vector3::zeros());
        for (station, place) in places {
            let share = station_share(station);
            let terms = Vector3::new(1.0 - share, share, 4.0 * share * (1.0 - share));
            normal += terms * terms.transpose();
            sum += terms * self.offset(place);
        }
        let course = normal.lu().solve(&sum).unwrap_or_default();
        Self { bow: course.z, ..self.shifted(course.x, course.y) }
    }

    /// Pixels to a centimetre across the guide, at `share` of the way along.
    pub fn scale(&self, outline: &Outline, share: f64) -> f64 {
        let small = outline.size.length / 1000.0;
        let here = outline.project(self.at(share, 0.0));
        let [along, aside] = [self.at(share + 0.001, 0.0), self.at(share, small)].map(|point| outline.project(point));
        ((along.x - here.x) * (aside.y - here.y) - (along.y - here.y) * (aside.x - here.x)).abs()
            / (along.distance(here) * small)
    }

    /// The centimetres across the guide that count as one pixel when it is measured.
    pub fn pixel(&self, outline: &Outline) -> f64 {
        let length = outline.size.length;
        (outline.softness / self.scale(outline, 0.5)).max(2.0 * FINEST_STEP * length).min(length / 20.0)
    }
}

/// How far along its guide the middle of a station lies.
pub(crate) fn station_share(station: usize) -> f64 {
    END_MARGIN + (1.0 - 2.0 * END_MARGIN) * (station as f64 + 0.5) / STATIONS as f64
}

/// Profiles across a guide.
pub(super) struct Strip {
    /// Centimetres between samples.
    pub step: f64,
    /// The index of the sample on the guide.
    pub zero: usize,
    /// The samples in a profile.
    pub width: usize,
    /// The stations that are in the picture, each with its profile.
    pub rows: Vec<(usize, Vec<Light>)>,
}

impl Strip {
    /// Samples every `step` cm from `reach[0]` cm inside the guide to `reach[1]` cm outside.
    pub fn new(image: &RgbImage, outline: &Outline, guide: &Guide, step: f64, reach: [f64; 2]) -> Self {
        let [zero, beyond] = reach.map(|reach| (reach / step).ceil() as usize);
        let (width, half) = (zero + beyond + 1, (0.5 - END_MARGIN) / STATIONS as f64);
        let profile = |station: usize| {
            let share = station_share(station);
            let centre = guide.at(share, 0.0);
            let [a, b] = [-half, half].map(|along| outline.project(guide.at(share + along, 0.0)));
            let samples = (a.distance(b) / 1.5).clamp(1.0, MOST_SAMPLES) as u16;
            let (first, aside) = (outline.project(centre), guide.normal() * step);
            light_at(image, first)?;
            let sample = |index: usize| {
                let middle = outline.project(centre + aside * (index as f64 - zero as f64));
                mean_light(image, middle, [b.x - a.x, b.y - a.y], samples)
            };
            Some((station, (0..width).map(sample).collect()))
        };
        Self { step, zero, width, rows: (0..STATIONS).filter_map(profile).collect() }
    }

    /// The offset of a sample, in centimetres.
    pub fn offset(&self, index: f64) -> f64 {
        (index - self.zero as f64) * self.step
    }

    /// How much the colour changes over a pixel and a half at one station inside the guide: noise and grain.
    pub fn roughness(&self) -> Colour {
        let runs = self.rows.iter().flat_map(|(_, row)| row[..self.zero].chunks_exact(4));
        let changes: Vec<Colour> = runs.map(|run| look(run[3]) - look(run[0])).collect();
        Colour::from_fn(|channel, _| median(changes.iter().map(|change| f64::from(change[channel].abs()))) as f32)
    }

    /// The profile that most stations share, as it looks.
    pub fn typical(&self) -> Vec<Colour> {
        // Each profile is levelled first, or the stations in the middle of a slope of light would decide alone.
        let looks: Vec<(Vec<Colour>, Colour)> = (self.rows.iter())
            .map(|(_, row)| {
                let looks: Vec<Colour> = row.iter().copied().map(look).collect();
                let inside = || looks[..=self.zero].iter().step_by(self.zero / 16 + 1);
                let level = Colour::from_fn(|channel, _| median(inside().map(|look| f64::from(look[channel]))) as f32);
                (looks, level)
            })
            .collect();
        let mut column = Vec::with_capacity(STATIONS);
        let mut typical = |index: usize, channel: usize| {
            column.clear();
            column.extend(looks.iter().map(|(looks, level)| looks[index][channel] - level[channel]));
            middle_mean(&mut column)
        };
        (0..self.width).map(|index| Colour::from_fn(|channel, _| typical(index, channel))).collect()
    }
}
