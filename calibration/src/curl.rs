//! Paper that doesn't lie flat. Its corners rise, which makes the sheet look larger than it is where the pieces stand.

use sonor_core::{BoardSize, Point};

use crate::Camera;

/// How far each corner has risen, in centimetres, clockwise from the origin.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Curl(pub [f64; 4]);

impl Curl {
    pub fn highest(&self) -> f64 {
        self.0.into_iter().fold(0.0, f64::max)
    }

    /// A sheet bends like a beam, from the diagonal on which it lies out to the corner.
    fn height(&self, size: BoardSize, place: Point) -> f64 {
        let (x, y) = (place.x / size.width - 0.5, place.y / size.length - 0.5);
        [-x - y, x - y, x + y, y - x]
            .into_iter()
            .zip(self.0)
            .map(|(out, rise)| rise * out.clamp(0.0, f64::MAX).powi(3))
            .sum()
    }

    /// The place below where a ray meets the sheet.
    pub fn met_by(&self, camera: &Camera, size: BoardSize, ray: [f64; 2]) -> Point {
        let flat = camera.on_board(ray);
        if self.highest() == 0.0 {
            return flat;
        }
        let (foot, above) = camera.position();
        flat + (foot - flat) * (self.height(size, flat) / above)
    }
}
