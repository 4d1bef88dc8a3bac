//! Things on a drawing that can be tapped or dragged, by pointer or by keyboard.

use egui::{CursorIcon, EventFilter, Key, Pos2, Rect, Response, Role, Sense, Stroke, Ui, Vec2, WidgetInfo};

use crate::look::Palette;

/// The least radius that a finger can hit, in points.
const FINGER: f32 = 22.0;

/// A named place that can be pressed.
pub fn spot(ui: &Ui, centre: Pos2, radius: f32, name: &str, sense: Sense) -> Response {
    let rect = Rect::from_center_size(centre, Vec2::splat(2.0 * radius.max(FINGER)));
    let response = ui.interact(rect, ui.make_persistent_id(name), sense);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    if response.has_focus() {
        ui.painter().circle_stroke(centre, rect.width() / 2.0 + 2.0, Stroke::new(2.5, Palette::of(ui).accent));
    }
    response
}

/// A named place that can be dragged, or moved with the arrow keys. Gives how far it was moved in this frame.
pub fn handle(ui: &Ui, centre: Pos2, radius: f32, name: &str) -> (Response, Vec2) {
    let response = spot(ui, centre, radius, name, Sense::drag()).on_hover_cursor(CursorIcon::Grab);
    let mut moved = response.drag_delta();
    if response.has_focus() {
        let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
        let ways = [
            (Key::ArrowLeft, Vec2::LEFT),
            (Key::ArrowRight, Vec2::RIGHT),
            (Key::ArrowUp, Vec2::UP),
            (Key::ArrowDown, Vec2::DOWN),
        ];
        for (key, way) in ways {
            moved +=
                way * ui.input(|input| input.num_presses(key) as f32 * if input.modifiers.shift { 10.0 } else { 1.0 });
        }
    }
    (response, moved)
}
