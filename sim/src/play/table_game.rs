use std::f32::consts::PI;

use glam::Vec2;
use sonor_core::Side;

use super::position::{Position, State, Step};
use super::stage::Stage;
use super::{Ledger, Script, tactics};
use crate::dice::{Dice, Topic};
use crate::scene::Table;
use crate::{Habit, Mishap, Plan};

/// Two players at a table.
pub struct TableGame<'a> {
    pub plan: &'a Plan,
    pub table: &'a Table,
    pub dice: Dice,
    pub stage: Stage<'a>,
    pub position: Position,
    pub ledger: Ledger,
    /// The half, and the round of turns in it.
    pub round: (u8, usize),
    /// The mishaps still to come, each with the round from which it is due.
    pub agenda: Vec<(Mishap, (u8, usize))>,
}

pub fn play(plan: &Plan, table: &Table) -> (Script, Ledger) {
    let mut dice = Dice::new(plan.seed, Topic::Play);
    let rounds = if plan.short { 3 } else { 8 };
    let schedule = |&mishap: &Mishap| {
        let (half, round) = (dice.pick(&[1, 1, 2]), 1 + dice.below(rounds));
        // The fugitives soon leave the board's sides.
        (mishap, (half, if mishap == Mishap::OffBoard { 1 } else { round }))
    };
    let agenda = plan.mishaps.iter().map(schedule).collect();
    let (stage, position) = (Stage::new(plan, table, &mut dice), Position::new(table));
    let mut game = TableGame { plan, table, dice, stage, position, ledger: Ledger::default(), round: (1, 0), agenda };
    game.half(1);
    game.clear();
    let turn = game.dice.direction().extend(PI + game.dice.within(0.03));
    let turn = plan.mishaps.contains(&Mishap::BoardTurned).then_some(turn);
    if turn.is_some() {
        game.note(Mishap::BoardTurned);
    }
    game.stage.change_ends(turn);
    game.half(2);
    game.stage.wait(1.5);
    (game.stage.script, game.ledger)
}

