use sonor_core::{Point, Ruleset, Side};

use super::Paper;
use super::board::HAIRLINE;
use super::layout::Layout;
use super::pen::{BLACK, Ink, Pen};
use crate::Words;

pub const MARGIN: f64 = 1.8;
const TEXT: f64 = 0.4;
const RULER: u8 = 10;
/// Room for scissors between two pieces.
const GAP: f64 = 0.4;
/// Blue and orange, which stay apart for colour-blind eyes and in grey.
pub const INKS: [Ink; 2] = [[0.1, 0.25, 0.65], [0.9, 0.42, 0.1]];

/// The first page: what to do, the check ruler and the pieces.
pub fn page(rules: &Ruleset, paper: Paper, layout: &Layout, words: &Words) -> Option<Pen> {
    let mut pen = Pen::new(paper.size())?;
    let (width, left) = (pen.size.x - 2.0 * MARGIN, |y| Point::new(MARGIN, y));
    pen.ink(BLACK, HAIRLINE);
    pen.text(left(MARGIN + 0.7), 0.9, &words.get("print-title"));
    let mut y = pen.paragraph(left(MARGIN + 1.8), width, TEXT, &words.get("print-check"));
    y = ruler(&mut pen, left(y), words);

    let joining = if layout.count() > 1 { "print-join" } else { "print-one-sheet" };
    let grid = [("columns", layout.grid.0.into()), ("rows", layout.grid.1.into())];
    for text in [words.with(joining, &grid), size_note(layout, words), words.get("print-pieces")] {
        y = pen.paragraph(left(y), width, TEXT, &text) + 0.25;
    }
    for side in Side::BOTH {
        let (diameter, count) = (rules.diameter(side), rules.count(side));
        let key = if side == Side::Fugitive { "print-fugitives" } else { "print-pursuers" };
        pen.ink(BLACK, HAIRLINE);
        pen.text(
            left(y + 0.2),
            TEXT,
            &words.with(key, &[("count", count.into()), ("diameter", words.length(diameter).into())]),
        );
        pen.ink(INKS[side as usize], HAIRLINE);
        let (pitch, in_row) = (diameter + GAP, ((width + GAP) / (diameter + GAP)) as usize);
        for piece in 0..=count {
            let corner = left(y + 0.5) + Point::new((piece % in_row) as f64, (piece / in_row) as f64) * pitch;
            pen.disc(corner + Point::new(diameter, diameter) * 0.5, diameter / 2.0);
        }
        y += (count / in_row + 1) as f64 * pitch + 0.7;
    }
    Some(pen)
}

/// Says what size the field comes out, which the referee must be told.
pub fn size_note(layout: &Layout, words: &Words) -> String {
    let key = if layout.is_whole_sheet { "print-size-sheet" } else { "print-size-border" };
    words.with(key, &[("size", layout.field.to_string().into())])
}

/// Draws the check ruler below `corner`, and gives the baseline of the text that follows.
fn ruler(pen: &mut Pen, corner: Point, words: &Words) -> f64 {
    let at = |millimetre: u8, down: f64| corner + Point::new(f64::from(millimetre) / 10.0, down);
    pen.line(at(0, 0.0), at(10 * RULER, 0.0));
    for millimetre in 0..=10 * RULER {
        let length = match millimetre % 10 {
            0 => 0.55,
            5 => 0.4,
            _ => 0.25,
        };
        pen.line(at(millimetre, 0.0), at(millimetre, length));
    }
    for centimetre in 0..=RULER {
        pen.centred_text(at(10 * centimetre, 0.95), 0.35, &centimetre.to_string());
    }
    pen.text(at(10 * RULER + 4, 0.95), 0.35, &words.get("print-centimetres"));
    corner.y + 1.9
}
