//! The small parts that every screen is made of.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, FontId, Frame, Galley, Label, Layout, Margin, Pos2, Rect, Response, RichText, Role, Sense,
    Stroke, TextEdit, Ui, UiBuilder, WidgetInfo, pos2, vec2,
};

use super::{BODY, Button, GAP, Icon, Palette, RADIUS, SMALL, Shape, bold, icon_font, is_small, regular};

pub fn card(ui: &Ui) -> Frame {
    let palette = Palette::of(ui);
    Frame::new()
        .fill(palette.card)
        .stroke(Stroke::new(1.0, palette.rule))
        .corner_radius(RADIUS)
        .inner_margin(margin(ui))
}

/// Between a card or the window and what is in it, in points.
pub fn margin(ui: &Ui) -> i8 {
    if is_small(ui) { 8 } else { 14 }
}

/// A card across all the width there is.
pub fn wide_card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = card(ui).show(ui, |ui| {
        ui.take_available_width();
        ui.vertical(contents).inner
    });
    shown.inner
}

/// Lays `contents` out downward inside `rect`.
pub fn within<R>(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    contents(&mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min))))
}

/// As [`within`], scrolling where it doesn't fit.
pub fn scrolling<R>(ui: &mut Ui, rect: Rect, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    within(ui, rect, |ui| egui::ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, contents).inner)
}

/// A row as high as a button, from the left.
pub fn row<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(ui.available_width(), Button::HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), contents).inner
}

/// The rest of a row, from the right.
pub fn from_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

/// Cuts a column `width` wide off the right of `rect`: what is left, and the column.
pub fn cut_right(rect: Rect, width: f32) -> (Rect, Rect) {
    (rect.with_max_x(rect.right() - width - GAP), rect.with_min_x(rect.right() - width))
}

/// Cuts a panel off `rect`: one `width` wide off its right, or in an upright window a `share` off its bottom.
pub fn beside(ui: &Ui, rect: Rect, width: f32, share: f32) -> (Rect, Rect) {
    match Shape::of(ui) {
        Shape::Wide => cut_right(rect, width),
        Shape::Low => cut_right(rect, width.min(0.5 * rect.width())),
        Shape::Upright => cut_bottom(rect, share * rect.height()),
    }
}

/// Cuts a strip `height` high off the top of `rect`: the strip, and what is left.
pub fn cut_top(rect: Rect, height: f32) -> (Rect, Rect) {
    (rect.with_max_y(rect.top() + height), rect.with_min_y(rect.top() + height + GAP))
}

/// Cuts a strip `height` high off the bottom of `rect`: what is left, and the strip.
pub fn cut_bottom(rect: Rect, height: f32) -> (Rect, Rect) {
    (rect.with_max_y(rect.bottom() - height - GAP), rect.with_min_y(rect.bottom() - height))
}

/// Two of one size: side by side, or in an upright window one above the other.
pub fn halves(ui: &Ui, rect: Rect) -> (Rect, Rect) {
    if Shape::of(ui) == Shape::Upright {
        cut_bottom(rect, (rect.height() - GAP) / 2.0)
    } else {
        cut_right(rect, (rect.width() - GAP) / 2.0)
    }
}

/// A slider's rail, `width` long and high enough for a finger.
pub fn slider(ui: &mut Ui, slider: egui::Slider, width: f32) -> Response {
    (ui.spacing_mut().slider_width, ui.spacing_mut().interact_size.y) = (width, Button::HEIGHT);
    ui.add(slider.show_value(false).handle_shape(egui::style::HandleShape::Rect { aspect_ratio: 0.45 }))
}

/// The width of each of `count` things that share a row.
pub fn share(ui: &Ui, count: usize) -> f32 {
    ((ui.available_width() - ui.spacing().item_spacing.x * (count as f32 - 1.0)) / count as f32).floor()
}

pub fn title(ui: &mut Ui, text: impl Into<String>, size: f32) -> Response {
    ui.label(RichText::new(text).font(bold(size)))
}

pub fn hint(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).font(regular(SMALL)).color(Palette::of(ui).faint_ink))
}

pub fn icon(ui: &mut Ui, icon: Icon, size: f32, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(size, size + 3.0), Sense::hover());
    paint_icon(ui, rect.center(), icon, size, colour);
}

/// A sentence behind an icon, so that its colour is never the only signal.
pub fn remark(ui: &mut Ui, symbol: Icon, colour: Color32, text: impl Into<String>) {
    let frame =
        Frame::new().fill(Palette::of(ui).tint(colour)).corner_radius(10).inner_margin(Margin::symmetric(10, 8));
    frame.show(ui, |ui| {
        ui.take_available_width();
        ui.horizontal_top(|ui| {
            icon(ui, symbol, 21.0, colour);
            ui.add(Label::new(RichText::new(text).font(regular(BODY - 1.0))).wrap());
        });
    });
}

/// A sentence about something that went wrong.
pub fn warning(ui: &mut Ui, text: impl Into<String>) {
    remark(ui, Icon::TriangleAlert, Palette::of(ui).fault, text);
}

/// A line of text to type, called `name` by screen readers.
pub fn field(ui: &mut Ui, text: &mut String, name: &str, example: &str, width: f32) -> Response {
    let edit = TextEdit::singleline(text).hint_text(example.to_owned()).margin(Margin::symmetric(10, 9));
    ui.add_sized(vec2(width, Button::HEIGHT), edit.id_salt(name).char_limit(500)).accessible_name(name)
}

