use std::sync::Arc;

use egui::{Context, FontData, FontDefinitions, FontFamily, FontId, Stroke, Style, TextStyle, Theme, Vec2, vec2};

use super::Palette;

/// Type sizes, in points. Even the smallest reads at arm's length.
pub const SMALL: f32 = 15.0;
pub const BODY: f32 = 18.0;
pub const LARGE: f32 = 22.0;
pub const HEADING: f32 = 28.0;
/// Between neighbouring cards and buttons, in points.
pub const GAP: f32 = 10.0;
/// Of a card's corners, in points.
pub const RADIUS: u8 = 14;

/// A window larger than this many points is magnified, so that a bigger screen reads from further away.
const ROOMY: Vec2 = vec2(1120.0, 640.0);

/// And an upright one larger than this.
const TALL: Vec2 = vec2(560.0, 800.0);
/// The least in which the picture, the board and the rulings fit side by side.
const WIDE: Vec2 = vec2(1000.0, 560.0);

/// What room the screens have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// As on a laptop.
    Wide,
    /// As on a phone that lies sideways.
    Low,
    /// As on one that stands.
    Upright,
}

impl Shape {
    pub fn of(context: &Context) -> Self {
        let size = context.viewport_rect().size();
        if size.x < size.y {
            Self::Upright
        } else if size.x >= WIDE.x && size.y >= WIDE.y {
            Self::Wide
        } else {
            Self::Low
        }
    }
}

/// Whether there is as little room as on a phone.
pub fn is_small(context: &Context) -> bool {
    Shape::of(context) != Shape::Wide
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn icon_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

/// Sets the fonts and both themes. They apply from the next frame.
pub fn install(context: &Context) {
    let mut fonts = FontDefinitions::default();
    // A page has no fonts but these, and draws other letters through the browser.
    fonts.families.entry(FontFamily::Monospace).or_default().push("regular".into());
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for (name, family, bytes) in [
        ("regular", FontFamily::Proportional, notosans::REGULAR_TTF),
        ("bold", bold(BODY).family, notosans::BOLD_TTF),
        ("icons", icon_font(BODY).family, include_bytes!(concat!(env!("OUT_DIR"), "/icons.ttf"))),
    ] {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [vec![name.to_owned()], fallbacks.clone()].concat());
    }
    context.set_fonts(fonts);
    context.style_mut_of(Theme::Light, |style| dress(style, &Palette::LIGHT));
    context.style_mut_of(Theme::Dark, |style| dress(style, &Palette::DARK));
    context.options_mut(|options| options.zoom_with_keyboard = false);
}

/// Magnifies everything to suit the window's size.
pub fn fit_to_window(context: &Context) {
    let zoom = context.zoom_factor();
    let room = context.viewport_rect().size() * zoom / if Shape::of(context) == Shape::Upright { TALL } else { ROOMY };
    // In tenths, so that resizing doesn't redraw the fonts at every pixel. The excess keeps rounding from flapping.
    let wanted = ((room.min_elem() * 10.0 + 0.05).floor() / 10.0).clamp(1.0, 4.0);
    if (wanted - zoom).abs() > 0.01 {
        context.set_zoom_factor(wanted);
    }
    // Dialogs and notices are placed by the size that they had a frame ago.
    let (id, size) = (egui::Id::unique("window size"), context.viewport_rect().size());
    if context.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, size), size)) != size {
        context.request_repaint();
    }
}

fn dress(style: &mut Style, palette: &Palette) {
    for (text, size) in [(TextStyle::Small, SMALL), (TextStyle::Body, BODY), (TextStyle::Button, BODY)] {
        style.text_styles.insert(text, regular(size));
    }
    style.text_styles.insert(TextStyle::Heading, bold(HEADING));
    style.interaction.selectable_labels = false;
    style.interaction.interact_radius = 8.0;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(GAP, GAP);
    spacing.button_padding = vec2(12.0, 8.0);
    spacing.interact_size = vec2(44.0, 24.0);
    spacing.slider_rail_height = 10.0;
    spacing.scroll = egui::style::ScrollStyle { bar_width: 8.0, ..egui::style::ScrollStyle::solid() };

    let visuals = &mut style.visuals;
    visuals.override_text_color = Some(palette.ink);
    visuals.weak_text_color = Some(palette.faint_ink);
    (visuals.panel_fill, visuals.window_fill) = (palette.page, palette.card);
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (palette.well, palette.well);
    visuals.text_edit_bg_color = Some(palette.page);
    visuals.window_stroke = Stroke::new(1.0, palette.rule);
    visuals.selection.bg_fill = palette.card.lerp_to_gamma(palette.accent, 0.45);
    visuals.selection.stroke = Stroke::new(2.0, palette.accent);
    visuals.slider_trailing_fill = true;
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(2.0, palette.accent);
    let widgets = &mut visuals.widgets;
    for (widget, edge) in [
        (&mut widgets.noninteractive, palette.rule),
        (&mut widgets.inactive, palette.rule),
        (&mut widgets.hovered, palette.faint_ink),
        (&mut widgets.active, palette.accent),
        (&mut widgets.open, palette.accent),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (palette.rule, palette.well);
        widget.bg_stroke = Stroke::new(1.5, edge);
        widget.fg_stroke = Stroke::new(2.0, palette.ink);
        widget.corner_radius = 10.into();
    }
}

/// Whether the fonts have come into effect.
pub fn is_installed(context: &Context) -> bool {
    context.fonts(|fonts| fonts.families().contains(&bold(BODY).family))
}
