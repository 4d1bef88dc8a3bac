//! Following the circles through a video.

use image::RgbImage;
use sonor_calibration::Calibration;
use sonor_core::{Hidden, Point, SeenPiece};

use super::choose;
use super::circle::Circle;
use super::kinds::{Kinds, is_one_size};
use super::view::{Chart, View};

/// Seconds between two looks. A child takes over a second to step.
const BETWEEN_LOOKS: f64 = 0.18;
/// A circle that moved less than this between two looks is at rest, in centimetres.
const AT_REST: f64 = 2.0;
/// The share of its rim by which a known circle is still seen, and of its ring that is bare floor once it is gone.
const GLIMPSE: f64 = 0.2;
const GONE: f64 = 0.2;
/// The looks that a circle's place is averaged over.
const AVERAGED: f64 = 8.0;
/// Seconds after which a child on a new circle has surely lifted the old one, though it would be hidden.
const LIFTED_BY: f64 = 1.2;
/// The most seconds from laying a circle to lifting the last one.
const STEP: f64 = 3.0;
/// How many children out of sight are looked for.
const MOST_LEFT: usize = 4;
/// Seconds for which a place counts as hidden after something covered it: a circle found there needs two looks.
const LINGER: f64 = 0.6;
/// A circle would be missed where this share of it is covered. The radius is a fugitive's, in centimetres.
const COVERED: (f64, f64) = (0.5, 12.0);

/// A circle that has been at rest.
struct Lying {
    circle: Circle,
    looks: f64,
    laid_at: f64,
    seen_at: f64,
    /// Whether the circle that its child came from has yet to be seen to go.
    is_owed: bool,
}

impl Lying {
    fn is_a_step_from(&self, other: &Circle) -> bool {
        let steps = self.circle.centre.distance(other.centre) / (2.0 * other.radius);
        is_one_size(self.circle.radius, other.radius) && (0.6..1.6).contains(&steps)
    }

    fn see(&mut self, circle: &Circle, time: f64) {
        self.looks = (self.looks + 1.0).min(AVERAGED);
        let weight = (circle.rim / self.circle.rim).powi(2);
        let share = weight / (self.looks - 1.0 + weight);
        let blend = |old: f64, new: f64| old + (new - old) * share;
        let Circle { centre, radius, rim, sigma, .. } = self.circle;
        self.circle = Circle {
            centre: centre + (circle.centre - centre) * share,
            radius: blend(radius, circle.radius),
            rim: blend(rim, circle.rim),
            sigma: blend(sigma, circle.sigma),
            ..*circle
        };
        self.seen_at = time;
    }
}

/// The circles on a field, for as long as the camera keeps still.
pub(crate) struct Hall {
    chart: Chart,
    sigma: f64,
    kinds: Kinds,
    lying: Vec<Lying>,
    /// What the last look found that may still be moving.
    fresh: Vec<Circle>,
    /// Where circles were lifted, and nothing has been laid since.
    vacated: Vec<Circle>,
    /// Lifted circles whose children's new circles haven't been seen.
    left: Vec<Circle>,
    /// For each cell of [`Hidden`], when it was last covered.
    covered_at: Vec<f64>,
    looked_at: Option<f64>,
    hidden: Hidden,
}

impl Hall {
    pub fn new(calibration: &Calibration) -> Self {
        Self {
            chart: Chart::new(calibration),
            sigma: calibration.sigma,
            kinds: Kinds::default(),
            lying: Vec::new(),
            fresh: Vec::new(),
            vacated: Vec::new(),
            left: Vec::new(),
            covered_at: Vec::new(),
            looked_at: None,
            hidden: Hidden::Everything,
        }
    }

    /// Takes the frame of `time` seconds, and gives the circles in view and where others could be.
    pub fn watch(&mut self, image: &RgbImage, time: f64) -> (Vec<SeenPiece>, Hidden) {
        if self.looked_at.is_none_or(|last| (time - last).abs() >= BETWEEN_LOOKS) {
            self.look(image, time);
        }
        let in_view = self.lying.iter().filter(|lying| Some(lying.seen_at) == self.looked_at);
        (in_view.map(|lying| lying.circle.seen(self.sigma)).collect(), self.hidden.clone())
    }

