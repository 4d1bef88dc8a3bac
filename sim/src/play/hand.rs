use glam::{Vec2, Vec3};

use super::track::Track;
use crate::dice::Dice;
use crate::draw::Limb;
use crate::scene::{BRIGHT, Table, colour};

/// A joint: centimetres back from the grip, toward the little finger, and up; then its radius.
type Joint = (f32, f32, f32, f32);

/// A hand that pinches, as chains of joints from each fingertip to the wrist.
const FINGERS: [&[Joint]; 5] = [
    &[(1.5, -1.2, 0.2, 0.8), (4.5, -2.6, 1.5, 0.95), (8.5, -2.4, 3.0, 1.3), (15.0, 0.8, 5.2, 2.0)],
    &[
        (-0.1, 0.1, 0.6, 0.7),
        (2.2, 0.3, 2.8, 0.82),
        (5.0, 0.5, 4.6, 0.92),
        (9.0, 0.7, 5.4, 1.15),
        (16.0, 1.6, 5.9, 1.9),
    ],
    &[
        (3.0, 2.0, 2.4, 0.72),
        (3.8, 2.2, 4.2, 0.82),
        (6.0, 2.4, 5.3, 0.92),
        (9.2, 2.6, 5.7, 1.15),
        (16.0, 2.3, 6.0, 1.9),
    ],
    &[(4.8, 3.6, 2.6, 0.68), (6.6, 4.1, 4.9, 0.85), (9.7, 4.3, 5.4, 1.1), (16.0, 2.9, 5.9, 1.8)],
    &[(6.6, 5.1, 2.6, 0.6), (8.0, 5.6, 4.2, 0.75), (10.6, 5.6, 4.8, 1.0), (16.0, 3.3, 5.6, 1.7)],
];
const FOREARM: &[Joint] = &[(17.0, 2.2, 5.9, 2.55), (29.0, 2.6, 8.5, 3.1)];
const SLEEVE: &[Joint] = &[(30.0, 2.6, 8.7, 3.7), (62.0, 3.0, 16.0, 4.4)];

/// Centimetres from the board's end at which a hand has gone below the table.
const AWAY: f32 = 40.0;

/// How a player looks.
#[derive(Clone, Copy)]
pub struct Look {
    pub skin: Vec3,
    pub clothes: Vec3,
    /// Size, where an adult's hand or a child of eight has 1.
    pub scale: f32,
}

impl Look {
    pub fn random(dice: &mut Dice) -> Self {
        let skin = colour(dice.pick(&[0xf0_c8a8, 0xe0_b088, 0xc8_9468, 0x98_6444, 0x68_402c]));
        Self { skin, clothes: colour(dice.pick(&BRIGHT)), scale: dice.between(0.8, 1.0) }
    }
}

/// A hand at one of the table's two seats.
#[derive(Clone)]
pub struct Hand {
    /// The place that it pinches.
    pub track: Track,
    /// Where it waits, out of sight.
    pub home: Vec3,
    shoulder: Vec2,
    /// 1 or -1, by which side the thumb is on.
    handedness: f32,
    /// Whose it is, and from when. The players may swap seats.
    pub looks: Vec<(f32, Look)>,
}

impl Hand {
    /// The right or the left hand of the player at the near (`end` = -1) or far (`end` = 1) end of the board.
    pub fn new(table: &Table, end: f32, handedness: f32, look: Look) -> Self {
        let middle = table.board.size / 2.0;
        let out = |across: f32, beyond: f32| middle + Vec2::new(across * handedness, middle.y + beyond) * end;
        let home = out(22.0, AWAY + 1.0).extend(6.0);
        Self { track: Track::new(home), home, shoulder: out(26.0, AWAY + 12.0), handedness, looks: vec![(0.0, look)] }
    }

    pub fn is_away(table: &Table, place: Vec3) -> bool {
        (place.y - table.board.size.y / 2.0).abs() > table.board.size.y / 2.0 + AWAY
    }

    /// The way from `grip` toward the shoulder.
    pub fn back(&self, grip: Vec3) -> Vec2 {
        (self.shoulder - grip.truncate()).normalize_or(Vec2::Y)
    }

    pub fn pose(&self, table: &Table, time: f32, limbs: &mut Vec<Limb>) {
        let grip = self.track.at(time);
        let Some(&(_, look)) = self.looks.iter().rfind(|look| look.0 <= time).filter(|_| !Self::is_away(table, grip))
        else {
            return;
        };
        let back = self.back(grip);
        let outward = -back.perp() * self.handedness;
        let place = |(along, across, up, _): Joint| grip + (back * along + outward * across).extend(up) * look.scale;
        let chains =
            FINGERS.into_iter().chain([FOREARM]).map(|chain| (chain, look.skin)).chain([(SLEEVE, look.clothes)]);
        for (chain, colour) in chains {
            limbs.extend(chain.windows(2).map(|bone| Limb {
                ends: [place(bone[0]), place(bone[1])],
                radii: [bone[0].3 * look.scale, bone[1].3 * look.scale],
                colour,
            }));
        }
    }
}
