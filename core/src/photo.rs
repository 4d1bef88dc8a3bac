use crate::{Field, Measurement, Piece, PieceId, Ruleset, SeenPiece, Side};

/// Two sides' pieces differ at least by this factor. The floor game's closest sizes, 30 and 38 cm, differ by 1.27.
const SIZES_DIFFER: f64 = 1.18;

/// What a lone photograph shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// The pieces in the order given, numbered within each side by rising x, with the lines that they have reached.
    pub pieces: Vec<Piece>,
    /// Each fugitive against the nearest pursuer, and any two pieces of one side that touch. Narrowest gap first.
    pub gaps: Vec<PieceGap>,
    /// Each fugitive against the line that is nearest to it, reached or not.
    pub lines: Vec<LineGap>,
}

/// The gap between two pieces. They touch if it [is within](Measurement::is_within) the limit.
#[derive(Clone, Debug, PartialEq)]
pub struct PieceGap {
    /// The two pieces, a fugitive before a pursuer.
    pub pieces: [PieceId; 2],
    /// The gap.
    pub measurement: Measurement,
}

/// How far a fugitive is short of a line. It has reached it if that [is within](Measurement::is_within) the limit.
#[derive(Clone, Debug, PartialEq)]
pub struct LineGap {
    /// The fugitive.
    pub piece: PieceId,
    /// 1, 2 or 3.
    pub line: u8,
    /// The gap.
    pub measurement: Measurement,
}

impl Verdict {
    /// Judges the pieces of one picture. `field` is `None` on a plain rectangle.
    pub fn of(seen: &[SeenPiece], field: Option<&Field>, rules: &Ruleset) -> Self {
        let sides = sides(seen, rules);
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
        Self { gaps: gaps(&pieces, rules), pieces, lines }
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

/// Splits the pieces at the widest step in size. Where all are alike, one side has left the board.
fn sides(seen: &[SeenPiece], rules: &Ruleset) -> Vec<Side> {
    let mut sizes: Vec<f64> = seen.iter().map(|piece| piece.diameter).collect();
    sizes.sort_by(f64::total_cmp);
    let widest = sizes.windows(2).max_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
    let split = widest.filter(|pair| pair[1] / pair[0] >= SIZES_DIFFER).map(|pair| pair[1]);
    let [fugitive, pursuer] = Side::BOTH.map(|side| rules.diameter(side));
    let few = seen.len() <= 2 * rules.count(Side::Pursuer);
    seen.iter()
        .map(|piece| match split {
            Some(large) if piece.diameter >= large => rules.large,
            Some(_) => rules.large.other(),
            None if few && (piece.diameter - pursuer).abs() < (piece.diameter - fugitive).abs() => Side::Pursuer,
            None => Side::Fugitive,
        })
        .collect()
}
