//! The things in a lesson, and what a ray sees of them.

use glam::{Vec2, Vec3};

use super::room::{Room, approach, hemmed_in};
use super::toy::{Form, Toy};
use super::underlay::Underlay;
use super::{Chart, MOST_PIECES, SIDE, paint};
use crate::dice::Dice;
use crate::draw::hit::{Hit, hit, swell};
use crate::draw::{Limb, Ray};
use crate::scene::colour;

/// Beside a board thicker than this, in centimetres, a piece stands too low to be taught as one on it.
const THIN: f32 = 0.45;

pub struct Stood {
    pub toy: usize,
    pub at: Vec2,
    spin: Vec2,
}

pub struct Stage {
    pub toys: Vec<Toy>,
    pub pieces: Vec<Stood>,
    fingers: Vec<Limb>,
    pub underlay: Underlay,
    room: Room,
    /// How much the board mirrors the pieces.
    varnish: f32,
}

pub enum Seen {
    Piece(usize),
    Board,
    Other,
}

impl Stage {
    pub fn random(dice: &mut Dice, is_tricky: bool) -> (Self, Chart) {
        let (mut underlay, middle) = Underlay::random(dice);
        let chart = Chart::random(dice, underlay.board.size, middle);
        for _ in 0..if is_tricky { 2 + dice.below(4) } else { 0 } {
            let at = chart.ray(dice.place(Vec2::splat(SIDE as f32), 16.0)).foot;
            underlay.deceive(dice, at, chart.up);
        }
        let has_pawns = is_tricky && dice.chance(0.6);
        let (mut form, mut own) =
            (if has_pawns { Form::Pawn } else { Form::random(dice) }, paint::on(dice, underlay.colour()));
        let toys = [(0.9, 1.15), (1.75, 2.25), (0.62, 3.1), (0.62, 1.6)].map(|(least, most)| {
            form = if has_pawns || dice.chance(0.5) { form } else { Form::random(dice) };
            own = if dice.chance(0.35) { own } else { paint::on(dice, underlay.colour()) };
            let radius = dice.scaled(least, most);
            Toy::random(dice, form, radius, own)
        });
        let varnish = if dice.chance(0.08) { dice.between(0.03, 0.15) } else { 0.0 };
        let mut room = Room::random(dice, middle);
        if has_pawns {
            room.harden(dice);
        }
        let mut stage = Self { toys: toys.into(), pieces: Vec::new(), fingers: Vec::new(), underlay, room, varnish };
        let count = if is_tricky { 2 + dice.below(6) } else { 3 + dice.below(MOST_PIECES - 2) };
        for _ in 0..2 * count {
            if stage.pieces.len() < count {
                stage.stand_one(dice, &chart);
            }
        }
        if dice.chance(0.12) {
            let tip = middle + dice.direction() * dice.between(0.0, 9.0);
            stage.reach_in(dice, tip);
        }
        (stage, chart)
    }

    /// Stands a piece anywhere, against another or on a ring, if there is room.
    fn stand_one(&mut self, dice: &mut Dice, chart: &Chart) {
        let toy = dice.pick(&[0, 0, 0, 0, 1, 1, 2, 3]);
        let radius_of = |toy: usize| self.toys[toy].solid.radius;
        let at = match dice.below(8) {
            0..3 if !self.pieces.is_empty() => {
                let other = &self.pieces[dice.below(self.pieces.len())];
                let gap = dice.between(-0.5, 0.7).max(1e-3);
                other.at + dice.direction() * (radius_of(toy) + radius_of(other.toy) + gap)
            }
            3 if !self.underlay.rings.is_empty() => {
                dice.pick(&self.underlay.rings).0 + dice.direction() * dice.between(0.0, 0.5)
            }
            _ => chart.ray(dice.place(Vec2::splat(SIDE as f32), 12.0)).foot,
        };
        let has_room = self.pieces.iter().all(|other| other.at.distance(at) >= radius_of(toy) + radius_of(other.toy));
        let is_in_view = (chart.pixel(at) - SIDE as f32 / 2.0).abs().max_element() < SIDE as f32 / 2.0;
        if has_room && is_in_view && (self.underlay.holds(at) || self.underlay.board.thickness < THIN) {
            self.pieces.push(Stood { toy, at, spin: dice.direction() });
        }
    }

