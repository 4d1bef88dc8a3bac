//! The sizes and colours of the circles in play.

use super::circle::Circle;
use super::tint::Paint;

/// Radii of one kind differ by less than this factor.
const ONE_SIZE: f64 = 1.09;
/// A carried circle is nearer to the camera, and looks larger by up to this factor. A pursuer's is larger still.
const CARRIED: f64 = 1.26;
/// The weight beyond which a kind forgets old circles for new ones, as the light changes.
const MEMORY: f64 = 40.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Kind {
    pub radius: f64,
    paint: Paint,
    weight: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Kinds(Vec<Kind>);

impl Kinds {
    /// Takes in a circle that surely lies on the floor, fitted with a free radius.
    pub fn learn(&mut self, circle: &Circle) {
        let weight = circle.rim.powi(4);
        let is_its = |kind: &&mut Kind| kind.paint.resembles(&circle.paint) && is_one_size(kind.radius, circle.radius);
        if let Some(kind) = self.0.iter_mut().find(is_its) {
            kind.weight = (kind.weight + weight).min(MEMORY);
            kind.radius += (circle.radius - kind.radius) * weight / kind.weight;
            kind.paint = kind.paint.toward(&circle.paint, (weight / kind.weight) as f32);
        } else {
            self.0.push(Kind { radius: circle.radius, paint: circle.paint, weight });
        }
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
