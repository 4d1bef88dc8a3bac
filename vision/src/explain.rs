//! A picture of each stage of finding the pieces.

use image::{Rgb, RgbImage};
use imageproc::drawing::{draw_cross_mut, draw_hollow_circle_mut};
use sonor_calibration::{BoardSpec, Calibration, board_stages, find_board};
use sonor_core::Point;

use crate::colour;
use crate::shape::Shape;
use crate::silhouette::{Eye, Silhouette};
use crate::still::{self, Survey};

const MARK: Rgb<u8> = Rgb([0, 255, 255]);
const BASE: Rgb<u8> = Rgb([255, 0, 255]);

/// A named picture of each stage that was reached, in order.
pub fn explain(image: &RgbImage, spec: &BoardSpec) -> Vec<(&'static str, RgbImage)> {
    let mut stages = board_stages(image, spec);
    if let Ok(calibration) = find_board(image, spec) {
        let (image, calibration) = crate::measure::shrunk(image, &calibration);
        if calibration.size.is_floor() {
            stages.extend(crate::floor::stages(&image, &calibration));
        } else {
            stages.extend(piece_stages(&image, &calibration, &still::survey(&image, &calibration)));
        }
    }
    stages
}

fn piece_stages(image: &RgbImage, calibration: &Calibration, survey: &Survey) -> [(&'static str, RgbImage); 7] {
    let (plan, layout, eye) = (&survey.plan, survey.plan.layout(), Eye::of(&calibration.camera));
    let drawn = |level: &dyn Fn(usize) -> [f32; 3]| {
        let pixel = |x: u32, y: u32| Rgb(level(y as usize * layout.columns + x as usize).map(|level| level as u8));
        RgbImage::from_fn(layout.columns as u32, layout.rows as u32, pixel)
    };
    let place = |point: Point| {
        let index = layout.index(point);
        ((index % layout.columns) as i32, (index / layout.columns) as i32)
    };
    let flat = drawn(&|index| colour::sample(image, calibration.camera.project(layout.point(index), 0.0)));
    let not_board = drawn(&|index| [(plan.board_costs[index] + 5.0) * 25.0; 3]);
    let edges = drawn(&|index| [255.0 * plan.edges.values[index].iter().map(|part| part * part).sum::<f32>(); 3]);

    let mut seeds = flat.clone();
    for seed in &survey.seeds {
        draw_hollow_circle_mut(&mut seeds, place(seed.centre), (seed.radius / layout.pitch) as i32, MARK);
    }
    let mut guesses = flat.clone();
    for rim in survey.guesses.iter().flat_map(|guess| guess.silhouette(eye).outline(2.0 * layout.pitch)) {
        let (x, y) = place(rim.at);
        guesses.put_pixel(x as u32, y as u32, MARK);
    }
    let mut spots = image.clone();
    for spot in &survey.spots {
        let belief = spot.belief.min(1.0);
        let colour = Rgb([1.0 - belief, belief, belief].map(|level| (255.0 * level) as u8));
        draw_outline(&mut spots, calibration, spot.centre, &spot.shape(), colour);
    }
    let mut pieces = image.clone();
    for piece in survey.sides.iter().flatten() {
        draw_outline(&mut pieces, calibration, piece.centre, &piece.shape, MARK);
    }
    [
        ("flattened", flat),
        ("not-board", not_board),
        ("edges", edges),
        ("circles", seeds),
        ("guesses", guesses),
        ("spots", spots),
        ("pieces", pieces),
    ]
}

fn draw_outline(picture: &mut RgbImage, calibration: &Calibration, centre: Point, shape: &Shape, colour: Rgb<u8>) {
    let at = |point: Point| {
        let pixel = calibration.camera.project(point, 0.0);
        (pixel.x.round() as i32, pixel.y.round() as i32)
    };
    for rim in Silhouette::new(Eye::of(&calibration.camera), centre, shape).outline(0.1 * shape.radius()) {
        let (x, y) = at(rim.at);
        if let Some(pixel) = picture.get_pixel_mut_checked(x as u32, y as u32) {
            *pixel = colour;
        }
    }
    let (x, y) = at(centre);
    draw_cross_mut(picture, BASE, x, y);
}
