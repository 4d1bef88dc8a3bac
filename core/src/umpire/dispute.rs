//! The players' word on what has been ruled: undoing, overruling, calling and answering.

use super::{Call, Umpire};
use crate::{
    Claim, Event, EventId, EventKind, Fault, Measurement, Piece, Point, Question, Refusal, Side, Standing, Status,
};

impl Umpire {
    pub(super) fn undo(&mut self) -> Result<(), Refusal> {
        use EventKind::{
            Capture, Fault, Freed, HalfEnd, Line, Overruled, Pass, Placed, Removed, Start, Step, TakeBack,
        };
        let undoable = |event: &&Event| match event.kind {
            Step { .. } | TakeBack { .. } | Pass { .. } | Overruled { .. } => true,
            HalfEnd { agreed, .. } => agreed && event.cause.is_none(),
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
        let is_bound = |event: &&Event| matches!(event.kind, Start { .. } | HalfEnd { .. }) && event.cause.is_none();
        let mut undone = Vec::new();
        for event in self.taken_place().filter(is_bound) {
            undone.push(event.id);
            match event.kind {
                Start { .. } => {}
                HalfEnd { agreed: true, .. } if undone.len() > 1 => break,
                _ => return Err(Refusal::NothingToUndo),
            }
        }
        if !undone.last().is_some_and(|&id| matches!(self.events[id].kind, HalfEnd { .. })) {
            return Err(Refusal::NothingToUndo);
        }
        for ruling in undone {
            self.say(EventKind::Undone { ruling });
        }
        Ok(())
    }

    fn follows_overruling(&self, event: &Event) -> bool {
        let cause = event.cause.and_then(|cause| self.events.get(cause));
        cause.is_some_and(|cause| matches!(cause.kind, EventKind::Overruled { .. }))
    }

    pub(super) fn ruling(&self, id: EventId) -> Result<Event, Refusal> {
        let open = self.state.standings.get(id).is_some_and(|&it| it.counts() || it == Standing::Overruled);
        self.events.get(id).filter(|event| open && event.is_ruling()).cloned().ok_or(Refusal::NoSuchRuling)
    }

    pub(super) fn overrule(&mut self, id: EventId) -> Result<(), Refusal> {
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

    pub(super) fn call(&mut self, claim: Claim, half: u8, cause: Option<EventId>) -> Result<(), Refusal> {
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
            let others = || half.pieces.iter().filter(|other| other.id.side == side && other.id != piece.id);
            // Whoever freed a child unseen may have stopped running since.
            let nearest =
                piece.nearest(others().filter(|other| other.is_running())).or_else(|| piece.nearest(others()));
            nearest.map(|other| (other, Measurement::between(piece, other, self.rules())))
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

    pub(super) fn answer(&mut self, id: EventId, yes: bool) -> Result<(), Refusal> {
        let open = self.state.questions.iter().any(|&(asked, _)| asked == id);
        let Some(&Event { kind: EventKind::Asked { question, assumed }, half, since, .. }) =
            self.events.get(id).filter(|_| open)
        else {
            return Err(Refusal::NoSuchRuling);
        };
        self.say(EventKind::Answered { question: id, yes });
        if assumed != yes {
            let supposed = self.events.iter().filter(|event| event.cause == Some(id) && event.is_ruling());
            let mut rulings: Vec<EventId> = supposed.map(|event| event.id).collect();
            if let (Question::Caught { piece }, true) = (question, assumed && rulings.is_empty()) {
                rulings.extend(self.retirement(piece).map(|event| event.id).filter(|&capture| capture < id));
            }
            for ruling in rulings {
                self.rule_in(half, EventKind::Overruled { ruling }, None, None);
            }
        }
        let claim = match question {
            Question::Frozen { piece } if !yes => Some(Claim::Freed { piece }),
            _ => question.claim().filter(|_| yes && !assumed),
        };
        if let Some(claim) = claim {
            self.since = since;
            // Play may have made the call by now, and then the answer has nothing to add.
            self.call(claim, half, Some(id)).ok();
        }
        Ok(())
    }
}
