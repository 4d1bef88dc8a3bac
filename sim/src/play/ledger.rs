use std::cmp::{Ordering, Reverse};

use sonor_core::Side;

use super::position::{Position, Step};
use crate::scene::point;
use crate::{Call, Habit, Mishap, Said};

/// What the players themselves note of a half.
#[derive(Clone, Copy, Default)]
struct Half {
    /// Fugitives that reached lines I, II and III.
    reached: [u32; 3],
    pursuers_turns: u32,
    last_capture: Option<u32>,
}

/// The true record of a match, kept apart from the referee's rules so that each checks the other.
#[derive(Clone, Default)]
pub struct Ledger {
    pub calls: Vec<Said>,
    pub mishaps: Vec<(f64, Mishap)>,
    pub habits: Vec<(f64, Habit)>,
    halves: Vec<Half>,
}

impl Ledger {
    pub fn say(&mut self, time: f32, call: Call) {
        self.calls.push(Said { time: time.into(), half: self.halves.len() as u8, call });
    }

    fn half(&mut self) -> &mut Half {
        let current = self.halves.len() - 1;
        &mut self.halves[current]
    }

    pub fn start(&mut self, time: f32, position: &Position) {
        self.halves.push(Half::default());
        let places = |side| position.running(side).into_iter().map(|index| point(position.pieces[index].at));
        let pursuer = places(Side::Pursuer).min_by(|a, b| a.x.total_cmp(&b.x)).unwrap_or_default();
        self.say(time, Call::Start { fugitives: places(Side::Fugitive).collect(), pursuer });
    }

    /// Whether anyone has stepped in this half.
    pub fn is_opened(&self) -> bool {
        self.calls.last().is_some_and(|said| !matches!(said.call, Call::Start { .. }))
    }

    pub fn begin_pursuers_turn(&mut self) {
        self.half().pursuers_turns += 1;
    }

    /// Notes a step and what follows from it, and makes it in `position`.
    pub fn step(&mut self, time: f32, position: &mut Position, step: &Step) {
        let (side, lines) = (position.pieces[step.piece].side, position.pieces[step.piece].lines);
        position.apply(step);
        self.say(time, Call::Step { side, from: point(step.from), to: point(step.to) });
        for line in lines..step.lines {
            self.half().reached[usize::from(line)] += 1;
            self.say(time, Call::Line { line: line + 1, at: point(step.to) });
        }
        for &caught in &step.caught {
            self.half().last_capture = Some(self.half().pursuers_turns);
            self.say(time, Call::Capture { at: point(position.pieces[caught].at) });
        }
        if let Some(freed) = step.freed {
            self.say(time, Call::Freed { at: point(position.pieces[freed].at) });
        }
    }

    pub fn end_half(&mut self) {
        let time = self.calls.last().map_or(0.0, |said| said.time as f32);
        let points = |half: Half| half.reached.iter().sum::<u32>();
        let this_half = points(*self.half());
        self.say(time, Call::HalfEnd { points: this_half });
        if let [first, second] = self.halves[..] {
            let merit = |fled: Half, chased: Half| {
                (points(fled), fled.reached[2], fled.reached[1], Reverse(chased.last_capture.unwrap_or(u32::MAX)))
            };
            let winner = match merit(first, second).cmp(&merit(second, first)) {
                Ordering::Greater => Some(1),
                Ordering::Less => Some(2),
                Ordering::Equal => None,
            };
            self.say(time, Call::Result { points: [points(first), points(second)], winner });
        }
    }
}
