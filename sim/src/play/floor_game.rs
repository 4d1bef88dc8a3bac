use glam::Vec2;
use sonor_core::Side;

use super::position::{Position, State, Step};
use super::{Child, Ledger, Script, tactics};
use crate::Plan;
use crate::dice::{Dice, Topic};
use crate::scene::Table;

/// Seconds to bend down with a circle, or to straighten up.
const BEND: f32 = 0.55;
/// Seconds for one foot to step.
const STRIDE: f32 = 0.3;
/// Centimetres that a walking child covers with each foot.
const STRIDE_LENGTH: f32 = 45.0;
/// Centimetres: the tallest child.
const CHILD_HEIGHT: f32 = 135.0;
/// Centimetres from the middle of a child, as the camera sees it, within which a circle is wholly hidden, and partly.
const HIDDEN_WITHIN: (f32, f32) = (14.0, 30.0);
const HALF_HIDDEN: f32 = 0.5;
/// Rounds for which the pursuers hang back while a frozen fugitive waits for the half's first rescue.
const GRACE: usize = 6;

/// Children on a field. Child `n` plays piece `n`, with tokens `2n` and `2n + 1` for circles.
struct FloorGame<'a> {
    plan: &'a Plan,
    table: &'a Table,
    dice: Dice,
    script: Script,
    position: Position,
    ledger: Ledger,
    /// Rounds left in which a rescue is tried.
    grace: usize,
}

pub fn play(plan: &Plan, table: &Table) -> (Script, Ledger) {
    let (dice, position) = (Dice::new(plan.seed, Topic::Play), Position::new(table));
    let mut game =
        FloorGame { plan, table, dice, script: Script::new(), position, ledger: Ledger::default(), grace: 0 };
    for _half in 0..2 {
        // These children can box each other in for ever, so a half that drags is played again with other dice.
        let mut turns = if plan.short { 10.0 + 2.0 * f32::from(plan.fugitives) } else { 50.0 };
        let before = (game.script.clone(), game.position.clone(), game.ledger.clone());
        while !game.half(turns as usize) {
            (game.script, game.position, game.ledger) = before.clone();
            turns += 0.2;
        }
    }
    (game.script, game.ledger)
}

