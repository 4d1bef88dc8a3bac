//! Colours as brightness and two colour differences, in which an edge of hue counts like an edge of brightness.

use std::sync::LazyLock;

use image::RgbImage;
use nalgebra::Vector3;

use crate::Pixel;

/// Luma, blue difference and red difference, in grey levels of 0 to 255.
pub(crate) type Colour = Vector3<f32>;

/// Red, green and blue in proportion to the light, from 0 to 1. A lens blurs these, not the stored values.
pub(crate) type Light = Vector3<f32>;

const GAMMA: f32 = 2.2;

static LIGHT_OF_LEVEL: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|level| (level as f32 / 255.0).powf(GAMMA)));

/// Separates red, green and blue into brightness and colour.
#[inline]
pub(crate) fn opponent(rgb: Vector3<f32>) -> Colour {
    let luma = 0.299 * rgb.x + 0.587 * rgb.y + 0.114 * rgb.z;
    Colour::new(luma, 0.65 * (rgb.z - luma), 0.85 * (rgb.x - luma))
}

/// How `light` looks: equal differences are about equally plain to see, in shade and in sun.
#[inline]
pub(crate) fn look(light: Light) -> Colour {
    opponent(light.map(|channel| 255.0 * channel.sqrt()))
}

/// The light at a place between pixels. `None` outside the picture.
pub(crate) fn light_at(image: &RgbImage, at: Pixel) -> Option<Light> {
    let inside = |at: f64, size: u32| at >= 0.0 && at + 1.0 < f64::from(size);
    (inside(at.x, image.width()) && inside(at.y, image.height())).then(|| mean_light(image, at, [0.0; 2], 1))
}

/// The mean light at `count` places spread along `way` about `middle`.
///
/// The rim's colour stands in for what lies beyond it, so that the rim is no edge.
pub(crate) fn mean_light(image: &RgbImage, middle: Pixel, way: [f64; 2], count: u16) -> Light {
    let (table, levels, stride) = (&*LIGHT_OF_LEVEL, image.as_raw(), 3 * image.width() as usize);
    let last = [image.width(), image.height()].map(|size| size as f32 - 1.01);
    let (mut sum, part) = ([0.0_f32; 3], 1.0 / f32::from(count));
    for index in 0..count {
        let along = (f32::from(index) + 0.5) * part - 0.5;
        let x = (middle.x as f32 + way[0] as f32 * along).min(last[0]).max(0.0);
        let y = (middle.y as f32 + way[1] as f32 * along).min(last[1]).max(0.0);
        let (column, row) = (x as i32, y as i32);
        let (right, down, first) = (x - column as f32, y - row as f32, row as usize * stride + 3 * column as usize);
        for (start, weight) in [(first, 1.0 - down), (first + stride, down)] {
            let Some(pair) = levels.get(start..start + 6) else { continue };
            for channel in 0..3 {
                let (a, b) = (table[usize::from(pair[channel])], table[usize::from(pair[channel + 3])]);
                sum[channel] += weight * (a + (b - a) * right);
            }
        }
    }
    Light::from(sum) * part
}

/// How far `middle` stands out from both its neighbours in one direction: high on a drawn line, nil on an edge.
#[inline]
pub(crate) fn ridge_strength(before: Colour, middle: Colour, after: Colour) -> f32 {
    ((2.0 * middle - before - after).norm() - (before - after).norm()).max(0.0) / 2.0
}

/// The cosine of the angle between two colour differences: near 1 for the same ink on the same ground.
pub(crate) fn likeness(a: Colour, b: Colour) -> f32 {
    a.dot(&b) / (a.norm() * b.norm()).max(f32::EPSILON)
}
