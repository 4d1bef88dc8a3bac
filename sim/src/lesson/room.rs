//! The light of a lesson, and how much of it a solid or a finger keeps off.

use glam::{Vec2, Vec3};

use super::paint;
use crate::dice::Dice;
use crate::draw::{Limb, Ray};
use crate::scene::{Lathe, Solid, ease};

/// A lamp or a window.
pub struct Lamp {
    /// The way toward it, and how much a shadow's edge spreads, for each centimetre of height.
    pub slant: Vec2,
    pub softness: f32,
    /// What it casts on level ground.
    pub light: Vec3,
}

pub struct Room {
    pub lamps: Vec<Lamp>,
    /// What the rest of the room casts on level ground, and the side from which most of that comes.
    pub glow: Vec3,
    pub brighter_side: Vec2,
    /// How the brightness changes over a centimetre of the board.
    pub falloff: Vec2,
    /// The first lamp's reflection in a glossy board: where, how wide and how bright.
    pub glare: (Vec2, f32, f32),
}

impl Room {
    pub fn random(dice: &mut Dice, middle: Vec2) -> Self {
        let direct = dice.between(0.05, 0.88);
        let first = if dice.chance(0.65) { 1.0 } else { dice.between(0.5, 0.85) };
        let lamps = [first, 1.0 - first].into_iter().filter(|&share| share > 0.0).map(|share| Lamp {
            slant: dice.direction() * dice.between(0.3, 1.35).powi(2),
            softness: dice.scaled(0.03, 0.9),
            light: paint::tint(dice, 0.25) * direct * share,
        });
        let lamps = lamps.collect();
        let gloss = if dice.chance(0.2) { dice.scaled(0.05, 1.5) } else { 0.0 };
        Self {
            lamps,
            glow: paint::tint(dice, 0.35) * (1.0 - direct),
            brighter_side: dice.direction() * dice.between(0.0, 0.35),
            falloff: dice.direction() * dice.between(0.0, 0.02),
            glare: (middle + dice.direction() * dice.between(0.0, 10.0), dice.between(2.5, 9.0), gloss),
        }
    }

    /// Leaves one small, strong lamp.
    pub fn harden(&mut self, dice: &mut Dice) {
        let direct = dice.between(0.5, 0.9);
        let slant = dice.direction() * dice.between(0.4, 1.7);
        self.lamps = vec![Lamp { slant, softness: dice.scaled(0.02, 0.2), light: paint::tint(dice, 0.2) * direct }];
        self.glow = paint::tint(dice, 0.35) * (1.0 - direct);
    }
}

impl Lamp {
    /// The share of the lamp that an edge `outside` cm from the way to it, and `rise` cm up, hides.
    fn hidden_by(&self, outside: f32, radius: f32, rise: f32) -> f32 {
        let spread = self.softness * rise + 0.015;
        ease(0.5 - outside / (2.0 * spread)) * (radius / spread).min(1.0)
    }

    /// How much of it `solid` hides from `place`, which counts from the centre of the solid's base.
    pub fn hidden_by_solid(&self, solid: &Solid, spin: Vec2, place: Vec3) -> f32 {
        let rise = solid.height - place.z;
        let nearest = (-place.truncate().dot(self.slant) / self.slant.length_squared()).min(rise).max(0.0);
        let reach = 1.2 * solid.radius + self.softness * rise;
        if rise < 0.0 || (place.truncate() + self.slant * nearest).length_squared() > reach * reach {
            return 0.0;
        }
        let hidden = |part: &Lathe| self.hidden_by_lathe(part, place - spin.rotate(part.axis).extend(0.0));
        solid.parts.iter().map(hidden).fold(0.0, f32::max)
    }

    fn hidden_by_lathe(&self, lathe: &Lathe, place: Vec3) -> f32 {
        let nearest = place.z - place.truncate().dot(self.slant) / self.slant.length_squared();
        let bands = lathe.outline.windows(2).filter(|band| band[1].y > place.z);
        let hidden = bands.map(|band| {
            let height = nearest
                .max(band[0].y.max(place.z).midpoint(band[1].y).min(band[1].y - 0.3))
                .max(band[0].y)
                .max(place.z)
                .min(band[1].y);
            let radius = band[0].x + (band[1].x - band[0].x) * (height - band[0].y) / (band[1].y - band[0].y);
            let rise = height - place.z;
            self.hidden_by((place.truncate() + self.slant * rise).length() - radius, radius, rise)
        });
        hidden.fold(0.0, f32::max)
    }

    pub fn hidden_by_limb(&self, limb: &Limb, place: Vec3) -> f32 {
        let (axis, passing, radius) =
            approach(limb, Ray { foot: place.truncate() - self.slant * place.z, lean: self.slant });
        let rise = passing.z - place.z;
        if rise > radius { self.hidden_by(axis.distance(passing) - radius, radius, rise) } else { 0.0 }
    }
}

/// Where a limb's axis and a ray come nearest: the place on each, and the limb's radius there.
pub fn approach(limb: &Limb, ray: Ray) -> (Vec3, Vec3, f32) {
    let (way, foot) = (ray.lean.extend(1.0).normalize(), ray.foot.extend(0.0));
    let [from, path] = [limb.ends[0] - foot, limb.ends[1] - limb.ends[0]].map(|v| v.reject_from_normalized(way));
    let along = (-from.dot(path) / path.length_squared().max(1e-6)).clamp(0.0, 1.0);
    let axis = limb.ends[0].lerp(limb.ends[1], along);
    (axis, foot + way * (axis - foot).dot(way), limb.radii[0] + (limb.radii[1] - limb.radii[0]) * along)
}

/// The share of the room's glow that a solid keeps from level ground `out` cm from its axis and `height` cm up.
pub fn hemmed_in(solid: &Solid, out: f32, height: f32) -> f32 {
    let rings = solid.parts[0].outline.iter().filter(|ring| ring.y > height).skip(1).step_by(2);
    let shares = rings.chain(solid.parts[0].outline.last()).map(|ring| {
        let (rise, gap, width) = ((ring.y - height).max(0.0), out - ring.x, (ring.x / out).min(1.0));
        // Half the sky at the foot of a wall, and more under a bulge.
        let upright = rise * rise / (rise * rise + gap.max(0.0).powi(2) + 1e-6);
        (0.32 * width + 0.18 * width.powi(5)) * upright + 0.45 * (-gap / (rise + 0.05)).clamp(0.0, 1.0)
    });
    shares.fold(0.0, f32::max)
}
