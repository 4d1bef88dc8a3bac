//! A random table, in centimetres.

mod board;
mod coat;
mod light;
pub mod mark;
mod material;
pub mod piece;
mod solid;
pub mod things;

use glam::{Vec2, Vec3, vec2};

pub use board::{Board, Make};
use coat::Coat;
pub use light::Light;
pub use material::{Material, Textures};
pub use solid::{Ray, Solid};

use crate::chance::{between, chance, direction, perhaps, scaled, spot, varied, weighted, wooden};

pub struct Scene<'a> {
    pub textures: &'a Textures,
    pub board: Board<'a>,
    pub table: Material<'a>,
    /// What lies beyond the table's edge, which runs through a place and faces a way.
    pub beyond: Option<(Material<'a>, Vec2, Vec2)>,
    pub solids: Vec<Solid<'a>>,
    /// Centre and radius, by number.
    pub pieces: Vec<(Vec2, f32)>,
    pub light: Light,
    /// The height of a tray's rim.
    pub wall: f32,
}

impl<'a> Scene<'a> {
    /// A board of any make, or with `absent` odds of none.
    pub fn new(textures: &'a Textures, absent: f32) -> Self {
        let make = weighted(&[
            (0.46, Make::Board),
            (0.17, Make::Bordered),
            (0.09, Make::Taped),
            (0.15, Make::Tray),
            (0.13, Make::Unruled),
            (absent, Make::Absent),
        ]);
        let table =
            if make == Make::Taped && chance(0.7) { Material::board(textures) } else { Material::table(textures) };
        let board = Board::new(textures, make, &table);
        let (middle, way) = (board.size / 2.0, direction());
        let beyond = chance(0.3).then(|| (Material::table(textures), middle + way * between(27.0, 45.0), way));
        let mut scene = Self {
            textures,
            board,
            table,
            beyond,
            solids: Vec::new(),
            pieces: Vec::new(),
            light: Light::new(middle, 25.0),
            wall: 0.0,
        };
        if make == Make::Tray {
            scene.build_tray();
        }
        scene
    }

    fn build_tray(&mut self) {
        let (size, half) = (self.board.size, between(0.3, 1.1));
        // A tray of one wood shows its wall by shade alone.
        let own = varied(self.board.material.colour, scaled(0.03, 0.25));
        let coat = Coat::new(self.textures, weighted(&[(1.0, wooden()), (2.0, own)]));
        self.wall = between(0.6, 2.2);
        for (way, span, out) in [(Vec2::X, size.x, size.y), (Vec2::Y, size.y, size.x)] {
            for side in [-1.0, 1.0] {
                let centre = size / 2.0 + way.perp() * side * (out / 2.0 + half);
                self.solids.push(Solid::block(
                    centre,
                    way,
                    vec2(span / 2.0 + 2.0 * half, half),
                    [-self.board.thickness, self.wall],
                    coat,
                ));
            }
        }
    }

    /// The height at which a thing stands at `place`.
    pub fn ground(&self, place: Vec2) -> f32 {
        if self.board.outside(place) < 0.0 { 0.0 } else { -self.board.thickness }
    }

    pub fn make(&self, radius: f32) -> piece::Make<'a> {
        piece::Make::new(self.textures, radius, self.board.material.colour)
    }

    /// Stands a piece at `centre`, if there is room.
    pub fn stand(&mut self, make: &piece::Make<'a>, centre: Vec2) {
        let is_clear =
            self.pieces.iter().all(|&(other, radius)| other.distance(centre) > 0.995 * (radius + make.radius));
        let outside = self.board.outside(centre);
        if is_clear
            && (outside < -0.3 * make.radius || outside > make.radius)
            && self
                .solids
                .iter()
                .all(|solid| solid.piece.is_some() || solid.heights[0] > 0.0 || solid.aside(centre) > make.radius)
        {
            self.solids.extend(make.solids(self.textures, centre, self.ground(centre), Some(self.pieces.len())));
            self.pieces.push((centre, make.radius));
        }
    }

    /// Stands a piece against one of the others, or nearly.
    pub fn stand_beside(&mut self, make: &piece::Make<'a>, other: usize) {
        let Some(&(centre, radius)) = self.pieces.get(other) else { return };
        self.stand(make, centre + direction() * (radius + make.radius + perhaps(0.6, between(0.0, 0.8))));
    }

    /// Tries so many pieces of two makes in a box, many of them touching.
    pub fn strew(&mut self, count: usize, low: Vec2, high: Vec2) {
        let makes = [self.make(piece::any_radius()), self.make(piece::any_radius())];
        for _ in 0..count {
            let make =
                if chance(0.2) { self.make(piece::any_radius()) } else { makes[usize::from(chance(0.3))].fellow() };
            if self.pieces.is_empty() || chance(0.55) {
                self.stand(&make, spot(low, high));
            } else {
                self.stand_beside(&make, fastrand::usize(..self.pieces.len()));
            }
        }
    }

    pub fn reach_to(&mut self, tip: Vec3) {
        self.solids.extend(things::hand(self.textures, tip));
    }
}
