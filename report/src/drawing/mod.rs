//! Outlines and measured gaps, drawn on the camera's own picture.

mod caption;
mod pen;

use image::RgbImage;
use sonor_core::{BoardSize, Field, Measurement, Point, Side, Verdict};

pub use self::caption::captioned;
use self::pen::{Area, FIELD, Pen, Project, colour};
use crate::Words;
use crate::words::gaps::{is_narrow, telling_gaps};
use crate::words::numeral;

/// How many strokes and how many lines of text would span a photograph.
const STROKES_ACROSS: f64 = 700.0;
const TEXTS_ACROSS: f64 = 48.0;

/// Draws the field, its lines, the pieces with their numbers, and the narrow gaps.
pub fn draw_verdict(
    image: &mut RgbImage,
    verdict: &Verdict,
    size: BoardSize,
    field: Option<&Field>,
    words: &Words,
    project: Project,
) {
    let mut pen = Pen::new(image, project, STROKES_ACROSS, TEXTS_ACROSS);
    let corners = size.corners();
    for index in 0..4 {
        pen.line(corners[index], corners[(index + 1) % 4], FIELD);
    }
    let lines = || (1..).zip(field.into_iter().flat_map(|field| field.lines));
    for (_, line) in lines() {
        line.points(size.width).windows(2).for_each(|pair| pen.line(pair[0], pair[1], FIELD));
    }
    for piece in &verdict.pieces {
        pen.outline(&piece.into());
    }
    let near_lines = verdict.lines.iter().map(|gap| &gap.measurement).filter(|measurement| is_narrow(measurement));
    let gaps: Vec<&Measurement> = telling_gaps(verdict).map(|gap| &gap.measurement).chain(near_lines).collect();
    for measurement in &gaps {
        pen.keep_clear(measurement);
    }
    for piece in &verdict.pieces {
        let (centre, name) = (piece.centre, piece.id.number.to_string());
        if piece.id.side == Side::Fugitive
            || verdict.pieces.iter().any(|other| other.id.side == piece.id.side && other.id != piece.id)
        {
            pen.label(pen.bounds(&piece.into()), centre, &name, colour(piece.id.side));
        }
    }
    for measurement in gaps {
        pen.span(measurement, words);
    }
    for (number, line) in lines() {
        let end = Point::new(0.0, line.left);
        pen.label(Area::round(pen.pixel(end), 0.0), end, numeral(number), FIELD);
    }
}

/// Rings each of these pixels widely, so that it hides nothing there, and puts its letter beside it.
pub fn mark_places(image: &mut RgbImage, places: impl Iterator<Item = (char, [f64; 2])>) {
    let mut pen = Pen::new(image, &|pixel| pixel.into(), STROKES_ACROSS, TEXTS_ACROSS);
    for (letter, pixel) in places {
        pen.warn_of(pixel.into(), letter);
    }
}

/// Draws the pieces that a ruling is about, and the length that was measured with its value.
pub fn draw_measurement(image: &mut RgbImage, measurement: &Measurement, words: &Words, project: Project) {
    let mut pen = Pen::new(image, project, 320.0, 20.0);
    for outline in &measurement.outlines {
        pen.outline(outline);
    }
    pen.span(measurement, words);
}
