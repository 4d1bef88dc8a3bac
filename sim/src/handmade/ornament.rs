//! What is on a board besides its lines, and is no piece.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::dice::Dice;
use crate::scene::{BRIGHT, Board, Mark};

/// A knot of about a piece's size: rings that darken toward the heart.
pub fn knot(dice: &mut Dice, board: &mut Board) {
    let (at, radius) = (dice.place(board.size, 2.5), dice.between(0.7, 1.7));
    let (stretch, depth) = (dice.direction() * dice.between(0.0, 0.3) * radius, dice.between(0.15, 0.4));
    board.ornaments.extend([1.0, 0.85, 0.7, 0.55, 0.4, 0.2].map(|share| {
        Mark::pen(0x50_2c14, 2.0 * radius * share, depth).line(at - stretch * share, at + stretch * share)
    }));
}

/// The ring that a wet mug or glass leaves.
pub fn stain(dice: &mut Dice, board: &mut Board) {
    let pen = Mark::pen(0x60_3c1c, dice.between(0.1, 0.35), dice.between(0.25, 0.6));
    board.ornaments.push(pen.ring(dice.place(board.size, 3.0), dice.between(1.5, 4.0)));
}

/// Zigzags along the sides, flowers, a hatched pond, a word and a child's drawings.
pub fn decorate(dice: &mut Dice, board: &mut Board) {
    let crayon = |dice: &mut Dice| Mark::pen(dice.pick(&BRIGHT[..8]), dice.between(0.12, 0.22), 0.85);
    let (size, pen, pitch) = (board.size, crayon(dice), dice.between(0.7, 1.1));
    for x in [0.9, size.x - 0.9] {
        let corners =
            (0..(size.y / pitch) as u8).map(|turn| Vec2::new(x - 0.5 + f32::from(turn % 2), f32::from(turn) * pitch));
        board.ornaments.extend(pen.path(corners));
    }
    for _ in 0..2 + dice.below(3) {
        let (at, petal, pen) = (dice.place(size, 4.0), dice.between(0.4, 0.7), crayon(dice));
        let petals = (0..6u8).map(|turn| at + Vec2::from_angle(f32::from(turn) * TAU / 6.0) * 1.8 * petal);
        board.ornaments.extend(petals.map(|centre| pen.ring(centre, petal)));
        board.ornaments.push(Mark::pen(0xe8_c030, 1.6 * petal, 0.85).line(at, at));
    }
    let (at, along, pen) = (dice.place(size, 6.0), dice.pick(&[Vec2::X, Vec2::Y]), crayon(dice));
    let strokes = (0..20u8).map(|stroke| at + along.perp() * 0.25 * f32::from(stroke) + along * dice.within(0.3));
    board.ornaments.extend(strokes.map(|middle| pen.line(middle - 2.0 * along, middle + 2.0 * along)));
    let (at, pen) = (Vec2::new(dice.between(0.2, 0.5) * size.x, dice.between(3.0, 6.0)), crayon(dice));
    board.ornaments.extend(pen.path(handwriting(dice, at)));
    (0..=dice.below(3)).for_each(|_| board.doodle(dice));
}

/// A word in the margin at each end.
pub fn caption(dice: &mut Dice, board: &mut Board) {
    for y in [-board.margin / 2.0, board.size.y + board.margin / 2.0] {
        let pen = Mark::pen(dice.pick(&[0xb0_2824, 0x20_2020]), 0.14, 1.0);
        board.ornaments.extend(pen.path(handwriting(dice, Vec2::new(board.size.x / 3.0, y))));
    }
}

/// The loops of a joined-up word that begins `at` a place.
fn handwriting(dice: &mut Dice, at: Vec2) -> impl Iterator<Item = Vec2> + use<> {
    /// Straight parts to a letter.
    const PARTS: usize = 10;
    let heights: Vec<f32> = (0..5 + dice.below(3)).map(|_| dice.pick(&[0.4, 0.4, 0.55, 0.9])).collect();
    (0..heights.len() * PARTS).map(move |part| {
        let letters = part as f32 / PARTS as f32;
        let (sin, cos) = (letters * TAU).sin_cos();
        at + Vec2::new(1.2 * letters + 0.45 * sin, 0.5 + heights[part / PARTS] * (cos - 1.0))
    })
}
