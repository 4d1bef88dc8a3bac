//! One circle: fitted to what shows of its rim, and weighed.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use nalgebra::{Matrix3, Vector3};
use sonor_core::{Point, SeenPiece};

use super::kinds::Kind;
use super::tint::{Cover, Paint};
use super::view::{Chart, View};
use crate::colour::{self, Colour};

/// The directions in which the rim is sought.
const RAYS: usize = 48;
/// How far from its expected place the rim is sought in each round of fitting, in centimetres.
const REACHES: [f64; 3] = [3.5, 2.0, 1.5];
/// How far a point of the rim may lie from the circle: in pixels, and in centimetres for a circle cut by hand.
const ON_RIM: (f64, f64) = (0.6, 0.45);
/// How many times as far it is plainly off.
const ASKEW: f64 = 1.3;
/// The standard deviation of a seed's radius, in centimetres.
const SEED_SPREAD: f64 = 2.0;
/// No circle is placed better than this, in centimetres: it has a thickness, and a child's weight creases it.
const LEAST_SIGMA: f64 = 0.35;
/// The heights between which a child's body, head and carried circle are, and how far they reach aside, in centimetres.
const BODY: ([f64; 2], f64) = ([40.0, 160.0], 32.0);

#[derive(Clone, Copy, Debug)]
pub(super) struct Circle {
    pub centre: Point,
    pub radius: f64,
    pub paint: Paint,
    /// The standard deviation of x and of y, in centimetres.
    pub sigma: f64,
    /// The share of its rim that shows.
    pub rim: f64,
    /// The share of it where the paint meets the floor beside the rim, as that of a tilted circle does.
    pub askew: f64,
    /// The mean square of the misses along the rim, each as a share of what is allowed.
    pub roughness: f64,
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
    beyond: Beyond,
}

/// What the paint borders on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Beyond {
    Floor,
    Tape,
    /// A shoe, say.
    Thing,
}

fn ways() -> impl Iterator<Item = Point> {
    static WAYS: LazyLock<[Point; RAYS]> =
        LazyLock::new(|| std::array::from_fn(|ray| Point::polar(1.0, TAU * ray as f64 / RAYS as f64)));
    WAYS.iter().copied()
}

/// The share of the directions for which something holds.
fn share(holds: &dyn Fn(Point) -> bool) -> f64 {
    ways().filter(|&way| holds(way)).count() as f64 / RAYS as f64
}

impl Circle {
    /// The circle of whatever colour and size lies near a seed.
    pub fn near(view: &View, centre: Point, radius: f64) -> Option<Self> {
        let ring: Vec<Colour> = ways().map(|way| view.colour(centre + way * (radius - 2.5))).collect();
        let paint = Paint::commonest(&ring, &view.ground(centre))?;
        Self::unfitted(centre, radius, paint).fitted(view, SEED_SPREAD)
    }

    /// The circle of this kind that lies near a seed.
    pub fn of_kind(view: &View, centre: Point, kind: &Kind) -> Option<Self> {
        Self::unfitted(centre, kind.radius, kind.paint).fitted(view, 0.01)
    }

