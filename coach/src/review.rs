//! Where a match turned.

use sonor_core::{Event, Point, Position, Ruleset, Side, State, Step};

use crate::advice::{LAST_TRIALS, steps};
use crate::plan::Plan;
use crate::search::{Purpose, Search};
use crate::steer::direction;
use crate::{Hand, Reason, Situation, Turn};

/// The steps played out to weigh one position, and to weigh all of a match's together, however long it is.
const WEIGHING: [usize; 2] = [150_000, 15_000_000];
/// The steps played out to find a better turn.
const CHOOSING: usize = 500_000;
/// Of each player, so many turns get a second look, and so many are told.
const LOOKED_AT: usize = 5;
const TOLD: usize = 3;
/// The independent weighings of the turn played and of the better one.
const WEIGHINGS: usize = 5;
/// A difference counts when it is so many of its standard errors, and so many points of a plain fugitive.
const SURE: f64 = 3.0;
const LEAST_COST: f64 = 0.4;

/// A match, looked back on.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Review {
    /// The halves in which something was played.
    pub halves: Vec<HalfReview>,
    /// The turns that cost each player most, in the order of play. None is within the coach's own noise.
    pub moments: Vec<Moment>,
}

/// How one half went.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct HalfReview {
    /// 1 or 2.
    pub half: u8,
    /// The player, 0 or 1, who fled.
    pub fleeing: usize,
    /// Its turns.
    pub turns: Vec<Turn>,
    /// The points that the fugitives could expect against an equal player, before each turn and after the last.
    pub expected: Vec<f64>,
}

/// A turn that could have been played better.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Moment {
    /// Who played it: 0 or 1.
    pub player: usize,
    /// What was played.
    pub turn: Turn,
    /// What would have been better.
    pub better: Vec<Step>,
    /// The one of those steps that makes most of the difference.
    pub key: Step,
    /// What that step is for.
    pub reason: Reason,
    /// The points that the better turn was worth to the player, over the one played.
    pub cost: f64,
}

impl Review {
    /// Reviews a match of the table game, finished or not. The same record always gives the same review.
    ///
    /// It blocks for a second or two.
    pub fn of(rules: &Ruleset, events: &[Event]) -> Self {
        let (state, turns) = (State::of(rules, events), Turn::all(rules, events));
        let work = WEIGHING[0].min(WEIGHING[1] / turns.len().max(1));
        let half = |turns: &[Turn]| {
            let last = turns.last()?;
            let positions = turns.iter().map(|turn| turn.situation.position).chain([last.after(&last.steps)]);
            let mut expected: Vec<f64> = positions.map(|position| weigh(&position, work, 0)).collect();
            // What the players ruled afterward counts in the end.
            let played = state.halves.get(usize::from(last.half == 2))?;
            if last.after(&last.steps).is_over() && played.over {
                *expected.last_mut()? = played.tally().points.into();
            }
            Some(HalfReview { half: last.half, fleeing: state.fleeing_in(last.half), turns: turns.to_vec(), expected })
        };
        let halves: Vec<HalfReview> = turns.chunk_by(|a, b| a.half == b.half).filter_map(half).collect();
        let mut moments: Vec<Moment> = [0, 1].into_iter().flat_map(|player| moments(&halves, player)).collect();
        moments.sort_by_key(|moment| moment.turn.event);
        Self { halves, moments }
    }

    /// The lowest and highest points on a graph of both halves: even numbers, at least four apart.
    pub fn scale(&self) -> [f64; 2] {
        let all = || self.halves.iter().flat_map(|half| half.expected.iter().copied());
        let low = 2.0 * (all().reduce(f64::min).unwrap_or(0.0) / 2.0).floor();
        [low, (2.0 * (all().fold(0.0, f64::max) / 2.0).ceil()).max(low + 4.0)]
    }
}

impl HalfReview {
    /// Who played a side: 0 or 1.
    pub fn player(&self, side: Side) -> usize {
        if side == Side::Fugitive { self.fleeing } else { 1 - self.fleeing }
    }
}

impl Moment {
    /// The step that the key piece made instead, if it made one.
    pub fn played(&self) -> Option<Step> {
        self.turn.steps.iter().find(|step| step.piece == self.key.piece).copied()
    }

