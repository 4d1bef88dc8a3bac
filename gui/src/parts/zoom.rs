//! A picture that can be enlarged and moved about: by two fingers, the wheel, a drag or two buttons.

use egui::emath::RectTransform;
use egui::{Key, PointerButton, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};

use crate::draw::Backdrop;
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
    pub fn is_enlarged(&self) -> bool {
        self.close.is_some()
    }

    /// Shows the surroundings of a pixel.
    pub fn look_at(&mut self, pixel: Pos2) {
        self.close = Some((pixel, STEP * STEP));
    }

    /// Paints the picture, of which `board` shows until it is enlarged, and gives the way from its pixels to the screen.
    /// The response is for taps on it, and unless it `pans` also for drags with a finger or the first button.
    pub fn show(
        &mut self,
        ui: &Ui,
        shell: &Shell,
        rect: Rect,
        (backdrop, board): (&Backdrop, Rect),
        pans: bool,
    ) -> (RectTransform, Response) {
        let (middle, factor) = self.close.unwrap_or((board.center(), 1.0));
        let screen_from_pixel =
            backdrop.paint(ui.painter(), rect, Rect::from_center_size(middle, board.size() / factor));
        let shown = *screen_from_pixel.to();
        let response = ui.interact(shown, ui.make_persistent_id("picture"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, shell.text("ui-board")));

        let pointer = ui.input(|input| input.pointer.hover_pos()).filter(|_| ui.rect_contains_pointer(shown));
        let (closer, fingers) =
            ui.input(|input| (input.zoom_delta() * (input.smooth_scroll_delta.y / WHEEL).exp(), input.multi_touch()));
        let dragged =
            if pans || !response.dragged_by(PointerButton::Primary) { response.drag_delta() } else { vec2(0.0, 0.0) };
        let slid = fingers.map_or(dragged, |fingers| fingers.translation_delta);
        let pointer = pointer.map(|pointer| fingers.map_or(pointer, |fingers| fingers.center_pos));
        if let Some(pointer) = pointer.filter(|_| (closer - 1.0).abs() > f32::EPSILON || slid.length() > 0.0) {
            let next = (factor * closer).clamp(1.0, MOST);
            // What is under the pointer stays there.
            let middle = screen_from_pixel.inverse() * (pointer + (shown.center() - slid - pointer) * factor / next);
            self.close = (next > 1.0).then_some((middle, next));
            ui.request_repaint();
        }
        (screen_from_pixel, response)
    }

    /// [The buttons](Self::buttons), in the picture's corner.
    pub fn buttons_on(&mut self, ui: &mut Ui, shell: &Shell, screen_from_pixel: RectTransform, matter: Option<Pos2>) {
        let corner = screen_from_pixel.to().shrink(GAP / 2.0);
        widgets::within(ui, corner.with_min_y(corner.bottom() - Button::HEIGHT), |ui| {
            widgets::from_right(ui, |ui| self.buttons(ui, shell, screen_from_pixel, matter));
        });
    }

    /// Enlarging from the whole board goes toward `matter`, a place on the screen.
    pub fn buttons(&mut self, ui: &mut Ui, shell: &Shell, screen_from_pixel: RectTransform, matter: Option<Pos2>) {
        let middle = matter.filter(|_| self.close.is_none()).unwrap_or(screen_from_pixel.to().center());
        let factor = self.close.map_or(1.0, |(_, factor)| factor);
        let out = self.close.map(|_| ("ui-zoom-out", Icon::ZoomOut, Key::Minus, STEP.recip()));
        for (key, icon, shortcut, by) in [("ui-zoom-in", Icon::ZoomIn, Key::Plus, STEP)].into_iter().chain(out) {
            let (next, button) = ((factor * by).clamp(1.0, MOST), Button::new(shell.text(key)).icon_only(icon));
            if button.key(shortcut).enabled((next - factor).abs() > f32::EPSILON).pressed(ui) {
                self.close = (next > 1.0).then_some((screen_from_pixel.inverse() * middle, next));
            }
        }
    }
}
