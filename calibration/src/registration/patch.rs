//! A small patch of the board as it was once seen, and how far it has slid in another frame.

use image::RgbImage;
use nalgebra::{Matrix2, SMatrix, SVector, Vector2, Vector3};
use sonor_core::Point;

use super::Registration;
use crate::picture::shows;
use crate::{Pixel, levels_at, mean_levels};

/// Samples along a patch.
const SIDE: usize = 9;
/// The least spread of levels in a patch that is more than noise.
const FLAT: f32 = 1.5;
/// The correlation of neighbouring samples, along the smoother way, below which a patch is noise however strong.
const GRAINY: f32 = 0.5;
/// The correlation from which a patch is the one remembered, and the samples by which it can slide and still hold.
pub(super) const SAME: f32 = 0.75;
const HOLDS: f64 = 0.6;

type Samples = SVector<f32, { SIDE * SIDE }>;

pub(super) struct Patch {
    pub place: Point,
    /// Centimetres between its samples, along x and y.
    pub pitch: [f64; 2],
    /// The mix of red, green and blue in which it varies most. A board may be just as bright as its table.
    mix: Vector3<f32>,
    /// With a mean of 0 and a length of 1, so that light doesn't matter. All 0 if it is flat.
    look: Samples,
    /// How that changes for a sample's slide along x and y.
    slopes: [Samples; 2],
    /// The sum of the slopes' products, scaled to a trace of 1, and that scale.
    pub grip: Matrix2<f64>,
    pub steepness: f64,
    /// The spread of its levels when it was learnt.
    pub contrast: f32,
}

impl Patch {
    /// Its grip without up to so much that is noise's. Noise has slopes every way, and always says that nothing has slid.
    /// Along a faint line, that would hold the middle of the board back while its edges move.
    pub fn grip_without(&self, noise: f64) -> Matrix2<f64> {
        let weakest = 0.5 - (0.25 - self.grip.determinant()).max(0.0).sqrt();
        self.grip - Matrix2::identity() * noise.min(weakest)
    }
}

/// What a patch says of one frame.
pub(super) struct Slide {
    pub likeness: f32,
    /// In samples. Along an edge it is unknown, and about 0.
    pub by: Vector2<f64>,
    pub samples_from_pixels: Matrix2<f64>,
}

impl Slide {
    pub fn holds(&self) -> bool {
        self.likeness > SAME && self.by.norm() < HOLDS
    }
}

impl Registration {
    /// The levels of `COUNT` samples in a square round `place`, and the pixels from one to the next each way.
    fn read<const COUNT: usize>(
        &self,
        image: &RgbImage,
        place: Point,
        pitch: [f64; 2],
    ) -> (SMatrix<f32, 3, COUNT>, [Pixel; 2]) {
        let (middle, side) = (self.pixel(place), COUNT.isqrt());
        let unbent = self.calibration.camera.project(place, 0.0);
        let [right, down] = [Point::new(pitch[0], 0.0), Point::new(0.0, pitch[1])]
            .map(|way| self.calibration.camera.project(place + way, 0.0) - unbent);
        let taps = [[-0.3, -0.1], [0.1, -0.3], [0.3, 0.1], [-0.1, 0.3]].map(|[x, y]| right * x + down * y);
        let is_coarse = right.cross(down) > 6.0;
        let is_in_view = shows(image, middle);
        let mut levels = SMatrix::<f32, 3, COUNT>::zeros();
        for (index, mut sample) in levels.column_iter_mut().enumerate().filter(|_| is_in_view) {
            let [x, y] = [index % side, index / side].map(|at| at as f64 - (side / 2) as f64);
            let place = middle + right * x + down * y;
            sample.copy_from_slice(&if is_coarse {
                mean_levels(image, taps.map(|tap| place + tap))
            } else {
                levels_at(image, place)
            });
        }
        (levels, [right, down])
    }

    pub(super) fn patch(&self, image: &RgbImage, place: Point, pitch: [f64; 2]) -> Patch {
        const WIDER: usize = SIDE + 2;
        let (levels, _) = self.read::<{ WIDER * WIDER }>(image, place, pitch);
        let spread = levels * levels.transpose() - levels.column_sum() * levels.column_mean().transpose();
        let mix = (0..8).fold(Vector3::new(0.35, 0.5, 0.15), |mix, _| {
            let steeper = spread * mix;
            steeper / steeper.abs().sum().max(1e-9)
        });
        let wide = levels.tr_mul(&mix);
        let shifted = |x: usize, y: usize| {
            let samples = Samples::from_fn(|index, _| wide[(index / SIDE + y) * WIDER + index % SIDE + x]);
            samples.add_scalar(-samples.mean())
        };
        let length = shifted(1, 1).norm();
        let smoothness = shifted(1, 1).dot(&shifted(2, 1)).max(shifted(1, 1).dot(&shifted(1, 2))) / (length * length);
        let gain = if length > FLAT * SIDE as f32 && smoothness > GRAINY { length.recip() } else { 0.0 };
        let look = shifted(1, 1) * gain;
        let slopes = [shifted(2, 1) - shifted(0, 1), shifted(1, 2) - shifted(1, 0)]
            .map(|slope| (slope - look * slope.dot(&look)) * (gain / 2.0));
        let grip = Matrix2::from_fn(|a, b| f64::from(slopes[a].dot(&slopes[b])));
        let steepness = grip.trace().max(1e-9);
        Patch { place, pitch, mix, look, slopes, grip: grip / steepness, steepness, contrast: length }
    }

    pub(super) fn slide(&self, image: &RgbImage, patch: &Patch) -> Slide {
        let mut slide = Slide { likeness: 0.0, by: Vector2::zeros(), samples_from_pixels: Matrix2::zeros() };
        if patch.grip.trace() > 0.0 {
            let (levels, [right, down]) = self.read::<{ SIDE * SIDE }>(image, patch.place, patch.pitch);
            let now = levels.tr_mul(&patch.mix);
            let now = now.add_scalar(-now.mean()).try_normalize(1.0).unwrap_or_else(Samples::zeros);
            let pull = Vector2::from(patch.slopes.map(|slope| -f64::from(slope.dot(&now)))) / patch.steepness;
            slide.by = (patch.grip + Matrix2::identity() * 0.02).try_inverse().unwrap_or_default() * pull;
            slide.samples_from_pixels =
                Matrix2::new(right.x, down.x, right.y, down.y).try_inverse().unwrap_or_default();
            slide.likeness = now.dot(&patch.look);
        }
        slide
    }
}
