//! The players' decisions. Each is checked in full before anything is said.

use super::{Call, Step, Umpire};
use crate::{
    Claim, Decision, Event, EventId, EventKind, Fault, Measurement, Phase, Piece, PieceId, Point, Question, Refusal,
    Ruleset, SeenPiece, Side, Standing, Status,
};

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
        let near = at.is_finite() && self.rules().size.beyond(at) <= self.rules().diameter(side);
        if near { Ok(()) } else { Err(Refusal::OffBoard) }
    }

    fn lay_out(&mut self, fugitives: &[Point], pursuers: &[Point]) -> Result<(), Refusal> {
        self.before_first_step()?;
        let pieces = |side: Side, places: &[Point]| {
            if !(1..=Ruleset::most(side)).contains(&places.len()) {
                return Err(Refusal::PieceCount);
            }
            let diameter = self.rules().diameter(side);
            let piece = |&centre| self.on_board(side, centre).map(|()| SeenPiece { centre, diameter, sigma: 0.0 });
            places.iter().map(piece).collect::<Result<Vec<_>, _>>()
        };
        let (fugitives, pursuers) = (pieces(Side::Fugitive, fugitives)?, pieces(Side::Pursuer, pursuers)?);
        self.start(self.state.field(), fugitives, pursuers);
        Ok(())
    }

    fn step_exactly(&mut self, id: PieceId, toward: Point) -> Result<(), Refusal> {
        let before = Piece { sigma: 0.0, ..self.playing_piece(id)? };
        let after = Piece { centre: before.step_toward(toward), ..before.clone() };
        self.on_board(id.side, after.centre)?;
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
        self.latest().filter(|_| self.state.phase() != Phase::Playing).find_map(|event| match event.kind {
            EventKind::HalfEnd { agreed, .. } => Some((event.id, agreed)),
            _ => None,
        })
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        use EventKind::{
            Capture, Fault, Freed, HalfEnd, Line, Overruled, Pass, Placed, Removed, Start, Step, TakeBack,
        };
        let undoable = |event: &&Event| match event.kind {
            Step { .. } | TakeBack { .. } | Pass { .. } | Overruled { .. } | HalfEnd { agreed: true, .. } => true,
            Placed { .. } | Removed { .. } => event.by_players,
            Capture { .. } | Line { .. } | Freed { .. } | Fault { .. } => {
                event.by_players && !self.follows_overruling(event)
            }
            _ => false,
        };
        let last = self.latest().find(undoable).map(|event| event.id);
        if let Some(ruling) = last {
            self.say(EventKind::Undone { ruling });
            return Ok(());
        }
        // The second half may have started by itself on the heels of an "end the half" that wasn't meant.
        let counting =
            self.events.iter().rev().filter(|event| self.state.standings.get(event.id).is_some_and(|s| s.counts()));
        let mut bounds = counting.filter(|event| matches!(event.kind, Start { .. } | HalfEnd { .. }));
        match (bounds.next(), bounds.next()) {
            (
                Some(start @ Event { kind: Start { .. }, .. }),
                Some(end @ Event { kind: HalfEnd { agreed: true, .. }, .. }),
            ) => {
                for ruling in [start.id, end.id] {
                    self.say(EventKind::Undone { ruling });
                }
                Ok(())
            }
            _ => Err(Refusal::NothingToUndo),
        }
    }

    fn follows_overruling(&self, event: &Event) -> bool {
        let cause = event.cause.and_then(|cause| self.events.get(cause));
        cause.is_some_and(|cause| matches!(cause.kind, EventKind::Overruled { .. }))
    }

    fn ruling(&self, id: EventId) -> Result<Event, Refusal> {
        let open = self.state.standings.get(id).is_some_and(|&standing| standing != Standing::Cancelled);
        self.events.get(id).filter(|event| open && event.is_ruling()).cloned().ok_or(Refusal::NoSuchRuling)
    }

    fn overrule(&mut self, id: EventId) -> Result<(), Refusal> {
        let ruling = self.ruling(id)?;
        if !self.state.standings[id].counts() {
            return Err(Refusal::NoSuchRuling);
        }
        let overruled = EventKind::Overruled { ruling: id };
        let faulted =
            self.events.iter().any(|event| event.cause == Some(id) && matches!(event.kind, EventKind::Fault { .. }));
        match (&ruling.kind, ruling.measurement.clone()) {
            (&EventKind::Step { piece, to, diameter, .. }, Some(length)) if length.is_close() && !faulted => {
                let reason = if length.value > diameter { Fault::TooLong } else { Fault::TooShort };
                self.rule_in(ruling.half, EventKind::Fault { piece, reason, at: to }, Some(length), Some(id));
            }
            (&EventKind::NearMiss { claim, at }, measurement) => {
                let calls = self.claimed(claim, ruling.half, Some(at))?;
                let cause = self.rule_in(ruling.half, overruled, None, ruling.cause);
                self.since = ruling.since;
                for call in calls {
                    self.rule_in(ruling.half, call.kind, measurement.clone(), Some(cause));
                }
            }
            (&EventKind::TakeBack { piece, to, .. }, _) if ruling.half == self.state.half() => {
                let last = self.last_step(piece).is_none_or(|step| step.id < id);
                let cause = self.say(overruled);
                if last {
                    self.rule(EventKind::Placed { piece, at: to }.into(), Some(cause));
                }
            }
            _ => _ = self.rule_in(ruling.half, overruled, None, None),
        }
        Ok(())
    }

    fn call(&mut self, claim: Claim, half: u8, cause: Option<EventId>) -> Result<(), Refusal> {
        let calls = self.claimed(claim, half, None)?;
        let faulty_step = matches!(claim, Claim::Fault { .. }).then(|| self.last_step(claim.piece())).flatten();
        let cause = cause.or(faulty_step.map(|step| step.id));
        for call in calls {
            self.rule_in(half, call.kind, call.measurement, cause);
        }
        Ok(())
    }

    /// The calls that a claim amounts to. `then` is where the piece stood, for a claim about an earlier moment.
    pub fn claimed(&self, claim: Claim, half: u8, then: Option<Point>) -> Result<Vec<Call>, Refusal> {
        let half = self.state.halves.get(usize::from(half == 2)).ok_or(Refusal::NotPlaying)?;
        let piece = half.pieces.iter().find(|piece| piece.id == claim.piece()).ok_or(Refusal::NoSuchPiece)?;
        let piece = &Piece { centre: then.unwrap_or(piece.centre), ..piece.clone() };
        let nearest = |side| {
            let running = half.pieces.iter().filter(|other| other.id.side == side && other.is_running());
            piece.nearest(running).map(|other| (other, Measurement::between(piece, other, self.rules())))
        };
        let line = |line| Call::line(piece, line, Measurement::to_line(piece, line, &half.field, self.rules()));
        let calls: Vec<Call> = match claim {
            Claim::Fault { reason, .. } => vec![EventKind::Fault { piece: piece.id, reason, at: piece.centre }.into()],
            _ if piece.id.side == Side::Pursuer => Vec::new(),
            Claim::Capture { .. } if piece.is_running() => {
                nearest(Side::Pursuer).map(|(by, gap)| Call::capture(piece, by, gap)).into_iter().collect()
            }
            Claim::Freed { .. } if piece.status == Status::Frozen => {
                nearest(Side::Fugitive).map(|(by, gap)| Call::freed(piece, by, gap)).into_iter().collect()
            }
            Claim::Line { line: last @ 1..=3, .. } => {
                (1..=last).zip(piece.reached).filter(|(_, reached)| !reached).map(|(number, _)| line(number)).collect()
            }
            _ => Vec::new(),
        };
        if calls.is_empty() { Err(Refusal::DoesNotApply) } else { Ok(calls) }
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

    fn answer(&mut self, id: EventId, yes: bool) -> Result<(), Refusal> {
        let open = self.state.questions.iter().any(|&(asked, _)| asked == id);
        let Some(&Event { kind: EventKind::Asked { question, assumed }, half, .. }) =
            self.events.get(id).filter(|_| open)
        else {
            return Err(Refusal::NoSuchRuling);
        };
        self.say(EventKind::Answered { question: id, yes });
        if assumed && !yes {
            let supposed = self.events.iter().filter(|event| event.cause == Some(id) && event.is_ruling());
            let mut rulings: Vec<EventId> = supposed.map(|event| event.id).collect();
            if let (Question::Caught { piece }, true) = (question, rulings.is_empty()) {
                rulings.extend(self.retirement(piece).map(|event| event.id).filter(|&capture| capture < id));
            }
            for ruling in rulings {
                self.rule_in(half, EventKind::Overruled { ruling }, None, None);
            }
        }
        let claim = match question {
            Question::Caught { piece } => Claim::Capture { piece },
            Question::Home { piece } => Claim::Line { piece, line: 3 },
            Question::Position => return Ok(()),
        };
        if yes && !assumed {
            // Play may have made the call by now, and then the answer has nothing to add.
            self.call(claim, half, Some(id)).ok();
        }
        Ok(())
    }
}
