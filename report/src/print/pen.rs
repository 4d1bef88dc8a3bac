use ab_glyph::{Font, FontRef, OutlineCurve};
use pdf_writer::Content;
use sonor_core::Point;

pub const POINTS_PER_CM: f32 = 72.0 / 2.54;

/// Red, green and blue, from 0 to 1.
pub type Ink = [f32; 3];
pub const BLACK: Ink = [0.0; 3];
pub const GREY: Ink = [0.55; 3];

/// Draws one page, in centimetres from its top left corner.
///
/// Letters are drawn as outlines, so that any script in the font prints the same everywhere.
pub struct Pen {
    pub size: Point,
    content: Content,
    font: FontRef<'static>,
}

impl Pen {
    pub fn new(size: Point) -> Option<Self> {
        let mut content = Content::new();
        content.transform([POINTS_PER_CM, 0.0, 0.0, -POINTS_PER_CM, 0.0, size.y as f32 * POINTS_PER_CM]);
        Some(Self { size, content, font: FontRef::try_from_slice(notosans::REGULAR_TTF).ok()? })
    }

    pub fn finish(self) -> Vec<u8> {
        self.content.finish().to_vec()
    }

    /// Sets the colour of all that follows, and the width of its lines.
    pub fn ink(&mut self, [red, green, blue]: Ink, width: f64) {
        self.content.set_stroke_rgb(red, green, blue).set_fill_rgb(red, green, blue).set_line_width(width as f32);
    }

    /// Has `draw` work from `origin`, and keeps only what falls between two corners.
    pub fn within(&mut self, corners: [Point; 2], origin: Point, draw: impl FnOnce(&mut Self)) {
        self.content.save_state();
        self.rectangle_path(corners).clip_nonzero().end_path();
        self.content.transform([1.0, 0.0, 0.0, 1.0, origin.x as f32, origin.y as f32]);
        draw(self);
        self.content.restore_state();
    }

    fn rectangle_path(&mut self, [from, to]: [Point; 2]) -> &mut Content {
        self.content.rect(from.x as f32, from.y as f32, (to.x - from.x) as f32, (to.y - from.y) as f32)
    }

    pub fn rectangle(&mut self, corners: [Point; 2]) {
        self.rectangle_path(corners).stroke();
    }

    pub fn line(&mut self, from: Point, to: Point) {
        self.content.move_to(from.x as f32, from.y as f32).line_to(to.x as f32, to.y as f32).stroke();
    }

    pub fn dashes(&mut self, from: Point, to: Point) {
        self.content.set_dash_pattern([0.25, 0.15], 0.0);
        self.line(from, to);
        self.content.set_dash_pattern([], 0.0);
    }

    pub fn ring(&mut self, centre: Point, radius: f64) {
        self.circle_path(centre, radius).stroke();
    }

    pub fn disc(&mut self, centre: Point, radius: f64) {
        self.circle_path(centre, radius).fill_nonzero();
    }

    fn circle_path(&mut self, centre: Point, radius: f64) -> &mut Content {
        /// How far along its tangents a curve's handles lie when it is a quarter of a circle.
        const HANDLE: f64 = 0.5523;
        let mut from = Point::new(radius, 0.0);
        self.content.move_to((centre.x + radius) as f32, centre.y as f32);
        for _ in 0..4 {
            let to = Point::new(-from.y, from.x);
            self.curve([from + to * HANDLE, to + from * HANDLE, to].map(|way| centre + way));
            from = to;
        }
        self.content.close_path()
    }

    fn curve(&mut self, [a, b, c]: [Point; 3]) {
        self.content.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, c.x as f32, c.y as f32);
    }

    /// Centimetres to one of the font's units, at a size of `size` centimetres.
    fn unit(&self, size: f64) -> f64 {
        size / f64::from(self.font.units_per_em().unwrap_or(1000.0))
    }

    fn width(&self, text: &str, size: f64) -> f64 {
        text.chars().map(|letter| f64::from(self.font.h_advance_unscaled(self.font.glyph_id(letter)))).sum::<f64>()
            * self.unit(size)
    }

    /// Writes one line whose baseline begins `at` a place.
    pub fn text(&mut self, mut at: Point, size: f64, text: &str) {
        let unit = self.unit(size);
        for letter in text.chars() {
            let glyph = self.font.glyph_id(letter);
            if let Some(outline) = self.font.outline(glyph) {
                self.letter(&outline.curves, |place| at + Point::new(place.x.into(), (-place.y).into()) * unit);
            }
            at.x += f64::from(self.font.h_advance_unscaled(glyph)) * unit;
        }
    }

    pub fn centred_text(&mut self, middle: Point, size: f64, text: &str) {
        self.text(middle - Point::new(self.width(text, size) / 2.0, 0.0), size, text);
    }

    /// Writes `text` in lines no wider than `width`, and gives the baseline of the line that would follow.
    pub fn paragraph(&mut self, mut at: Point, width: f64, size: f64, text: &str) -> f64 {
        let mut words = text.split_whitespace().peekable();
        while let Some(first) = words.next() {
            let mut line = first.to_owned();
            while let Some(word) = words.next_if(|word| self.width(&format!("{line} {word}"), size) <= width) {
                line = format!("{line} {word}");
            }
            self.text(at, size, &line);
            at.y += 1.35 * size;
        }
        at.y
    }

    fn letter(&mut self, curves: &[OutlineCurve], place: impl Fn(ab_glyph::Point) -> Point) {
        let mut reached = None;
        for curve in curves {
            let [from, first, second, to] = match *curve {
                OutlineCurve::Line(from, to) => [from, from, to, to].map(&place),
                OutlineCurve::Cubic(from, first, second, to) => [from, first, second, to].map(&place),
                OutlineCurve::Quad(from, handle, to) => {
                    let [from, handle, to] = [from, handle, to].map(&place);
                    [from, from + (handle - from) * (2.0 / 3.0), to + (handle - to) * (2.0 / 3.0), to]
                }
            };
            if reached.replace(to) != Some(from) {
                self.content.move_to(from.x as f32, from.y as f32);
            }
            self.curve([first, second, to]);
        }
        self.content.fill_nonzero();
    }
}
