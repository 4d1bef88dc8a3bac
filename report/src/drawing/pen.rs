//! Strokes and labels that show on any board.

use std::f64::consts::TAU;

use ab_glyph::FontRef;
use image::{Rgb, RgbImage};
use imageproc::drawing::{draw_filled_rect_mut, draw_text_mut, text_size};
use imageproc::pixelops::interpolate;
use imageproc::rect::Rect;
use sonor_core::{Measurement, Outline, Point, Side};

use crate::Words;

const FUGITIVE: Rgb<u8> = Rgb([70, 200, 255]);
const PURSUER: Rgb<u8> = Rgb([255, 130, 50]);
pub(super) const FIELD: Rgb<u8> = Rgb([255, 255, 255]);
const GAP: Rgb<u8> = Rgb([255, 230, 60]);
const WARNING: Rgb<u8> = Rgb([255, 95, 95]);
/// Under every stroke and label, so that they show on any board.
const SHADE: Rgb<u8> = Rgb([25, 20, 15]);
/// Straight pieces in a circle, or in a line that the lens may bend.
const SEGMENTS: usize = 48;

/// From a place on the board to its pixel in the picture.
pub(super) type Project<'a> = &'a dyn Fn(Point) -> [f64; 2];

pub(super) fn colour(side: Side) -> Rgb<u8> {
    if side == Side::Fugitive { FUGITIVE } else { PURSUER }
}

/// A rectangle of the picture, as its least and its greatest pixel. Pixels use `Point`'s arithmetic here.
#[derive(Clone, Copy)]
pub(super) struct Area(Point, Point);

impl Area {
    pub(super) fn round(centre: Point, reach: f64) -> Self {
        Self(centre - Point::new(reach, reach), centre + Point::new(reach, reach))
    }

    fn union(self, other: Self) -> Self {
        Self(
            Point::new(self.0.x.min(other.0.x), self.0.y.min(other.0.y)),
            Point::new(self.1.x.max(other.1.x), self.1.y.max(other.1.y)),
        )
    }

    fn overlap(self, other: Self) -> f64 {
        (self.1.x.min(other.1.x) - self.0.x.max(other.0.x)).max(0.0)
            * (self.1.y.min(other.1.y) - self.0.y.max(other.0.y)).max(0.0)
    }
}

pub(super) struct Pen<'a> {
    image: &'a mut RgbImage,
    project: Project<'a>,
    /// In pixels.
    stroke: f64,
    text: f64,
    /// What labels should keep off.
    taken: Vec<Area>,
    /// What they must keep off, however crowded the picture: the gaps that are in dispute.
    disputed: Vec<Area>,
}

impl<'a> Pen<'a> {
    /// A stroke and the height of text are these fractions of the picture, so that they look alike at any size.
    pub(super) fn new(image: &'a mut RgbImage, project: Project<'a>, strokes_across: f64, texts_across: f64) -> Self {
        let across = f64::from(image.width().max(image.height()));
        Self {
            image,
            project,
            stroke: (across / strokes_across).max(1.2),
            text: (across / texts_across).max(14.0),
            taken: Vec::new(),
            disputed: Vec::new(),
        }
    }

    pub(super) fn pixel(&self, place: Point) -> Point {
        (self.project)(place).into()
    }

    fn rim(&self, outline: &Outline) -> Vec<Point> {
        let angle = |index| TAU * index as f64 / SEGMENTS as f64;
        (0..=SEGMENTS)
            .map(|index| self.pixel(outline.centre + Point::polar(outline.diameter / 2.0, angle(index))))
            .collect()
    }

    pub(super) fn bounds(&self, outline: &Outline) -> Area {
        self.rim(outline)
            .into_iter()
            .fold(Area::round(self.pixel(outline.centre), 0.0), |all, pixel| all.union(Area::round(pixel, 0.0)))
    }

    pub(super) fn outline(&mut self, outline: &Outline) {
        self.taken.push(self.bounds(outline));
        self.path(&self.rim(outline), self.stroke, colour(outline.side));
    }

    pub(super) fn warn_of(&mut self, place: Point, letter: char) {
        let (middle, reach) = (self.pixel(place), 1.8 * self.text);
        let ring = (0..=SEGMENTS).map(|index| middle + Point::polar(reach, TAU * index as f64 / SEGMENTS as f64));
        self.path(&ring.collect::<Vec<_>>(), self.stroke, WARNING);
        self.label(Area::round(middle, reach), place, &letter.to_string(), WARNING);
    }

    pub(super) fn line(&mut self, from: Point, to: Point, colour: Rgb<u8>) {
        let pixels: Vec<Point> =
            (0..=SEGMENTS).map(|index| self.pixel(from + (to - from) * (index as f64 / SEGMENTS as f64))).collect();
        self.path(&pixels, self.stroke, colour);
    }

