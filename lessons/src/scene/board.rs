//! A board as a family might make it. The field runs from the origin to `size`, in centimetres.

use glam::{Vec2, Vec3, vec2, vec3};

use super::mark::{self, Course, Mark, Pen, Shape};
use super::{Material, Textures};
use crate::chance::{any_colour, between, chance, perhaps, scaled, spot, varied, vivid, weighted, within};

#[derive(Clone, Copy, PartialEq)]
pub enum Make {
    Board,
    /// A border is drawn inside its edge.
    Bordered,
    /// Taped on the table or the floor.
    Taped,
    Tray,
    Unruled,
    /// There is only the table.
    Absent,
}

pub struct Board<'a> {
    pub make: Make,
    pub size: Vec2,
    pub material: Material<'a>,
    pub thickness: f32,
    /// How much of the top's colour and ink its thickness has.
    pub side_tint: Vec3,
    pub ink_runs_over: bool,
    /// Its edges at low x, high x, low y and high y.
    edges: [Course; 4],
    rounding: f32,
    pub marks: Vec<Mark>,
    /// The lines and borders of zones that a tracer should see.
    pub ruled: Vec<Course>,
    /// The crack of a hinge, which looks just like one.
    pub crack: Option<Course>,
}

impl<'a> Board<'a> {
    pub fn new(textures: &'a Textures, make: Make, table: &Material<'a>) -> Self {
        let size = vec2(weighted(&[(3.0, 30.0), (1.0, between(21.0, 46.0))]), 42.0);
        let margin = match make {
            Make::Bordered => between(0.8, 3.0).max(perhaps(0.4, between(3.0, 9.0))),
            Make::Taped => 1e4,
            Make::Absent => -1e4,
            _ => 0.0,
        };
        let (cut, is_even) = (perhaps(0.25, scaled(0.03, 0.25)), chance(0.6));
        let edge = |axis: usize, is_high: bool| {
            let margin = margin * if is_even { 1.0 } else { between(0.6, 1.4) };
            Course::new(axis, if is_high { size[1 - axis] + margin } else { -margin }, [0.0, size[axis]], cut)
        };
        let mut material = if make == Make::Taped { *table } else { Material::board(textures) };
        if make != Make::Taped && chance(0.2) {
            // A darker one could be a shadow.
            material.colour = varied(table.colour, 0.2) * (1.0 - perhaps(0.45, between(0.3, 0.75)));
        }
        if make != Make::Taped && chance(0.12) {
            material = material.squared();
        }
        let is_thin = chance(if make == Make::Unruled || material.is_squared() { 0.85 } else { 0.35 });
        let mut board = Self {
            make,
            size,
            material,
            thickness: if is_thin { scaled(0.01, 0.25) } else { between(0.3, 2.0) },
            side_tint: weighted(&[(3.0, Vec3::ONE), (1.0, varied(Vec3::splat(0.7), 0.3))]),
            ink_runs_over: chance(0.5),
            edges: [edge(1, false), edge(1, true), edge(0, false), edge(0, true)],
            rounding: perhaps(0.15, between(0.5, 3.5)),
            marks: Vec::new(),
            ruled: Vec::new(),
            crack: None,
        };
        if make != Make::Unruled {
            board.rule();
            board.join();
            board.decorate();
        }
        board
    }

    /// How far `place` lies outside the top face: negative on it.
    pub fn outside(&self, place: Vec2) -> f32 {
        let [left, right, top, bottom] = &self.edges;
        let out = vec2((-left.offset(place)).max(right.offset(place)), (-top.offset(place)).max(bottom.offset(place)))
            + self.rounding;
        out.max(Vec2::ZERO).length() + out.max_element().min(0.0) - self.rounding
    }

    fn rule(&mut self) {
        let (Vec2 { x: width, y: length }, ground) = (self.size, self.material.colour);
        let is_traditional = chance(0.2);
        let places = if is_traditional {
            vec![2.4, 6.4, 22.0, 31.0, 40.0]
        } else {
            weighted(&[(3.0, [9.0, 18.0, 38.0]), (1.0, [between(5.0, 14.0), between(16.0, 28.0), between(31.0, 40.0)])])
                .to_vec()
        };
        let (waver, is_framed) = (perhaps(0.45, scaled(0.04, 0.45)), matches!(self.make, Make::Bordered | Make::Taped));
        let short = if is_framed { 0.0 } else { perhaps(0.35, 2.5) };
        let course =
            |at: f32| Course::new(0, at + within(0.2), [between(0.0, short), width - between(0.0, short)], waver);
        self.ruled = places.into_iter().map(course).collect();
        if !is_framed && !is_traditional && chance(0.2) {
            return self.paint_zones();
        }
        let ink = loop {
            let pale = varied(Vec3::splat(0.8), 0.1);
            let ink =
                weighted(&[(4.0, Vec3::splat(scaled(0.01, 0.12))), (3.0, vivid() * 0.5), (1.0, vivid()), (2.0, pale)]);
            if ((ink + 0.02) / (ground + 0.02)).ln().abs().max_element() > 0.9 {
                break ink;
            }
        };
        let tape = between(0.12, 0.7);
        let half = if self.make == Make::Taped {
            tape
        } else if self.material.is_squared() {
            // A thinner line would be lost among the printed ones, for the players too.
            between(0.045, 0.18)
        } else {
            weighted(&[(3.0, scaled(0.02, 0.06)), (6.0, between(0.06, 0.2)), (0.5, tape)])
        };
        let opacity = weighted(&[(6.0, between(0.65, 1.0)), (1.0, between(0.4, 0.65))]);
        // A pencil is fainter than the grain, and differs from it by being grey and running straight.
        let is_pencil = self.make != Make::Taped && !self.material.is_squared() && ground.y > 0.2 && chance(0.16);
        let (ink, half, opacity) = if is_pencil {
            (ground.y * Vec3::splat(between(0.1, 0.4)), between(0.02, 0.045), between(0.6, 1.0))
        } else {
            (ink, half, opacity)
        };
        let pen = Pen { colour: ink, opacity, grain: perhaps(0.3, 0.25), soft: 0.0 };
        if is_framed {
            for (axis, at) in [(0, 0.0), (0, length), (1, 0.0), (1, width)] {
                self.ruled.push(Course::new(axis, at, [-half, self.size[axis] + half], 0.5 * waver));
            }
        }
        let is_mixed = chance(0.08);
        for &course in &self.ruled {
            let pen = Pen { colour: if is_mixed { vivid() * 0.3 } else { ink }, ..pen };
            self.marks.push(Mark { shape: Shape::Line(course, half * between(0.9, 1.1)), pen });
        }
        let mut shapes = Vec::new();
        if is_traditional {
            for start in (0..5_u8).map(|number| vec2((0.5 + f32::from(number)) * width / 5.0, 1.2)) {
                shapes.extend([Shape::Ring(start, 1.1, half), Shape::Ring(start, 5.0, half)]);
            }
            shapes.extend([2.1, 8.5].map(|radius| Shape::Ring(vec2(width / 2.0, 39.5), radius, half)));
        }
        if chance(0.6) {
            let x = weighted(&[(1.0, 1.5), (1.0, width - 2.5)]);
            let numeral = |line: &Course| {
                mark::writing(vec2(x, line.at - 1.1), Vec2::X, 1.2, fastrand::usize(3..8), half.min(0.09))
            };
            shapes.extend(self.ruled.iter().take(3).map(numeral));
        }
        self.marks.extend(shapes.into_iter().map(|shape| Mark { shape, pen }));
    }

