use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::ease;

/// What keeps a camera or the light from being steady.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unrest {
    /// An arm that rings each time the table is knocked.
    Springy,
    /// An arm that slowly sinks.
    Sagging,
    /// A phone in somebody's hand.
    HandHeld,
    /// A stabiliser that bends the picture by two or three pixels.
    Wobble,
    /// Bands from a lamp on the mains, which roll down the picture.
    Flicker,
    /// A soft reflection that comes and goes.
    Sheen,
    /// A white balance that drifts.
    Tinting,
    /// The shadows of people who walk by.
    Passers,
    /// Light that fails, with ever more noise.
    Dusk,
}

impl Unrest {
    /// Those of the camera.
    pub const SHAKES: [Self; 4] = [Self::Springy, Self::Sagging, Self::HandHeld, Self::Wobble];
    /// Those of the light.
    pub const LIGHTS: [Self; 5] = [Self::Flicker, Self::Sheen, Self::Tinting, Self::Passers, Self::Dusk];
}

/// A match's unrest at one moment. Places in the picture count from its middle, in widths.
#[derive(Clone, Debug, Default)]
pub struct Unsteadiness {
    pub kinds: Vec<Unrest>,
    /// Seconds on a clock that each seed sets differently.
    pub clock: f32,
    /// The share of the match that has been played.
    pub progress: f32,
}

impl Unsteadiness {
    /// The amplitudes below are pixels of a picture so wide.
    const WIDTH: f32 = 1280.0;

    pub fn has_any(&self, kinds: &[Unrest]) -> bool {
        self.kinds.iter().any(|kind| kinds.contains(kind))
    }

    /// The way from `at` to where a steady camera would show the same thing.
    pub fn shift(&self, at: Vec2) -> Vec2 {
        let wave = |speed: f32| (speed * self.clock).sin();
        let rigid = |x: f32, y: f32, turn: f32| Vec2::new(x, y) + at.perp() * turn * Self::WIDTH;
        let shift = |kind: &Unrest| match kind {
            Unrest::Springy => {
                rigid(wave(19.0), 0.7 * wave(23.0), 0.0007 * wave(15.0))
                    * (0.3 + 3.0 * (-1.3 * (self.clock % 4.3)).exp())
            }
            Unrest::Sagging => rigid(9.0, 24.0, 0.016) * (self.progress - 0.5),
            Unrest::HandHeld => rigid(
                10.0 * wave(0.6) + 4.0 * wave(2.1) + wave(7.7),
                8.0 * wave(0.47) + 3.0 * wave(1.7) + wave(9.1),
                0.009 * wave(0.53) + 0.002 * wave(3.1),
            ),
            Unrest::Wobble => {
                2.5 * Vec2::new((9.0 * at.y + 5.3 * self.clock).sin(), (6.0 * at.x + 4.1 * self.clock).sin())
            }
            _ => Vec2::ZERO,
        };
        self.kinds.iter().map(shift).sum::<Vec2>() / Self::WIDTH
    }

    /// What the picture's values `at` a place are multiplied by, and the share of white that is then added.
    pub fn light(&self, at: Vec2) -> (Vec3, f32) {
        let wave = |speed: f32| (speed * self.clock).sin();
        self.kinds.iter().fold((Vec3::ONE, 0.0), |(gain, glow), kind| match kind {
            Unrest::Flicker => (gain * (0.91 + 0.09 * (5.5 * TAU * at.y + 4.7 * self.clock).sin()), glow),
            Unrest::Tinting => (gain * (1.0 + 0.06 * wave(0.7) + Vec3::new(0.11, 0.0, -0.11) * wave(0.27)), glow),
            Unrest::Passers => {
                let from_body = (at - Vec2::new(0.8 * wave(0.41), 0.15 * wave(0.29))) * Vec2::new(1.0, 0.55);
                (gain * (1.0 - 0.38 * ease(0.5 + (0.22 - from_body.length()) / 0.12)), glow)
            }
            Unrest::Sheen => {
                let from_lamp = at.distance(Vec2::new(0.15 * wave(0.02), 0.06 * wave(0.03)));
                let sheen = 0.3 * ease(1.0 - from_lamp / 0.25) * ease(0.5 + 4.0 * wave(0.13));
                (gain * (1.0 - sheen), glow + sheen)
            }
            Unrest::Dusk => (gain * Vec3::ONE.lerp(Vec3::new(0.5, 0.54, 0.62), self.progress), glow),
            _ => (gain, glow),
        })
    }

    /// How many times over the sensor's noise is laid on.
    pub fn noise_layers(&self) -> usize {
        if self.has_any(&[Unrest::Dusk]) { 1 + (4.0 * self.progress) as usize } else { 1 }
    }
}
