//! What flat surfaces look like: wood, paper, cloth and the rest.

use std::path::PathBuf;

use glam::{Mat2, Vec2, Vec3, vec3};
use image::imageops::FilterType;

use crate::chance::{
    any_colour, between, chance, direction, grey, perhaps, ramp, scaled, spot, vivid, weighted, within, wooden,
};

const SIDE: usize = 1024;
const LEVELS: usize = 8;
/// The first textures are smooth noise, and those after them are drawn grain.
const NOISES: usize = 2;
const DRAWN: usize = 6;

/// A pattern that repeats, as its difference from its mean colour, at ever coarser levels.
pub struct Texture(Vec<Vec<Vec3>>);

impl Texture {
    fn new(texels: Vec<Vec3>) -> Self {
        let mean = texels.chunks(SIDE).map(|row| row.iter().sum::<Vec3>()).sum::<Vec3>() / texels.len() as f32;
        let mut levels = vec![texels.into_iter().map(|texel| texel / mean - 1.0).collect::<Vec<_>>()];
        for level in 1..LEVELS {
            let (side, fine) = (SIDE >> level, &levels[level - 1]);
            let block = |index: usize| {
                let first = 4 * side * (index / side) + 2 * (index % side);
                (fine[first] + fine[first + 1] + fine[first + 2 * side] + fine[first + 2 * side + 1]) / 4.0
            };
            levels.push((0..side * side).map(block).collect());
        }
        Self(levels)
    }

    /// `place` and the `blur` of a sample are in texels.
    pub fn at(&self, place: Vec2, blur: f32) -> Vec3 {
        let level = ((blur * 1.3) as u32).max(1).ilog2().min(LEVELS as u32 - 1) as usize;
        let (side, texels) = (SIDE >> level, &self.0[level]);
        let place = (place + 16.0 * SIDE as f32).abs() / (1 << level) as f32;
        let (column, row) = (place.x as usize, place.y as usize);
        let texel = |x: usize, y: usize| texels[(y & (side - 1)) * side + (x & (side - 1))];
        let blend = |y: usize| texel(column, y).lerp(texel(column + 1, y), place.x - column as f32);
        blend(row).lerp(blend(row + 1), place.y - row as f32)
    }
}

pub struct Textures(Vec<Texture>);

impl Textures {
    pub fn new(photographs: &[PathBuf]) -> anyhow::Result<Self> {
        fastrand::seed(0);
        let mut textures: Vec<Texture> = (0..DRAWN).map(drawn).collect();
        for path in photographs {
            let picture = image::open(path)?.resize_exact(SIDE as u32, SIDE as u32, FilterType::Triangle).into_rgb8();
            textures.push(Texture::new(
                picture.pixels().map(|rgb| (Vec3::from(rgb.0.map(f32::from)) / 255.0).powf(2.2)).collect(),
            ));
        }
        Ok(Self(textures))
    }

    /// Smooth noise from about -1 to 1, whose features are about 1 apart.
    pub fn noise(&self, place: Vec2) -> f32 {
        5.0 * self.0[0].at(place * 8.0, 1.0).x
    }
}

/// Noise that repeats, with so many bumps each way.
fn lattice(columns: usize, rows: usize) -> impl Fn(usize) -> f32 {
    let heights: Vec<f32> = (0..columns * rows).map(|_| within(1.0)).collect();
    move |index| {
        let [x, y] = [(index % SIDE * columns), (index / SIDE * rows)].map(|along| along as f32 / SIDE as f32);
        let height =
            |right: usize, down: usize| heights[(y as usize + down) % rows * columns + (x as usize + right) % columns];
        let [u, v] = [x, y].map(|along| ramp(along.fract() - 0.5, 0.5));
        (height(0, 0) * (1.0 - u) + height(1, 0) * u) * (1.0 - v) + (height(0, 1) * (1.0 - u) + height(1, 1) * u) * v
    }
}

