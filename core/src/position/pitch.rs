use super::Token;
use crate::{Field, Game, Measurement, Point, Reaching, RuledLine, Ruleset};

/// What stays as it is through a half: the field, and the rules that bear on a step.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Pitch {
    pub field: Field,
    pub game: Game,
    pub step_tolerance: f64,
    pub contact_tolerance: f64,
    reaching: Reaching,
    /// For each line, the cosine of its steepest slant.
    flatness: [f64; 3],
}

impl Pitch {
    pub fn new(field: &Field, rules: &Ruleset) -> Self {
        let flatness = |line: RuledLine| {
            let points = line.points(field.size.width);
            let parts = points.windows(2).map(|pair| pair[1] - pair[0]);
            parts.map(|part| part.x / part.length()).fold(1.0, f64::min)
        };
        let &Ruleset { game, step_tolerance, contact_tolerance, reaching, .. } = rules;
        Self { field: *field, game, step_tolerance, contact_tolerance, reaching, flatness: field.lines.map(flatness) }
    }

    /// Whether a piece centred there is on the field, as near as the rules ask.
    pub fn holds(&self, at: Point, radius: f64) -> bool {
        self.field.size.beyond(at) + radius <= self.step_tolerance + Measurement::ROUNDING
    }

    #[inline]
    pub fn threshold(&self, token: &Token, line: usize) -> f64 {
        self.y_of(line, token.centre.x) - self.allowance(token)
    }

    #[inline]
    pub fn has_reached(&self, token: &Token, line: usize) -> bool {
        // The shortest way to a line lies between these two, which nearly always settles it without finding that way.
        let along = self.y_of(line, token.centre.x) - token.centre.y;
        let allowance = self.allowance(token);
        match [along, along * self.flatness[line]].map(|short| short <= allowance) {
            [true, true] => true,
            [false, false] => false,
            _ => {
                let (met, _) = self.field.lines[line].nearest(token.centre, self.field.size.width);
                met.distance(token.centre).copysign(along) <= allowance
            }
        }
    }

    #[inline]
    fn y_of(&self, line: usize, x: f64) -> f64 {
        let drawn = &self.field.lines[line];
        if self.flatness[line] < 1.0 { drawn.y_at(x, self.field.size.width) } else { drawn.left }
    }

    /// How far short of a line a centre may be that has reached it.
    #[inline]
    fn allowance(&self, token: &Token) -> f64 {
        let rim = if self.reaching == Reaching::Touching { token.radius() } else { -token.radius() };
        rim + self.contact_tolerance + Measurement::ROUNDING
    }
}
