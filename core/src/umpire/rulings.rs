//! What a step earns: faults, lines, freeing and captures.

use super::{NUDGE, Umpire};
use crate::{Claim, EventId, EventKind, Fault, Field, Measurement, Piece, PieceId, Point, Side, Status};

/// A step that reads past its limit by fewer standard deviations than this is likelier misread than a slip: for exact
/// players, and for those who use all the tolerance. The first would accuse the latter falsely in every second match.
const MISREAD_SIGMAS: [f64; 2] = [1.5, 3.0];
/// Players use all the tolerance if so many of so many latest steps used over half of it.
const SLACK: (usize, usize) = (4, 60);

/// An event that is yet to be said.
#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub kind: EventKind,
    pub measurement: Option<Measurement>,
}

impl From<EventKind> for Call {
    fn from(kind: EventKind) -> Self {
        Self { kind, measurement: None }
    }
}

impl Call {
    pub fn measured(kind: EventKind, measurement: Measurement) -> Self {
        Self { kind, measurement: Some(measurement) }
    }

    pub fn capture(fugitive: &Piece, pursuer: &Piece, gap: Measurement) -> Self {
        Self::measured(EventKind::Capture { piece: fugitive.id, by: pursuer.id, at: fugitive.centre }, gap)
    }

    pub fn line(piece: &Piece, line: u8, gap: Measurement) -> Self {
        Self::measured(EventKind::Line { piece: piece.id, line, at: piece.centre, points: piece.value.into() }, gap)
    }

    pub fn freed(frozen: &Piece, by: &Piece, gap: Measurement) -> Self {
        Self::measured(EventKind::Freed { piece: frozen.id, by: by.id, at: frozen.centre }, gap)
    }

    pub fn is_close(&self) -> bool {
        self.measurement.as_ref().is_some_and(Measurement::is_close)
    }

    /// This call if its gap is within the limit, else the near miss if it is close.
    fn or_near_miss(self, claim: Claim, at: Point) -> Option<Self> {
        let gap = self.measurement.as_ref()?;
        if gap.is_within() {
            Some(self)
        } else {
            gap.is_close().then_some(Self { kind: EventKind::NearMiss { claim, at }, ..self })
        }
    }
}

/// A piece's change of place, with the field and all the pieces as best known just before it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step<'a> {
    pub field: &'a Field,
    pub position: &'a [Piece],
    pub before: &'a Piece,
    pub after: &'a Piece,
    /// Set where the order of play wasn't seen, so that it can't be called out of turn.
    pub order_unknown: bool,
}

impl Umpire {
    /// The step that a piece could still take back, and where it began.
    pub fn retractable(&self, id: PieceId) -> Option<(EventId, Point)> {
        let &(_, step) = self.state.open_turn()?.recent.iter().rfind(|(piece, _)| *piece == id)?;
        match self.events.get(step)?.kind {
            EventKind::Step { from, .. } => Some((step, from)),
            _ => None,
        }
    }

    /// Rules on a step, or on a take-back if that is what it is.
    pub fn step(&mut self, step: Step) {
        let Step { before, after, .. } = step;
        let (piece, from, to) = (after.id, before.centre, after.centre);
        if self.retractable(piece).is_some_and(|(_, began)| began.distance(to) <= NUDGE * after.diameter) {
            return self.take_back(before, after);
        }
        let calls = self.calls(step);
        let kind = EventKind::Step { piece, from, to, diameter: after.diameter, sigma: after.sigma };
        let said = self.rule(Call::measured(kind, self.length(before, after)), None);
        for call in calls {
            self.rule(call, Some(said));
        }
        self.settle();
    }

    pub fn take_back(&mut self, before: &Piece, after: &Piece) {
        let Some((step, began)) = self.retractable(after.id) else { return };
        let measurement = Measurement {
            value: began.distance(after.centre),
            limit: NUDGE * after.diameter,
            exact: None,
            span: [began, after.centre],
            ..Measurement::of_step(before, after, self.rules())
        };
        let kind = EventKind::TakeBack { piece: after.id, from: before.centre, to: after.centre, step };
        self.rule(Call::measured(kind, measurement), None);
    }

