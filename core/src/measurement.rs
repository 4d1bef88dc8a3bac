use serde::{Deserialize, Serialize};

use crate::{BoardSize, Field, Piece, Point, Reaching, Ruleset, Side};

/// A ruling is close within this many standard deviations of its limit.
const CLOSE_SIGMAS: f64 = 2.0;
/// An exact step is misread by more standard deviations than this about as seldom as a player slips by so little.
const MISREAD_SIGMAS: f64 = 3.0;

/// The length behind a ruling, and all that is needed to draw it. Lengths are centimetres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measurement {
    /// What was measured: a step's length, or a gap, which is negative where things overlap.
    pub value: f64,
    /// The value at which the ruling would turn.
    pub limit: f64,
    /// The standard deviation of `value`.
    pub sigma: f64,
    /// The two ends of the measured length.
    pub span: [Point; 2],
    /// The pieces concerned, the one that the ruling is about first.
    pub outlines: Vec<Outline>,
}

/// The base of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    /// Whose it is.
    pub side: Side,
    /// Its centre.
    pub centre: Point,
    /// Its diameter.
    pub diameter: f64,
}

impl From<&Piece> for Outline {
    fn from(piece: &Piece) -> Self {
        Self { side: piece.id.side, centre: piece.centre, diameter: piece.diameter }
    }
}

impl Measurement {
    /// Centimetres of rounding in exact arithmetic, so that a piece placed on a limit is on it.
    pub(crate) const ROUNDING: f64 = 1e-9;

    /// The gap between the edges of two pieces.
    pub fn between(a: &Piece, b: &Piece, rules: &Ruleset) -> Self {
        let way = (b.centre - a.centre).unit().unwrap_or(Point::new(0.0, 1.0));
        Self {
            value: a.gap_to(b),
            limit: rules.contact_tolerance,
            sigma: edge_sigma(a).hypot(edge_sigma(b)),
            span: [a.centre + way * a.radius(), b.centre - way * b.radius()],
            outlines: vec![a.into(), b.into()],
        }
    }

    /// How far a piece is from reaching `line` (1, 2 or 3), as the rules count reaching.
    pub fn to_line(piece: &Piece, line: u8, field: &Field, rules: &Ruleset) -> Self {
        let (met, across) = field.lines[usize::from(line.clamp(1, 3) - 1)].nearest(piece.centre, field.size.width);
        let way = met - piece.centre;
        let short = way.length().copysign(way.x * across.x + way.y * across.y);
        let ahead = way.unit().map_or(across, |way| way * short.signum());
        let rim = if rules.reaching == Reaching::Touching { piece.radius() } else { -piece.radius() };
        let (edge, value) = (piece.centre + ahead * rim, short - rim);
        let (limit, sigma) = (rules.contact_tolerance, edge_sigma(piece));
        Self { value, limit, sigma, span: [edge, edge + ahead * value], outlines: vec![piece.into()] }
    }

    /// The length of a step, against the nearer of its two limits.
    pub(crate) fn of_step(before: &Piece, after: &Piece, rules: &Ruleset) -> Self {
        let (read, sigma) = (before.centre.distance(after.centre), before.sigma.hypot(after.sigma));
        Self {
            value: likeliest_step(read, sigma, after.diameter, rules.step_tolerance),
            limit: after.diameter + rules.step_tolerance.copysign(read - after.diameter),
            sigma,
            span: [before.centre, after.centre],
            outlines: vec![after.into(), before.into()],
        }
    }

    /// How far a piece sticks out beyond the field's edge.
    pub(crate) fn beyond_edge(piece: &Piece, size: BoardSize, rules: &Ruleset) -> Self {
        let sideways = [Point::new(-1.0, 0.0), Point::new(1.0, 0.0), Point::new(0.0, -1.0), Point::new(0.0, 1.0)];
        let beyond = |way: &Point| size.beyond(piece.centre + *way * piece.radius());
        let way = sideways.into_iter().max_by(|a, b| beyond(a).total_cmp(&beyond(b))).unwrap_or_default();
        let (value, edge) = (beyond(&way), piece.centre + way * piece.radius());
        let (limit, sigma) = (rules.step_tolerance, edge_sigma(piece));
        Self { value, limit, sigma, span: [edge - way * value, edge], outlines: vec![piece.into()] }
    }

    /// Whether the value is at or under the limit: for a gap, whether it counts as touching.
    pub fn is_within(&self) -> bool {
        self.value <= self.limit + Self::ROUNDING
    }

    /// Whether this is a close call.
    pub fn is_close(&self) -> bool {
        (self.value - self.limit).abs() < CLOSE_SIGMAS * self.sigma
    }
}

/// The best estimate of a step that was `read` as so long.
///
/// The spare makes nearly every step exact, so a poor reading just past the limit is likelier a misread exact step than
/// a slip. It is then weighed against the spread of exact steps, taken as half the tolerance.
fn likeliest_step(read: f64, sigma: f64, diameter: f64, tolerance: f64) -> f64 {
    let (excess, spread) = (read - diameter, tolerance / 2.0);
    let is_misread = (tolerance..(MISREAD_SIGMAS * sigma).min(2.0 * tolerance)).contains(&excess.abs());
    if is_misread { diameter + excess * (spread / spread.hypot(sigma)).powi(2) } else { read }
}

/// A diameter is known about as well as a centre, so a radius adds half as much doubt again.
fn edge_sigma(piece: &Piece) -> f64 {
    piece.sigma.hypot(piece.sigma / 2.0)
}
