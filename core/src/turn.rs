use crate::{Event, EventId, Piece, PieceId, Side};

/// Seconds from the first step of a turn on the floor to its last, as all step together.
const ONE_TURN: f64 = 2.0;

/// The turn that is being played. It lasts until the other side steps or passes, or a piece steps again.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Turn {
    /// Whose it is. Nobody's at the start of a floor game for which no lots were drawn.
    pub side: Option<Side>,
    /// The pieces that have stepped in it.
    pub stepped: Vec<PieceId>,
    /// Whether the half has been opened, by a step or a pass.
    pub opened: bool,
    /// When each of the pursuer's turns so far began, passes included.
    pub pursuits: Vec<f64>,
    /// The steps that can still be taken back, oldest first.
    pub recent: Vec<(PieceId, EventId)>,
    /// The fault with which this turn began, and which a pass would excuse.
    pub begun_by_fault: Option<EventId>,
    /// On the floor: the children with no step on record in their side's last turn, and when that ended.
    owing: Vec<(PieceId, f64)>,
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

    /// Whether a child's step came into view late, and belongs to a turn that is over. It then leaves this one alone.
    pub fn is_made_up_for(&mut self, piece: PieceId, step: &Event, pieces: &[Piece]) -> bool {
        let is_late = self.owing.iter().any(|&(owing, ended)| owing == piece && step.since < ended - ONE_TURN);
        self.owing.retain(|&(owing, _)| owing != piece);
        if !is_late && !self.stepped.is_empty() && self.side != Some(piece.side) {
            let idle = pieces.iter().filter(|other| other.id.side != piece.side && !self.stepped.contains(&other.id));
            self.owing.retain(|&(owing, _)| owing.side == piece.side);
            self.owing.extend(idle.filter(|other| other.is_running()).map(|other| (other.id, step.time)));
        }
        is_late
    }

    pub fn step(&mut self, piece: PieceId, event: &Event) {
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
            self.pursuits.push(event.time);
        }
        self.opened = true;
        self.stepped.push(piece);
        self.recent.push((piece, event.id));
    }

    /// Which of the pursuer's turns made a capture that wasn't seen: the first that wasn't over `since` that time.
    pub fn pursuit_after(&self, since: f64) -> usize {
        self.pursuits.iter().filter(|&&began| began < since - ONE_TURN).count() + 1
    }

    /// `late` when the next turn has begun already.
    pub fn pass(&mut self, side: Side, late: bool, time: f64) {
        self.pursuits.extend((side == Side::Pursuer).then_some(time));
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
