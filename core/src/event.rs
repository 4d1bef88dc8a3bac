use serde::{Deserialize, Serialize};

use crate::{Field, Measurement, Outcome, PieceId, Point, SeenPiece, Side};

/// An event's place in its match's list, from 0. An event numbered 0 therefore begins a new match.
pub type EventId = usize;

/// One entry in the record of a match. Entries are only ever added: a later one may set an earlier one aside.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// Its place in the list.
    pub id: EventId,
    /// When the referee said it, in seconds on the source's clock.
    pub time: f64,
    /// When things were last seen as they were before: the moment for a "before" picture.
    pub since: f64,
    /// 1 or 2.
    pub half: u8,
    /// The event that this one follows from, and falls with: for a capture, the step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<EventId>,
    /// Whether the players decided it, and not the referee.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_players: bool,
    /// What happened.
    pub kind: EventKind,
    /// The length that it rests on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub measurement: Option<Measurement>,
}

impl Event {
    /// Whether it is a close call, at which the players are invited to look.
    pub fn is_close(&self) -> bool {
        !self.by_players && self.measurement.as_ref().is_some_and(Measurement::is_close)
    }

    /// Whether it belongs to one start of its half, and falls when that half is begun again.
    pub(crate) fn is_play(&self) -> bool {
        use EventKind::{HalfEnd, Hint, Lifted, Nudge, Pass, Placed, Removed, Reopened, Start};
        self.is_ruling()
            || matches!(
                self.kind,
                Start { .. }
                    | Hint { .. }
                    | Nudge { .. }
                    | Lifted { .. }
                    | Pass { .. }
                    | HalfEnd { .. }
                    | Reopened
                    | Placed { .. }
                    | Removed { .. }
            )
    }

    /// Whether the players can uphold or overrule it.
    pub fn is_ruling(&self) -> bool {
        use EventKind::{Capture, Fault, Freed, Line, NearMiss, Step, TakeBack};
        matches!(
            self.kind,
            Step { .. }
                | Fault { .. }
                | TakeBack { .. }
                | Line { .. }
                | Capture { .. }
                | Freed { .. }
                | NearMiss { .. }
        )
    }
}

/// What can happen in a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum EventKind {
    /// A half begins, or begins again, with the pieces numbered in this order.
    Start { field: Field, fugitives: Vec<SeenPiece>, pursuers: Vec<SeenPiece> },
    /// A piece starts further from its own edge than it should. No fault.
    Hint { piece: PieceId, at: Point },
    /// A piece has stepped, rightly or not. `diameter` and `sigma` are the piece's, as now known.
    Step { piece: PieceId, from: Point, to: Point, diameter: f64, sigma: f64 },
    /// A rule was broken by the piece that ended, or last stood, `at`.
    Fault { piece: PieceId, reason: Fault, at: Point },
    /// A piece went back to where `step` began, which undoes it.
    TakeBack { piece: PieceId, from: Point, to: Point, step: EventId },
    /// A piece shifted too little for a step.
    Nudge { piece: PieceId, from: Point, to: Point },
    /// A fugitive has reached `line` (1, 2 or 3) and earns `points`.
    Line { piece: PieceId, line: u8, at: Point, points: u32 },
    /// The fugitive that stood `at` is caught. In the floor game it is frozen.
    Capture { piece: PieceId, by: PieceId, at: Point },
    /// A frozen fugitive runs again.
    Freed { piece: PieceId, by: PieceId, at: Point },
    /// Not called, but only just. Overruling it makes the call.
    NearMiss { claim: Claim, at: Point },
    /// A caught or home fugitive was taken off the board.
    Lifted { piece: PieceId },
    /// A side passed. Said after the next step, it `excuses` that step's fault.
    Pass { side: Side, excuses: Option<EventId> },
    /// The half is over with these points for the fugitives: by agreement if some were still running. It is said
    /// again, with the first as its cause, whenever a later decision changes the points.
    HalfEnd { points: u32, agreed: bool },
    /// The players' decision has left a fugitive running in a half that had ended.
    Reopened,
    /// The match is over. It is said again whenever a later decision changes it.
    Result(Outcome),
    /// The players agree with a ruling.
    Upheld { ruling: EventId },
    /// The players reject a ruling.
    Overruled { ruling: EventId },
    /// The players undid an event.
    Undone { ruling: EventId },
    /// A piece is now taken to stand `at`, without a step: corrected, added, or found again.
    Placed { piece: PieceId, at: Point },
    /// The players say that this piece isn't there.
    Removed { piece: PieceId },
    /// The players say who is fleeing: `first` is the one (0 or 1) who flees in the first half.
    Roles { first: usize },
    /// The fugitives' values, in the order of their numbers.
    Values { values: Vec<u8> },
    /// The lots say which side opens the half.
    Lots { side: Side },
    /// The player of this side asked the computer for a hint.
    Advised { side: Side },
    /// The board has been out of sight for a while.
    SightLost,
    /// It is in sight again.
    SightRegained,
    /// The referee isn't sure. Until it gets an answer, it goes on as if that were `assumed`.
    Asked { question: Question, assumed: bool },
    /// The players answered.
    Answered { question: EventId, yes: bool },
}

