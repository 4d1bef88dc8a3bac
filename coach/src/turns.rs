//! A match's record, read as turns.

use sonor_core::{Event, EventId, EventKind, Position, Ruleset, Side, State, Step};

use crate::{Hand, Situation};

/// One side's turn, as it was played.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Turn {
    /// 1 or 2.
    pub half: u8,
    /// Which of that side's turns in the half it is, from 1.
    pub number: usize,
    /// Its first event. Those before it leave the position that it was played from.
    pub event: EventId,
    /// What the player faced.
    pub situation: Situation,
    /// None for a pass.
    pub steps: Vec<Step>,
}

impl Turn {
    /// Whose it is.
    pub fn side(&self) -> Side {
        self.situation.side()
    }

    /// The position that these steps would have left, with the other side to step.
    pub(crate) fn after(&self, steps: &[Step]) -> Position {
        let mut position = self.situation.position;
        for step in steps {
            if let Some(slot) = position.slot(step.piece).filter(|&slot| position.tokens()[slot].is_running()) {
                position.play_unchecked(slot, step.to);
            }
        }
        position.give_turn(self.side().other());
        position
    }

    /// The turns that count, without what was undone, taken back or begun again.
    pub(crate) fn all(rules: &Ruleset, events: &[Event]) -> Vec<Self> {
        let (mut turns, mut is_open) = (Vec::<Self>::new(), false);
        for (index, (event, standing)) in events.iter().zip(State::of(rules, events).standings).enumerate() {
            let (side, step) = match event.kind {
                _ if !standing.counts() => continue,
                EventKind::Start { .. } => {
                    turns.retain(|turn| turn.half < event.half);
                    is_open = false;
                    continue;
                }
                EventKind::Step { piece, to, .. } => (piece.side, Some(Step { piece, to })),
                EventKind::Pass { side, excuses: None } => (side, None),
                _ => continue,
            };
            let goes_on = |turn: &&mut Self| {
                let is_new = |step: Step| turn.steps.iter().all(|made| made.piece != step.piece);
                is_open && turn.side() == side && step.is_some_and(is_new)
            };
            if let Some(turn) = turns.last_mut().filter(goes_on) {
                turn.steps.extend(step);
                continue;
            }
            let Some(mut position) = Position::of(&State::of(rules, &events[..index])) else { continue };
            if position.turn() != Some(side) || is_open && turns.last().is_some_and(|turn| turn.side() == side) {
                position.give_turn(side.other());
            }
            position.give_turn(side);
            let Some(situation) = Situation::new(&position, Hand::Steady) else { continue };
            let number = turns.iter().filter(|turn| turn.half == event.half && turn.side() == side).count() + 1;
            turns.push(Self { half: event.half, number, event: index, situation, steps: step.into_iter().collect() });
            is_open = step.is_some();
        }
        turns
    }
}