    /// Keeps all later labels off a measured length and the edges at its ends.
    pub(super) fn keep_clear(&mut self, measurement: &Measurement) {
        let [from, to] = measurement.span.map(|end| Area::round(self.pixel(end), 0.6 * self.text));
        self.disputed.push(from.union(to));
    }

    pub(super) fn span(&mut self, measurement: &Measurement, words: &Words) {
        self.keep_clear(measurement);
        let [from, to] = measurement.span;
        let ends = measurement.span.map(|end| self.pixel(end));
        self.path(&ends, self.stroke, GAP);
        for end in ends {
            self.path(&[end, end], 2.5 * self.stroke, GAP);
        }
        let middle = (from + to) * 0.5;
        let beside = measurement.outlines.first().map_or(Area::round(ends[0], 0.0), |outline| self.bounds(outline));
        let long = ends[0].distance(ends[1]) > 4.0 * (beside.1.x - beside.0.x);
        self.label(
            if long { Area::round(self.pixel(middle), 0.0) } else { beside },
            middle,
            &words.label(measurement),
            GAP,
        );
    }

    fn path(&mut self, pixels: &[Point], width: f64, colour: Rgb<u8>) {
        for (width, colour, opacity) in [(width * 2.0, SHADE, 0.45), (width, colour, 1.0)] {
            for pair in pixels.windows(2) {
                self.segment(pair[0], pair[1], width / 2.0, colour, opacity);
            }
        }
    }

    /// A smooth stroke with round ends, which `imageproc` lacks.
    fn segment(&mut self, from: Point, to: Point, reach: f64, colour: Rgb<u8>, opacity: f64) {
        let Area(least, most) = Area::round(from, reach + 1.0).union(Area::round(to, reach + 1.0));
        let (way, length) = ((to - from).unit().unwrap_or_default(), from.distance(to));
        for y in least.y as u32..(most.y.ceil() as u32).min(self.image.height()) {
            for x in least.x as u32..(most.x.ceil() as u32).min(self.image.width()) {
                let offset = Point::new(x.into(), y.into()) - from;
                let along = (offset.x * way.x + offset.y * way.y).max(0.0).min(length);
                let cover = ((reach + 0.5 - offset.distance(way * along)).clamp(0.0, 1.0) * opacity) as f32;
                if cover > 0.0 {
                    let pixel = self.image.get_pixel_mut(x, y);
                    *pixel = interpolate(colour, *pixel, cover);
                }
            }
        }
    }

    /// Writes on whichever side of an area is freest, and nearest to the place that the text is about.
    pub(super) fn label(&mut self, beside: Area, about: Point, text: &str, colour: Rgb<u8>) {
        let Ok(font) = FontRef::try_from_slice(notosans::BOLD_TTF) else { return };
        let (margin, about) = (self.text * 0.2, self.pixel(about));
        let size = Point::new(f64::from(text_size(self.text as f32, &font, text).0) + 2.0 * margin, self.text + margin);
        let room = Point::new(self.image.width().into(), self.image.height().into()) - size;
        let (middle, reach) =
            ((beside.0 + beside.1) * 0.5, (beside.1 - beside.0 + size) * 0.5 + Point::new(margin, margin));
        let sides = [
            (0.0, -1.0),
            (0.0, 1.0),
            (1.0, 0.0),
            (-1.0, 0.0),
            (1.0, -1.0),
            (-1.0, -1.0),
            (1.0, 1.0),
            (-1.0, 1.0),
            (0.0, -1.8),
            (0.0, 1.8),
        ];
        let places = sides.map(|(x, y)| {
            let corner = middle + Point::new(x * reach.x, y * reach.y) - size * 0.5;
            let corner = Point::new(corner.x.min(room.x).max(0.0), corner.y.min(room.y).max(0.0));
            Area(corner, corner + size)
        });
        let clash = |area: &Area| {
            let over = |others: &[Area]| others.iter().map(|other| other.overlap(*area)).sum::<f64>();
            [over(&self.disputed), over(&self.taken) + about.distance((area.0 + area.1) * 0.5)]
        };
        let better = |a: &Area, b: &Area| clash(a).partial_cmp(&clash(b)).unwrap_or(std::cmp::Ordering::Equal);
        let Some(area) = places.into_iter().min_by(better) else { return };
        self.taken.push(area);
        draw_filled_rect_mut(
            self.image,
            Rect::at(area.0.x as i32, area.0.y as i32).of_size(size.x as u32, size.y as u32),
            SHADE,
        );
        draw_text_mut(
            self.image,
            colour,
            (area.0.x + margin) as i32,
            (area.0.y + margin / 2.0) as i32,
            self.text as f32,
            &font,
            text,
        );
    }
}
