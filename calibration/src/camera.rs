use nalgebra::{IsometryMatrix3, Point3, Vector3};
use sonor_core::Point;

use crate::{Lens, Pixel};

/// A lens and where it stands relative to the board.
///
/// The board's frame is right-handed, so its z axis points into the table and a height is a negative z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The lens.
    pub lens: Lens,
    /// The pose, in centimetres. The camera looks along its own z axis, with x right and y down.
    pub camera_from_board: IsometryMatrix3<f64>,
}

impl Camera {
    /// Where the place `height` cm above `point` appears.
    #[inline]
    pub fn project(&self, point: Point, height: f64) -> Pixel {
        let seen = self.camera_from_board * Point3::new(point.x, point.y, -height);
        self.lens.pixel_from_ray([seen.x / seen.z, seen.y / seen.z])
    }

    /// The place below where `pixel`'s ray is `height` cm above the board. `None` above the horizon.
    pub fn unproject(&self, pixel: Pixel, height: f64) -> Option<Point> {
        let [x, y] = self.lens.ray_from_pixel(pixel);
        let ray = self.camera_from_board.inverse_transform_vector(&Vector3::new(x, y, 1.0));
        let (foot, above) = self.position();
        let reach = (above - height) / ray.z;
        (reach.is_finite() && reach > 0.0).then(|| foot + Point::new(ray.x, ray.y) * reach)
    }

    /// The place straight below the camera, and the camera's height above it in centimetres.
    pub fn position(&self) -> (Point, f64) {
        let eye = self.camera_from_board.inverse_transform_point(&Point3::origin());
        (Point::new(eye.x, eye.y), -eye.z)
    }

    /// The angle between the optical axis and straight down, in degrees.
    pub fn tilt(&self) -> f64 {
        self.camera_from_board.rotation[(2, 2)].clamp(-1.0, 1.0).acos().to_degrees()
    }

    /// The same camera for the picture resized by `factor`.
    pub fn scaled(&self, factor: f64) -> Self {
        Self { lens: self.lens.scaled(factor), ..*self }
    }
}
