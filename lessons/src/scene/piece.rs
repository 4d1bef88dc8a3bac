//! Whatever a family might play with.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec3, vec2, vec3};

use super::Textures;
use super::coat::{Coat, Motif};
use super::solid::Solid;
use crate::chance::{
    any_colour, between, chance, direction, grey, normal, perhaps, scaled, varied, weighted, within, wooden,
};

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Disc,
    Clay,
    Pawn,
    Figurine,
    Cap,
    Button,
    Slice,
    Coin,
    Lid,
    Ball,
}

/// A make of piece, of which a table has several.
#[derive(Clone)]
pub struct Make<'a> {
    form: Form,
    pub radius: f32,
    /// Radius and height, for a piece of that radius.
    profile: Vec<Vec2>,
    lumpiness: f32,
    coat: Coat<'a>,
}

/// Centimetres: mostly those of the printed rules.
pub fn any_radius() -> f32 {
    weighted(&[
        (5.0, between(0.85, 1.2)),
        (2.5, between(1.8, 2.2)),
        (2.0, scaled(0.75, 2.8)),
        (0.6, scaled(2.0, 5.5)),
        (0.3, scaled(0.35, 0.8)),
    ])
}

impl<'a> Make<'a> {
    pub fn new(textures: &'a Textures, radius: f32, ground: Vec3) -> Self {
        use Form::{Ball, Button, Cap, Clay, Coin, Disc, Figurine, Lid, Pawn, Slice};
        let small = f32::from(u8::from(radius < 2.5));
        let form = weighted(&[
            (26.0, Disc),
            (22.0, Clay),
            (19.0 * small, Pawn),
            (5.0 * small, Figurine),
            (6.0, Cap),
            (5.0, Button),
            (5.0, Slice),
            (12.0, Coin),
            (8.0 + 20.0 * (1.0 - small), Lid),
            (1.0, Ball),
        ]);
        let colour = weighted(&[(9.0, any_colour()), (0.7, varied(ground, 0.25)), (0.3, varied(ground, 0.06))]);
        let mut coat = Coat::new(textures, colour);
        coat.motif = match form {
            Disc => weighted(&[
                (5.0, Motif::None),
                (3.0, Motif::Grooves(between(1.5, 5.0))),
                (1.0, Motif::Face),
                (1.6, Motif::Core(between(0.45, 0.9))),
                (0.5, Motif::Spots(between(4.0, 8.0).round())),
            ]),
            Clay => weighted(&[(6.0, Motif::None), (1.5, Motif::Face), (0.3, Motif::Print(0.6))]),
            Button => Motif::Holes(between(0.13, 0.25)),
            Slice => Motif::Rings(between(0.78, 0.93)),
            Coin => weighted(&[(3.0, Motif::None), (2.0, Motif::Core(between(0.6, 0.85)))]),
            Lid => weighted(&[
                (4.0, Motif::Print(between(0.3, 0.95))),
                (1.0, Motif::Core(between(0.3, 0.92))),
                (1.0, Motif::Grooves(2.0)),
            ]),
            _ => Motif::None,
        };
        match form {
            Button => coat.inks[0] = ground * between(0.15, 0.7),
            Slice => (coat.material.colour, coat.side) = (wooden().max(wooden()), wooden() * scaled(0.06, 0.35)),
            Coin => {
                let metal = || {
                    varied(
                        weighted(&[
                            (3.0, Vec3::splat(0.65)),
                            (2.0, vec3(0.7, 0.52, 0.18)),
                            (1.0, vec3(0.55, 0.25, 0.13)),
                        ]),
                        0.2,
                    )
                };
                (coat.material.colour, coat.inks[0]) = (metal(), weighted(&[(3.0, metal()), (1.0, grey())]));
                (coat.side, coat.is_metal, coat.dents) =
                    (coat.material.colour * between(0.3, 1.0), true, [between(0.05, 0.45), scaled(3.0, 12.0)]);
            }
            Disc | Lid if chance(0.2) => coat.side = weighted(&[(1.0, any_colour()), (1.0, colour * 0.4)]),
            _ => {}
        }
        // A rim may show far less than the middle that it surrounds.
        if matches!(coat.motif, Motif::Core(_)) && chance(0.4) {
            let rim = ground * (Vec3::splat(between(-0.5, 0.1)) + vec3(within(0.3), 0.0, within(0.8))).exp();
            coat.material.colour = rim.min(Vec3::splat(0.9));
            coat.side = weighted(&[(2.0, coat.material.colour * between(0.6, 1.0)), (1.0, any_colour())]);
        }
        coat.is_metal |= form == Lid && chance(0.2);
        let lumpiness = match form {
            Clay => weighted(&[(3.0, between(0.003, 0.015)), (1.0, between(0.015, 0.03))]),
            Slice => between(0.003, 0.02),
            Disc => perhaps(0.1, 0.006),
            _ => 0.0,
        };
        let make = Self { form, radius, profile: profile(form, radius), lumpiness, coat };
        // A counter as flat as paper and of the board's colour can't be seen at all.
        let is_unseen = make.height() < 0.2 && (colour / ground).ln().abs().max_element() < 0.4;
        if is_unseen { Self::new(textures, radius, ground) } else { make }
    }

