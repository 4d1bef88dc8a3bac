//! What the pieces stand on: the board with its grain, lines and drawings, and the table beyond its edge.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::decoy::Decoy;
use super::paint;
use crate::dice::Dice;
use crate::draw::Ray;
use crate::scene::{Board, Footprint, Mark, Pattern, Surface, Tier, colour, ease, noise};

/// Centimetres round the middle of a lesson within which things are drawn.
const NEAR: f32 = 8.0;

pub struct Underlay {
    pub board: Board,
    face: Surface,
    /// A second, finer grain, and how strongly each of the two shows.
    fibre: Surface,
    figure: Vec2,
    /// How much more the grain darkens green and blue than red.
    staining: Vec3,
    /// Each knot's place, its radii and its darkness.
    knots: Vec<(Vec2, Vec2, f32)>,
    decoys: Vec<Decoy>,
    table: Surface,
    /// The brightness of the board's side.
    side: f32,
    /// The middles and radii of the rings that pieces start on.
    pub rings: Vec<(Vec2, f32)>,
}

impl Underlay {
    /// A board that is richly drawn on round a place of it, and that place.
    pub fn random(dice: &mut Dice) -> (Self, Vec2) {
        let mut board = Board::random(dice, Tier::Home);
        let middle = dice.place(board.size, 3.0);
        let pattern = dice.pick(&[
            Pattern::Wood,
            Pattern::Wood,
            Pattern::Wood,
            Pattern::Paper,
            Pattern::Cardboard,
            Pattern::Stone,
        ]);
        let mut face = Surface::new(dice, pattern, &[0]).laid(dice.within(0.2), dice.scaled(0.3, 1.6));
        face.colour = if dice.chance(0.75) { board.colour() * paint::tint(dice, 0.25) } else { paint::any(dice) };
        let fibre = dice.pick(&[Pattern::Wood, Pattern::Wood, Pattern::Cloth, Pattern::Stone]);
        let mut fibre = Surface::new(dice, fibre, &[0]).laid(dice.within(0.2), dice.scaled(0.15, 0.7));
        fibre.colour = Vec3::ONE;
        let patterns =
            [Pattern::Planks, Pattern::Stone, Pattern::Cloth, Pattern::Dots, Pattern::Gingham, Pattern::Stripes];
        let pattern = dice.pick(&patterns);
        let mut table = Surface::new(dice, pattern, &[0]).laid(dice.angle(), dice.scaled(0.6, 1.4));
        table.colour = paint::any(dice);

        let near = |dice: &mut Dice| middle + Vec2::new(dice.within(NEAR), dice.within(NEAR));
        let knots = if dice.chance(0.25) { 1 + dice.below(2) } else { 0 };
        let knots = (0..knots).map(|_| {
            let radii = Vec2::new(1.0, dice.scaled(0.6, 2.2)) * dice.scaled(0.3, 1.5);
            (near(dice), radii, dice.between(0.2, 0.75))
        });
        let knots = knots.collect();
        let (pen, mut rings) = (board.marks[0], Vec::new());
        for _ in 0..dice.pick(&[0, 0, 0, 1, 2, 3]) {
            let ring = (near(dice), dice.pick(&[1.1, 1.1, 2.1]) * dice.between(0.85, 1.2));
            board.marks.push(pen.ring(ring.0, ring.1));
            rings.push(ring);
        }
        for _ in 0..dice.pick(&[0, 0, 1, 2, 4]) {
            let at = near(dice);
            board.marks.extend(drawing(dice, pen, at));
        }
        board.marks.retain(|mark| mark.is_within(4.0 * NEAR, middle));
        let figure = Vec2::new(dice.between(0.2, 1.7), dice.between(-0.5, 1.3).max(0.0));
        let staining = Vec3::new(0.0, 0.4, 1.0) * dice.between(0.0, 0.7) + 1.0;
        (
            Self {
                board,
                face,
                fibre,
                figure,
                staining,
                knots,
                decoys: Vec::new(),
                table,
                side: dice.between(0.25, 0.9),
                rings,
            },
            middle,
        )
    }

    /// Adds a decoy or a drawing at a place, for a camera that looks `away`.
    pub fn deceive(&mut self, dice: &mut Dice, at: Vec2, away: Vec2) {
        match self.board.marks.first().copied().filter(|_| dice.chance(0.3)) {
            Some(pen) => self.board.marks.extend(drawing(dice, pen, at)),
            None => self.decoys.push(Decoy::random(dice, at, away)),
        }
    }

    pub fn colour(&self) -> Vec3 {
        self.face.colour
    }

