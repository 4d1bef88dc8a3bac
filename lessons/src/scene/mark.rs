//! What is drawn, painted or grown flat on a board.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use super::Textures;
use crate::chance::{any_colour, between, chance, direction, perhaps, ramp, scaled, vivid, weighted, within};

/// The way of a line or an edge along one of the board's axes.
#[derive(Clone, Copy)]
pub struct Course {
    /// The axis that it runs along: 0 for x.
    pub axis: usize,
    pub at: f32,
    pub from: f32,
    pub to: f32,
    slant: f32,
    /// Amplitude, radians a centimetre and phase.
    waves: [[f32; 3]; 3],
}

impl Course {
    /// `waver` is about how many centimetres a hand strays from the straight.
    pub fn new(axis: usize, at: f32, [from, to]: [f32; 2], waver: f32) -> Self {
        let wave =
            |length: f32, share: f32| [within(waver * share), TAU / (length * scaled(0.6, 1.6)), between(0.0, TAU)];
        // A child's hand also shakes.
        let shake = 0.2 + perhaps(0.5, between(0.2, 0.8));
        Self {
            axis,
            at,
            from,
            to,
            slant: within(0.12 * waver),
            waves: [wave(50.0, 1.5), wave(16.0, 0.7), wave(7.0, shake)],
        }
    }

    pub fn across(&self, along: f32) -> f32 {
        let waves = self
            .waves
            .iter()
            .filter(|wave| wave[0] != 0.0)
            .map(|[size, pace, phase]| size * (pace * along + phase).sin());
        self.at + self.slant * (along - self.from.midpoint(self.to)) + waves.sum::<f32>()
    }

    /// How far `place` lies past it. From far off its waves don't matter.
    pub fn offset(&self, place: Vec2) -> f32 {
        let rough = place[1 - self.axis] - self.at;
        if rough.abs() > 3.0 || self.slant == 0.0 {
            rough
        } else {
            place[1 - self.axis] - self.across(place[self.axis])
        }
    }
}

#[derive(Clone)]
pub enum Shape {
    /// Half the width goes with each line.
    Line(Course, f32),
    Zone(Course, Course),
    Path(Vec<Vec2>, f32),
    Ring(Vec2, f32, f32),
    /// A centre, and a half axis with the other's share of it.
    Oval(Vec2, Vec2, f32),
    /// Convex, and anticlockwise.
    Polygon(Vec<Vec2>),
}

#[derive(Clone)]
pub struct Mark {
    pub shape: Shape,
    pub pen: Pen,
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Vec3,
    pub opacity: f32,
    /// How unevenly it covers, as crayon does.
    pub grain: f32,
    /// The centimetres over which its edge fades.
    pub soft: f32,
}

impl Pen {
    pub fn solid(colour: Vec3) -> Self {
        Self { colour, opacity: 1.0, grain: 0.0, soft: 0.0 }
    }

    pub fn crayon(colour: Vec3) -> Self {
        Self { colour, opacity: between(0.45, 0.95), grain: perhaps(0.6, between(0.1, 0.5)), soft: 0.0 }
    }
}

impl Shape {
    /// How far `place` lies outside: negative inside.
    pub fn distance(&self, place: Vec2) -> f32 {
        let to_segment = |a: Vec2, b: Vec2| {
            (place - a - (b - a) * ((place - a).dot(b - a) / (b - a).length_squared().max(1e-9)).clamp(0.0, 1.0))
                .length()
        };
        match self {
            Self::Line(course, half) => {
                let along = place[course.axis];
                (course.offset(place).abs() - half).max(course.from - along).max(along - course.to)
            }
            Self::Zone(from, to) => (-from.offset(place)).max(to.offset(place)),
            Self::Path(points, half) => {
                points.windows(2).map(|ends| to_segment(ends[0], ends[1])).fold(1e9, f32::min) - half
            }
            Self::Ring(centre, radius, half) => (place.distance(*centre) - radius).abs() - half,
            Self::Oval(centre, axis, share) => {
                let way = place - *centre;
                (vec2(way.dot(*axis) * share, way.perp_dot(*axis)) / axis.length()).length() - axis.length() * share
            }
            Self::Polygon(corners) => {
                let sides = corners.iter().zip(corners.iter().cycle().skip(1));
                sides.map(|(&a, &b)| (place - a).perp_dot((b - a).normalize())).fold(-1e9, f32::max)
            }
        }
    }

