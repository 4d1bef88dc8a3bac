//! The light, the camera, and what was left lying on the board.

use glam::{Affine2, Vec2, Vec3};

use super::Quirk;
use crate::dice::Dice;
use crate::scene::{BRIGHT, Board, Caster, Light, Mark, Pattern, Shade, Slab, Surface, Tier, Viewpoint, colour};

pub fn light(dice: &mut Dice, quirks: &[Quirk], board: &Board) -> Light {
    let mut light = Light::random(dice, Tier::Handmade, board.size);
    let (centre, turn) = (dice.place(board.size, 5.0), dice.direction());
    for quirk in quirks {
        match quirk {
            Quirk::Sun => {
                let caster = Caster::Window(Vec2::new(dice.between(10.0, 18.0), dice.between(16.0, 30.0)));
                let (edge, depth) = (dice.between(0.5, 1.5), dice.between(0.55, 0.75));
                light.shade = Some(Shade { caster, centre, turn, edge, depth });
                (light.tint, light.softness, light.direct) = (light.tint * Vec3::new(1.35, 1.27, 1.1), 0.05, 0.6);
            }
            Quirk::Shadow => {
                let (edge, depth) = (dice.between(0.8, 3.0), dice.between(0.4, 0.65));
                light.shade = Some(Shade { caster: Caster::Phone, centre, turn, edge, depth });
            }
            Quirk::Evening => {
                light.tint = Vec3::new(1.15, 0.85, 0.5) * dice.between(0.3, 0.55);
                (light.pool_radius, light.direct) = (board.size.y * dice.between(0.7, 1.1), 0.6);
            }
            Quirk::Gloss => light.glare = (centre, dice.between(5.0, 10.0), dice.between(0.2, 0.5)),
            _ => {}
        }
    }
    light
}

pub fn viewpoint(dice: &mut Dice, quirks: &[Quirk], board: &Board, picture: (u32, u32)) -> Viewpoint {
    let tilt = if quirks.contains(&Quirk::Steep) { dice.between(45.0, 55.0) } else { dice.between(5.0, 40.0) };
    let barrel = dice.between(0.0, 0.06);
    let mut view = Viewpoint::tilted(dice, Tier::Handmade, (tilt, barrel), board, picture);
    if quirks.contains(&Quirk::Cropped) {
        // The camera slides away from the corner that is nearest the picture's edge, until that much of it is lost.
        let (lost, middle) = (dice.between(1.0, 3.0), board.size / 2.0);
        let spread = |at: &Vec2| view.spread(at.extend(0.0));
        let corner = board.corners(0.0).into_iter().max_by(|a, b| spread(a).total_cmp(&spread(b))).unwrap_or_default();
        let inward = (middle - corner).normalize();
        while view.spread((corner + inward * lost).extend(0.0)) < 1.0 {
            view.eye += inward.extend(0.0) * 0.1;
        }
    }
    view
}

pub fn litter(dice: &mut Dice, quirks: &[Quirk], board: &mut Board) {
    let mut lay = |dice: &mut Dice, at: Vec2, angle: f32, size: Vec3, colours: &[u32], print: Vec<Mark>| {
        let (pose, surface) = (Affine2::from_angle_translation(angle, at), Surface::new(dice, Pattern::Paper, colours));
        board.load.push(Slab { print, ..Slab::new(pose, size.truncate() / 2.0, (0.0, size.z), surface) });
    };
    let size = board.size;
    if quirks.contains(&Quirk::Covered) {
        let (way, book) = (Vec2::new(dice.pick(&[-1.0, 1.0]), dice.pick(&[-1.0, 1.0])), Vec3::new(15.0, 21.0, 1.0));
        let overlap = Vec2::new(dice.between(2.0, 4.5), dice.between(2.0, 4.5));
        let (at, angle) = (size / 2.0 + way * (size / 2.0 + book.truncate() / 2.0 - overlap), dice.within(0.15));
        lay(dice, at, angle, book, &BRIGHT, Vec::new());
    }
    if quirks.contains(&Quirk::Strays) {
        let pips = [(0.0, 0.0), (-0.42, -0.42), (0.42, 0.42), (-0.42, 0.42), (0.42, -0.42)];
        let pips = pips[..dice.pick(&[1, 3, 5])].iter().map(|&at| Mark::dot(colour(0x18_1818), at.into(), 0.15));
        let strays = [
            (Vec3::splat(1.6), &[0xf0_ece0][..], pips.collect()),
            (Vec3::new(0.7, dice.between(9.0, 14.0), 0.7), &BRIGHT[..], Vec::new()),
            (Vec3::new(1.9, 3.2, 0.9), &[0xf0_8890, 0xe8_e8e0][..], Vec::new()),
        ];
        for (stray, colours, print) in strays {
            let (at, angle) = (dice.place(size, 3.0), dice.angle());
            lay(dice, at, angle, stray, colours, print);
        }
        let crumb = |_| Mark::dot(colour(0x90_6030), dice.place(size, 1.0), dice.between(0.06, 0.16));
        board.ornaments.extend((0..8).map(crumb));
    }
}
