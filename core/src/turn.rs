use crate::{EventId, PieceId, Side};

/// The turn that is being played. It lasts until the other side steps or passes, or a piece steps again.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Turn {
    /// Whose it is. Nobody's at the start of a floor game for which no lots were drawn.
    pub side: Option<Side>,
    /// The pieces that have stepped in it.
    pub stepped: Vec<PieceId>,
    /// Whether the half has been opened, by a step or a pass.
    pub opened: bool,
    /// The pursuer's turns so far, passes included.
    pub pursuits: u32,
    /// The steps that can still be taken back, oldest first.
    pub recent: Vec<(PieceId, EventId)>,
    /// The fault with which this turn began, and which a pass would excuse.
    pub begun_by_fault: Option<EventId>,
}

impl Turn {
    pub fn first(side: Option<Side>) -> Self {
        Self { side, ..Self::default() }
    }

    /// Whether this piece may step now without a fault.
    pub fn allows(&self, piece: PieceId) -> bool {
        if self.opened { !self.stepped.contains(&piece) } else { self.side.is_none_or(|side| side == piece.side) }
    }

    /// Who would be passing, if the players said "pass" now.
    pub fn passer(&self) -> Side {
        let side = self.side.unwrap_or(Side::Fugitive);
        if self.stepped.is_empty() { side } else { side.other() }
    }

    pub fn step(&mut self, piece: PieceId, event: EventId) {
        let changes_side = self.side != Some(piece.side);
        // A side that steps straight after its own pass has thought again, and its turn is already counted.
        let thought_again = changes_side && self.opened && self.stepped.is_empty();
        if changes_side {
            self.recent.clear();
        }
        if changes_side || self.stepped.contains(&piece) {
            self.begin(piece.side);
        }
        if piece.side == Side::Pursuer && self.stepped.is_empty() && !thought_again {
            self.pursuits += 1;
        }
        self.opened = true;
        self.stepped.push(piece);
        self.recent.push((piece, event));
    }

    /// `late` when the next turn has begun already.
    pub fn pass(&mut self, side: Side, late: bool) {
        self.pursuits += u32::from(side == Side::Pursuer);
        self.opened = true;
        if late {
            let in_this_turn = self.recent.len().saturating_sub(self.stepped.len());
            self.recent.drain(..in_this_turn);
        } else {
            self.recent.clear();
            self.begin(side.other());
        }
    }

    fn begin(&mut self, side: Side) {
        self.side = Some(side);
        self.stepped.clear();
        self.begun_by_fault = None;
    }
}
