//! Straight lines in a picture whose lens distortion has been undone.

use nalgebra::Vector2;

/// A place in the undistorted picture, in pixels from the optical axis.
pub(crate) type Spot = Vector2<f64>;

/// An endless directed line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Straight {
    pub origin: Spot,
    /// Of unit length.
    pub direction: Spot,
}

impl Straight {
    pub fn through(from: Spot, to: Spot) -> Self {
        Self { origin: from, direction: (to - from) / (to - from).norm().max(f64::EPSILON) }
    }

    /// The line nearest to weighted spots.
    pub fn fit(spots: impl Iterator<Item = (Spot, f64)>) -> Self {
        let (mut total, mut sum, mut xx, mut xy, mut yy) = (f64::MIN_POSITIVE, Spot::zeros(), 0.0, 0.0, 0.0);
        for (spot, weight) in spots {
            total += weight;
            sum += spot * weight;
            xx += weight * spot.x * spot.x;
            xy += weight * spot.x * spot.y;
            yy += weight * spot.y * spot.y;
        }
        let origin = sum / total;
        let angle = (2.0 * (xy - sum.x * origin.y)).atan2(xx - sum.x * origin.x - yy + sum.y * origin.y) / 2.0;
        Self { origin, direction: Spot::new(angle.cos(), angle.sin()) }
    }

    pub fn normal(&self) -> Spot {
        Spot::new(-self.direction.y, self.direction.x)
    }

    pub fn at(&self, along: f64) -> Spot {
        self.origin + self.direction * along
    }

    pub fn along(&self, spot: Spot) -> f64 {
        (spot - self.origin).dot(&self.direction)
    }

    /// The signed distance of `spot`, toward the normal.
    pub fn across(&self, spot: Spot) -> f64 {
        self.direction.perp(&(spot - self.origin))
    }

    /// The sine of the angle between the lines, from 0 to 1.
    pub fn sine(&self, other: &Self) -> f64 {
        self.direction.perp(&other.direction).abs()
    }

    /// Where the lines cross. Not finite if they are parallel.
    pub fn meet(&self, other: &Self) -> Spot {
        self.at(other.across(self.origin) / self.direction.perp(&other.direction))
    }
}
