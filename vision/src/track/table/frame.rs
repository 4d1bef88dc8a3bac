//! One frame, and what the measurer says of a place in it.

use image::RgbImage;
use sonor_calibration::Registration;
use sonor_core::Point;

use crate::measurer::{self, Look};
use crate::thing::{NOTHING, Thing};

/// The belief from which a thing is measured with a hand beside it.
pub(super) const CLEAR: f32 = 0.97;
/// The measurer's belief from which a piece is taken in that nobody was seen to put down.
pub(super) const BEYOND_DOUBT: f32 = 0.995;
/// A reading that is further than this share of the radius from where it began is made again, so many times at most.
const HOMING: (f64, u8) = (0.1, 3);
/// How many times as wide a pawn is tried again.
const WIDER: f64 = 1.2;

/// A frame and the board in it.
#[derive(Clone, Copy)]
pub(in crate::track) struct Frame<'a> {
    pub image: &'a RgbImage,
    pub registration: &'a Registration,
    pub time: f64,
}

impl Frame<'_> {
    pub(super) fn measure(&self, centre: Point, radius: f64, look: Look) -> Thing {
        measurer::measure(self.image, self.registration.camera_at(centre), centre, radius, look).0
    }

    /// What stands about there, in a set of these `kinds`.
    pub(super) fn home_in(&self, centre: Point, radius: f64, kinds: &[Thing]) -> Thing {
        self.widened(self.follow(centre, radius), kinds)
    }

    /// A pawn's shoulder can pass for its foot. So a wider one is tried too, unless the set leaves no room for that.
    pub(super) fn widened(&self, thing: Thing, kinds: &[Thing]) -> Thing {
        let could_be = |kind: &&Thing| (thing.radius..WIDER * WIDER * thing.radius).contains(&kind.radius);
        let is_foot = kinds.iter().any(|kind| thing.has_radius(kind.radius))
            && kinds.iter().filter(could_be).all(|kind| thing.has_radius(kind.radius));
        let wider = (thing.is_tall() && thing.belief() > CLEAR && !is_foot)
            .then(|| self.follow(thing.centre, WIDER * thing.radius));
        wider.filter(|wider| wider.radius > thing.radius && wider.odds > thing.odds).unwrap_or(thing)
    }

    /// The measurer goes only part of the way to a piece that is far from where it was told to look.
    pub(super) fn follow(&self, centre: Point, radius: f64) -> Thing {
        let (mut from, mut thing) = ((centre, radius), self.measure(centre, radius, Look::DIRECT));
        for _ in 0..HOMING.1 {
            let moved = thing.centre.distance(from.0).max((thing.radius - from.1).abs());
            if moved < HOMING.0 * thing.radius || thing.belief() < NOTHING {
                break;
            }
            from = (thing.centre, thing.radius);
            thing = self.measure(from.0, from.1, Look::DIRECT);
        }
        thing
    }
}
