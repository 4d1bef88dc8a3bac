use std::sync::LazyLock;

use glam::Vec2;
use glam::Vec3;

use super::{colour, ease};
use crate::dice::{Dice, Topic};

/// Random values from -1 to 1 on a grid that repeats after 256 cells each way.
static LATTICE: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let mut dice = Dice::new(0, Topic::Grain);
    (0..256 * 256).map(|_| dice.within(1.0)).collect()
});

/// Smooth noise with features one unit across.
#[inline]
pub fn noise(x: f32, y: f32) -> f32 {
    let lattice = &LATTICE[..256 * 256];
    let ((column, across), (row, down)) = (split(x), split(y));
    let at = |column: usize, row: usize| lattice[(row & 255) << 8 | column & 255];
    let (across, down) = (across * across * (3.0 - 2.0 * across), down * down * (3.0 - 2.0 * down));
    let along = |row| at(column, row) + (at(column + 1, row) - at(column, row)) * across;
    along(row) + (along(row + 1) - along(row)) * down
}

/// The cell that `x` lies in and how far into it. Shifting and truncating is much quicker than `floor`.
#[inline]
fn split(x: f32) -> (usize, f32) {
    let shifted = (x + 8192.0).abs();
    let cell = shifted as i32;
    (cell as usize, shifted - cell as f32)
}

/// How far `x` lies from the middle of its stretch of length `period`.
#[inline]
fn off_middle(x: f32, period: f32) -> f32 {
    (split(x / period).1 - 0.5).abs() * period
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    Paper,
    Cardboard,
    Wood,
    Planks,
    Stone,
    Cloth,
    Dots,
    Gingham,
    Stripes,
}

/// A material, drawn from noise.
#[derive(Clone, Debug)]
pub struct Surface {
    pattern: Pattern,
    pub colour: Vec3,
    accent: Vec3,
    /// The size of a printed pattern's repeat.
    period: f32,
    /// How strongly the grain shows.
    figure: f32,
    /// Turns and shrinks the pattern.
    turn: Vec2,
    shift: Vec2,
}

impl Surface {
    pub fn new(dice: &mut Dice, pattern: Pattern, colours: &[u32]) -> Self {
        Self {
            pattern,
            colour: colour(dice.pick(colours)) * dice.between(0.85, 1.1),
            accent: colour(dice.pick(&[0x28_3c8c, 0xa0_282c, 0x2c_6e48, 0x50_6ebe])),
            period: dice.between(2.5, 7.0),
            figure: dice.between(0.5, 1.2),
            turn: dice.pick(&[Vec2::X, Vec2::X, Vec2::Y]),
            shift: dice.place(Vec2::splat(200.0), 0.0),
        }
    }

    /// The same material lying askew, with its pattern `scale` times as large.
    pub fn laid(mut self, angle: f32, scale: f32) -> Self {
        self.turn = self.turn.rotate(Vec2::from_angle(angle)) / scale;
        self
    }

    /// The colour at `place`, as a pixel `pixel` cm across sees it.
    #[inline]
    pub fn at(&self, place: Vec2, pixel: f32) -> Vec3 {
        let (Vec2 { x, y }, pixel) = (self.turn.rotate(place) + self.shift, pixel * self.turn.length());
        // Detail finer than a pixel would alias, so it fades away instead.
        let fine = |across: f32, along: f32| noise(x * across, y * along) * (1.4 - pixel * across).clamp(0.0, 1.0);
        let inside = |distance: f32| (0.5 - distance / pixel).clamp(0.0, 1.0);
        let band = |x: f32| inside(off_middle(x, self.period) - self.period / 4.0);
        let weave = || 0.12 * fine(9.0, 1.5) + 0.08 * fine(3.0, 8.0);
        let (grain, print) = match self.pattern {
            Pattern::Paper => (0.02 * noise(x * 0.2, y * 0.2) + 0.03 * fine(7.0, 7.0), 0.0),
            Pattern::Cardboard => (0.08 * noise(x * 0.3, y * 0.25) + 0.06 * fine(3.0, 0.02), 0.0),
            Pattern::Wood => (wood(x, y) + 0.13 * fine(8.0, 0.6), 0.0),
            Pattern::Planks => {
                let width = 3.0 * self.period;
                let plank = split(x / width).0 as f32;
                let seam = inside(width / 2.0 - off_middle(x, width) - 0.06);
                (0.6 * wood(x, y + 37.0 * plank) + 0.15 * noise(plank, 0.0) - 0.6 * seam, 0.0)
            }
            Pattern::Stone => {
                (0.25 * noise(x * 0.08, y * 0.1) + 0.13 * noise(x * 0.4, y * 0.33) + 0.1 * fine(4.0, 4.0), 0.0)
            }
            Pattern::Cloth => (weave(), 0.0),
            Pattern::Dots => {
                let from_dot = Vec2::new(off_middle(x, 1.5 * self.period), off_middle(y, 1.5 * self.period));
                (weave(), inside(from_dot.length() - self.period / 4.0))
            }
            Pattern::Gingham => (weave(), 0.48 * (band(x) + band(y))),
            Pattern::Stripes => (weave(), 0.8 * band(x)),
        };
        self.colour.lerp(self.accent, print) * (1.0 + grain * self.figure)
    }
}

/// Growth rings that wander along the grain, and now and then a knot.
#[inline]
fn wood(x: f32, y: f32) -> f32 {
    let wander = noise(x * 0.16, y * 0.03);
    let ring = split(x * 0.7 + 3.0 * wander + 0.2 * noise(x * 1.1, y * 0.2)).1;
    let late_wood = ease(ring / 0.8) - ease((ring - 0.8) / 0.2);
    let knot = Vec2::new(off_middle(x, 23.0), 0.7 * off_middle(y + x, 47.0)).length();
    0.1 + 0.1 * wander - 0.28 * late_wood * late_wood - 0.45 * ease(1.6 - knot * 2.4)
}
