//! Applies the rules to steps and decisions that are known for certain, and keeps the record.

mod decide;
mod dispute;
mod rulings;

pub(crate) use rulings::{Call, Step};

use crate::{
    Event, EventId, EventKind, Field, Game, Measurement, Phase, PieceId, Question, Ruleset, SeenPiece, Side, Standing,
    State,
};

/// A shift of less than this share of the diameter is no step, and a return to within it is a take-back.
pub(crate) const NUDGE: f64 = 0.25;

#[derive(Clone, Debug)]
pub(crate) struct Umpire {
    events: Vec<Event>,
    state: State,
    /// The state as the present turn began, from which a take-back or an undo is worked out.
    before_turn: State,
    /// Said and not yet collected. They may belong to two matches.
    fresh: Vec<Event>,
    /// What the next events are stamped with.
    pub time: f64,
    pub since: f64,
    by_players: bool,
}

impl Umpire {
    pub fn new(rules: Ruleset, events: Vec<Event>) -> Self {
        let time = events.last().map_or(0.0, |event| event.time);
        let (state, before_turn) = (State::of(&rules, &events), State::new(rules));
        Self { state, before_turn, events, fresh: Vec::new(), time, since: time, by_players: false }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn rules(&self) -> &Ruleset {
        &self.state.rules
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn collect(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.fresh)
    }

    /// The events of the present half that weren't rejected or undone, the newest first.
    pub fn latest(&self) -> impl Iterator<Item = &Event> {
        self.taken_place().take_while(|event| !matches!(event.kind, EventKind::Start { .. }))
    }

    /// The same of the whole match.
    fn taken_place(&self) -> impl Iterator<Item = &Event> {
        let events = self.events.iter().zip(&self.state.standings).rev();
        events.filter(|(_, standing)| standing.took_place()).map(|(event, _)| event)
    }

    /// The unanswered questions about the present half.
    pub fn questions(&self) -> impl Iterator<Item = (EventId, Question)> {
        let is_present =
            |&(id, _): &(EventId, _)| self.events.get(id).is_some_and(|asked| asked.half == self.state.half());
        self.state.questions.iter().copied().filter(is_present)
    }

    /// The event that took a fugitive out of the running.
    pub fn retirement(&self, id: PieceId) -> Option<&Event> {
        self.latest().find(|event| {
            matches!(event.kind, EventKind::Capture { piece, .. } | EventKind::Line { piece, line: 3, .. } if piece == id)
        })
    }

    /// The last step in this half.
    pub fn latest_step(&self) -> Option<&Event> {
        self.latest().find(|event| matches!(event.kind, EventKind::Step { .. }))
    }

    /// A piece's last step in this half.
    pub fn last_step(&self, id: PieceId) -> Option<&Event> {
        self.latest().find(|event| matches!(event.kind, EventKind::Step { piece, .. } if piece == id))
    }

    pub fn say(&mut self, kind: EventKind) -> EventId {
        self.rule(Call { kind, measurement: None }, None)
    }

    pub fn rule(&mut self, call: Call, cause: Option<EventId>) -> EventId {
        self.rule_in(self.state.half(), call.kind, call.measurement, cause)
    }

    fn rule_in(
        &mut self,
        half: u8,
        kind: EventKind,
        measurement: Option<Measurement>,
        cause: Option<EventId>,
    ) -> EventId {
        let (id, time, by_players) = (self.events.len(), self.time, self.by_players);
        // A piece of a resumed match has never been seen, and an endless time can't be stored.
        let since = if self.since.is_finite() { self.since.min(time) } else { time };
        let event = Event { id, time, since, half, cause, by_players, kind, measurement };
        self.fresh.push(event.clone());
        self.append(event);
        id
    }

    fn append(&mut self, event: Event) {
        if let (EventKind::Step { piece, .. }, Some(turn)) = (&event.kind, self.state.open_turn())
            && turn.recent.last().is_none_or(|(last, _)| last.side != piece.side)
        {
            self.before_turn.clone_from(&self.state);
        }
        self.events.push(event);
        if self.state.is_revised_by(&self.events) {
            if self.before_turn.is_revised_by(&self.events) {
                self.before_turn = State::of(&self.state.rules, &[]);
            }
            self.state.clone_from(&self.before_turn);
        }
        self.state.advance(&self.events);
    }

    /// Starts the half that comes next, the present one again if one is in play, or after the result a new match.
    pub fn start(&mut self, field: Field, mut fugitives: Vec<SeenPiece>, mut pursuers: Vec<SeenPiece>) {
        self.leave_finished_match();
        let half = if self.state.phase() == Phase::HalfTime { 2 } else { self.state.half() };
        for side in [&mut fugitives, &mut pursuers] {
            side.sort_by(|a, b| a.centre.x.total_cmp(&b.centre.x));
        }
        let start = self.rule_in(half, EventKind::Start { field, fugitives, pursuers }, None, None);
        if self.rules().game == Game::Table {
            for piece in self.state.pieces().to_vec() {
                if field.size.ahead_of_edge(piece.id.side, piece.centre) - piece.radius() > piece.diameter {
                    self.rule(EventKind::Hint { piece: piece.id, at: piece.centre }.into(), Some(start));
                }
            }
        }
    }

    fn leave_finished_match(&mut self) {
        if self.state.phase() == Phase::Over {
            self.events.clear();
            self.state = State::of(&self.state.rules, &[]);
            self.before_turn.clone_from(&self.state);
        }
    }

    pub fn end_half(&mut self) {
        let (points, agreed) = (self.state.points()[usize::from(self.state.half() - 1)], self.anyone_runs());
        self.say(EventKind::HalfEnd { points, agreed });
        self.settle();
    }

    /// Says what follows from the rulings so far: the end of the half, and the result or a change in it.
    pub fn settle(&mut self) {
        if self.state.phase() == Phase::Playing && !self.anyone_runs() {
            return self.end_half();
        }
        for half in (1..=2).take(self.state.halves.len()) {
            self.correct_half_end(half);
        }
        let last_word = self.state.endings.last().map(|&id| (&self.events[id].kind, self.state.standings[id]));
        let is_said = matches!(last_word, Some((EventKind::Result(_), Standing::Stands)));
        if let Some(outcome) = self.state.outcome().filter(|_| !is_said) {
            self.say(EventKind::Result(outcome));
        }
    }

    /// Says the end of a half again if its points have changed since.
    fn correct_half_end(&mut self, half: u8) {
        let index = usize::from(half - 1);
        let endings = self.state.endings.iter().rev().map(|&id| &self.events[id]);
        let last = endings.filter(|event| event.half == half).find_map(|event| match event.kind {
            EventKind::HalfEnd { points, agreed } => Some((event.cause.unwrap_or(event.id), points, agreed)),
            _ => None,
        });
        let points = self.state.points()[index];
        if let Some((first, _, agreed)) = last.filter(|&(_, said, _)| self.state.halves[index].over && said != points) {
            self.rule_in(half, EventKind::HalfEnd { points, agreed }, None, Some(first));
        }
    }

    fn anyone_runs(&self) -> bool {
        self.state.running(Side::Fugitive).next().is_some()
    }
}
