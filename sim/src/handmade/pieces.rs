//! A set of pieces, each made by itself.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use sonor_core::Side;

use super::Quirk;
use crate::dice::Dice;
use crate::scene::{BRIGHT, Hollow, Mark, PIECE_COLOURS, Shape, Solid, colour, colour_against, contrast};

/// Five fugitives, the pursuer, and a spare for each side.
const SET: [Side; 8] = {
    use Side::{Fugitive, Pursuer};
    [Fugitive, Pursuer, Fugitive, Fugitive, Fugitive, Fugitive, Fugitive, Pursuer]
};
/// The least contrast between a piece's paint and the board.
const STANDS_OUT: f32 = 0.2;

/// Whose each piece is, and its shape, for a board of the colour `ground`.
pub fn make(dice: &mut Dice, quirks: &[Quirk], ground: Vec3) -> (Vec<Side>, Vec<Solid>) {
    let has = |any: &[Quirk]| any.iter().any(|quirk| quirks.contains(quirk));
    let diameters = diameters(dice, quirks);
    let mut paints = [(); 2].map(|()| colour_against(dice, &PIECE_COLOURS, ground, STANDS_OUT));
    if has(&[Quirk::Draughts]) {
        paints[1] = colour_against(dice, &PIECE_COLOURS, paints[0], 0.35);
    }
    let spread = match () {
        () if has(&[Quirk::Unequal, Quirk::Painted, Quirk::Slices]) => 0.12,
        () if has(&[Quirk::Buttons]) => 0.04,
        () => 0.0,
    };
    let is_motley = has(&[Quirk::Painted]) || has(&[Quirk::Caps, Quirk::Buttons, Quirk::Printed]) && dice.chance(0.7);
    let shape = if has(&[Quirk::Draughts]) { Shape::Draught } else { dice.pick(&[Shape::Disc, Shape::Draught]) };
    let solids = SET.map(|side| {
        let radius = diameters[side as usize] / 2.0 * (1.0 + dice.within(spread));
        let paint = if is_motley { colour_against(dice, &BRIGHT, ground, STANDS_OUT) } else { paints[side as usize] };
        // Lumps of over half a millimetre would leave a dispute with no one answer.
        let lumps = dice.between(0.01, 0.025) / radius.max(1.0);
        let made = quirks.iter().find_map(|&quirk| piece(dice, quirk, radius, lumps, paint));
        made.unwrap_or_else(|| Solid::piece(dice, shape, radius, paint).no_taller_than(0.7 * radius))
    });
    (SET.to_vec(), solids.to_vec())
}

/// The fugitives' and the pursuer's.
fn diameters(dice: &mut Dice, quirks: &[Quirk]) -> [f32; 2] {
    let has = |quirk| quirks.contains(&quirk);
    match () {
        () if has(Quirk::Swapped) => [dice.between(3.6, 4.0), dice.between(1.9, 2.2)],
        () if has(Quirk::Draughts) => [dice.between(2.4, 3.2); 2],
        () if has(Quirk::Tiny) => [dice.between(0.8, 1.3), dice.between(2.0, 2.6)],
        () if has(Quirk::Large) => [dice.between(3.0, 4.4), dice.between(6.5, 10.0)],
        () if has(Quirk::Caps) => [dice.between(2.6, 3.0), dice.between(4.2, 5.2)],
        () => [dice.between(1.85, 2.3), dice.between(3.6, 4.3)],
    }
}

/// The piece that `quirk` makes, if it is one that does.
fn piece(dice: &mut Dice, quirk: Quirk, radius: f32, lumps: f32, paint: Vec3) -> Option<Solid> {
    let dot = |colour, at: Vec2, share: f32| Mark::dot(colour, at * radius, share * radius);
    let ring =
        |colour, share: f32, width: f32| Mark::dot(colour, Vec2::ZERO, width * radius).ring(Vec2::ZERO, share * radius);
    let ink = if contrast(paint, Vec3::ZERO) > 0.35 { colour(0x18_1414) } else { colour(0xf0_ece0) };
    Some(match quirk {
        Quirk::Unequal => Solid { lumps, ..Solid::piece(dice, Shape::Clay, radius, paint).no_taller_than(radius) },
        Quirk::Painted => {
            let eyes = [-0.25, 0.25].map(|x| Vec2::new(x, -0.2));
            let mut print = eyes.map(|eye| dot(colour(0xf4_f0e8), eye, 0.18)).to_vec();
            print.extend(eyes.map(|eye| dot(colour(0x18_1414), eye, 0.08)));
            let smile = (1..8u8).map(|part| Vec2::from_angle(f32::from(part) * TAU / 16.0) * 0.48 * radius);
            print.extend(dot(ink, Vec2::ZERO, 0.05).path(smile));
            Solid { lumps, print, ..Solid::piece(dice, Shape::Clay, radius, paint).no_taller_than(radius) }
        }
        Quirk::Slices => {
            let (wood, bark) = (colour(0xdc_b880) * dice.between(0.85, 1.1), colour(0x48_3020));
            let mut print = vec![dot(wood, Vec2::ZERO, 1.0 - dice.between(0.12, 0.22) / radius.max(1.0))];
            print.extend([0.03, 0.25, 0.45, 0.62].map(|share| ring(wood * 0.65, share, 0.025)));
            Solid { lumps, print, ..Solid::disc(radius, dice.between(0.5, 0.9), bark).no_taller_than(0.8 * radius) }
        }
        Quirk::Caps => {
            let cap = Solid::disc(radius, dice.between(1.0, 1.4), paint).no_taller_than(radius);
            Solid { hollow: Some(Hollow { radius: 0.86 * radius, floor: 0.1 }), gloss: 0.3, ..cap }
        }
        Quirk::Buttons => {
            let holes = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().step_by(1 + dice.below(2));
            let mut print = vec![ring(paint * 0.5, 0.72, 0.04)];
            print.extend(holes.map(|way| dot(colour(0xb8_a078), way * 0.27, 0.1)));
            Solid { print, gloss: 0.5, ..Solid::disc(radius, dice.between(0.25, 0.45), paint) }
        }
        Quirk::Ringed => {
            let [rim, heart] = dice.pick(&[[0xc8_a040, 0x58_585c], [0x98_9ca0, 0x70_4820], [0xb0_8830, 0xd0_d0d4]]);
            let print = vec![dot(colour(heart), Vec2::ZERO, dice.between(0.6, 0.82))];
            Solid { print, gloss: 0.6, ..Solid::disc(radius, dice.between(0.2, 0.4), colour(rim)) }
        }
        Quirk::Printed => {
            let label = colour_against(dice, &BRIGHT, paint, 0.3);
            let mut print = vec![dot(label, dice.direction() * 0.1, dice.between(0.45, 0.75)), ring(ink, 0.88, 0.02)];
            let scrawl: Vec<Vec2> = (0..8).map(|_| dice.direction() * dice.between(0.1, 0.6) * radius).collect();
            print.extend(dot(ink, Vec2::ZERO, 0.04).path(scrawl));
            Solid {
                print,
                gloss: 0.3,
                ..Solid::disc(radius, dice.between(0.5, 1.1), paint).no_taller_than(0.7 * radius)
            }
        }
        Quirk::Pawns => Solid::piece(dice, Shape::Pawn, radius, paint).no_taller_than(3.0 * radius.min(1.5)),
        _ => return None,
    })
}
