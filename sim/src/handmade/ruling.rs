//! Where the three lines run, and how they are drawn.

use glam::Vec2;

use super::{Quirk, ornament};
use crate::dice::Dice;
use crate::scene::{Board, Course, Mark, colour, noise};

/// The straight parts of a line.
const STRETCHES: u8 = 60;

pub fn courses(dice: &mut Dice, quirks: &[Quirk], size: Vec2) -> [Course; 3] {
    let shares = if quirks.contains(&Quirk::OwnLines) {
        let (first, last) = (dice.between(0.22, 0.4), dice.between(0.86, 0.93));
        [first, first + (last - first) * dice.between(0.3, 0.65), last]
    } else {
        [9.0, 18.0, 38.0].map(|y| y / 42.0)
    };
    let is_freehand = quirks.contains(&Quirk::Freehand);
    let slant = match quirks.contains(&Quirk::Slanted) {
        true => 1.5,
        false if is_freehand => 0.4,
        false => 0.03,
    };
    shares.map(|share| {
        let (slant, row) = (dice.within(slant), dice.between(0.0, 200.0));
        let waver = if is_freehand { dice.between(0.15, 0.45) } else { 0.0 };
        Course::along(size.x, STRETCHES, |x| {
            let off = noise(0.13 * x, row) + 0.2 * noise(0.5 * x, row + 7.0);
            share * size.y + slant * (2.0 * x / size.x - 1.0) + waver * off
        })
    })
}

pub fn draw(dice: &mut Dice, quirks: &[Quirk], board: &mut Board) {
    let has = |quirk| quirks.contains(&quirk);
    let pen = match dice.below(2) {
        _ if has(Quirk::Tabletop) => {
            Mark::pen(dice.pick(&[0x28_40a0, 0x20_2020, 0xb0_2824]), dice.between(0.4, 1.2), 1.0)
        }
        _ if has(Quirk::Dark) => Mark::pen(0xe8_e0cc, dice.between(0.12, 0.3), 1.0),
        _ if has(Quirk::Faint) => Mark::pen(0x58_585c, dice.between(0.05, 0.08), 1.0),
        0 => Mark::pen(dice.pick(&[0x20_2878, 0x20_2020]), dice.between(0.1, 0.16), 1.0),
        _ => Mark::pen(dice.pick(&[0x18_1818, 0x28_3080, 0x90_241c, 0x48_3018]), dice.between(0.16, 0.32), 1.0),
    };
    if has(Quirk::Poster) || has(Quirk::Tabletop) {
        board.draw_border(pen);
    }
    if has(Quirk::Poster) {
        ornament::caption(dice, board);
    }
    if has(Quirk::Zones) {
        let mut paints = [0x90_b8d8, 0xf0_c858, 0x98_d078, 0xe8_e0d8, 0xe0_9088, 0xb8_98d0];
        dice.shuffle(&mut paints);
        board.zones = Some([0, 1, 2, 3].map(|zone| colour(paints[zone])));
        return;
    }
    let dash = has(Quirk::Dashed).then(|| 2 + dice.below(3));
    for line in &board.lines {
        let [skipped, spared] = [(); 2].map(|()| if has(Quirk::Freehand) { dice.below(5) } else { 0 });
        let stretches = line.points().windows(2).enumerate().take(usize::from(STRETCHES) - spared).skip(skipped);
        let inked = stretches.filter(|(index, _)| dash.is_none_or(|dash| index % (dash + 1) < dash));
        board.marks.extend(inked.map(|(_, ends)| pen.line(ends[0], ends[1])));
    }
    if !has(Quirk::Tabletop) && dice.chance(0.6) {
        board.draw_numerals(pen);
    }
}