    /// What a step would earn, without saying it.
    pub fn calls(&self, step: Step) -> Vec<Call> {
        let mut calls = self.faults(step);
        if step.after.is_running() {
            calls.extend(self.arrival(step.after, step.position, step.field));
        }
        calls
    }

    fn length(&self, before: &Piece, after: &Piece) -> Measurement {
        let steps = self.taken_place().filter(|event| matches!(event.kind, EventKind::Step { .. }));
        let slack = steps.take(SLACK.1).filter_map(|step| step.measurement.as_ref()).filter(|step| step.is_slack());
        let sigmas = MISREAD_SIGMAS[usize::from(slack.count() >= SLACK.0)];
        Measurement::of_step(before, after, self.rules()).excused_within(sigmas)
    }

    fn faults(&self, Step { before, after, field, order_unknown, .. }: Step) -> Vec<Call> {
        let fault = |reason| EventKind::Fault { piece: after.id, reason, at: after.centre };
        if !after.is_running() {
            return vec![fault(Fault::OutOfPlay).into()];
        }
        let mut calls = Vec::new();
        let length = self.length(before, after);
        if let Some(reason) = length.length_fault() {
            calls.push(Call::measured(fault(reason), length));
        }
        if !order_unknown && !self.state.may_step(after.id) {
            calls.push(fault(Fault::OutOfTurn).into());
        }
        let beyond = Measurement::beyond_edge(after, field.size, self.rules());
        let claim = Claim::Fault { piece: after.id, reason: Fault::OffBoard };
        if !beyond.is_within() {
            calls.push(Call::measured(fault(Fault::OffBoard), beyond));
        } else if beyond.is_close() && beyond.value > 0.0 {
            calls.push(Call::measured(EventKind::NearMiss { claim, at: after.centre }, beyond));
        }
        calls
    }

    /// What a running piece earns by standing where it has just come to.
    pub fn arrival(&self, piece: &Piece, position: &[Piece], field: &Field) -> Vec<Call> {
        let rules = self.rules();
        let others =
            |side, status| position.iter().filter(move |other| other.id.side == side && other.status == status);
        let catch = |fugitive: &Piece, pursuer: &Piece| {
            Call::capture(fugitive, pursuer, Measurement::between(fugitive, pursuer, rules))
                .or_near_miss(Claim::Capture { piece: fugitive.id }, fugitive.centre)
        };
        if piece.id.side == Side::Pursuer {
            return others(Side::Fugitive, Status::Running).filter_map(|fugitive| catch(fugitive, piece)).collect();
        }
        let mut calls = self.lines(piece, field);
        if calls.iter().any(|call| matches!(call.kind, EventKind::Line { line: 3, .. })) {
            return calls;
        }
        calls.extend(others(Side::Fugitive, Status::Frozen).filter_map(|frozen| {
            Call::freed(frozen, piece, Measurement::between(frozen, piece, rules))
                .or_near_miss(Claim::Freed { piece: frozen.id }, frozen.centre)
        }));
        if !self.state.halves.last().is_some_and(|half| half.just_freed.contains(&piece.id)) {
            calls.extend(
                piece.nearest(others(Side::Pursuer, Status::Running)).and_then(|pursuer| catch(piece, pursuer)),
            );
        }
        calls
    }

    /// The lines that a fugitive has newly reached, or only just missed.
    pub fn lines(&self, piece: &Piece, field: &Field) -> Vec<Call> {
        let unreached = (1..=3).zip(piece.reached).filter(|&(_, reached)| !reached && piece.id.side == Side::Fugitive);
        unreached
            .filter_map(|(line, _)| {
                Call::line(piece, line, Measurement::to_line(piece, line, field, self.rules()))
                    .or_near_miss(Claim::Line { piece: piece.id, line }, piece.centre)
            })
            .collect()
    }
}
