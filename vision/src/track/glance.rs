//! A thumbnail of the board from every frame, and how long each of its cells has kept still.

use image::RgbImage;
use sonor_calibration::Calibration;

use crate::colour::{self, Colour, difference};
use crate::grid::{Grid, Layout};
use crate::surface::field_box;
use sonor_core::Point;

/// Cells along the field's length: a fugitive is five across.
const CELLS: f64 = 105.0;
/// How far the thumbnail reaches past the field, as a share of its length, to see pieces that overhang.
const MARGIN: f64 = 0.06;
/// The change in brightness and hue that is more than noise, in a cell of middling brightness.
const NOTICED: Colour = [0.075, 0.075, 0.11];
/// The brightness below which a camera's noise outgrows that.
const DIM: f32 = 4.5;

pub(super) struct Glance {
    /// Where in the picture's bytes each cell's four pixels are.
    taps: Vec<[u32; 4]>,
    /// Each cell's colour, with the changes of exposure taken out.
    pub colours: Grid<Colour>,
    /// Each cell's colour when it last moved.
    resting: Vec<Colour>,
    pub moved_at: Vec<f64>,
    /// How the whole picture has brightened or changed hue since the first.
    pub exposure: Colour,
}

/// Whether two colours of one cell differ by more than `times` the noise.
#[inline]
pub(super) fn differs(a: Colour, b: Colour, times: f32) -> bool {
    let change = difference(a, b);
    let allowed = times * (1.0 + 1.2 * (DIM - a[0].max(b[0])).max(0.0));
    (0..3).map(|channel| (change[channel] * (1.0 / NOTICED[channel])).powi(2)).sum::<f32>() > allowed * allowed
}

impl Glance {
    pub fn new(image: &RgbImage, calibration: &Calibration, time: f64) -> Self {
        let size = calibration.size;
        let layout = Layout::covering(field_box(size, MARGIN * size.length), size.length / CELLS);
        let tap = |point: Point| {
            let pixel = calibration.camera.project(point, 0.0);
            let [x, y] = [(pixel.x, image.width()), (pixel.y, image.height())]
                .map(|(at, span)| (at.round() as u32).min(span - 1));
            3 * (y * image.width() + x)
        };
        let corners =
            [(-0.2, -0.2), (0.2, -0.2), (-0.2, 0.2), (0.2, 0.2)].map(|(x, y)| Point::new(x, y) * layout.pitch);
        let taps: Vec<[u32; 4]> =
            (0..layout.len()).map(|index| corners.map(|way| tap(layout.point(index) + way))).collect();
        let colours = Grid::from_fn(layout, |index| read(image, taps[index]));
        Self { taps, resting: colours.values.clone(), colours, moved_at: vec![time; layout.len()], exposure: [0.0; 3] }
    }

    /// Reads a frame. Most of the board looks as in `settled` but for the exposure.
    pub fn update(&mut self, image: &RgbImage, time: f64, settled: &[Colour]) {
        for (colour, &taps) in self.colours.values.iter_mut().zip(&self.taps) {
            *colour = read(image, taps);
        }
        let changes = self.colours.values.iter().zip(settled).step_by(23).map(|(&now, &then)| difference(now, then));
        self.exposure = colour::median_of(&changes.collect::<Vec<_>>());
        for ((colour, resting), moved_at) in
            self.colours.values.iter_mut().zip(&mut self.resting).zip(&mut self.moved_at)
        {
            *colour = difference(*colour, self.exposure);
            if differs(*colour, *resting, 1.0) {
                (*resting, *moved_at) = (*colour, time);
            }
        }
    }

    /// The share of all cells that have moved since `time`.
    pub fn moving_share(&self, time: f64) -> f64 {
        self.moved_at.iter().filter(|&&moved| moved > time).count() as f64 / self.moved_at.len() as f64
    }
}

#[inline]
fn read(image: &RgbImage, taps: [u32; 4]) -> Colour {
    let mut sum = [0_u16; 3];
    for tap in taps {
        if let Some(rgb) = image.as_raw().get(tap as usize..tap as usize + 3) {
            for (sum, &level) in sum.iter_mut().zip(rgb) {
                *sum += u16::from(level);
            }
        }
    }
    colour::from_sum_of_four(sum)
}
