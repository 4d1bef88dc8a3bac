use std::f64::consts::TAU;

use egui::emath::RectTransform;
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use sonor_calibration::{Camera, Pixel};
use sonor_core::{BoardSize, Point, RuledLine};

use super::Backdrop;
use crate::look::{Palette, RADIUS, bold};

pub const NUMERALS: [&str; 3] = ["I", "II", "III"];
/// Around a board seen from above, in points: room for a piece that overhangs.
const RIM: f32 = 10.0;

/// A part of the screen on which things are drawn in the board's centimetres.
pub struct Canvas {
    pub painter: Painter,
    pub palette: &'static Palette,
    /// What the board or the picture covers.
    pub rect: Rect,
    map: Map,
}

enum Map {
    /// The screen's steps for a centimetre across the board and along it.
    Above {
        origin: Pos2,
        across: Vec2,
        along: Vec2,
    },
    Picture {
        camera: Box<Camera>,
        screen_from_pixel: RectTransform,
    },
}

impl Canvas {
    /// A clean board, as large as fits: upright, or with the fugitives running to the right.
    pub fn above(ui: &Ui, rect: Rect, size: BoardSize) -> Self {
        Self::part(ui, rect, [Point::default(), Point::new(size.width, size.length)], true)
    }

    /// The width that an upright board takes at this height.
    pub fn upright_width(size: BoardSize, height: f32) -> f32 {
        (height - 2.0 * RIM) * (size.width / size.length) as f32 + 2.0 * RIM
    }

    /// The part of a clean board between two corners.
    pub fn part(ui: &Ui, rect: Rect, [low, high]: [Point; 2], may_turn: bool) -> Self {
        let (room, extent) = (rect.shrink(RIM).size(), vec2((high.x - low.x) as f32, (high.y - low.y) as f32));
        let (upright, sideways) = ((room / extent).min_elem(), (room / extent.yx()).min_elem());
        let (across, along, covered) = if may_turn && sideways > upright {
            (vec2(0.0, -sideways), vec2(sideways, 0.0), extent.yx() * sideways)
        } else {
            (vec2(upright, 0.0), vec2(0.0, upright), extent * upright)
        };
        let middle = (low + high) * 0.5;
        let origin = rect.center() - across * middle.x as f32 - along * middle.y as f32;
        let (rect, palette) = (Rect::from_center_size(rect.center(), covered).expand(RIM), Palette::of(ui));
        ui.painter().rect(rect, RADIUS, palette.board, Stroke::new(1.0, palette.rule), StrokeKind::Inside);
        Self { painter: ui.painter_at(rect), palette, rect, map: Map::Above { origin, across, along } }
    }

    /// `part` of a picture that `camera` took.
    pub fn picture(ui: &Ui, rect: Rect, backdrop: &Backdrop, part: Rect, camera: &Camera) -> Self {
        Self::over(ui, backdrop.paint(ui.painter(), rect, part), camera)
    }

    /// Such a picture that has been painted.
    pub fn over(ui: &Ui, screen_from_pixel: RectTransform, camera: &Camera) -> Self {
        let (rect, map) = (*screen_from_pixel.to(), Map::Picture { camera: Box::new(*camera), screen_from_pixel });
        Self { painter: ui.painter_at(rect), palette: &Palette::OVER_PICTURE, rect, map }
    }

    pub fn is_picture(&self) -> bool {
        matches!(self.map, Map::Picture { .. })
    }

    /// Where a place on the board is on the screen.
    pub fn at(&self, point: Point) -> Pos2 {
        match &self.map {
            Map::Above { origin, across, along } => *origin + *across * point.x as f32 + *along * point.y as f32,
            Map::Picture { camera, screen_from_pixel } => {
                // A calibration counts from a pixel's centre, and the screen from its corner.
                let pixel = camera.project(point, 0.0);
                screen_from_pixel * pos2(pixel.x as f32 + 0.5, pixel.y as f32 + 0.5)
            }
        }
    }

    /// The place on the board under a place on the screen.
    pub fn point(&self, at: Pos2) -> Option<Point> {
        match &self.map {
            Map::Above { origin, across, along } => {
                let centimetres = |axis: &Vec2| f64::from((at - *origin).dot(*axis) / axis.length_sq());
                Some(Point::new(centimetres(across), centimetres(along)))
            }
            Map::Picture { camera, screen_from_pixel } => {
                let pixel = screen_from_pixel.inverse() * at;
                camera.unproject(Pixel::new(f64::from(pixel.x) - 0.5, f64::from(pixel.y) - 0.5), 0.0)
            }
        }
    }

    /// The picture's pixel under a place on the screen.
    pub fn pixel(&self, at: Pos2) -> Option<Pos2> {
        let Map::Picture { screen_from_pixel, .. } = &self.map else { return None };
        Some(screen_from_pixel.inverse() * at)
    }

