//! What players do that is no part of the game.

use sonor_core::Side;

use super::position::Step;
use super::table_game::TableGame;
use crate::Habit;

impl TableGame<'_> {
    pub fn has(&self, habit: Habit) -> bool {
        self.plan.habits.contains(&habit)
    }

    /// Whether the players give in to a habit now, as they do on this share of the chances.
    fn indulges(&mut self, habit: Habit, share: f32) -> bool {
        let does = self.has(habit) && self.dice.chance(share);
        self.ledger.habits.extend(does.then_some((self.stage.script.now.into(), habit)));
        does
    }

    /// What a side's player may do while thinking, before their turn.
    pub fn think(&mut self, side: Side) {
        if self.plan.habits.is_empty() {
            return;
        }
        let index = self.dice.pick(&self.position.running(side));
        let Some(token) = self.position.pieces[index].token else { return };
        if self.indulges(Habit::Pondering, 0.06) {
            self.stage.touch(side, self.position.pieces[index].at, 0.0, self.dice.between(3.0, 8.0));
        } else if self.indulges(Habit::Leaning, 0.03) {
            let at = self.dice.place(self.position.size, 4.0);
            self.stage.touch(side, at, 0.5, self.dice.between(6.0, 15.0));
        } else if self.indulges(Habit::Pointing, 0.08) {
            for _ in 0..2 + self.dice.below(2) {
                let at = self.dice.place(self.position.size, 2.0);
                self.stage.touch(side, at, 2.5, self.dice.between(0.2, 0.8));
            }
        } else if self.indulges(Habit::Fiddling, 0.08) {
            self.stage.fiddle(token, self.dice.between(0.5, 3.0), self.dice.chance(0.5));
        } else {
            return;
        }
        self.stage.pause(self.dice.between(0.0, 0.5));
    }

    /// Perhaps stands the spare against a piece some other way, before `chosen` is played.
    pub fn try_spare(&mut self, chosen: &Step) {
        if !self.has(Habit::Trying) || self.slides(chosen.piece) {
            return;
        }
        let is_another = |step: &Step| step.caught.is_empty() && step.to.distance(chosen.to) > chosen.radius;
        let mut others: Vec<Step> = self.legal_steps(chosen.piece).into_iter().filter(is_another).collect();
        others.retain(|step| self.position.inside(step) > 0.0);
        let token = self.position.pieces[chosen.piece].token.filter(|_| !others.is_empty());
        if let Some(token) = token.filter(|_| self.indulges(Habit::Trying, 0.1)) {
            let to = others[self.dice.below(others.len())].to;
            self.stage.try_spare(token, to, self.dice.between(0.4, 2.5));
        }
    }

    /// Perhaps puts the fugitives' spare down on the board until their next turn.
    pub fn park_spare(&mut self) {
        if !self.has(Habit::Parking) || !self.position.obstacles.is_empty() {
            return;
        }
        let (at, radius) = (self.dice.place(self.position.size, 2.5), self.stage.spare_radius(Side::Fugitive));
        let is_free = self.position.pieces.iter().all(|piece| piece.at.distance(at) > piece.radius + radius + 1.0);
        if is_free && self.indulges(Habit::Parking, 0.25) {
            self.stage.leave_spare(at);
            self.position.obstacles.push((at, radius + 0.3));
        }
    }
}
