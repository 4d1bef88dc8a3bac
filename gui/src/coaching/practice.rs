//! A half on the screen that goes into no record.

use std::time::Duration;

use egui::{Context, Rect, Ui};
use sonor_core::{Decision, Event, Phase, Side, State};
use sonor_session::{Command, Guidance, Live, News, Opening, View};

use crate::draw::Canvas;
use crate::shell::Shell;
use crate::table::Stepper;

/// Seconds for which each of the computer's steps is shown before it is made.
const STEP_SECONDS: f64 = 0.35;

/// Has the computer make its steps on the screen one by one, so that they can be followed.
#[derive(Default)]
pub struct Pace {
    due: Option<f64>,
}

impl Pace {
    /// Whether the computer's next step is to be made now.
    pub fn is_due(&mut self, context: &Context, view: &View) -> bool {
        let now = context.input(|input| input.time);
        let has_step = matches!(view.guidance, Some(Guidance::Turn { .. }));
        self.due = has_step.then(|| self.due.unwrap_or(now + STEP_SECONDS));
        self.due.iter().for_each(|due| context.request_repaint_after(Duration::from_secs_f64((due - now).max(0.0))));
        self.due.take_if(|due| now >= *due).is_some()
    }
}

pub struct Practice {
    live: Live,
    pub view: View,
    /// The side that the user plays.
    pub side: Side,
    stepper: Stepper,
    pace: Pace,
}

impl Practice {
    pub fn new(shell: &Shell, opening: Opening, side: Side) -> Self {
        let live = shell.backstage.start(opening);
        let (_, view) = live.look();
        Self { live, view, side, stepper: Stepper::default(), pace: Pace::default() }
    }

    pub fn state(&self) -> &State {
        &self.view.game.state
    }

    pub fn send(&self, command: Command) {
        self.live.send(command);
    }

    pub fn decide(&self, decision: Decision) {
        self.send(Command::Decide(decision));
    }

    /// Takes in what has happened, calls it out, and gives it.
    pub fn follow(&mut self, shell: &Shell) -> Vec<Event> {
        let (news, view) = self.live.look();
        let mut events = Vec::new();
        for item in news {
            match item {
                News::Event(event) => events.push(*event),
                News::Notice(notice) => shell.tell(&notice),
            }
        }
        if !events.is_empty() {
            shell.call(&events, &view.game, None);
        }
        self.view = view;
        if self.pace.is_due(&shell.context, &self.view) {
            self.send(Command::StepForComputer);
        }
        events
    }

    /// The board, on which the user steps while it `is_open`.
    pub fn show(&mut self, ui: &Ui, shell: &Shell, rect: Rect, is_open: bool) {
        let state = &self.view.game.state;
        let canvas = Canvas::above(ui, rect, state.field().size);
        canvas.position(state);
        canvas.guidance(state, self.view.guidance.as_ref());
        let is_own_turn =
            state.phase() == Phase::Playing && state.turn() == Some(self.side) && !self.view.is_computers_turn();
        if is_open && is_own_turn {
            canvas.aid(state);
            if let Some(step) = self.stepper.show(ui, shell, &canvas, state, Some(self.side), true) {
                self.decide(step);
            }
        }
    }
}
