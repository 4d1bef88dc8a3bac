//! A canvas says nothing to a screen reader, so what is on it is repeated in the page. The Back button comes in here too.

use std::collections::HashMap;

use egui::accesskit::{Action, ActionRequest, Node, NodeId, Role, Toggled, TreeId};
use egui::{Context, Event, FullOutput, Key, Modifiers, RawInput};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    fn mirror(widgets: &str);
    #[wasm_bindgen(js_name = takePressed)]
    fn take_pressed() -> Option<String>;
    #[wasm_bindgen(js_name = takeBack)]
    fn take_back() -> bool;
}

#[derive(Default)]
pub struct Mirror {
    shown: Vec<Value>,
}

impl egui::Plugin for Mirror {
    fn debug_name(&self) -> &'static str {
        "mirror"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        if let Some(target_node) = take_pressed().and_then(|id| id.parse().ok()).map(NodeId) {
            let request = |action| ActionRequest { action, target_tree: TreeId::ROOT, target_node, data: None };
            input.events.extend([Action::Focus, Action::Click].map(request).map(Event::AccessKitActionRequest));
        }
        if take_back() {
            // Escape closes whatever is open, but never leaves a match.
            for (key, pressed) in
                [Key::Escape, Key::BrowserBack].into_iter().flat_map(|key| [(key, true), (key, false)])
            {
                input.events.push(Event::Key {
                    key,
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers: Modifiers::NONE,
                });
            }
        }
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let Some(update) = output.platform_output.accesskit_update.take() else { return };
        let nodes: HashMap<NodeId, &Node> = update.nodes.iter().map(|(id, node)| (*id, node)).collect();
        let (mut ahead, mut widgets) = (Vec::from_iter(update.tree.map(|tree| tree.root)), Vec::new());
        while let Some((id, node)) = ahead.pop().and_then(|id| Some((id, nodes.get(&id)?))) {
            ahead.extend(node.children().iter().rev());
            widgets.extend(described(id, node, context.zoom_factor().into()));
        }
        if widgets != self.shown {
            mirror(&json!(widgets).to_string());
            self.shown = widgets;
        }
    }
}

fn described(id: NodeId, node: &Node, zoom: f64) -> Option<Value> {
    let role = match node.role() {
        Role::Button | Role::CheckBox | Role::TextInput | Role::Slider => "button",
        Role::Image => "img",
        Role::Label => "paragraph",
        _ => return None,
    };
    let (text, place) = (node.label().or(node.value())?, node.bounds()?);
    let place = [place.x0, place.y0, place.width(), place.height()].map(|length| (length * zoom).round());
    let pressed = node.toggled().map(|toggled| toggled == Toggled::True);
    Some(
        json!({"id": id.0.to_string(), "role": role, "text": text, "place": place, "disabled": node.is_disabled(), "pressed": pressed}),
    )
}
