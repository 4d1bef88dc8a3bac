//! A picture of each stage of reading a photograph.

use image::{Rgb, RgbImage, imageops};
use imageproc::drawing::draw_hollow_ellipse_mut;
use sonor_calibration::{BoardSpec, board_stages, find_board};
use sonor_core::Point;

use crate::chart::Chart;
use crate::measurer::{self, Look};
use crate::{floor, measure};

/// How many times the charts are enlarged, and how many close ones stand in a row.
const ZOOM: u32 = 3;
const IN_A_ROW: u32 = 6;

/// Named pictures of the stages, as far as they got. A ring is the greener, the more it is believed to be a piece.
pub fn explain(image: &RgbImage, spec: &BoardSpec) -> Vec<(&'static str, RgbImage)> {
    let Ok(mut found) = find_board(image, spec) else { return board_stages(image, None) };
    if spec.size.is_floor() {
        return board_stages(image, Some(&found))
            .into_iter()
            .chain(floor::stages(image, found.calibration()))
            .collect();
    }
    let (proposals, things) = measure::survey(image, &mut found);
    let is_covered = |column: usize, row: usize| proposals.covers(proposals.chart.place(column as f64, row as f64));
    let tinted = |[red, green, blue]: [f32; 3], column, row| {
        if is_covered(column, row) { [255.0, green / 2.0, 255.0] } else { [red, green, blue] }
    };
    let mut proposed = enlarged(&proposals.chart.drawn(image, tinted).picture());
    for piece in &proposals.pieces {
        ring(&mut proposed, &proposals.chart, piece.centre, piece.radius, piece.belief as f32);
    }
    let side = 64 * ZOOM;
    let mut measured = RgbImage::new(IN_A_ROW * side, (things.len() as u32).div_ceil(IN_A_ROW).max(1) * side);
    for (index, thing) in (0..).zip(&things) {
        let chart = measurer::chart(found.calibration().camera, thing.centre, thing.radius, Look::DIRECT);
        let mut close = enlarged(&chart.drawn(image, |levels, _, _| levels).picture());
        ring(&mut close, &chart, thing.centre, thing.radius, thing.belief());
        imageops::replace(&mut measured, &close, (index % IN_A_ROW * side).into(), (index / IN_A_ROW * side).into());
    }
    board_stages(image, Some(&found)).into_iter().chain([("proposed", proposed), ("measured", measured)]).collect()
}

fn enlarged(picture: &RgbImage) -> RgbImage {
    imageops::resize(picture, ZOOM * picture.width(), ZOOM * picture.height(), imageops::FilterType::Triangle)
}

fn ring(picture: &mut RgbImage, chart: &Chart, centre: Point, radius: f64, belief: f32) {
    let ([x, y], across) =
        (chart.pixel(centre).map(|at| (at * f64::from(ZOOM)) as i32), radius / chart.pitch * f64::from(ZOOM));
    let colour = Rgb([(510.0 * (1.0 - belief)) as u8, (510.0 * belief) as u8, 0]);
    draw_hollow_ellipse_mut(picture, (x, y), across.round() as i32, (across * chart.squash).round() as i32, colour);
}