    fn paint_zones(&mut self) {
        for line in &mut self.ruled {
            (line.from, line.to) = (0.0, self.size.x);
        }
        let beyond = |at: f32| Course::new(0, at, [0.0, 1.0], 0.0);
        let borders: Vec<Course> =
            [beyond(-50.0)].into_iter().chain(self.ruled.clone()).chain([beyond(99.0)]).collect();
        let (bare, mut last) = (fastrand::usize(0..6), self.material.colour);
        for (zone, ends) in borders.windows(2).enumerate().filter(|(zone, _)| *zone != bare) {
            let differs = |a: Vec3, b: Vec3| ((a + 0.02) / (b + 0.02)).ln().abs().max_element() > 0.45;
            let colour = loop {
                let colour = vivid().lerp(Vec3::splat(0.7), between(0.0, 0.7));
                if differs(colour, last) && (zone.abs_diff(bare) > 1 || differs(colour, self.material.colour)) {
                    break colour;
                }
            };
            last = colour;
            let pen = Pen { colour, opacity: between(0.65, 1.0), grain: between(0.0, 0.08), soft: 0.0 };
            self.marks.push(Mark { shape: Shape::Zone(ends[0], ends[1]), pen });
        }
    }

    /// A hinge or a taped seam, which looks like a line and is none.
    fn join(&mut self) {
        if self.make == Make::Taped || !chance(0.22) {
            return;
        }
        let axis = usize::from(chance(0.15));
        let (at, span, ground) =
            (self.size[1 - axis] / 2.0 + perhaps(0.3, within(3.0)), self.size[axis], self.material.colour);
        let mut add = |ends: [f32; 2], half: f32, pen: Pen| {
            self.marks.insert(0, Mark { shape: Shape::Line(Course::new(axis, at, ends, 0.0), half), pen });
        };
        if chance(0.55) {
            let (metal, long) = (
                weighted(&[(2.0, varied(vec3(0.5, 0.3, 0.06), 0.3)), (1.0, varied(Vec3::splat(0.4), 0.2))]),
                between(1.0, 2.2),
            );
            let (inset, half) = (between(0.15, 0.3), between(0.2, 0.7));
            for middle in [inset * span, (1.0 - inset) * span] {
                add([middle - long, middle + long], half, Pen::solid(metal));
            }
            add([-9.0, span + 9.0], between(0.03, 0.12), Pen::solid(ground * scaled(0.02, 0.3)));
            self.crack = Some(Course::new(axis, at, [-9.0, span + 9.0], 0.0));
        } else {
            add([-9.0, span + 9.0], between(0.015, 0.05), Pen::solid(ground * scaled(0.15, 0.7)));
            let tape = Pen { opacity: between(0.15, 0.7), ..Pen::solid(varied(ground * vec3(0.95, 0.88, 0.65), 0.12)) };
            add([-9.0, span + 9.0], between(0.6, 2.4), tape);
        }
    }

    fn decorate(&mut self) {
        for _ in 0..perhaps(0.45, between(1.0, 9.0)) as usize {
            self.marks.extend(mark::drawing(spot(Vec2::ZERO, self.size), scaled(0.5, 2.8), self.material.colour));
        }
        if chance(0.28) {
            let (pen, inset) = (Pen::crayon(weighted(&[(1.0, any_colour()), (1.0, vivid())])), between(0.5, 1.5));
            let corners = [
                Vec2::splat(inset),
                vec2(inset, self.size.y - inset),
                self.size - inset,
                vec2(self.size.x - inset, inset),
            ];
            let sides = [0, 2, 1, 3].into_iter().take(weighted(&[(3.0, 2), (1.0, 4)]));
            self.marks
                .extend(sides.map(|side| Mark { shape: mark::zigzag(corners[side], corners[(side + 1) % 4]), pen }));
        }
    }
}
