//! One picture of the field, as if from straight above.

use image::RgbImage;
use sonor_calibration::{Calibration, Camera, Pixel, levels_at};
use sonor_core::{BoardSize, Point, RuledLine};

use super::tint::{Cover, Ground};
use crate::colour::{self, Colour};
use crate::grid::{Grid, Layout};

/// Centimetres between samples, unless the field is so large that it would take more than so many along it.
const PITCH: f64 = 1.8;
const MOST_ROWS: f64 = 700.0;
/// How far beyond the field a circle may reach, in centimetres.
const MARGIN: f64 = 40.0;
/// The floor's colour is taken every so many samples, from those so many to each side: more than children cover.
const GROUND_STEP: usize = 32;
const GROUND_REACH: usize = 48;
/// Half the width of the widest tape, blur included, in centimetres.
const TAPE: f64 = 4.5;

/// Where each place of the floor is in the picture.
pub(super) struct Chart {
    pub camera: Camera,
    pub size: BoardSize,
    lines: Vec<RuledLine>,
    pixels: Grid<Pixel>,
}

impl Chart {
    pub fn new(calibration: &Calibration) -> Self {
        let (camera, size, margin) = (calibration.camera, calibration.size, Point::new(MARGIN, MARGIN));
        let pitch = PITCH.max(size.length.max(size.width) / MOST_ROWS);
        let layout = Layout::covering((margin * -1.0, size.corners()[2] + margin), pitch);
        let pixels = Grid::from_fn(layout, |index| camera.project(layout.point(index), 0.0));
        Self { camera, size, lines: calibration.lines.into_iter().flatten().collect(), pixels }
    }

    /// Whether the border or a line runs through `point`.
    pub fn is_taped(&self, point: Point) -> bool {
        let beyond = self.size.beyond(point);
        let on = |line: &RuledLine| (line.y_at(point.x, self.size.width) - point.y).abs() < TAPE;
        beyond.abs() < TAPE || (beyond < 0.0 && self.lines.iter().any(on))
    }

    /// The place on the floor that is hidden by what is `height` cm above `point`.
    pub fn behind(&self, point: Point, height: f64) -> Point {
        let (foot, above) = self.camera.position();
        foot + (point - foot) * (above / (above - height).max(0.2 * above))
    }

    /// The centimetres that one pixel spans across an edge at `point` that faces `way`.
    pub fn pixel(&self, point: Point, way: Point) -> f64 {
        let [here, out, along] =
            [point, point + way, point + Point::new(-way.y, way.x)].map(|point| self.camera.project(point, 0.0));
        here.distance(along) / ((along.x - here.x) * (out.y - here.y) - (along.y - here.y) * (out.x - here.x)).abs()
    }
}

pub(super) struct View<'a> {
    pub chart: &'a Chart,
    pub colours: Grid<Colour>,
    pub covers: Grid<Cover>,
    image: &'a RgbImage,
    ground: Grid<Colour>,
    spread: Colour,
}

impl<'a> View<'a> {
    pub fn new(image: &'a RgbImage, chart: &'a Chart) -> Self {
        let layout = chart.pixels.layout;
        let colours = Grid::from_fn(layout, |index| colour::from_rgb(levels_at(image, chart.pixels.values[index])));
        let coarse =
            Layout::covering((layout.origin, layout.point(layout.len() - 1)), GROUND_STEP as f64 * layout.pitch);
        let ground = Grid::from_fn(coarse, |index| {
            let offsets =
                || (0..=2 * GROUND_REACH).step_by(8).map(|step| (step as f64 - GROUND_REACH as f64) * layout.pitch);
            let places = offsets().flat_map(|y| offsets().map(move |x| coarse.point(index) + Point::new(x, y)));
            colour::median_of(&places.map(|place| colours.nearest(place)).collect::<Vec<_>>())
        });
        let grain = |index: usize| colour::difference(colours.values[index], ground.at(layout.point(index)));
        let spread = colour::spread_of(&(0..layout.len()).step_by(53).map(grain).collect::<Vec<_>>(), [0.0; 3]);
        let cover =
            |index: usize| Ground { colour: ground.at(layout.point(index)), spread }.cover(colours.values[index]);
        Self { chart, covers: Grid::from_fn(layout, cover), colours, image, ground, spread }
    }

    pub fn ground(&self, point: Point) -> Ground {
        Ground { colour: self.ground.at(point), spread: self.spread }
    }

    /// The picture's own levels where `point` appears.
    pub fn levels(&self, point: Point) -> [f32; 3] {
        levels_at(self.image, self.chart.camera.project(point, 0.0))
    }

    pub fn colour(&self, point: Point) -> Colour {
        colour::from_rgb(self.levels(point))
    }

    /// Whether something other than tape and shadow is seen at `point`.
    pub fn is_covered(&self, point: Point) -> bool {
        self.covers.nearest(point) == Cover::Thing && !self.chart.is_taped(point)
    }
}
