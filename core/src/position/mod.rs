//! The rules as a value: what a step earns, and which steps can be made.

mod pitch;
mod setting;
mod token;

use pitch::Pitch;
pub use setting::Unplayable;
pub use token::{Effects, Illegal, Step, Token};

use crate::{Field, Game, Measurement, PieceId, Point, Ruleset, Side, Status, Tally};

const MOST_PIECES: usize = (Ruleset::MAX_FUGITIVES + Ruleset::MAX_PURSUERS) as usize;

/// A half at one moment, with no past and no doubt: the field, the pieces and whose turn it is.
///
/// ```
/// use sonor_core::{PieceId, Point, Position, Ruleset, Step};
///
/// let start = Position::opening(&Ruleset::default());
/// let (next, effects) = start.play(Step { piece: PieceId::fugitive(1), to: Point::new(3.0, 3.0) })?;
/// assert_eq!((next.to_step().count(), effects.caught().count()), (4, 0));
/// # Ok::<(), sonor_core::Illegal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Position {
    pitch: Pitch,
    /// The fugitives, then the pursuers, then unused room.
    tokens: [Token; MOST_PIECES],
    fugitives: usize,
    count: usize,
    /// Whose turn was begun last. Nobody's at the start of a floor game without lots.
    side: Option<Side>,
    opened: bool,
    /// The pursuer's turns so far, passes included.
    pursuits: u32,
    last_capture: Option<u32>,
}

impl Position {
    /// The field.
    #[inline]
    pub fn field(&self) -> &Field {
        &self.pitch.field
    }

    /// Table or floor.
    pub fn game(&self) -> Game {
        self.pitch.game
    }

    /// All the pieces, whatever has become of them. A piece's place in this list is its slot, and never changes.
    #[inline]
    pub fn tokens(&self) -> &[Token] {
        &self.tokens[..self.count]
    }

    /// One of them.
    pub fn token(&self, id: PieceId) -> Option<&Token> {
        self.tokens().iter().find(|token| token.id == id)
    }

    /// The slot of a piece.
    pub fn slot(&self, id: PieceId) -> Option<usize> {
        self.tokens().iter().position(|token| token.id == id)
    }

    /// The slots of a side.
    #[inline]
    pub fn slots(&self, side: Side) -> std::ops::Range<usize> {
        if side == Side::Fugitive { 0..self.fugitives } else { self.fugitives..self.count }
    }

    /// The pieces of a side that still play.
    #[inline]
    pub fn running(&self, side: Side) -> impl Iterator<Item = &Token> {
        self.tokens[self.slots(side)].iter().filter(|token| token.is_running())
    }

