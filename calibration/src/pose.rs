//! Where a camera of known lens stands.

use nalgebra::{IsometryMatrix3, Matrix3, Point3, Rotation3, Vector3};
use sonor_core::{BoardSize, Point};

use crate::outline::Outline;
use crate::solver::minimise;
use crate::survey::Guide;
use crate::{Camera, Lens, Pixel};

/// A pixel that is known to lie on a straight on the board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tie {
    pub pixel: Pixel,
    pub guide: Guide,
    /// How far aside of the guide, in centimetres.
    pub offset: f64,
    /// One over its standard deviation in centimetres.
    pub weight: f64,
}

impl Tie {
    /// How far `camera` puts the pixel from its straight, in centimetres.
    pub fn miss(&self, camera: &Camera) -> f64 {
        self.guide.offset(on_board(camera, camera.lens.ray_from_pixel(self.pixel))) - self.offset
    }
}

/// Where a ray meets the board's plane, even behind the camera, so that a fit never meets a gap.
pub(crate) fn on_board(camera: &Camera, [x, y]: [f64; 2]) -> Point {
    let eye = camera.camera_from_board.inverse_transform_point(&Point3::origin());
    let ray = camera.camera_from_board.inverse_transform_vector(&Vector3::new(x, y, 1.0));
    Point::new(eye.x - ray.x * eye.z / ray.z, eye.y - ray.y * eye.z / ray.z)
}

/// The camera with this focal length that sees the field most nearly as `outline`.
pub(crate) fn rough_camera(outline: &Outline, focal: f64) -> Camera {
    let [x, y, origin] = outline.axes(focal);
    let scale = 1.0 / (x.norm() * y.norm()).sqrt();
    let middle = (origin + x * outline.size.width / 2.0 + y * outline.size.length / 2.0) * scale;
    let (sum, difference) = ((x.normalize() + y.normalize()).normalize(), (x.normalize() - y.normalize()).normalize());
    let (x, y) = ((sum + difference).normalize(), (sum - difference).normalize());
    let rotation = Rotation3::from_matrix_unchecked(Matrix3::from_columns(&[x, y, x.cross(&y)]));
    let translation = middle - rotation * centre(outline.size).coords;
    Camera {
        lens: refocused(&outline.lens, focal),
        camera_from_board: IsometryMatrix3::from_parts(translation.into(), rotation),
    }
}

/// `lens` with another focal length and the same distortion in pixels.
pub(crate) fn refocused(lens: &Lens, focal: f64) -> Lens {
    let zoom = (focal / lens.focal).powi(2);
    Lens { focal, k1: lens.k1 * zoom, k2: lens.k2 * zoom * zoom, ..*lens }
}

fn centre(size: BoardSize) -> Point3<f64> {
    Point3::new(size.width / 2.0, size.length / 2.0, 0.0)
}

/// `pose` with the board turned about its middle by three angles, and shifted by three shares of its distance.
pub(crate) fn moved(pose: &IsometryMatrix3<f64>, size: BoardSize, by: &[f64]) -> IsometryMatrix3<f64> {
    let middle = pose * centre(size);
    let rotation = Rotation3::new(Vector3::new(by[0], by[1], by[2])) * pose.rotation;
    let middle = middle.coords + Vector3::new(by[3], by[4], by[5].exp_m1()) * middle.z;
    IsometryMatrix3::from_parts((middle - rotation * centre(size).coords).into(), rotation)
}

/// The camera near `start`, with its lens, that meets `ties` best.
pub(crate) fn fit_pose(start: &Camera, size: BoardSize, ties: &[Tie]) -> Option<Camera> {
    let rays: Vec<[f64; 2]> = ties.iter().map(|tie| start.lens.ray_from_pixel(tie.pixel)).collect();
    let camera = |by: &[f64]| Camera { camera_from_board: moved(&start.camera_from_board, size, by), ..*start };
    let residuals = |by: &[f64]| {
        let camera = camera(by);
        let misses = ties
            .iter()
            .zip(&rays)
            .map(|(tie, &ray)| (tie.guide.offset(on_board(&camera, ray)) - tie.offset) * tie.weight);
        // A faint pull holds still what the ties leave free.
        misses.chain(by.iter().copied()).collect()
    };
    let camera = camera(&minimise(6, &residuals)?.0);
    (camera.position().1 > 0.0).then_some(camera)
}