    fn look(&mut self, image: &RgbImage, time: f64) {
        let view = View::new(image, &self.chart);
        let mut found = choose::circles(&view, &mut self.kinds, &self.left);
        let mut lifted = Vec::new();
        self.lying.retain_mut(|lying| {
            let old = lying.circle;
            let is_it = |circle: &Circle| circle.centre.distance(old.centre) < AT_REST;
            let again = found.iter().position(is_it).map(|index| found.swap_remove(index));
            let is_gone = again.is_none() && old.signs(&view).bare > GONE;
            let glimpse = || old.sized(&view, old.radius).filter(|circle| is_it(circle) && circle.rim > GLIMPSE);
            if is_gone {
                lifted.push(old);
            } else if let Some(circle) = again.or_else(glimpse) {
                lying.see(&circle, time);
            }
            !is_gone
        });
        let rests = |circle: &Circle| self.fresh.iter().any(|last| last.centre.distance(circle.centre) < AT_REST);
        let (laid, fresh): (Vec<Circle>, _) = found.into_iter().partition(rests);
        self.fresh = fresh;
        for circle in laid {
            let under = |old: &Circle| old.centre.distance(circle.centre) < circle.radius;
            self.lying.retain(|lying| !under(&lying.circle));
            self.vacated.retain(|old| !under(old));
            let mut lying = Lying { circle, looks: 1.0, laid_at: time, seen_at: time, is_owed: false };
            lying.is_owed = self.lying.iter().any(|old| old.laid_at < time && lying.is_a_step_from(&old.circle))
                && !self.vacated.iter().any(|old| lying.is_a_step_from(old));
            self.left.retain(|old| !lying.is_a_step_from(old) && !under(old));
            self.lying.push(lying);
        }
        lifted.extend(take_unseen_lifts(&mut self.lying, &lifted, time));
        let is_followed =
            |old: &Circle| self.lying.iter().any(|new| time - new.laid_at < STEP && new.is_a_step_from(old));
        self.left.extend(lifted.iter().filter(|old| !is_followed(old)));
        self.left.drain(..self.left.len().saturating_sub(MOST_LEFT));
        self.vacated.extend(lifted);
        self.vacated.retain(|old| self.lying.iter().any(|lying| lying.is_a_step_from(old)));

        let mut cell = 0;
        let hidden = Hidden::from_fn(self.chart.size, |place| {
            if cell == self.covered_at.len() {
                self.covered_at.push(f64::NEG_INFINITY);
            }
            let covered_at = &mut self.covered_at[cell];
            cell += 1;
            if is_covered(&view, place) {
                *covered_at = time;
            }
            let is_at = |circle: &Circle| circle.centre.distance(place) < 0.8 * circle.radius;
            match self.lying.iter().find(|lying| is_at(&lying.circle)) {
                Some(lying) => lying.seen_at < time,
                None if self.fresh.iter().any(is_at) => true,
                None => (time - *covered_at).abs() < LINGER && !self.vacated.iter().any(is_at),
            }
        });
        // Nothing is known to be at rest before the second look.
        self.hidden = if self.looked_at.is_some() { hidden } else { Hidden::Everything };
        self.looked_at = Some(time);
    }
}

/// Removes the circles that their own children hide, having stepped from them toward the camera.
fn take_unseen_lifts(lying: &mut Vec<Lying>, lifted: &[Circle], time: f64) -> Vec<Circle> {
    let mut taken = Vec::new();
    for new in lying.iter_mut() {
        new.is_owed &= !lifted.iter().any(|old| new.is_a_step_from(old));
    }
    while let Some(index) = lying.iter().position(|new| new.is_owed && time - new.laid_at > LIFTED_BY) {
        lying[index].is_owed = false;
        let new = &lying[index];
        let is_left = |old: &Lying| old.laid_at < new.laid_at && old.seen_at < time && new.is_a_step_from(&old.circle);
        if let Some(old) = lying.iter().position(is_left) {
            taken.push(lying.remove(old).circle);
        }
    }
    taken
}

fn is_covered(view: &View, place: Point) -> bool {
    const AROUND: [(f64, f64); 9] = [
        (0.0, 0.0),
        (1.0, 0.0),
        (0.7, 0.7),
        (0.0, 1.0),
        (-0.7, 0.7),
        (-1.0, 0.0),
        (-0.7, -0.7),
        (0.0, -1.0),
        (0.7, -0.7),
    ];
    let covered = AROUND.iter().filter(|&&(x, y)| view.is_covered(place + Point::new(x, y) * COVERED.1));
    let untaped = AROUND.iter().filter(|&&(x, y)| !view.chart.is_taped(place + Point::new(x, y) * COVERED.1));
    let covered = covered.count() as f64;
    covered > 1.0 && covered > COVERED.0 * untaped.count() as f64
}
