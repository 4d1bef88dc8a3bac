//! The diameter of one side's pieces, learnt over a match.

use std::collections::VecDeque;

use super::mark::Mark;

/// How many of the latest marks and steps it is learnt from.
const KEPT: usize = 24;
/// Standard deviations by which a camera may misjudge every outline alike, through shadow or blur.
const BIAS_SIGMAS: f64 = 2.0;
/// The number of steps that weighs as much as the outlines do.
const EVEN_STEPS: f64 = 2.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Size {
    /// Of the marks that its pieces have left.
    diameters: VecDeque<f64>,
    steps: VecDeque<f64>,
}

impl Size {
    pub fn note_mark(&mut self, mark: &Mark) {
        keep(&mut self.diameters, mark.diameter);
    }

    pub fn note_step(&mut self, length: f64) {
        keep(&mut self.steps, length);
    }

    /// Forgets pieces that are not the ones about to play.
    pub fn expect(&mut self, mark: &Mark) {
        if median(self.diameters.iter().copied()).is_none_or(|known| (known - mark.diameter).abs() > 3.0 * mark.sigma) {
            *self = Self::default();
        }
    }

    /// All of a side's pieces are of one size, so each outline tells of it. So does each step, since the spare makes
    /// that one diameter long, but only within the camera's doubt: habit must not turn a fault into the rule.
    pub fn diameter<'a>(&self, standing: impl Iterator<Item = &'a Mark> + Clone) -> Option<f64> {
        let outlines = median(standing.clone().map(|mark| mark.diameter).chain(self.diameters.iter().copied()))?;
        let doubt = BIAS_SIGMAS * median(standing.map(|mark| mark.sigma)).unwrap_or(0.0);
        let (steps, count) = (median(self.steps.iter().copied()).unwrap_or(outlines), self.steps.len() as f64);
        Some(outlines + (steps - outlines).clamp(-doubt, doubt) * count / (count + EVEN_STEPS))
    }
}

fn keep(latest: &mut VecDeque<f64>, value: f64) {
    latest.push_front(value);
    latest.truncate(KEPT);
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}
