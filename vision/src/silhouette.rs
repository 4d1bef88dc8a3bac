//! The part of the board that a piece hides from the camera.
//!
//! Carried along the camera's rays down to the board, each ring of a piece is again a circle, further from the
//! camera's foot and a little larger. A silhouette is a chain of such circles on one axis.

use std::f64::consts::PI;

use sonor_calibration::Camera;
use sonor_core::Point;

use crate::grid::{union, widened};
use crate::shape::{Form, Ring, Shape};

/// Where the camera is, which is all that a silhouette depends on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Eye {
    pub foot: Point,
    pub height: f64,
}

impl Eye {
    pub fn of(camera: &Camera) -> Self {
        let (foot, height) = camera.position();
        Self { foot, height }
    }

    /// How far the top of a piece at `centre` appears from its base, for each centimetre of its height.
    pub fn lean(&self, centre: Point) -> f64 {
        centre.distance(self.foot) / self.height
    }
}

/// A place on an outline.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rim {
    pub at: Point,
    /// The unit vector that points out of the piece.
    pub normal: Point,
    /// The centimetres of outline that this place stands for.
    pub length: f64,
    /// Where the edge of a flat top runs beside it, if this is the foot of an upright side.
    pub brim: Option<Point>,
}

#[derive(Clone, Copy, Debug)]
struct Circle {
    along: f64,
    radius: f64,
    /// The tangent that it shares with the next: the cosine and sine of its normal, and its length.
    tangent: (f64, f64, f64),
}

#[derive(Clone, Debug)]
pub(crate) struct Silhouette {
    pub centre: Point,
    /// The unit vector away from the camera's foot.
    pub axis: Point,
    /// The distance from the camera's foot: of two pieces, the nearer hides the further.
    pub depth: f64,
    circles: Vec<Circle>,
    /// The largest circle's radius.
    width: f64,
    /// How many of the circles the outline is known for.
    known: usize,
    has_brim: bool,
}

pub(crate) fn dot(a: Point, b: Point) -> f64 {
    a.x * b.x + a.y * b.y
}

/// `way` turned by a right angle.
pub(crate) fn across(way: Point) -> Point {
    Point::new(-way.y, way.x)
}

impl Silhouette {
    pub fn new(eye: Eye, centre: Point, shape: &Shape) -> Self {
        let depth = centre.distance(eye.foot).max(1e-6);
        let axis = if depth > 1e-6 { (centre - eye.foot) * (1.0 / depth) } else { Point::new(1.0, 0.0) };
        let circle = |ring: Ring| {
            let growth = eye.height / (eye.height - ring.height).max(0.2 * eye.height);
            Circle { along: depth * (growth - 1.0), radius: ring.radius * growth, tangent: (1.0, 0.0, 0.0) }
        };
        let mut circles: Vec<Circle> = shape.rings().into_iter().map(circle).collect();
        for index in 1..circles.len() {
            let (first, second) = (circles[index - 1], circles[index]);
            let cos = tangent_cosine(first, second).clamp(-1.0, 1.0);
            let sin = (1.0 - cos * cos).sqrt();
            circles[index - 1].tangent = (cos, sin, (second.along - first.along) * sin);
        }
        let width = circles.iter().map(|circle| circle.radius).fold(0.0, f64::max);
        let known = if shape.form == Form::Figure { 2 } else { circles.len() };
        Self { centre, axis, depth, circles, width, known, has_brim: matches!(shape.form, Form::Disc | Form::Figure) }
    }

    /// How far `point` lies outside: negative inside.
    pub fn distance(&self, point: Point) -> f64 {
        let way = point - self.centre;
        self.local_distance(dot(way, self.axis), dot(way, across(self.axis)).abs())
    }

    /// How far `point` lies outside the piece's top.
    pub fn distance_from_top(&self, point: Point) -> f64 {
        let top = self.circles[self.known - 1];
        point.distance(self.centre + self.axis * top.along) - top.radius
    }

    /// Whether `point` lies inside, or less than `margin` outside.
    pub fn holds(&self, point: Point, margin: f64) -> bool {
        let way = point - self.centre;
        let (along, out) = (dot(way, self.axis), dot(way, across(self.axis)).abs());
        let (reach, length) = (self.width + margin, self.circles[self.circles.len() - 1].along);
        out < reach && along > -reach && along < length + reach && self.local_distance(along, out) < margin
    }

    /// The corners of a box around it, `margin` wider on each side.
    pub fn bounds(&self, margin: f64) -> (Point, Point) {
        let boxes = self.circles.iter().map(|circle| {
            let at = self.centre + self.axis * circle.along;
            widened((at, at), circle.radius + margin)
        });
        boxes.fold((self.centre, self.centre), union)
    }