    /// Adds a hand whose first finger ends at `tip`.
    fn reach_in(&mut self, dice: &mut Dice, tip: Vec2) {
        let skin = colour(dice.pick(&[0xf0_c8a8, 0xe0_b088, 0xc8_9468, 0x98_6444, 0x68_402c])) * paint::tint(dice, 0.2);
        let (back, hover) = (dice.direction(), dice.scaled(0.8, 6.0));
        let wrist = (tip + back * 13.0).extend(hover + dice.between(2.0, 6.0));
        for finger in 0..2 + dice.below(4) {
            let aside = back.perp() * (finger as f32 - 1.0) * dice.between(1.5, 2.4);
            let end = (tip + aside + back * dice.between(0.0, 1.0 + finger as f32))
                .extend(hover + dice.between(0.0, finger as f32));
            let knuckle = end.lerp(wrist, 0.4) + (aside * 0.3).extend(dice.between(0.0, 2.5));
            let radius = dice.between(0.55, 0.95);
            self.fingers.push(Limb { ends: [end, knuckle], radii: [radius, 1.2 * radius], colour: skin });
            self.fingers.push(Limb { ends: [knuckle, wrist], radii: [1.2 * radius, 2.4], colour: skin });
        }
    }

    /// The light along `ray`, and what it comes from. Counts in `covered` each piece that the ray meets, hidden or not.
    pub fn look(&self, ray: Ray, ground: impl FnOnce() -> Vec3, covered: &mut [f32]) -> (Vec3, Seen) {
        let piece = self.first_piece(ray, covered);
        let fingers = self.fingers.iter().filter_map(|finger| {
            let (axis, passing, radius) = approach(finger, ray);
            let depth = radius * radius - axis.distance_squared(passing);
            let surface = passing + ray.lean.extend(1.0).normalize() * depth.max(0.0).sqrt();
            (depth > 0.0).then(|| Hit { height: surface.z, normal: (surface - axis) / radius, colour: finger.colour })
        });
        let finger = fingers.max_by(|a, b| a.height.total_cmp(&b.height));
        let (light, seen) = match (piece, finger) {
            (piece, Some(finger)) if piece.as_ref().is_none_or(|piece| piece.1.height < finger.height) => (
                finger.colour * self.light_on(ray.at(finger.height).extend(finger.height), finger.normal).0,
                Seen::Other,
            ),
            (Some((index, hit)), _) => (self.piece_light(index, &hit, ray), Seen::Piece(index)),
            _ => (
                self.ground_light(ray, ground()),
                if self.underlay.holds(ray.foot) { Seen::Board } else { Seen::Other },
            ),
        };
        (light * (1.0 + self.room.falloff.dot(ray.foot - self.room.glare.0)).max(0.3), seen)
    }

    fn first_piece(&self, ray: Ray, covered: &mut [f32]) -> Option<(usize, Hit)> {
        let hits = self.pieces.iter().enumerate().filter_map(|(index, piece)| {
            let (solid, ray) = (&self.toys[piece.toy].solid, Ray { foot: ray.foot - piece.at, ..ray });
            let nearest = (-ray.foot.dot(ray.lean) / ray.lean.length_squared().max(1e-9)).clamp(0.0, solid.height);
            (ray.at(nearest).length_squared() < 1.4 * solid.radius * solid.radius).then_some(())?;
            let swell = swell(solid, ray, piece.spin);
            let parts = solid.parts.iter().filter_map(|part| {
                hit(part, Ray { foot: (ray.foot - piece.spin.rotate(part.axis)) / swell, lean: ray.lean / swell })
            });
            let first = parts.max_by(|a, b| a.height.total_cmp(&b.height))?;
            covered[index] += 1.0;
            Some((index, first))
        });
        hits.max_by(|a, b| a.1.height.total_cmp(&b.1.height))
    }

