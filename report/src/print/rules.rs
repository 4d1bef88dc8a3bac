use sonor_core::{Point, Ruleset, Side};

use super::Paper;
use super::board::HAIRLINE;
use super::pen::{BLACK, GREY, Pen};
use super::pieces::{INKS, MARGIN};
use crate::Words;

const TEXT: f64 = 0.4;
/// The width of the drawings beside the text, and the height of a row.
const DRAWING: f64 = 4.6;
const ROW: f64 = 3.0;

type Drawing = fn(&mut Pen, Point);

/// The page of rules, to keep with the board.
pub fn page(rules: &Ruleset, paper: Paper, words: &Words) -> Option<Pen> {
    let mut pen = Pen::new(paper.size())?;
    pen.ink(BLACK, HAIRLINE);
    pen.text(Point::new(MARGIN, MARGIN + 0.7), 0.9, &words.get("rules-title"));
    let (left, mut y) = (MARGIN + DRAWING + 0.6, MARGIN + 1.6);
    let width = pen.size.x - MARGIN - left;
    let rows: [(&str, Option<Drawing>); 7] = [
        ("start", Some(start)),
        ("spare", Some(spare)),
        ("step", None),
        ("line", Some(line)),
        ("capture", Some(capture)),
        ("half", None),
        ("tie", None),
    ];
    for (name, drawing) in rows {
        pen.ink(BLACK, HAIRLINE);
        pen.text(Point::new(left, y + 0.55), 0.55, &words.get(&format!("rule-{name}-title")));
        let below = pen.paragraph(Point::new(left, y + 1.25), width, TEXT, &words.get(&format!("rule-{name}")));
        if let Some(draw) = drawing {
            draw(&mut pen, Point::new(MARGIN + DRAWING / 2.0, y + ROW / 2.0 - 0.2));
        }
        y = if drawing.is_some() { below.max(y + ROW) } else { below };
    }
    pen.ink(BLACK, HAIRLINE);
    pen.paragraph(
        Point::new(MARGIN, y + 0.6),
        pen.size.x - 2.0 * MARGIN,
        TEXT,
        &words.house_rules(rules).unwrap_or_default(),
    );
    Some(pen)
}

/// The printed board in miniature, on its side.
fn start(pen: &mut Pen, middle: Point) {
    let rules = Ruleset::default();
    let at = |x: f64, y: f64| middle + Point::new(y - rules.size.length / 2.0, x - rules.size.width / 2.0) * 0.08;
    pen.rectangle([at(0.0, 0.0), at(rules.size.width, rules.size.length)]);
    for (y, numeral) in rules.ruling.distances(rules.size).into_iter().zip(["I", "II", "III"]) {
        pen.line(at(0.0, y), at(rules.size.width, y));
        pen.centred_text(at(3.5, y - 2.3), 0.25, numeral);
    }
    for side in Side::BOTH {
        pen.ink(INKS[side as usize], HAIRLINE);
        rules.opening(side).into_iter().for_each(|place| pen.disc(at(place.x, place.y), 0.04 * rules.diameter(side)));
    }
}

fn spare(pen: &mut Pen, middle: Point) {
    step(pen, middle - Point::new(0.7, -0.2), middle + Point::new(0.64, -0.2), 0.7, 0);
}

fn line(pen: &mut Pen, middle: Point) {
    pen.line(middle + Point::new(0.6, -1.1), middle + Point::new(0.6, 1.1));
    pen.text(middle + Point::new(0.9, 0.2), 0.6, "+1");
    step(pen, middle - Point::new(0.9, 0.0), middle + Point::new(0.1, 0.0), 0.5, 0);
}

fn capture(pen: &mut Pen, middle: Point) {
    pen.ink(INKS[0], HAIRLINE);
    pen.disc(middle - Point::new(1.4, 0.0), 0.35);
    step(pen, middle + Point::new(1.05, 0.0), middle - Point::new(0.35, 0.0), 0.7, 1);
}

/// A ring where a piece stood, the piece where it stands now, and an arrow between them.
fn step(pen: &mut Pen, from: Point, to: Point, radius: f64, side: usize) {
    pen.ink(INKS[side], HAIRLINE);
    pen.disc(to, radius);
    pen.ink(GREY, 2.0 * HAIRLINE);
    pen.ring(from, radius);
    pen.ink(BLACK, 2.0 * HAIRLINE);
    let (tail, tip) = (from - (to - from) * 0.2, from + (to - from) * 0.35);
    let back = (from - to) * 0.15;
    for end in [tail, tip + back + Point::new(back.y, -back.x), tip + back + Point::new(-back.y, back.x)] {
        pen.line(end, tip);
    }
}
