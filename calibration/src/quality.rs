//! How bright and how sharp a picture is.

use image::RgbImage;
use sonor_core::Point;

use crate::Pixel;
use crate::colour::{Colour, light_at, look};
use crate::outline::Outline;
use crate::statistics::quantile;
use crate::straight::Spot;

/// Samples along each side of the area judged.
const SAMPLES: u32 = 48;
/// The level from which a sensor is full.
const FULL: u8 = 246;
/// How many bits of edge tell the sharpness, and how many must be plain enough to.
const EDGES: usize = 60;
const FEWEST_EDGES: usize = 8;
/// The least contrast of such an edge, in grey levels.
const PLAIN_EDGE: f32 = 14.0;

/// The light on an area.
pub(crate) struct Exposure {
    /// The level of its brighter parts, from 0 to 255.
    pub bright: f64,
    /// The level of its darker parts.
    pub dim: f64,
    /// The share of it that is burnt out to white.
    pub burnt: f64,
}

impl Exposure {
    pub fn of_picture(image: &RgbImage) -> Self {
        Self::of(image, |u, v| Pixel::new(u * f64::from(image.width()), v * f64::from(image.height())))
    }

    pub fn of_field(image: &RgbImage, outline: &Outline) -> Self {
        Self::of(image, |u, v| outline.project(Point::new(u * outline.size.width, v * outline.size.length)))
    }

    fn of(image: &RgbImage, place: impl Fn(f64, f64) -> Pixel) -> Self {
        let share = |index: u32| (f64::from(index) + 0.5) / f64::from(SAMPLES);
        let pixels = (0..SAMPLES * SAMPLES).map(|index| place(share(index % SAMPLES), share(index / SAMPLES)));
        let in_view = pixels.filter(|at| at.x >= 0.0 && at.y >= 0.0);
        let colours: Vec<[u8; 3]> =
            in_view.filter_map(|at| Some(image.get_pixel_checked(at.x as u32, at.y as u32)?.0)).collect();
        let levels = || colours.iter().map(|&[red, green, blue]| f64::from(red.max(green).max(blue)));
        let burnt = colours.iter().filter(|colour| colour.iter().all(|&level| level >= FULL)).count();
        Self {
            bright: quantile(levels(), 0.95),
            dim: quantile(levels(), 0.25),
            burnt: burnt as f64 / colours.len().max(1) as f64,
        }
    }
}

/// The breadth of the sharper among some short bits of edge, in pixels. `None` if hardly any shows.
pub(crate) fn edge_breadth(image: &RgbImage, bits: impl Iterator<Item = [Pixel; 2]>) -> Option<f64> {
    const REACH: i32 = 16;
    const ALONG: u8 = 12;
    let step = (f64::from(image.width().max(image.height())) / 1280.0).max(1.0);
    let breadth = |[from, to]: [Spot; 2]| {
        let across = Spot::new(from.y - to.y, to.x - from.x).normalize() * step;
        let colour = |out: i32| {
            let places = (0..ALONG).map(|i| from.lerp(&to, f64::from(i) / f64::from(ALONG)) + across * f64::from(out));
            let sum: Option<Colour> = places.map(|at| light_at(image, Pixel::new(at.x, at.y))).sum();
            Some(look(sum? / f32::from(ALONG)))
        };
        let profile: Vec<Colour> = (-REACH..=REACH).map(colour).collect::<Option<_>>()?;
        let slope = profile.windows(3).map(|three| (three[2] - three[0]).norm() / 2.0).fold(0.0, f32::max);
        let contrast = profile.iter().map(|colour| (colour - profile[0]).norm()).fold(0.0, f32::max);
        (contrast > PLAIN_EDGE).then(|| f64::from(contrast / slope) * step)
    };
    let ends = bits.take(EDGES).map(|ends| ends.map(|end| Spot::new(end.x, end.y)));
    let breadths: Vec<f64> = ends.filter_map(breadth).collect();
    (breadths.len() >= FEWEST_EDGES).then(|| quantile(breadths, 0.25))
}