    fn half_width(&self) -> f32 {
        match self {
            Self::Line(_, half) | Self::Path(_, half) | Self::Ring(_, _, half) => *half,
            _ => 1e3,
        }
    }
}

impl Mark {
    /// How much of a sample that is `blur` centimetres wide it covers.
    pub fn cover(&self, textures: &Textures, place: Vec2, blur: f32) -> f32 {
        let (outside, soft) = (self.shape.distance(place), 0.7 * blur + self.pen.soft);
        if outside > soft {
            return 0.0;
        }
        let cover = ramp(-outside, soft) - ramp(-outside - 2.0 * self.shape.half_width(), soft);
        let grain = if self.pen.grain > 0.0 { self.pen.grain * textures.noise(place * 7.0) } else { 0.0 };
        (cover * self.pen.opacity * (1.0 + grain)).clamp(0.0, 1.0)
    }
}

fn path(count: usize, half: f32, mut point: impl FnMut(f32) -> Vec2) -> Shape {
    Shape::Path((0..count).map(|index| point(index as f32)).collect(), half)
}

/// Handwriting, or a numeral if it is short.
pub fn writing(at: Vec2, way: Vec2, height: f32, strokes: usize, half: f32) -> Shape {
    let (pace, phase) = (between(0.5, 1.3), between(0.0, TAU));
    path(strokes, half, |step| {
        let swing = Vec2::from_angle(phase + pace * step) * vec2(0.3, between(0.2, 0.6));
        at + way.rotate(swing + vec2(0.11 * step, 0.0)) * height
    })
}

/// I, II or III, with its strokes along `way`.
pub fn numeral(at: Vec2, way: Vec2, half: f32) -> Vec<Shape> {
    let (stroke, apart) = (way * between(0.4, 0.9), way.perp() * half * between(3.0, 6.0));
    let middles = (0..fastrand::u8(1..4)).map(|index| at + apart * f32::from(index));
    middles.map(|middle| Shape::Path(vec![middle - stroke, middle + stroke], half)).collect()
}

pub fn zigzag(from: Vec2, to: Vec2) -> Shape {
    let (teeth, height) = (fastrand::usize(24..70), (to - from).normalize().perp() * between(0.25, 0.7));
    path(teeth, between(0.04, 0.12), |step| from.lerp(to, step / teeth as f32) + height * (step % 2.0 * 2.0 - 1.0))
}

/// A knot or a stain in a board of the colour `ground`.
pub fn knot(at: Vec2, radius: f32, ground: Vec3) -> Vec<Mark> {
    let (axis, share, dark) =
        (direction() * radius, between(0.55, 1.0), ground * vec3(0.6, 0.42, 0.3).powf(between(0.7, 3.0)));
    let pen =
        Pen { colour: dark, opacity: between(0.35, 1.0), grain: between(0.0, 0.2), soft: radius * scaled(0.05, 0.8) };
    let mut marks = vec![Mark { shape: Shape::Oval(at, axis, share), pen }];
    for size in [between(0.55, 0.8), between(0.25, 0.5)].into_iter().filter(|_| chance(0.55)) {
        let colour = weighted(&[(2.0, dark * between(0.5, 0.9)), (1.0, ground * between(0.3, 0.8))]);
        let pen = Pen { colour, soft: between(0.02, 0.2) * radius, ..pen };
        marks.push(Mark { shape: Shape::Oval(at + direction() * 0.06 * radius, axis * size, share), pen });
    }
    let pen = Pen { opacity: between(0.1, 0.45), soft: 0.04, ..pen };
    let rings = (0..perhaps(0.6, between(1.0, 6.0)) as usize)
        .map(|ring| Shape::Ring(at, radius * (0.4 + 0.25 * ring as f32), 0.04 * radius));
    marks.extend(rings.map(|shape| Mark { shape, pen }));
    marks
}