    pub fn height(&self) -> f32 {
        self.profile.iter().fold(0.0, |height, ring| height.max(ring.y))
    }

    pub fn is_tall(&self) -> bool {
        self.height() > 1.5 * self.radius
    }

    pub fn is_metal(&self) -> bool {
        self.coat.is_metal
    }

    /// Another of the same make, perhaps in another paint.
    pub fn fellow(&self) -> Self {
        let mut coat = self.coat.turned();
        if chance(0.2) && !coat.is_metal && self.form != Form::Slice {
            coat.material.colour = any_colour();
            coat.side = coat.material.colour;
        }
        Self { coat, ..self.clone() }
    }

    /// The same in this colour.
    pub fn painted(mut self, colour: Vec3) -> Self {
        (self.coat.material.colour, self.coat.side) = (colour, colour);
        self
    }

    /// Its pursuer, or its fugitive if it is a large one. Pawns grow in height too, and discs hardly do.
    pub fn opponent(&self) -> Self {
        let wider = if self.radius < 1.5 { between(1.7, 2.2) } else { between(0.45, 0.6) };
        let growth = vec2(wider, wider.powf(if self.is_tall() { between(0.6, 1.1) } else { between(0.0, 0.4) }));
        let profile = self.profile.iter().map(|&ring| ring * growth).collect();
        let opponent = Self { radius: self.radius * wider, profile, ..self.fellow() };
        if chance(0.4) { opponent.painted(any_colour()) } else { opponent }
    }

    /// The share of its radius that could be taken for the whole.
    pub fn core(&self) -> Option<f32> {
        match self.coat.motif {
            Motif::Core(size) | Motif::Rings(size) | Motif::Print(size) => Some(size).filter(|&size| size > 0.62),
            _ => None,
        }
    }

