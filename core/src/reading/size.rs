//! The diameter of one side's pieces, learnt over a match.

use std::collections::VecDeque;

use super::mark::Mark;
use crate::umpire::NUDGE;

/// How many of the latest steps it is learnt from.
const KEPT: usize = 24;
/// Seconds for which an outline counts once others have been seen since. The camera learns the pieces too.
const FRESH: f64 = 1.0;
/// A camera may misjudge every outline alike, through shadow or blur: by so many standard deviations, or by this share.
const BIAS_SIGMAS: f64 = 2.0;
const BIAS: f64 = 0.04;
/// Steps that agree within the first share of the diameter were made with the spare, and prove a bias up to the second.
const ALIKE: f64 = 0.03;
const PROVEN_BIAS: f64 = 0.15;
/// The number of steps that weighs as much as the outlines do.
const EVEN_STEPS: usize = 2;

#[derive(Clone, Debug, Default)]
pub(super) struct Size {
    steps: VecDeque<f64>,
}

impl Size {
    pub fn note_step(&mut self, length: f64, diameter: f64) {
        if (length - diameter).abs() < NUDGE * diameter {
            self.steps.push_front(length);
            self.steps.truncate(KEPT);
        }
    }

    /// Forgets the steps of pieces that are not the ones about to play.
    pub fn expect(&mut self, mark: &Mark) {
        if median(self.steps.iter().copied()).is_some_and(|step| (step - mark.diameter).abs() > PROVEN_BIAS * step) {
            self.steps.clear();
        }
    }

    /// All of a side's pieces are of one size, so each outline tells of it. So does each step, but only within the
    /// camera's doubt: a sliding player's habit must not turn a fault into the rule.
    pub fn diameter<'a>(&self, standing: impl Iterator<Item = &'a Mark> + Clone) -> Option<f64> {
        let latest = standing.clone().map(|mark| mark.last_seen).reduce(f64::max)?;
        let fresh = standing.filter(|mark| latest - mark.last_seen < FRESH);
        let (outlines, sigma) =
            (median(fresh.clone().map(|mark| mark.diameter))?, median(fresh.map(|mark| mark.sigma))?);
        // The outlines have the casting vote, between a slip and a true step.
        let casting = self.steps.len().is_multiple_of(2).then_some(outlines);
        let (steps, count) = (median(self.steps.iter().copied().chain(casting))?, self.steps.len());
        let scatter = median(self.steps.iter().map(|step| (step - steps).abs())).filter(|_| count > EVEN_STEPS);
        let share = if scatter.is_some_and(|scatter| scatter < ALIKE * steps) { PROVEN_BIAS } else { BIAS };
        let doubt = (BIAS_SIGMAS * sigma).max(share * outlines);
        Some(outlines + (steps - outlines).clamp(-doubt, doubt) * count as f64 / (count + EVEN_STEPS) as f64)
    }
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}
