use super::explain::{Fit, Move};
use crate::umpire::Umpire;
use crate::{Piece, Side};

/// The pieces, their likely moves and the record, at one moment.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub position: &'a [Piece],
    pub moves: &'a [Move],
    pub umpire: &'a Umpire,
}

impl Moment<'_> {
    pub fn move_of(&self, index: usize) -> Option<&Move> {
        self.moves.iter().find(|candidate| candidate.index == index)
    }

    pub fn side(&self, candidate: &Move) -> Side {
        self.position[candidate.index].id.side
    }

    pub fn in_pursuers_reach(&self, piece: &Piece) -> bool {
        let rules = self.umpire.rules();
        let reaches = |pursuer: &Piece| {
            pursuer.id.side == Side::Pursuer
                && pursuer.gap_to(piece) <= pursuer.diameter + rules.step_tolerance + rules.contact_tolerance
        };
        piece.id.side == Side::Fugitive && self.position.iter().any(reaches)
    }

    /// Whether a move ends at the piece's own edge, from well away.
    pub fn returns_to_edge(&self, candidate: &Move) -> bool {
        let piece = &self.position[candidate.index];
        let at_edge = |place| self.umpire.rules().size.ahead_of_edge(piece.id.side, place) < 1.5 * piece.diameter;
        candidate.fit == Fit::Far && at_edge(candidate.to.centre) && !at_edge(piece.centre)
    }
}

/// A piece as it would stand after a move.
pub(super) fn moved(piece: &Piece, candidate: &Move) -> Piece {
    candidate.to.under(piece)
}