fn drawn(number: usize) -> Texture {
    let octaves: &[(usize, usize, f32)] = match number {
        0 => &[(128, 128, 0.2)],
        1 => &[(6, 6, 0.1), (20, 20, 0.06), (70, 70, 0.05), (300, 300, 0.07)],
        2 => &[(4, 30, 0.1), (12, 140, 0.12), (60, 500, 0.15)],
        3 => &[(400, 40, 0.12), (40, 400, 0.12), (8, 8, 0.04)],
        _ => &[(30, 400, 0.08), (3, 12, 0.1)],
    };
    let octaves: Vec<_> = octaves.iter().map(|&(columns, rows, weight)| (lattice(columns, rows), weight)).collect();
    let (sway, rings) = (lattice(3, 7), if number == 4 { 40.0 } else { 90.0 });
    let texel = |index: usize| {
        let year = ((index / SIDE) as f32 / SIDE as f32 * rings + 6.0 * sway(index)).rem_euclid(1.0);
        let late_wood = if number > 3 { 0.3 * year.powi(3) } else { 0.0 };
        Vec3::splat(1.0 - late_wood + octaves.iter().map(|(noise, weight)| weight * noise(index)).sum::<f32>())
    };
    Texture::new((0..SIDE * SIDE).map(texel).collect())
}

#[derive(Clone, Copy)]
enum Pattern {
    Plain,
    Checks,
    Dots(f32),
    Stripes(f32),
    Planks,
    Tiles,
    Blotches,
    /// Printed lines so many centimetres wide, across x and across y.
    Ruled(Vec2),
}

#[derive(Clone, Copy)]
pub struct Material<'a> {
    pub colour: Vec3,
    texture: &'a Texture,
    texels_from_board: Mat2,
    texels_a_centimetre: f32,
    shift: Vec2,
    contrast: Vec3,
    pattern: Pattern,
    /// The way that the pattern runs, as long as it repeats in a centimetre.
    weave: Vec2,
    second: Vec3,
}

impl<'a> Material<'a> {
    pub fn plain(textures: &'a Textures, colour: Vec3) -> Self {
        let is_photograph = textures.0.len() > DRAWN && chance(0.75);
        let texture =
            &textures.0[fastrand::usize(if is_photograph { DRAWN..textures.0.len() } else { NOISES - 1..DRAWN })];
        let turn = weighted(&[(2.0, Vec2::X), (2.0, Vec2::Y), (1.0, direction())]);
        let texels_a_centimetre = scaled(10.0, 45.0);
        let roughness = texture.0[1].iter().step_by(997).map(|texel| texel.y.abs()).sum::<f32>() / 263.0;
        let contrast = weighted(&[(1.0, scaled(0.004, 0.04)), (2.0, between(0.04, 0.22))]) / roughness.max(0.02);
        Self {
            colour,
            texture,
            texels_from_board: Mat2::from_cols(turn, turn.perp()) * texels_a_centimetre,
            texels_a_centimetre,
            shift: spot(Vec2::ZERO, Vec2::splat(SIDE as f32)),
            contrast: vec3(0.8, 1.0, 1.25).powf(between(-0.3, 1.3)) * contrast,
            pattern: Pattern::Plain,
            weave: weighted(&[(2.0, direction()), (1.0, Vec2::from_angle(within(0.08)))]),
            second: any_colour(),
        }
    }

    /// The same under a coat of paint that leaves this share of its grain.
    pub fn smoothed(self, share: f32) -> Self {
        Self { contrast: self.contrast * share, ..self }
    }

    pub fn board(textures: &'a Textures) -> Self {
        let paper = crate::chance::varied(Vec3::splat(between(0.55, 0.9)), 0.05);
        Self::plain(textures, weighted(&[(6.0, wooden()), (2.5, paper), (1.0, any_colour()), (0.5, grey())]))
    }

