//! Colours of things, and of light.

use glam::Vec3;

use crate::dice::Dice;
use crate::scene::colour;

const WOODS_AND_CLAYS: [u32; 10] =
    [0xd8_b478, 0xc0_9860, 0xe8_d8b0, 0x6c_442c, 0x40_281c, 0xa8_5434, 0x90_5c30, 0x88_8480, 0xd8_d0bc, 0x98_7c70];

/// A tint whose channels differ from 1 by up to `reach`, mostly between warm and cool.
pub fn tint(dice: &mut Dice, reach: f32) -> Vec3 {
    let warmth = dice.within(reach);
    Vec3::new(0.6 * warmth, dice.within(0.3 * reach), -warmth).exp()
}

/// Wood, clay, black, white or any paint.
pub fn any(dice: &mut Dice) -> Vec3 {
    let plain = match dice.below(10) {
        0..5 => colour(dice.pick(&WOODS_AND_CLAYS)) * dice.scaled(0.7, 1.25),
        5 => Vec3::splat(dice.scaled(0.012, 0.06)),
        6 => Vec3::splat(dice.between(0.2, 0.9)),
        _ => Vec3::from_array([(); 3].map(|()| dice.scaled(0.02, 0.85))),
    };
    (plain * tint(dice, 0.25)).min(Vec3::splat(0.92))
}

/// A colour for something on `board`: now and then nearly or just the board's own.
pub fn on(dice: &mut Dice, board: Vec3) -> Vec3 {
    if dice.chance(0.8) {
        return any(dice);
    }
    let reach = dice.pick(&[0.0, 0.1, 0.3]);
    (board * dice.scaled(0.55, 1.5) * tint(dice, reach)).min(Vec3::splat(0.92))
}
