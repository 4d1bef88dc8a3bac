//! Two plans played against each other to the end of the half, and what that end is worth.

use sonor_core::{Outcome, Point, Position, Side, Status, Tally};

use crate::Situation;
use crate::plan::Plan;
use crate::steer::turned;

/// No plan is followed for longer. It takes a fugitive 19 turns to cross the printed board.
const MOST_TURNS: usize = 120;
/// The tie-breaks, each in points and each smaller than the one before: lines III and II, and a turn until the last
/// capture.
const TIE_BREAKS: [f64; 3] = [0.1, 0.02, 0.004];
/// In the second half, winning the match is worth this many points more than drawing it.
const WIN: f64 = 1.0;
/// A fugitive caught just short of a line would have reached it in a slightly different game: worth this much of it.
const NEARLY: f64 = 0.3;
/// The cost of a turn to a fugitive that will get home, so that it does go there.
const DAWDLING: f64 = 0.006;
/// The work of a fugitive's step and of a pursuer's, and of beginning and scoring a play-out, as they take time.
const STEP_WORK: [usize; 2] = [1, 2];
const SETTING_UP: usize = 5;

/// How one side's hand strays.
#[derive(Clone, Copy)]
pub struct Slip {
    pub side: Side,
    /// The margin that it keeps from every limit, in diameters.
    pub care: f64,
    /// The cosine and sine of the angle by which its next step strays.
    pub turn: Point,
}

pub struct Ending {
    pub position: Position,
    /// What it is worth to the fugitives: their points, and a little for all else that counts.
    pub worth: f64,
    /// The work that it took, in steps of a fugitive.
    pub work: usize,
    /// The slot of the fugitive that was caught first.
    pub first_caught: Option<usize>,
}

pub fn play_out(situation: &Situation, plans: [&Plan; 2], slip: Slip) -> Ending {
    let mut position = situation.position;
    let plans = if plans[0].side == situation.side() { plans } else { [plans[1], plans[0]] };
    let (mut work, mut dawdled, mut first_caught) = (SETTING_UP, 0, None);
    'half: for turn in 0..MOST_TURNS {
        for plan in plans {
            position.give_turn(plan.side);
            let care = if plan.side == slip.side { slip.care } else { crate::LEAST_CARE };
            for slot in position.slots(plan.side) {
                let token = &position.tokens()[slot];
                if !position.may_step(token) {
                    continue;
                }
                let mut to = plan.step(&position, slot, turn, care);
                if turn == 0 && plan.side == slip.side {
                    to = token.centre + turned(to - token.centre, slip.turn);
                }
                let effects = position.play_unchecked(slot, to);
                work += STEP_WORK[plan.side as usize];
                dawdled += usize::from(effects.lines[2]) * turn;
                if first_caught.is_none() && effects != sonor_core::Effects::default() {
                    first_caught = effects.caught().next();
                }
            }
            if position.is_over() {
                break 'half;
            }
        }
    }
    let worth = worth(&position, situation.first_half) - DAWDLING * dawdled as f64;
    Ending { position, worth, work, first_caught }
}

fn worth(end: &Position, first_half: Option<Tally>) -> f64 {
    let tally = end.tally();
    let short = end.tokens()[end.slots(Side::Fugitive)].iter().filter(|token| token.status == Status::Caught);
    let nearly = short.map(|token| {
        let steps = (end.threshold(token, token.lines().min(2)) - token.centre.y).max(0.0) / token.diameter;
        NEARLY * f64::from(token.value) / (1.0 + steps / 2.0)
    });
    let [third, second, capture] = TIE_BREAKS;
    let tie_breaks = third * f64::from(tally.reached[2])
        + second * f64::from(tally.reached[1])
        + capture * f64::from(tally.last_capture.unwrap_or(MOST_TURNS as u32 / 2));
    let result = match first_half.and_then(|first| Outcome::of([first, tally]).winner) {
        Some(2) => WIN,
        Some(_) => -WIN,
        None => 0.0,
    };
    f64::from(tally.points) + nearly.sum::<f64>() + tie_breaks + result
}
