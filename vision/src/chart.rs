//! A part of the board laid out for a network: to scale across, foreshortened as the camera sees it, with pieces upright.

use image::RgbImage;
use sonor_calibration::{Camera, Pixel, Planes, mean_levels};
use sonor_core::Point;

/// The most readings each way that a pixel averages, where the picture is finer than the chart.
const MOST_TAPS: f64 = 4.0;
/// Pixels along a row between places that are projected exactly.
const SPAN: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Chart {
    pub camera: Camera,
    /// The place at its top left corner.
    origin: Point,
    /// The ways of 1 cm on the board that are right and down in it.
    pub axes: [Point; 2],
    /// Centimetres across a pixel, and the share of its height that foreshortening leaves a circle.
    pub pitch: f64,
    pub squash: f64,
    pub columns: usize,
    pub rows: usize,
}

impl Chart {
    /// A chart of no size yet, with its corner at the place for which it is laid out.
    pub fn at(camera: Camera, place: Point, pitch: f64) -> Self {
        let (foot, above) = camera.position();
        let down = (foot - place).unit().unwrap_or(Point::new(0.0, 1.0));
        let squash = (above / above.hypot(foot.distance(place))).max(0.3);
        Self { camera, origin: place, axes: [Point::new(down.y, -down.x), down], pitch, squash, columns: 0, rows: 0 }
    }

    /// This chart from so many pixels right of and below its corner, in this size.
    pub fn framed(self, [left, top]: [f64; 2], columns: usize, rows: usize) -> Self {
        Self { origin: self.place(left, top), columns, rows, ..self }
    }

    /// Turned by so many radians.
    pub fn turned(self, angle: f64) -> Self {
        let [right, down] = self.axes;
        Self { axes: [right * angle.cos() + down * angle.sin(), down * angle.cos() - right * angle.sin()], ..self }
    }

    pub fn mirrored(self) -> Self {
        Self { axes: [self.axes[0] * -1.0, self.axes[1]], ..self }
    }

    /// The place so many pixels from its corner.
    pub fn place(&self, column: f64, row: f64) -> Point {
        self.origin + self.axes[0] * (column * self.pitch) + self.axes[1] * (row * self.pitch / self.squash)
    }

    /// The column and row of a place.
    pub fn pixel(&self, place: Point) -> [f64; 2] {
        self.way(place - self.origin)
    }

    /// The pixels right and down from a thing's foot to its top, for each pixel of its height.
    pub fn lean(&self, place: Point) -> [f64; 2] {
        let (foot, above) = self.camera.position();
        self.way((place - foot) * (self.pitch / above))
    }

    fn way(&self, way: Point) -> [f64; 2] {
        let [right, down] = self.axes.map(|axis| (way.x * axis.x + way.y * axis.y) / self.pitch);
        [right, down * self.squash]
    }

    /// The picture's levels at each pixel, made into planes by `with`, which is also told the column and the row.
    pub fn drawn<const DEPTH: usize>(
        &self,
        image: &RgbImage,
        with: impl Fn([f32; 3], usize, usize) -> [f32; DEPTH],
    ) -> Planes {
        let spans = self.columns / SPAN + 1;
        let stride = spans * SPAN;
        let mut corners: Vec<Pixel> = Vec::with_capacity(stride * (self.rows + 1));
        for row in 0..=self.rows {
            let exact = |span: usize| self.camera.project(self.place((span * SPAN) as f64, row as f64), 0.0);
            let mut from = exact(0);
            for to in (1..=spans).map(exact) {
                corners.extend((0..SPAN).map(|on| from + (to - from) * (on as f64 / SPAN as f64)));
                from = to;
            }
        }
        let middle = self.rows / 2 * stride + self.columns / 2;
        let taps = (corners[middle].distance(corners[middle + 1]) / 1.25).ceil().clamp(1.0, MOST_TAPS);
        let shares = || (0..taps as u8).map(|tap| (f64::from(tap) + 0.5) / taps);
        let taps: Vec<[f64; 2]> = shares().flat_map(|u| shares().map(move |v| [u, v])).collect();
        Planes::from_fn(self.columns, self.rows, |column, row| {
            let first = row * stride + column;
            let (right, down) = (corners[first + 1] - corners[first], corners[first + stride] - corners[first]);
            with(mean_levels(image, taps.iter().map(|&[u, v]| corners[first] + right * u + down * v)), column, row)
        })
    }
}
