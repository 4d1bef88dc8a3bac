use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, Rgb, RgbImage, imageops};
use sonor_calibration::{Camera, Pixel};
use sonor_core::{BoardSize, Event, EventKind, Measurement, Point};
use sonor_report::{Words, draw_measurement};

/// No side of a stored picture is longer, in pixels. A ruling's surroundings are seldom that large.
const LONGEST_SIDE: u32 = 640;
/// High enough that the edges which a dispute is about stay sharp.
const JPEG_QUALITY: u8 = 88;
/// Shown around the pieces concerned, as a share of the field's width: 2 cm on the table.
const SURROUNDINGS: f64 = 1.0 / 15.0;
/// Kept beyond the field's edge for a piece that overhangs it, likewise. The room beyond is blanked.
const OVERHANG: f64 = 1.0 / 15.0;
const BLANK: Rgb<u8> = Rgb([38, 30, 24]);

/// The camera's own view of an event.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Evidence {
    /// Just before it.
    pub before: Option<Picture>,
    /// When it was ruled.
    pub after: Option<Picture>,
}

impl Evidence {
    pub(crate) fn bytes(&self) -> usize {
        [&self.before, &self.after].into_iter().flatten().map(|picture| picture.jpeg.len()).sum()
    }
}

/// A part of one frame.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Picture {
    /// Its pixels.
    #[serde(with = "serde_bytes")]
    pub jpeg: Vec<u8>,
    /// The camera for these pixels, by which anything on the board can be drawn over them.
    pub camera: Camera,
}

impl Picture {
    /// Cuts `area` of the board out of a frame. `None` if it lies outside the frame.
    pub(crate) fn cut(image: &RgbImage, camera: &Camera, size: BoardSize, area: Area) -> Option<Self> {
        let board = Area::of_field(size);
        let corners = area.within(board).corners().map(|corner| camera.project(corner, 0.0));
        let span = |along: fn(&Pixel) -> f64, limit: u32| {
            let low = corners.iter().map(along).fold(f64::INFINITY, f64::min).max(0.0) as u32;
            let high = (corners.iter().map(along).fold(0.0, f64::max).ceil() as u32).min(limit);
            high.checked_sub(low).filter(|&length| length >= 8).map(|length| (low, length))
        };
        let ((left, width), (top, height)) = (span(|p| p.x, image.width())?, span(|p| p.y, image.height())?);
        let mut cut = imageops::crop_imm(image, left, top, width, height).to_image();
        let mut camera = *camera;
        camera.lens.centre = Pixel::new(camera.lens.centre.x - f64::from(left), camera.lens.centre.y - f64::from(top));
        if width.max(height) > LONGEST_SIDE {
            let factor = f64::from(LONGEST_SIDE) / f64::from(width.max(height));
            let shrunk = |side: u32| ((f64::from(side) * factor).round() as u32).max(1);
            (cut, camera) = (imageops::thumbnail(&cut, shrunk(width), shrunk(height)), camera.scaled(factor));
        }
        blank_outside(&mut cut, board.corners().map(|corner| camera.project(corner, 0.0)));
        Some(Self { jpeg: encode(&cut)?, camera })
    }

    /// Its pixels. `None` if they are damaged.
    pub fn image(&self) -> Option<RgbImage> {
        Some(image::load_from_memory_with_format(&self.jpeg, ImageFormat::Jpeg).ok()?.into_rgb8())
    }

    /// As a JPEG, enlarged so that the measurement drawn on it can be read.
    pub(crate) fn drawn(&self, measurement: Option<&Measurement>, words: &Words) -> Option<Vec<u8>> {
        const READABLE_WIDTH: u32 = 360;
        let Some(measurement) = measurement else { return Some(self.jpeg.clone()) };
        let small = self.image()?;
        let factor = READABLE_WIDTH.div_ceil(small.width()).min(4);
        let (width, height) = (small.width() * factor, small.height() * factor);
        let mut image = imageops::resize(&small, width, height, imageops::FilterType::Triangle);
        let camera = self.camera.scaled(f64::from(factor));
        draw_measurement(&mut image, measurement, words, &|point| camera.project(point, 0.0).into());
        encode(&image)
    }
}

fn encode(image: &RgbImage) -> Option<Vec<u8>> {
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY);
    // Not the generic `encode_image`, which would be compiled with this crate's light optimisation.
    encoder.encode(image, image.width(), image.height(), image::ExtendedColorType::Rgb8).ok()?;
    Some(jpeg)
}

