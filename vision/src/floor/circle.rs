//! One circle: fitted to what shows of its rim, and weighed.

use std::f64::consts::TAU;

use nalgebra::{Matrix3, Vector3};
use sonor_core::{Point, SeenPiece};

use super::tint::{Cover, Paint};
use super::view::View;
use crate::colour::{self, Colour};

/// The directions in which the rim is sought.
const RAYS: usize = 48;
/// How far from its expected place the rim is sought in each round of fitting, in centimetres.
const REACHES: [f64; 3] = [3.5, 2.0, 1.5];
/// How far a point of the rim may lie from the circle: in pixels, and in centimetres for a circle cut by hand.
const ON_RIM: (f64, f64) = (0.6, 0.45);
/// The standard deviation of a seed's radius, in centimetres.
const SEED_SPREAD: f64 = 2.0;
/// No circle is placed better than this, in centimetres: it has a thickness, and a child's weight creases it.
const LEAST_SIGMA: f64 = 0.35;

#[derive(Clone, Copy, Debug)]
pub(super) struct Circle {
    pub centre: Point,
    pub radius: f64,
    pub paint: Paint,
    /// The standard deviation of x and of y, in centimetres.
    pub sigma: f64,
    /// The share of its rim that shows.
    pub rim: f64,
}

/// What speaks for and against a circle, each as a share from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Signs {
    /// Of its outer ring, where the bare floor shows instead.
    pub bare: f64,
    /// Of its rim, where the paint goes on beyond it.
    pub spill: f64,
    /// Of the side toward the camera, where floor lies before it. A body lies before a head.
    pub open: f64,
    /// Of its middle, under something else.
    pub feet: f64,
    /// Of the heights up to a child's waist at which something stands above it.
    pub legs: f64,
}

/// A point of the rim.
struct Hit {
    at: Point,
    /// How far it may be off, in centimetres.
    leeway: f64,
    /// Whether the floor lies beyond it, and not a shoe.
    is_open: bool,
}

fn ways() -> impl Iterator<Item = Point> {
    (0..RAYS).map(|ray| Point::polar(1.0, TAU * ray as f64 / RAYS as f64))
}

impl Circle {
    /// The circle of whatever colour and size lies near a seed.
    pub fn near(view: &View, centre: Point, radius: f64) -> Option<Self> {
        let ring: Vec<Colour> = ways().map(|way| view.colour(centre + way * (radius - 2.5))).collect();
        let paint = Paint::commonest(&ring, &view.ground(centre))?;
        Self { centre, radius, paint, sigma: 0.0, rim: 0.0 }.fitted(view, SEED_SPREAD)
    }

    /// The same circle fitted anew with this radius.
    pub fn sized(&self, view: &View, radius: f64) -> Option<Self> {
        // What shows is mostly the rim nearest to the camera, so that stays in its place.
        let away = (self.centre - view.chart.camera.position().0).unit().unwrap_or_default();
        Self { radius, centre: self.centre + away * (radius - self.radius), ..*self }.fitted(view, 0.01)
    }

    fn fitted(mut self, view: &View, radius_spread: f64) -> Option<Self> {
        let expected = self.radius;
        let pixels: Vec<f64> = ways().map(|way| view.chart.pixel(self.centre, way)).collect();
        for reach in REACHES {
            let hits: Vec<Hit> =
                ways().zip(&pixels).filter_map(|(way, &pixel)| self.hit(view, way, pixel, reach)).collect();
            if hits.len() < RAYS / 8 {
                return None;
            }
            for slack in [reach, reach / 2.0, 1.0, 1.0] {
                self.settle(&hits, slack.max(1.0), (expected, radius_spread))?;
            }
            let on_rim = hits.iter().filter(|hit| (hit.at.distance(self.centre) - self.radius).abs() < hit.leeway);
            self.rim = on_rim.map(|hit| if hit.is_open { 1.0 } else { 0.6 }).sum::<f64>() / RAYS as f64;
        }
        Some(self)
    }