    /// The same printed with squares or lines, as an exercise book, a flip chart and the back of wrapping paper are.
    pub fn squared(self) -> Self {
        let (period, wide) = (scaled(0.45, 3.6), scaled(0.015, 0.06));
        let ways = weighted(&[(4.0, Vec2::ONE), (1.0, Vec2::X), (1.0, Vec2::Y)]);
        let ink = weighted(&[(3.0, vec3(1.0, 0.7, 0.25)), (2.0, Vec3::ONE), (1.0, any_colour())]);
        Self {
            pattern: Pattern::Ruled(ways * wide),
            weave: Vec2::from_angle(perhaps(0.3, within(0.02))) / period,
            second: self.colour * (1.0 - ink * between(0.3, 0.85)),
            ..self.smoothed(between(0.1, 0.8))
        }
    }

    pub fn is_squared(&self) -> bool {
        matches!(self.pattern, Pattern::Ruled(_))
    }

    pub fn table(textures: &'a Textures) -> Self {
        let (pattern, period) = weighted(&[
            (11.0, (Pattern::Plain, 1.0)),
            (2.5, (Pattern::Checks, scaled(1.5, 12.0))),
            (2.0, (Pattern::Dots(between(0.08, 0.3)), scaled(2.5, 10.0))),
            (1.0, (Pattern::Stripes(between(0.05, 0.3)), scaled(1.5, 15.0))),
            (2.5, (Pattern::Planks, scaled(6.0, 22.0))),
            (0.5, (Pattern::Tiles, scaled(8.0, 30.0))),
            (1.0, (Pattern::Blotches, scaled(1.5, 12.0))),
        ]);
        let colour = match pattern {
            Pattern::Planks => wooden(),
            Pattern::Checks | Pattern::Dots(_) if chance(0.7) => Vec3::splat(between(0.35, 0.8)),
            _ => weighted(&[(3.0, wooden()), (2.0, vivid() * 0.5 + 0.02), (2.0, grey())]),
        };
        let plain = Self::plain(textures, colour);
        Self { pattern, weave: plain.weave / period, ..plain }
    }

    /// The texture alone, as a factor. `blur` is the centimetres that a sample covers.
    pub fn grain(&self, place: Vec2, blur: f32) -> Vec3 {
        let texel = self.texture.at(self.texels_from_board * place + self.shift, blur * self.texels_a_centimetre);
        (texel * self.contrast + 1.0).clamp(Vec3::splat(0.08), Vec3::splat(2.0))
    }

    pub fn at(&self, textures: &Textures, place: Vec2, blur: f32) -> Vec3 {
        let grain = self.grain(place, blur);
        if matches!(self.pattern, Pattern::Plain) {
            return self.colour * grain;
        }
        let (cell, soft) = (self.weave.rotate(place), 0.7 * blur * self.weave.length());
        let off = (cell - cell.round()).abs();
        let joint =
            |off: f32| 0.07 * self.weave.length() / soft.max(0.07 * self.weave.length()) * ramp(2.0 * soft - off, soft);
        let (share, second) = match self.pattern {
            Pattern::Plain => (0.0, self.second),
            Pattern::Checks => (0.5 * (ramp(0.25 - off.x, soft) + ramp(0.25 - off.y, soft)), self.second),
            Pattern::Dots(radius) => (ramp(radius - off.length(), soft), self.second),
            Pattern::Stripes(width) => (ramp(width - off.x, soft), self.second),
            Pattern::Planks => (joint(off.x).max(0.1 * (7.3 * cell.x.floor()).sin().abs()), self.colour * 0.1),
            Pattern::Ruled(wide) => {
                let off = (cell + self.shift).fract_gl() - 0.5;
                let inked = |off: f32, wide: f32| {
                    let half = 0.5 * wide * self.weave.length();
                    ramp(half - off, soft) - ramp(-half - off, soft)
                };
                (inked(off.x, wide.x).max(inked(off.y, wide.y)), self.second)
            }
            Pattern::Tiles => (joint(off.min_element()), self.second),
            Pattern::Blotches => (ramp(textures.noise(cell) - 0.2, 0.05 + soft), self.second),
        };
        self.colour.lerp(second, share) * grain
    }
}