impl FloorGame<'_> {
    /// False if a child starts hidden, if a side is left without a step, or if it isn't over within `turns`.
    fn half(&mut self, mut turns: usize) -> bool {
        self.line_up();
        let is_hidden = |index: usize| self.hiding(index, self.position.pieces[index].at) >= HALF_HIDDEN;
        if (0..self.position.pieces.len()).any(is_hidden) {
            return false;
        }
        self.grace = GRACE;
        let mut side = self.dice.pick(&Side::BOTH);
        while !self.position.is_over() {
            if turns == 0 || !self.turn(side) {
                return false;
            }
            (side, turns) = (side.other(), turns - 1);
        }
        self.ledger.end_half();
        self.script.now += 2.5;
        true
    }

    /// Everyone takes a place on their own side. For the second half they pick up their circles and walk there.
    fn line_up(&mut self) {
        let before = std::mem::replace(&mut self.position, Position::new(self.table));
        let (size, short) = (self.table.board.size, self.plan.short);
        for (side, count, depths) in [
            (Side::Fugitive, self.plan.fugitives, if short { (40.0, 105.0) } else { (20.0, 100.0) }),
            (Side::Pursuer, self.plan.pursuers, if short { (335.0, 350.0) } else { (480.0, 540.0) }),
        ] {
            for lane in 0..count {
                let mut place = || {
                    let x = (f32::from(lane) + self.dice.between(0.3, 0.7)) * size.x / f32::from(count);
                    Vec2::new(x, self.dice.between(depths.0, depths.1))
                };
                let index = self.position.pieces.len();
                let places = [(); 40].map(|()| place());
                let at = places.into_iter().min_by(|a, b| self.hiding(index, *a).total_cmp(&self.hiding(index, *b)));
                let token = before.pieces.get(index).and_then(|piece| piece.token).unwrap_or(2 * index);
                self.position.add(side, at.unwrap_or(places[0]), self.table.piece(side).radius, token);
            }
        }
        let start = self.script.now;
        for (index, piece) in self.position.pieces.clone().into_iter().enumerate() {
            if let Some(old) = before.pieces.get(index) {
                let end = self.walk(index, old.at, piece.at, start);
                self.script.now = self.script.now.max(end);
            } else {
                let child = Child::new(&mut self.dice, piece.side, piece.at);
                self.script.add_token(piece.side, piece.at.extend(0.0));
                self.script.add_token(piece.side, child.carrying(piece.at));
                self.script.children.push(child);
            }
        }
        self.ledger.start(self.script.now, &self.position);
        self.script.now += 3.0;
    }

    /// Takes child `index` with both circles `from` one place `to` another, and says when the child stands ready.
    fn walk(&mut self, index: usize, from: Vec2, to: Vec2, start: f32) -> f32 {
        let (child, token) = (&mut self.script.children[index], self.position.pieces[index].token.unwrap_or_default());
        let strides = (from.distance(to) / STRIDE_LENGTH).ceil().max(1.0);
        child.circle.go(start, BEND, from.extend(1.0));
        child.circle.go(start, BEND, child.carrying(from));
        let mut time = start + 2.0 * BEND;
        for stride in 1..=strides as usize {
            let at = from.lerp(to, stride as f32 / strides);
            child.feet[stride % 2].go(time, STRIDE, at.extend(0.0));
            child.circle.go(time, STRIDE, child.carrying(from.lerp(to, (stride as f32 - 0.5) / strides)));
            time += STRIDE;
        }
        child.feet.iter_mut().for_each(|foot| foot.go(time, STRIDE, to.extend(0.0)));
        child.circle.go(time, BEND, to.extend(1.0));
        child.circle.go(time, BEND, child.carrying(to));
        let track = &mut self.script.tokens[token].track;
        track.go(start + BEND, 0.0, child.carrying(from));
        track.go(time + BEND, 0.0, to.extend(0.0));
        time + 2.0 * BEND
    }

    /// All of a side's children step at once, but for those who skip. False if none could.
    fn turn(&mut self, side: Side) -> bool {
        let is_frozen = |&index: &usize| self.position.pieces[index].state == State::Caught;
        let frozen: Vec<usize> = (0..self.position.pieces.len()).filter(is_frozen).filter(|_| self.grace > 0).collect();
        if side == Side::Pursuer {
            self.ledger.begin_pursuers_turn();
            self.grace -= usize::from(!frozen.is_empty());
        }
        let (start, mut late) = (self.script.now, 0.0);
        let mut children = self.position.running(side);
        self.dice.shuffle(&mut children);
        for index in children {
            let skips = !self.position.obstacles.is_empty() && self.dice.chance(0.12);
            if let Some(step) = self.choose(index, &frozen).filter(|_| !skips && !self.position.is_over()) {
                late += self.dice.between(0.0, 0.15);
                let lifted = self.act(&step, start + late);
                self.ledger.step(lifted, &mut self.position, &step);
                self.position.obstacles.push((step.from, self.position.pieces[index].radius + 2.0));
                self.script.now = self.script.now.max(lifted + BEND + 0.7);
                self.grace = if step.freed.is_some() { 0 } else { self.grace };
            }
        }
        self.position.obstacles.clear();
        self.script.now > start
    }

    fn choose(&mut self, index: usize, frozen: &[usize]) -> Option<Step> {
        let length = 2.0 * self.position.pieces[index].radius + self.dice.between(0.0, 1.0);
        let steps = tactics::steps(&self.position, index, length, &mut self.dice);
        let hiding: Vec<(Vec2, f32)> = steps.iter().map(|step| (step.to, self.hiding(index, step.to))).collect();
        let (position, rescuing) = (&self.position, !frozen.is_empty() && self.grace > 0);
        let merit = |step: &Step| {
            let (is_pursuer, usual) =
                (position.pieces[index].side == Side::Pursuer, tactics::merit(position, step, self.plan.short));
            let merit = match (is_pursuer, rescuing) {
                (true, true) => -tactics::closing(position, step, frozen) - 5.0 * step.caught.len() as f32,
                (false, true) if step.caught.is_empty() => {
                    tactics::closing(position, step, frozen) + 3.0 * f32::from(step.freed.is_some())
                }
                (false, _) if !step.caught.is_empty() || step.freed.is_some() => return None,
                _ => usual,
            };
            let hiding = hiding.iter().find(|place| place.0 == step.to).map_or(0.0, |place| place.1);
            if self.plan.crowding { Some(merit) } else { (hiding < HALF_HIDDEN).then_some(merit - hiding) }
        };
        tactics::best(position, steps, &mut self.dice, merit)
    }

    /// How much child `index` `at` a place would hide others' circles from the camera, or be hidden, from 0 to 1.
    fn hiding(&self, index: usize, at: Vec2) -> f32 {
        let eye = self.table.viewpoint.eye;
        let hides = |child: Vec2, circle: Vec2| {
            let shadow = (child - eye.truncate()) * CHILD_HEIGHT / (eye.z - CHILD_HEIGHT);
            let along = ((circle - child).dot(shadow) / shadow.length_squared()).clamp(0.0, 1.0);
            let ((wholly, partly), aside) = (HIDDEN_WITHIN, circle.distance(child + shadow * along));
            ((partly - aside) / (partly - wholly)).clamp(0.0, 1.0)
        };
        let others = self.position.pieces.iter().enumerate().filter(|other| other.0 != index);
        others.map(|(_, other)| hides(at, other.at).max(hides(other.at, at))).fold(0.0, f32::max)
    }

    /// Lays the carried circle down, steps onto it and lifts the other. Says when that leaves the floor.
    fn act(&mut self, step: &Step, start: f32) -> f32 {
        let (piece, child) = (&mut self.position.pieces[step.piece], &mut self.script.children[step.piece]);
        let old = piece.token.unwrap_or_default();
        let (laid, lifted) = (start + BEND, start + BEND + 2.0 * STRIDE + 0.2);
        child.circle.go(start, BEND, step.to.extend(0.0));
        child.circle.go(laid, lifted - laid, step.from.extend(0.0));
        child.circle.go(lifted, BEND, child.carrying(step.to));
        child.feet[0].go(laid, STRIDE, step.to.extend(0.0));
        child.feet[1].go(laid + STRIDE, STRIDE, step.to.extend(0.0));
        self.script.tokens[old ^ 1].track.go(laid, 0.0, step.to.extend(0.0));
        self.script.tokens[old].track.go(lifted, 0.0, child.carrying(step.to));
        piece.token = Some(old ^ 1);
        lifted
    }
}
