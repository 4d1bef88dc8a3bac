use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3};
use sonor_core::Side;

use super::hand::Look;
use super::track::Track;
use crate::dice::Dice;
use crate::draw::{Limb, Moment, Plate};
use crate::scene::{BRIGHT, Table, colour};

/// Centimetres above the floor at which a circle is carried.
const CARRY_HEIGHT: f32 = 58.0;

/// A player of the floor game.
#[derive(Clone)]
pub struct Child {
    pub side: Side,
    look: Look,
    trousers: Vec3,
    shoes: Vec3,
    facing: Vec2,
    /// The place between the feet, as each foot has it.
    pub feet: [Track; 2],
    /// The middle of the circle in the hand. There is none while this is on the floor.
    pub circle: Track,
}

impl Child {
    pub fn new(dice: &mut Dice, side: Side, at: Vec2) -> Self {
        let facing =
            Vec2::from_angle(dice.within(0.6)).rotate(if side == Side::Fugitive { Vec2::Y } else { Vec2::NEG_Y });
        Self {
            side,
            look: Look::random(dice),
            trousers: colour(dice.pick(&[0x28_3050, 0x38_3838, 0x50_4028, 0x28_5048])),
            shoes: colour(dice.pick(&BRIGHT)),
            facing,
            feet: [(); 2].map(|()| Track::new(at.extend(0.0))),
            circle: Track::new(carried(facing, at)),
        }
    }

    /// Where the child holds the circle when standing `at` a place.
    pub fn carrying(&self, at: Vec2) -> Vec3 {
        carried(self.facing, at)
    }

    pub fn pose(&self, table: &Table, time: f32, moment: &mut Moment) {
        let (ahead, across, scale) = (self.facing.extend(0.0), self.facing.perp().extend(0.0), self.look.scale + 0.08);
        let (feet, circle) = (self.feet.each_ref().map(|foot| foot.at(time)), self.circle.at(time));
        let (middle, bend) = ((feet[0] + feet[1]) / 2.0, 1.0 - circle.z / CARRY_HEIGHT);
        let toward = (circle - middle).with_z(0.0).normalize_or(ahead);
        let hips = middle + (Vec3::Z * (62.0 - 26.0 * bend) - toward * 10.0 * bend) * scale;
        let spine = (Vec3::Z * bend.cos() + toward * bend.sin()) * scale;
        let (chest, head) = (hips + spine * 34.0, hips + spine * 56.0);
        let mut limb = |from, to, radii: [f32; 2], colour| {
            moment.limbs.push(Limb { ends: [from, to], radii: radii.map(|radius| radius * scale), colour });
        };
        limb(hips + spine * 6.0, chest, [11.0, 12.0], self.look.clothes);
        limb(head, head, [8.5; 2], self.look.skin);
        limb(head + Vec3::Z * 2.0 - ahead * 2.0, head + Vec3::Z * 2.0, [8.8; 2], colour(0x40_281c));
        for (foot, sign) in feet.into_iter().zip([1.0, -1.0]) {
            let (ankle, hip) = (foot + across * sign * 4.6 + Vec3::Z * 3.5, hips + across * sign * 5.5);
            let (knee, shoulder) =
                ((ankle + hip) / 2.0 + toward * 18.0 * bend, chest + across * sign * 12.0 + spine * 4.0);
            let hand =
                if sign > 0.0 { circle + Vec3::Z * 10.0 } else { shoulder - Vec3::Z * 42.0 * scale - across * 4.0 };
            limb(ankle - ahead * 5.0, ankle + ahead * 6.0, [3.5, 3.3], self.shoes);
            limb(ankle - ahead * 3.0 + Vec3::Z * 5.0, knee, [3.6, 4.8], self.trousers);
            limb(knee, hip, [4.8, 6.3], self.trousers);
            limb(shoulder, hand.lerp(shoulder, 0.12), [4.2, 3.0], self.look.clothes);
            limb(hand, hand, [3.4; 2], self.look.skin);
        }
        if circle.z > 0.0 {
            let (solid, (sin, cos)) = (table.piece(self.side), (FRAC_PI_2 * (1.0 - bend)).sin_cos());
            let spokes = [ahead, across * cos + Vec3::Z * sin].map(|spoke| spoke * solid.radius);
            moment.plates.push(Plate { centre: circle, spokes, colour: solid.parts[0].colour });
        }
    }
}

fn carried(facing: Vec2, at: Vec2) -> Vec3 {
    (at + facing.perp() * 21.0).extend(CARRY_HEIGHT)
}