/// A labelled switch across all the width there is. Says whether it was flipped.
pub fn switch(ui: &mut Ui, on: &mut bool, label: &str) -> bool {
    let palette = Palette::of(ui);
    let text = ui.painter().layout(label.to_owned(), regular(BODY), palette.ink, ui.available_width() - 66.0);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), text.size().y.max(Button::HEIGHT)), Sense::click());
    *on ^= response.clicked();
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), *on, label));

    let painter = ui.painter();
    let track = Rect::from_center_size(pos2(rect.left() + 29.0, rect.center().y), vec2(52.0, 30.0));
    let (colour, shift, mark) =
        if *on { (palette.good, 11.0, Icon::Check) } else { (palette.faint_ink, -11.0, Icon::X) };
    let knob = track.center() + vec2(shift, 0.0);
    painter.rect_filled(track, 15, if *on { colour } else { palette.rule });
    painter.circle_filled(knob, 12.0, palette.card);
    painter.text(knob, Align2::CENTER_CENTER, mark.unicode(), icon_font(15.0), colour);
    if response.has_focus() {
        painter.rect_stroke(track, 15, Stroke::new(2.5, palette.ink), egui::StrokeKind::Outside);
    }
    painter.galley(pos2(rect.left() + 66.0, rect.center().y - text.size().y / 2.0), text, palette.ink);
    response.clicked()
}

/// Buttons of which one is chosen. Says whether the choice changed.
pub fn choice<T: PartialEq>(ui: &mut Ui, value: &mut T, options: impl IntoIterator<Item = (T, String)>) -> bool {
    let mut changed = false;
    let layout = Layout::left_to_right(Align::Center).with_main_wrap(true);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), Button::HEIGHT), layout, |ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        for (option, label) in options {
            if ui.add(Button::new(label).chosen(option == *value)).clicked() && option != *value {
                (*value, changed) = (option, true);
            }
        }
    });
    changed
}

/// A card over the whole screen, `width` points wide at most. Gives what `contents` gives, and whether to close it.
pub fn dialog<R>(ui: &Ui, name: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> (R, bool) {
    let margin = if is_small(ui) { 10 } else { 22 };
    let room = ui.content_rect().size() - egui::Vec2::splat(2.0 * f32::from(margin) + 14.0);
    let modal = egui::Modal::new(egui::Id::unique(name)).frame(card(ui).inner_margin(margin));
    let shown = modal.backdrop_color(Color32::from_rgba_unmultiplied(30, 20, 10, 150)).show(ui, |ui| {
        ui.set_width(width.min(room.x));
        egui::ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, contents).inner
    });
    let close = shown.should_close();
    (shown.inner, close)
}

/// A card that fills `rect`, scrolling where its contents don't fit.
pub fn filled_card<R>(ui: &mut Ui, rect: Rect, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let palette = Palette::of(ui);
    ui.painter().rect(rect, RADIUS, palette.card, Stroke::new(1.0, palette.rule), egui::StrokeKind::Inside);
    scrolling(ui, rect.shrink(margin(ui).into()), name, contents)
}

/// Fills the place of something that isn't there, and says why.
pub fn placeholder(ui: &mut Ui, rect: Rect, symbol: Icon, text: &str) {
    let palette = Palette::of(ui);
    ui.painter().rect_filled(rect, RADIUS, palette.well);
    let middle = rect.lerp_inside([0.5, if is_small(ui) { 0.38 } else { 0.5 }]);
    paint_icon(ui, middle - vec2(0.0, 40.0), symbol, 52.0, palette.faint_ink);
    let words = rect.with_min_y(middle.y).shrink2(vec2(rect.width() * 0.08, 0.0));
    within(ui, words, |ui| ui.vertical_centered(|ui| ui.label(text)));
}

pub fn paint_icon(ui: &Ui, centre: Pos2, icon: Icon, size: f32, colour: Color32) {
    ui.painter().text(centre, Align2::CENTER_CENTER, icon.unicode(), icon_font(size), colour);
}

/// Bold text at the left of `rect`, as large as fits there up to `size`.
pub fn fitted(ui: &Ui, rect: Rect, text: &str, mut size: f32, colour: Color32) {
    let lay_out = |size| ui.painter().layout(text.to_owned(), bold(size), colour, rect.width());
    let least = if is_small(ui) { 11.0 } else { SMALL };
    while size > least && lay_out(size).size().y > rect.height() {
        size = (size * 0.9).floor().max(least);
    }
    let (words, id) = (lay_out(size), ui.make_persistent_id((text, rect.left().to_bits(), rect.top().to_bits())));
    ui.interact(rect, id, Sense::hover()).widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    ui.painter().galley(rect.left_center() - vec2(0.0, words.size().y / 2.0), words, colour);
}

/// Bold text as large as fits `width`, between two sizes. At the least size it may take so many `rows`.
pub fn shrunk(ui: &Ui, text: &str, [most, least]: [f32; 2], width: f32, rows: usize) -> Arc<Galley> {
    let whole = one_line(ui, text, bold(most), f32::INFINITY).size().x;
    let size = if whole <= width { most } else { (most * (width - 2.0) / whole).floor().max(least) };
    let mut job = LayoutJob::simple_singleline(text.into(), bold(size), Color32::PLACEHOLDER);
    job.wrap =
        TextWrapping { max_width: width + 1.0, max_rows: rows, break_anywhere: rows == 1, ..TextWrapping::default() };
    ui.painter().layout_job(job)
}

/// Text that is cut short at `width`, in the colour that it is painted with.
pub fn one_line(ui: &Ui, text: &str, font: FontId, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.into(), font, Color32::PLACEHOLDER);
    job.wrap = TextWrapping::truncate_at_width(width);
    ui.painter().layout_job(job)
}