    /// Two corners of the stretch of the board on which it happens.
    pub fn scene(&self) -> [Point; 2] {
        let position = &self.turn.situation.position;
        let running = || position.tokens().iter().filter(|token| token.is_running());
        let size = position.field().size;
        let top = running().map(|token| token.centre.y - 2.0 * token.diameter).fold(size.length, f64::min);
        let bottom = running().map(|token| token.centre.y + 2.0 * token.diameter).fold(0.0, f64::max);
        [Point::new(0.0, top.max(0.0)), Point::new(size.width, bottom.min(size.length))]
    }

    /// `None` unless a better turn is found, and is better beyond doubt.
    fn of(turn: &Turn, player: usize) -> Option<Self> {
        let (situation, side) = (&turn.situation, turn.side());
        let mut search = Search::run(situation, Purpose::Choosing, CHOOSING, 0);
        let plan = *search.best(side);
        let better = steps(situation, &plan);
        // Seeds of their own, so that the noise which brought this turn up can't also confirm it.
        let gains: [f64; WEIGHINGS] = std::array::from_fn(|index| {
            let [played, better] =
                [&turn.steps, &better].map(|steps| weigh(&turn.after(steps), WEIGHING[0], 1 + index));
            sign(side) * (better - played)
        });
        let cost = gains.iter().sum::<f64>() / WEIGHINGS as f64;
        let variance = gains.iter().map(|gain| (gain - cost).powi(2)).sum::<f64>() / (WEIGHINGS - 1) as f64;
        let position = &situation.position;
        let values = position.running(Side::Fugitive).map(|token| f64::from(token.value));
        let value = values.sum::<f64>() / position.running(Side::Fugitive).count() as f64;
        if cost < (SURE * (variance / WEIGHINGS as f64).sqrt()).max(LEAST_COST * value) {
            return None;
        }

        let trials = search.trials(side, LAST_TRIALS);
        let worth = |plan: &Plan| sign(side) * search.endings(plan, &trials).map(|ending| ending.worth).sum::<f64>();
        // What the plan is worth with one piece stepping as it did. One that stood still counts as going back.
        let spoiled = |step: &Step| {
            let (slot, mut plan) = (position.slot(step.piece)?, plan);
            let from = position.tokens()[slot].centre;
            let played = turn.steps.iter().find(|played| played.piece == step.piece);
            plan.course(position, slot).first =
                Some(direction(played.map_or(from - step.to, |played| played.to - from)));
            Some((worth(&plan), *step))
        };
        let (_, key) = better.iter().filter_map(spoiled).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let reason = Reason::of(position, key, &search.endings(&plan, &trials).collect::<Vec<_>>())?;
        Some(Self { player, turn: turn.clone(), better, key, reason, cost })
    }
}

fn moments(halves: &[HalfReview], player: usize) -> Vec<Moment> {
    let mut drops: Vec<(f64, &Turn)> = Vec::new();
    for half in halves {
        let own =
            half.turns.iter().zip(half.expected.windows(2)).filter(|(turn, _)| half.player(turn.side()) == player);
        drops.extend(own.map(|(turn, pair)| (sign(turn.side()) * (pair[0] - pair[1]), turn)));
    }
    drops.sort_by(|a, b| b.0.total_cmp(&a.0));
    let suspects = drops.iter().take(LOOKED_AT).filter(|(drop, _)| *drop > LEAST_COST / 2.0);
    let mut moments: Vec<Moment> = suspects.filter_map(|(_, turn)| Moment::of(turn, player)).collect();
    moments.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    moments.truncate(TOLD);
    moments
}

/// The points to be expected between equals: halfway between what each side expects when it plays its best.
fn weigh(position: &Position, work: usize, seed: usize) -> f64 {
    let Some(situation) = Situation::new(position, Hand::Steady) else { return position.tally().points.into() };
    let mut search = Search::run(&situation, Purpose::Weighing, work, seed as u64);
    Side::BOTH.map(|side| search.points(side, LAST_TRIALS)).iter().sum::<f64>() / 2.0
}

/// What a point of the fugitives' is worth to a side.
fn sign(side: Side) -> f64 {
    if side == Side::Fugitive { 1.0 } else { -1.0 }
}
