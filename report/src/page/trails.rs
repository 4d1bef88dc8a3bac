use maud::{Markup, html};
use sonor_core::{Half, Piece, Point, Side, Status};

use crate::words::numeral;

/// A half from above as SVG, in centimetres: the field, each piece's trail, and where it ended.
pub(super) fn trails(Half { field, pieces, .. }: &Half) -> Markup {
    let (width, length) = (field.size.width, field.size.length);
    let (margin, stroke) = (width / 12.0, width / 250.0);
    let view = format!("{0} {0} {1} {2}", -margin, width + 2.0 * margin, length + 2.0 * margin);
    html! {
        svg viewBox=(view) stroke-width=(stroke) font-size=(width / 22.0) role="img" {
            rect.field width=(width) height=(length) {}
            @for (number, line) in (1..).zip(field.lines) {
                polyline.line points=(course(&line.points(width))) {}
                text x=(short(-margin / 2.0)) y=(short(line.left)) { (numeral(number)) }
            }
            // The pursuer goes underneath, since it often ends on the place of its last catch.
            @for piece in pieces.iter().rev().filter(|piece| piece.status != Status::Removed) {
                (trail(piece, 1.5 * stroke))
            }
        }
    }
}

pub(super) fn trail(piece: &Piece, stroke: f64) -> Markup {
    let class = match (piece.id.side, piece.status) {
        (Side::Pursuer, _) => "pursuer",
        (_, Status::Caught | Status::Frozen) => "fugitive caught",
        _ => "fugitive",
    };
    let (x, y) = (short(piece.centre.x), short(piece.centre.y));
    html! {
        g class=(class) {
            polyline stroke-width=(stroke) points=(course(&piece.trail)) {}
            @for place in &piece.trail { circle cx=(short(place.x)) cy=(short(place.y)) r=(stroke) {} }
            circle cx=(x) cy=(y) r=(short(piece.radius())) {}
            @if piece.id.side == Side::Fugitive { text x=(x) y=(y) { (piece.id.number) } }
        }
    }
}

pub(super) fn course(points: &[Point]) -> String {
    points.iter().map(|point| format!("{:.2},{:.2}", point.x, point.y)).collect::<Vec<_>>().join(" ")
}

pub(super) fn short(length: f64) -> String {
    format!("{length:.2}")
}
