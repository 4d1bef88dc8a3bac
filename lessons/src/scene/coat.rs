//! The paint, print and polish of a solid.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::{Material, Textures};
use crate::chance::{any_colour, between, direction, perhaps, ramp, scaled};

/// What is on the top of a piece. Lengths are shares of its radius.
#[derive(Clone, Copy, PartialEq)]
pub enum Motif {
    None,
    /// Turned into it, so many to the radius.
    Grooves(f32),
    Face,
    /// Through which the board shows, so far out.
    Holes(f32),
    /// Year rings inside bark from so far out.
    Rings(f32),
    /// A middle of another colour.
    Core(f32),
    /// Lettering, blotches and bands, as on a lid.
    Print(f32),
    /// So many spots of another colour round the rim, as on a poker chip.
    Spots(f32),
    Pips,
    Stripes(f32),
}

#[derive(Clone, Copy)]
pub struct Coat<'a> {
    pub material: Material<'a>,
    /// The colour of upright faces.
    pub side: Vec3,
    pub motif: Motif,
    pub inks: [Vec3; 2],
    turn: Vec2,
    /// How much it mirrors, and how sharply.
    pub gloss: f32,
    pub polish: f32,
    pub is_metal: bool,
    /// How far dents tilt its surface, and how many there are to a centimetre.
    pub dents: [f32; 2],
}

impl<'a> Coat<'a> {
    pub fn new(textures: &'a Textures, colour: Vec3) -> Self {
        Self {
            material: Material::plain(textures, colour).smoothed(scaled(0.15, 1.0)),
            side: colour,
            motif: Motif::None,
            inks: [any_colour(), any_colour()],
            turn: direction(),
            gloss: perhaps(0.7, between(0.01, 0.06)),
            polish: scaled(4.0, 300.0),
            is_metal: false,
            dents: [perhaps(0.3, between(0.02, 0.2)), scaled(1.0, 6.0)],
        }
    }

    /// The same paint on another thing.
    pub fn turned(self) -> Self {
        Self { turn: direction(), ..self }
    }

    /// The colour and the normal at `place`, which is measured from the solid's axis.
    pub fn at(&self, textures: &Textures, place: Vec3, normal: Vec3, radius: f32, blur: f32) -> (Vec3, Vec3) {
        let flat = self.turn.rotate(place.xy());
        let (top, soft) = (flat / radius, 0.7 * blur / radius);
        let (out, [first, second], own) = (top.length(), self.inks, self.material.colour);
        let noise = |place: Vec2| textures.noise(place + self.turn * 40.0);
        let inside = |middle: Vec2, size: f32| ramp(size - top.abs().with_y(top.y).distance(middle), soft);
        let mut tilt = Vec2::ZERO;
        if self.dents[0] > 0.0 {
            tilt = vec2(noise(flat * self.dents[1]), noise(flat * self.dents[1] + 9.0)) * self.dents[0];
        }
        if self.is_metal && self.turn.y > -0.5 {
            // A stamped face is flat but for the outlines of its figures.
            tilt *= 2.0 * ramp(0.12 - noise(top * 2.5).abs(), 0.05) * ramp(0.82 - out, soft);
        }
        let colour = match self.motif {
            Motif::Stripes(pace) => own.lerp(first, ramp(((flat.x + place.z) * pace).sin(), 0.3)),
            Motif::Pips => own.lerp(
                first,
                ramp(0.13 - ((place / radius * 2.4).fract_gl() - 0.5).reject_from(normal).length() / 2.4, soft),
            ),
            _ if normal.z < 0.35 && out > 0.8 => self.side,
            Motif::None => own,
            Motif::Grooves(count) => {
                let (wave, depth) = (out * count * std::f32::consts::TAU).sin_cos();
                let there = ramp(out - 0.35, 0.05) * ramp(0.9 - out, 0.05);
                tilt += place.xy() / radius * wave * there * 0.8;
                own * (1.0 - 0.2 * there * (1.0 + depth))
            }
            Motif::Face => {
                let mouth = ramp(0.05 - (out - 0.55).abs(), soft) * ramp(-0.3 - top.y, soft);
                let eye = vec2(0.3, 0.25);
                own.lerp(Vec3::splat(0.85), inside(eye, 0.19)).lerp(Vec3::splat(0.02), inside(eye, 0.09).max(mouth))
            }
            Motif::Holes(apart) => own.lerp(first, ramp(0.45 * apart - top.abs().distance(Vec2::splat(apart)), soft)),
            Motif::Rings(bark) => {
                let year = ramp(
                    ((out + 0.02 * noise(top * 2.0)) * (25.0 + 20.0 * self.turn.x.abs()) * radius.sqrt()).sin() - 0.3,
                    0.6,
                );
                (own * (1.0 - 0.55 * year)).lerp(self.side, ramp(out - bark, soft))
            }
            Motif::Core(size) => own.lerp(first, ramp(size - out, soft)),
            Motif::Spots(count) => {
                let spot = ramp((top.to_angle() * count).sin() - 0.3, soft * count) * ramp(out - 0.75, soft);
                own.lerp(first, spot).lerp(second, ramp(0.55 - out, soft) * ramp(self.turn.x, 0.01))
            }
            Motif::Print(size) => {
                let lettering = ramp(noise(top * 9.0) - 0.15, 0.15) * ramp(noise(vec2(top.y, out) * 3.0), 0.1);
                let picture = first.lerp(second, ramp(noise(top * (1.0 + 2.0 * self.turn.y.abs())) - 0.1, 0.08));
                let ground = own.lerp(picture, ramp(size - out, soft) * ramp(self.turn.x + 0.6, 0.01));
                let band = ramp(0.035 - (out - size).abs(), soft) * ramp(self.turn.y, 0.01);
                ground.lerp(Vec3::splat(0.85) - second * 0.9, (lettering * ramp(0.9 - out, soft)).max(band))
            }
        };
        // Metal tarnishes, but for what handling wears bright: all of a rim, a part or none.
        let worn = ramp(0.045 - (out - 0.925).abs(), soft) * ramp(top.x + 1.2 * self.turn.y, 0.4);
        let tarnish = if self.is_metal { 0.8 * self.turn.x.abs() * (1.0 - worn) } else { 0.0 };
        (
            colour * (1.0 - tarnish) * self.material.grain(flat + place.z, blur),
            (normal + tilt.extend(0.0)).normalize_or_zero(),
        )
    }
}
