//! What happened, as a sentence to read and as a call to hear.

use sonor_core::{Claim, DecidedBy, Event, EventKind, Fault, Game, Outcome, PieceId, Question, Side, State};

use super::{Words, numeral};

/// The part of a message's key that names a fault.
fn fault_key(reason: Fault) -> &'static str {
    match reason {
        Fault::TooLong => "too-long",
        Fault::TooShort => "too-short",
        Fault::OutOfTurn => "out-of-turn",
        Fault::OffBoard => "off-board",
        Fault::OutOfPlay => "out-of-play",
        Fault::WronglyRemoved => "wrongly-removed",
    }
}

/// The name of whoever plays `side` in `half`.
fn player<'a>(side: Side, half: u8, state: &State, names: &'a [String; 2]) -> &'a str {
    &names[(state.fleeing_in(half) + usize::from(side == Side::Pursuer)) % 2]
}

impl Words {
    /// One plain sentence for any event. `names` are those of player 0 and player 1.
    pub fn event(&self, event: &Event, state: &State, names: &[String; 2]) -> String {
        let name = |side| player(side, event.half, state, names).into();
        let about = |key: &str, piece| self.about(key, piece);
        match event.kind {
            EventKind::Start { .. } => self.with(
                "event-start",
                &[("half", event.half.into()), ("fugitive", name(Side::Fugitive)), ("pursuer", name(Side::Pursuer))],
            ),
            EventKind::Hint { piece, .. } => about("event-hint", piece),
            EventKind::Step { piece, .. } => about("event-step", piece),
            EventKind::Fault { piece, reason, .. } => about(&format!("event-{}", fault_key(reason)), piece),
            EventKind::TakeBack { piece, .. } => about("event-take-back", piece),
            EventKind::Nudge { piece, .. } => about("event-nudge", piece),
            EventKind::Line { piece, line, points, .. } => {
                let (value, piece) = (value(piece, event.half, state), self.piece_in_sentence(piece));
                let points = value.unwrap_or(points).into();
                self.sentence(
                    "event-line",
                    &[("piece", piece.into()), ("line", numeral(line).into()), ("points", points)],
                )
            }
            EventKind::Capture { piece, .. } if state.rules.game == Game::Floor => about("event-frozen", piece),
            EventKind::Capture { piece, .. } => about("event-capture", piece),
            EventKind::Freed { piece, .. } => about("event-freed", piece),
            EventKind::NearMiss { claim, .. } => self.near_miss(claim),
            EventKind::Lifted { piece } => about("event-lifted", piece),
            EventKind::Pass { side, excuses: None } => self.with("event-pass", &[("name", name(side))]),
            EventKind::Pass { side, .. } => self.with("event-pass-late", &[("name", name(side))]),
            EventKind::HalfEnd { points, agreed } => self.with(
                match (event.cause, agreed) {
                    (Some(_), _) => "event-half-corrected",
                    (None, true) => "event-half-agreed",
                    (None, false) => "event-half-end",
                },
                &[("half", event.half.into()), ("name", name(Side::Fugitive)), ("points", points.into())],
            ),
            EventKind::Reopened => self.get("event-reopened"),
            EventKind::Result(outcome) => self.outcome(&outcome, state, names),
            EventKind::Upheld { .. } => self.get("event-upheld"),
            EventKind::Overruled { .. } => self.get("event-overruled"),
            EventKind::Undone { .. } => self.get(if event.by_players { "event-undone" } else { "event-withdrawn" }),
            EventKind::Placed { piece, .. } => {
                about(if event.by_players { "event-corrected" } else { "event-placed" }, piece)
            }
            EventKind::Removed { piece } => about("event-removed", piece),
            EventKind::Roles { first } => self.with("event-roles", &[("name", names[first % 2].as_str().into())]),
            EventKind::Values { ref values } => {
                let values: Vec<String> = values.iter().map(u8::to_string).collect();
                self.with("event-values", &[("values", values.join(", ").into())])
            }
            EventKind::Lots { side: Side::Fugitive } => self.get("event-lots-fugitives"),
            EventKind::Lots { side: Side::Pursuer } => self.get("event-lots-pursuers"),
            EventKind::Advised { side } => self.with("event-advised", &[("name", name(side))]),
            EventKind::SightLost => self.get("event-sight-lost"),
            EventKind::SightRegained => self.get("event-sight-regained"),
            EventKind::Asked { question, .. } => self.question(question),
            EventKind::Answered { yes, .. } => self.get(if yes { "event-yes" } else { "event-no" }),
        }
    }

    /// What the referee asks.
    pub fn question(&self, question: Question) -> String {
        match question {
            Question::Position => self.get("question-position"),
            Question::Caught { piece } => self.about("question-caught", piece),
            Question::Home { piece } => self.about("question-home", piece),
            Question::Reached { piece, line } => self.about_line("question-reached", piece, line),
            Question::Frozen { piece } => self.about("question-frozen", piece),
        }
    }

