use glam::Vec2;
use sonor_core::Side;

use crate::scene::{Course, Table, Tier};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Running,
    Caught,
    Home,
}

/// A piece as its player knows it.
#[derive(Clone, Debug)]
pub struct Piece {
    pub side: Side,
    pub at: Vec2,
    /// Where its last step began.
    pub came_from: Option<Vec2>,
    pub radius: f32,
    pub state: State,
    /// How many lines it has reached.
    pub lines: u8,
    /// The token that stands for it, until it is lifted.
    pub token: Option<usize>,
}

/// A step, and what follows from it.
#[derive(Clone, Debug)]
pub struct Step {
    pub piece: usize,
    pub from: Vec2,
    pub to: Vec2,
    /// That of the token that then stands there.
    pub radius: f32,
    /// The fugitives that it catches, which may be the one that steps.
    pub caught: Vec<usize>,
    /// The frozen fugitive that it frees.
    pub freed: Option<usize>,
    /// How many lines the piece has then reached.
    pub lines: u8,
}

/// The pieces in a half. It only allows places that are clear of every limit, so that each ruling has one true answer.
#[derive(Clone)]
pub struct Position {
    pub pieces: Vec<Piece>,
    /// Circles that a step must stay clear of.
    pub obstacles: Vec<(Vec2, f32)>,
    pub size: Vec2,
    lines: [Course; 3],
    pub is_floor: bool,
    /// Centimetres by which a piece misses a line or an opponent that it doesn't touch.
    pub clearance: f32,
}

impl Position {
    pub fn new(table: &Table) -> Self {
        let is_floor = table.tier == Tier::Floor;
        let clearance = if is_floor { 11.0 } else { 0.3 };
        Self {
            pieces: Vec::new(),
            obstacles: Vec::new(),
            size: table.board.size,
            lines: table.board.lines.clone(),
            is_floor,
            clearance,
        }
    }

    pub fn add(&mut self, side: Side, at: Vec2, radius: f32, token: usize) {
        self.pieces.push(Piece {
            side,
            at,
            came_from: None,
            radius,
            state: State::Running,
            lines: 0,
            token: Some(token),
        });
    }

    /// The indices of a side's pieces that still play.
    pub fn running(&self, side: Side) -> Vec<usize> {
        (0..self.pieces.len())
            .filter(|&index| (self.pieces[index].side, self.pieces[index].state) == (side, State::Running))
            .collect()
    }

    pub fn is_over(&self) -> bool {
        self.running(Side::Fugitive).is_empty()
    }

    /// The widest gap between pieces that are put against each other.
    pub fn touch(&self) -> f32 {
        self.clearance / 10.0
    }

    /// How far inside the field a piece's rim would be after `step`.
    pub fn inside(&self, step: &Step) -> f32 {
        step.to.min(self.size - step.to).min_element() - step.radius
    }

    /// Whether `step` only just misses a line or an opponent.
    pub fn is_a_close_shave(&self, step: &Step) -> bool {
        let side = self.pieces[step.piece].side;
        let lines = self.lines.iter().filter(|_| side == Side::Fugitive).map(|line| line.ahead_of(step.to));
        let opponents = self.running(side.other()).into_iter().map(|other| &self.pieces[other]);
        let mut reaches = lines.chain(opponents.map(|other| other.at.distance(step.to) - other.radius));
        reaches.any(|reach| (self.clearance..1.5 * self.clearance).contains(&(reach - step.radius)))
    }

    /// The gap between `piece` `at` a place and `other` where it stands.
    pub fn gap(&self, piece: usize, at: Vec2, other: usize) -> f32 {
        at.distance(self.pieces[other].at) - self.pieces[piece].radius - self.pieces[other].radius
    }

    /// What would follow if `index` went `to` a place. `None` if it can't, or if that would be a close call.
    pub fn judge(&self, index: usize, to: Vec2) -> Option<Step> {
        let piece = &self.pieces[index];
        let mut step = Step {
            piece: index,
            from: piece.at,
            to,
            radius: piece.radius,
            caught: Vec::new(),
            freed: None,
            lines: piece.lines,
        };
        if piece.side == Side::Fugitive && piece.state == State::Running {
            let past = self.lines.each_ref().map(|line| piece.radius - line.ahead_of(to));
            if past.iter().any(|past| past.abs() < self.clearance.min(8.0)) {
                return None;
            }
            step.lines = step.lines.max(past.iter().filter(|&&past| past > 0.0).count() as u8);
        }
        let is_blocked = self.obstacles.iter().any(|&(at, radius)| at.distance(to) < radius + piece.radius);
        let others = (0..self.pieces.len()).filter(|&other| other != index && self.pieces[other].token.is_some());
        others.filter(|_| !is_blocked).try_for_each(|other| self.meet(&mut step, other))?;
        // Whether a fugitive that gets home against the pursuer is caught is best not asked.
        (!is_blocked && (step.lines < 3 || step.caught.is_empty())).then_some(step)
    }

    /// Adds to `step` what it does to `other`. `None` if that rules the step out.
    fn meet(&self, step: &mut Step, other: usize) -> Option<()> {
        let (mover, met) = (&self.pieces[step.piece], &self.pieces[other]);
        let gap = self.gap(step.piece, step.to, other);
        let (touches, opposed) = ((0.0..=self.touch()).contains(&gap), mover.side != met.side);
        let both_run = mover.state == State::Running && met.state == State::Running;
        if gap > self.clearance {
            // A slid piece would brush one that stands in the waist of its step.
            return (self.is_floor || self.gap(step.piece, step.from.midpoint(step.to), other) > -self.touch())
                .then_some(());
        }
        if opposed && both_run {
            let fugitive = if mover.side == Side::Fugitive { step.piece } else { other };
            let in_the_way = !self.is_floor && mover.side == Side::Pursuer && gap < -self.clearance;
            step.caught.push(fugitive);
            return (in_the_way || touches && !(self.is_floor && self.is_near(other, Side::Fugitive))).then_some(());
        }
        if self.is_floor && !opposed && touches && met.state == State::Caught && !self.is_near(other, Side::Pursuer) {
            return step.freed.replace(other).is_none().then_some(());
        }
        (!self.is_floor && !opposed && gap > self.touch()).then_some(())
    }

    /// Whether another running piece of `side` touches `piece`, or nearly.
    fn is_near(&self, piece: usize, side: Side) -> bool {
        self.running(side)
            .into_iter()
            .any(|other| other != piece && self.gap(piece, self.pieces[piece].at, other) < self.clearance)
    }

    /// Whether `step` scores, catches and frees nothing.
    pub fn is_quiet(&self, step: &Step) -> bool {
        step.caught.is_empty() && step.freed.is_none() && step.lines == self.pieces[step.piece].lines
    }

    pub fn apply(&mut self, step: &Step) {
        let piece = &mut self.pieces[step.piece];
        (piece.at, piece.came_from, piece.lines) = (step.to, Some(step.from), step.lines);
        piece.radius = step.radius;
        if step.lines == 3 {
            piece.state = State::Home;
        }
        step.caught.iter().for_each(|&caught| self.pieces[caught].state = State::Caught);
        step.freed.iter().for_each(|&freed| self.pieces[freed].state = State::Running);
    }
}
