use glam::{Vec2, Vec3};

use super::colour;

/// The ground that one pixel sees: the ways to the next pixel across and down.
#[derive(Clone, Copy)]
pub struct Footprint(pub Vec2, pub Vec2);

impl Footprint {
    /// Its width in the direction `normal`.
    #[inline]
    pub fn along(self, normal: Vec2) -> f32 {
        Vec2::new(normal.dot(self.0), normal.dot(self.1)).length().max(1e-5)
    }

    /// The share of the pixel inside an edge that faces `normal`, when its middle is `distance` outside.
    #[inline]
    pub fn inside(self, distance: f32, normal: Vec2) -> f32 {
        (0.5 - distance / self.along(normal)).clamp(0.0, 1.0)
    }

    #[inline]
    pub fn width(self) -> f32 {
        self.0.length_squared().max(self.1.length_squared()).sqrt()
    }
}

/// A stroke drawn on the board: all that lies within `half_width` of `radius` from the path between `ends`.
///
/// That makes a line when the radius is nought, a ring when the ends coincide, and a dot when both hold.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub ends: [Vec2; 2],
    pub radius: f32,
    pub half_width: f32,
    pub colour: Vec3,
    pub opacity: f32,
}

impl Mark {
    /// A pen of the colour `0xRRGGBB`, which has drawn nothing yet.
    pub fn pen(code: u32, width: f32, opacity: f32) -> Self {
        Self { opacity, ..Self::dot(colour(code), Vec2::ZERO, width / 2.0) }
    }

    pub fn dot(colour: Vec3, centre: Vec2, radius: f32) -> Self {
        Self { ends: [centre; 2], radius: 0.0, half_width: radius, colour, opacity: 1.0 }
    }

    /// Strokes of the same pen from each of `corners` to the next.
    pub fn path(self, corners: impl IntoIterator<Item = Vec2>) -> Vec<Self> {
        corners.into_iter().collect::<Vec<_>>().windows(2).map(|ends| self.line(ends[0], ends[1])).collect()
    }

    /// A stroke of the same pen from `from` to `to`.
    pub fn line(self, from: Vec2, to: Vec2) -> Self {
        Self { ends: [from, to], radius: 0.0, ..self }
    }

    /// A ring drawn with the same pen.
    pub fn ring(self, centre: Vec2, radius: f32) -> Self {
        Self { ends: [centre; 2], radius, ..self }
    }

    #[inline]
    fn offset(&self, place: Vec2) -> Vec2 {
        let (path, way) = (self.ends[1] - self.ends[0], place - self.ends[0]);
        way - path * (way.dot(path) / path.length_squared().max(1e-9)).clamp(0.0, 1.0)
    }

    #[inline]
    pub fn is_within(&self, reach: f32, place: Vec2) -> bool {
        (self.offset(place).length() - self.radius).abs() < reach + self.half_width
    }

    /// How much of a pixel at `place` takes the mark's colour.
    #[inline]
    pub fn cover(&self, place: Vec2, pixel: Footprint) -> f32 {
        let offset = self.offset(place);
        let (distance, normal) = (offset.length() - self.radius, offset.normalize_or(Vec2::X));
        self.opacity
            * (pixel.inside(distance - self.half_width, normal) - pixel.inside(distance + self.half_width, normal))
    }
}
