//! A plan says how a side plays the rest of a half: a few numbers for each piece, from which each step follows.

use sonor_core::{Point, Position, Ruleset, Side, Token};

use crate::dice::Dice;
use crate::steer::{AHEAD, direction, turned};
use crate::{chase, flight};

pub const MOST_PIECES: usize = Ruleset::MAX_FUGITIVES as usize;

/// How one piece means to play.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    /// The direction of its next step, whatever else is planned.
    pub first: Option<Point>,
    /// Where it heads for so many `turns`, before it runs or hunts.
    pub heading: Point,
    pub turns: usize,
    /// A fugitive looks a step ahead and keeps out of reach. A pursuer lands toward its next prey.
    pub careful: bool,

    /// Where a fugitive heads after that.
    pub then: Point,
    /// The distance, in the pursuer's steps, at which it is as keen to get away as to get on.
    pub wary: f64,
    /// It is wary only once it has reached so many lines.
    pub bold_until: usize,

    /// The slots that a pursuer hunts first, in order. Then it takes whoever is near and far ahead.
    pub prey: [Option<u8>; 5],
    /// How much a fugitive's progress counts against its distance, in that choice.
    pub front: f64,
    /// How far ahead of its prey it aims, as a share of the way still to go.
    pub lead: f64,
    /// Whether it takes any fugitive in reach, though that is out of its way.
    pub grabs: bool,
}

impl Course {
    /// Straight for home, or straight for the nearest fugitive.
    pub const PLAIN: Self = Self {
        first: None,
        heading: AHEAD,
        turns: 0,
        careful: false,
        then: AHEAD,
        wary: 0.0,
        bold_until: 0,
        prey: [None; 5],
        front: 0.0,
        lead: 0.0,
        grabs: true,
    };
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub side: Side,
    /// In the order of the side's slots.
    pub courses: [Course; MOST_PIECES],
}

impl Plan {
    pub fn all(side: Side, course: Course) -> Self {
        Self { side, courses: [course; MOST_PIECES] }
    }

    /// One of the simple ways in which people play a side.
    pub fn habit(side: Side, position: &Position, dice: &mut Dice) -> Self {
        if side == Side::Fugitive { flight::habit(dice) } else { chase::habit(position, dice) }
    }

    pub fn course(&mut self, position: &Position, slot: usize) -> &mut Course {
        &mut self.courses[slot - position.slots(self.side).start]
    }

    /// Where the piece in `slot` steps in the plan's turn number `turn`, keeping `care` diameters clear of every limit.
    pub fn step(&self, position: &Position, slot: usize, turn: usize, care: f64) -> Point {
        let course = &self.courses[slot - position.slots(self.side).start];
        if self.side == Side::Fugitive {
            flight::step(course, position, slot, turn, care)
        } else {
            chase::step(course, position, slot, turn, care)
        }
    }

    /// Changes one thing about one running piece.
    pub fn vary(&mut self, position: &Position, dice: &mut Dice) {
        let slot = any_running(position, self.side, dice);
        let (side, token) = (self.side, &position.tokens()[slot]);
        let present = direction(self.step(position, slot, 0, 0.0) - token.centre);
        let course = self.course(position, slot);
        match dice.below(10) {
            0 | 1 => course.first = Some(bent(present, dice)),
            2 if dice.chance(0.5) => course.first = Some(dice.direction()),
            2 => course.first = None,
            3 => (course.first, course.heading, course.turns) = (None, bent(present, dice), 1 + dice.below(8)),
            4 if dice.chance(0.5) => course.turns = (course.turns + dice.below(5)).saturating_sub(2),
            4 => course.heading = bent(course.heading, dice),
            _ if side == Side::Fugitive => flight::vary(course, dice),
            _ => chase::vary(course, position, dice),
        }
    }
}

/// Turned a little, mostly, and now and then a lot.
pub fn bent(way: Point, dice: &mut Dice) -> Point {
    let reach = *dice.one_of(&[0.15, 0.5, 1.4]);
    turned(way, Point::polar(1.0, dice.around(reach)))
}

/// The slot of any running piece of a side, which must have one.
pub fn any_running(position: &Position, side: Side, dice: &mut Dice) -> usize {
    let slots = position.slots(side);
    let chosen = dice.below(position.running(side).count());
    slots.clone().filter(|&slot| position.tokens()[slot].is_running()).nth(chosen).unwrap_or(slots.start)
}

/// The running piece of the other side that is nearest.
pub fn nearest_foe<'a>(position: &'a Position, token: &Token) -> Option<&'a Token> {
    let distance = |other: &Token| other.centre.distance(token.centre);
    position.running(token.id.side.other()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
