//! A magnifier that floats clear of the finger.

use egui::{Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};
use sonor_calibration::Camera;

use crate::draw::{Backdrop, Canvas};
use crate::look::RADIUS;

const SIDE: f32 = 120.0;
/// From the finger to its middle, in points.
const ASIDE: f32 = 110.0;
const ENLARGED: f32 = 3.0;

/// Where it goes while something is dragged: above the finger, or where there is no room there, beside it.
pub fn place(ui: &Ui) -> Option<Rect> {
    let finger = ui.input(|input| input.pointer.interact_pos()).filter(|_| ui.dragged_id().is_some())?;
    let room = ui.content_rect().shrink(SIDE / 2.0 + 4.0);
    let inward = (room.center().x - finger.x).signum();
    let way = if finger.y - ASIDE >= room.top() { vec2(0.0, -ASIDE) } else { vec2(inward * ASIDE, -ASIDE) };
    Some(Rect::from_center_size(room.clamp(finger + way), Vec2::splat(SIDE)))
}

/// While something is dragged, enlarges what `canvas` shows `around` a place on the screen. Gives that, to draw on.
pub fn show(ui: &Ui, canvas: &Canvas, (backdrop, camera): (&Backdrop, &Camera), around: Pos2) -> Option<Canvas> {
    let (rect, reach) = (place(ui)?, Vec2::splat(SIDE / ENLARGED / 2.0));
    let part = Rect::from_two_pos(canvas.pixel(around - reach)?, canvas.pixel(around + reach)?);
    let enlarged = Canvas::picture(ui, rect, backdrop, part, camera);
    ui.painter().rect_stroke(rect, RADIUS, Stroke::new(3.0, enlarged.palette.ink), StrokeKind::Outside);
    Some(enlarged)
}
