//! From a list of events to the state that they leave.

use crate::turn::Turn;
use crate::{
    Claim, Event, EventKind, Fault, Field, Game, Half, Piece, PieceId, Point, Question, Ruleset, SeenPiece, Side,
    Standing, State, Status,
};

impl State {
    /// The state after `events`, which may be any beginning of a match's list.
    pub fn of(rules: &Ruleset, events: &[Event]) -> Self {
        let mut state = Self::new(rules.clone());
        state.advance(events);
        state
    }

    pub(crate) fn new(rules: Ruleset) -> Self {
        Self {
            rules,
            halves: Vec::new(),
            standings: Vec::new(),
            questions: Vec::new(),
            sight_lost: false,
            first_to_flee: 0,
            values: Vec::new(),
            lots: None,
            endings: Vec::new(),
        }
    }

    /// Whether any of `events` that this state lacks has a say about one that it holds already.
    pub(crate) fn is_revised_by(&self, events: &[Event]) -> bool {
        let held = self.standings.len();
        events[held..].iter().filter_map(Standing::given_by).any(|(target, _)| target < held)
    }

    /// Takes in the rest of `events`, which must not [revise](Self::is_revised_by) it.
    pub(crate) fn advance(&mut self, events: &[Event]) {
        let from = self.standings.len();
        Standing::extend(&mut self.standings, events);
        for (index, event) in events.iter().enumerate().skip(from) {
            match (self.standings[index], &event.kind) {
                (standing, kind) if standing.counts() => {
                    if self.scores_nothing(event) {
                        self.standings[index] = Standing::Replaced;
                    } else if let EventKind::Start { .. } = kind {
                        self.replace_half(events, event.half, index);
                    } else if let EventKind::HalfEnd { .. } | EventKind::Result(_) = kind {
                        self.endings.push(index);
                    }
                    self.apply(event, event.cause.and_then(|cause| events.get(cause)));
                }
                // It was no step, but the piece is there all the same.
                (Standing::Overruled, &EventKind::Step { piece, to, .. }) => {
                    self.change(event, piece, |piece| piece.centre = to);
                }
                _ => {}
            }
        }
        self.review_endings(events);
    }

    /// Whether it is a point that its piece has already, or that no piece is there to earn.
    fn scores_nothing(&self, event: &Event) -> bool {
        let EventKind::Line { piece, line, .. } = event.kind else { return false };
        let pieces = self.halves.get(usize::from(event.half == 2)).map_or(&[][..], |half| &half.pieces);
        let reached = |known: &Piece| known.reached.get(usize::from(line).wrapping_sub(1)).copied();
        pieces.iter().find(|known| known.id == piece).and_then(reached) != Some(false)
    }

    fn apply(&mut self, event: &Event, cause: Option<&Event>) {
        match event.kind {
            EventKind::Start { field, ref fugitives, ref pursuers } => {
                self.start(event.half, field, fugitives, pursuers);
            }
            EventKind::Step { piece, to, diameter, sigma, .. } => {
                self.step(event, piece, SeenPiece::new(to, diameter, sigma));
                // Running on answers it.
                if self.piece(piece).is_some_and(Piece::is_running) {
                    self.close(Question::Caught { piece }, event);
                }
            }
            EventKind::TakeBack { piece, to, .. } | EventKind::Nudge { piece, to, .. } => {
                self.change(event, piece, |piece| piece.centre = to);
            }
            EventKind::Fault { piece, reason: Fault::WronglyRemoved, .. } | EventKind::Lifted { piece } => {
                self.change(event, piece, |piece| piece.on_board = false);
            }
            EventKind::Fault { reason: Fault::OutOfTurn, .. } if !event.by_players => {
                self.in_half(event, |half| half.turn.begun_by_fault = Some(event.id));
            }
            EventKind::Line { piece, line: line @ 1..=3, .. } => self.change(event, piece, |piece| {
                piece.reached[usize::from(line - 1)] = true;
                if line == 3 {
                    piece.status = Status::Home;
                }
            }),
            EventKind::Capture { piece, .. } => self.capture(event, cause, piece),
            EventKind::Freed { piece, .. } => {
                self.change(event, piece, |piece| piece.status = Status::Running);
                self.in_half(event, |half| half.just_freed.push(piece));
                self.close(Question::Frozen { piece }, event);
            }
            EventKind::Pass { side, excuses } => {
                self.in_half(event, |half| half.turn.pass(side, excuses.is_some(), event.time));
            }
            EventKind::HalfEnd { .. } => self.in_half(event, |half| half.over = true),
            EventKind::Reopened => self.in_half(event, |half| half.over = false),
            EventKind::Placed { piece, at } => self.place(event, piece, at),
            EventKind::Removed { piece } => self.change(event, piece, |piece| {
                (piece.status, piece.on_board) = (Status::Removed, false);
            }),
            EventKind::Roles { first } => self.first_to_flee = first % 2,
            EventKind::Values { ref values } => {
                self.values.clone_from(values);
                self.give_values();
            }
            EventKind::Lots { side } => match self.halves.last_mut() {
                Some(half) if !half.over => half.turn.side = Some(side),
                _ => self.lots = Some(side),
            },
            EventKind::SightLost => self.sight_lost = true,
            EventKind::SightRegained => self.sight_lost = false,
            EventKind::Asked { question, .. } => self.questions.push((event.id, question)),
            EventKind::Answered { question, .. } => self.questions.retain(|&(asked, _)| asked != question),
            _ => {}
        }
    }