    /// Whether the two come within `margin` of each other, judging by their boxes.
    pub fn is_near(&self, other: &Self, margin: f64) -> bool {
        let ((low, high), (other_low, other_high)) = (self.bounds(margin), other.bounds(0.0));
        low.x < other_high.x && other_low.x < high.x && low.y < other_high.y && other_low.y < high.y
    }

    /// Places about `spacing` apart all round the outline.
    pub fn outline(&self, spacing: f64) -> Vec<Rim> {
        let mut rims = Vec::with_capacity(96);
        let mut add = |along: f64, radius: f64, (sin, cos): (f64, f64), length: f64| {
            let (along, out) = (along + radius * cos, radius * sin);
            if self.local_distance(along, out) > -1e-4 {
                for side in [across(self.axis), across(self.axis) * -1.0] {
                    let at = self.centre + self.axis * along + side * out;
                    let normal = self.axis * cos + side * sin;
                    let top = self.circles[1];
                    let brim = (self.has_brim && cos < -0.3)
                        .then(|| self.centre + self.axis * top.along + normal * top.radius);
                    rims.push(Rim { at, normal, length, brim });
                }
            }
        };
        let middles = |span: f64| {
            let count = (span / spacing).round().max(1.0);
            (0..count as usize).map(move |index| ((index as f64 + 0.5) / count, span / count))
        };
        // Each circle shows between the tangents that join it to its neighbours.
        let mut from = PI;
        let circles = &self.circles[..self.known];
        for (index, circle) in circles.iter().enumerate() {
            let next = circles.get(index + 1);
            let to = next.map_or(0.0, |_| circle.tangent.0.acos());
            if from > to {
                for (share, length) in middles((from - to) * circle.radius) {
                    add(circle.along, circle.radius, (from + (to - from) * share).sin_cos(), length);
                }
            }
            if let Some(next) = next.filter(|_| to > 0.0 && to < PI) {
                let (longer, wider) = (next.along - circle.along, next.radius - circle.radius);
                for (share, length) in middles(longer * to.sin()) {
                    add(circle.along + longer * share, circle.radius + wider * share, to.sin_cos(), length);
                }
            }
            from = to;
        }
        rims
    }

    fn local_distance(&self, along: f64, out: f64) -> f64 {
        let mut nearest = f64::INFINITY;
        for circle in &self.circles {
            let ahead = along - circle.along;
            let (cos, sin, length) = circle.tangent;
            let progress = ahead * sin - out * cos;
            if progress > 0.0 && progress < length {
                nearest = nearest.min(ahead * cos + out * sin - circle.radius);
            } else if ahead * ahead + out * out < (nearest + circle.radius).max(0.0).powi(2) {
                nearest = (ahead * ahead + out * out).sqrt() - circle.radius;
            }
        }
        nearest
    }
}

/// The cosine between the axis and the normal of two circles' common tangent. Beyond ±1 one holds the other.
fn tangent_cosine(first: Circle, second: Circle) -> f64 {
    (first.radius - second.radius) / (second.along - first.along).max(1e-9)
}

#[cfg(test)]
mod tests {
    use super::*;

    const EYE: Eye = Eye { foot: Point::new(0.0, 0.0), height: 40.0 };

    #[test]
    fn a_disc_hides_the_board_behind_it_and_not_before_it() {
        let silhouette = Silhouette::new(EYE, Point::new(39.0, 0.0), &Shape::new(Form::Disc, 1.0, 1.0));
        assert!(silhouette.distance(Point::new(38.0, 0.0)).abs() < 1e-9);
        assert!(silhouette.distance(Point::new(40.0 * 40.0 / 39.0, 0.0)).abs() < 1e-9);
    }

    #[test]
    fn every_outline_lies_on_its_silhouette_and_closes() {
        for (form, height) in [(Form::Disc, 0.0), (Form::Disc, 0.8), (Form::Dome, 0.9), (Form::Pawn, 3.0)] {
            for centre in [Point::new(0.0, 0.0), Point::new(5.0, 3.0), Point::new(-30.0, 45.0)] {
                let silhouette = Silhouette::new(EYE, centre, &Shape::new(form, 1.0, height));
                let outline = silhouette.outline(0.02);
                assert!(outline.iter().all(|rim| silhouette.distance(rim.at).abs() < 1e-3), "{form:?} {centre:?}");
                let flux = outline.iter().fold(Point::default(), |sum, rim| sum + rim.normal * rim.length);
                assert!(flux.length() < 0.1, "{form:?} at {centre:?} has a gap of {flux:?}");
                assert!(outline.iter().map(|rim| rim.length).sum::<f64>() > 6.2);
            }
        }
    }
}
