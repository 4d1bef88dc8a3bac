use serde::{Deserialize, Serialize};

use crate::Pixel;

/// A pinhole with radial distortion, in OpenCV's convention.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lens {
    /// The focal length, in pixels.
    pub focal: f64,
    /// Where the optical axis meets the picture.
    pub centre: Pixel,
    /// Distortion by the square of the radius. Negative for a barrel.
    pub k1: f64,
    /// Distortion by its fourth power.
    pub k2: f64,
}

impl Lens {
    /// Enough for a hundredth of a pixel in the corner of a wide-angle webcam's picture.
    const UNDISTORT_ROUNDS: usize = 12;

    /// A lens without distortion, centred on a picture of this size.
    pub fn ideal(focal: f64, width: u32, height: u32) -> Self {
        let centre = Pixel::new((f64::from(width) - 1.0) / 2.0, (f64::from(height) - 1.0) / 2.0);
        Self { focal, centre, k1: 0.0, k2: 0.0 }
    }

    /// Where the ray through `(x, y, 1)` in the camera's frame meets the picture.
    #[inline]
    pub fn pixel_from_ray(&self, [x, y]: [f64; 2]) -> Pixel {
        let scale = self.focal * self.stretch(x * x + y * y);
        Pixel::new(self.centre.x + x * scale, self.centre.y + y * scale)
    }

    /// The `(x, y)` of the ray through `(x, y, 1)` that `pixel` sees.
    pub fn ray_from_pixel(&self, pixel: Pixel) -> [f64; 2] {
        let (x, y) = ((pixel.x - self.centre.x) / self.focal, (pixel.y - self.centre.y) / self.focal);
        let mut stretch = 1.0;
        for _ in 0..Self::UNDISTORT_ROUNDS {
            // Not `max`, which in a browser is a call.
            stretch = self.stretch((x * x + y * y) / (stretch * stretch)).clamp(0.3, f64::MAX);
        }
        [x / stretch, y / stretch]
    }

    /// The same lens for the picture resized by `factor`.
    pub fn scaled(&self, factor: f64) -> Self {
        Self { focal: self.focal * factor, centre: self.centre.scaled(factor), ..*self }
    }

    #[inline]
    fn stretch(&self, radius_squared: f64) -> f64 {
        1.0 + radius_squared * (self.k1 + radius_squared * self.k2)
    }
}
