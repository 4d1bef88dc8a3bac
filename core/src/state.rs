use crate::turn::Turn;
use crate::{EventId, Field, Outcome, Piece, PieceId, Point, Question, Ruleset, Side, Standing, Tally};

/// How far a match has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The first half hasn't started.
    SettingUp,
    /// A half is being played.
    Playing,
    /// The first half is over and the second hasn't started.
    HalfTime,
    /// Both halves are over.
    Over,
}

/// One half, as far as it has been played.
#[derive(Clone, Debug, PartialEq)]
pub struct Half {
    /// The field as measured at its start.
    pub field: Field,
    /// The fugitives, then the pursuers, then any that were added.
    pub pieces: Vec<Piece>,
    /// Whether it has ended.
    pub over: bool,
    pub(crate) turn: Turn,
    pub(crate) last_capture: Option<u32>,
    /// Freed since the pursuer last stepped, and so not to be caught yet.
    pub(crate) just_freed: Vec<PieceId>,
}

impl Half {
    /// What the fugitives have achieved so far.
    pub fn tally(&self) -> Tally {
        let reached = [0, 1, 2].map(|line| self.pieces.iter().filter(|piece| piece.reached[line]).count() as u32);
        Tally { points: self.pieces.iter().map(Piece::points).sum(), reached, last_capture: self.last_capture }
    }
}

/// A match at one moment: all that follows from its events up to then. See [`State::of`].
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// The rules that it is played by.
    pub rules: Ruleset,
    /// The halves that have started.
    pub halves: Vec<Half>,
    /// The standing of each event.
    pub standings: Vec<Standing>,
    /// The questions that have no answer yet, each with its event.
    pub questions: Vec<(EventId, Question)>,
    /// Whether the referee has said that it can't see.
    pub sight_lost: bool,
    pub(crate) first_to_flee: usize,
    pub(crate) values: Vec<u8>,
    /// Drawn for the half that is about to start.
    pub(crate) lots: Option<Side>,
    /// Each time that the end of a half or the result was said.
    pub(crate) endings: Vec<EventId>,
}

impl State {
    /// How far the match has come.
    pub fn phase(&self) -> Phase {
        match self.halves.as_slice() {
            [] => Phase::SettingUp,
            [.., last] if !last.over => Phase::Playing,
            [_] => Phase::HalfTime,
            _ => Phase::Over,
        }
    }

    /// The half that is being played or was played last: 1 or 2.
    pub fn half(&self) -> u8 {
        self.halves.len().clamp(1, 2) as u8
    }

    /// The field of that half, or the rules' own before the start.
    pub fn field(&self) -> Field {
        self.halves.last().map_or_else(|| self.rules.field(), |half| half.field)
    }

    /// The pieces of that half, whatever has become of them.
    pub fn pieces(&self) -> &[Piece] {
        self.halves.last().map_or(&[], |half| &half.pieces)
    }

    /// One of them.
    pub fn piece(&self, id: PieceId) -> Option<&Piece> {
        self.pieces().iter().find(|piece| piece.id == id)
    }

    /// Those of a side that still play.
    pub fn running(&self, side: Side) -> impl Iterator<Item = &Piece> {
        self.pieces().iter().filter(move |piece| piece.id.side == side && piece.is_running())
    }

    /// Whose step is awaited: the side in its turn until all its pieces have stepped, then the other.
    ///
    /// `None` between halves, and at the start of a floor game without lots.
    pub fn turn(&self) -> Option<Side> {
        let turn = self.open_turn()?;
        let side = turn.side?;
        Some(if self.running(side).all(|piece| turn.stepped.contains(&piece.id)) { side.other() } else { side })
    }

    /// The pieces of that side which have still to step.
    pub fn to_step(&self) -> Vec<PieceId> {
        let awaited = self.turn().into_iter().flat_map(|side| self.running(side));
        awaited.map(|piece| piece.id).filter(|&id| self.may_step(id)).collect()
    }

    /// Whether a piece may step now without a fault. A side may begin while the other has pieces still to step.
    pub fn may_step(&self, id: PieceId) -> bool {
        self.piece(id).is_some_and(Piece::is_running) && self.open_turn().is_some_and(|turn| turn.allows(id))
    }

    /// The fugitives' points in the first half and the second.
    pub fn points(&self) -> [u32; 2] {
        self.tallies().map(|tally| tally.points)
    }

    /// Which player, 0 or 1, flees in `half` (1 or 2). It is player 0 first unless the roles were corrected.
    pub fn fleeing_in(&self, half: u8) -> usize {
        (self.first_to_flee + usize::from(half == 2)) % 2
    }

    /// Which player has `side` in the present half.
    pub fn player_of(&self, side: Side) -> usize {
        (self.fleeing_in(self.half()) + usize::from(side == Side::Pursuer)) % 2
    }

    /// The points of player 0 and player 1.
    pub fn points_by_player(&self) -> [u32; 2] {
        let points = self.points();
        [points[self.fleeing_in(1)], points[self.fleeing_in(2)]]
    }

    /// The result, once the match is over.
    pub fn outcome(&self) -> Option<Outcome> {
        (self.phase() == Phase::Over).then(|| Outcome::of(self.tallies()))
    }

    /// For the learner's aid: the running fugitives that a pursuer could catch with one exact step.
    pub fn within_reach(&self) -> Vec<PieceId> {
        let reaches = |pursuer: &Piece, fugitive: &Piece| {
            pursuer.gap_to(fugitive) <= pursuer.diameter + self.rules.contact_tolerance
        };
        let in_reach = |fugitive: &&Piece| self.running(Side::Pursuer).any(|pursuer| reaches(pursuer, fugitive));
        self.running(Side::Fugitive).filter(in_reach).map(|piece| piece.id).collect()
    }

    /// For the learner's aid: whether a piece centred `at` would be on the field.
    ///
    /// A piece may step to every such place on the circle whose radius is its diameter.
    pub fn fits(&self, piece: &Piece, at: Point) -> bool {
        self.field().size.beyond(at) + piece.radius() <= self.rules.step_tolerance
    }

    pub(crate) fn open_turn(&self) -> Option<&Turn> {
        self.halves.last().filter(|half| !half.over).map(|half| &half.turn)
    }

    fn tallies(&self) -> [Tally; 2] {
        [0, 1].map(|index| self.halves.get(index).map(Half::tally).unwrap_or_default())
    }
}
