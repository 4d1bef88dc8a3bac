//! The small parts that every screen is made of.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, FontId, Frame, Galley, Label, Layout, Margin, Pos2, Rect, Response, RichText, Role, Sense,
    Stroke, TextEdit, Ui, UiBuilder, WidgetInfo, pos2, vec2,
};

use super::{BODY, Button, GAP, Icon, Palette, RADIUS, SMALL, bold, icon_font, regular};

pub fn card(ui: &Ui) -> Frame {
    let palette = Palette::of(ui);
    Frame::new().fill(palette.card).stroke(Stroke::new(1.0, palette.rule)).corner_radius(RADIUS).inner_margin(14)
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

/// Cuts a strip `height` high off the top of `rect`: the strip, and what is left.
pub fn cut_top(rect: Rect, height: f32) -> (Rect, Rect) {
    (rect.with_max_y(rect.top() + height), rect.with_min_y(rect.top() + height + GAP))
}

/// Cuts a strip `height` high off the bottom of `rect`: what is left, and the strip.
pub fn cut_bottom(rect: Rect, height: f32) -> (Rect, Rect) {
    (rect.with_max_y(rect.bottom() - height - GAP), rect.with_min_y(rect.bottom() - height))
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
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), text.size().y.max(38.0)), Sense::click());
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

/// A card over the whole screen, `width` points wide. Gives what `contents` gives, and whether to close it.
pub fn dialog<R>(ui: &Ui, name: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> (R, bool) {
    let modal = egui::Modal::new(egui::Id::unique(name)).frame(card(ui).inner_margin(22));
    let shown = modal.backdrop_color(Color32::from_rgba_unmultiplied(30, 20, 10, 150)).show(ui, |ui| {
        ui.set_width(width);
        contents(ui)
    });
    let close = shown.should_close();
    (shown.inner, close)
}

/// A card that fills `rect`, scrolling where its contents don't fit.
pub fn filled_card<R>(ui: &mut Ui, rect: Rect, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let palette = Palette::of(ui);
    ui.painter().rect(rect, RADIUS, palette.card, Stroke::new(1.0, palette.rule), egui::StrokeKind::Inside);
    scrolling(ui, rect.shrink(14.0), name, contents)
}

/// Fills the place of something that isn't there, and says why.
pub fn placeholder(ui: &mut Ui, rect: Rect, symbol: Icon, text: &str) {
    let palette = Palette::of(ui);
    ui.painter().rect_filled(rect, RADIUS, palette.well);
    paint_icon(ui, rect.center() - vec2(0.0, 46.0), symbol, 56.0, palette.faint_ink);
    let words = rect.with_min_y(rect.center().y).shrink2(vec2(rect.width() * 0.12, 0.0));
    within(ui, words, |ui| ui.vertical_centered(|ui| ui.label(text)));
}

pub fn paint_icon(ui: &Ui, centre: Pos2, icon: Icon, size: f32, colour: Color32) {
    ui.painter().text(centre, Align2::CENTER_CENTER, icon.unicode(), icon_font(size), colour);
}

/// Bold text at the left of `rect`, as large as fits there up to `size`.
pub fn fitted(ui: &Ui, rect: Rect, text: &str, mut size: f32, colour: Color32) {
    let lay_out = |size| ui.painter().layout(text.to_owned(), bold(size), colour, rect.width());
    while size > SMALL && lay_out(size).size().y > rect.height() {
        size = (size * 0.9).floor().max(SMALL);
    }
    let (words, id) = (lay_out(size), ui.make_persistent_id((text, rect.left().to_bits(), rect.top().to_bits())));
    ui.interact(rect, id, Sense::hover()).widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    ui.painter().galley(rect.left_center() - vec2(0.0, words.size().y / 2.0), words, colour);
}

/// Text that is cut short at `width`, in the colour that it is painted with.
pub fn one_line(ui: &Ui, text: &str, font: FontId, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.into(), font, Color32::PLACEHOLDER);
    job.wrap = TextWrapping::truncate_at_width(width);
    ui.painter().layout_job(job)
}
