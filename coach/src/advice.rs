use sonor_core::{Point, Position, Side, Step, Token};

use crate::dice::Dice;
use crate::plan::Plan;
use crate::search::{Purpose, Search};
use crate::steer::{Room, direction, turned};
use crate::{LEAST_CARE, Level, Reason, Situation};

/// The opponents against which the chosen plan is tried, to say what comes of it.
pub(crate) const LAST_TRIALS: usize = 48;

/// A turn, as the computer would play it.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Advice {
    /// In the order to make them. A piece that has no room to step is left out.
    pub steps: Vec<Step>,
    /// The fugitives' points at the end of the half, on average over the opponents that it imagined.
    pub expected_points: f64,
    /// The step that matters most, and what it is for.
    pub reason: Option<(Step, Reason)>,
}

/// Chooses a turn. The same situation, level and seed always give the same one.
///
/// It blocks while it thinks: for a fraction of a second at the strong level, and hardly at all at the others.
pub fn advise(situation: &Situation, level: Level, seed: u64) -> Advice {
    let mut search = Search::run(situation, Purpose::Choosing, level.work(), seed);
    let plan = level.habit(situation, &mut Dice::new(seed)).unwrap_or(*search.best(situation.side()));
    let trials = search.trials(situation.side(), LAST_TRIALS);
    let endings: Vec<_> = search.endings(&plan, &trials).collect();
    let points: u32 = endings.iter().map(|ending| ending.position.tally().points).sum();
    let steps = steps(situation, &plan);
    let reason = Reason::of_turn(situation, &steps, &endings);
    Advice { expected_points: f64::from(points) / LAST_TRIALS as f64, steps, reason }
}

/// A plan's first turn as legal steps. In a play-out pieces pass through their fellows, but here they make way.
pub(crate) fn steps(situation: &Situation, plan: &Plan) -> Vec<Step> {
    let (mut position, care) = (situation.position, LEAST_CARE + situation.hand.shake());
    let mut waiting: Vec<usize> = position.slots(plan.side).collect();
    waiting.retain(|&slot| position.may_step(&position.tokens()[slot]));
    waiting.sort_by(|&a, &b| position.tokens()[a].centre.x.total_cmp(&position.tokens()[b].centre.x));
    let mut steps = Vec::new();
    while !waiting.is_empty() && !position.is_over() {
        // A piece whose way is blocked goes later, when its fellow may have left.
        let is_free = |&slot: &usize| {
            has_room(&position, &position.tokens()[slot], plan.step(&position, slot, 0, care), care * 0.99)
        };
        let slot = waiting.remove(waiting.iter().position(is_free).unwrap_or(0));
        let token = position.tokens()[slot];
        let meant = direction(plan.step(&position, slot, 0, care) - token.centre);
        let ways = || (0..=60).flat_map(|count| [1.0, -1.0].map(|sign| sign * f64::from(count * 3).to_radians()));
        let places = |care: f64| {
            let places = ways().map(move |angle| token.centre + turned(meant, Point::polar(token.diameter, angle)));
            places.filter(move |&to| has_room(&position, &token, to, care))
        };
        let played = places(care * 0.99).chain(places(0.0)).find_map(|to| {
            let step = Step { piece: token.id, to };
            Some((step, position.play(step).ok()?.0))
        });
        if let Some((step, next)) = played {
            steps.push(step);
            position = next;
        }
    }
    steps
}

/// Whether a piece can really be stood there: wholly on the field, and in nobody's place but a fugitive's that it takes.
fn has_room(position: &Position, token: &Token, at: Point, care: f64) -> bool {
    let margin = care * token.diameter;
    let is_clear = |other: &Token| {
        let is_taken = token.id.side == Side::Pursuer && other.id.side == Side::Fugitive;
        let is_there = other.is_running() || other.reached[2];
        other.id == token.id
            || is_taken
            || !is_there
            || at.distance(other.centre) >= token.radius() + other.radius() + margin
    };
    Room::new(position.field().size, token, margin).holds(at) && position.tokens().iter().all(is_clear)
}
