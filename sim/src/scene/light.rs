use glam::{Vec2, Vec3};

use super::{Shade, Tier};
use crate::dice::Dice;

/// One lamp or window, and the glow of the room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// The way toward the lamp for each centimetre of height.
    pub slant: Vec2,
    /// How much a shadow's edge spreads for each centimetre of height.
    pub softness: f32,
    /// The lamp's share of the light, and so the depth of a shadow.
    pub direct: f32,
    /// Colour and exposure.
    pub tint: Vec3,
    /// Where it is brightest.
    pool: Vec2,
    /// How far from there it has fallen by half.
    pub pool_radius: f32,
    /// The lamp's reflection in a glossy board: where, how wide and how bright.
    pub glare: (Vec2, f32, f32),
    pub shade: Option<Shade>,
}

impl Light {
    /// Light for a field of `size`.
    pub fn random(dice: &mut Dice, tier: Tier, size: Vec2) -> Self {
        let (softness, direct, exposure, pool) = match tier {
            Tier::Plain => ((0.4, 0.7), (0.2, 0.4), (0.9, 1.15), (2.5, 4.0)),
            Tier::Home | Tier::Floor => ((0.15, 0.6), (0.3, 0.55), (0.55, 1.2), (1.4, 3.0)),
            Tier::Handmade => ((0.2, 0.7), (0.25, 0.5), (0.75, 1.15), (1.8, 4.0)),
            Tier::Hard => ((0.03, 0.25), (0.45, 0.75), (0.35, 1.25), (0.9, 2.0)),
        };
        let mut between = |(low, high)| dice.between(low, high);
        let (softness, direct, exposure, pool) = (between(softness), between(direct), between(exposure), between(pool));
        let warmth = dice.between(-0.08, 0.2);
        let gloss = if tier == Tier::Hard && dice.chance(0.4) { dice.between(0.15, 0.6) } else { 0.0 };
        Self {
            slant: dice.direction() * dice.between(0.3, if tier == Tier::Hard { 1.3 } else { 0.9 }),
            softness,
            direct,
            tint: Vec3::new(1.0 + warmth / 2.0, 1.0, 1.0 - warmth) * exposure,
            pool: dice.place(size, -size.x / 3.0),
            pool_radius: pool * size.y,
            glare: (dice.place(size, 0.0), dice.between(4.0, 9.0), gloss),
            shade: None,
        }
    }

    /// The same room after a warm lamp on another side is switched on and the exposure has settled.
    pub fn with_lamp(self, dice: &mut Dice) -> Self {
        Self {
            slant: dice.direction() * dice.between(0.4, 0.9),
            direct: (self.direct + 0.1).min(0.7),
            tint: self.tint * Vec3::new(1.2, 1.08, 0.9),
            pool: self.pool + dice.direction() * 20.0,
            ..self
        }
    }

    /// The light that falls on level ground at `place`.
    #[inline]
    pub fn on(&self, place: Vec2) -> Vec3 {
        let pooled = 0.15 + 0.85 / (1.0 + place.distance_squared(self.pool) / (self.pool_radius * self.pool_radius));
        self.tint * pooled * self.shade.map_or(1.0, |shade| shade.passes(place))
    }

    /// The share of that light that the board's gloss reflects at `place`.
    #[inline]
    pub fn glare(&self, place: Vec2) -> f32 {
        let (centre, radius, strength) = self.glare;
        let spread = 1.0 + place.distance_squared(centre) / (radius * radius);
        strength / (spread * spread)
    }

    /// The brightness of a matt surface facing `normal`, where level ground has 1.
    #[inline]
    pub fn shade(&self, normal: Vec3) -> f32 {
        (1.0 - self.direct) * (0.62 + 0.38 * normal.z) + self.direct * normal.dot(self.slant.extend(1.0)).max(0.0)
    }
}
