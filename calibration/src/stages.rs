//! A picture of each stage of finding the board.

use image::{Rgb, RgbImage, imageops};
use imageproc::drawing::{draw_filled_circle_mut, draw_line_segment_mut};
use sonor_core::Point;

use crate::find::{Attempt, find_with_attempts};
use crate::outline::Outline;
use crate::straight::Spot;
use crate::survey::Guide;
use crate::{BoardSpec, Lens, Pixel};

/// The longer side of a stage's picture, at most.
const LARGEST: u32 = 1600;
const EDGE: Rgb<u8> = Rgb([0, 255, 255]);
const LINE: Rgb<u8> = Rgb([255, 0, 255]);
const REFUSED: Rgb<u8> = Rgb([255, 140, 0]);

/// A named picture of each stage that was reached, in order, whether or not a board was found.
pub fn board_stages(image: &RgbImage, spec: &BoardSpec) -> Vec<(&'static str, RgbImage)> {
    let (found, attempts) = find_with_attempts(image, spec);
    let blank = Canvas::new(image);
    let searched = if found.is_ok() { attempts.last() } else { attempts.first() };
    let mut stages = searched.map_or_else(Vec::new, |attempt| search_stages(&blank, attempt).into());
    if let Ok(calibration) = found
        && let Some(outline) = Outline::seen_by(&calibration.camera, calibration.size)
    {
        let mut canvas = blank.clone();
        canvas.field(&outline, EDGE);
        for line in calibration.lines.iter().flatten() {
            canvas.guide(&outline, Guide::across(calibration.size, line.left, line.right), LINE);
        }
        stages.push(("board", canvas.picture));
    }
    stages
}

fn search_stages(blank: &Canvas, attempt: &Attempt) -> [(&'static str, RgbImage); 3] {
    let (sketch, [mut segments, mut straights, mut guesses]) = (&attempt.sketch, [(); 3].map(|()| blank.clone()));
    for segment in &sketch.segments {
        segments.segment(segment.ends, EDGE);
    }
    for stroke in &sketch.strokes {
        for run in &stroke.runs {
            straights.straight(&sketch.lens, run.map(|along| stroke.line.at(along)), EDGE);
        }
    }
    for ridge in &sketch.ridges {
        straights.straight(&sketch.lens, ridge.ends, LINE);
    }
    for (_, survey) in &attempt.surveys {
        guesses.field(&survey.outline, if survey.is_board() { EDGE } else { REFUSED });
    }
    let traces = attempt.board().into_iter().flat_map(|(board, _)| board.sides.iter().chain(&board.lines).flatten());
    for mark in traces.flat_map(|trace| &trace.marks) {
        let (x, y) = guesses.place(mark.pixel);
        draw_filled_circle_mut(&mut guesses.picture, (x.round() as i32, y.round() as i32), 2, LINE);
    }
    [("edge-bits", segments.picture), ("straights", straights.picture), ("rectangles", guesses.picture)]
}

/// A dimmed copy of the picture to draw on.
#[derive(Clone)]
struct Canvas {
    picture: RgbImage,
    scale: f64,
}

impl Canvas {
    fn new(image: &RgbImage) -> Self {
        let factor = image.width().max(image.height()).div_ceil(LARGEST).max(1);
        let mut picture = imageops::thumbnail(image, (image.width() / factor).max(1), (image.height() / factor).max(1));
        picture.iter_mut().for_each(|level| *level -= *level / 3);
        Self { picture, scale: 1.0 / f64::from(factor) }
    }

    fn place(&self, pixel: Pixel) -> (f32, f32) {
        // A wild guess may reach far outside, and a line is drawn pixel by pixel.
        let within = |at: f64| ((at + 0.5) * self.scale - 0.5).clamp(-1e4, 1e4) as f32;
        (within(pixel.x), within(pixel.y))
    }

    fn segment(&mut self, ends: [Pixel; 2], colour: Rgb<u8>) {
        let [from, to] = ends.map(|end| self.place(end)).map(|(x, y)| (x.round(), y.round()));
        if (from.0 + from.1 + to.0 + to.1).is_finite() {
            draw_line_segment_mut(&mut self.picture, from, to, colour);
        }
    }

    /// Draws what is straight in the world, bent as the lens bends it.
    fn straight(&mut self, lens: &Lens, [from, to]: [Spot; 2], colour: Rgb<u8>) {
        const PARTS: u8 = 12;
        let at = |part: u8| lens.distort(from.lerp(&to, f64::from(part) / f64::from(PARTS)));
        (0..PARTS).for_each(|part| self.segment([at(part), at(part + 1)], colour));
    }

    fn guide(&mut self, outline: &Outline, guide: Guide, colour: Rgb<u8>) {
        self.straight(&outline.lens, [guide.from, guide.to].map(|end: Point| outline.spot(end)), colour);
    }

    fn field(&mut self, outline: &Outline, colour: Rgb<u8>) {
        (0..4).for_each(|side| self.guide(outline, Guide::side(outline.size, side), colour));
    }
}