    /// The solids of one that stands at `centre`, `base` above the board.
    pub fn solids(&self, textures: &'a Textures, centre: Vec2, base: f32, piece: Option<usize>) -> Vec<Solid<'a>> {
        let lumps = [1.0, 0.8, 0.5, 0.3].map(|share| vec2(normal(), normal()) * self.lumpiness * share);
        let mut solids = vec![Solid::turned(centre, base, &self.profile, lumps, self.coat)];
        if self.form == Form::Figurine {
            let (tall, plinth) = (between(1.8, 4.0) * self.radius, solids[0].heights[1]);
            let joint =
                |up: f32, out: f32| (centre + direction() * between(0.0, out) * self.radius).extend(plinth + up * tall);
            let (hip, neck) = (joint(0.35, 0.15), joint(0.75, 0.2));
            let limbs = [
                (joint(0.05, 0.5), hip, 0.25),
                (joint(0.05, 0.5), hip, 0.25),
                (hip, neck, between(0.3, 0.65)),
                (neck, joint(0.9, 0.2), 0.35),
                (neck, joint(0.5, 0.9), 0.15),
            ];
            let (own, is_painted) = (Coat::new(textures, any_colour()), chance(0.7));
            solids.extend(limbs.map(|(from, to, width)| {
                let coat = if is_painted {
                    Coat::new(textures, any_colour())
                } else {
                    weighted(&[(1.0, own), (1.0, self.coat)])
                };
                Solid::limb(from, to, width * self.radius, coat)
            }));
        }
        solids.into_iter().map(|solid| Solid { piece, ..solid }).collect()
    }
}

/// A drum with a raised rim. The rim's inner slope, so `wide`, glints on the side away from the light.
fn lipped(mut rings: Vec<Vec2>, wide: f32) -> Vec<Vec2> {
    let (top, deep) = (rings[3] - vec2(wide * between(0.1, 0.9), 0.0), wide * between(0.15, 0.65));
    let slope = [vec2(0.0, 0.0), vec2(0.5 * wide, 0.6 * deep), vec2(wide, deep), vec2(top.x, deep)];
    rings.splice(4.., slope.map(|down| top - down));
    rings
}

fn profile(form: Form, radius: f32) -> Vec<Vec2> {
    let usual = between(0.4, 1.1) * radius.min(1.0);
    let drum = |height: f32, bevel: f32| {
        let bevel = bevel.min(0.45 * height);
        let under = perhaps(0.4, bevel);
        vec![
            vec2(radius - under, 0.0),
            vec2(radius, under + 1e-3),
            vec2(radius, height - bevel),
            vec2(radius - bevel, height),
            vec2(0.0, height),
        ]
    };
    match form {
        Form::Disc => {
            drum(weighted(&[(10.0, usual), (3.0, scaled(0.1, 1.4) * radius), (0.7, 0.03)]), scaled(0.015, 0.16))
        }
        Form::Slice => drum(usual, 0.03),
        Form::Coin => lipped(drum(between(0.12, 0.26), between(0.01, 0.04)), radius.min(1.2) * between(0.03, 0.1)),
        Form::Figurine => drum(between(0.12, 0.45) * radius, 0.04),
        Form::Lid => {
            let height = weighted(&[(3.0, between(0.3, 1.5)), (1.0, between(0.3, 1.0) * radius)]);
            let lid = drum(height, scaled(0.02, 0.12) * radius);
            if chance(0.3) { lipped(lid, (radius * between(0.03, 0.12)).min(height)) } else { lid }
        }
        Form::Cap | Form::Button => {
            let (height, wall, floor) = if form == Form::Cap {
                (between(0.5, 1.5) * radius.min(1.0), between(0.05, 0.14) * radius, between(0.05, 0.2))
            } else {
                (between(0.2, 0.5), between(0.12, 0.3) * radius, between(0.55, 0.85))
            };
            let foot = radius * (1.0 - perhaps(0.3, between(0.0, 0.12)));
            vec![
                vec2(foot, 0.0),
                vec2(radius, 0.85 * height),
                vec2(radius - 0.25 * wall, height),
                vec2(radius - 0.8 * wall, height),
                vec2(foot - 1.3 * wall, floor * height),
                vec2(0.0, floor * height),
            ]
        }
        Form::Clay | Form::Ball => {
            let (height, waist, foot, square) = if form == Form::Ball {
                (between(1.2, 2.0) * radius, 0.5, 0.3, 1.0)
            } else {
                (usual * between(0.95, 1.15), between(0.15, 0.5), between(0.72, 0.96), between(0.45, 1.0))
            };
            let below = [vec2(foot, 0.0), vec2(1.0 - 0.25 * (1.0 - foot), 0.45 * waist)];
            let above = [0.0, 0.17, 0.33, 0.5, 0.67, 0.8, 0.9, 0.96, 1.0].map(|turn: f32| {
                let (up, out) = (turn * FRAC_PI_2).sin_cos();
                vec2(out.max(0.0).powf(square), waist + (1.0 - waist) * up.powf(square.sqrt()))
            });
            // A thumb may have pressed it flat.
            let (dimple, depth) = (between(0.3, 0.6), perhaps(0.3, between(0.03, 0.3)));
            let pressed = |ring: Vec2| vec2(ring.x, ring.y - depth * (1.0 - (ring.x / dimple).powi(2)).max(0.0));
            below.into_iter().chain(above).map(|ring| pressed(ring) * vec2(radius, height)).collect()
        }
        Form::Pawn => {
            let height = radius * weighted(&[(3.0, between(2.2, 3.5)), (1.0, between(1.7, 4.8))]);
            let (foot, head, neck) = (between(0.05, 0.18), between(0.35, 0.65), between(0.18, 0.36));
            let waist = vec2(between(0.4, 0.7), foot + between(0.08, 0.25));
            let ball = head * radius / height;
            // Its foot may be cut under, and its shoulder may be a ledge, a cone or a dome.
            let shoulder = vec2(between(0.72, 0.97), foot + weighted(&[(1.0, 0.03), (1.0, between(0.01, 0.07))]));
            let mut rings = vec![
                vec2(1.0 - perhaps(0.4, between(0.0, 0.1)), 0.0),
                vec2(1.0, between(0.15, 0.6) * foot),
                vec2(1.0 - perhaps(0.4, 0.03), foot),
                shoulder,
                waist,
                vec2(neck, (1.0 - 1.9 * ball + within(0.03)).max(waist.y + 0.02)),
            ];
            rings.extend((1..6_u8).map(|ring| {
                let (out, down) = (f32::from(ring) / 5.0 * PI * 0.9 + 0.1 * PI).sin_cos();
                vec2(head * out.max(0.0), 1.0 - ball * (1.0 + down))
            }));
            rings.into_iter().map(|ring| ring * vec2(radius, height)).collect()
        }
    }
}
