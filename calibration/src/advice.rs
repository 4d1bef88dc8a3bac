//! What is wrong with the view of a board: why none was found, or what would make one easier to measure.

use image::RgbImage;
use sonor_core::{BoardSize, Point};

use crate::homography::Homography;
use crate::picture::shows;
use crate::statistics::quantile;
use crate::{Calibration, Lens, Pixel, Trouble, levels_at};

/// The level below which even the bright parts are mostly noise, of 255, and that from which a sensor is full.
const DARK: f64 = 48.0;
const FULL: f32 = 246.0;
/// The share of a field that is burnt out under glare. White pieces cover less.
const GLARE: f64 = 0.04;
/// A field whose darker parts are above this level is white paper in good light.
const WHITE_PAPER: f64 = 232.0;
/// The least length of the field in pixels, foreshortening aside: a small piece is then 13 pixels wide.
const SMALL: f64 = 270.0;
/// The breadth of a blurred edge, in pixels and in lengths of the field: 2.5 mm on the table.
const BLURRED: (f64, f64) = (5.0, 0.006);
/// The tilt in degrees from which pieces hide each other.
const STEEP: f64 = 63.0;

/// What would make a board that was found easier to measure, the most pressing first.
pub fn advise(image: &RgbImage, calibration: &Calibration) -> Vec<Trouble> {
    let out = calibration.corners().iter().any(|&corner| !shows(image, corner)).then_some(Trouble::PartlyOut);
    out.into_iter().chain(faults(image, calibration)).collect()
}

/// A rough field as a camera with the usual lens would see it.
pub(crate) fn view_of(field: &Homography, usual: &Lens) -> Calibration {
    let size = BoardSize { width: field.ratio(usual).min(1.0), length: field.ratio(usual).recip().min(1.0) };
    Calibration::new(field.camera(usual, size), size, None, 0.0)
}

/// The likeliest reason why there is no board, given why the likeliest field was none.
pub(crate) fn diagnose(image: &RgbImage, failure: Option<(Trouble, Calibration)>) -> Trouble {
    let levels = colours(image, |u, v| Pixel::new(u * f64::from(image.width()), v * f64::from(image.height())));
    match failure {
        _ if brightness(&levels, 0.95) < DARK => Trouble::TooDark,
        None | Some((Trouble::NoBoard, _)) => Trouble::NoBoard,
        Some((trouble @ (Trouble::NoLines | Trouble::Covered), field)) => {
            advise(image, &field).first().copied().unwrap_or(trouble)
        }
        Some((trouble, _)) => trouble,
    }
}

fn colours(image: &RgbImage, place: impl Fn(f64, f64) -> Pixel) -> Vec<[f32; 3]> {
    let share = |index: u32| (f64::from(index) + 0.5) / 48.0;
    let pixels = (0..48 * 48).map(|index| place(share(index % 48), share(index / 48)));
    pixels.filter(|&pixel| shows(image, pixel)).map(|pixel| levels_at(image, pixel)).collect()
}

fn brightness(colours: &[[f32; 3]], share: f64) -> f64 {
    quantile(colours.iter().map(|[red, green, blue]| red.max(*green).max(*blue)), share)
}

fn faults(image: &RgbImage, Calibration { camera, size, .. }: &Calibration) -> impl Iterator<Item = Trouble> + use<> {
    let colours = colours(image, |u, v| camera.project(Point::new(u * size.width, v * size.length), 0.0));
    let burnt = colours.iter().filter(|colour| colour.iter().all(|&level| level >= FULL)).count() as f64;
    let (corners, length) = (size.corners(), camera.scale(size.corners()[2] * 0.5) * size.length.max(size.width));
    let breadth = |index: usize| {
        let (from, to) = (corners[index % 4], corners[(index + 1) % 4]);
        edge_breadth(
            image,
            [0.0, 0.03].map(|on| camera.project(from + (to - from) * ((index / 4) as f64 / 16.0 + 0.05 + on), 0.0)),
        )
    };
    let faults = [
        (brightness(&colours, 0.95) < DARK, Trouble::TooDark),
        (length < SMALL, Trouble::TooSmall),
        (camera.tilt() > STEEP, Trouble::TooSteep),
        (quantile((0..56).filter_map(breadth), 0.25) > BLURRED.0.max(BLURRED.1 * length), Trouble::OutOfFocus),
        (burnt > GLARE * colours.len() as f64 && brightness(&colours, 0.25) < WHITE_PAPER, Trouble::Glare),
    ];
    faults.into_iter().filter_map(|(holds, trouble)| holds.then_some(trouble))
}

/// The pixels that a short bit of edge takes to rise, if it rises by enough to tell.
fn edge_breadth(image: &RgbImage, [from, to]: [Pixel; 2]) -> Option<f64> {
    const PLAIN_EDGE: f32 = 14.0;
    let step = (f64::from(image.width().max(image.height())) / 1280.0).max(1.0);
    let across = Pixel::new(from.y - to.y, to.x - from.x) * (step / from.distance(to));
    let level = |out: i32| {
        (0..12)
            .flat_map(|along| {
                levels_at(image, from + (to - from) * (f64::from(along) / 12.0) + across * f64::from(out))
            })
            .sum::<f32>()
            / 36.0
    };
    let profile: Vec<f32> = (-16..=16).map(level).collect();
    let slope = profile.windows(3).map(|three| (three[2] - three[0]).abs() / 2.0).fold(0.0, f32::max);
    let contrast = profile.iter().map(|level| (level - profile[0]).abs()).fold(0.0, f32::max);
    (contrast > PLAIN_EDGE).then(|| f64::from(contrast / slope) * step)
}
