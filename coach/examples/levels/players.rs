//! Opponents that share no code with the coach, and on which it was not tuned.

use std::f64::consts::{FRAC_PI_2, TAU};

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use sonor_core::{Point, Position, Side, Step, Token};

/// Plays one side's turn on a position.
pub type Player<'a> = &'a dyn Fn(&mut Position, Side, &mut ChaCha8Rng);

/// Steps each piece to the best of 24 places by `merit`, which is given the piece and the position after its step.
fn each_to_best(position: &mut Position, side: Side, mut merit: impl FnMut(&Token, &Position) -> f64) {
    for slot in position.slots(side) {
        let token = position.tokens()[slot];
        let places = (0..24).map(|count| token.centre + Point::polar(token.diameter, f64::from(count) * TAU / 24.0));
        let played = places.filter_map(|to| position.play(Step { piece: token.id, to }).ok());
        let judged = played.map(|(next, _)| (merit(&next.tokens()[slot], &next), next));
        if let Some((_, next)) = judged.max_by(|a, b| a.0.total_cmp(&b.0)) {
            *position = next;
        }
    }
}

fn nearest(position: &Position, side: Side, to: Point) -> f64 {
    position.running(side).map(|token| token.centre.distance(to)).fold(100.0, f64::min)
}

fn left_running(position: &Position) -> f64 {
    position.running(Side::Fugitive).count() as f64
}

/// A six-year-old: roughly for home, or roughly at the nearest, with no thought for the next turn.
pub fn child(position: &mut Position, side: Side, dice: &mut ChaCha8Rng) {
    each_to_best(position, side, |token, next| {
        let aim = match side {
            Side::Fugitive => token.centre.y - f64::from(!token.is_running() && !token.reached[2]) * 10.0,
            Side::Pursuer => -nearest(next, Side::Fugitive, token.centre) - 100.0 * left_running(next),
        };
        aim + dice.random_range(0.0..0.15) * token.diameter
    });
}

/// Runs down the edges and keeps out of reach, or makes for where it will meet the fugitive that it can meet soonest.
pub fn tactician(position: &mut Position, side: Side, _: &mut ChaCha8Rng) {
    let middle = position.field().size.width / 2.0;
    each_to_best(position, side, |token, next| {
        if side == Side::Fugitive {
            let is_in_reach = !token.reached[2] && nearest(next, Side::Pursuer, token.centre) < 7.2;
            let outward = 0.25 * (token.centre.x - middle).abs();
            return token.centre.y + outward + 8.0 * f64::from(token.points()) - 5.0 * f64::from(is_in_reach);
        }
        let meeting = |prey: &Token| {
            let place = |tenths: i32| prey.centre + Point::new(0.0, f64::from(tenths) / 10.0 * prey.diameter);
            let in_time = |&tenths: &i32| place(tenths).distance(token.centre) - 3.0 <= f64::from(tenths) * 0.4;
            (0..200).find(in_time).filter(|&tenths| place(tenths).y < 37.0).map_or(300.0, f64::from)
                - prey.centre.y / 2.0
        };
        -next.running(Side::Fugitive).map(meeting).fold(400.0, f64::min) - 1000.0 * left_running(next)
    });
}

/// Tries each step in eight hasty games to the end, and takes the one that does best on average.
pub fn sampler(position: &mut Position, side: Side, dice: &mut ChaCha8Rng) {
    let sign = if side == Side::Fugitive { 1.0 } else { -1.0 };
    each_to_best(position, side, |token, next| {
        let points: u32 = (0..8).map(|_| hasty_game(*next, side.other(), dice)).sum();
        let on =
            if side == Side::Fugitive { token.centre.y } else { -nearest(next, Side::Fugitive, token.centre) / 2.0 };
        sign * f64::from(points) + on
    });
}

fn hasty_game(mut position: Position, mut side: Side, dice: &mut ChaCha8Rng) -> u32 {
    while !position.is_over() {
        position.give_turn(side);
        for slot in position.slots(side) {
            let token = position.tokens()[slot];
            let distance = |prey: &&Token| prey.centre.distance(token.centre);
            let prey = position.running(Side::Fugitive).min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let way = match prey.and_then(|prey| (prey.centre - token.centre).unit()) {
                Some(way) if side == Side::Pursuer => way,
                _ => Point::polar(1.0, FRAC_PI_2 + dice.random_range(-0.3..0.3)),
            };
            if token.is_running() {
                position.play_unchecked(slot, token.centre + way * token.diameter);
            }
        }
        side = side.other();
    }
    position.tally().points
}
