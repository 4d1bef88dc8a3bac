use egui::emath::RectTransform;
use egui::epaint::RectShape;
use egui::{Color32, ColorImage, Context, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2, pos2, vec2};
use image::RgbImage;
use image::imageops::thumbnail;
use sonor_calibration::Calibration;
use sonor_session::Shot;

use crate::look::RADIUS;

/// A picture, ready to be drawn.
#[derive(Clone)]
pub struct Backdrop {
    texture: TextureHandle,
    /// Of the original, in pixels. The texture may be smaller.
    size: Vec2,
}

impl Backdrop {
    pub fn new(context: &Context, image: &RgbImage) -> Self {
        Self::filtered(context, image, TextureOptions::LINEAR)
    }

    pub fn filtered(context: &Context, image: &RgbImage, options: TextureOptions) -> Self {
        let size = vec2(image.width() as f32, image.height() as f32);
        Self { texture: context.load_texture("picture", colour_image(context, image), options), size }
    }

    /// All of it, in its own pixels.
    pub fn whole(&self) -> Rect {
        Rect::from_min_size(Pos2::ZERO, self.size)
    }

    /// The part that shows the board, with a little around it.
    pub fn around(&self, calibration: &Calibration) -> Rect {
        let board = Rect::from_points(&calibration.corners().map(|corner| pos2(corner.x as f32, corner.y as f32)));
        Some(board.expand(0.04 * board.size().max_elem()).intersect(self.whole()))
            .filter(Rect::is_positive)
            .unwrap_or(self.whole())
    }

    /// Draws `part` as large as fits in `rect`, with as much around it as fills the rest. Gives the way from pixels
    /// to the screen.
    pub fn paint(&self, painter: &Painter, rect: Rect, part: Rect) -> RectTransform {
        let scale = (rect.size() / part.size()).min_elem();
        let size = (rect.size() / scale).min(self.size);
        let corner = (part.center() - size / 2.0).min((self.size - size).to_pos2()).max(Pos2::ZERO);
        let (shown, place) = (Rect::from_min_size(corner, size), Rect::from_center_size(rect.center(), size * scale));
        self.paint_exactly(painter, place, shown, RADIUS);
        RectTransform::from_to(shown, place)
    }

    /// Stretches `part` over `place`, with corners rounded by `radius`.
    pub fn paint_exactly(&self, painter: &Painter, place: Rect, part: Rect, radius: u8) {
        let share = |pixel: Pos2| (pixel.to_vec2() / self.size).to_pos2();
        let uv = Rect::from_min_max(share(part.min), share(part.max));
        painter.add(RectShape::filled(place, radius, Color32::WHITE).with_texture(self.texture.id(), uv));
    }
}

/// Shrunk if the graphics card can't hold it whole, or needn't.
fn colour_image(context: &Context, image: &RgbImage) -> ColorImage {
    let longest = context.input(|input| input.max_texture_side).min(4096) as u32;
    let convert = |image: &RgbImage| ColorImage::from_rgb([image.width() as usize, image.height() as usize], image);
    match image.width().max(image.height()).div_ceil(longest) {
        0 | 1 => convert(image),
        factor => convert(&thumbnail(image, (image.width() / factor).max(1), (image.height() / factor).max(1))),
    }
}

/// The camera's newest frame, sent to the graphics card once.
#[derive(Default)]
pub struct LiveBackdrop(Option<(Backdrop, u64)>);

impl LiveBackdrop {
    pub fn of(&mut self, context: &Context, shot: &Shot) -> Backdrop {
        let moment = shot.time.to_bits();
        let (backdrop, shown) = self.0.get_or_insert_with(|| (Backdrop::new(context, &shot.image), moment));
        if *shown != moment {
            backdrop.texture.set(colour_image(context, &shot.image), TextureOptions::LINEAR);
            (backdrop.size, *shown) = (vec2(shot.image.width() as f32, shot.image.height() as f32), moment);
        }
        backdrop.clone()
    }
}
