//! What the board is made of, and how it was cut and put together.

use glam::{Affine2, Vec2};

use super::{Quirk, ornament, ruling};
use crate::dice::Dice;
use crate::scene::{Board, Cut, DARK_WOOD, LIGHT_WOOD, Mark, Pattern, Slab, Surface, contrast};

/// The board, and the table's top that it lies on.
pub fn make(dice: &mut Dice, quirks: &[Quirk]) -> (Board, Surface) {
    let has = |quirk| quirks.contains(&quirk);
    let size = size(dice, quirks);
    let mut board = Board::bare(size, ruling::courses(dice, quirks, size));
    if !has(Quirk::Tabletop) {
        let (surface, thickness) = material(dice, quirks);
        (board.surface, board.thickness) = (Some(surface), thickness);
    }
    let ground = ground(dice, quirks, &board);
    if has(Quirk::Poster) {
        board.margin = dice.between(3.0, 6.0);
    }
    if has(Quirk::HandCut) {
        board.cut = Cut { waver: dice.between(0.15, 0.4), shift: dice.place(Vec2::splat(900.0), 0.0), corner: 0.0 };
    }
    if has(Quirk::Rounded) {
        board.cut.corner = dice.between(1.5, 4.0);
        (0..2 + dice.below(3)).for_each(|_| ornament::knot(dice, &mut board));
    }
    if has(Quirk::Tray) {
        add_rim(dice, &mut board);
    }
    if has(Quirk::Taped) || has(Quirk::Folding) {
        add_seam(dice, &mut board, has(Quirk::Folding));
    }
    if has(Quirk::Decorated) {
        ornament::decorate(dice, &mut board);
    }
    if has(Quirk::Stained) {
        (0..2 + dice.below(3)).for_each(|_| ornament::stain(dice, &mut board));
    }
    ruling::draw(dice, quirks, &mut board);
    (board, ground)
}

fn size(dice: &mut Dice, quirks: &[Quirk]) -> Vec2 {
    let other = quirks.iter().find_map(|quirk| match quirk {
        Quirk::OtherSize => Some(dice.pick(&[(26.0, 40.0), (35.0, 50.0), (25.0, 35.0), (30.0, 48.0), (32.0, 40.0)])),
        Quirk::Square => Some(dice.pick(&[(36.0, 36.0), (40.0, 40.0), (35.0, 38.0)])),
        Quirk::Long => Some(dice.pick(&[(22.0, 48.0), (20.0, 50.0), (24.0, 52.0)])),
        _ => None,
    });
    other.unwrap_or((30.0, 42.0)).into()
}

/// Its surface and thickness.
fn material(dice: &mut Dice, quirks: &[Quirk]) -> (Surface, f32) {
    let has = |any: &[Quirk]| any.iter().any(|quirk| quirks.contains(quirk));
    let kind = match dice.below(4) {
        _ if has(&[Quirk::Dark]) => return (Surface::new(dice, Pattern::Wood, &DARK_WOOD), dice.between(0.4, 1.8)),
        _ if has(&[Quirk::Rounded, Quirk::Folding, Quirk::Tray]) => 2,
        _ if has(&[Quirk::Taped, Quirk::Poster]) => 0,
        kind if has(&[Quirk::HandCut]) => kind % 2,
        kind => kind,
    };
    match kind {
        0 => (Surface::new(dice, Pattern::Paper, &[0xe6_e0d0, 0xe0_e0e0, 0xe0_d0b0]), 0.03),
        1 => (Surface::new(dice, Pattern::Cardboard, &[0xd8_a870, 0xc0_9868]), dice.between(0.1, 0.4)),
        _ => (Surface::new(dice, Pattern::Wood, &LIGHT_WOOD), dice.between(0.4, 1.8)),
    }
}

fn ground(dice: &mut Dice, quirks: &[Quirk], board: &Board) -> Surface {
    /// The least contrast between the board and the table.
    const STANDS_OUT: f32 = 0.18;
    loop {
        let print = dice.pick(&[Pattern::Dots, Pattern::Gingham, Pattern::Stripes]);
        let ground = match dice.below(3) {
            _ if quirks.contains(&Quirk::Tabletop) => Surface::new(dice, Pattern::Wood, &[0xb8_8858, 0xd0_b890]),
            _ if quirks.contains(&Quirk::Cloth) => Surface::new(dice, print, &[0xc0_bcb4, 0xa0_a0a0, 0x70_7078]),
            0 => Surface::new(dice, Pattern::Cloth, &[0x30_4878, 0x38_6848, 0x78_3034, 0xb0_b0a8]),
            1 => Surface::new(dice, Pattern::Wood, &[0x68_4030, 0xa0_6c40, 0x48_3028, 0xd0_b890]),
            _ => Surface::new(dice, Pattern::Stone, &[0x60_6460, 0xa8_a090, 0x40_4448]),
        };
        if contrast(ground.colour, board.colour()) > STANDS_OUT {
            return ground.laid(dice.within(0.4), 1.0);
        }
    }
}

fn add_rim(dice: &mut Dice, board: &mut Board) {
    let (width, height, middle) = (dice.between(1.0, 1.8), dice.between(0.7, 1.4), board.size / 2.0);
    let wood = Surface::new(dice, Pattern::Cardboard, &[0xd8_b478, 0xa8_7040, 0x8c_5830]);
    board.margin = width;
    board.load.extend([Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(|side| {
        let pose = Affine2::from_translation(middle + side * (middle + width / 2.0));
        let half_size = side.abs() * width / 2.0 + side.perp().abs() * (middle + width);
        Slab::new(pose, half_size, (0.0, height), wood.clone())
    }));
}

/// A joint across the middle, with two hinges or under clear tape.
fn add_seam(dice: &mut Dice, board: &mut Board, is_hinged: bool) {
    let (middle, skew) = (board.size.y / 2.0, if is_hinged { 0.0 } else { dice.within(0.15) });
    let ends = [Vec2::new(-board.margin, middle - skew), Vec2::new(board.size.x + board.margin, middle + skew)];
    let between = |pen: Mark, from: f32, to: f32| pen.line(ends[0].lerp(ends[1], from), ends[0].lerp(ends[1], to));
    if is_hinged {
        board.ornaments.push(between(Mark::pen(0x30_2014, dice.between(0.08, 0.2), 0.9), 0.0, 1.0));
        let brass = Mark::pen(0xb8_9038, dice.between(0.5, 1.2), 1.0);
        board.ornaments.extend([between(brass, 0.17, 0.28), between(brass, 0.72, 0.83)]);
    } else {
        board.ornaments.push(between(Mark::pen(0x60_5848, 0.05, dice.between(0.4, 0.8)), 0.0, 1.0));
        board.ornaments.push(between(Mark::pen(0xc8_b070, 1.9, dice.between(0.15, 0.4)), 0.0, 1.0));
    }
}
