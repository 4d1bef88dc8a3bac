use std::fmt::{self, Display, Formatter};

use sonor_core::{Half, Side, Status};

use crate::words::numeral;

/// A half from above as SVG, in centimetres: the field, each piece's trail, and where it ended.
pub(super) struct Trails<'a>(pub &'a Half);

impl Display for Trails<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Half { field, pieces, .. } = self.0;
        let (width, length) = (field.size.width, field.size.length);
        let (margin, stroke) = (width / 12.0, width / 250.0);
        let view = format!("{0} {0} {1} {2}", -margin, width + 2.0 * margin, length + 2.0 * margin);
        write!(f, r#"<svg viewBox="{view}" stroke-width="{stroke}" font-size="{}" role="img">"#, width / 22.0)?;
        write!(f, r#"<rect class="field" width="{width}" height="{length}"/>"#)?;
        for (number, line) in (1..).zip(field.lines) {
            let course = line.points(width).map(|point| format!("{:.2},{:.2}", point.x, point.y)).join(" ");
            write!(f, r#"<polyline class="line" points="{course}"/>"#)?;
            write!(f, r#"<text x="{:.2}" y="{:.2}">{}</text>"#, -margin / 2.0, line.left, numeral(number))?;
        }
        // The pursuer goes underneath, since it often ends on the place of its last catch.
        for piece in pieces.iter().rev().filter(|piece| piece.status != Status::Removed) {
            let (class, name) = match (piece.id.side, piece.status) {
                (Side::Pursuer, _) => ("pursuer", String::new()),
                (_, Status::Caught | Status::Frozen) => ("fugitive caught", piece.id.number.to_string()),
                _ => ("fugitive", piece.id.number.to_string()),
            };
            write!(f, r#"<g class="{class}"><polyline stroke-width="{}" points=""#, 1.5 * stroke)?;
            for place in &piece.trail {
                write!(f, "{:.2},{:.2} ", place.x, place.y)?;
            }
            f.write_str(r#""/>"#)?;
            for place in &piece.trail {
                write!(f, r#"<circle cx="{:.2}" cy="{:.2}" r="{}"/>"#, place.x, place.y, 1.5 * stroke)?;
            }
            let (x, y) = (piece.centre.x, piece.centre.y);
            write!(
                f,
                r#"<circle cx="{x:.2}" cy="{y:.2}" r="{:.2}"/><text x="{x:.2}" y="{y:.2}">{name}</text></g>"#,
                piece.radius()
            )?;
        }
        f.write_str("</svg>")
    }
}