    /// Drops a question that `event` has made needless, unless it is what the question supposes.
    fn close(&mut self, question: Question, event: &Event) {
        self.questions.retain(|&(id, open)| open != question || event.cause == Some(id));
    }

    fn start(&mut self, half: u8, field: Field, fugitives: &[SeenPiece], pursuers: &[SeenPiece]) {
        let is_next = usize::from(half) > self.halves.len();
        self.halves.truncate(usize::from(half == 2));
        self.halves.iter_mut().for_each(|half| half.over = true);
        // Children line up again sooner than an adult answers, and the first half's points may hang on it.
        let are_kept = is_next && self.rules.game == Game::Floor;
        self.questions.retain(|(_, question)| are_kept && matches!(question.claim(), Some(Claim::Line { .. })));
        let pieces = [(Side::Fugitive, fugitives), (Side::Pursuer, pursuers)].into_iter().flat_map(|(side, seen)| {
            (1..=u8::MAX)
                .zip(seen)
                .map(move |(number, seen)| Piece::new(PieceId { side, number }, seen.centre, seen.diameter, seen.sigma))
        });
        let opener = self.lots.take().or((self.rules.game == Game::Table).then_some(Side::Fugitive));
        let (pieces, turn) = (pieces.collect(), Turn::first(opener));
        self.halves.push(Half { field, pieces, over: false, turn, last_capture: None, just_freed: Vec::new() });
        self.give_values();
    }

    fn give_values(&mut self) {
        let Some(half) = self.halves.last_mut().filter(|half| self.rules.valued && !half.over) else { return };
        for piece in half.pieces.iter_mut().filter(|piece| piece.id.side == Side::Fugitive) {
            let index = usize::from(piece.id.number.saturating_sub(1));
            piece.value = self.values.get(index).copied().unwrap_or(piece.id.number);
        }
    }

    fn step(&mut self, event: &Event, id: PieceId, seen: SeenPiece) {
        let on_floor = self.rules.game == Game::Floor;
        self.in_half(event, |half| {
            let Some(piece) = half.pieces.iter_mut().find(|piece| piece.id == id) else { return };
            (piece.centre, piece.diameter, piece.sigma, piece.on_board) =
                (seen.centre, seen.diameter, seen.sigma, true);
            piece.trail.push(seen.centre);
            if on_floor && half.turn.is_made_up_for(id, event, &half.pieces) {
                return;
            }
            half.turn.step(id, event);
            if id.side == Side::Pursuer {
                half.just_freed.clear();
            }
        });
    }

    fn capture(&mut self, event: &Event, cause: Option<&Event>, id: PieceId) {
        let on_floor = self.rules.game == Game::Floor;
        self.change(event, id, |piece| piece.status = if on_floor { Status::Frozen } else { Status::Caught });
        self.in_half(event, |half| {
            let was_hidden = on_floor
                && cause.map_or(!event.by_players, |cause| match cause.kind {
                    EventKind::Step { piece, .. } => !half.turn.stepped.contains(&piece),
                    EventKind::Placed { .. } => !cause.by_players,
                    _ => matches!(cause.kind, EventKind::Asked { .. }),
                });
            let turn = if was_hidden { half.turn.pursuit_after(event.since) } else { half.turn.pursuits.len() };
            half.last_capture = half.last_capture.max(Some(turn as u32));
        });
        self.close(Question::Frozen { piece: id }, event);
    }

    fn place(&mut self, event: &Event, id: PieceId, at: Point) {
        let unmeasured = self.rules.diameter(id.side);
        self.in_half(event, |half| {
            if let Some(piece) = half.pieces.iter_mut().find(|piece| piece.id == id) {
                (piece.centre, piece.on_board) = (at, true);
                if piece.status == Status::Removed {
                    piece.status = if piece.reached[2] { Status::Home } else { Status::Running };
                }
                if !half.turn.opened {
                    piece.trail.clear();
                }
                piece.trail.push(at);
                half.turn.recent.retain(|&(stepped, _)| stepped != id || event.by_players);
            } else {
                let fellow = half.pieces.iter().find(|piece| piece.id.side == id.side);
                let (diameter, sigma) = fellow.map_or((unmeasured, 0.0), |piece| (piece.diameter, piece.sigma));
                half.pieces.push(Piece::new(id, at, diameter, sigma));
            }
        });
        self.give_values();
    }

    fn in_half(&mut self, event: &Event, change: impl FnOnce(&mut Half)) {
        if let Some(half) = self.halves.get_mut(usize::from(event.half == 2)) {
            change(half);
        }
    }

    fn change(&mut self, event: &Event, id: PieceId, change: impl FnOnce(&mut Piece)) {
        self.in_half(event, |half| {
            if let Some(piece) = half.pieces.iter_mut().find(|piece| piece.id == id) {
                change(piece);
            }
        });
    }
}