    /// Where a pixel of the picture is on the screen.
    pub fn at_pixel(&self, pixel: Pos2) -> Option<Pos2> {
        let Map::Picture { screen_from_pixel, .. } = &self.map else { return None };
        Some(screen_from_pixel * pixel)
    }

    /// How many points `length` centimetres make near `point`.
    pub fn points(&self, point: Point, length: f64) -> f32 {
        let ways = [Point::new(length, 0.0), Point::new(0.0, length)];
        ways.map(|way| self.at(point + way).distance(self.at(point))).into_iter().fold(0.0, f32::max)
    }

    /// A line through places on the board. Over a picture it has a dark edge, so that it shows on any table.
    pub fn path(&self, points: impl IntoIterator<Item = Point>, stroke: impl Into<Stroke>) {
        let (points, stroke): (Vec<Pos2>, Stroke) = (points.into_iter().map(|p| self.at(p)).collect(), stroke.into());
        if self.is_picture() {
            self.painter.line(points.clone(), Stroke::new(stroke.width + 2.0, Color32::from_black_alpha(130)));
        }
        self.painter.line(points, stroke);
    }

    /// A straight line on the board, which a lens may bend.
    pub fn segment(&self, [from, to]: [Point; 2], stroke: impl Into<Stroke>) {
        let parts = if self.is_picture() { 12 } else { 1 };
        self.path((0..=parts).map(|part| from + (to - from) * (f64::from(part) / f64::from(parts))), stroke);
    }

    pub fn ring(&self, centre: Point, diameter: f64, stroke: impl Into<Stroke>) {
        self.path(circle(centre, diameter / 2.0), stroke);
    }

    pub fn dashed_ring(&self, centre: Point, diameter: f64, stroke: impl Into<Stroke>) {
        let points: Vec<Pos2> = circle(centre, diameter / 2.0).map(|point| self.at(point)).collect();
        if self.is_picture() {
            self.painter.extend(Shape::dashed_line(&points, (4.0, Color32::from_black_alpha(130)), 5.0, 4.0));
        }
        self.painter.extend(Shape::dashed_line(&points, stroke, 5.0, 4.0));
    }

    /// Whether a place on the board is in view.
    pub fn shows(&self, point: Point) -> bool {
        self.rect.contains(self.at(point))
    }

    /// A few words on a rounded label, kept inside the canvas.
    pub fn tag(&self, at: Pos2, text: &str, size: f32, colour: Color32) {
        let (words, label) = self.laid_out_tag(text, size);
        let centre = at.min(self.rect.max - label / 2.0).max(self.rect.min + label / 2.0);
        let edge = if self.is_picture() { Stroke::new(1.5, Color32::from_black_alpha(170)) } else { Stroke::NONE };
        self.painter.rect(Rect::from_center_size(centre, label), label.y / 2.0, colour, edge, StrokeKind::Outside);
        self.painter.galley(centre - words.size() / 2.0, words, colour);
    }

    /// A tag's words, and the size of its label.
    pub(super) fn laid_out_tag(&self, text: &str, size: f32) -> (std::sync::Arc<egui::Galley>, egui::Vec2) {
        let words = self.painter.layout_no_wrap(text.to_owned(), bold(size), self.palette.on_accent);
        let label = vec2((words.size().x + size * 0.8).max(words.size().y), words.size().y);
        (words, label)
    }

    /// The field's edge, and lines I, II and III with their numerals.
    pub fn field(&self, size: BoardSize, lines: Option<[RuledLine; 3]>) {
        let (colour, corners) = (self.palette.board_line, size.corners());
        (0..4).for_each(|index| self.segment([corners[index], corners[(index + 1) % 4]], (1.5, colour)));
        for (line, numeral) in lines.into_iter().flatten().zip(NUMERALS) {
            let ends = Self::ends(line, size);
            self.path(line.points(size.width), (if self.is_picture() { 1.5 } else { 2.0 }, colour));
            let [start, end] = ends.map(|end| self.at(end));
            let along = (end - start).normalized();
            if !self.is_picture() {
                let at = start + along * 15.0 + along.rot90() * 12.0;
                self.painter.text(at, Align2::CENTER_CENTER, numeral, bold(15.0), colour);
            } else if self.shows(ends[0]) {
                self.tag(start, numeral, 13.0, colour);
            }
        }
    }

    /// Where a line meets the field's sides.
    pub fn ends(line: RuledLine, size: BoardSize) -> [Point; 2] {
        [Point::new(0.0, line.left), Point::new(size.width, line.right)]
    }
}

/// Closed: its last point is its first.
pub(super) fn circle(centre: Point, radius: f64) -> impl Iterator<Item = Point> {
    const CORNERS: u8 = 56;
    (0..=CORNERS).map(move |corner| centre + Point::polar(radius, TAU * f64::from(corner) / f64::from(CORNERS)))
}
