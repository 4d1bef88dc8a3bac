//! The diameter of each piece: its own outline, steadied by its fellows' and corrected by the lengths of its side's steps.

use std::collections::VecDeque;

use super::mark::Mark;
use crate::umpire::NUDGE;
use crate::{Game, Ruleset};

/// How many of the latest steps the correction is learnt from.
const KEPT: usize = 24;
/// Seconds for which an outline counts once others have been seen since.
const FRESH: f64 = 1.0;
/// Standard deviations within which an outline that differs from its fellows' is a misreading of their size.
const MISREAD_SIGMAS: f64 = 1.5;
/// A camera may misjudge every outline alike, through shadow or blur: by so many standard deviations, or by this share.
const BIAS_SIGMAS: f64 = 2.0;
const BIAS: f64 = 0.04;
/// Standard deviations within which an outline that grows has only been read better.
const REMEASURED_SIGMAS: f64 = 3.0;
/// Steps that agree within the first share of the diameter were made with the spare, and prove a bias up to the second.
const ALIKE: f64 = 0.03;
const PROVEN_BIAS: f64 = 0.15;
/// The number of steps that weighs as much as the outlines do.
const EVEN_STEPS: usize = 2;
/// The share of the step tolerance that players at a table usually leave between a piece and the spare.
const SLACK: f64 = 0.15;

/// What one side's steps have shown of the camera's error in its outlines.
#[derive(Clone, Debug, Default)]
pub(super) struct Bias {
    /// By how much each was longer than the two outlines' radii, the latest first.
    excesses: VecDeque<f64>,
    /// The diameter of the pieces that made them.
    diameter: f64,
    /// That of the last one to leave its place.
    left_as: f64,
}

impl Bias {
    pub fn note_step(&mut self, from: &Mark, to: &Mark) {
        (self.diameter, self.left_as) = (from.diameter.midpoint(to.diameter), from.diameter);
        let excess = from.centre.distance(to.centre) - self.diameter;
        if from.was_seen() && excess.abs() < NUDGE * self.diameter {
            self.excesses.push_front(excess);
            self.excesses.truncate(KEPT);
        }
    }

    /// A piece can't grow where it stands. If one of a side's `count` seems to have, as when a lamp is switched on, the
    /// camera has changed, and the earlier steps are held against the outlines as it sees them now. One that has only
    /// come to look like the piece before it was misread at first.
    pub fn remeasure(&mut self, came_as: f64, mark: &Mark, count: usize) {
        let growth = mark.diameter - came_as;
        let was_misread = (mark.diameter - self.left_as).abs() < growth.abs() / 2.0;
        if !was_misread && growth.abs() > (BIAS * came_as).max(REMEASURED_SIGMAS * mark.own_sigma) {
            self.excesses.iter_mut().for_each(|excess| *excess -= growth / count as f64);
        }
    }

    /// Forgets the steps of pieces that are not the ones about to play.
    pub fn expect(&mut self, marks: &[Mark]) {
        if marks.iter().all(|mark| (mark.diameter - self.diameter).abs() > PROVEN_BIAS * self.diameter) {
            self.excesses.clear();
        }
    }

    /// What to add to an outline. Steps tell of it only within the camera's doubt: a sliding player's habit must not turn
    /// a fault into the rule.
    fn correction(&self, outline: f64, sigma: f64, rules: &Ruleset) -> f64 {
        let count = self.excesses.len();
        // The outlines have the casting vote, between a slip and a true step.
        let middle = median(self.excesses.iter().copied().chain(count.is_multiple_of(2).then_some(0.0))).unwrap_or(0.0);
        // Where steps are now long and now short, the median jumps between the two.
        let pull = |excess: &f64| (excess - middle).clamp(-rules.step_tolerance, rules.step_tolerance);
        let usual = middle + self.excesses.iter().map(pull).sum::<f64>() / (count + EVEN_STEPS) as f64;
        let scatter = median(self.excesses.iter().map(|excess| (excess - middle).abs())).filter(|_| count > EVEN_STEPS);
        let share = if scatter.is_some_and(|scatter| scatter < ALIKE * outline) { PROVEN_BIAS } else { BIAS };
        let doubt = (BIAS_SIGMAS * sigma).max(share * outline);
        let slack = if rules.game == Game::Table { usual.clamp(0.0, SLACK * rules.step_tolerance) } else { 0.0 };
        (usual - slack).clamp(-doubt, doubt) * count as f64 / (count + EVEN_STEPS) as f64
    }
}

/// The sizes of one side's pieces as they stand.
pub(super) struct Sizes {
    usual: f64,
    /// How far the outlines lie from that, squared. `None` on the floor, where a side's circles are all one size.
    variance: Option<f64>,
    correction: f64,
}

impl Sizes {
    /// `None` if none of the side's pieces has been seen.
    pub fn of(standing: &[Mark], bias: &Bias, rules: &Ruleset) -> Option<Self> {
        let latest = standing.iter().map(|mark| mark.last_seen).reduce(f64::max)?;
        let fresh = standing.iter().filter(|mark| latest - mark.last_seen < FRESH);
        let usual = median(fresh.clone().map(|mark| mark.diameter))?;
        let variance = standing.iter().map(|mark| (mark.diameter - usual).powi(2)).sum::<f64>() / standing.len() as f64;
        let correction = bias.correction(usual, median(fresh.map(|mark| mark.sigma))?, rules);
        Some(Self { usual, variance: (rules.game == Game::Table).then_some(variance), correction })
    }

    /// The diameter of `mark`, if it is one of this side's. It keeps as much of its difference as is no misreading.
    pub fn diameter(&self, mark: &Mark) -> f64 {
        let (off, misread) = (mark.diameter - self.usual, (MISREAD_SIGMAS * mark.own_sigma).powi(2));
        let kept = self.variance.map_or(0.0, |variance| (1.0 - misread / variance.max(off * off)).max(0.0));
        self.usual + off * kept + self.correction
    }
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_that_are_now_long_and_now_short_correct_an_outline_steadily() {
        let correction = |last: f64| {
            let excesses = [0.0, 0.2].repeat(6).into_iter().chain([last]).collect();
            Bias { excesses, ..Bias::default() }.correction(4.0, 0.05, &Ruleset::default())
        };
        let [short, long] = [0.0, 0.2].map(correction);
        assert!(short > 0.03 && long - short < 0.04, "{short} {long}");
    }
}
