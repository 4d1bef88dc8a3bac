use crate::{BoardSize, Game, Ruleset, Side};

/// Why a game can't be played by some rules. Lengths are centimetres.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Impossible {
    /// A side of the field is too short or too long.
    #[error("each side of the field must be from {} to {} cm", BoardSize::SHORTEST, BoardSize::LONGEST)]
    Size,
    /// The floor game on a table's board, or the reverse.
    #[error("the floor game needs a field at least 2 m long, and the table game a shorter one")]
    GameAndSize,
    /// The lines are out of order or off the field.
    #[error("lines I, II and III must lie on the field in that order")]
    LineOrder,
    /// The fugitives would start on line I.
    #[error("line I must be more than {0:.1} cm from the edge, so that the fugitives can start short of it")]
    FirstLine(f64),
    /// No fugitive could be wholly past line III and still on the field.
    #[error("to be wholly past line III, a fugitive needs {0:.1} cm of field beyond it")]
    LastLine(f64),
    /// Too few or too many fugitives.
    #[error("there must be 1 to {} fugitives", Ruleset::MAX_FUGITIVES)]
    Fugitives,
    /// Too few or too many pursuers.
    #[error("there must be 1 to {} pursuers", Ruleset::MAX_PURSUERS)]
    Pursuers,
    /// A side's pieces don't fit along its edge.
    #[error("so many pieces of that size don't fit along the edge")]
    Crowded,
    /// The step tolerance is not positive, or so wide that any shift would be a step.
    #[error("the step tolerance must be above 0 and at most {0:.2} cm")]
    StepTolerance(f64),
    /// The contact tolerance is negative, or so wide that pieces far apart would touch.
    #[error("the contact tolerance must be from 0 to {0:.2} cm")]
    ContactTolerance(f64),
}

impl Ruleset {
    /// Checks that a game can be played by these rules.
    pub fn validate(&self) -> Result<(), Impossible> {
        let require = |holds: bool, otherwise: Impossible| if holds { Ok(()) } else { Err(otherwise) };
        require(self.size.is_possible(), Impossible::Size)?;
        require(self.size.is_floor() == (self.game == Game::Floor), Impossible::GameAndSize)?;
        require((1..=Self::MAX_FUGITIVES).contains(&self.fugitives), Impossible::Fugitives)?;
        require((1..=Self::MAX_PURSUERS).contains(&self.pursuers), Impossible::Pursuers)?;
        let fits = |side| self.count(side) as f64 * self.diameter(side) <= self.size.width;
        require(Side::BOTH.into_iter().all(fits), Impossible::Crowded)?;

        let widest = self.diameter(self.large.other()) * 0.75;
        require(self.step_tolerance > 0.0 && self.step_tolerance <= widest, Impossible::StepTolerance(widest))?;
        require((0.0..=widest).contains(&self.contact_tolerance), Impossible::ContactTolerance(widest))?;

        let [first, second, third] = self.ruling.distances(self.size);
        require(0.0 < first && first < second && second < third && third < self.size.length, Impossible::LineOrder)?;
        let fugitive = self.diameter(Side::Fugitive);
        let to_start = fugitive + self.contact_tolerance;
        require(first > to_start, Impossible::FirstLine(to_start))?;
        let to_finish = fugitive - self.contact_tolerance - self.step_tolerance;
        let can_finish = self.reaching == crate::Reaching::Touching || self.size.length - third >= to_finish;
        require(can_finish, Impossible::LastLine(to_finish))
    }
}