    /// One round of robust least squares.
    fn settle(&mut self, hits: &[Hit], slack: f64, (radius, spread): (f64, f64)) -> Option<()> {
        let mut normal = Matrix3::from_diagonal(&Vector3::new(0.02, 0.02, spread.powi(-2)));
        let mut sum = Vector3::new(0.0, 0.0, (radius - self.radius) / spread.powi(2));
        for hit in hits {
            let (way, miss) = ((hit.at - self.centre).unit()?, hit.at.distance(self.centre) - self.radius);
            let trust = if hit.is_open { 1.0 } else { 0.3 } / (1.0 + (miss / (slack * hit.leeway)).powi(2)).powi(2);
            let (terms, weight) = (Vector3::new(way.x, way.y, 1.0), trust / hit.leeway.powi(2));
            normal += terms * terms.transpose() * weight;
            sum += terms * (weight * miss);
        }
        let doubt = normal.try_inverse()?;
        let change = doubt * sum;
        self.centre = self.centre + Point::new(change.x, change.y);
        self.radius += change.z;
        self.sigma = doubt[(0, 0)].max(doubt[(1, 1)]).sqrt().hypot(LEAST_SIGMA);
        Some(())
    }

    /// Where the paint ends along `way`, coming from outside.
    fn hit(&self, view: &View, way: Point, pixel: f64, reach: f64) -> Option<Hit> {
        let (step, reach) = ((0.7 * pixel).max(0.5), reach + 1.5 * pixel);
        let place = |index: f64| self.centre + way * (self.radius + reach - index * step);
        let levels: Vec<[f32; 3]> =
            (0..=(2.0 * reach / step).min(40.0) as u32).map(|i| view.levels(place(i.into()))).collect();
        let is_paint = |index: usize| self.paint.matches(colour::from_rgb(levels[index]));
        let first = (1..levels.len()).find(|&index| is_paint(index) && !is_paint(index - 1))?;
        let inner = (first..levels.len()).take(3).take_while(|&index| is_paint(index)).last()?;
        let (outer, inside) = (first.saturating_sub(4), levels[inner]);
        let along = |index: usize| -> f32 {
            (0..3)
                .map(|channel| {
                    (levels[index][channel] - levels[outer][channel]) * (inside[channel] - levels[outer][channel])
                })
                .sum()
        };
        let half = along(inner) / 2.0;
        let past = (outer + 1..=inner).rev().find(|&index| along(index - 1) < half)?;
        let at = place(past as f64 - f64::from((along(past) - half) / (along(past) - along(past - 1))));
        let is_open = view.ground(at).cover(colour::from_rgb(levels[outer])) != Cover::Thing || view.chart.is_taped(at);
        Some(Hit { at, leeway: (ON_RIM.0 * pixel).hypot(ON_RIM.1), is_open })
    }

    pub fn signs(&self, view: &View) -> Signs {
        let (ground, chart) = (view.ground(self.centre), view.chart);
        let share = |holds: &dyn Fn(Point) -> bool| ways().filter(|&way| holds(way)).count() as f64 / RAYS as f64;
        let aside =
            |way: Point, out: f64| self.centre + way * (self.radius + out * (1.0 + chart.pixel(self.centre, way)));
        let toward = (chart.camera.position().0 - self.centre).unit().unwrap_or(Point::new(0.0, 1.0));
        let is_before = |way: Point| way.x * toward.x + way.y * toward.y > 0.5;
        let is_foot = |at: Point| !self.paint.matches(view.colour(at));
        let stands = |height: u8| {
            let mut across =
                (-4..=4).map(|step| self.centre + Point::new(-toward.y, toward.x) * (3.0 * f64::from(step)));
            across.any(|at| {
                let at = chart.behind(at, f64::from(height));
                view.ground(at).cover(view.colour(at)) != Cover::Bare && !chart.is_taped(at)
            })
        };
        Signs {
            bare: share(&|way| ground.cover(view.colour(aside(way, -1.0))) == Cover::Bare),
            spill: share(&|way| self.paint.matches(view.colour(aside(way, 1.2))) && !chart.is_taped(aside(way, 1.2))),
            open: share(&|way| is_before(way) && !view.is_covered(aside(way, 2.5))) / share(&is_before),
            feet: f64::midpoint(
                share(&|way| is_foot(self.centre + way * 4.0)),
                share(&|way| is_foot(self.centre + way * 8.0)),
            ),
            legs: [20, 30, 40, 50, 60, 70, 80, 90].into_iter().filter(|&height| stands(height)).count() as f64 / 8.0,
        }
    }

    pub fn seen(&self, calibration_sigma: f64) -> SeenPiece {
        SeenPiece { centre: self.centre, diameter: 2.0 * self.radius, sigma: self.sigma.hypot(calibration_sigma) }
    }
}

impl Signs {
    pub fn has_child(&self) -> bool {
        self.feet > 0.2 && self.has_legs()
    }

    pub fn has_legs(&self) -> bool {
        self.legs > 0.7
    }
}
