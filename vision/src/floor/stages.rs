//! A picture of each stage of finding the circles.

use image::{Rgb, RgbImage};
use imageproc::drawing::draw_hollow_circle_mut;
use sonor_calibration::Calibration;
use sonor_core::Point;

use super::tint::Cover;
use super::view::{Chart, View};
use super::{choose, seeds};

const MARK: Rgb<u8> = Rgb([0, 255, 255]);

pub(crate) fn stages(image: &RgbImage, calibration: &Calibration) -> [(&'static str, RgbImage); 3] {
    let chart = Chart::new(calibration);
    let view = View::new(image, &chart);
    let layout = view.colours.layout;
    let drawn = |levels: &dyn Fn(usize) -> [u8; 3]| {
        let pixel = |x: u32, y: u32| Rgb(levels(y as usize * layout.columns + x as usize));
        RgbImage::from_fn(layout.columns as u32, layout.rows as u32, pixel)
    };
    let ringed = |rings: Vec<(Point, f64)>| {
        let mut picture = drawn(&|index| view.levels(layout.point(index)).map(|level| level as u8));
        for (centre, radius) in rings {
            let index = layout.index(centre);
            let at = ((index % layout.columns) as i32, (index / layout.columns) as i32);
            draw_hollow_circle_mut(&mut picture, at, (radius / layout.pitch).round() as i32, MARK);
        }
        picture
    };
    let not_floor = drawn(&|index| match view.covers.values[index] {
        Cover::Bare => [0; 3],
        Cover::Shaded => [90; 3],
        Cover::Thing => [255; 3],
    });
    let circles = choose::circles(&view).into_iter().map(|circle| (circle.centre, circle.radius));
    [("not-floor", not_floor), ("round-edges", ringed(seeds::find(&view))), ("circles", ringed(circles.collect()))]
}