    /// A question that is still open, which may be left over from the first half.
    pub fn open_question(&self, question: Question, asked: Option<&Event>, state: &State) -> String {
        let question = self.question(question);
        if asked.is_some_and(|asked| asked.half < state.half()) {
            self.with("question-first-half", &[("question", question.into())])
        } else {
            question
        }
    }

    fn about(&self, key: &str, piece: PieceId) -> String {
        self.sentence(key, &[("piece", self.piece_in_sentence(piece).into())])
    }

    fn about_line(&self, key: &str, piece: PieceId, line: u8) -> String {
        self.sentence(key, &[("piece", self.piece_in_sentence(piece).into()), ("line", numeral(line).into())])
    }

    fn near_miss(&self, claim: Claim) -> String {
        match claim {
            Claim::Capture { piece } => self.about("event-near-capture", piece),
            Claim::Freed { piece } => self.about("event-near-freed", piece),
            Claim::Fault { piece, .. } => self.about("event-near-edge", piece),
            Claim::Line { piece, line } => self.about_line("event-near-line", piece, line),
        }
    }

    /// A few words to say aloud, for the events that players who watch the board need to hear of.
    pub fn call(&self, event: &Event, state: &State, names: &[String; 2]) -> Option<String> {
        let call = match event.kind {
            EventKind::Start { .. } => self.with("call-start", &[("half", event.half.into())]),
            EventKind::Fault { reason, .. } => self.get(&format!("call-{}", fault_key(reason))),
            EventKind::TakeBack { .. } => self.get("call-take-back"),
            EventKind::Line { line, .. } => self.with("call-line", &[("line", line.into())]),
            EventKind::Capture { .. } if state.rules.game == Game::Floor => self.get("call-frozen"),
            EventKind::Capture { .. } => self.get("call-capture"),
            EventKind::Freed { .. } => self.get("call-freed"),
            EventKind::NearMiss { claim: Claim::Capture { .. }, .. } => self.get("call-near-capture"),
            EventKind::NearMiss { claim: Claim::Line { .. } | Claim::Freed { .. }, .. } => self.get("call-not-quite"),
            EventKind::HalfEnd { .. } if event.cause.is_some() => self.event(event, state, names),
            EventKind::HalfEnd { points, .. } => self.with("call-half-end", &[("points", points.into())]),
            EventKind::Result(outcome) => self.winner(&outcome, state, names),
            EventKind::SightLost | EventKind::Asked { .. } | EventKind::Pass { .. } => self.event(event, state, names),
            _ => return None,
        };
        Some(if event.is_close() { format!("{call} {}", self.get("call-close")) } else { call })
    }

    fn winner(&self, outcome: &Outcome, state: &State, names: &[String; 2]) -> String {
        let [first, second] = outcome.points();
        let score = [("more", first.max(second).into()), ("fewer", first.min(second).into())];
        let name = outcome.winner.map(|half| ("name", player(Side::Fugitive, half, state, names).into()));
        let key = match outcome.decided_by {
            DecidedBy::Points => "result-win",
            DecidedBy::Draw => "result-draw",
            _ => "result-win-tie",
        };
        self.with(key, &[&score, name.as_slice()].concat())
    }

    /// Who won, and by which tie-break if it took one.
    pub fn outcome(&self, outcome: &Outcome, state: &State, names: &[String; 2]) -> String {
        let [won, lost] = if outcome.winner == Some(2) { [1, 0] } else { [0, 1] }.map(|half| outcome.halves[half]);
        let at_line = |line: u8| {
            let [more, fewer] = [won, lost].map(|half| half.reached[usize::from(line - 1)]);
            self.with(
                "result-by-line",
                &[("line", numeral(line).into()), ("more", more.into()), ("fewer", fewer.into())],
            )
        };
        // The winner pursued in the half in which the loser fled.
        let reason = match (outcome.decided_by, lost.last_capture, won.last_capture) {
            (DecidedBy::Points, ..) => return self.winner(outcome, state, names),
            (DecidedBy::ThirdLine, ..) => at_line(3),
            (DecidedBy::SecondLine, ..) => at_line(2),
            (DecidedBy::SoonerCapture, Some(sooner), Some(later)) => {
                self.with("result-by-capture", &[("sooner", sooner.into()), ("later", later.into())])
            }
            (DecidedBy::SoonerCapture, ..) => self.get("result-by-only-capture"),
            (DecidedBy::Draw, ..) => self.get("result-level"),
        };
        format!("{} {reason}", self.winner(outcome, state, names))
    }
}

/// A fugitive's value as it now stands, since the players may assign it after the first point.
pub(crate) fn value(piece: PieceId, half: u8, state: &State) -> Option<u32> {
    let half = state.halves.get(usize::from(half == 2)).filter(|_| state.rules.valued)?;
    half.pieces.iter().find(|known| known.id == piece).map(|piece| piece.value.into())
}
