//! The field as any four-sided figure seen through a lens, before it is known what camera could see it so.

use nalgebra::{Matrix3, Vector3};
use sonor_core::{BoardSize, Point};

use crate::straight::{Spot, Straight};
use crate::{Camera, Lens, Pixel};

/// The usual focal length, in lengths of the picture's longer side: webcams and phones see about 65° across.
const USUAL_FOCAL: f64 = 0.78;
/// How much the logarithm of the focal length differs among cameras.
pub(crate) const FOCAL_SPREAD: f64 = 0.3;

/// The lens to assume until the board says otherwise.
pub(crate) fn usual_lens(width: u32, height: u32) -> Lens {
    Lens::ideal(USUAL_FOCAL * f64::from(width.max(height)), width, height)
}

impl Lens {
    pub(crate) fn undistort(&self, pixel: Pixel) -> Spot {
        Spot::from(self.ray_from_pixel(pixel)) * self.focal
    }

    #[inline]
    pub(crate) fn distort(&self, spot: Spot) -> Pixel {
        self.pixel_from_ray((spot / self.focal).into())
    }
}

/// A mapping between the board and the picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    pub lens: Lens,
    pub size: BoardSize,
    /// How many pixels count as one, because the picture is blurred.
    pub softness: f64,
    spot_from_board: Matrix3<f64>,
    /// The rows of its inverse, up to a scale.
    board_from_spot: [Vector3<f64>; 3],
}

impl Outline {
    /// The field with these corners, from the origin. `None` unless they are convex and run clockwise.
    pub fn new(lens: Lens, size: BoardSize, corners: [Spot; 4]) -> Option<Self> {
        let turn = |i: usize| (corners[(i + 1) % 4] - corners[i]).perp(&(corners[(i + 2) % 4] - corners[(i + 1) % 4]));
        if !(0..4).all(|i| turn(i).is_finite() && turn(i) > 1.0) {
            return None;
        }
        let [a, b, c, d] = corners;
        let (skew, area) = (a - b + c - d, (b - c).perp(&(d - c)));
        let (g, h) = (skew.perp(&(d - c)) / area, (b - c).perp(&skew) / area);
        let columns =
            [(b * (1.0 + g) - a).push(g) / size.width, (d * (1.0 + h) - a).push(h) / size.length, a.push(1.0)];
        let [x, y, z] = columns;
        let board_from_spot = [y.cross(&z), z.cross(&x), x.cross(&y)];
        Some(Self { lens, size, softness: 1.0, spot_from_board: Matrix3::from_columns(&columns), board_from_spot })
    }

    /// The field within four sides, clockwise from the fugitives' edge.
    pub fn within(lens: Lens, size: BoardSize, sides: &[Straight; 4]) -> Option<Self> {
        Self::new(lens, size, std::array::from_fn(|i| sides[i].meet(&sides[(i + 3) % 4])))
    }

    /// The field as `camera` sees it.
    pub fn seen_by(camera: &Camera, size: BoardSize) -> Option<Self> {
        Self::new(camera.lens, size, size.corners().map(|corner| camera.lens.undistort(camera.project(corner, 0.0))))
    }

    /// The field whose corners lie at these places of this one. `None` if one is beyond the horizon.
    pub fn moved_to(&self, corners: [Point; 4]) -> Option<Self> {
        let ahead = |corner: &Point| (self.spot_from_board * Vector3::new(corner.x, corner.y, 1.0)).z > 0.0;
        let moved = Self::new(self.lens, self.size, corners.map(|corner| self.spot(corner)))?;
        corners.iter().all(ahead).then_some(moved.softened(self.softness))
    }

    pub fn softened(self, softness: f64) -> Self {
        Self { softness, ..self }
    }

    /// The same figure with its origin moved on by `quarters` corners.
    pub fn turned(&self, quarters: usize) -> Option<Self> {
        let mut corners = self.corners();
        corners.rotate_left(quarters);
        Self::new(self.lens, self.size, corners)
    }

    #[inline]
    pub fn spot(&self, point: Point) -> Spot {
        let seen = self.spot_from_board * Vector3::new(point.x, point.y, 1.0);
        seen.xy() / seen.z
    }

    #[inline]
    pub fn project(&self, point: Point) -> Pixel {
        self.lens.distort(self.spot(point))
    }

    #[inline]
    pub fn point(&self, spot: Spot) -> Point {
        let [x, y, scale] = &self.board_from_spot;
        let times = |row: &Vector3<f64>| row.x * spot.x + row.y * spot.y + row.z;
        Point::new(times(x), times(y)) * times(scale).recip()
    }

    pub fn unproject(&self, pixel: Pixel) -> Point {
        self.point(self.lens.undistort(pixel))
    }

    pub fn corners(&self) -> [Spot; 4] {
        self.size.corners().map(|corner| self.spot(corner))
    }

    /// How far the farthest corner is from its match in `other`, in diagonals of this field.
    pub fn distance(&self, other: &Self) -> f64 {
        let [ours, theirs] = [self, other].map(|outline| outline.size.corners().map(|corner| outline.project(corner)));
        (0..4).map(|i| ours[i].distance(theirs[i])).fold(0.0, f64::max) / ours[0].distance(ours[2])
    }

    /// The board's axes and origin in the frame of a camera with this focal length, up to one scale.
    pub fn axes(&self, focal: f64) -> [Vector3<f64>; 3] {
        [0, 1, 2].map(|i| self.spot_from_board.column(i).component_mul(&Vector3::new(1.0, 1.0, focal)))
    }

    /// How unlike a view of the field's rectangle this is, as a chi-square, and the focal length that suits it best.
    ///
    /// `tolerance` is the standard deviation of the ratio of the sides, and of the right angle in radians.
    pub fn misfit(&self, tolerance: f64) -> (f64, f64) {
        const LOG_ZOOMS: [f64; 10] = [-1.0, -0.6, -0.35, -0.15, 0.0, 0.15, 0.35, 0.6, 1.0, 1.5];
        let errors = LOG_ZOOMS.map(|zoom| {
            let [x, y, _] = self.axes(self.lens.focal * zoom.exp());
            let (x_length, y_length) = (x.norm(), y.norm());
            let (stretch, shear) =
                (2.0 * (x_length - y_length) / (x_length + y_length), x.dot(&y) / (x_length * y_length));
            Vector3::new(stretch / tolerance, shear / tolerance, zoom / FOCAL_SPREAD)
        });
        let nearest = errors.windows(2).map(|pair| {
            let way = pair[1] - pair[0];
            pair[0] + way * (-pair[0].dot(&way) / way.norm_squared()).clamp(0.0, 1.0)
        });
        let best = nearest.min_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared())).unwrap_or(errors[0]);
        (best.norm_squared(), self.lens.focal * (best.z * FOCAL_SPREAD).exp())
    }
}
