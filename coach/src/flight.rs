//! How a fugitive follows its course.

use sonor_core::{Point, Position, Side};

use crate::dice::Dice;
use crate::plan::{Course, Plan, bent, nearest_foe};
use crate::steer::{AHEAD, Arc, Room, direction, dot};

/// The widest wariness, in the pursuer's steps.
const MOST_WARY: f64 = 4.5;

/// All run ahead and shy away from the pursuer, some players more than others.
pub fn habit(dice: &mut Dice) -> Plan {
    let (wary, careful) = (dice.between(0.0, 1.0).sqrt() * 2.7, dice.chance(0.3));
    Plan::all(Side::Fugitive, Course { careful, wary, ..Course::PLAIN })
}

pub fn vary(course: &mut Course, dice: &mut Dice) {
    match dice.below(8) {
        0 => course.careful = !course.careful,
        1 => course.then = bent(if dice.chance(0.5) { course.then } else { AHEAD }, dice),
        2 => course.wary = dice.between(0.0, MOST_WARY),
        3 => course.wary = (course.wary + dice.around(0.7)).clamp(0.0, MOST_WARY),
        4 => (course.bold_until, course.wary) = (dice.below(3), dice.between(1.0, MOST_WARY)),
        5 => (course.first, course.heading, course.turns) = (None, dice.direction(), 1 + dice.below(10)),
        6 => (course.first, course.heading, course.turns) = (None, bent(AHEAD, dice), 1 + dice.below(12)),
        _ => *course = Course { careful: dice.chance(0.7), wary: dice.between(0.0, 2.0), ..Course::PLAIN },
    }
}

pub fn step(course: &Course, position: &Position, slot: usize, turn: usize, care: f64) -> Point {
    let token = &position.tokens()[slot];
    let room = Room::new(position.field().size, token, care * token.diameter);
    let Some(pursuer) = nearest_foe(position, token) else { return room.step(token, AHEAD) };
    let away = token.centre - pursuer.centre;
    let squared = dot(away, away);
    let first = course.first.filter(|_| turn == 0);
    let mut way = first.unwrap_or(if turn < course.turns { course.heading } else { course.then });
    if first.is_none() && course.wary > 0.0 && token.lines() >= course.bold_until {
        way = direction(way + away * ((course.wary * pursuer.diameter).powi(3) / (squared * squared).max(1e-9)));
    }
    let to = room.step(token, way);

    let touching = position.touching_distance(token, pursuer) + care * token.diameter;
    let in_reach = touching + pursuer.diameter;
    let is_within = |at: Point, distance: f64| dot(at - pursuer.centre, at - pursuer.centre) < distance * distance;
    if !is_within(to, in_reach) {
        return to;
    }
    let clear_of = |distance: f64, way: Point| {
        let arc = Arc::within(distance, pursuer.centre, token);
        let ends = arc.ends(way).map(|way| token.centre + way * token.diameter);
        ends.into_iter().find(|&to| !arc.is_whole() && room.holds(to))
    };
    if course.careful && first.is_none() {
        let straight = room.step(token, AHEAD);
        let line = position.threshold(token, token.lines().min(2)) + care * token.diameter / 4.0;
        // A point in hand is worth more than the one turn that a dodge gains.
        if straight.y >= line && !is_within(straight, touching) {
            return if to.y >= line && !is_within(to, touching) { to } else { straight };
        }
        if let Some(dodge) = clear_of(in_reach, way) {
            return dodge;
        }
    }
    if is_within(to, touching) { clear_of(touching, way).unwrap_or(to) } else { to }
}
