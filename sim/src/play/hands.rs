//! A player at a table who does as told, one thing at a time, for matches whose steps aren't known beforehand.

use glam::Vec2;
use image::RgbImage;
use sonor_core::{Point, Side};

use super::stage::Stage;
use crate::Plan;
use crate::dice::{Dice, Topic};
use crate::draw::Renderer;
use crate::scene::{Table, point};

/// Hands that move pieces on a drawn table, and the camera that films them. They know no rules.
pub struct Hands<'a> {
    stage: Stage<'a>,
    table: &'a Table,
    renderer: Renderer,
    /// The tokens on the board, and where.
    standing: Vec<(usize, Vec2)>,
    fps: f64,
    filmed: u32,
}

impl Hands<'_> {
    /// Sets a table by `plan`, with an empty board, for `play` to use.
    pub fn at_table<T>(plan: &Plan, play: impl FnOnce(Hands) -> T) -> T {
        let table = Table::random(plan.seed, plan.tier, plan.picture);
        let stage = Stage::new(plan, &table, &mut Dice::new(plan.seed, Topic::Play));
        let renderer = Renderer::new(table.clone());
        play(Hands { stage, table: &table, renderer, standing: Vec::new(), fps: plan.fps, filmed: 0 })
    }

    /// Puts a further piece on the board.
    pub fn put(&mut self, side: Side, at: Point) {
        let at = Vec2::new(at.x as f32, at.y as f32);
        let is_free = |&token: &usize| {
            let is_used = self.stage.spares.contains(&token) || self.standing.iter().any(|&(used, _)| used == token);
            !is_used && self.stage.script.tokens[token].side == side
        };
        let count = self.stage.script.tokens.len();
        let token =
            (0..count).find(is_free).unwrap_or_else(|| self.stage.script.add_token(side, self.stage.beside(count)));
        self.stage.carry(side, token, self.stage.on_table(at));
        self.standing.push((token, at));
    }

    /// Steps the piece nearest to `from` with the spare, at `angle` radians, lifting whatever is in its way.
    pub fn step(&mut self, from: Point, angle: f64) {
        let Some((token, from)) = self.take_nearest(from) else { return };
        let radius = |token: usize| self.table.piece(self.stage.script.tokens[token].side).radius;
        let to = from + Vec2::from_angle(angle as f32) * (2.0 * radius(token) + 0.02);
        let is_in_the_way = |&&(other, at): &&(usize, Vec2)| at.distance(to) < radius(token) + radius(other);
        let in_the_way: Vec<Point> = self.standing.iter().filter(is_in_the_way).map(|&(_, at)| point(at)).collect();
        for at in in_the_way {
            self.lift(at);
        }
        let token = self.stage.step_with_spare(token, to);
        self.standing.push((token, to));
    }

    /// Takes the piece nearest to a place off the board.
    pub fn lift(&mut self, near: Point) {
        if let Some((token, _)) = self.take_nearest(near) {
            self.stage.carry(Side::Pursuer, token, self.stage.beside(token));
        }
    }

    /// Where the pieces on the board truly stand.
    pub fn pieces(&self) -> Vec<Point> {
        self.standing.iter().map(|&(_, at)| point(at)).collect()
    }

    /// Takes the hands away for some seconds, and gives the frames up to then that weren't given yet.
    pub fn rest(&mut self, seconds: f32) -> impl Iterator<Item = (RgbImage, f64)> {
        self.stage.pause(seconds);
        let frames = self.filmed..(f64::from(self.stage.script.now) * self.fps) as u32;
        self.filmed = frames.end;
        frames.map(|frame| {
            let time = f64::from(frame) / self.fps;
            (self.renderer.draw(self.stage.script.moment(self.table, time as f32)), time)
        })
    }

    fn take_nearest(&mut self, to: Point) -> Option<(usize, Vec2)> {
        let distance = |index: &usize| point(self.standing[*index].1).distance(to);
        let nearest = (0..self.standing.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        Some(self.standing.remove(nearest))
    }
}
