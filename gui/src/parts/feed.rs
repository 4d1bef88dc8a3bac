//! The rulings so far, the newest first. Each opens its evidence.

use egui::text::{LayoutJob, TextFormat, TextWrapping};
use egui::{Align2, Color32, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2};
use sonor_core::{Event, EventId, EventKind, State};
use sonor_report::Words;

use crate::look::{Icon, Palette, SMALL, bold, icon_font, regular, widgets};

const ROW_HEIGHT: f32 = 48.0;

/// An event's icon and colour, and whether it is a call: something that changes the score or needs a look.
pub fn look_of(event: &Event, palette: &Palette) -> (Icon, Color32, bool) {
    let (icon, colour, is_call) = match event.kind {
        EventKind::Step { .. } => (Icon::Footprints, palette.faint_ink, false),
        EventKind::TakeBack { .. } | EventKind::Undone { .. } => (Icon::Undo2, palette.faint_ink, false),
        EventKind::Fault { .. } => (Icon::TriangleAlert, palette.fault, true),
        EventKind::Line { .. } => (Icon::Star, palette.good, true),
        EventKind::Freed { .. } => (Icon::HeartHandshake, palette.good, true),
        EventKind::Capture { .. } => (Icon::PawPrint, palette.pursuer, true),
        EventKind::Start { .. } | EventKind::HalfEnd { .. } => (Icon::Flag, palette.fugitive, true),
        EventKind::Result(_) => (Icon::Trophy, palette.doubt, true),
        EventKind::Upheld { .. } | EventKind::Overruled { .. } => (Icon::Gavel, palette.faint_ink, false),
        EventKind::Pass { .. } => (Icon::SkipForward, palette.faint_ink, false),
        EventKind::SightLost => (Icon::EyeOff, palette.doubt, false),
        _ => (Icon::Info, palette.faint_ink, false),
    };
    if event.is_close() { (Icon::Scale, palette.doubt, true) } else { (icon, colour, is_call) }
}

/// Fills what is left of `ui`. Gives the ruling that was pressed.
pub fn feed(ui: &mut Ui, events: &[Event], state: &State, names: &[String; 2], words: &Words) -> Option<EventId> {
    let is_listed = |event: &&Event| !matches!(event.kind, EventKind::Nudge { .. } | EventKind::Lifted { .. });
    let listed: Vec<&Event> = events.iter().rev().filter(is_listed).collect();
    let mut pressed = None;
    if ui.available_height() < ROW_HEIGHT + 14.0 {
        return None;
    }
    widgets::card(ui).inner_margin(6).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical().id_salt("feed").auto_shrink(false).min_scrolled_height(ROW_HEIGHT);
        list.show_rows(ui, ROW_HEIGHT, listed.len(), |ui, rows| {
            for event in &listed[rows] {
                let counts = state.standings.get(event.id).is_none_or(|standing| standing.counts());
                if row(ui, event, &words.event(event, state, names), counts) {
                    pressed = Some(event.id);
                }
            }
        });
    });
    pressed
}

fn row(ui: &mut Ui, event: &Event, sentence: &str, counts: bool) -> bool {
    let (palette, opens) = (Palette::of(ui), event.is_ruling());
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    // Named by its event, so that a press holds when a new ruling pushes the rows down.
    let response =
        ui.interact(rect, ui.make_persistent_id(event.id), if opens { Sense::click() } else { Sense::hover() });
    response.widget_info(|| WidgetInfo::labeled(if opens { Role::Button } else { Role::Label }, true, sentence));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    let ((icon, colour, is_call), painter) = (look_of(event, palette), ui.painter());
    if opens && (response.hovered() || response.has_focus()) {
        let edge = if response.has_focus() { Stroke::new(2.0, palette.ink) } else { Stroke::NONE };
        painter.rect(rect, 9, palette.well, edge, StrokeKind::Inside);
    }
    let format = TextFormat {
        font_id: if is_call && counts { bold(SMALL) } else { regular(SMALL) },
        color: if counts { palette.ink } else { palette.faint_ink },
        strikethrough: if counts { Stroke::NONE } else { Stroke::new(1.0, palette.faint_ink) },
        line_height: Some(18.0),
        ..TextFormat::default()
    };
    let mut job = LayoutJob::single_section(sentence.to_owned(), format);
    job.wrap = TextWrapping { max_width: rect.width() - 58.0, max_rows: 2, ..TextWrapping::default() };
    let (text, middle) = (painter.layout_job(job), rect.center().y);
    painter.text(pos2(rect.left() + 18.0, middle), Align2::CENTER_CENTER, icon.unicode(), icon_font(20.0), colour);
    painter.galley(pos2(rect.left() + 38.0, middle - text.size().y / 2.0), text, palette.ink);
    if opens {
        let chevron = Icon::ChevronRight.unicode();
        painter.text(
            pos2(rect.right() - 10.0, middle),
            Align2::CENTER_CENTER,
            chevron,
            icon_font(16.0),
            palette.faint_ink,
        );
    }
    response.clicked()
}
