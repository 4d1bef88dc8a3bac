//! Colour in a form that light and shade change in one coordinate only.

use std::sync::LazyLock;

use sonor_calibration::rounded;
use sonor_calibration::statistics::{median, spread};
use sonor_core::Paint;

/// Brightness, red over green and yellow over blue, all as logarithms. Shade lowers the first and keeps the others.
pub(crate) type Colour = [f32; 3];

/// Grey levels added before the logarithm, so that noise in the darkest pixels doesn't pass for colour.
const BLACK_LEVEL: f32 = 6.0;
const STEPS_PER_LEVEL: f32 = 4.0;

static LOGARITHMS: LazyLock<[f32; 1024]> =
    LazyLock::new(|| std::array::from_fn(|step| (step as f32 / STEPS_PER_LEVEL + BLACK_LEVEL).ln()));

#[inline]
pub(crate) fn from_rgb(rgb: [f32; 3]) -> Colour {
    let table = &*LOGARITHMS;
    let logarithm = |channel: usize| table[rounded((rgb[channel] * STEPS_PER_LEVEL).into()) as usize % table.len()];
    let (red, green, blue) = (logarithm(0), logarithm(1), logarithm(2));
    [0.35 * red + 0.5 * green + 0.15 * blue, red - green, 0.5 * (red + green) - blue]
}

/// The logarithm of the least of its red, green and blue.
#[inline]
pub(crate) fn darkest([brightness, red, yellow]: Colour) -> f32 {
    let lower = |a: f32, b: f32| if a < b { a } else { b };
    brightness - 0.425 * red + 0.15 * yellow + lower(lower(0.0, red), 0.5 * red - yellow)
}

#[inline]
pub(crate) fn difference(a: Colour, b: Colour) -> Colour {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

pub(crate) fn median_of(colours: &[Colour]) -> Colour {
    std::array::from_fn(|channel| median(colours.iter().map(|colour| colour[channel])) as f32)
}

/// The standard deviation of each channel round `middle`, unmoved by a minority of other colours.
pub(crate) fn spread_of(colours: &[Colour], middle: Colour) -> Colour {
    std::array::from_fn(|channel| {
        spread(colours.iter().map(|colour| f64::from(colour[channel] - middle[channel]))) as f32
    })
}

/// How much light something of these levels gives back, from nearly 0 to 1.
pub(crate) fn luminance(levels: [f32; 3]) -> f32 {
    let [red, green, blue] = linear(levels);
    (0.3 * red + 0.59 * green + 0.11 * blue).max(0.02)
}

fn linear(levels: [f32; 3]) -> [f32; 3] {
    levels.map(|level| (level / 255.0).powf(2.2))
}

/// The paint of something of these levels, on a board of that [`luminance`]. Most boards give back about a third of the light.
pub(crate) fn paint(levels: [f32; 3], board: f32) -> Paint {
    let (own, gain) = (linear(levels), 0.35 / board);
    let mixed = |weights: [[f32; 3]; 3], parts: [f32; 3]| {
        weights.map(|row| (0..3).map(|part| row[part] * parts[part]).sum::<f32>())
    };
    // Ottosson's Oklab.
    let cones = mixed([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]], own)
        .map(|cone| (gain * cone).cbrt());
    Paint(mixed([[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]], cones))
}

/// `paint` as it would have been judged beside a board so many times as bright.
pub(crate) fn beside_brighter(paint: Paint, times: f32) -> Paint {
    Paint(paint.0.map(|part| part / times.cbrt()))
}

/// `paint` in so much less light that it is no lighter than `like`.
pub(crate) fn shaded(paint: Paint, like: Paint) -> Paint {
    Paint(paint.0.map(|part| part * (like.0[0] / paint.0[0].max(0.01)).min(1.0)))
}
