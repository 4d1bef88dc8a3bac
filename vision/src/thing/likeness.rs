//! Whether things are of one kind, and whether one falls short of another.

use sonor_calibration::Camera;

use super::{CERTAIN, ONE_PAINT, ONE_SIZE, OUTCLASSED, Thing, VERY_SIZE};

/// The logarithm of the odds below which not even a twin makes a thing a piece.
const MAY_BE: f32 = -1.5;

impl Thing {
    /// Whether they could be of one set: of about one size and build, and of one paint or one height.
    pub fn resembles(&self, other: &Self) -> bool {
        let is_near = |a: f64, b: f64, by: f64| (a / b).ln().abs() < by;
        is_near(self.radius, other.radius, ONE_SIZE + self.radius_sigma.max(other.radius_sigma) / self.radius)
            && if self.paint.distance(other.paint) < ONE_PAINT {
                // From straight above a height is a guess, and no drawing is of a piece's very size.
                is_near(self.height, other.height, 0.7) || is_near(self.radius, other.radius, VERY_SIZE)
            } else {
                is_near(self.height, other.height, 0.35) && self.blends_in == other.blends_in
            }
    }

    /// Whether `other` shows what a piece of this size looks like here, and this falls far short: a drawn ring, say.
    pub fn is_outclassed_by(&self, other: &Self) -> bool {
        self.odds < (other.odds - OUTCLASSED).min(CERTAIN)
            && (self.radius / other.radius).ln().abs() < 2.0 * ONE_SIZE
            && !self.is_tall()
            && !self.resembles(other)
    }

    /// Whether one of `things` outclasses it, and no sure piece among them is like it.
    pub fn is_outclassed_among(&self, things: &[Self]) -> bool {
        things.iter().any(|other| self.is_outclassed_by(other))
            && !things.iter().any(|other| other.odds > CERTAIN && other.resembles(self))
    }

    /// Whether `other` is surely a piece, and this may be one and has its very size and paint.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        self.odds > MAY_BE
            && other.odds > CERTAIN
            && !other.blends_in
            && !self.is_tall()
            && self.resembles(other)
            && (self.radius / other.radius).ln().abs() < ONE_SIZE / 2.0
            && self.paint.distance(other.paint) < ONE_PAINT / 2.0
    }

    /// Whether another of `things` is like it. Pawns' heads are like each other too, and don't count.
    pub fn has_fellow_among(&self, things: &[Self], camera: &Camera) -> bool {
        let is_a_head = |thing: &Self| things.iter().any(|pawn| thing.is_head_of(pawn, camera));
        things.iter().any(|other| other.centre != self.centre && other.resembles(self) && !is_a_head(other))
    }

    /// Whether it is in doubt, and far more so than `other`.
    pub fn falls_far_short_of(&self, other: &Self) -> bool {
        self.odds < (other.odds - CERTAIN).min(CERTAIN)
    }
}
