//! A quick check, on every frame, that the board is still where it was and in focus.

use image::RgbImage;
use sonor_calibration::{Calibration, Pixel};
use sonor_core::Point;

use crate::colour;
use crate::grid::median;

/// Anchors on each edge and line.
const STATIONS: usize = 12;
/// Pixels across an edge that an anchor reads.
const WIDTH: usize = 11;
/// An anchor needs a slope of this many grey levels a pixel to be told from noise.
const LEAST_SLOPE: f32 = 3.0;
/// The least correlation of an anchor's slopes with those remembered. A shift of half a pixel or a blur lowers it below this.
const ALIKE: f32 = 0.85;
/// Two arms leave more than this share of the anchors that run one way.
const LEAST_HOLDING: f32 = 0.3;

struct Anchor {
    at: Pixel,
    /// One pixel across the edge.
    across: [f64; 2],
    slopes: [f32; WIDTH - 2],
}

/// The anchors on what runs across the board, and on what runs along it.
pub(super) struct Anchors([Vec<Anchor>; 2]);

impl Anchors {
    pub fn new(image: &RgbImage, calibration: &Calibration) -> Self {
        let [a, b, c, d] = calibration.size.corners();
        let lines =
            calibration.lines.iter().flatten().map(|line| (Point::new(0.0, line.left), Point::new(b.x, line.right)));
        let courses = [[(a, b), (d, c)].into_iter().chain(lines).collect(), vec![(a, d), (b, c)]];
        Self(courses.map(|courses: Vec<(Point, Point)>| {
            let stations = courses.into_iter().flat_map(|(from, to)| {
                (0..STATIONS).map(move |station| {
                    [0.5, 0.51].map(|on| from + (to - from) * ((station as f64 + on) / STATIONS as f64))
                })
            });
            let anchors = stations.map(|ends| {
                let [at, next] = ends.map(|point| calibration.camera.project(point, 0.0));
                let across = [at.y - next.y, next.x - at.x].map(|part| part / at.distance(next).max(1e-9));
                Anchor { at, across, slopes: slopes(image, at, across) }
            });
            anchors.filter(|anchor| anchor.slopes.iter().any(|slope| slope.abs() > LEAST_SLOPE)).collect()
        }))
    }

    /// How much of each edge's rise falls within one pixel, whatever the light. Blur lowers it.
    pub fn sharpness(&self) -> f32 {
        median(self.0.iter().flatten().map(|anchor| {
            let rises = anchor.slopes.map(f32::abs);
            rises.into_iter().fold(0.0, f32::max) / rises.iter().sum::<f32>()
        }))
    }

    pub fn hold(&self, image: &RgbImage) -> bool {
        self.0.iter().all(|anchors| {
            let holding = anchors.iter().filter(|anchor| {
                let now = slopes(image, anchor.at, anchor.across);
                let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
                dot(&now, &anchor.slopes) > ALIKE * (dot(&now, &now) * dot(&anchor.slopes, &anchor.slopes)).sqrt()
            });
            holding.count() as f32 >= LEAST_HOLDING * anchors.len() as f32
        })
    }
}

fn slopes(image: &RgbImage, at: Pixel, [x, y]: [f64; 2]) -> [f32; WIDTH - 2] {
    let levels: [f32; WIDTH] = std::array::from_fn(|index| {
        let out = index as f64 - (WIDTH / 2) as f64;
        let level =
            |aside: f64| colour::sample(image, Pixel::new(at.x + x * out - y * aside, at.y + y * out + x * aside));
        [-1.5, 1.5].map(level).iter().flatten().sum::<f32>() / 6.0
    });
    std::array::from_fn(|index| 0.5 * (levels[index + 2] - levels[index]))
}
