use egui::{
    Align2, Key, Modifiers, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Widget, WidgetInfo, pos2, vec2,
};

use super::{BODY, Icon, LARGE, Palette, SMALL, bold, is_small, regular, widgets};

/// A button that a small finger can hit, with an icon and perhaps a key of its own.
#[must_use]
pub struct Button {
    label: String,
    icon: Option<Icon>,
    detail: Option<String>,
    key: Option<Key>,
    emphasis: Emphasis,
    size: Size,
    width: Option<f32>,
    enabled: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Emphasis {
    Plain,
    Primary,
    /// One of several choices, and whether it is the chosen one.
    Choice(bool),
}

#[derive(Clone, Copy, PartialEq)]
enum Size {
    IconOnly,
    /// In a row of many: where there is little room, its label goes below its icon.
    Terse,
    Ordinary,
    Large,
}

impl Button {
    /// The height of an ordinary button, in points: the usual least size of a touch target.
    pub const HEIGHT: f32 = 44.0;
    pub const LARGE_HEIGHT: f32 = 78.0;
    const PADDING: f32 = 13.0;
    const KEY_WIDTH: f32 = 22.0;
    /// A label that doesn't fit shrinks down to this size, and then takes two lines.
    const LEAST_TEXT: f32 = 14.0;

    pub fn new(label: impl Into<String>) -> Self {
        let (emphasis, size) = (Emphasis::Plain, Size::Ordinary);
        Self { label: label.into(), icon: None, detail: None, key: None, emphasis, size, width: None, enabled: true }
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Shows the icon alone. The label remains as the tooltip and for screen readers.
    pub fn icon_only(self, icon: Icon) -> Self {
        Self { size: Size::IconOnly, ..self.icon(icon) }
    }

    pub fn terse(self, icon: Icon) -> Self {
        Self { size: Size::Terse, ..self.icon(icon) }
    }

    /// A large button with a second line.
    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: Some(detail.into()), size: Size::Large, ..self }
    }

    /// The key that presses it. A letter is shown on the button.
    pub fn key(self, key: Key) -> Self {
        Self { key: Some(key), ..self }
    }

    pub fn primary(self) -> Self {
        Self { emphasis: Emphasis::Primary, ..self }
    }

    pub fn chosen(self, chosen: bool) -> Self {
        Self { emphasis: Emphasis::Choice(chosen), ..self }
    }

    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Shows it, and says whether it was pressed, by pointer or by its key.
    pub fn pressed(self, ui: &mut Ui) -> bool {
        let listening = self.enabled && ui.is_enabled() && !ui.text_edit_focused();
        let on_top = ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id()));
        // These keys belong to the focused widget, if there is one.
        let shared = [Key::Space, Key::Enter, Key::ArrowLeft, Key::ArrowRight];
        let is_free = |key| !shared.contains(&key) || ui.memory(|memory| memory.focused().is_none());
        let key = self.key.filter(|&key| listening && on_top && is_free(key));
        let by_key = key.is_some_and(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let pressed = ui.add_enabled(self.enabled, self).clicked() || by_key;
        if pressed {
            ui.request_repaint();
        }
        pressed
    }

    /// Shows it across all the width there is.
    pub fn pressed_wide(self, ui: &mut Ui) -> bool {
        self.width(ui.available_width()).pressed(ui)
    }

    fn paint_face(&self, ui: &Ui, response: &Response) -> egui::Color32 {
        let palette = Palette::of(ui);
        let (fill, edge, ink) = match self.emphasis {
            Emphasis::Primary => (palette.accent, palette.accent, palette.on_accent),
            Emphasis::Choice(true) => (palette.ink, palette.ink, palette.card),
            Emphasis::Plain | Emphasis::Choice(false) => (palette.card, palette.rule, palette.ink),
        };
        let pressure = f32::from(response.hovered()) + f32::from(response.is_pointer_button_down_on());
        let fill = fill.lerp_to_gamma(ink, 0.07 * pressure);
        ui.painter().rect(response.rect, 12, fill, Stroke::new(1.5, edge), StrokeKind::Inside);
        if response.has_focus() {
            ui.painter().rect_stroke(response.rect.expand(2.0), 14, Stroke::new(2.5, palette.ink), StrokeKind::Outside);
        }
        ink
    }
}

impl Button {
    fn allocate(&self, ui: &mut Ui, width: f32, height: f32) -> (Response, egui::Color32) {
        let (_, response) = ui.allocate_exact_size(vec2(self.width.unwrap_or(width), height), Sense::click());
        response.widget_info(|| match self.emphasis {
            Emphasis::Choice(chosen) => WidgetInfo::selected(Role::Button, ui.is_enabled(), chosen, &self.label),
            _ => WidgetInfo::labeled(Role::Button, ui.is_enabled(), &self.label),
        });
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        let ink = self.paint_face(ui, &response);
        (response, ink)
    }

