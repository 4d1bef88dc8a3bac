use std::f32::consts::TAU;

use glam::{Affine2, Vec2, Vec3};
use sonor_core::{BoardSize, Field};

use super::surface::Pattern;
use super::{BRIGHT, Course, Cut, Mark, Slab, Surface, Tier};
use crate::dice::Dice;

/// A board as a family made it. Its places are the field's.
#[derive(Clone, Debug)]
pub struct Board {
    pub size: Vec2,
    /// Lines I, II and III.
    pub lines: [Course; 3],
    /// How far the board reaches beyond a drawn border.
    pub margin: f32,
    pub thickness: f32,
    /// What it is made of. The floor game has only its marks.
    pub surface: Option<Surface>,
    pub cut: Cut,
    /// The paints before, between and beyond the lines.
    pub zones: Option<[Vec3; 4]>,
    /// Its ruling, which stops at the field's edge.
    pub marks: Vec<Mark>,
    /// What lies under the ruling, and may reach into the margin.
    pub ornaments: Vec<Mark>,
    /// What stands on it and is no piece.
    pub load: Vec<Slab>,
}

const CLASSIC: [f32; 3] = [9.0, 18.0, 38.0];
const TRADITIONAL: [f32; 3] = [22.0, 31.0, 40.0];
pub const LIGHT_WOOD: [u32; 3] = [0xd8_b478, 0xc0_9860, 0xb8_a078];
pub const DARK_WOOD: [u32; 3] = [0x6c_442c, 0x58_3c30, 0x7c_4430];

impl Board {
    pub fn random(dice: &mut Dice, tier: Tier) -> Self {
        let plain = tier == Tier::Plain;
        let dark = !plain && dice.chance(0.22);
        let (surface, thickness) = match dice.below(4) {
            _ if dark => (Surface::new(dice, Pattern::Wood, &DARK_WOOD), dice.between(0.4, 2.0)),
            0 => (Surface::new(dice, Pattern::Paper, &[0xe6_e0d0, 0xe0_e0e0, 0xe0_d0b0]), 0.03),
            1 => (Surface::new(dice, Pattern::Cardboard, &[0xd8_a870, 0xc0_9868]), dice.between(0.1, 0.4)),
            _ => (Surface::new(dice, Pattern::Wood, &LIGHT_WOOD), dice.between(0.4, if plain { 1.0 } else { 2.2 })),
        };
        let pen = match dice.below(3) {
            _ if dark => Mark::pen(0xe8_e0cc, dice.between(0.12, 0.3), 1.0),
            0 if !plain => Mark::pen(0x40_4044, dice.between(0.06, 0.1), 0.8),
            1 => Mark::pen(dice.pick(&[0x20_2878, 0x20_2020]), dice.between(0.1, 0.16), 1.0),
            _ => Mark::pen(dice.pick(&[0x18_1818, 0x28_3080, 0x70_1c18]), dice.between(0.16, 0.3), 1.0),
        };
        let traditional = !plain && dice.chance(0.35);
        let slip = if plain { 0.04 } else { 0.2 };
        let mut board =
            Self::ruled(dice, Vec2::new(30.0, 42.0), if traditional { TRADITIONAL } else { CLASSIC }, slip, pen);
        (board.surface, board.thickness) = (Some(surface), thickness);
        if !plain && dice.chance(0.3) {
            board.margin = dice.between(1.0, 2.5);
            board.draw_border(pen);
        }
        if traditional {
            board.draw_rings(pen);
        }
        if dice.chance(0.5) {
            board.draw_numerals(pen);
        }
        if !plain && dice.chance(0.3) {
            (0..=dice.below(5)).for_each(|_| board.doodle(dice));
        }
        board
    }

    /// The floor game's field, taped or chalked.
    pub fn floor(dice: &mut Dice, dark_ground: bool) -> Self {
        let tape = if dark_ground { dice.pick(&[0xf0_ece0, 0xf0_d840]) } else { dice.pick(&[0x28_3480, 0x20_2020]) };
        let pen = Mark::pen(tape, dice.between(3.5, 5.0), dice.between(0.85, 1.0));
        let mut board = Self::ruled(dice, Vec2::new(450.0, 630.0), CLASSIC.map(|y| y * 15.0), 1.5, pen);
        board.draw_border(pen);
        board
    }

