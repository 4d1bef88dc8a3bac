//! What goes wrong at a table. Each mishap waits until it is due and the position gives it a chance.

use glam::Vec3;
use sonor_core::{Fault, Side};

use super::position::{State, Step};
use super::table_game::TableGame;
use super::tactics;
use crate::scene::point;
use crate::{Call, Mishap};

/// Seconds for which the players look at a slip before they mend it.
const SECOND_LOOK: f32 = 1.0;

impl TableGame<'_> {
    pub fn is_planned(&self, mishap: Mishap) -> bool {
        self.agenda.iter().any(|&(planned, _)| planned == mishap)
    }

    pub fn is_due(&self, mishap: Mishap) -> bool {
        self.ledger.is_opened() && self.agenda.iter().any(|&(planned, round)| planned == mishap && round <= self.round)
    }

    pub fn note(&mut self, mishap: Mishap) {
        self.agenda.retain(|&(planned, _)| planned != mishap);
        self.ledger.mishaps.push((self.stage.script.now.into(), mishap));
    }

    /// Notes `mishap` as happening now, if it is due.
    fn strikes(&mut self, mishap: Mishap) -> bool {
        let is_due = self.is_due(mishap);
        if is_due {
            self.note(mishap);
        }
        is_due
    }

    /// The likeliest of `steps` from which nothing follows.
    fn quiet(&mut self, steps: Vec<Step>) -> Option<Step> {
        let position = &self.position;
        let merit = |step: &Step| position.is_quiet(step).then(|| tactics::merit(position, step, self.plan.short));
        tactics::best(position, steps, &mut self.dice, merit)
    }

    /// Makes a step that is a mishap, and perhaps takes it back. True if it stands.
    fn blunder(&mut self, mishap: Mishap, step: &Step, fault: Option<Fault>, stands: bool) -> bool {
        let before = self.position.pieces[step.piece].clone();
        self.note(mishap);
        self.make(step);
        if let Some((reason, time)) = fault.zip(self.ledger.calls.last().map(|said| said.time as f32)) {
            self.ledger.say(time, Call::Fault { reason, at: point(step.to) });
        }
        let piece = &mut self.position.pieces[step.piece];
        if let Some(token) = piece.token.filter(|_| !stands) {
            (piece.at, piece.came_from) = (before.at, before.came_from);
            self.stage.pause(SECOND_LOOK);
            self.stage.slide(token, before.at);
            self.ledger.say(
                self.stage.script.now,
                Call::TakeBack { side: before.side, from: point(step.to), to: point(before.at) },
            );
            self.stage.pause(SECOND_LOOK);
        }
        stands
    }

    /// Perhaps gets a piece's step wrong. True if that has used up its step.
    pub fn slip(&mut self, index: usize) -> bool {
        for (mishap, fault, sign) in [(Mishap::TooLong, Fault::TooLong, 1.0), (Mishap::TooShort, Fault::TooShort, -1.0)]
        {
            if self.is_due(mishap) && self.dice.chance(0.4) {
                let excess = sign * self.dice.between(0.5, 0.9);
                let steps = self.steps(index, excess, excess < 0.0 || self.slides(index));
                let stands = self.dice.chance(0.5);
                return self.quiet(steps).is_some_and(|step| self.blunder(mishap, &step, Some(fault), stands));
            }
        }
        if self.is_due(Mishap::OffBoard) {
            let (steps, position) = (self.legal_steps(index), &self.position);
            let overhangs = |step: &Step| position.is_quiet(step) && (-0.75..-0.5).contains(&position.inside(step));
            if let Some(step) = steps.into_iter().find(overhangs) {
                return self.blunder(Mishap::OffBoard, &step, Some(Fault::OffBoard), false);
            }
        }
        self.is_due(Mishap::SecondThought)
            && self.dice.chance(0.4)
            && self.blunder_quietly(Mishap::SecondThought, index, None, false)
    }

    fn blunder_quietly(&mut self, mishap: Mishap, index: usize, fault: Option<Fault>, stands: bool) -> bool {
        let steps = self.legal_steps(index);
        self.quiet(steps).is_some_and(|step| self.blunder(mishap, &step, fault, stands))
    }

    pub fn open_wrongly(&mut self) {
        if self.agenda.iter().any(|&(mishap, round)| (mishap, round.0) == (Mishap::WrongOpening, self.round.0)) {
            self.blunder_quietly(Mishap::WrongOpening, self.position.pieces.len() - 1, Some(Fault::OutOfTurn), false);
        }
    }

    /// Perhaps steps a piece a second time in its turn.
    pub fn step_again(&mut self, index: usize) {
        if self.is_due(Mishap::OutOfTurn)
            && self.position.pieces[index].state == State::Running
            && self.dice.chance(0.6)
        {
            self.stage.pause(SECOND_LOOK);
            let stands = self.dice.chance(0.4);
            let stood = self.blunder_quietly(Mishap::OutOfTurn, index, Some(Fault::OutOfTurn), stands);
            if stood && self.position.pieces[index].side == Side::Pursuer {
                self.ledger.begin_pursuers_turn();
            }
        }
    }

    pub fn step_out_of_play(&mut self) {
        let idle = self.position.pieces.iter().position(|piece| piece.state != State::Running && piece.token.is_some());
        if let Some(index) = idle.filter(|_| self.is_due(Mishap::OutOfPlay)) {
            self.stage.pause(SECOND_LOOK);
            self.blunder_quietly(Mishap::OutOfPlay, index, Some(Fault::OutOfPlay), true);
            self.stage.pause(SECOND_LOOK);
        }
    }

    /// Perhaps lifts one of the `movers` that is well out of the pursuer's reach, and says which.
    pub fn remove_wrongly(&mut self, movers: &mut Vec<usize>) -> Option<usize> {
        let (position, pursuer) = (&self.position, self.position.pieces.len() - 1);
        let is_safe = |index: usize| {
            position.gap(index, position.pieces[index].at, pursuer) > 3.0 * position.pieces[pursuer].radius
        };
        let place = movers.iter().position(|&index| is_safe(index)).filter(|_| movers.len() > 2)?;
        let token = position.pieces[movers[place]].token?;
        self.strikes(Mishap::WronglyRemoved).then(|| {
            self.stage.carry(Side::Fugitive, token, self.stage.beside(token));
            self.stage.pause(SECOND_LOOK);
            movers.remove(place)
        })
    }

    /// Play has gone on without a wrongly removed fugitive, and now it is missed.
    pub fn put_back(&mut self, index: usize) {
        let piece = &self.position.pieces[index];
        self.ledger.say(self.stage.script.now, Call::Fault { reason: Fault::WronglyRemoved, at: point(piece.at) });
        self.stage.pause(2.0 * SECOND_LOOK);
        if let Some(token) = piece.token {
            self.stage.carry(Side::Fugitive, token, self.stage.on_table(piece.at));
        }
        self.stage.pause(SECOND_LOOK);
    }

    pub fn pass_for_fun(&mut self) -> bool {
        let passes = self.is_due(Mishap::Pass) && self.dice.chance(0.5);
        if passes {
            self.pass();
        }
        passes
    }

    pub fn pass(&mut self) {
        self.stage.pause(1.5);
        self.note(Mishap::Pass);
        self.stage.wait(0.5);
    }

    /// Perhaps leaves the fugitives' spare on the board, well away from every piece.
    pub fn leave_spare(&mut self) {
        self.fetch_spare();
        let at = self.dice.place(self.position.size, 2.0);
        if self.position.pieces.iter().all(|piece| piece.at.distance(at) > 7.0) && self.strikes(Mishap::SpareLeft) {
            self.stage.leave_spare(at);
            self.position.obstacles.push((at, 3.5));
        }
    }

    pub fn fetch_spare(&mut self) {
        if self.position.obstacles.pop().is_some() {
            self.stage.fetch_spare();
            self.stage.withdraw();
        }
    }

    /// Makes a legal step, perhaps behind a covered lens.
    pub fn step_perhaps_unseen(&mut self, step: &Step) {
        let is_fugitive = self.position.pieces[step.piece].side == Side::Fugitive;
        if !(is_fugitive && step.caught.is_empty() && self.is_due(Mishap::LensCovered)) {
            return self.make(step);
        }
        self.stage.pause(0.6);
        self.note(Mishap::LensCovered);
        self.stage.script.optics.go(self.stage.script.now, 0.2, Vec3::new(0.001, 0.0, 0.0));
        self.make(step);
        self.stage.pause(self.dice.between(0.0, 2.0));
        self.stage.script.optics.go(self.stage.script.now, 0.3, Vec3::X);
        self.stage.wait(1.5);
    }

    /// What may befall the table between two rounds.
    pub fn disturb(&mut self) {
        let now = self.stage.script.now;
        if self.strikes(Mishap::Lamp) {
            self.stage.script.lamp = Some((now, self.table.light.with_lamp(&mut self.dice)));
            self.stage.script.optics.go(now, 0.0, Vec3::new(1.7, 0.0, 0.0));
            self.stage.script.optics.go(now, 1.2, Vec3::X);
        } else if self.strikes(Mishap::FocusHunt) {
            let widest = self.plan.picture.0 as f32 / 350.0;
            for defocus in [widest, 0.3 * widest, 0.7 * widest, 0.0] {
                self.stage.script.optics.go(now, 0.3, Vec3::new(1.0, defocus, 0.0));
            }
        } else if self.strikes(Mishap::CameraKnocked) {
            let turn = (self.dice.direction() * self.dice.between(0.01, 0.025)).extend(self.dice.within(0.03));
            self.stage.script.knock.go(now, 0.15, turn);
            self.stage.wait(SECOND_LOOK);
        } else if self.strikes(Mishap::BoardNudged) {
            let push = (self.dice.direction() * self.dice.between(0.3, 1.2)).extend(self.dice.within(0.03));
            self.stage.push_board(push, 0.3);
            self.stage.wait(SECOND_LOOK);
        } else if self.is_due(Mishap::Nudge) {
            self.nudge();
        }
    }

    fn nudge(&mut self) {
        let index = self.dice.pick(&self.position.running(Side::Fugitive));
        let steps = tactics::steps(&self.position, index, self.dice.between(0.15, 0.3), &mut self.dice);
        if let Some((step, token)) = self.quiet(steps).zip(self.position.pieces[index].token) {
            self.note(Mishap::Nudge);
            self.position.pieces[index].at = step.to;
            self.stage.slide(token, step.to);
            self.stage.pause(SECOND_LOOK);
        }
    }
}