/// What a child draws, or what grows or is printed on a board, about `radius` in size.
pub fn drawing(at: Vec2, radius: f32, ground: Vec3) -> Vec<Mark> {
    let (way, half) = (direction(), scaled(0.025, 0.11));
    let mut pen = Pen::crayon(weighted(&[(3.0, vivid()), (1.0, any_colour()), (1.0, Vec3::splat(0.03))]));
    let spoke = |index: usize, count: usize| way.rotate(Vec2::from_angle(TAU * index as f32 / count as f32)) * radius;
    let count = fastrand::usize(5..13);
    let shapes: Vec<Shape> = match fastrand::u8(0..14) {
        0..3 => return knot(at, radius.min(2.0) * between(0.6, 1.3), ground),
        3..6 => {
            pen.colour = weighted(&[
                (4.0, vec3(between(0.8, 0.95), between(0.45, 0.75), between(0.02, 0.12))),
                (1.0, pen.colour),
            ]);
            let (gap, reach, half) = (between(1.05, 1.5), between(1.7, 2.2), scaled(0.012, 0.08));
            let rays = (0..count)
                .map(|ray| Shape::Path(vec![at + spoke(ray, count) * gap, at + spoke(ray, count) * reach], half));
            rays.chain([Shape::Oval(at, way * radius, between(0.95, 1.0))]).collect()
        }
        6 | 7 => {
            let (count, wide) = (count.min(fastrand::usize(5..9)), between(0.28, 0.42));
            let petals =
                (0..count).map(|petal| Shape::Ring(at + spoke(petal, count) * (1.0 - wide), wide * radius, half));
            let heart = Mark { shape: Shape::Oval(at, way * 0.35 * radius, 1.0), pen: Pen::crayon(vivid()) };
            return petals.map(|shape| Mark { shape, pen }).chain([heart]).collect();
        }
        8 => (0..3_u8)
            .map(|tier| {
                let (foot, size) =
                    (at + way * radius * (0.6 * f32::from(tier) - 1.0), radius * (1.0 - 0.22 * f32::from(tier)));
                Shape::Polygon(vec![
                    foot - way.perp() * size * 0.8,
                    foot + way * size * 1.2,
                    foot + way.perp() * size * 0.8,
                ])
            })
            .collect(),
        9 => vec![path(2 * count + 6, half, |step| {
            at + way.rotate(vec2((step % 2.0 * 2.0 - 1.0) * between(0.8, 1.1), step / (count + 3) as f32 - 1.0))
                * radius
        })],
        10 => vec![writing(at - way * radius, way, between(0.8, 2.0), 3 * count, half)],
        11 => {
            let eyes = [-0.35, 0.35]
                .map(|side| Shape::Oval(at + way.rotate(vec2(side, 0.25)) * radius, way * 0.1 * radius, 1.0));
            let mouth = path(5, half, |step| at + way.rotate(Vec2::from_angle(3.7 + 0.5 * step)) * 0.55 * radius);
            eyes.into_iter().chain([mouth, Shape::Ring(at, radius, half)]).collect()
        }
        12 => {
            (0..fastrand::u8(1..3)).map(|ring| Shape::Ring(at, radius * (1.0 + 1.3 * f32::from(ring)), half)).collect()
        }
        _ => vec![Shape::Polygon((0..3 + count % 2).map(|corner| at + spoke(corner, 3 + count % 2)).collect())],
    };
    shapes.into_iter().map(|shape| Mark { shape, pen }).collect()
}
