use crate::{Piece, PieceId, Point, Status};

/// A piece as the rules see it.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Token {
    /// Which it is.
    pub id: PieceId,
    /// Where it stands, or last stood.
    pub centre: Point,
    /// Its diameter, and so the length of its step.
    pub diameter: f64,
    /// Whether it still plays.
    pub status: Status,
    /// Whether it has reached lines I, II and III.
    pub reached: [bool; 3],
    /// What it earns at each line.
    pub value: u8,
    /// Whether it has stepped in the present turn.
    pub(super) stepped: bool,
    /// Freed since the pursuer last stepped, and so not to be caught yet.
    pub(super) just_freed: bool,
}

impl From<&Piece> for Token {
    fn from(&Piece { id, centre, diameter, status, reached, value, .. }: &Piece) -> Self {
        Self { id, centre, diameter, status, reached, value, stepped: false, just_freed: false }
    }
}

impl Token {
    /// Whether it still plays.
    #[inline]
    pub fn is_running(&self) -> bool {
        self.status == Status::Running
    }

    /// Half its diameter.
    #[inline]
    pub fn radius(&self) -> f64 {
        self.diameter / 2.0
    }

    /// How many lines it has reached.
    #[inline]
    pub fn lines(&self) -> usize {
        self.reached.iter().filter(|&&reached| reached).count()
    }

    /// The points that it has earned.
    #[inline]
    pub fn points(&self) -> u32 {
        self.lines() as u32 * u32::from(self.value)
    }
}

/// One piece going to one place.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Step {
    /// The piece.
    pub piece: PieceId,
    /// Where its centre ends.
    pub to: Point,
}

/// What a step did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    /// Whether the piece newly reached lines I, II and III.
    pub lines: [bool; 3],
    /// A bit for each slot.
    pub(super) caught: u16,
    pub(super) freed: u16,
}

impl Effects {
    /// The slots of the fugitives that were caught, the stepping one perhaps among them.
    pub fn caught(self) -> impl Iterator<Item = usize> {
        slots(self.caught)
    }

    /// The slots of those that were freed, in the floor game.
    pub fn freed(self) -> impl Iterator<Item = usize> {
        slots(self.freed)
    }
}

fn slots(bits: u16) -> impl Iterator<Item = usize> {
    (0..super::MOST_PIECES).filter(move |slot| bits & 1 << slot != 0)
}

/// Why a step breaks the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    /// There is no such piece, or it is caught or home.
    #[error("that piece is not in play")]
    OutOfPlay,
    /// It has stepped in this turn, or the other side opens the half.
    #[error("it is not that piece's turn")]
    OutOfTurn,
    /// The step differs from the diameter by more than the step tolerance.
    #[error("a step is as long as the piece is wide")]
    Length,
    /// The piece would end beyond the field's edge by more than the step tolerance.
    #[error("that place is not on the board")]
    OffBoard,
    /// This fugitive stands there.
    #[error("another fugitive stands there")]
    Into(PieceId),
}
