//! Where the match turned: a graph for each half, and the moments.

use maud::{Markup, html};
use sonor_coach::{HalfReview, Moment, Review};
use sonor_core::{Point, Position, Side, Step};

use super::trails::{course, short, trail};
use crate::words::numeral;
use crate::{Record, Words};

/// Of a graph's plot, in its own units.
const PLOT: Point = Point::new(100.0, 56.0);

pub(super) fn review(record: &Record, words: &Words) -> Markup {
    let (review, names) = (Review::of(&record.rules, &record.events), &record.names);
    html! {
        @if !review.halves.is_empty() {
            h2 { (words.get("review-title")) }
            div.pair {
                @for half in &review.halves {
                    figure { (graph(&review, half)) figcaption { (words.reviewed_half(half, names)) } }
                }
            }
            p.faint {
                (words.get("review-graph-above"))
                @if !review.moments.is_empty() { " " (words.get("review-legend")) }
            }
            @for (number, moment) in (1..).zip(&review.moments) {
                article.card.moment {
                    (scene(moment, &words.moment_steps(moment).join(" ")))
                    div {
                        p { strong { (number) ". " (words.moment_title(moment, names)) } }
                        p { (words.moment(moment)) }
                    }
                }
            }
            @for praise in words.praise(&review, names) { p { (praise) } }
        }
    }
}

fn graph(review: &Review, half: &HalfReview) -> Markup {
    let [low, high] = review.scale();
    let y = |points: f64| PLOT.y * (high - points) / (high - low);
    let place = |(turn, &points): (usize, &f64)| Point::new(PLOT.x * turn as f64 / half.turns.len() as f64, y(points));
    let places: Vec<Point> = half.expected.iter().enumerate().map(place).collect();
    html! {
        svg.graph viewBox={ "-12 -6 " (PLOT.x + 18.0) " " (PLOT.y + 12.0) } stroke-width="0.3" font-size="5" role="img" {
            @for points in [low, f64::midpoint(low, high), high] {
                polyline.line points=(course(&[Point::new(0.0, y(points)), Point::new(PLOT.x, y(points))])) {}
                text x="-6" y=(short(y(points))) { (points) }
            }
            polyline.fugitive stroke-width="1.1" points=(course(&places)) {}
            @for (number, moment) in (1..).zip(&review.moments) {
                @if let Some(turn) = half.turns.iter().position(|turn| *turn == moment.turn) {
                    @let (x, y) = (short(places[turn + 1].x), short(places[turn + 1].y));
                    g class=(if moment.turn.side() == Side::Fugitive { "fugitive" } else { "pursuer" }) {
                        circle cx=(x) cy=(y) r="3.2" {}
                        text x=(x) y=(y) { (number) }
                    }
                }
            }
        }
    }
}

/// The part of the board on which a moment happens, with the steps that were played and the better ones.
fn scene(moment: &Moment, description: &str) -> Markup {
    let (position, [from, to]) = (moment.turn.situation.position(), moment.scene());
    let (field, stroke) = (position.field(), to.x / 250.0);
    let view = format!("0 {} {} {}", short(from.y), short(to.x), short(to.y - from.y));
    html! {
        svg viewBox=(view) stroke-width=(stroke) font-size=(to.x / 22.0) role="img" aria-label=(description) {
            rect.field width=(field.size.width) height=(field.size.length) {}
            @for (number, line) in (1..).zip(field.lines) {
                polyline.line points=(course(&line.points(to.x))) {}
                text x=(short(to.x / 2.0)) y=(short(line.y_at(to.x / 2.0, to.x) - to.x / 35.0)) { (numeral(number)) }
            }
            @for piece in position.pieces().iter().rev().filter(|piece| piece.is_running()) { (trail(piece, stroke)) }
            g.played stroke-dasharray=(short(3.0 * stroke)) {
                @for &step in &moment.turn.steps { (arrow(position, step, 1.5 * stroke)) }
            }
            g.better {
                @for &step in &moment.better { (arrow(position, step, stroke * if step == moment.key { 3.0 } else { 1.2 })) }
            }
        }
    }
}

fn arrow(position: &Position, Step { piece, to }: Step, stroke: f64) -> Markup {
    let Some(token) = position.token(piece) else { return html! {} };
    let back = (token.centre - to) * 0.15;
    let barb = Point::new(back.y, -back.x);
    html! {
        g stroke-width=(short(stroke)) {
            circle cx=(short(to.x)) cy=(short(to.y)) r=(short(token.radius())) {}
            polyline points=(course(&[(token.centre + to) * 0.5, to, to + back + barb, to, to + back - barb])) {}
        }
    }
}
