use std::fmt;

use sonor_core::{BoardSize, Point};
use sonor_sim::{Call, Said};

use super::pair;

/// Seconds by which a call may be late, and by which one that is no step may be early.
const PATIENCE: f64 = 10.0;
/// Seconds by which a step may be called before it is complete.
const EARLIEST_STEP: f64 = 1.0;

/// What a referee said about a match, against the truth.
#[derive(Clone, Debug, Default)]
pub struct CallScore {
    /// What it should have said.
    pub missed: Vec<Said>,
    /// What it should not have said.
    pub invented: Vec<Said>,
    /// Seconds from each step to its call.
    pub step_delays: Vec<f64>,
    /// Seconds from each fault and capture to its call.
    pub ruling_delays: Vec<f64>,
}

impl CallScore {
    /// A call is right when its fields agree and its places are within 4 mm on a table, or 12 cm on the floor.
    pub fn new(truth: &[Said], said: &[Said], size: BoardSize) -> Self {
        let reach = if size.is_floor() { 12.0 } else { 0.4 };
        let said: Vec<Said> = said.iter().filter(|said| said.call != Call::Other).cloned().collect();
        let pairing = pair(truth, &said, |truth, said| {
            let late = said.time - truth.time;
            let earliest = if matches!(truth.call, Call::Step { .. }) { EARLIEST_STEP } else { PATIENCE };
            let in_time = (-earliest..=PATIENCE).contains(&late) && truth.half == said.half;
            let distance =
                distance(&truth.call, &said.call).filter(|_| in_time || matches!(truth.call, Call::Result { .. }))?;
            // Of two like calls at one place, the nearer in time is meant.
            (distance <= reach).then_some(distance + reach * late.abs())
        });
        let delays = |wanted: fn(&Call) -> bool| {
            pairing
                .pairs
                .iter()
                .filter(|(truth, _)| wanted(&truth.call))
                .map(|(truth, said)| said.time - truth.time)
                .collect()
        };
        Self {
            step_delays: delays(|call| matches!(call, Call::Step { .. })),
            ruling_delays: delays(|call| matches!(call, Call::Fault { .. } | Call::Capture { .. })),
            missed: pairing.missed.into_iter().cloned().collect(),
            invented: pairing.invented.into_iter().cloned().collect(),
        }
    }

    /// Whether nothing was missed or invented.
    pub fn is_perfect(&self) -> bool {
        self.missed.is_empty() && self.invented.is_empty()
    }

    /// The time of the first wrong call.
    pub fn first_wrong(&self) -> Option<f64> {
        self.missed.iter().chain(&self.invented).map(|said| said.time).reduce(f64::min)
    }

    /// Whether the final points and the winner were right.
    pub fn has_true_result(&self) -> bool {
        !self.missed.iter().chain(&self.invented).any(|said| matches!(said.call, Call::Result { .. }))
    }
}

/// The wrong calls in order of time, one a line.
impl fmt::Display for CallScore {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let missed = self.missed.iter().map(|said| ("missed", said));
        let mut wrong: Vec<_> = missed.chain(self.invented.iter().map(|said| ("invented", said))).collect();
        wrong.sort_by(|a, b| a.1.time.total_cmp(&b.1.time));
        wrong.into_iter().try_for_each(|(how, said)| {
            let call = format!("{:.2?}", said.call).replace("Point ", "");
            writeln!(out, "{:7.1} s  half {}  {how:8} {call}", said.time, said.half)
        })
    }
}

/// Centimetres between the places of two calls that agree in all else.
fn distance(truth: &Call, said: &Call) -> Option<f64> {
    match (truth, said) {
        (Call::Start { fugitives, pursuer }, Call::Start { fugitives: others, pursuer: other }) => {
            let nearest = |at: &Point| others.iter().map(|other| at.distance(*other)).fold(f64::INFINITY, f64::min);
            (fugitives.len() == others.len())
                .then(|| fugitives.iter().map(nearest).fold(pursuer.distance(*other), f64::max))
        }
        (Call::Step { side, from, to }, Call::Step { side: same, from: start, to: end })
        | (Call::TakeBack { side, from, to }, Call::TakeBack { side: same, from: start, to: end }) => {
            (side == same).then(|| from.distance(*start).max(to.distance(*end)))
        }
        (Call::Fault { reason, at }, Call::Fault { reason: same, at: place }) => {
            (reason == same).then(|| at.distance(*place))
        }
        (Call::Line { line, at }, Call::Line { line: same, at: place }) => (line == same).then(|| at.distance(*place)),
        (Call::Capture { at }, Call::Capture { at: place }) | (Call::Freed { at }, Call::Freed { at: place }) => {
            Some(at.distance(*place))
        }
        _ => (truth == said).then_some(0.0),
    }
}
