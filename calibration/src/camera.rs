use nalgebra::{IsometryMatrix3, Matrix3, Point3, Rotation3, Vector3};
use sonor_core::Point;

use crate::{Lens, Pixel};

/// A lens and where it stands relative to the board.
///
/// The board's frame is right-handed, so its z axis points into the table and a height is a negative z.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(from = "StoredCamera", into = "StoredCamera")]
pub struct Camera {
    /// The lens.
    pub lens: Lens,
    /// The pose, in centimetres. The camera looks along its own z axis, with x right and y down.
    pub camera_from_board: IsometryMatrix3<f64>,
}

#[derive(serde::Serialize, serde::Deserialize)]
struct StoredCamera {
    lens: Lens,
    /// Column by column.
    rotation: [[f64; 3]; 3],
    translation: [f64; 3],
}

impl From<Camera> for StoredCamera {
    fn from(Camera { lens, camera_from_board: pose }: Camera) -> Self {
        Self { lens, rotation: (*pose.rotation.matrix()).into(), translation: pose.translation.into() }
    }
}

impl From<StoredCamera> for Camera {
    fn from(StoredCamera { lens, rotation, translation }: StoredCamera) -> Self {
        let rotation = Rotation3::from_matrix_unchecked(Matrix3::from(rotation));
        Self { lens, camera_from_board: IsometryMatrix3::from_parts(translation.into(), rotation) }
    }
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

    /// Where a ray of the lens meets the board's plane, even behind the camera, so that a fit never meets a gap.
    pub(crate) fn on_board(&self, [x, y]: [f64; 2]) -> Point {
        let ((foot, above), ray) =
            (self.position(), self.camera_from_board.inverse_transform_vector(&Vector3::new(x, y, 1.0)));
        foot + Point::new(ray.x, ray.y) * (above / ray.z)
    }

    /// This camera with the board turned about `middle` by three angles, and shifted by three shares of its distance.
    pub(crate) fn moved(&self, middle: Point, by: &[f64]) -> Self {
        let middle = Point3::new(middle.x, middle.y, 0.0);
        let seen = self.camera_from_board * middle;
        let rotation = Rotation3::new(Vector3::new(by[0], by[1], by[2])) * self.camera_from_board.rotation;
        let seen = seen.coords + Vector3::new(by[3], by[4], by[5].exp_m1()) * seen.z;
        Self {
            camera_from_board: IsometryMatrix3::from_parts((seen - rotation * middle.coords).into(), rotation),
            ..*self
        }
    }

    /// The pixels to a centimetre at `point`, along the way that isn't foreshortened.
    pub fn scale(&self, point: Point) -> f64 {
        self.lens.focal / (self.camera_from_board * Point3::new(point.x, point.y, 0.0)).z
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

    /// The same camera for its picture of `height` pixels turned a quarter clockwise.
    pub fn turned(&self, height: u32) -> Self {
        let (centre, quarter) = (self.lens.centre, Rotation3::new(Vector3::z() * std::f64::consts::FRAC_PI_2));
        let lens = Lens { centre: Pixel::new(f64::from(height) - 1.0 - centre.y, centre.x), ..self.lens };
        Self { lens, camera_from_board: quarter * self.camera_from_board }
    }

    /// The same camera for the picture resized by `factor`.
    pub fn scaled(&self, factor: f64) -> Self {
        Self { lens: self.lens.scaled(factor), ..*self }
    }
}
