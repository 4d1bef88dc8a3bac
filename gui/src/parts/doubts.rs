//! A photograph's warnings: above the picture, each beside a close-up of its place, and marked on it by a letter.

use egui::{Label, Pos2, Rect, RichText, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, pos2, vec2};
use sonor_calibration::{Pixel, Trouble};
use sonor_core::{Oddity, Side};
use sonor_session::{Cause, Correction, Judged, Warning};

use crate::draw::{Backdrop, Canvas};
use crate::look::{BODY, Button, Icon, Palette, SMALL, regular, widgets};
use crate::shell::Shell;

/// More would leave no room for the picture, so the rest are scrolled to.
const IN_VIEW: f32 = 2.4;
/// How much of the picture a close-up shows, as a share of its longer side.
const CLOSE_UP: f32 = 1.0 / 14.0;
const ANSWERS: [(&str, bool); 2] = [("ui-yes", true), ("ui-no", false)];
const ANSWER_WIDTH: f32 = 56.0;

fn lettered(judged: &Judged) -> impl Iterator<Item = (&Warning, Option<(char, Pos2)>)> {
    let shown = |(letter, at): (char, Pixel)| (letter, pos2(at.x as f32, at.y as f32));
    judged.lettered_warnings().map(move |(warning, place)| (warning, place.map(shown)))
}

/// The key of the button that puts it right.
fn remedy(cause: Cause) -> Option<&'static str> {
    Some(match cause {
        Cause::Odd(Oddity::TooMany(Side::Fugitive)) => "ui-tool-remove",
        Cause::Odd(Oddity::Overlap(_)) => "ui-tool-ring",
        Cause::Odd(_) => "ui-tool-side",
        Cause::DoubtfulLine(_) => "ui-tool-line",
        Cause::UnseenEdge | Cause::SecondBoard | Cause::View(Trouble::PartlyOut) => "ui-mark-by-hand",
        _ => return None,
    })
}

/// What the players did with a warning.
pub enum Tapped {
    /// They want to see this pixel.
    Place(Pos2),
    Answer(Correction),
}

/// Keeps within `room`, but for one row.
pub fn list(ui: &mut Ui, shell: &Shell, backdrop: &Backdrop, judged: &Judged, room: f32) -> Option<Tapped> {
    let (palette, mut tapped) = (Palette::of(ui), None);
    let height = (room - ui.spacing().item_spacing.y).clamp(Button::HEIGHT, IN_VIEW * (Button::HEIGHT + 4.0));
    egui::ScrollArea::vertical().id_salt("warnings").min_scrolled_height(0.0).max_height(height).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for (warning, place) in lettered(judged) {
            egui::Frame::new().fill(palette.tint(palette.fault)).corner_radius(10).show(ui, |ui| {
                ui.take_available_width();
                tapped = widgets::row(ui, |ui| row(ui, shell, backdrop, warning, place)).or(tapped.take());
            });
        }
    });
    tapped
}

fn row(
    ui: &mut Ui,
    shell: &Shell,
    backdrop: &Backdrop,
    warning: &Warning,
    place: Option<(char, Pos2)>,
) -> Option<Tapped> {
    let (_, square) = ui.allocate_space(Vec2::splat(Button::HEIGHT));
    if let Some((letter, pixel)) = place {
        let around = Rect::from_center_size(pixel, Vec2::splat(CLOSE_UP * backdrop.whole().size().max_elem()));
        backdrop.paint_exactly(ui.painter(), square, around, 10);
        widgets::title(ui, letter, BODY);
    } else {
        widgets::paint_icon(ui, square.center(), Icon::TriangleAlert, 22.0, Palette::of(ui).fault);
    }
    let question = warning.question(&shell.words);
    let answers = if question.is_some() { &ANSWERS[..] } else { &[] };
    let text = question.unwrap_or_else(|| {
        let remedy = remedy(warning.cause).map(|key| shell.about("ui-remedy", &shell.text(key)));
        [warning.describe(&shell.words)].into_iter().chain(remedy).collect::<Vec<_>>().join(" ")
    });
    let for_text = ui.available_width() - answers.len() as f32 * (ANSWER_WIDTH + ui.spacing().item_spacing.x);
    let said = ui.allocate_ui(vec2(for_text, Button::HEIGHT), |ui| {
        ui.add(Label::new(RichText::new(text).font(regular(SMALL))).wrap());
    });
    let (letter, pixel) = place?;
    let look = ui.interact(square.union(said.response.rect), said.response.id.with("look"), Sense::click());
    look.widget_info(|| WidgetInfo::labeled(Role::Button, true, shell.about("ui-look-at", &letter.to_string())));
    let is_pressed = |(key, _): &&(&str, bool)| Button::new(shell.text(key)).width(ANSWER_WIDTH).pressed(ui);
    let answer = answers.iter().filter(is_pressed).last().map(|&(_, is_so)| Correction::Answer(*warning, is_so));
    answer.map(Tapped::Answer).or(look.clicked().then_some(Tapped::Place(pixel)))
}

/// Rings each one's place widely, so that it hides nothing there.
pub fn marks(canvas: &Canvas, judged: &Judged) {
    const RADIUS: f32 = 38.0;
    for (letter, pixel) in lettered(judged).filter_map(|(_, place)| place) {
        if let Some(at) = canvas.at_pixel(pixel).filter(|&at| canvas.rect.contains(at)) {
            canvas.painter.circle_stroke(at, RADIUS, Stroke::new(2.5, canvas.palette.fault));
            canvas.tag(at - Vec2::splat(0.75 * RADIUS), &letter.to_string(), 14.0, canvas.palette.fault);
        }
    }
}
