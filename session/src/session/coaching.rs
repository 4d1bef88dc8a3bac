//! Playing against the computer, and hints.

use sonor_coach::Hand;
use sonor_core::{Decision, Event, EventKind};

use super::{Mind, Session};
use crate::{Guidance, Medium, Notice};

impl Session {
    /// Has the computer play by this seed, and not by one drawn at random.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.mind = Mind::new(seed);
        self
    }

    /// Lets the computer think, if it has something to think about, which takes a fraction of a second.
    ///
    /// Call it after whatever may have changed the match. If it thought, it gives the events of its pass, or none.
    pub fn think(&mut self) -> Option<Vec<Event>> {
        let (hand, seen) = (self.hand(), self.watcher.as_ref().map(|watcher| &watcher.sight.pieces[..]));
        self.mind.think(&self.game, hand, seen).then_some(())?;
        Some(if self.mind.must_pass(&self.game) { self.apply(&Decision::Pass).unwrap_or_default() } else { Vec::new() })
    }

    /// Whether the computer is to step, though it may not have thought yet.
    pub fn is_computers_turn(&self) -> bool {
        self.mind.awaited(&self.game).is_some()
    }

    /// The computer's steps that are still to be made, or a hint.
    pub fn guidance(&self) -> Option<Guidance> {
        self.mind.guidance(&self.game)
    }

    /// Makes the computer's next step, if it has one, where no hand makes it on a board.
    pub fn step_for_computer(&mut self) -> Result<Vec<Event>, Notice> {
        match self.guidance().filter(|_| self.watcher.is_none()) {
            Some(Guidance::Turn { steps, .. }) => {
                self.apply(&Decision::Step { piece: steps[0].piece, toward: steps[0].to })
            }
            _ => Ok(Vec::new()),
        }
    }

    /// Thinks of a hint for whoever is to step, and notes that in the record. It is then the [guidance](Self::guidance).
    pub fn hint(&mut self) -> Result<Vec<Event>, Notice> {
        if self.is_computers_turn() {
            return Err(Notice::ComputersOwn);
        }
        if matches!(self.guidance(), Some(Guidance::Hint { reason: Some(_), .. })) {
            return Ok(Vec::new());
        }
        let (events, hand) = (self.apply(&Decision::Hint)?, self.hand());
        self.mind.think_of_hint(&self.game, hand);
        Ok(events)
    }

    /// What comes of a decision that means something else with the computer playing. `None` for any other.
    pub(super) fn decide_against_computer(&mut self, decision: &Decision) -> Option<Result<Vec<Event>, Notice>> {
        let (own, on_screen) = (self.game.setup.computer?.side(&self.game.state), self.watcher.is_none());
        match decision {
            Decision::Step { piece, .. } if piece.side == own => Some(Err(Notice::ComputersOwn)),
            Decision::Pass if on_screen && self.is_computers_turn() => Some(Err(Notice::ComputersOwn)),
            Decision::Pass if self.mind.takes_over(&self.game) => Some(Ok(Vec::new())),
            // Were only the computer's step undone, it would make that step again at once.
            Decision::Undo if on_screen => Some(self.apply(decision).map(|mut events| {
                while self.has_undone_computer(&events)
                    && let Ok(more) = self.apply(decision)
                {
                    events.extend(more);
                }
                events
            })),
            _ => None,
        }
    }

    fn has_undone_computer(&self, events: &[Event]) -> bool {
        let undone = events.iter().rev().find_map(|event| match event.kind {
            EventKind::Undone { ruling } => self.game.events.get(ruling),
            _ => None,
        });
        let side = undone.and_then(|event| match event.kind {
            EventKind::Step { piece, .. } => Some(piece.side),
            EventKind::Pass { side, .. } => Some(side),
            _ => None,
        });
        side.is_some() && side == self.game.setup.computer.map(|computer| computer.side(&self.game.state))
    }

    fn hand(&self) -> Hand {
        if self.watcher.is_none() && self.game.setup.medium == Medium::Screen { Hand::Steady } else { Hand::Shaky }
    }
}
