//! What may be a piece, as measured. Lengths are centimetres.

mod likeness;
mod lookalikes;
mod refine;

use sonor_calibration::statistics::chance;
use sonor_calibration::{Calibration, Camera};
use sonor_core::{Paint, Point, SeenPiece};

/// Two things overlap by more than this share of the smaller one's radius only if one is a misreading of the other.
const OVERLAP: f64 = 0.6;
/// How much the logarithms of the radii of one side's pieces differ at most.
const ONE_SIZE: f64 = 0.2;
/// … how much they seldom do,
pub(crate) const ODD_SIZE: f64 = 0.15;
/// … and how much those of two readings of one size do.
pub(crate) const VERY_SIZE: f64 = 0.02;
/// The distance within which two paints are one.
pub(crate) const ONE_PAINT: f64 = 0.06;
/// The lead in the logarithm of the odds that outclasses a thing, and the logarithm from which none does.
pub(crate) const OUTCLASSED: f32 = 2.0;
pub(crate) const CERTAIN: f32 = 4.0;
/// The belief below which a proposal or a thing is nothing, and that from which it is counted.
pub(crate) const NOTHING: f32 = 0.15;
pub(crate) const COUNTED: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Thing {
    /// The logarithm of the odds that it is a piece.
    pub odds: f32,
    /// The centre of its base, and the standard deviation of x and of y.
    pub centre: Point,
    pub sigma: f64,
    /// Of its outermost rim.
    pub radius: f64,
    pub radius_sigma: f64,
    pub height: f64,
    pub paint: Paint,
    /// The luminance of what lies round it, beside which that was judged.
    pub light: f32,
    /// Whether its paint is the board's own, as it is within a drawn ring.
    pub blends_in: bool,
    /// Whether it is the board's in less light.
    pub may_be_shade: bool,
}

impl Thing {
    pub fn belief(&self) -> f32 {
        chance(self.odds)
    }

    /// Whether it is a piece beyond doubt, and shows as one should.
    pub fn is_sure(&self) -> bool {
        self.odds > CERTAIN + 1.0
    }

    /// Whether it is of the same size as something of this radius.
    pub fn is_about(&self, radius: f64) -> bool {
        (self.radius / radius).ln().abs() < ONE_SIZE
    }

    /// Whether it is of a larger size than `other`.
    pub fn is_larger_than(&self, other: &Self) -> bool {
        self.radius > other.radius && !self.is_about(other.radius)
    }

    /// Whether two readings of one piece could give its radius and this one.
    pub fn has_radius(&self, radius: f64) -> bool {
        (self.radius / radius).ln().abs() < 2.5 * VERY_SIZE
    }

    /// Of things that overlap, the one of the highest rank is the piece. Of sure ones that is the outermost, since the
    /// other is a pattern on it.
    pub fn rank(&self) -> f64 {
        f64::from(self.odds.min(2.0) + 0.1 * self.odds) + 2.0 * self.radius.ln()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.radius + other.radius - self.centre.distance(other.centre) > OVERLAP * self.radius.min(other.radius)
    }

    /// Whether it takes the place of a far surer thing that sticks out of it, and so is no pattern on it.
    pub fn swallows(&self, other: &Self) -> bool {
        let reach = other.radius * if other.is_sure() { 1.0 } else { 1.0 - OVERLAP / 2.0 };
        self.overlaps(other)
            && self.odds < other.odds - OUTCLASSED
            && self.centre.distance(other.centre) + reach > self.radius
    }

    /// Whether it stands up like a pawn.
    pub fn is_tall(&self) -> bool {
        self.height > 1.7 * self.radius
    }

    /// The place on the board that is hidden by what is so high above its centre.
    pub fn behind(&self, camera: &Camera, height: f64) -> Point {
        let (foot, above) = camera.position();
        foot + (self.centre - foot) * (above / (above - height).max(0.2 * above))
    }

    /// How far `place` lies outside what it hides of the board, roughly. A tall thing narrows toward its top.
    pub fn outside(&self, camera: &Camera, place: Point) -> f64 {
        let (axis, way) = (self.behind(camera, self.height) - self.centre, place - self.centre);
        let along = ((way.x * axis.x + way.y * axis.y) / axis.length().powi(2).max(1e-9)).clamp(0.0, 1.0);
        let waist = if self.is_tall() { 1.0 - (1.5 * along).min(0.5) } else { 1.0 };
        (way - axis * along).length() - waist * self.radius
    }

    /// Whether it would hide both the foot and the top of a piece like `other` that stood at `place`.
    pub fn would_hide(&self, camera: &Camera, other: &Self, place: Point) -> bool {
        let top = Self { centre: place, ..*other }.behind(camera, other.height);
        place.distance(self.centre) > 0.9 * (self.radius + other.radius)
            && [place, top].iter().all(|&part| self.outside(camera, part) < 0.0)
    }

    pub fn seen(&self, calibration: &Calibration) -> SeenPiece {
        let (centre, diameter) = (self.centre, 2.0 * self.radius);
        // What it is measured against is about a diameter away.
        let own_sigma = Some(self.sigma.hypot(calibration.strain * self.radius));
        SeenPiece {
            own_sigma,
            paint: Some(self.paint),
            ..SeenPiece::new(centre, diameter, self.sigma.hypot(calibration.sigma))
        }
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use nalgebra::IsometryMatrix3;
    use sonor_calibration::Lens;

    use super::*;

    /// From 30 cm above the origin, this pawn hides what lies further along x.
    pub fn camera_and_pawn() -> (Camera, Thing) {
        let camera = Camera {
            lens: Lens::ideal(1000.0, 1280, 720),
            camera_from_board: IsometryMatrix3::translation(0.0, 0.0, 30.0),
        };
        let pawn = Thing {
            odds: 8.0,
            centre: Point::new(30.0, 0.0),
            sigma: 0.1,
            radius: 2.0,
            radius_sigma: 0.05,
            height: 5.0,
            paint: Paint([0.9, 0.0, 0.0]),
            blends_in: false,
            may_be_shade: false,
            light: 0.35,
        };
        (camera, pawn)
    }
}
