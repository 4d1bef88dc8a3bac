//! The players' decisions. Each is checked in full before anything is said.

use super::{Step, Umpire};
use crate::{Decision, EventId, EventKind, Phase, Piece, PieceId, Point, Refusal, Ruleset, SeenPiece, Side, Status};

impl Umpire {
    pub fn decide(&mut self, decision: &Decision) -> Result<(), Refusal> {
        // A step on the screen is the players', but the rulings on it are the referee's.
        self.by_players = !matches!(decision, Decision::Step { .. } | Decision::Start { .. });
        self.since = self.time;
        let applied = self.apply(decision);
        self.by_players = false;
        applied?;
        if self.half_end().is_some_and(|(_, agreed)| !agreed) && self.anyone_runs() {
            self.say(EventKind::Reopened);
        }
        self.settle();
        Ok(())
    }

    fn apply(&mut self, decision: &Decision) -> Result<(), Refusal> {
        match *decision {
            Decision::Start { ref fugitives, ref pursuers } => self.lay_out(fugitives, pursuers)?,
            Decision::Step { piece, toward } => self.step_exactly(piece, toward)?,
            Decision::Pass => self.pass()?,
            Decision::Undo => self.undo()?,
            Decision::EndHalf => {
                self.state.open_turn().ok_or(Refusal::NotPlaying)?;
                self.end_half();
            }
            Decision::Uphold(ruling) => {
                let ruling = self.ruling(ruling)?;
                self.rule_in(ruling.half, EventKind::Upheld { ruling: ruling.id }, None, None);
            }
            Decision::Overrule(ruling) => self.overrule(ruling)?,
            Decision::Call(claim) => self.call(claim, self.state.half(), None)?,
            Decision::Move { piece, to } => self.place(self.playing_piece(piece)?.id, to)?,
            Decision::Add { side, at } => self.place(self.to_add(side, at)?, at)?,
            Decision::Remove(piece) => {
                self.playing_piece(piece)?;
                if self.present(piece.side).count() == 1 {
                    return Err(Refusal::PieceCount);
                }
                self.say(EventKind::Removed { piece });
            }
            Decision::SwapRoles => _ = self.say(EventKind::Roles { first: self.state.fleeing_in(2) }),
            Decision::Answer { question, yes } => self.answer(question, yes)?,
            Decision::Values(ref values) => {
                let once_each = (1..=self.rules().fugitives).all(|value| values.contains(&value));
                if !(self.rules().valued && once_each && values.len() == self.rules().count(Side::Fugitive)) {
                    return Err(Refusal::Values);
                }
                self.leave_finished_match();
                self.say(EventKind::Values { values: values.clone() });
            }
            Decision::Hint if !self.rules().allows_hints() => return Err(Refusal::NoHints),
            Decision::Hint => _ = self.say(EventKind::Advised { side: self.state.turn().ok_or(Refusal::NotPlaying)? }),
            Decision::Lots(side) => {
                self.before_first_step()?;
                self.leave_finished_match();
                self.say(EventKind::Lots { side });
            }
        }
        Ok(())
    }

    fn before_first_step(&self) -> Result<(), Refusal> {
        if self.state.open_turn().is_some_and(|turn| turn.opened) { Err(Refusal::UnderWay) } else { Ok(()) }
    }

    fn present(&self, side: Side) -> impl Iterator<Item = &Piece> {
        self.state.pieces().iter().filter(move |piece| piece.id.side == side && piece.status != Status::Removed)
    }

    fn playing_piece(&self, id: PieceId) -> Result<Piece, Refusal> {
        self.state.open_turn().ok_or(Refusal::NotPlaying)?;
        self.present(id.side).find(|piece| piece.id == id).cloned().ok_or(Refusal::NoSuchPiece)
    }

    /// A piece may overhang the edge, but no further than its own width.
    fn on_board(&self, side: Side, at: Point) -> Result<(), Refusal> {
        let near = at.is_finite() && self.state.field().size.beyond(at) <= self.rules().diameter(side);
        if near { Ok(()) } else { Err(Refusal::OffBoard) }
    }

    fn lay_out(&mut self, fugitives: &[Point], pursuers: &[Point]) -> Result<(), Refusal> {
        self.before_first_step()?;
        let pieces = |side: Side, places: &[Point]| {
            if !(1..=Ruleset::most(side)).contains(&places.len()) {
                return Err(Refusal::PieceCount);
            }
            let diameter = self.rules().diameter(side);
            let piece = |&centre| self.on_board(side, centre).map(|()| SeenPiece::new(centre, diameter, 0.0));
            places.iter().map(piece).collect::<Result<Vec<_>, _>>()
        };
        let (fugitives, pursuers) = (pieces(Side::Fugitive, fugitives)?, pieces(Side::Pursuer, pursuers)?);
        self.start(self.state.field(), fugitives, pursuers);
        Ok(())
    }

    fn step_exactly(&mut self, id: PieceId, toward: Point) -> Result<(), Refusal> {
        let before = Piece { sigma: 0.0, ..self.playing_piece(id)? };
        let after = Piece { centre: before.step_toward(toward), ..before.clone() };
        if !after.centre.is_finite() || !self.state.fits(&after, after.centre) {
            return Err(Refusal::OffBoard);
        }
        let stands = |other: &&Piece| other.id != id && other.status == Status::Running;
        if self.present(id.side).filter(stands).any(|other| after.gap_to(other) < -self.rules().contact_tolerance) {
            return Err(Refusal::Occupied);
        }
        let (field, position) = (&self.state.field(), &self.state.pieces().to_vec());
        self.step(Step { field, position, before: &before, after: &after, order_unknown: false });
        Ok(())
    }

    fn pass(&mut self) -> Result<(), Refusal> {
        let turn = self.state.open_turn().ok_or(Refusal::NotPlaying)?;
        self.say(EventKind::Pass { side: turn.passer(), excuses: turn.begun_by_fault });
        Ok(())
    }

    /// The event that ended the present half, if it has ended, and whether that was by agreement.
    fn half_end(&self) -> Option<(EventId, bool)> {
        let ended = self.latest().take_while(|_| self.state.phase() != Phase::Playing);
        ended.filter(|event| event.half == self.state.half()).find_map(|event| match event.kind {
            EventKind::HalfEnd { agreed, .. } => Some((event.id, agreed)),
            _ => None,
        })
    }

    /// A piece that had been taken for gone comes back before a new one is made.
    fn to_add(&self, side: Side, at: Point) -> Result<PieceId, Refusal> {
        self.state.open_turn().ok_or(Refusal::NotPlaying)?;
        let of_side = || self.state.pieces().iter().filter(|piece| piece.id.side == side);
        let gone = of_side().filter(|piece| piece.status == Status::Removed || (piece.is_running() && !piece.on_board));
        match gone.min_by(|a, b| a.centre.distance(at).total_cmp(&b.centre.distance(at))) {
            Some(piece) => Ok(piece.id),
            None if of_side().count() < Ruleset::most(side) => {
                Ok(PieceId { side, number: of_side().count() as u8 + 1 })
            }
            None => Err(Refusal::PieceCount),
        }
    }

    fn place(&mut self, piece: PieceId, at: Point) -> Result<(), Refusal> {
        self.on_board(piece.side, at)?;
        let cause = self.say(EventKind::Placed { piece, at });
        self.by_players = false;
        let opened = self.before_first_step().is_err();
        if let Some(piece) = self.state.piece(piece).filter(|piece| opened && piece.is_running()) {
            for call in self.arrival(piece, self.state.pieces(), &self.state.field()) {
                self.rule(call, Some(cause));
            }
        }
        Ok(())
    }
}
