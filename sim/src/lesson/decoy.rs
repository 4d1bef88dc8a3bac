//! Flat things that look solid: knots with a dark rim, and fir trees in overlapping paint.

use glam::{Vec2, Vec3};

use super::paint;
use crate::dice::Dice;
use crate::scene::{colour, ease, noise};

pub struct Decoy {
    at: Vec2,
    /// Its own way up, and its size across and along that.
    up: Vec2,
    size: Vec2,
    look: Look,
}

enum Look {
    /// How dark its rim and its heart are, and the share of its radius that the rim takes.
    Knot {
        rim: f32,
        heart: f32,
        width: f32,
    },
    Tree {
        paint: Vec3,
        opacity: f32,
        tiers: u8,
    },
}

impl Decoy {
    /// Many stand upright as the camera sees them, looking `away`, since those are the most like pawns.
    pub fn random(dice: &mut Dice, at: Vec2, away: Vec2) -> Self {
        let up = if dice.chance(0.4) { away.rotate(Vec2::from_angle(dice.within(0.5))) } else { dice.direction() };
        if dice.chance(0.5) {
            let (rim, heart, width) = (dice.between(0.8, 2.8), dice.between(-0.1, 1.3), dice.between(0.15, 0.5));
            let size = Vec2::new(dice.between(0.55, 1.0), 1.0) * dice.scaled(0.45, 1.4);
            return Self { at, up, size, look: Look::Knot { rim, heart, width } };
        }
        let paint = if dice.chance(0.75) {
            colour(0x38_8848) * paint::tint(dice, 0.5) * dice.scaled(0.4, 1.3)
        } else {
            paint::any(dice)
        };
        let look = Look::Tree { paint, opacity: dice.between(0.5, 0.95), tiers: 2 + dice.below(3) as u8 };
        Self { at, up, size: Vec2::new(dice.between(0.45, 0.9), 1.0) * dice.scaled(1.2, 2.6), look }
    }

    /// `ground` with the decoy laid over it at `place`.
    pub fn over(&self, ground: Vec3, place: Vec2) -> Vec3 {
        let own = Vec2::new((place - self.at).dot(self.up.perp()), (place - self.at).dot(self.up)) / self.size;
        if own.length_squared() > 6.0 {
            return ground;
        }
        match self.look {
            Look::Knot { rim, heart, width } => {
                let out = own.length() + 0.12 * noise(1.5 * own.x + place.x, 1.5 * own.y);
                let (inside, core) = (ease(0.5 + (1.0 - out) / 0.15), ease(0.5 + (1.0 - width - out) / 0.25));
                let mottle = 1.0 + 0.7 * noise(4.0 * place.x, 4.0 * place.y);
                let darkness = (inside - core) * rim * mottle.sqrt()
                    + core * heart * mottle
                    + 0.15 * ease(2.3 - out) * (11.0 * out).sin();
                ground * (Vec3::new(-0.9, -1.1, -1.1) * darkness).exp()
            }
            Look::Tree { paint, opacity, tiers } => (0..tiers).fold(ground, |ground, tier| {
                let up = f32::from(tier) / f32::from(tiers);
                let (rise, half_width) = ((own.y + 1.0 - 1.5 * up) / 1.05, 1.0 - 0.65 * up);
                if rise > 0.0 && own.x.abs() < half_width * (1.0 - rise) { ground.lerp(paint, opacity) } else { ground }
            }),
        }
    }
}
