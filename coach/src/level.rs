use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sonor_core::{Point, Side};

use crate::Situation;
use crate::dice::Dice;
use crate::plan::{Course, Plan, nearest_foe};
use crate::steer::{AHEAD, direction, turned};

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// Flees in a huddle and runs from the pursuer too early. Chases the stragglers, and lets the leaders go.
    Beginner,
    /// Runs for home and shies away, or chases whoever is nearest. It never looks ahead.
    Easy,
    /// Tries a few plans, roughly.
    Medium,
    /// Plays as well as it can.
    Strong,
}

impl Level {
    /// From the weakest to the strongest.
    pub const ALL: [Self; 4] = [Self::Beginner, Self::Easy, Self::Medium, Self::Strong];

    /// Its name on the command line, in the history and in JSON.
    pub fn code(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Strong => "strong",
        }
    }

    /// The steps that its search plays out for one turn.
    pub(crate) fn work(self) -> usize {
        match self {
            Self::Beginner | Self::Easy => 0,
            Self::Medium => 16_000,
            Self::Strong => 2_500_000,
        }
    }

    /// The plan of a level that plays by habit.
    pub(crate) fn habit(self, situation: &Situation, dice: &mut Dice) -> Option<Plan> {
        let (position, side) = (&situation.position, situation.side());
        let mut plan = Plan::all(side, Course::PLAIN);
        for slot in position.slots(side) {
            let token = &position.tokens()[slot];
            *plan.course(position, slot) = match (self, side) {
                (Self::Beginner, Side::Fugitive) => {
                    let middle = position.field().size.width / 2.0;
                    let inward = (middle - token.centre.x) / middle;
                    let then = direction(AHEAD + Point::new(1.1 * inward + dice.around(0.35), 0.0));
                    Course { then, wary: dice.between(1.6, 2.6), bold_until: 1, ..Course::PLAIN }
                }
                (Self::Beginner, Side::Pursuer) => {
                    // It sees a capture only when that is plain, and otherwise makes for where the last one stands.
                    let is_plain = nearest_foe(position, token).is_some_and(|prey| {
                        let to_go = prey.centre.distance(token.centre) - position.touching_distance(token, prey);
                        to_go < 0.6 * token.diameter
                    });
                    let straggling = Course { front: -1.0, grabs: false, ..Course::PLAIN };
                    *plan.course(position, slot) = if is_plain { Course::PLAIN } else { straggling };
                    let way = direction(plan.step(position, slot, 0, 0.0) - token.centre);
                    let stray = Point::polar(1.0, dice.around(if is_plain { 0.2 } else { 0.9 }));
                    Course { first: Some(turned(way, stray)), ..Course::PLAIN }
                }
                (Self::Easy, Side::Fugitive) => {
                    let then = direction(AHEAD + Point::new(dice.around(0.2), 0.0));
                    Course { then, wary: dice.between(1.0, 1.8), ..Course::PLAIN }
                }
                (Self::Easy, Side::Pursuer) => {
                    Course { front: dice.between(0.1, 0.4), lead: dice.between(0.0, 0.3), ..Course::PLAIN }
                }
                (Self::Medium | Self::Strong, _) => return None,
            };
        }
        Some(plan)
    }
}

/// Text that names no level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the levels are beginner, easy, medium and strong")]
pub struct NoSuchLevel;

impl FromStr for Level {
    type Err = NoSuchLevel;

    fn from_str(text: &str) -> Result<Self, NoSuchLevel> {
        Self::ALL.into_iter().find(|level| level.code().eq_ignore_ascii_case(text.trim())).ok_or(NoSuchLevel)
    }
}
