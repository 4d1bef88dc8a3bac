//! Where positions come from: a match, the rules' own opening, or pieces that someone has set down.

use super::{MOST_PIECES, Pitch, Position, Token};
use crate::{Field, Half, Piece, PieceId, Point, Ruleset, Side, State, Status, Verdict};

/// Two solid pieces that overlap by more than this share of the smaller were not misread: they aren't there.
const MOST_OVERLAP: f64 = 0.25;
/// A piece narrower than this share of the field's length would need hundreds of turns to cross it.
const LEAST_DIAMETER: f64 = 0.01;

/// Why pieces make no position that could be played on from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unplayable {
    /// The side has no piece.
    #[error("a side has no piece")]
    Missing(Side),
    /// It has more than this many.
    #[error("a side has more than {1} pieces")]
    TooMany(Side, usize),
    /// A photograph shows more pieces than the rules have.
    #[error("there are more pieces than the rules have")]
    Spares,
    /// Two pieces have one name.
    #[error("two pieces have the same number")]
    Twice(PieceId),
    /// The piece is too small or too large to step on this field.
    #[error("a piece is too small or too large for the field")]
    Size(PieceId),
    /// It stands beside the field.
    #[error("a piece is not on the board")]
    OffBoard(PieceId),
    /// These two stand in one place.
    #[error("two pieces overlap")]
    Overlap(PieceId, PieceId),
    /// Every fugitive is home or caught.
    #[error("no fugitive is still running")]
    Over,
}

impl Position {
    /// The position in a match, while a half is being played.
    pub fn of(state: &State) -> Option<Self> {
        let half = state.halves.last().filter(|half| !half.over)?;
        Some(Self::in_half(half, &state.rules, &half.field, &half.pieces))
    }

    /// The position in a half, with the field and the pieces as they are best known now.
    pub(crate) fn in_half(half: &Half, rules: &Ruleset, field: &Field, pieces: &[Piece]) -> Self {
        let mut position = Self::with(rules, field, pieces);
        for token in &mut position.tokens[..position.count] {
            token.stepped = half.turn.stepped.contains(&token.id);
            token.just_freed = half.just_freed.contains(&token.id);
        }
        let (side, opened, pursuits) = (half.turn.side, half.turn.opened, half.turn.pursuits.len() as u32);
        Self { side, opened, pursuits, last_capture: half.last_capture, ..position }
    }

    /// The usual start of a half, with the fugitives to step.
    pub fn opening(rules: &Ruleset) -> Self {
        let of_side = |side| {
            (1..).zip(rules.opening(side)).map(move |(number, centre)| {
                let value = if rules.valued { number } else { 1 };
                Piece { value, ..Piece::new(PieceId { side, number }, centre, rules.diameter(side), 0.0) }
            })
        };
        Self::with(rules, &rules.field(), &Side::BOTH.into_iter().flat_map(of_side).collect::<Vec<_>>())
    }

    /// Checks pieces from a photograph or a file, with `turn` to step.
    ///
    /// A fugitive has the lines that it stands on or beyond, and one that touches a pursuer is caught.
    pub fn set_down(rules: &Ruleset, field: &Field, pieces: &[Piece], turn: Side) -> Result<Self, Unplayable> {
        for side in Side::BOTH {
            match pieces.iter().filter(|piece| piece.id.side == side).count() {
                0 => return Err(Unplayable::Missing(side)),
                count if count > Ruleset::most(side) => return Err(Unplayable::TooMany(side, Ruleset::most(side))),
                _ => {}
            }
        }
        for (index, piece) in pieces.iter().enumerate() {
            check(piece, &pieces[..index], field)?;
        }
        let mut position = Self { side: Some(turn), opened: true, ..Self::with(rules, field, pieces) };
        for slot in position.slots(Side::Fugitive) {
            if position.tokens[slot].reached[2] {
                position.tokens[slot].status = Status::Home;
            } else if position.tokens[slot].is_running() {
                position.arrive(slot, position.tokens[slot].centre);
            }
        }
        if position.is_over() { Err(Unplayable::Over) } else { Ok(position) }
    }

    /// The same for the pieces of a photograph, which can't tell a spare from a piece in play, nor a fugitive's value.
    pub fn in_photo(rules: &Ruleset, field: &Field, verdict: &Verdict, turn: Side) -> Result<Self, Unplayable> {
        let count = |side| verdict.pieces.iter().filter(|piece| piece.id.side == side).count();
        if Side::BOTH.into_iter().any(|side| count(side) > rules.count(side)) {
            return Err(Unplayable::Spares);
        }
        Self::set_down(rules, field, &verdict.pieces, turn)
    }

    /// The pieces as the referee would hold them, to draw them.
    pub fn pieces(&self) -> Vec<Piece> {
        let piece = |&Token { id, centre, diameter, status, reached, value, .. }: &Token| Piece {
            status,
            reached,
            value,
            ..Piece::new(id, centre, diameter, 0.0)
        };
        self.tokens().iter().map(piece).collect()
    }

    fn with(rules: &Ruleset, field: &Field, pieces: &[Piece]) -> Self {
        let of_side = |side| pieces.iter().filter(move |piece| piece.id.side == side).take(Ruleset::most(side));
        let unused = Piece { status: Status::Removed, ..Piece::new(PieceId::fugitive(0), Point::default(), 0.0, 0.0) };
        let mut tokens = [Token::from(&unused); MOST_PIECES];
        for (token, piece) in tokens.iter_mut().zip(Side::BOTH.into_iter().flat_map(of_side)) {
            *token = piece.into();
        }
        let [fugitives, pursuers] = Side::BOTH.map(|side| of_side(side).count());
        let (pitch, count, side) = (Pitch::new(field, rules), fugitives + pursuers, Some(Side::Fugitive));
        Self { pitch, tokens, fugitives, count, side, opened: false, pursuits: 0, last_capture: None }
    }
}

fn check(piece: &Piece, earlier: &[Piece], field: &Field) -> Result<(), Unplayable> {
    if earlier.iter().any(|other| other.id == piece.id) {
        return Err(Unplayable::Twice(piece.id));
    }
    if !(LEAST_DIAMETER * field.size.length..=field.size.width / 2.0).contains(&piece.diameter) {
        return Err(Unplayable::Size(piece.id));
    }
    if !piece.centre.is_finite() || field.size.beyond(piece.centre) > 0.0 {
        return Err(Unplayable::OffBoard(piece.id));
    }
    let overlaps = |other: &&Piece| -piece.gap_to(other) > MOST_OVERLAP * piece.diameter.min(other.diameter);
    earlier.iter().find(overlaps).map_or(Ok(()), |other| Err(Unplayable::Overlap(other.id, piece.id)))
}
