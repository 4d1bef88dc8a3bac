//! A picture of each stage of finding the board.

use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};
use imageproc::drawing::{draw_filled_circle_mut, draw_line_segment_mut};

use crate::finder::Thumbnail;
use crate::frame::Frame;
use crate::picture::content;
use crate::strip::Strip;
use crate::trace::traced;
use crate::{Found, Pixel};

const SIDE: Rgb<u8> = Rgb([0, 255, 0]);
const LINE: Rgb<u8> = Rgb([0, 255, 255]);
/// The pixels that a station is drawn high.
const STATION: u32 = 6;

/// Named pictures of the stages, as far as they got.
pub fn board_stages(image: &RgbImage, found: Option<&Found>) -> Vec<(&'static str, RgbImage)> {
    if image.width().min(image.height()) < 2 {
        return Vec::new();
    }
    let photograph = content(image);
    let thumbnail = Thumbnail::new(image, photograph);
    let mut marked = thumbnail.levels.picture();
    for (x, y, colour) in marked.enumerate_pixels_mut() {
        colour.0 = colour.0.map(|level| {
            (f32::from(level) * (0.6 + 0.4 * thumbnail.marked.at(0, x as usize / 2, y as usize / 2))) as u8
        });
    }
    let mut stages =
        vec![("field", imageops::resize(&marked, 3 * marked.width(), 3 * marked.height(), FilterType::Nearest))];
    if let Some(field) = found.and_then(|found| found.layout.field()).or_else(|| thumbnail.fields().first().copied()) {
        let [(across, _), (along, _)] = traced(image, &Frame::new(photograph).lens, &field);
        stages.extend([("across", drawn(&across)), ("along", drawn(&along))]);
    }
    stages.extend(found.map(|found| ("board", board(image, found))));
    stages
}

/// A strip, and under it the chances of a rim beginning, a rim ending and a line, in red, green and blue.
fn drawn(strip: &Strip) -> RgbImage {
    let (levels, rows) = (strip.levels.picture(), strip.levels.rows as u32);
    RgbImage::from_fn(levels.width(), 2 * rows * STATION, |x, y| match (y / STATION).checked_sub(rows) {
        None => levels[(x, y / STATION)],
        Some(station) => {
            Rgb([0, 1, 2].map(|feature| (255.0 * strip.chances.at(feature, x as usize, station as usize)) as u8))
        }
    })
}

fn board(image: &RgbImage, found: &Found) -> RgbImage {
    let (mut picture, calibration) = (image.clone(), found.calibration());
    let (corners, spot) = (calibration.corners(), |pixel: Pixel| (pixel.x as f32, pixel.y as f32));
    for side in 0..4 {
        draw_line_segment_mut(&mut picture, spot(corners[side]), spot(corners[(side + 1) % 4]), SIDE);
    }
    for (traces, colour) in [(&found.layout.sides[..], SIDE), (&found.layout.lines, LINE)] {
        for mark in traces.iter().flat_map(|trace| &trace.marks) {
            draw_filled_circle_mut(&mut picture, (mark.pixel.x.round() as i32, mark.pixel.y.round() as i32), 2, colour);
        }
    }
    picture
}