/// Paints over all that lies outside a convex outline.
fn blank_outside(image: &mut RgbImage, outline: [Pixel; 4]) {
    for (y, row) in image.enumerate_rows_mut() {
        let y = f64::from(y);
        let crossings = (0..4).filter_map(|index| {
            let (a, b) = (outline[index], outline[(index + 1) % 4]);
            ((a.y <= y) != (b.y <= y)).then(|| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y))
        });
        let (left, right) = crossings.fold((f64::INFINITY, f64::NEG_INFINITY), |(l, r), x| (l.min(x), r.max(x)));
        row.filter(|(x, ..)| !(left..=right).contains(&f64::from(*x))).for_each(|(.., pixel)| *pixel = BLANK);
    }
}

/// An upright rectangle on the board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    low: Point,
    high: Point,
}

impl Area {
    /// What to picture for `event`, if anything.
    pub fn of_event(event: &Event, size: BoardSize) -> Option<Self> {
        let piece_room = size.width * SURROUNDINGS;
        let discs: Vec<(Point, f64)> = match (&event.measurement, &event.kind) {
            (Some(measured), _) => {
                let outlines = measured.outlines.iter().map(|outline| (outline.centre, outline.diameter / 2.0));
                outlines.chain(measured.span.map(|end| (end, 0.0))).collect()
            }
            (_, &EventKind::TakeBack { from, to, .. }) => vec![(from, piece_room), (to, piece_room)],
            (_, &(EventKind::Fault { at, .. } | EventKind::Capture { at, .. } | EventKind::Line { at, .. })) => {
                vec![(at, 2.0 * piece_room)]
            }
            _ if event.is_ruling() || matches!(event.kind, EventKind::Asked { .. }) => {
                size.corners().map(|c| (c, 0.0)).into()
            }
            _ => return None,
        };
        let around = |&(centre, radius): &(Point, f64)| {
            let reach = Point::new(1.0, 1.0) * (radius + piece_room);
            Self { low: centre - reach, high: centre + reach }
        };
        discs.iter().map(around).reduce(Self::with)
    }

    /// The least area that holds both.
    pub fn with(self, other: Self) -> Self {
        Self { low: least(self.low, other.low), high: most(self.high, other.high) }
    }

    fn of_field(size: BoardSize) -> Self {
        let overhang = Point::new(1.0, 1.0) * (size.width * OVERHANG);
        Self { low: overhang * -1.0, high: Point::new(size.width, size.length) + overhang }
    }

    fn within(self, other: Self) -> Self {
        Self { low: most(self.low, other.low), high: least(self.high, other.high) }
    }

    fn corners(self) -> [Point; 4] {
        [self.low, Point::new(self.high.x, self.low.y), self.high, Point::new(self.low.x, self.high.y)]
    }
}

fn least(a: Point, b: Point) -> Point {
    Point::new(a.x.min(b.x), a.y.min(b.y))
}

fn most(a: Point, b: Point) -> Point {
    Point::new(a.x.max(b.x), a.y.max(b.y))
}

#[cfg(test)]
mod tests {
    use nalgebra::{IsometryMatrix3, Vector3};
    use sonor_calibration::Lens;

    use super::*;

    #[test]
    fn a_picture_shows_the_board_where_its_camera_says_and_nothing_of_the_room() {
        let camera_from_board = IsometryMatrix3::new(Vector3::new(-5.0, -25.0, 70.0), Vector3::new(0.0, 0.0, 0.5));
        let camera = Camera { lens: Lens::ideal(1200.0, 1920, 1080), camera_from_board };
        let (size, mark) = (BoardSize::TABLE, Point::new(10.0, 20.0));
        let frame = RgbImage::from_fn(1920, 1080, |x, y| {
            match camera.unproject(Pixel::new(x.into(), y.into()), 0.0).unwrap() {
                point if point.distance(mark) < 0.5 => Rgb([0, 0, 255]),
                point if size.beyond(point) > 2.5 => Rgb([0, 255, 0]),
                _ => Rgb([200, 180, 150]),
            }
        });

        let picture = Picture::cut(&frame, &camera, size, Area::of_field(size)).unwrap();
        let (image, at) = (picture.image().unwrap(), picture.camera.project(mark, 0.0));
        assert_eq!(image.width().max(image.height()), LONGEST_SIDE);
        assert!(image.get_pixel(at.x as u32, at.y as u32)[0] < 40);
        assert!(image.pixels().all(|&Rgb([red, green, _])| green < red.saturating_add(60)));
    }
}