    /// Whether `place` is on the board's face.
    pub fn holds(&self, place: Vec2) -> bool {
        ((place - self.board.size / 2.0).abs() - self.board.size / 2.0).max_element() < self.board.margin
    }

    pub fn marks_near(&self, place: Vec2, reach: f32) -> Vec<Mark> {
        self.board.marks.iter().filter(|mark| mark.is_within(reach, place)).copied().collect()
    }

    /// The colour that `ray` meets, where only `marks` are near.
    pub fn at(&self, ray: Ray, pixel: Footprint, marks: &[Mark]) -> Vec3 {
        let (place, width) = (ray.foot, pixel.width());
        if !self.holds(place) {
            let below = ray.at(-self.board.thickness);
            return if self.holds(below) {
                self.face.at(below, width) * self.side
            } else {
                self.table.at(below, width)
            };
        }
        let grains = Vec2::new(self.face.at(place, width).y / self.face.colour.y, self.fibre.at(place, width).y) - 1.0;
        let mut grain = grains.dot(self.figure);
        for &(middle, radii, darkness) in &self.knots {
            let out = ((place - middle) / radii).length();
            if out < 2.5 {
                let out = out + 0.15 * noise(2.0 * place.x, 2.0 * place.y);
                grain -= darkness * (ease(3.0 - 2.5 * out) + 0.25 * ease(2.3 - out) * (9.0 * out).sin());
            }
        }
        let bare = self.face.colour * (self.staining * grain).exp();
        let bare = self.decoys.iter().fold(bare, |ground, decoy| decoy.over(ground, place));
        let marks = marks.iter().filter(|mark| mark.is_within(width, place));
        marks.fold(bare, |seen, mark| seen.lerp(mark.colour, mark.cover(place, pixel)))
    }
}

/// Something drawn at `at` that could pass for a piece, or hide the edge of one.
fn drawing(dice: &mut Dice, pen: Mark, at: Vec2) -> Vec<Mark> {
    let size = dice.scaled(0.7, 2.2);
    let crayon =
        Mark { colour: paint::any(dice), opacity: dice.between(0.45, 1.0), half_width: dice.scaled(0.03, 0.15), ..pen };
    let way = dice.direction();
    match dice.below(7) {
        kind @ 0..3 => {
            let yellow = colour(dice.pick(&[0xe8_b820, 0xf0_a010, 0xf0_d830])) * paint::tint(dice, 0.2);
            let crayon = if kind < 2 { Mark { colour: yellow, ..crayon } } else { crayon };
            let count = if kind == 2 || dice.chance(0.15) { 0 } else { 7 + dice.below(7) };
            let (from, to) = (dice.between(1.0, 1.4), dice.between(1.6, 2.1));
            let rays = (0..count).map(|ray| Vec2::from_angle(ray as f32 * TAU / count as f32).rotate(way) * size);
            let rays = rays
                .map(|ray| Mark { half_width: 0.6 * crayon.half_width, ..crayon }.line(at + ray * from, at + ray * to));
            rays.chain([Mark { half_width: size, ..crayon }.line(at, at)]).collect()
        }
        3 => {
            let green = colour(0x30_8040) * paint::tint(dice, 0.5);
            let crayon = Mark {
                colour: if dice.chance(0.7) { green } else { crayon.colour },
                half_width: 0.09 * size,
                ..crayon
            };
            let bough = |row: usize| {
                let reach = way.perp() * (row % 5 + row / 5 * 2) as f32 * 0.11 * size;
                let middle = at + way * (row as f32 - 7.0) * 0.15 * size;
                crayon.line(middle - reach, middle + reach)
            };
            (0..15).map(bough).collect()
        }
        4 => {
            let eye = |side: f32| crayon.ring(at + (way * 0.3 + way.perp() * 0.35 * side) * size, 0.1 * size);
            let mouth = [-1.0, 1.0].map(|side| at + (way.perp() * side - way) * 0.35 * size);
            vec![crayon.ring(at, size), eye(-1.0), eye(1.0), crayon.line(mouth[0], mouth[1])]
        }
        5 => vec![pen.line(at - way * 40.0, at + way * 40.0), pen.ring(at + way.perp() * 6.0, dice.between(4.0, 10.0))],
        _ => {
            let crayon = Mark { half_width: dice.scaled(0.05, 0.4), ..crayon };
            let stroke = |dice: &mut Dice| crayon.line(at + dice.direction() * size, at + dice.direction() * size);
            (0..2 + dice.below(5)).map(|_| stroke(dice)).collect()
        }
    }
}
