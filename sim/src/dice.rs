use std::f32::consts::TAU;

use glam::Vec2;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

/// What a run of dice decides. Each has its own stream, so that a seed keeps its table when the play changes.
#[derive(Clone, Copy)]
pub enum Topic {
    Plan,
    Table,
    Layout,
    Play,
    Grain,
    Quirks,
}

/// Seeded chance.
pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64, topic: Topic) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(topic as u64);
        Self(generator)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    /// Anything from `-reach` to `reach`.
    pub fn within(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.between(0.0, 1.0) < share
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count as u32) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        rand::seq::SliceRandom::shuffle(items, &mut self.0);
    }

    pub fn normal(&mut self) -> f32 {
        self.0.sample(StandardNormal)
    }

    pub fn angle(&mut self) -> f32 {
        self.between(0.0, TAU)
    }

    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.angle())
    }

    /// A place in the rectangle from the origin to `size`, at least `margin` inside it.
    pub fn place(&mut self, size: Vec2, margin: f32) -> Vec2 {
        Vec2::new(self.between(margin, size.x - margin), self.between(margin, size.y - margin))
    }
}
