use crate::{Claim, EventId, PieceId, Point, Side};

/// What the players can tell the referee.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Decision {
    /// Begin the next half now, with the pieces here. [`Ruleset::opening`](crate::Ruleset::opening) has the usual places.
    Start { fugitives: Vec<Point>, pursuers: Vec<Point> },
    /// Without a camera: the piece steps exactly its diameter in the direction of `toward`.
    Step { piece: PieceId, toward: Point },
    /// The side that was to step next passes. It may be said before the other side's next step, or after it.
    Pass,
    /// Undo the last step, take-back, pass or decision of this half.
    Undo,
    /// End the half by agreement.
    EndHalf,
    /// Agree with a ruling, or restore one that was overruled.
    Uphold(EventId),
    /// Reject a ruling. A rejected step is a mere shift, unless it was a close call and legal: then it is a fault.
    Overrule(EventId),
    /// Call what the referee didn't.
    Call(Claim),
    /// A piece was misread, and stands here.
    Move { piece: PieceId, to: Point },
    /// A piece was missed, and stands here.
    Add { side: Side, at: Point },
    /// There is no such piece.
    Remove(PieceId),
    /// The other player is the one who is fleeing.
    SwapRoles,
    /// Answer what the referee [asked](crate::EventKind::Asked).
    Answer { question: EventId, yes: bool },
    /// Give valued fugitives their values, in the order of their numbers: each of 1, 2, … once.
    Values(Vec<u8>),
    /// The lots fell to this side, which opens the half.
    Lots(Side),
    /// The side that is to step takes a hint.
    Hint,
}

/// Why a decision can't be applied. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    /// It needs a half in play.
    #[error("no half is being played")]
    NotPlaying,
    /// It must come before the half's first step.
    #[error("the half is already under way")]
    UnderWay,
    /// Nothing in this half can be undone.
    #[error("there is nothing to undo")]
    NothingToUndo,
    /// The event is no ruling or open question, or has been set aside.
    #[error("that ruling or question no longer stands")]
    NoSuchRuling,
    /// The piece isn't in the game.
    #[error("there is no such piece")]
    NoSuchPiece,
    /// The call has been made already, or can't apply to that piece.
    #[error("that can't be called for this piece")]
    DoesNotApply,
    /// The place is nowhere near the field, or a step would end beyond its edge by more than the step tolerance.
    #[error("that place is not on the board")]
    OffBoard,
    /// A step would end in another piece of the same side.
    #[error("another piece is in the way")]
    Occupied,
    /// A side would have no piece, or more than the rules allow.
    #[error("a side would have too many pieces, or none")]
    PieceCount,
    /// The values aren't 1, 2, … once each, or the rules have no values.
    #[error("each value must be given to exactly one fugitive")]
    Values,
    /// The rules [allow none](crate::Ruleset::allows_hints).
    #[error("these rules allow no hints")]
    NoHints,
}
