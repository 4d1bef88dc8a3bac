//! The field as any four-sided figure, before it is known what camera could see it so.

use image::RgbImage;
use nalgebra::{IsometryMatrix3, Matrix3, Rotation3, Vector3};
use sonor_core::BoardSize;

use crate::picture::shows;
use crate::{Camera, Lens, Pixel};

/// A little outside each corner, so that a side along the picture's rim counts as cut off.
const PAST_THE_CORNERS: [Shares; 4] = [[-0.04, -0.04], [1.04, -0.04], [1.04, 1.04], [-0.04, 1.04]];

/// A place as shares of the field's first and last side, from its first corner.
pub(crate) type Shares = [f64; 2];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Homography {
    pub corners: [Pixel; 4],
    image_from_shares: Matrix3<f64>,
    shares_from_image: Matrix3<f64>,
}

impl Homography {
    /// `None` unless the corners are convex and run clockwise.
    pub fn new(corners: [Pixel; 4]) -> Option<Self> {
        let turn = |i: usize| (corners[(i + 1) % 4] - corners[i]).cross(corners[(i + 2) % 4] - corners[(i + 1) % 4]);
        if !(0..4).all(|i| (25.0..1e10).contains(&turn(i))) {
            return None;
        }
        let [a, b, c, d] = corners;
        let (skew, area) = (a - b + c - d, (b - c).cross(d - c));
        let (g, h) = (skew.cross(d - c) / area, (b - c).cross(skew) / area);
        let columns =
            [(b * (1.0 + g) - a, g), (d * (1.0 + h) - a, h), (a, 1.0)].map(|(way, z)| Vector3::new(way.x, way.y, z));
        let image_from_shares = Matrix3::from_columns(&columns);
        Some(Self { corners, image_from_shares, shares_from_image: image_from_shares.try_inverse()? })
    }

    /// The figure with these corners in any order.
    pub fn around(mut corners: [Pixel; 4]) -> Option<Self> {
        let middle = (corners[0] + corners[1] + corners[2] + corners[3]) * 0.25;
        let bearing = |corner: &Pixel| (corner.y - middle.y).atan2(corner.x - middle.x);
        corners.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
        Self::new(corners)
    }

    /// The figure within four straights, each through two places, clockwise from the first side.
    pub fn within(sides: [[Pixel; 2]; 4]) -> Option<Self> {
        Self::new(std::array::from_fn(|side| meeting(sides[side], sides[(side + 3) % 4])))
    }

    /// The same figure, starting so many corners on.
    pub fn turned(&self, quarters: usize) -> Self {
        Self::new(std::array::from_fn(|corner| self.corners[(corner + quarters) % 4])).unwrap_or(*self)
    }

    #[inline]
    pub fn pixel(&self, [u, v]: Shares) -> Pixel {
        let seen = self.image_from_shares * Vector3::new(u, v, 1.0);
        Pixel::new(seen.x, seen.y) * seen.z.max(0.05).recip()
    }

    pub fn shares(&self, pixel: Pixel) -> Shares {
        let place = self.shares_from_image * Vector3::new(pixel.x, pixel.y, 1.0);
        [place.x / place.z, place.y / place.z]
    }

    /// The pixels across its middle, along its first side and along its last.
    pub fn spans(&self) -> [f64; 2] {
        [
            self.pixel([0.0, 0.5]).distance(self.pixel([1.0, 0.5])),
            self.pixel([0.5, 0.0]).distance(self.pixel([0.5, 1.0])),
        ]
    }

    /// How far the farthest corner of `other` is from one of its own, in diagonals.
    pub fn distance(&self, other: &Self) -> f64 {
        let nearest = |theirs: &Pixel| self.corners.iter().map(|ours| ours.distance(*theirs)).fold(f64::MAX, f64::min);
        other.corners.iter().map(nearest).fold(0.0, f64::max) / self.corners[0].distance(self.corners[2])
    }

    /// How many of a side's two corners are at the picture's rim or beyond.
    pub fn ends_out(&self, image: &RgbImage, side: usize) -> usize {
        [side, (side + 1) % 4].into_iter().filter(|&corner| !shows(image, self.pixel(PAST_THE_CORNERS[corner]))).count()
    }

    /// The first side's length over the last one's, as seen through `lens`.
    pub fn ratio(&self, lens: &Lens) -> f64 {
        let [x, y, _] = self.axes(lens);
        x.norm() / y.norm()
    }

    /// The sine of how far its corners are off square, as seen through `lens`.
    pub fn skew(&self, lens: &Lens) -> f64 {
        let [x, y, _] = self.axes(lens);
        x.normalize().dot(&y.normalize()).abs()
    }

    /// The camera with this lens that sees a field of `size` most nearly so.
    pub fn camera(&self, lens: &Lens, size: BoardSize) -> Camera {
        let [x, y, origin] = self.axes(lens);
        let middle = (origin + (x + y) / 2.0) * (size.width * size.length / (x.norm() * y.norm())).sqrt();
        let (sum, difference) =
            ((x.normalize() + y.normalize()).normalize(), (x.normalize() - y.normalize()).normalize());
        let (x, y) = ((sum + difference).normalize(), (sum - difference).normalize());
        let rotation = Rotation3::from_matrix_unchecked(Matrix3::from_columns(&[x, y, x.cross(&y)]));
        let translation = middle - rotation * Vector3::new(size.width, size.length, 0.0) / 2.0;
        Camera { lens: *lens, camera_from_board: IsometryMatrix3::from_parts(translation.into(), rotation) }
    }

    /// Its two sides and its first corner in the camera's frame, up to one scale.
    fn axes(&self, lens: &Lens) -> [Vector3<f64>; 3] {
        let ray_from_image = Matrix3::new(1.0, 0.0, -lens.centre.x, 0.0, 1.0, -lens.centre.y, 0.0, 0.0, lens.focal);
        [0, 1, 2].map(|axis| ray_from_image * self.image_from_shares.column(axis))
    }
}

/// Where two straights cross.
fn meeting([a, b]: [Pixel; 2], [c, d]: [Pixel; 2]) -> Pixel {
    a + (b - a) * ((c - a).cross(d - c) / (b - a).cross(d - c))
}
