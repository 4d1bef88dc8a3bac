use sonor_core::{Game, Position, Side, State, Tally};

/// Who makes the steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Hand {
    /// A program or a tap, which puts a piece exactly where it is meant to go.
    Steady,
    /// A child, on a real board.
    Shaky,
}

impl Hand {
    /// The radians by which a step may well stray: 7° is 2.4 mm for a fugitive, and 5 mm for the pursuer.
    pub(crate) fn shake(self) -> f64 {
        if self == Self::Shaky { 0.12 } else { 0.0 }
    }
}

/// A turn of the table game that is to be played, and all that bears on it.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Situation {
    pub(crate) position: Position,
    /// In the second half, what there is to beat.
    pub(crate) first_half: Option<Tally>,
    pub(crate) hand: Hand,
}

impl Situation {
    /// The turn that is awaited in a lone position. `None` in the floor game, and once the half is over.
    pub fn new(position: &Position, hand: Hand) -> Option<Self> {
        let is_playable =
            position.game() == Game::Table && Side::BOTH.iter().all(|&side| position.running(side).next().is_some());
        let side = position.turn().filter(|_| is_playable)?;
        Some(Self { position: *position, first_half: None, hand }.for_side(side))
    }

    /// The turn that is awaited in a match.
    pub fn in_match(state: &State, hand: Hand) -> Option<Self> {
        let first_half = state.halves.first().filter(|_| state.half() == 2).map(sonor_core::Half::tally);
        Some(Self { first_half, ..Self::new(&Position::of(state)?, hand)? })
    }

    /// The same, with the other side's turn ended if it is not yet the turn of `side`.
    pub fn for_side(mut self, side: Side) -> Self {
        self.position.give_turn(side);
        self
    }

    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Whose turn it is.
    pub fn side(&self) -> Side {
        self.position.turn().unwrap_or(Side::Fugitive)
    }
}
