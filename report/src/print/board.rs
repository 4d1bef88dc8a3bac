use sonor_core::{BoardSize, Point, Ruleset, Ruling};

use super::layout::{FLAP, LABEL, Layout};
use super::pen::{BLACK, GREY, Pen};
use crate::Words;
use crate::words::numeral;

/// Bold enough for a webcam, and thin enough to leave little to argue about.
const LINE_WIDTH: f64 = 0.15;
/// For marks that are no part of the game.
pub const HAIRLINE: f64 = 0.025;
/// How far a joining mark reaches to each side of its seam.
const MARK: f64 = 0.4;

/// One sheet of the board.
pub fn page(rules: &Ruleset, layout: &Layout, sheet: (usize, usize), words: &Words) -> Option<Pen> {
    let (mut pen, [from, to]) = (Pen::new(layout.page)?, layout.trim());
    // Printing a little past each seam leaves no white slit where the cut is not exact.
    let bleed = Point::new(0.2, 0.2);
    pen.within([from - bleed, to + bleed], layout.origin(sheet), |pen| field(pen, rules.ruling, layout));
    if layout.count() > 1 {
        seams(&mut pen, layout, sheet);
        let numbers = [("row", (sheet.1 + 1).into()), ("column", (sheet.0 + 1).into())];
        pen.ink(BLACK, HAIRLINE);
        pen.text(from + Point::new(2.0, 0.3 - LABEL), 0.32, &words.with("print-sheet", &numbers));
    }
    Some(pen)
}

fn field(pen: &mut Pen, ruling: Ruling, layout: &Layout) {
    let BoardSize { width, length } = layout.field;
    let corners = [Point::default(), Point::new(width, length)];
    let scale = (width / BoardSize::TABLE.width).min(1.0);
    if ruling == Ruling::Traditional {
        pen.within(corners, Point::default(), |pen| ornaments(pen, layout.field));
    }
    pen.ink(BLACK, LINE_WIDTH);
    if !layout.is_whole_sheet {
        pen.rectangle(corners);
    }
    for (line, y) in (1..).zip(ruling.distances(layout.field)) {
        pen.line(Point::new(0.0, y), Point::new(width, y));
        // A numeral stands on its line, or hangs from it where a seam would cut it in two.
        let baseline = if layout.has_seam(y - 1.5 * scale..y) { y + 1.4 * scale } else { y - 0.4 * scale };
        pen.text(Point::new(1.2 * scale, baseline), 1.4 * scale, numeral(line));
    }
}

/// The traditional board's two idle lines, start rings and arcs, in the proportions of the 30 × 42 board.
fn ornaments(pen: &mut Pen, size: BoardSize) {
    let (across, along) = (size.width / BoardSize::TABLE.width, size.length / BoardSize::TABLE.length);
    pen.ink(GREY, LINE_WIDTH / 2.0);
    for y in [2.4, 6.4] {
        pen.line(Point::new(0.0, y * along), Point::new(size.width, y * along));
    }
    let fugitives = (0..5).map(|place| (3.0 + 6.0 * f64::from(place), 1.2, [1.1, 5.2]));
    for (x, y, radii) in fugitives.chain([(15.0, 39.8, [2.1, 8.8])]) {
        for radius in radii {
            pen.ring(Point::new(x * across, y * along), radius * across);
        }
    }
}

/// Dashes to cut along at the top and left, a flap at the bottom and right, and marks that cross each seam.
fn seams(pen: &mut Pen, layout: &Layout, (column, row): (usize, usize)) {
    let [from, to] = layout.trim();
    let (right, down) = (Point::new(1.0, 0.0), Point::new(0.0, 1.0));
    let (width, height) = (right * layout.part.x, down * layout.part.y);
    let edges = [
        (column > 0, from, height, right, true),
        (row > 0, from, width, down, true),
        (column + 1 < layout.grid.0, to - height, height, right, false),
        (row + 1 < layout.grid.1, to - width, width, down, false),
    ];
    pen.ink(GREY, HAIRLINE);
    for (_, start, along, across, is_cut) in edges.into_iter().filter(|edge| edge.0) {
        // Each line lies wholly on the side of the seam that is cut off or covered.
        let start = start + across * if is_cut { -HAIRLINE } else { HAIRLINE };
        if is_cut {
            pen.dashes(start, start + along);
        } else {
            pen.line(start, start + along);
            for step in 0..along.length() as u8 {
                let foot = start + along * (f64::from(step) / along.length());
                pen.line(foot + across * MARK, foot + across * FLAP + along * (0.5 / along.length()));
            }
        }
        for middle in [0.04, 0.5, 0.96].map(|share| start + along * share) {
            pen.line(middle - across * MARK, middle + across * MARK);
        }
    }
}
