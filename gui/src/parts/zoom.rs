//! A picture that can be enlarged and moved about: by two fingers, the wheel, a drag or two buttons.

use egui::{Key, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use sonor_calibration::Calibration;

use crate::draw::{Backdrop, Canvas};
use crate::look::{Button, GAP, Icon, widgets};
use crate::shell::Shell;

/// How much one press enlarges, and the most that all together do.
const STEP: f32 = 2.0;
const MOST: f32 = 16.0;
/// The points of scrolling that enlarge by e.
const WHEEL: f32 = 240.0;

#[derive(Default)]
pub struct Zoom {
    /// The picture's pixel in the middle and how much it is enlarged, unless the whole board shows.
    close: Option<(Pos2, f32)>,
}

impl Zoom {
    /// Shows the surroundings of a pixel.
    pub fn look_at(&mut self, pixel: Pos2) {
        self.close = Some((pixel, STEP * STEP));
    }

    /// Paints the picture. The response is for taps on it, and unless it `pans` also for drags.
    pub fn show(
        &mut self,
        ui: &Ui,
        shell: &Shell,
        rect: Rect,
        (backdrop, found): (&Backdrop, &Calibration),
        pans: bool,
    ) -> (Canvas, Response) {
        let board = backdrop.around(found);
        let (middle, factor) = self.close.unwrap_or((board.center(), 1.0));
        let part = Rect::from_center_size(middle, board.size() / factor);
        let canvas = Canvas::picture(ui, rect, backdrop, part, &found.camera);
        let response = ui.interact(canvas.rect, ui.make_persistent_id("picture"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, shell.text("ui-board")));

        let pointer = ui.input(|input| input.pointer.hover_pos()).filter(|_| ui.rect_contains_pointer(canvas.rect));
        let (closer, fingers) =
            ui.input(|input| (input.zoom_delta() * (input.smooth_scroll_delta.y / WHEEL).exp(), input.multi_touch()));
        let dragged = if pans { response.drag_delta() } else { vec2(0.0, 0.0) };
        let slid = fingers.map_or(dragged, |fingers| fingers.translation_delta);
        let pointer = pointer.map(|pointer| fingers.map_or(pointer, |fingers| fingers.center_pos));
        if let Some(pointer) = pointer.filter(|_| (closer - 1.0).abs() > f32::EPSILON || slid.length() > 0.0) {
            let next = (factor * closer).clamp(1.0, MOST);
            // What is under the pointer stays there.
            let middle = canvas.pixel(pointer + (canvas.rect.center() - slid - pointer) * factor / next);
            self.close = middle.filter(|_| next > 1.0).map(|middle| (middle, next));
            ui.request_repaint();
        }
        (canvas, response)
    }

    /// In the picture's corner. Enlarging from the whole board goes toward `matter`, a place on the screen.
    pub fn buttons(&mut self, ui: &mut Ui, shell: &Shell, canvas: &Canvas, matter: Option<Pos2>) {
        let corner = canvas.rect.shrink(GAP / 2.0);
        let (middle, factor) = match self.close {
            Some((_, factor)) => (canvas.rect.center(), factor),
            None => (matter.unwrap_or(canvas.rect.center()), 1.0),
        };
        widgets::within(ui, corner.with_min_y(corner.bottom() - Button::HEIGHT), |ui| {
            widgets::from_right(ui, |ui| {
                let ways = [
                    ("ui-zoom-in", Icon::ZoomIn, Key::Plus, STEP),
                    ("ui-zoom-out", Icon::ZoomOut, Key::Minus, STEP.recip()),
                ];
                for (key, icon, shortcut, by) in ways {
                    let (next, button) = ((factor * by).clamp(1.0, MOST), Button::new(shell.text(key)).icon_only(icon));
                    if button.key(shortcut).enabled((next - factor).abs() > f32::EPSILON).pressed(ui) {
                        self.close = canvas.pixel(middle).filter(|_| next > 1.0).map(|middle| (middle, next));
                    }
                }
            });
        });
    }
}
