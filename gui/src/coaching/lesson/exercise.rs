//! The pages that are played before the referee, on a small board.

use egui::{Rect, Ui};
use sonor_coach::Level;
use sonor_core::{BoardSize, Decision, Phase, Point, Ruleset, Ruling, Side};
use sonor_session::{Computer, Medium, Opening, Setup};

use super::Task;
use crate::coaching::practice::Practice;
use crate::shell::Shell;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// Step each fugitive once.
    Turn,
    Line,
    Capture,
    /// Play against the beginner to the end.
    Half,
}

pub struct Exercise {
    goal: Goal,
    practice: Practice,
    done: bool,
}

impl Exercise {
    pub fn new(shell: &Shell, goal: Goal) -> Self {
        let size = BoardSize { width: 30.0, length: 30.0 };
        let rules = Ruleset { size, ruling: Ruling::At([6.0, 12.0, 20.0]), fugitives: 3, ..Ruleset::default() };
        let [mut fugitives, mut pursuers] = Side::BOTH.map(|side| rules.opening(side));
        match goal {
            Goal::Line => fugitives = vec![Point::new(15.0, 2.0)],
            Goal::Capture => (fugitives, pursuers) = (vec![Point::new(10.0, 4.0)], vec![Point::new(16.0, 12.0)]),
            Goal::Turn | Goal::Half => {}
        }
        let computer = (goal == Goal::Half).then_some(Computer { level: Level::Beginner, player: 1 });
        let opening = Opening::exercise(Setup { computer, ..Setup::new(rules, &Default::default(), Medium::Screen) });
        let practice =
            Practice::new(shell, opening, if goal == Goal::Capture { Side::Pursuer } else { Side::Fugitive });
        practice.decide(Decision::Start { fugitives, pursuers });
        Self { goal, practice, done: false }
    }
}

impl Task for Exercise {
    fn show(&mut self, ui: &Ui, shell: &Shell, rect: Rect) {
        let events = self.practice.follow(shell);
        let state = self.practice.state();
        let is_others_turn = state.turn() == Some(self.practice.side.other());
        self.done |= match self.goal {
            Goal::Turn => is_others_turn,
            Goal::Line => state.points()[0] > 0,
            Goal::Capture | Goal::Half => state.phase() == Phase::HalfTime,
        };
        // The other side stands still, so that there is no hurry. After a double tap its turn can come by a pass, too.
        if self.goal != Goal::Half && !self.done && is_others_turn && !events.is_empty() {
            self.practice.decide(Decision::Pass);
        }
        self.practice.show(ui, shell, rect, !self.done);
    }

    fn prompt(&self, shell: &Shell) -> String {
        let name = match self.goal {
            Goal::Turn => "step",
            Goal::Line => "line",
            Goal::Capture => "capture",
            Goal::Half => "half",
        };
        let key = format!("lesson-{name}-{}", if self.done { "done" } else { "do" });
        shell.words.with(&key, &[("points", self.practice.state().points()[0].into())])
    }

    fn is_done(&self) -> bool {
        self.done
    }
}
