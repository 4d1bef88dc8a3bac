use serde::{Deserialize, Serialize};

use crate::{BoardSize, Fault, Field, Piece, Point, Reaching, Ruleset, Side};

/// A ruling is close within this many standard deviations of its limit.
const CLOSE_SIGMAS: f64 = 2.0;
/// The share of the calibration's error that a line and a piece beside it don't have in common: that of tracing the line.
const TRACING: f64 = 0.5;

/// The length behind a ruling, and all that is needed to draw it. Lengths are centimetres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measurement {
    /// What was measured: a step's length, or a gap, which is negative where things overlap.
    pub value: f64,
    /// The value at which the ruling would turn.
    pub limit: f64,
    /// For a step, the length of an exact one: the two pieces' radii.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exact: Option<f64>,
    /// Whether this is a step that measures past its limit, and is taken for a misread legal one all the same.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_excused: bool,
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

    fn new(value: f64, limit: f64, sigma: f64, span: [Point; 2], pieces: &[&Piece]) -> Self {
        let outlines = pieces.iter().map(|&piece| piece.into()).collect();
        Self { value, limit, exact: None, is_excused: false, sigma, span, outlines }
    }

    /// The gap between the edges of two pieces.
    pub fn between(a: &Piece, b: &Piece, rules: &Ruleset) -> Self {
        let way = (b.centre - a.centre).unit().unwrap_or(Point::new(0.0, 1.0));
        let span = [a.centre + way * a.radius(), b.centre - way * b.radius()];
        Self::new(a.gap_to(b), rules.contact_tolerance, gap_sigma(a, b, rules.size), span, &[a, b])
    }

    /// How far a piece is from reaching `line` (1, 2 or 3), as the rules count reaching.
    pub fn to_line(piece: &Piece, line: u8, field: &Field, rules: &Ruleset) -> Self {
        let line = field.lines[usize::from(line.clamp(1, 3) - 1)];
        let (met, across) = line.nearest(piece.centre, field.size.width);
        let way = met - piece.centre;
        let short = way.length().copysign(way.x * across.x + way.y * across.y);
        let ahead = way.unit().map_or(across, |way| way * short.signum());
        let rim = if rules.reaching == Reaching::Touching { piece.radius() } else { -piece.radius() };
        let (edge, value) = (piece.centre + ahead * rim, short - rim);
        let (own, shared) = edge_sigmas(piece);
        let traced = (TRACING * shared).hypot(if line.is_by_hand { field.size.hand_sigma() } else { 0.0 });
        Self::new(value, rules.contact_tolerance, own.hypot(traced), [edge, edge + ahead * value], &[piece])
    }

    /// The length of a step, against the nearer of its two limits.
    pub(crate) fn of_step(before: &Piece, after: &Piece, rules: &Ruleset) -> Self {
        let (value, exact) = (before.centre.distance(after.centre), before.radius() + after.radius());
        // A piece and its spare are of one make, so their radii are misread the same way.
        let alike = (own_sigma(before) * own_sigma(after) / 2.0).sqrt();
        let limit = exact + rules.step_tolerance.copysign(value - exact);
        let (sigma, span) = (gap_sigma(before, after, rules.size).hypot(alike), [before.centre, after.centre]);
        Self { exact: Some(exact), ..Self::new(value, limit, sigma, span, &[after, before]) }
    }

    /// How far a piece sticks out beyond the field's edge.
    pub(crate) fn beyond_edge(piece: &Piece, size: BoardSize, rules: &Ruleset) -> Self {
        let sideways = [Point::new(-1.0, 0.0), Point::new(1.0, 0.0), Point::new(0.0, -1.0), Point::new(0.0, 1.0)];
        let beyond = |way: &Point| size.beyond(piece.centre + *way * piece.radius());
        let way = sideways.into_iter().max_by(|a, b| beyond(a).total_cmp(&beyond(b))).unwrap_or_default();
        let (value, edge) = (beyond(&way), piece.centre + way * piece.radius());
        let (own, shared) = edge_sigmas(piece);
        Self::new(value, rules.step_tolerance, own.hypot(shared), [edge - way * value, edge], &[piece])
    }

    /// Whether the value is at or under the limit: for a gap, whether it counts as touching.
    pub fn is_within(&self) -> bool {
        self.value <= self.limit + Self::ROUNDING
    }

    /// Whether this is a close call. A step that measures nearer to exact than to its limit never is.
    pub fn is_close(&self) -> bool {
        let is_near = (self.value - self.limit).abs() < CLOSE_SIGMAS * self.sigma || self.is_excused;
        is_near && self.exact.is_none_or(|exact| self.is_nearer_limit_than(exact))
    }

    fn is_nearer_limit_than(&self, exact: f64) -> bool {
        (self.value - self.limit).abs() < (self.value - exact).abs()
    }

    /// This step, excused if it is past its limit by fewer standard deviations than `sigmas`, and by less than the
    /// tolerance again.
    pub(crate) fn excused_within(self, sigmas: f64) -> Self {
        let allowed = self.exact.map(|exact| (self.limit - exact).abs().min(sigmas * self.sigma));
        Self { is_excused: self.past_limit().zip(allowed).is_some_and(|(past, allowed)| past < allowed), ..self }
    }

    /// Whether this is a legal step that used more than half of the tolerance.
    pub(crate) fn is_slack(&self) -> bool {
        self.exact.is_some_and(|exact| self.is_nearer_limit_than(exact)) && self.length_fault().is_none()
    }

    /// What is wrong with the length of this step, if anything.
    pub(crate) fn length_fault(&self) -> Option<Fault> {
        let fault = if self.value > self.limit { Fault::TooLong } else { Fault::TooShort };
        (self.past_limit().is_some() && !self.is_excused).then_some(fault)
    }

    /// How far a step measures beyond its limit, if it does.
    fn past_limit(&self) -> Option<f64> {
        let exact = self.exact?;
        Some((self.value - exact).abs() - (self.limit - exact).abs()).filter(|&past| past > Self::ROUNDING)
    }
}

fn own_sigma(piece: &Piece) -> f64 {
    piece.own_sigma.map_or(piece.sigma, |own| own.min(piece.sigma))
}

/// The doubt in where a piece's edge is: its own, and the calibration's.
///
/// A diameter is known about as well as a centre, so a radius adds half as much doubt again.
fn edge_sigmas(piece: &Piece) -> (f64, f64) {
    let own = own_sigma(piece);
    (own.hypot(own / 2.0), (piece.sigma.powi(2) - own.powi(2)).sqrt())
}

/// The doubt in the gap between two pieces. The calibration errs alike at both, but the less so the further they are
/// apart.
fn gap_sigma(a: &Piece, b: &Piece, size: BoardSize) -> f64 {
    let ((own_a, shared_a), (own_b, shared_b)) = (edge_sigmas(a), edge_sigmas(b));
    own_a.hypot(own_b).hypot(shared_a.hypot(shared_b) * (2.0 * a.centre.distance(b.centre) / size.width).min(1.0))
}