    fn unfitted(centre: Point, radius: f64, paint: Paint) -> Self {
        Self { centre, radius, paint, sigma: 0.0, rim: 0.0, askew: 0.0, roughness: 0.0 }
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
            if hits.len() < RAYS / 10 {
                return None;
            }
            for slack in [reach, reach / 2.0, 1.0, 1.0] {
                self.settle(&hits, slack.max(1.0), (expected, radius_spread))?;
            }
            self.weigh(&hits);
        }
        Some(self)
    }

    fn weigh(&mut self, hits: &[Hit]) {
        let miss = |hit: &Hit| (hit.at.distance(self.centre) - self.radius).abs() / hit.leeway;
        let on_rim = hits.iter().filter(|hit| miss(hit) < 1.0);
        let rim: f64 = on_rim.map(|hit| if hit.beyond == Beyond::Thing { 0.6 } else { 1.0 }).sum();
        // Tape may be of the circle's colour, so only the plain floor shows a rim to be untrue.
        let misses: Vec<f64> = hits.iter().filter(|hit| hit.beyond == Beyond::Floor).map(miss).collect();
        let slight = || misses.iter().filter(|&&miss| miss < 1.0);
        self.rim = rim / RAYS as f64;
        self.askew = misses.iter().filter(|&&miss| miss > ASKEW).count() as f64 / RAYS as f64;
        self.roughness = slight().map(|miss| miss * miss).sum::<f64>() / slight().count().max(1) as f64;
    }

    /// One round of robust least squares.
    fn settle(&mut self, hits: &[Hit], slack: f64, (radius, spread): (f64, f64)) -> Option<()> {
        let mut normal = Matrix3::from_diagonal(&Vector3::new(0.02, 0.02, spread.powi(-2)));
        let mut sum = Vector3::new(0.0, 0.0, (radius - self.radius) / spread.powi(2));
        for hit in hits {
            let (way, miss) = ((hit.at - self.centre).unit()?, hit.at.distance(self.centre) - self.radius);
            let trust = if hit.beyond == Beyond::Thing { 0.3 } else { 1.0 }
                / (1.0 + (miss / (slack * hit.leeway)).powi(2)).powi(2);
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
        let beyond = match view.ground(at).cover(colour::from_rgb(levels[outer])) {
            _ if view.chart.is_taped(at) => Beyond::Tape,
            Cover::Thing => Beyond::Thing,
            Cover::Bare | Cover::Shaded => Beyond::Floor,
        };
        Some(Hit { at, leeway: (ON_RIM.0 * pixel).hypot(ON_RIM.1), beyond })
    }

    /// The place so many pixels and centimetres beyond the rim.
    fn aside(&self, chart: &Chart, way: Point, out: f64) -> Point {
        self.centre + way * (self.radius + out * (1.0 + chart.pixel(self.centre, way)))
    }

    /// The share of its outer ring where the bare floor shows instead.
    pub fn bare(&self, view: &View) -> f64 {
        let ground = view.ground(self.centre);
        share(&|way| ground.cover(view.colour(self.aside(view.chart, way, -1.0))) == Cover::Bare)
    }

    pub fn signs(&self, view: &View) -> Signs {
        let chart = view.chart;
        let aside = |way: Point, out: f64| self.aside(chart, way, out);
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
            bare: self.bare(view),
            spill: share(&|way| self.paint.matches(view.colour(aside(way, 1.2))) && !chart.is_taped(aside(way, 1.2))),
            open: share(&|way| is_before(way) && !view.is_covered(aside(way, 2.5))) / share(&is_before),
            feet: f64::midpoint(
                share(&|way| is_foot(self.centre + way * 4.0)),
                share(&|way| is_foot(self.centre + way * 8.0)),
            ),
            legs: [20, 30, 40, 50, 60, 70, 80, 90].into_iter().filter(|&height| stands(height)).count() as f64 / 8.0,
        }
    }

    /// Whether what is seen at `place` could be part of a child on this circle, or in the child's hand.
    pub fn could_hold(&self, chart: &Chart, place: Point) -> bool {
        let [low, high] = BODY.0.map(|height| chart.behind(self.centre, height));
        let (way, to) = (high - low, place - low);
        let share = ((to.x * way.x + to.y * way.y) / way.length().powi(2).max(1.0)).clamp(0.0, 1.0);
        place.distance(self.centre) > self.radius && place.distance(low + way * share) < BODY.1
    }

    /// Whether the two are too near to be different circles.
    pub fn overlaps(&self, centre: Point, radius: f64) -> bool {
        self.centre.distance(centre) < 0.55 * (self.radius + radius)
    }

    pub fn seen(&self, calibration_sigma: f64) -> SeenPiece {
        SeenPiece::new(self.centre, 2.0 * self.radius, self.sigma.hypot(calibration_sigma))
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
