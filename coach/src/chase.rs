//! How a pursuer follows its course.

use sonor_core::{Point, Position, Side, Token};

use crate::dice::Dice;
use crate::plan::{Course, Plan, any_running};
use crate::steer::{AHEAD, Arc, Room, direction, dot};

/// Goes for whoever is near and far ahead, or has one in mind to begin with.
pub fn habit(position: &Position, dice: &mut Dice) -> Plan {
    let (front, lead, careful) = (dice.between(0.0, 1.0), dice.between(0.1, 0.7), dice.chance(0.25));
    let mut plan = Plan::all(Side::Pursuer, Course { careful, front, lead, ..Course::PLAIN });
    for course in &mut plan.courses[..position.slots(Side::Pursuer).len()] {
        course.prey[0] = dice.chance(0.3).then(|| any_running(position, Side::Fugitive, dice) as u8);
    }
    plan
}

pub fn vary(course: &mut Course, position: &Position, dice: &mut Dice) {
    let places = position.running(Side::Fugitive).count().min(course.prey.len());
    match dice.below(10) {
        0 => (course.careful, course.grabs) = (dice.chance(0.85), dice.chance(0.5)),
        1 => course.front = dice.between(-0.5, 1.5),
        2 => course.lead = dice.between(0.0, 1.1),
        3 => course.lead = (course.lead + dice.around(0.2)).clamp(0.0, 1.1),
        4 => course.prey.swap(dice.below(places), dice.below(places)),
        5 => course.prey[dice.below(places)] = None,
        6 => {
            *course = Course { careful: true, lead: course.lead, front: course.front, ..Course::PLAIN };
            for place in 0..=dice.below(places) {
                course.prey[place] = Some(any_running(position, Side::Fugitive, dice) as u8);
            }
        }
        _ => {
            let place = dice.below(places);
            course.prey[place..].rotate_right(1);
            course.prey[place] = Some(any_running(position, Side::Fugitive, dice) as u8);
            if place == 0 {
                (course.first, course.turns) = (None, 0);
            }
        }
    }
}

pub fn step(course: &Course, position: &Position, slot: usize, turn: usize, care: f64) -> Point {
    let token = &position.tokens()[slot];
    let room = Room::new(position.field().size, token, care * token.diameter);
    if let Some(way) = course.first.filter(|_| turn == 0).or((turn < course.turns).then_some(course.heading)) {
        return room.step(token, way);
    }
    let Some(hunted) = prey(course, position, token, None) else { return token.centre };
    let catching = |fugitive: &Token| {
        let touching = position.touching_distance(token, fugitive);
        let way = fugitive.centre - token.centre;
        let is_near = dot(way, way) <= (touching + token.diameter).powi(2);
        // Where only the straight way is sure, `nearest` gives that.
        is_near.then(|| Arc::within(touching - care * token.diameter, fugitive.centre, token))
    };
    let in_reach = || position.running(Side::Fugitive).filter_map(|fugitive| Some((fugitive, catching(fugitive)?)));
    let taken = catching(hunted).map(|arc| (hunted, arc)).or_else(|| in_reach().next().filter(|_| course.grabs));
    let Some((taken, arc)) = taken else { return room.step(token, aim(course, position, token, hunted)) };

    let next = if course.careful { prey(course, position, token, Some(taken)) } else { None };
    let mut way = arc.nearest(aim(course, position, token, next.unwrap_or(hunted)));
    for (_, other) in in_reach().filter(|(other, arc)| other.id != taken.id && !arc.is_empty()) {
        let both = other.nearest(way);
        if arc.holds(both) {
            way = both;
        }
    }
    let to = token.centre + way * token.diameter;
    if room.holds(to) { to } else { room.step(token, direction(taken.centre - token.centre)) }
}

fn aim(course: &Course, position: &Position, token: &Token, prey: &Token) -> Point {
    let way = prey.centre - token.centre;
    let to_go = dot(way, way).sqrt() - token.diameter - position.touching_distance(token, prey);
    direction(way + AHEAD * (course.lead * to_go.max(0.0)))
}

fn prey<'a>(course: &Course, position: &'a Position, token: &Token, but: Option<&Token>) -> Option<&'a Token> {
    let is_free = |fugitive: &&Token| fugitive.is_running() && but.is_none_or(|taken| taken.id != fugitive.id);
    let named = course.prey.iter().flatten().map(|&slot| &position.tokens()[usize::from(slot)]).find(is_free);
    named.or_else(|| {
        let cost = |fugitive: &Token| fugitive.centre.distance(token.centre) - course.front * fugitive.centre.y;
        let costs = position.running(Side::Fugitive).filter(is_free).map(|fugitive| (cost(fugitive), fugitive));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, fugitive)| fugitive)
    })
}