impl TableGame<'_> {
    fn half(&mut self, half: u8) {
        self.round = (half, 0);
        self.set_up();
        self.open_wrongly();
        while !self.position.is_over() {
            self.round.1 += 1;
            self.disturb();
            self.fugitives_turn();
            if !self.position.is_over() {
                self.pursuers_turn();
            }
        }
        self.ledger.end_half();
        self.stage.pause(1.5);
    }

    /// Lays out the pieces in any order. A short match's first half is laid out already.
    fn set_up(&mut self) {
        let (count, size) = (usize::from(self.plan.fugitives), self.table.board.size);
        let radius =
            self.table.solids.iter().zip(&self.table.sides).filter(|it| *it.1 == Side::Fugitive).map(|it| it.0.radius);
        let radius = radius.fold(1.1, f32::max);
        let line_one = self.table.board.lines[0].points().iter().map(|at| at.y).fold(f32::MAX, f32::min);
        let head_start = radius - 1.1 + if self.plan.short { (line_one - 2.0 * radius - 1.0).min(5.0) } else { 0.0 };
        let inset = if self.plan.short && !self.is_planned(Mishap::OffBoard) {
            (size.x / 5.0).min((size.x - count as f32 * (2.0 * radius + 0.8)) / 2.0 + radius)
        } else {
            radius + 0.7
        };
        let mut places: Vec<(Side, Vec2)> = (0..count)
            .map(|index| inset + (size.x - 2.0 * inset) * index as f32 / (count - 1).max(1) as f32)
            .map(|x| (Side::Fugitive, Vec2::new(x + self.dice.within(0.25), head_start + self.dice.between(1.3, 1.45))))
            .collect();
        let from_edge = if self.plan.short {
            19.5 * size.y / 42.0
        } else {
            (self.table.piece(Side::Pursuer).radius + 0.4).max(2.5)
        };
        places.push((Side::Pursuer, Vec2::new(size.x / 2.0 + self.dice.within(0.5), size.y - from_edge)));

        self.position = Position::new(self.table);
        if self.has(Habit::Shaving) {
            self.position.clearance = 0.18;
        }
        for &(side, at) in &places {
            let token = self.token_for(side, at);
            self.position.add(side, at, self.stage.radius(token), token);
        }
        if self.round.0 == 2 || !self.plan.short {
            self.stage.wait(1.0);
            let mut order = self.position.pieces.clone();
            self.dice.shuffle(&mut order);
            let askew = self.dice.direction() * if self.dice.chance(0.5) { 0.2 } else { 0.0 };
            for (index, piece) in order.iter().enumerate() {
                let at = if index == 0 { piece.at + askew } else { piece.at };
                if let Some(token) = piece.token {
                    self.stage.carry(Side::Fugitive, token, self.stage.on_table(at));
                }
            }
            if let Some(token) = order[0].token.filter(|_| askew != Vec2::ZERO) {
                self.stage.slide(token, order[0].at);
            }
        }
        self.ledger.start(self.stage.script.now, &self.position);
        // Pieces away from their edges must rest for longer before they count as set up.
        self.stage.pause(if self.plan.short { 3.5 } else { 2.5 });
    }

    /// A token that is neither a spare nor in the position yet, made if there is none.
    fn token_for(&mut self, side: Side, at: Vec2) -> usize {
        let (stage, pieces) = (&mut self.stage, &self.position.pieces);
        let is_free =
            |&token: &usize| !stage.spares.contains(&token) && pieces.iter().all(|piece| piece.token != Some(token));
        let tokens = &stage.script.tokens;
        (0..tokens.len()).filter(is_free).find(|&token| tokens[token].side == side).unwrap_or_else(|| {
            let at = if self.plan.short { stage.on_table(at) } else { stage.beside(stage.script.tokens.len()) };
            stage.script.add_token(side, at)
        })
    }

    fn clear(&mut self) {
        self.fetch_spare();
        (0..self.position.pieces.len()).for_each(|index| self.lift(Side::Pursuer, index));
        self.stage.pause(0.5);
    }

    fn fugitives_turn(&mut self) {
        if self.pass_for_fun() {
            return;
        }
        if self.has(Habit::Parking) {
            self.fetch_spare();
        }
        self.think(Side::Fugitive);
        let mut movers = self.position.running(Side::Fugitive);
        movers.sort_by(|&a, &b| self.position.pieces[a].at.x.total_cmp(&self.position.pieces[b].at.x));
        if self.dice.chance(0.5) {
            movers.reverse();
        }
        let removed = self.remove_wrongly(&mut movers);
        let mut stepped = Vec::new();
        for index in movers {
            let rests = !stepped.is_empty() && self.dice.chance(if self.plan.short { 0.6 } else { 0.08 });
            if !rests && self.take_step(index) {
                stepped.push(index);
                if let Some(removed) = removed.filter(|_| stepped.len() == 1) {
                    self.put_back(removed);
                }
            }
        }
        match stepped.first() {
            Some(&first) if !self.position.is_over() => {
                self.step_out_of_play();
                self.step_again(first);
                self.tidy();
                self.leave_spare();
                self.park_spare();
            }
            Some(_) => {}
            None => self.pass(),
        }
        self.stage.pause(if self.plan.brisk { 0.1 } else { 0.3 });
    }

    fn pursuers_turn(&mut self) {
        self.ledger.begin_pursuers_turn();
        let pursuer = self.position.pieces.len() - 1;
        if self.pass_for_fun() {
            return;
        }
        self.think(Side::Pursuer);
        if !self.take_step(pursuer) {
            return self.pass();
        }
        if !self.position.is_over() {
            self.step_again(pursuer);
            self.tidy();
        }
        self.stage.pause(if self.plan.brisk { 0.1 } else { 0.3 });
    }

    /// Makes a piece's step for this turn, perhaps after a slip. False if it has none.
    fn take_step(&mut self, index: usize) -> bool {
        if self.slip(index) {
            return true;
        }
        let steps = self.legal_steps(index);
        let (steps_in, doubles) = (self.is_due(Mishap::SteppingIn), self.plan.mishaps.contains(&Mishap::DoubleCapture));
        let gathers = self.is_due(Mishap::DoubleCapture) && self.round.1 < 14;
        let (position, reckless) = (&self.position, self.plan.short || steps_in || gathers);
        let shaves = self.has(Habit::Shaving);
        let merit = |step: &Step| {
            let bonus = match step.caught[..] {
                [caught] if caught == index => steps_in.then_some(5.0)?,
                [_] if gathers && position.running(Side::Fugitive).len() > 1 => -5.0,
                [] | [_] => 0.0,
                _ => doubles.then_some(5.0)?,
            };
            let shave = if shaves && position.is_a_close_shave(step) { 0.5 } else { 0.0 };
            Some(bonus + shave + tactics::merit(position, step, reckless))
        };
        let Some(step) = tactics::best(position, steps, &mut self.dice, merit) else { return false };
        if step.caught.contains(&index) {
            self.note(Mishap::SteppingIn);
        } else if step.caught.len() > 1 {
            self.note(Mishap::DoubleCapture);
        }
        self.try_spare(&step);
        self.step_perhaps_unseen(&step);
        true
    }

    /// Whether a piece would be slid now, for want of the spare or by habit.
    pub fn slides(&self, index: usize) -> bool {
        self.plan.sliding || self.position.pieces[index].side == Side::Fugitive && !self.position.obstacles.is_empty()
    }

    /// The steps of the right length: a little over the two radii with the spare, a hair either way by eye.
    pub fn legal_steps(&mut self, index: usize) -> Vec<Step> {
        let excess = match () {
            () if self.plan.sliding => self.dice.within(0.05),
            () if self.has(Habit::Slack) => 0.12 * self.dice.between(0.0, 1.0).powi(2),
            () => self.dice.between(0.0, 0.05),
        };
        self.steps(index, excess, self.slides(index))
    }

    /// The steps that are longer than exact by `excess`. Unless the piece `is_slid`, the spare then stands for it.
    pub fn steps(&mut self, index: usize, excess: f32, is_slid: bool) -> Vec<Step> {
        let (mut arriving, piece) = (self.position.clone(), &self.position.pieces[index]);
        let radius = if is_slid { piece.radius } else { self.stage.spare_radius(piece.side) };
        arriving.pieces[index].radius = radius;
        tactics::steps(&arriving, index, piece.radius + radius + excess, &mut self.dice)
    }

    /// Acts out a step and notes what follows from it.
    pub fn make(&mut self, step: &Step) {
        let piece = self.position.pieces[step.piece].clone();
        let Some(token) = piece.token else { return };
        for &caught in step.caught.iter().filter(|&&caught| caught != step.piece) {
            if self.position.gap(step.piece, step.to, caught) < step.radius - piece.radius {
                // The pursuer's player looks before taking a fugitive out of the way.
                self.stage.wait(0.4);
                self.lift(Side::Pursuer, caught);
            }
        }
        if self.slides(step.piece) || step.from.distance(step.to) < piece.radius + step.radius - 1e-3 {
            self.stage.slide(token, step.to);
        } else {
            self.position.pieces[step.piece].token = Some(self.stage.step_with_spare(token, step.to));
        }
        self.ledger.step(self.stage.script.now, &mut self.position, step);
        if !step.caught.is_empty() || step.lines == 3 {
            self.stage.pause(0.8);
        } else if !self.plan.brisk {
            self.stage.pause(0.45);
        }
    }

    /// Lifts caught and home fugitives, sooner or later.
    fn tidy(&mut self) {
        for index in 0..self.position.pieces.len() {
            let eagerness = match self.position.pieces[index].state {
                State::Running => continue,
                _ if self.is_planned(Mishap::OutOfPlay) => 0.0,
                State::Caught => 0.7,
                State::Home => 0.15,
            };
            if self.dice.chance(eagerness) {
                self.lift(Side::Pursuer, index);
            }
        }
    }

    fn lift(&mut self, by: Side, index: usize) {
        if let Some(token) = self.position.pieces[index].token.take() {
            self.stage.carry(by, token, self.stage.beside(token));
        }
    }
}
