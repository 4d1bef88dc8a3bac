//! Where a step can end. Directions are ways of length 1.

use sonor_core::{BoardSize, Point, Token};

/// Toward line III.
pub const AHEAD: Point = Point::new(0.0, 1.0);

pub fn dot(a: Point, b: Point) -> f64 {
    a.x * b.x + a.y * b.y
}

fn cross(a: Point, b: Point) -> f64 {
    a.x * b.y - a.y * b.x
}

/// `way`, turned by the angle whose cosine and sine are `by`.
pub fn turned(way: Point, by: Point) -> Point {
    Point::new(way.x * by.x - way.y * by.y, way.x * by.y + way.y * by.x)
}

pub fn direction(way: Point) -> Point {
    let length = dot(way, way).sqrt();
    if length > 1e-9 { Point::new(way.x / length, way.y / length) } else { AHEAD }
}

/// The directions in which a step ends within some distance of a place.
#[derive(Clone, Copy)]
pub struct Arc {
    middle: Point,
    /// The cosine of half its angle. Over 1 it is empty, and under -1 the whole circle.
    cosine: f64,
}

impl Arc {
    pub fn within(distance: f64, of: Point, token: &Token) -> Self {
        let way = of - token.centre;
        let length = dot(way, way).sqrt().max(1e-9);
        let cosine = (length * length + token.diameter.powi(2) - distance * distance) / (2.0 * length * token.diameter);
        Self { middle: Point::new(way.x / length, way.y / length), cosine }
    }

    pub fn is_empty(self) -> bool {
        self.cosine > 1.0
    }

    pub fn is_whole(self) -> bool {
        self.cosine < -1.0
    }

    pub fn holds(self, way: Point) -> bool {
        dot(way, self.middle) >= self.cosine - 1e-9
    }

    /// Its two ends, the one nearer to `way` first.
    pub fn ends(self, way: Point) -> [Point; 2] {
        let cosine = self.cosine.clamp(-1.0, 1.0);
        let sine = (1.0 - cosine * cosine).sqrt().copysign(cross(self.middle, way));
        [sine, -sine].map(|sine| turned(self.middle, Point::new(cosine, sine)))
    }

    pub fn nearest(self, way: Point) -> Point {
        if self.holds(way) { way } else { self.ends(way)[0] }
    }
}

/// The room that a piece's centre has on the field.
#[derive(Clone, Copy)]
pub struct Room {
    low: f64,
    high: Point,
}

impl Room {
    pub fn new(size: BoardSize, token: &Token, margin: f64) -> Self {
        let low = token.radius() + margin;
        Self { low, high: Point::new(size.width - low, size.length - low) }
    }

    pub fn holds(self, at: Point) -> bool {
        at.x >= self.low && at.x <= self.high.x && at.y >= self.low && at.y <= self.high.y
    }

    /// Where a step in this direction ends, sliding along an edge that it meets.
    pub fn step(self, token: &Token, way: Point) -> Point {
        let (from, length) = (token.centre, token.diameter);
        let mut to = from + way * length;
        if self.holds(to) {
            return to;
        }
        // With one coordinate held at an edge, the other takes up the rest of the step, on whichever side has room.
        let rest = |from: f64, used: f64, leaning: f64, high: f64| {
            let rest = (length * length - used * used).max(0.0).sqrt().copysign(leaning);
            if (self.low..=high).contains(&(from + rest)) { from + rest } else { from - rest }
        };
        if to.x < self.low || to.x > self.high.x {
            to.x = to.x.max(self.low).min(self.high.x);
            to.y = rest(from.y, to.x - from.x, way.y, self.high.y);
        } else {
            to.y = to.y.max(self.low).min(self.high.y);
            to.x = rest(from.x, to.y - from.y, way.x, self.high.x);
        }
        to
    }
}