    /// Whether no fugitive is still running.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.running(Side::Fugitive).next().is_none()
    }

    /// Whose step is awaited: the side in its turn until all its pieces have stepped, then the other.
    pub fn turn(&self) -> Option<Side> {
        self.side.map(|side| if self.running(side).all(|token| token.stepped) { side.other() } else { side })
    }

    /// The pieces of that side which have still to step.
    pub fn to_step(&self) -> impl Iterator<Item = &Token> {
        self.turn().into_iter().flat_map(|side| self.running(side)).filter(|token| self.may_step(token))
    }

    /// Whether a piece may step now. A side may begin while the other has pieces still to step.
    #[inline]
    pub fn may_step(&self, token: &Token) -> bool {
        token.is_running() && !token.stepped && (self.opened || self.side.is_none_or(|side| side == token.id.side))
    }

    /// What the fugitives have achieved so far.
    pub fn tally(&self) -> Tally {
        let reached = [0, 1, 2].map(|line| self.tokens().iter().filter(|token| token.reached[line]).count() as u32);
        Tally { points: self.tokens().iter().map(Token::points).sum(), reached, last_capture: self.last_capture }
    }

    /// The distance between their centres at which two pieces touch.
    #[inline]
    pub fn touching_distance(&self, a: &Token, b: &Token) -> f64 {
        a.radius() + b.radius() + self.pitch.contact_tolerance + Measurement::ROUNDING
    }

    /// The y at which a fugitive that runs straight on reaches `line` (0, 1 or 2), give or take the line's slant.
    #[inline]
    pub fn threshold(&self, token: &Token, line: usize) -> f64 {
        self.pitch.threshold(token, line)
    }

    /// The position after a step, and what the step did. Or why it breaks the rules.
    pub fn play(&self, step: Step) -> Result<(Self, Effects), Illegal> {
        let slot = self.slot(step.piece).filter(|&slot| self.tokens[slot].is_running()).ok_or(Illegal::OutOfPlay)?;
        let token = &self.tokens[slot];
        if !self.may_step(token) {
            return Err(Illegal::OutOfTurn);
        }
        let error = (token.centre.distance(step.to) - token.diameter).abs();
        if error.is_nan() || error > self.pitch.step_tolerance + Measurement::ROUNDING {
            return Err(Illegal::Length);
        }
        self.check_room(token, step.to)?;
        let mut next = *self;
        let effects = next.play_unchecked(slot, step.to);
        Ok((next, effects))
    }

    /// Whether there is room for a piece at a place: on the field, and not in another of its side that still runs.
    pub fn check_room(&self, token: &Token, at: Point) -> Result<(), Illegal> {
        if !at.is_finite() || !self.pitch.holds(at, token.radius()) {
            return Err(Illegal::OffBoard);
        }
        let is_in_the_way = |other: &&Token| {
            let overlap = token.radius() + other.radius() - at.distance(other.centre);
            other.id != token.id && overlap > self.pitch.contact_tolerance
        };
        self.running(token.id.side).find(is_in_the_way).map_or(Ok(()), |other| Err(Illegal::Into(other.id)))
    }

    /// Lets a running piece's step stand, whatever its faults, as the table does.
    #[inline]
    pub fn play_unchecked(&mut self, slot: usize, to: Point) -> Effects {
        let Token { id, stepped, .. } = self.tokens[slot];
        let goes_on = self.side == Some(id.side);
        // A side that steps straight after its own pass has thought again, and its turn is already counted.
        let thought_again = !goes_on && self.opened && !self.anyone_stepped();
        if !goes_on || stepped {
            self.begin(id.side);
        }
        if id.side == Side::Pursuer {
            self.pursuits += u32::from(!thought_again && !self.anyone_stepped());
            self.tokens[..self.fugitives].iter_mut().for_each(|token| token.just_freed = false);
        }
        (self.opened, self.tokens[slot].stepped) = (true, true);
        self.arrive(slot, to)
    }

    /// Ends the other side's turn, if it is in one. With none of its pieces stepped, that is a pass.
    #[inline]
    pub fn give_turn(&mut self, side: Side) {
        if self.side != Some(side) {
            self.pursuits += u32::from(self.side == Some(Side::Pursuer) && !self.anyone_stepped());
            self.opened |= self.side.is_some();
            self.begin(side);
        }
    }

    /// What a running piece earns by coming to a place: lines, then freeing, then captures.
    #[inline]
    pub(crate) fn arrive(&mut self, slot: usize, at: Point) -> Effects {
        self.tokens[slot].centre = at;
        let (token, mut effects) = (self.tokens[slot], Effects::default());
        if token.id.side == Side::Pursuer {
            for other in 0..self.fugitives {
                if self.tokens[other].is_running() && self.touch(&token, &self.tokens[other]) {
                    self.catch(other, &mut effects);
                }
            }
            return effects;
        }
        for line in (0..3).filter(|&line| !token.reached[line]) {
            if !self.pitch.has_reached(&token, line) {
                break;
            }
            (self.tokens[slot].reached[line], effects.lines[line]) = (true, true);
        }
        if effects.lines[2] {
            self.tokens[slot].status = Status::Home;
            return effects;
        }
        for other in 0..if self.pitch.game == Game::Floor { self.fugitives } else { 0 } {
            if self.tokens[other].status == Status::Frozen && self.touch(&token, &self.tokens[other]) {
                (self.tokens[other].status, self.tokens[other].just_freed) = (Status::Running, true);
                effects.freed |= 1 << other;
            }
        }
        if !token.just_freed && self.running(Side::Pursuer).any(|pursuer| self.touch(&token, pursuer)) {
            self.catch(slot, &mut effects);
        }
        effects
    }

    #[inline]
    fn catch(&mut self, slot: usize, effects: &mut Effects) {
        self.tokens[slot].status = if self.pitch.game == Game::Floor { Status::Frozen } else { Status::Caught };
        self.last_capture = self.last_capture.max(Some(self.pursuits));
        effects.caught |= 1 << slot;
    }

    #[inline]
    fn touch(&self, a: &Token, b: &Token) -> bool {
        let way = a.centre - b.centre;
        way.x * way.x + way.y * way.y <= self.touching_distance(a, b).powi(2)
    }

    #[inline]
    fn anyone_stepped(&self) -> bool {
        self.side.is_some_and(|side| self.tokens[self.slots(side)].iter().any(|token| token.stepped))
    }

    #[inline]
    fn begin(&mut self, side: Side) {
        self.side = Some(side);
        self.tokens[..self.count].iter_mut().for_each(|token| token.stepped = false);
    }
}
