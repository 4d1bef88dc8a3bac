//! A board to print, true to scale, with a sheet of pieces to cut out. Lengths are centimetres.

mod board;
mod layout;
mod paper;
mod pen;
mod pieces;
mod rules;

use pdf_writer::{Name, Pdf, Rect, Ref, TextStr};
use sonor_core::{Game, Point, Ruleset};

pub use paper::Paper;

use crate::Words;
use layout::Layout;
use pen::{POINTS_PER_CM, Pen};

/// The PDF: first the instructions, the check ruler and the pieces, then the board's sheets row by row, then the rules.
///
/// `None` for the floor game, which is taped out instead.
pub fn pdf(rules: &Ruleset, paper: Paper, words: &Words) -> Option<Vec<u8>> {
    if rules.game == Game::Floor {
        return None;
    }
    let layout = Layout::new(rules.size, paper);
    let mut pages = vec![(pieces::page(rules, paper, &layout, words)?, None)];
    for sheet in layout.sheets() {
        pages.push((board::page(rules, &layout, sheet, words)?, Some(layout.trim())));
    }
    pages.push((rules::page(rules, paper, words)?, None));
    Some(bind(pages, &words.get("print-title")))
}

/// What to do with the file, for whoever has just saved it.
pub fn advice(rules: &Ruleset, paper: Paper, words: &Words) -> String {
    let layout = Layout::new(rules.size, paper);
    let advice =
        words.with("print-advice", &[("paper", paper.to_string().into()), ("pages", (layout.count() + 2).into())]);
    if layout.field == rules.size { advice } else { format!("{advice} {}", pieces::size_note(&layout, words)) }
}

/// Each page may have the corners of the part that is kept.
fn bind(pages: Vec<(Pen, Option<[Point; 2]>)>, title: &str) -> Vec<u8> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, tree, info] = [(); 3].map(|()| next.bump());
    pdf.document_info(info).title(TextStr(title));
    // Asks the print dialogue to start at actual size.
    pdf.catalog(catalog).pages(tree).viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
    let mut kids = Vec::new();
    for (pen, trim) in pages {
        let (id, contents, size) = (next.bump(), next.bump(), pen.size);
        let area = |[from, to]: [Point; 2]| {
            let [left, bottom, right, top] =
                [from.x, size.y - to.y, to.x, size.y - from.y].map(|cm| cm as f32 * POINTS_PER_CM);
            Rect::new(left, bottom, right, top)
        };
        let whole = [Point::default(), size];
        pdf.page(id)
            .parent(tree)
            .media_box(area(whole))
            .trim_box(area(trim.unwrap_or(whole)))
            .contents(contents)
            .resources();
        pdf.stream(contents, &pen.finish());
        kids.push(id);
    }
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    pdf.finish()
}