/// A way of breaking the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    /// The step was longer than the diameter by more than the step tolerance.
    TooLong,
    /// It was shorter by more than that.
    TooShort,
    /// A piece stepped twice in a turn, or the wrong side opened the half.
    OutOfTurn,
    /// A piece ended beyond the field's edge by more than the step tolerance.
    OffBoard,
    /// A caught or home fugitive stepped.
    OutOfPlay,
    /// A running piece was off the board as play went on.
    WronglyRemoved,
}

/// Something that could be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "call", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Claim {
    /// This fugitive is caught, by the nearest pursuer.
    Capture { piece: PieceId },
    /// This fugitive has reached `line` (1, 2 or 3).
    Line { piece: PieceId, line: u8 },
    /// This frozen fugitive is freed, by the nearest running one.
    Freed { piece: PieceId },
    /// This piece's last step was faulty.
    Fault { piece: PieceId, reason: Fault },
}

impl Claim {
    /// The piece that it is about.
    pub fn piece(self) -> PieceId {
        match self {
            Self::Capture { piece } | Self::Line { piece, .. } | Self::Freed { piece } | Self::Fault { piece, .. } => {
                piece
            }
        }
    }
}

/// What the referee may ask. Each takes yes or no.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "about", rename_all = "snake_case")]
pub enum Question {
    /// Are the pieces where the referee shows them? No withdraws the points that it gave on picking up the thread.
    Position,
    /// Was this fugitive caught while the referee couldn't see?
    Caught {
        /// The fugitive.
        piece: PieceId,
    },
    /// Did this fugitive get home while the referee couldn't see?
    Home {
        /// The fugitive.
        piece: PieceId,
    },
    /// Has this fugitive reached line I or II, out of the referee's sight?
    Reached {
        /// The fugitive.
        piece: PieceId,
        /// 1 or 2.
        line: u8,
    },
    /// Is this child frozen now? The answer freezes or frees it.
    Frozen {
        /// The fugitive.
        piece: PieceId,
    },
}

impl Question {
    /// What a yes amounts to.
    pub fn claim(self) -> Option<Claim> {
        match self {
            Self::Position => None,
            Self::Caught { piece } | Self::Frozen { piece } => Some(Claim::Capture { piece }),
            Self::Home { piece } => Some(Claim::Line { piece, line: 3 }),
            Self::Reached { piece, line } => Some(Claim::Line { piece, line }),
        }
    }

    pub(crate) fn about_line(piece: PieceId, line: u8) -> Self {
        if line == 3 { Self::Home { piece } } else { Self::Reached { piece, line } }
    }
}