    fn piece_light(&self, index: usize, hit: &Hit, ray: Ray) -> Vec3 {
        let (piece, place) = (&self.pieces[index], ray.at(hit.height).extend(hit.height));
        let toy = &self.toys[piece.toy];
        let (colour, normal) = toy.finish(place - piece.at.extend(0.0), piece.spin, hit.colour, hit.normal);
        let (light, lamplit) = self.light_on(place + hit.normal * 0.03, normal);
        let (lamp, toward_eye) = (&self.room.lamps[0], ray.lean.extend(1.0).normalize());
        let halfway = (toward_eye + lamp.slant.extend(1.0).normalize()).normalize();
        let highlight = toy.solid.gloss * lamplit * normal.dot(halfway).max(0.0).powi(toy.polish);
        let sheen = toy.solid.gloss.min(0.3) * (0.04 + 0.6 * (1.0 - normal.dot(toward_eye).abs()).powi(4));
        (colour + sheen) * light + lamp.light * highlight
    }

    fn ground_light(&self, ray: Ray, colour: Vec3) -> Vec3 {
        let (light, lamplit) = self.light_on(ray.foot.extend(0.0), Vec3::Z);
        let (middle, radius, gloss) = self.room.glare;
        let glare = lamplit * gloss / (1.0 + ray.foot.distance_squared(middle) / (radius * radius)).powi(2);
        let matt = colour * light + glare;
        let mirrored = Ray { lean: -ray.lean, ..ray };
        let image = (self.varnish > 0.0).then(|| self.first_piece(mirrored, &mut [0.0; MOST_PIECES])).flatten();
        image.map_or(matt, |(_, hit)| matt.lerp(0.6 * hit.colour, self.varnish * (-hit.height / 3.0).exp()))
    }

    /// The light on a matt surface, and the share of the first lamp that reaches it.
    fn light_on(&self, place: Vec3, normal: Vec3) -> (Vec3, f32) {
        let (mut light, mut lamplit) = (Vec3::ZERO, 0.0);
        for lamp in self.room.lamps.iter().rev() {
            let wrap = 0.4 * lamp.softness;
            let facing = (normal.dot(lamp.slant.extend(1.0)) + wrap).max(0.0) / (1.0 + wrap);
            let pieces = self.pieces.iter().map(|piece| {
                lamp.hidden_by_solid(&self.toys[piece.toy].solid, piece.spin, place - piece.at.extend(0.0))
            });
            let hidden = pieces.chain(self.fingers.iter().map(|finger| lamp.hidden_by_limb(finger, place)));
            lamplit = if facing > 0.0 { hidden.map(|hidden| 1.0 - hidden).product() } else { 0.0 };
            light += lamp.light * facing * lamplit;
        }
        let mut glow =
            self.room.glow * (0.5 + 0.5 * normal.z + self.room.brighter_side.dot(normal.truncate())).max(0.0);
        if normal.z < 0.95 && place.z > 0.0 {
            // The board throws up its own colour, less of it where it lies in shadow.
            let beside = place.truncate() + normal.truncate() * (0.15 + 0.9 * place.z);
            glow += self.underlay.colour() * self.light_on(beside.extend(0.0), Vec3::Z).0 * (0.5 - 0.5 * normal.z);
        }
        for piece in &self.pieces {
            let (solid, way) = (&self.toys[piece.toy].solid, piece.at - place.truncate());
            if way.length_squared() < (solid.radius + 1.0 + 0.6 * solid.height).powi(2) && place.z < solid.height {
                let out = way.length().max(1e-3);
                let facing = (normal.z.max(0.0) + 1.6 * normal.truncate().dot(way) / out).max(0.0);
                let fading = ((solid.radius + 1.0 + 0.6 * solid.height - out) / 0.8).min(1.0);
                let share = (hemmed_in(solid, out, place.z) * facing * fading).min(0.95);
                // What hides the room is lit in its turn, on the side that faces a lamp.
                let lamp = &self.room.lamps[0];
                let lit = 0.5 * self.room.glow
                    + 0.3 * self.underlay.colour()
                    + lamp.light * (-lamp.slant.dot(way) / out).max(0.0);
                glow = glow.lerp(solid.parts[0].colour * lit * (1.0 - share * share), share);
            }
        }
        (light + glow, lamplit)
    }
}
