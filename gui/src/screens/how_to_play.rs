//! The step, the capture and the score, each with a drawing.

use egui::{Rect, Stroke, Ui, vec2};
use sonor_core::{Piece, PieceId, Point, Status};

use super::Screen;
use crate::draw::Canvas;
use crate::look::{BODY, GAP, Icon, LARGE, Palette, widgets};
use crate::parts::plain_header;
use crate::shell::Shell;

pub struct HowToPlay;

type Drawing = fn(&Ui, Rect);

impl Screen for HowToPlay {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        plain_header(ui, shell, "ui-how-to-play");
        let floor = shell.settings.game == sonor_core::Game::Floor;
        let match_key = if floor { "how-match-floor" } else { "how-match" };
        widgets::remark(ui, Icon::Flag, Palette::of(ui).fugitive, shell.text(match_key));
        let page = ui.available_rect_before_wrap();
        let size = vec2((page.width() - 2.0 * GAP) / 3.0, page.height());
        let lessons: [(&str, Drawing); 3] = [("how-step", step), ("how-capture", capture), ("how-score", score)];
        for (index, (key, draw)) in lessons.into_iter().enumerate() {
            let rect = Rect::from_min_size(page.min + vec2(index as f32 * (size.x + GAP), 0.0), size);
            widgets::filled_card(ui, rect, key, |ui| {
                ui.spacing_mut().item_spacing.y = 6.0;
                widgets::title(ui, format!("{}. {}", index + 1, shell.text(&format!("{key}-title"))), LARGE);
                let (_, place) = ui.allocate_space(vec2(ui.available_width(), ui.available_width() * 0.68));
                draw(ui, place);
                ui.label(egui::RichText::new(shell.text(key)).size(BODY));
            });
        }
    }
}

/// A piece of board as wide as `rect`, `height` centimetres high, around the origin.
fn patch(ui: &Ui, rect: Rect, height: f64) -> Canvas {
    let half = Point::new(f64::from((rect.width() - 20.0) / (rect.height() - 20.0)), 1.0) * (height / 2.0);
    Canvas::part(ui, rect, [half * -1.0, half], false)
}

fn fugitive(number: u8, centre: Point) -> Piece {
    Piece::new(PieceId::fugitive(number), centre, 2.0, 0.0)
}

fn arrow(canvas: &Canvas, from: Point, to: Point) {
    let [from, to] = [from, to].map(|point| canvas.at(point));
    let (stroke, back) = (Stroke::new(3.0, canvas.palette.ink), (from - to).normalized() * 9.0);
    canvas.painter.line_segment([from, to], stroke);
    canvas.painter.line(vec![to + back + back.rot90() * 0.7, to, to + back - back.rot90() * 0.7], stroke);
}

fn step(ui: &Ui, rect: Rect) {
    let (canvas, from) = (patch(ui, rect, 6.2), Point::default());
    for angle in [1.7, 2.9, 4.1] {
        canvas.dashed_ring(Point::polar(2.0, angle), 2.0, (1.5, canvas.palette.fugitive.gamma_multiply(0.45)));
    }
    let to = Point::polar(2.0, -0.2);
    canvas.ring(from, 2.0, (2.5, canvas.palette.fugitive));
    canvas.piece(&fugitive(1, to));
    arrow(&canvas, from, to * 0.68);
}

fn capture(ui: &Ui, rect: Rect) {
    let (canvas, from, to) = (patch(ui, rect, 8.6), Point::new(3.8, 0.9), Point::new(-0.1, 0.0));
    canvas.dashed_ring(from, 4.0, (1.5, canvas.palette.pursuer));
    canvas.piece(&Piece::new(PieceId::pursuer(1), to, 4.0, 0.0));
    canvas.piece(&Piece { status: Status::Caught, ..fugitive(1, to + Point::polar(3.0, 3.5)) });
    canvas.piece(&fugitive(2, Point::new(-4.6, 2.2)));
    arrow(&canvas, from, from + (to - from) * 0.6);
}

fn score(ui: &Ui, rect: Rect) {
    let canvas = patch(ui, rect, 9.8);
    for (index, (x, y)) in [(-4.5, -0.8), (0.5, 0.6), (5.5, -0.4)].into_iter().enumerate() {
        canvas.segment([Point::new(x, -4.0), Point::new(x, 4.5)], (2.0, canvas.palette.board_line));
        canvas.tag(canvas.at(Point::new(x, -3.7)), crate::draw::NUMERALS[index], 15.0, canvas.palette.board_line);
        canvas.tag(canvas.at(Point::new(x, 3.3)), "+1", 19.0, canvas.palette.good);
        let status = if index == 2 { Status::Home } else { Status::Running };
        canvas.piece(&Piece { status, ..fugitive(1, Point::new(x - 1.0, y)) });
    }
}
