//! The sizes and colours of the circles in play.

use super::circle::{Circle, Signs};
use super::tint::Paint;

/// Radii of one kind differ by less than this factor.
const ONE_SIZE: f64 = 1.09;
/// A carried circle is nearer to the camera, and looks larger by up to this factor. A pursuer's is larger still.
const CARRIED: f64 = 1.26;
/// The weight beyond which a kind forgets old circles for new ones, as the light changes.
const MEMORY: f64 = 40.0;
/// In a video: the share of a kind's evidence that is left after each search.
const KEPT: f64 = 0.99;
/// The weight under which it is forgotten.
const FORGOTTEN: f64 = 0.005;
/// A kind is a misreading with less than this share of the evidence of one much like it, or this share of any's.
const MISREAD: (f64, f64) = (0.4, 0.04);

#[derive(Clone, Copy, Debug)]
pub(super) struct Kind {
    pub radius: f64,
    pub paint: Paint,
    /// What is usual for these circles, which may be cut by hand, in this camera's pictures.
    roughness: f64,
    /// The sum of the weights of the circles that it was learnt from.
    weight: f64,
}

impl Kind {
    /// How surely `circle` is one of these, on the floor under a child: the share of its rim that shows, less what
    /// speaks against it. A carried one is a little oval, and has no shoes on it. The weights were fitted to the
    /// simulator's crowds.
    pub fn evidence(&self, circle: &Circle, signs: &Signs) -> f64 {
        let oval = 2.2 * circle.askew + 2.5 * (circle.roughness - self.roughness).max(0.0);
        let childless = 0.25 * (0.6 - signs.feet).max(0.0) + 0.3 * (1.0 - signs.legs);
        circle.rim - oval - childless - 1.5 * signs.bare - 0.1 * signs.spill
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Kinds(Vec<Kind>);

impl Kinds {
    /// Takes in a circle that surely lies on the floor, fitted with a free radius.
    pub fn learn(&mut self, circle: &Circle) {
        let weight = circle.rim.powi(4);
        let is_its = |kind: &&mut Kind| kind.paint.resembles(&circle.paint) && is_one_size(kind.radius, circle.radius);
        if let Some(kind) = self.0.iter_mut().find(is_its) {
            kind.weight += weight;
            let share = weight / kind.weight.min(MEMORY);
            kind.radius += (circle.radius - kind.radius) * share;
            kind.roughness += (circle.roughness - kind.roughness) * share;
            kind.paint = kind.paint.toward(&circle.paint, share as f32);
        } else {
            self.0.push(Kind { radius: circle.radius, paint: circle.paint, roughness: circle.roughness, weight });
        }
    }

    /// Lets what was learnt from earlier pictures count for less.
    pub fn age(&mut self) {
        self.0.iter_mut().for_each(|kind| kind.weight *= KEPT);
        self.0.retain(|kind| kind.weight > FORGOTTEN);
    }

    /// The kinds that many pictures agree on. A head or a carried circle is seldom taken for one on the floor.
    pub fn in_play(&self) -> impl Iterator<Item = &Kind> {
        let outweighs = |real: &Kind, kind: &Kind| {
            let is_like = real.paint.resembles(&kind.paint) && (real.radius / kind.radius).ln().abs() < CARRIED.ln();
            kind.weight < real.weight * if is_like { MISREAD.0 } else { MISREAD.1 }
        };
        self.0.iter().filter(move |kind| !self.0.iter().any(|real| outweighs(real, kind)))
    }

    /// The kinds of this colour, but for any that is only another one carried.
    pub fn painted(&self, paint: &Paint) -> impl Iterator<Item = &Kind> {
        let alike = move || self.0.iter().filter(|kind| kind.paint.resembles(paint));
        let is_carried = move |kind: &Kind| {
            alike().any(|real| could_be_carried(kind.radius, real.radius) && real.weight > 0.2 * kind.weight)
        };
        alike().filter(move |kind| !is_carried(kind))
    }
}

/// Whether a circle of radius `real` could look like one of radius `seen` in a child's hand.
pub(super) fn could_be_carried(seen: f64, real: f64) -> bool {
    (1.001..CARRIED).contains(&(seen / real))
}

pub(super) fn is_one_size(a: f64, b: f64) -> bool {
    a.max(b) < ONE_SIZE * a.min(b)
}
