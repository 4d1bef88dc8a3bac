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
#[inline]
pub(crate) fn light_at(image: &RgbImage, at: Pixel) -> Option<Light> {
    let (width, height) = (image.width() as usize, image.height() as usize);
    if !(at.x >= 0.0 && at.y >= 0.0 && at.x + 1.0 < width as f64 && at.y + 1.0 < height as f64) {
        return None;
    }
    let (column, row) = (at.x as usize, at.y as usize);
    let (right, down) = ((at.x - column as f64) as f32, (at.y - row as f64) as f32);
    let table = &*LIGHT_OF_LEVEL;
    let along = |row: usize| {
        let pair = &image.as_raw()[3 * (row * width + column)..][..6];
        let mix = |channel: usize| {
            let (a, b) = (table[usize::from(pair[channel])], table[usize::from(pair[channel + 3])]);
            a + (b - a) * right
        };
        Light::new(mix(0), mix(1), mix(2))
    };
    Some(along(row) * (1.0 - down) + along(row + 1) * down)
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
