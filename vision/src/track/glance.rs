//! A thumbnail of the board from every frame, and how long each of its cells has kept still.

use image::RgbImage;
use sonor_calibration::Calibration;
use sonor_core::Point;

use crate::colour::{self, Colour, difference};
use crate::grid::{Grid, Layout, quantile};
use crate::surface::field_box;

/// Cells along the field's length: a fugitive is five across.
const CELLS: f64 = 105.0;
/// How far the thumbnail reaches past the field, as a share of its length, to see pieces that overhang.
const MARGIN: f64 = 0.06;
/// The change in brightness and hue that is more than noise, in a cell of middling brightness.
const NOTICED: Colour = [0.075, 0.075, 0.11];
/// The brightness below which a camera's noise outgrows that.
const DIM: f32 = 4.5;
/// Every so manyth cell speaks for the whole picture's exposure and noise.
const SPARSE: usize = 23;
/// What a change must exceed, as a multiple of the squared change that the quietest third of the cells stay under:
/// five standard deviations.
const OVER_NOISE: f32 = 15.0;
/// The share by which the estimate of the noise follows each frame.
const NOISE_FOLLOWS: f32 = 0.1;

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
    /// How many times a steady camera's this one's noise is, squared.
    noise: f32,
}

/// The square of how many times two colours of one cell differ by what is noticed on a steady camera.
#[inline]
fn contrast(a: Colour, b: Colour) -> f32 {
    let change = difference(a, b);
    let dimness = 1.0 + 1.2 * (DIM - a[0].max(b[0])).max(0.0);
    (0..3).map(|channel| (change[channel] * (1.0 / NOTICED[channel])).powi(2)).sum::<f32>() / (dimness * dimness)
}

impl Glance {
    pub fn new(image: &RgbImage, calibration: &Calibration, time: f64) -> Self {
        let size = calibration.size;
        let layout = Layout::covering(field_box(size, MARGIN * size.length), size.length / CELLS);
        let taps = taps(image, calibration, layout);
        let colours = Grid::from_fn(layout, |index| read(image, taps[index]));
        let (resting, moved_at) = (colours.values.clone(), vec![time; layout.len()]);
        Self { taps, colours, resting, moved_at, exposure: [0.0; 3], noise: 1.0 }
    }

    /// Looks at the same places of a board that has moved.
    pub fn follow(&mut self, image: &RgbImage, calibration: &Calibration) {
        self.taps = taps(image, calibration, self.colours.layout);
    }

    /// Reads a frame. Most of the board looks as in `settled` but for the exposure.
    pub fn update(&mut self, image: &RgbImage, time: f64, settled: &[Colour]) {
        let sparse = || (0..self.taps.len()).step_by(SPARSE).map(|cell| (cell, read(image, self.taps[cell])));
        let exposure =
            colour::median_of(&sparse().map(|(cell, now)| difference(now, settled[cell])).collect::<Vec<_>>());
        let mut flicker: Vec<f32> =
            sparse().map(|(cell, now)| contrast(difference(now, exposure), self.colours.values[cell])).collect();
        let noise = (OVER_NOISE * quantile(&mut flicker, 0.35)).clamp(1.0, 2.0 * self.noise);
        self.noise += NOISE_FOLLOWS * (noise - self.noise);
        self.exposure = exposure;
        let cells = self.colours.values.iter_mut().zip(&self.taps).zip(&mut self.resting).zip(&mut self.moved_at);
        for (((colour, &taps), resting), moved_at) in cells {
            *colour = difference(read(image, taps), exposure);
            if contrast(*colour, *resting) > self.noise {
                (*resting, *moved_at) = (*colour, time);
            }
        }
    }

    /// Whether a cell differs from `colour` by more than `times` the noise.
    #[inline]
    pub fn differs(&self, cell: usize, colour: Colour, times: f32) -> bool {
        contrast(self.colours.values[cell], colour) > times * times * self.noise
    }

    /// How many cells have moved since `time` along with most of their neighbours, as noise doesn't.
    pub fn stirring(&self, time: f64) -> usize {
        let has_moved = |&cell: &usize| self.moved_at[cell] > time;
        let layout = self.colours.layout;
        (0..layout.len()).filter(has_moved).filter(|&cell| layout.around(cell, 1).filter(has_moved).count() > 4).count()
    }
}

fn taps(image: &RgbImage, calibration: &Calibration, layout: Layout) -> Vec<[u32; 4]> {
    let tap = |point: Point| {
        let pixel = calibration.camera.project(point, 0.0);
        let [x, y] =
            [(pixel.x, image.width()), (pixel.y, image.height())].map(|(at, span)| (at.round() as u32).min(span - 1));
        3 * (y * image.width() + x)
    };
    let corners = [(-0.2, -0.2), (0.2, -0.2), (-0.2, 0.2), (0.2, 0.2)].map(|(x, y)| Point::new(x, y) * layout.pitch);
    (0..layout.len()).map(|index| corners.map(|way| tap(layout.point(index) + way))).collect()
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
