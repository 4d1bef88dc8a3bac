//! Finds a side's best plan by breeding plans for both sides against each other.
//!
//! Each round draws fresh opponents, so that no plan gets by on one opponent's quirk. Some are habits, as people play,
//! and some are rivals: the other side's best plans of earlier rounds, which punish what only works against habits.

use sonor_core::{Point, Side};

use crate::dice::Dice;
use crate::plan::{Plan, any_running};
use crate::playout::{Ending, Slip, play_out};
use crate::{LEAST_CARE, Situation};

/// The plans that a side keeps from round to round.
const KEPT: usize = 6;
/// The variations of them that it tries in a round.
const TRIED: usize = 34;
/// The opponents in the first round and the last. Early rounds roam, and late ones tell close plans apart.
const OPPONENTS: [f64; 2] = [4.0, 24.0];
/// The share of rivals among the opponents of the fugitives and of the pursuer. A rival knows the plan that it was bred
/// against, and five fugitives make more of that than any player could, so the pursuer heeds its rivals less.
const RIVALS: [f64; 2] = [0.3, 0.15];
/// The same for the side that is bred only to test the other.
const SPARRING_RIVALS: f64 = 0.75;

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The best plan for the side to step, which gets three quarters of the work.
    Choosing,
    /// What both sides can expect, whoever is to step.
    Weighing,
}

/// The plans of one side.
struct Stable {
    /// The best first.
    kept: Vec<Plan>,
    /// The best of each round.
    champions: Vec<Plan>,
}

pub struct Search<'a> {
    situation: &'a Situation,
    dice: Dice,
    /// The fugitives', then the pursuer's.
    stables: [Stable; 2],
    /// Steps played so far.
    work: usize,
    purpose: Purpose,
}

/// An opponent to be tried against, and how the hand strays in that game.
pub type Trial = (Plan, Slip);

impl<'a> Search<'a> {
    /// Searches until about `work` steps are played.
    pub fn run(situation: &'a Situation, purpose: Purpose, work: usize, seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let stables = Side::BOTH.map(|side| {
            let kept: Vec<Plan> = (0..KEPT).map(|_| Plan::habit(side, &situation.position, &mut dice)).collect();
            Stable { champions: vec![kept[0]], kept }
        });
        let (mut search, mut own) = (Self { situation, dice, stables, work: 0, purpose }, 0);
        let (side, quarters) = (situation.side(), if purpose == Purpose::Choosing { 3 } else { 2 });
        while search.work < work {
            let ([few, many], before) = (OPPONENTS, search.work);
            let opponents = few + (many - few) * (before as f64 / work as f64).powi(2);
            if 4 * own <= quarters * before {
                search.round(side, opponents as usize);
                own += search.work - before;
            } else {
                search.round(side.other(), if purpose == Purpose::Choosing { few } else { opponents } as usize);
            }
        }
        search
    }

    pub fn best(&self, side: Side) -> &Plan {
        &self.stables[side as usize].kept[0]
    }

    /// Fresh opponents for a side.
    pub fn trials(&mut self, side: Side, count: usize) -> Vec<Trial> {
        let is_to_step = side == self.situation.side();
        let shake = if is_to_step { self.situation.hand.shake() } else { 0.0 };
        let share =
            if is_to_step || self.purpose == Purpose::Weighing { RIVALS[side as usize] } else { SPARRING_RIVALS };
        let champions = &self.stables[side.other() as usize].champions;
        let rivals = (share * count as f64 + self.dice.between(0.0, 1.0)) as usize;
        let trial = |index| {
            let opponent = if index < rivals {
                *self.dice.one_of(&champions[champions.len() / 3..])
            } else {
                Plan::habit(side.other(), &self.situation.position, &mut self.dice)
            };
            (opponent, Slip { side, care: LEAST_CARE + shake, turn: Point::polar(1.0, self.dice.around(2.0 * shake)) })
        };
        (0..count).map(trial).collect()
    }

    pub fn endings<'b>(&'b self, plan: &'b Plan, trials: &'b [Trial]) -> impl Iterator<Item = Ending> + 'b {
        trials.iter().map(move |(opponent, slip)| play_out(self.situation, [plan, opponent], *slip))
    }

    /// The fugitives' points at the end of the half, if a side follows its best plan.
    pub fn points(&mut self, side: Side, opponents: usize) -> f64 {
        let trials = self.trials(side, opponents);
        let points = self.endings(self.best(side), &trials).map(|ending| f64::from(ending.position.tally().points));
        points.sum::<f64>() / opponents as f64
    }

    fn round(&mut self, side: Side, opponents: usize) {
        let trials = self.trials(side, opponents);
        let mut plans = self.stables[side as usize].kept.clone();
        for _ in 0..TRIED {
            let offspring = self.offspring(side);
            plans.push(offspring);
        }
        // Half are dropped after the first opponents, and half again after more.
        let mut scored: Vec<(f64, Plan)> = plans.into_iter().map(|plan| (0.0, plan)).collect();
        let sign = if side == Side::Fugitive { 1.0 } else { -1.0 };
        let heats = if opponents >= 8 { 3 } else { 2 };
        for heat in 0..heats {
            let trials: Vec<Trial> = trials.iter().skip(heat).step_by(heats).copied().collect();
            for (score, plan) in &mut scored {
                for (opponent, slip) in &trials {
                    let ending = play_out(self.situation, [plan, opponent], *slip);
                    (*score, self.work) = (*score + sign * ending.worth, self.work + ending.work);
                }
            }
            scored.sort_by(|a, b| b.0.total_cmp(&a.0));
            scored.truncate(if heat + 1 == heats { KEPT } else { scored.len() / 2 });
        }
        let stable = &mut self.stables[side as usize];
        stable.kept = scored.into_iter().map(|(_, plan)| plan).collect();
        stable.champions.push(stable.kept[0]);
    }

    fn offspring(&mut self, side: Side) -> Plan {
        let (position, dice, kept) = (&self.situation.position, &mut self.dice, &self.stables[side as usize].kept);
        let mut plan = *dice.one_of(kept);
        if dice.chance(0.15) {
            let slot = any_running(position, side, dice);
            *plan.course(position, slot) = *{ *dice.one_of(kept) }.course(position, slot);
        }
        plan.vary(position, dice);
        while dice.chance(0.4) {
            plan.vary(position, dice);
        }
        plan
    }
}