    fn ruled(dice: &mut Dice, size: Vec2, ruling: [f32; 3], slip: f32, pen: Mark) -> Self {
        let lines = ruling.map(|y| y + dice.within(slip) + Vec2::new(dice.within(slip), dice.within(slip)) / 2.0);
        let marks = lines.iter().map(|line| pen.line(Vec2::new(0.0, line.x), Vec2::new(size.x, line.y))).collect();
        Self { marks, ..Self::bare(size, lines.map(|line| Course::straight(size.x, line.x, line.y))) }
    }

    /// A field on which nothing is drawn yet.
    pub fn bare(size: Vec2, lines: [Course; 3]) -> Self {
        let (marks, ornaments, load, cut) = (Vec::new(), Vec::new(), Vec::new(), Cut::default());
        Self { size, lines, margin: 0.0, thickness: 0.0, surface: None, cut, zones: None, marks, ornaments, load }
    }

    pub fn draw_border(&mut self, pen: Mark) {
        let corners = self.corners(0.0);
        self.marks.extend((0..4).map(|side| pen.line(corners[side], corners[(side + 1) % 4])));
    }

    /// The traditional ruling's two idle lines, start rings and arcs.
    fn draw_rings(&mut self, pen: Mark) {
        self.marks.extend([2.4, 6.4].map(|y| pen.line(Vec2::new(0.0, y), Vec2::new(self.size.x, y))));
        for place in 0..5 {
            let start = Vec2::new(1.8 + 6.6 * place as f32, 1.2);
            self.marks.extend([pen.ring(start, 1.1), pen.ring(start, 5.2)]);
        }
        let start = Vec2::new(15.0, 39.8);
        self.marks.extend([pen.ring(start, 2.1), pen.ring(start, 10.0)]);
    }

    pub fn draw_numerals(&mut self, pen: Mark) {
        for (index, line) in self.lines.iter().enumerate() {
            let foot = |stroke: usize| Vec2::new(1.0 + 0.45 * stroke as f32, line.y_at(0.0) - 0.5);
            self.marks.extend((0..=index).map(|stroke| pen.line(foot(stroke), foot(stroke) - 1.3 * Vec2::Y)));
        }
    }

    /// A child's sun, fir tree or face in crayon, about as large as a piece.
    pub fn doodle(&mut self, dice: &mut Dice) {
        let (at, size) = (dice.place(self.size, 3.5), dice.between(0.9, 1.8));
        let crayon = |code, width| Mark::pen(code, width, 0.75);
        match dice.below(3) {
            0 => {
                self.marks.push(crayon(0xe8_b820, 2.0 * size).line(at, at));
                let rays = (0..9).map(|ray| Vec2::from_angle(ray as f32 * TAU / 9.0) * size);
                self.marks.extend(rays.map(|ray| crayon(0xe8_b820, 0.15).line(at + ray * 1.2, at + ray * 1.8)));
            }
            1 => self.marks.extend((0..9).map(|bough| {
                let reach = Vec2::new((bough % 3 + bough / 3 + 1) as f32 * 0.16, 0.0) * size;
                let middle = at + Vec2::Y * (bough as f32 - 4.0) * 0.25 * size;
                crayon(0x30_8040, 0.3 * size).line(middle - reach, middle + reach)
            })),
            _ => {
                let (pen, eye) = (crayon(dice.pick(&BRIGHT), 0.18), Vec2::new(0.35, -0.3) * size);
                let other_eye = eye * Vec2::new(-1.0, 1.0);
                self.marks.extend([pen.ring(at, size), pen.ring(at + eye, 0.1), pen.ring(at + other_eye, 0.1)]);
                self.marks.push(pen.line(at - eye, at - other_eye));
            }
        }
    }

    /// The corners of the field grown by `margin`, clockwise from the origin.
    pub fn corners(&self, margin: f32) -> [Vec2; 4] {
        [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| corner * (self.size + 2.0 * margin) - margin)
    }

    pub fn slab(&self, table_from_board: Affine2) -> Option<Slab> {
        let table_from_slab = table_from_board * Affine2::from_translation(self.size / 2.0);
        let half_size = self.size / 2.0 + self.margin;
        let slab = Slab::new(table_from_slab, half_size, (-self.thickness, 0.0), self.surface.clone()?);
        Some(Slab { cut: self.cut, ..slab })
    }

    pub fn colour(&self) -> Vec3 {
        self.surface.as_ref().map_or(Vec3::ZERO, |surface| surface.colour)
    }

    pub fn field(&self) -> Field {
        Field {
            size: BoardSize { width: self.size.x.into(), length: self.size.y.into() },
            lines: self.lines.each_ref().map(Course::ruled),
        }
    }
}
