//! A circle that has been seen at rest. Times are seconds.

use super::circle::Circle;
use super::kinds::is_one_size;
use super::view::View;

/// A circle that moved less than this between two looks is at rest, in centimetres.
pub(super) const AT_REST: f64 = 2.0;
/// The share of its rim by which a known circle is still seen, and of its ring that is bare floor once it is gone.
const GLIMPSE: f64 = 0.2;
const GONE: f64 = 0.2;
/// The looks that a circle's place is averaged over.
const AVERAGED: f64 = 8.0;
/// How far from touching a circle is usually laid, in centimetres.
const LAID_AGAINST: f64 = 3.0;
/// How long a circle out of sight is remembered once its child has another, and a lifted one whose child has none.
const REMEMBERED: (f64, f64) = (3.0, 40.0);

pub(super) struct Lying {
    pub circle: Circle,
    pub seen_at: f64,
    pub lifted_at: Option<f64>,
    /// Whether its child's next circle has been seen.
    pub is_followed: bool,
    looks: f64,
}

impl Lying {
    pub fn new(circle: Circle, time: f64) -> Self {
        Self { circle, seen_at: time, lifted_at: None, is_followed: false, looks: 1.0 }
    }

    pub fn is_lifted(&self) -> bool {
        self.lifted_at.is_some()
    }

    /// How many steps away `other` is, if it is of the same size.
    pub fn steps_to(&self, other: &Circle) -> Option<f64> {
        let own = &self.circle;
        is_one_size(own.radius, other.radius).then(|| own.centre.distance(other.centre) / (2.0 * own.radius))
    }

    pub fn is_against(&self, other: &Circle) -> bool {
        self.steps_to(other).is_some_and(|steps| (steps - 1.0).abs() * 2.0 * other.radius < LAID_AGAINST)
    }

    pub fn is_remembered(&self, time: f64) -> bool {
        let unseen = (time - self.seen_at).abs();
        if self.is_followed { unseen < REMEMBERED.0 } else { !self.is_lifted() || unseen < REMEMBERED.1 }
    }

    /// Notes whether it is seen in its place, lifted or hidden.
    pub fn look(&mut self, view: &View, time: f64) {
        let old = self.circle;
        let is_it = |circle: &Circle| circle.centre.distance(old.centre) < AT_REST && circle.rim > GLIMPSE;
        let again = old.sized(view, old.radius).filter(is_it);
        // Clothes of the floor's colour pass for bare floor, but not where most of the rim shows.
        if again.is_none_or(|circle| circle.rim < 2.0 * GLIMPSE) && old.bare(view) > GONE {
            self.lifted_at = Some(time);
        } else if let Some(circle) = again.filter(|circle| circle.askew < circle.rim / 3.0) {
            self.see(&circle, time);
        }
    }

    fn see(&mut self, circle: &Circle, time: f64) {
        self.looks = (self.looks + 1.0).min(AVERAGED);
        let weight = (circle.rim / self.circle.rim).powi(2);
        let share = weight / (self.looks - 1.0 + weight);
        let blend = |old: f64, new: f64| old + (new - old) * share;
        let Circle { centre, rim, sigma, .. } = self.circle;
        self.circle = Circle {
            centre: centre + (circle.centre - centre) * share,
            rim: blend(rim, circle.rim),
            sigma: blend(sigma, circle.sigma),
            ..*circle
        };
        self.seen_at = time;
    }
}
