//! Close-ups of random pieces, from which vision's spotter learns what a piece looks like.
//!
//! They are far more varied than the tables, and more carefully lit, since a network learns whatever is left out.

mod camera;
mod decoy;
mod paint;
mod room;
mod stage;
mod toy;
mod underlay;

use glam::{Vec2, Vec3};
use image::RgbImage;

use crate::dice::{Dice, Topic};
use crate::draw::Ray;
use crate::scene::Footprint;
use stage::{Seen, Stage};

/// Pixels along a lesson's side, and the centimetres that one stands for.
const SIDE: usize = 128;
const PITCH: f32 = 0.12;
/// Rays along a side, and those of a row that share one list of nearby marks.
const RAYS: usize = 192;
const RUN: usize = 16;
/// The most pieces in one lesson.
const MOST_PIECES: usize = 12;

/// A part of the board as the spotter's chart lays it out: seen from the camera's side, foreshortened and upright.
struct Chart {
    eye: Vec3,
    /// The way on the board that is up in the picture.
    up: Vec2,
    /// The top left pixel's centimetres across from the camera's foot, and its foreshortened ones up.
    origin: Vec2,
}

impl Chart {
    /// A camera from overhead to very low, near or far, and a chart round `middle`.
    fn random(dice: &mut Dice, size: Vec2, middle: Vec2) -> Self {
        let ((sin, cos), up) = (dice.between(0.0, 66.0).to_radians().sin_cos(), dice.direction());
        let distance = dice.scaled(36.0, 90.0);
        let eye = (size / 2.0 - up * distance * sin).extend(distance * cos);
        let mut chart = Self { eye, up, origin: Vec2::ZERO };
        chart.origin = (chart.pixel(middle) - SIDE as f32 / 2.0) * Vec2::new(PITCH, -PITCH);
        chart
    }

    fn pixel(&self, place: Vec2) -> Vec2 {
        let way = place - self.eye.truncate();
        let flat = Vec2::new(way.dot(self.up.perp()), self.eye.z * (way.dot(self.up) / self.eye.z).asinh());
        (flat - self.origin) / Vec2::new(PITCH, -PITCH)
    }

    fn ray(&self, pixel: Vec2) -> Ray {
        let flat = self.origin + pixel * Vec2::new(PITCH, -PITCH);
        let way = self.up.perp() * flat.x + self.up * self.eye.z * (flat.y / self.eye.z).sinh();
        Ray { foot: self.eye.truncate() + way, lean: -way / self.eye.z }
    }
}

/// One close-up and its truth.
pub struct Lesson {
    picture: RgbImage,
    /// The bare board's usual levels, the camera's height, and the chart's origin.
    setting: [f32; 6],
    /// Each piece's column, row, radius, height, form, and the share of it that shows.
    pieces: Vec<[f32; 6]>,
}

impl Lesson {
    /// The lesson that `seed` gives.
    pub fn new(seed: u64) -> Self {
        Self::drawn(&mut Dice::new(seed, Topic::Lesson), false)
    }

    /// One with more that could pass for a piece: knots, drawings, and the hard shadows of pawns.
    pub fn tricky(seed: u64) -> Self {
        Self::drawn(&mut Dice::new(!seed, Topic::Lesson), true)
    }

    fn drawn(dice: &mut Dice, is_tricky: bool) -> Self {
        let (stage, chart) = Stage::random(dice, is_tricky);
        let (mut covered, mut shown) = ([0.0_f32; MOST_PIECES], [0.0_f32; MOST_PIECES]);
        let mut is_board = vec![false; SIDE * SIDE];
        let mut light = Vec::with_capacity(RAYS * RAYS);
        let step = SIDE as f32 / RAYS as f32;
        for (y, left) in (0..RAYS).flat_map(|y| (0..RAYS).step_by(RUN).map(move |left| (y, left))) {
            let place = (Vec2::new(left as f32, y as f32) + 0.5) * step - 0.5;
            let (first, across) = (chart.ray(place), chart.up.perp() * step * PITCH);
            let pixel = Footprint(across, chart.ray(place + step * Vec2::Y).foot - first.foot);
            let marks = stage
                .underlay
                .marks_near(first.foot + across * RUN as f32 / 2.0, 0.5 + across.length() * RUN as f32 / 2.0);
            for x in left..left + RUN {
                let shift = across * (x - left) as f32;
                let ray = Ray { foot: first.foot + shift, lean: first.lean - shift / chart.eye.z };
                let (colour, seen) = stage.look(ray, || stage.underlay.at(ray, pixel, &marks), &mut covered);
                match seen {
                    Seen::Piece(index) => shown[index] += 1.0,
                    Seen::Board => is_board[y * SIDE / RAYS * SIDE + x * SIDE / RAYS] = true,
                    Seen::Other => {}
                }
                light.push(colour);
            }
        }
        let picture = camera::photograph(dice, light);
        let bare = [0, 1, 2].map(|channel| {
            let board = picture.pixels().zip(&is_board).step_by(7).filter(|(_, is_board)| **is_board);
            let mut values: Vec<_> = board.map(|(pixel, _)| f32::from(pixel[channel])).collect();
            values.sort_by(f32::total_cmp);
            values.get(((0.55 * values.len() as f64).ceil() as usize).saturating_sub(1)).copied().unwrap_or(f32::NAN)
        });
        let truths = stage.pieces.iter().enumerate().map(|(index, piece)| {
            let (pixel, toy) = (chart.pixel(piece.at), &stage.toys[piece.toy]);
            let share = shown[index] / covered[index].max(1.0);
            [pixel.x, pixel.y, toy.solid.radius, toy.solid.height, f32::from(toy.form as u8), share]
        });
        let setting = [bare[0], bare[1], bare[2], chart.eye.z, chart.origin.x, chart.origin.y];
        Self { picture, setting, pieces: truths.collect() }
    }

    /// The record that the training script reads: the setting and twelve pieces as little-endian floats, with noughts
    /// for the missing pieces, then the picture's levels.
    pub fn to_bytes(&self) -> Vec<u8> {
        let pieces = self.pieces.iter().copied().chain(std::iter::repeat([0.0; 6])).take(MOST_PIECES);
        let numbers = std::iter::once(self.setting).chain(pieces).flatten();
        numbers.flat_map(f32::to_le_bytes).chain(self.picture.iter().copied()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chart_pixel_looks_at_the_place_that_it_is_the_pixel_of() {
        for seed in 0..20 {
            let place = Vec2::new(9.0, 30.0);
            let chart =
                Chart::random(&mut Dice::new(seed, Topic::Lesson), Vec2::new(30.0, 42.0), Vec2::new(12.0, 26.0));
            let ray = chart.ray(chart.pixel(place));
            assert!(
                ray.foot.distance(place) < 1e-3 && ray.at(chart.eye.z).distance(chart.eye.truncate()) < 1e-2,
                "{seed}"
            );
        }
    }

    #[test]
    fn records_have_the_size_that_the_training_script_reads_and_their_pieces_show() {
        for lesson in [Lesson::new(1), Lesson::tricky(1)] {
            assert_eq!(lesson.to_bytes().len(), 49_464);
            assert!(lesson.pieces.iter().any(|&[.., shown]| shown > 0.9));
        }
    }
}
