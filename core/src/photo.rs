use crate::sides::{most, sides};
use crate::{Field, Measurement, Piece, PieceId, Point, Ruleset, SeenPiece, Side};

/// Two pieces that stand in each other by this share of the smaller one's diameter can't both be read rightly.
const OVERLAP: f64 = 0.15;

/// What a lone photograph shows.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Verdict {
    /// The pieces in the order given, numbered within each side by rising x, with the lines that they have reached.
    pub pieces: Vec<Piece>,
    /// Each fugitive against the nearest pursuer, and any two pieces of one side that touch. Narrowest gap first.
    pub gaps: Vec<PieceGap>,
    /// Each fugitive against the line that is nearest to it, reached or not.
    pub lines: Vec<LineGap>,
    /// Whether the pursuer is only the piece that differs most among pieces that hardly differ.
    is_pursuer_guessed: bool,
}

/// The gap between two pieces. They touch if it [is within](Measurement::is_within) the limit.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct PieceGap {
    /// The two pieces, a fugitive before a pursuer.
    pub pieces: [PieceId; 2],
    /// The gap.
    pub measurement: Measurement,
}

/// How far a fugitive is short of a line. It has reached it if that [is within](Measurement::is_within) the limit.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct LineGap {
    /// The fugitive.
    pub piece: PieceId,
    /// 1, 2 or 3.
    pub line: u8,
    /// The gap.
    pub measurement: Measurement,
}

/// Something in a photograph that no game leads to.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Oddity {
    /// This side has more pieces than play, its spares included.
    TooMany(Side),
    /// There are fugitives, and nothing to flee from.
    NoPursuer,
    /// Nothing plainly is, and the piece here was taken for it.
    UnclearPursuer(Point),
    /// Two pieces stand in each other here.
    Overlap(Point),
}

impl Verdict {
    /// Judges the pieces of one picture. `field` is `None` on a plain rectangle.
    pub fn of(seen: &[SeenPiece], field: Option<&Field>, rules: &Ruleset) -> Self {
        Self::with_sides(seen, &[], field, rules)
    }

    /// The same, where the players have `said` whose some of the pieces are.
    pub fn with_sides(seen: &[SeenPiece], said: &[Option<Side>], field: Option<&Field>, rules: &Ruleset) -> Self {
        let (sides, is_pursuer_guessed) = sides(seen, said, rules);
        let mut pieces: Vec<Piece> = (0..seen.len())
            .map(|index| {
                let (side, centre) = (sides[index], seen[index].centre);
                let before = |&other: &usize| sides[other] == side && (seen[other].centre.x, other) < (centre.x, index);
                let number = u8::try_from((0..seen.len()).filter(before).count() + 1).unwrap_or(u8::MAX);
                Piece::seen(PieceId { side, number }, &seen[index])
            })
            .collect();
        let mut lines = Vec::new();
        for piece in pieces.iter_mut().filter(|piece| piece.id.side == Side::Fugitive) {
            let Some(field) = field else { break };
            let gap =
                |line| LineGap { piece: piece.id, line, measurement: Measurement::to_line(piece, line, field, rules) };
            let gaps = [1, 2, 3].map(gap);
            piece.reached = [0, 1, 2].map(|index| gaps[index].measurement.is_within());
            lines.extend(
                gaps.into_iter().min_by(|a, b| a.measurement.value.abs().total_cmp(&b.measurement.value.abs())),
            );
        }
        lines.sort_by_key(|gap| gap.piece);
        Self { gaps: gaps(&pieces, rules), pieces, lines, is_pursuer_guessed }
    }

    /// Whether every piece that plays is there.
    pub fn is_complete(&self, rules: &Ruleset) -> bool {
        Side::BOTH.into_iter().all(|side| self.count(side) >= rules.count(side))
    }

    /// What the rules don't allow in it.
    pub fn oddities(&self, rules: &Ruleset) -> Vec<Oddity> {
        let too_many = Side::BOTH.into_iter().filter(|&side| self.count(side) > most(side, rules));
        let is_unopposed = self.count(Side::Pursuer) == 0 && !self.pieces.is_empty();
        let overlaps = self.gaps.iter().filter_map(|PieceGap { measurement: gap, .. }| {
            let smaller = gap.outlines.iter().map(|outline| outline.diameter).reduce(f64::min)?;
            (gap.value < -OVERLAP * smaller).then(|| Oddity::Overlap((gap.span[0] + gap.span[1]) * 0.5))
        });
        let guess = self.pieces.iter().find(|piece| piece.id.side == Side::Pursuer && self.is_pursuer_guessed);
        let pursuer =
            guess.map(|piece| Oddity::UnclearPursuer(piece.centre)).or(is_unopposed.then_some(Oddity::NoPursuer));
        too_many.map(Oddity::TooMany).chain(pursuer).chain(overlaps).collect()
    }

    /// Whether it has a pursuer that is more than a guess.
    pub fn has_a_plain_pursuer(&self) -> bool {
        self.count(Side::Pursuer) > 0 && !self.is_pursuer_guessed
    }

    fn count(&self, side: Side) -> usize {
        self.pieces.iter().filter(|piece| piece.id.side == side).count()
    }
}

fn gaps(pieces: &[Piece], rules: &Ruleset) -> Vec<PieceGap> {
    let narrowest = |a: &PieceGap, b: &PieceGap| a.measurement.value.total_cmp(&b.measurement.value);
    let mut gaps = Vec::new();
    for a in pieces {
        let (fellows, pursuers): (Vec<_>, Vec<_>) = pieces
            .iter()
            .filter(|b| a.id < b.id)
            .map(|b| PieceGap { pieces: [a.id, b.id], measurement: Measurement::between(a, b, rules) })
            .partition(|gap| gap.pieces[1].side == a.id.side);
        gaps.extend(pursuers.into_iter().min_by(narrowest));
        gaps.extend(fellows.into_iter().filter(|gap| gap.measurement.is_within()));
    }
    gaps.sort_by(narrowest);
    gaps
}