    fn paint_icon(&self, ui: &Ui, centre: Pos2, size: f32, ink: egui::Color32) {
        self.icon.inspect(|&icon| widgets::paint_icon(ui, centre, icon, size, ink));
    }

    fn bare(self, ui: &mut Ui) -> Response {
        let (response, ink) = self.allocate(ui, Self::HEIGHT, Self::HEIGHT);
        self.paint_icon(ui, response.rect.center(), 21.0, ink);
        let key =
            self.key.filter(|&key| key != Key::BrowserBack).map(|key| format!(" ({})", key.name())).unwrap_or_default();
        response.on_hover_text(format!("{}{key}", self.label))
    }

    fn stacked(self, ui: &mut Ui) -> Response {
        let label = widgets::shrunk(ui, &self.label, [12.0, 9.0], self.width.unwrap_or(124.0) - 6.0, 1);
        let (response, ink) = self.allocate(ui, (label.size().x + 12.0).max(Self::HEIGHT), Self::HEIGHT);
        self.paint_icon(ui, response.rect.center_top() + vec2(0.0, 15.0), 19.0, ink);
        ui.painter().galley(response.rect.center_bottom() - label.size() / 2.0 - vec2(0.0, 11.0), label, ink);
        response
    }

    fn side_by_side(self, ui: &mut Ui) -> Response {
        let (is_small, is_large) = (is_small(ui), self.size == Size::Large);
        let (text_size, icon_size, height) = match (is_large, is_small) {
            (true, false) => (LARGE, 30.0, Self::LARGE_HEIGHT),
            (true, true) => (BODY + 1.0, 26.0, 62.0),
            (false, _) => (BODY - 1.0, 21.0, Self::HEIGHT),
        };
        let has_keys = !is_small && !ui.input(egui::InputState::has_touch_screen);
        let letter = self.key.map(Key::name).filter(|name| name.len() == 1 && has_keys);
        let (padding, icon_room) =
            (if is_small { 9.0 } else { Self::PADDING }, self.icon.map_or(0.0, |_| icon_size * 1.4));
        let trimmings = 2.0 * padding + icon_room + letter.map_or(0.0, |_| Self::KEY_WIDTH + 6.0);
        let room = self.width.unwrap_or(ui.max_rect().width().clamp(200.0, 660.0)) - trimmings;
        let label = widgets::shrunk(ui, &self.label, [text_size, Self::LEAST_TEXT], room, if is_large { 1 } else { 2 });
        let detail_font = regular(if is_small { SMALL - 1.0 } else { SMALL });
        let detail = self.detail.as_deref().map(|detail| widgets::one_line(ui, detail, detail_font, room));
        let text_width = label.size().x.max(detail.as_ref().map_or(0.0, |detail| detail.size().x));
        let (response, ink) = self.allocate(ui, (text_width + trimmings).max(Self::HEIGHT), height);

        let (rect, painter) = (response.rect, ui.painter());
        let slack = if is_large { 6.0 } else { (rect.width() - text_width - trimmings) / 2.0 };
        let left = rect.left() + padding + slack;
        self.paint_icon(ui, pos2(left + icon_size / 2.0, rect.center().y), icon_size, ink);
        let top = rect.center().y - f32::midpoint(label.size().y, detail.as_ref().map_or(0.0, |d| d.size().y));
        if let Some(detail) = detail {
            painter.galley(pos2(left + icon_room, top + label.size().y), detail, ink.gamma_multiply(0.85));
        }
        painter.galley(pos2(left + icon_room, top), label, ink);
        if let Some(letter) = letter {
            let centre = pos2(left + icon_room + text_width + 8.0 + Self::KEY_WIDTH / 2.0, rect.center().y);
            let cap = Rect::from_center_size(centre, vec2(Self::KEY_WIDTH, Self::KEY_WIDTH));
            painter.rect_filled(cap, 5, ink.gamma_multiply(0.12));
            painter.text(centre, Align2::CENTER_CENTER, letter, bold(13.0), ink.gamma_multiply(0.8));
        }
        response
    }
}

impl Widget for Button {
    fn ui(self, ui: &mut Ui) -> Response {
        match self.size {
            Size::IconOnly => self.bare(ui),
            Size::Terse if is_small(ui) => self.stacked(ui),
            _ => self.side_by_side(ui),
        }
    }
}
