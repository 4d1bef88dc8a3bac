//! Things on a drawing that can be tapped or dragged, by pointer or by keyboard.

use egui::{CursorIcon, EventFilter, Id, Key, Pos2, Rect, Response, Role, Sense, Stroke, Ui, Vec2, WidgetInfo};

use crate::look::Palette;

/// The least radius that a finger can hit, in points.
const FINGER: f32 = 22.0;

/// The spots of the last frame and of this one. On a phone they overlap, and egui gives a press to the last drawn.
#[derive(Clone, Default)]
struct Crowd {
    pass: u64,
    spots: Vec<(Id, Rect)>,
    /// The one that got the present press, and the one whose middle is nearest to it.
    exchanged: Option<[Id; 2]>,
}

impl Crowd {
    /// Takes note of a spot, and gives the one whose response it is to have.
    fn stand_in(ui: &Ui, id: Id, rect: Rect) -> Id {
        let (pass, pointer) = (ui.cumulative_pass_nr(), ui.input(|input| input.pointer.clone()));
        ui.data_mut(|data| {
            let crowd = data.get_temp_mut_or_default::<Self>(Id::NULL);
            if std::mem::replace(&mut crowd.pass, pass) != pass {
                let before = std::mem::take(&mut crowd.spots);
                if let Some(at) = pointer.press_origin().or(pointer.interact_pos()).filter(|_| pointer.any_pressed()) {
                    let mut hit = before.iter().filter(|(_, rect)| rect.contains(at));
                    let nearest =
                        hit.clone().min_by(|a, b| a.1.center().distance(at).total_cmp(&b.1.center().distance(at)));
                    crowd.exchanged = hit.next_back().zip(nearest).map(|(last, nearest)| [last.0, nearest.0]);
                }
                crowd.exchanged.take_if(|_| !pointer.any_down() && !pointer.any_released());
            }
            crowd.spots.push((id, rect));
            match crowd.exchanged {
                Some([one, other] | [other, one]) if one == id => other,
                _ => id,
            }
        })
    }
}

/// A named place that can be pressed. Of several under a finger, the nearest is.
pub fn spot(ui: &Ui, centre: Pos2, radius: f32, name: &str, sense: Sense) -> Response {
    let rect = Rect::from_center_size(centre, Vec2::splat(2.0 * radius.max(FINGER)));
    let response = ui.interact(rect, ui.make_persistent_id(name), sense);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    if response.has_focus() {
        ui.painter().circle_stroke(centre, rect.width() / 2.0 + 2.0, Stroke::new(2.5, Palette::of(ui).accent));
    }
    let stand_in = Crowd::stand_in(ui, response.id, rect);
    (stand_in != response.id).then(|| ui.read_response(stand_in)).flatten().unwrap_or(response)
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
