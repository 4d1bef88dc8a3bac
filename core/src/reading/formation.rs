//! Which marks make a starting position. Sides come from where the pieces stand, and looks choose among spares and knots.

use super::look::{SIDES_DIFFER, oddness};
use super::mark::{Arrival, Mark};
use crate::{Game, Phase, Side, State};

/// A table's fugitives differ from the middling one by up to this factor.
const UNEQUAL: f64 = 1.35;
/// What counts against a mark: being scenery, having come with no hand, never having been seen put down, and standing
/// off its edge. Lesser differences in place and looks count for about 1.
const SCENERY: f64 = 12.0;
const APPEARED: f64 = 3.5;
const ALWAYS_THERE: f64 = 3.0;
const OFF_ITS_EDGE: f64 = 1.5;
/// What counts against one that hangs well over the field's edge, as a dot of the cloth seems to.
const OVERHANGING: f64 = 5.0;
/// The most that being the odd one out counts for a pursuer.
const ODD: f64 = 5.0;
/// What counts against one of another size than the last half's.
const ANOTHER: f64 = 6.0;
/// … and against one that is read less surely than a rival, as a drawing is, by the logarithm of how much.
const UNCLEAR: f64 = 2.0;

/// The marks of a position: the fugitives', and the pursuers'.
#[derive(Clone, Debug)]
pub(super) struct Formation(pub [Vec<Mark>; 2]);

impl Formation {
    /// The best starting position among `marks`, which may be short of pieces.
    ///
    /// Only a mark that stands out from the fugitives by `least_oddness` can be a pursuer.
    pub fn gather(marks: &[Mark], may_flee: impl Fn(&Mark) -> bool, least_oddness: f64, state: &State) -> Self {
        let (rules, size) = (&state.rules, state.rules.size);
        let doubt = |side: Side, mark: &Mark| {
            let past = match mark.arrival {
                _ if rules.game == Game::Floor => 0.0,
                _ if mark.is_scenery => SCENERY,
                Arrival::Appeared => APPEARED,
                Arrival::AlwaysThere => ALWAYS_THERE,
                Arrival::PutDown => 0.0,
            };
            let overhangs = rules.game == Game::Table && size.beyond(mark.centre) > -mark.diameter / 4.0;
            past + if overhangs { OVERHANGING } else { 0.0 } + size.ahead_of_edge(side, mark.centre) / size.length
        };
        let candidates: Vec<Mark> = marks.iter().copied().filter(may_flee).collect();
        // Fugitives start in a row, and are like each other.
        let out_of_line = |mark: &Mark| {
            let fellows =
                candidates.iter().filter(|other| (other.centre.y - mark.centre.y).abs() < mark.diameter / 2.0);
            doubt(Side::Fugitive, mark) + oddness(mark, &candidates).min(2.0) + 2.0 / fellows.count() as f64
        };
        let mut near = candidates.clone();
        near.sort_by(|a, b| out_of_line(a).total_cmp(&out_of_line(b)));
        let unequal = if rules.game == Game::Table { UNEQUAL } else { SIDES_DIFFER };
        let like = |model: &Mark| -> Vec<Mark> {
            let alike = near.iter().filter(|mark| (mark.diameter / model.diameter).ln().abs() < unequal.ln());
            alike.take(rules.count(Side::Fugitive)).copied().collect()
        };
        let fugitives = near.iter().rev().map(like).max_by_key(Vec::len).unwrap_or_default();

        let is_free = |mark: &&Mark| mark.centre.y > size.length / 2.0 && fugitives.iter().all(|it| it.id != mark.id);
        let mut far: Vec<(f64, Mark)> =
            marks.iter().filter(is_free).map(|mark| (oddness(mark, &fugitives), *mark)).collect();
        far.retain(|&(oddness, _)| oddness >= least_oddness);
        let last =
            state.pieces().iter().find(|piece| piece.id.side == Side::Pursuer && state.phase() == Phase::HalfTime);
        let unclearness = |mark: &Mark| mark.own_sigma.max(f64::EPSILON) / mark.diameter;
        let clearest = far.iter().map(|(_, mark)| unclearness(mark)).fold(f64::INFINITY, f64::min);
        let doubt = |(oddness, mark): &(f64, Mark)| {
            let place = if is_at_edge(Side::Pursuer, mark, state) { 0.0 } else { OFF_ITS_EDGE };
            let is_another = last.is_some_and(|last| !mark.is_about(last.diameter));
            let place = place + if is_another { ANOTHER } else { 0.0 };
            let place = place + UNCLEAR * (unclearness(mark) / clearest).ln();
            doubt(Side::Pursuer, mark) + place - oddness.min(ODD) - if *oddness >= 1.0 { ODD } else { 0.0 }
        };
        far.sort_by(|a, b| doubt(a).total_cmp(&doubt(b)));
        Self([fugitives, far.into_iter().map(|(_, mark)| mark).take(rules.count(Side::Pursuer)).collect()])
    }

    pub fn members(&self) -> impl Iterator<Item = (Side, &Mark)> + Clone {
        Side::BOTH.into_iter().zip(&self.0).flat_map(|(side, marks)| marks.iter().map(move |mark| (side, mark)))
    }

    /// Seconds for which all of it has been seen.
    pub fn rested(&self) -> f64 {
        self.members().map(|(_, mark)| mark.stood()).fold(f64::INFINITY, f64::min)
    }

    /// When the last of it came.
    pub fn complete_at(&self) -> f64 {
        self.members().map(|(_, mark)| mark.first_seen).fold(f64::NEG_INFINITY, f64::max)
    }

    pub fn last_seen(&self) -> f64 {
        self.members().map(|(_, mark)| mark.last_seen).fold(f64::NEG_INFINITY, f64::max)
    }

    /// Whether the sides can be told apart by their looks.
    pub fn is_distinct(&self) -> bool {
        self.oddness() >= 1.0
    }

    /// How far the same pursuer will stand out at least. Another light may leave a third of a difference in paint.
    pub fn least_oddness(&self) -> f64 {
        if self.is_distinct() { (self.oddness() / 3.0).min(1.0) } else { 0.0 }
    }

    fn oddness(&self) -> f64 {
        self.0[1].first().map_or(0.0, |pursuer| oddness(pursuer, &self.0[0]))
    }

    /// Those of it that may be knots, each in the place of a piece that is still to come.
    pub fn doubtful(&self, state: &State) -> impl Iterator<Item = (Side, &Mark)> {
        let were_put_down = 2 * self.members().filter(|(_, mark)| mark.was_put_down()).count() > self.members().count();
        let is_table = state.rules.game == Game::Table;
        self.members().filter(move |(_, mark)| is_table && (mark.is_scenery || were_put_down && !mark.was_put_down()))
    }

    /// Whether it was found with some fugitives ahead of the rest, as it is when the camera is switched on late.
    pub fn may_be_under_way(&self, state: &State) -> bool {
        let is_ahead = |a: &Mark| self.0[0].iter().any(|b| a.centre.y - b.centre.y > a.diameter / 2.0);
        let has_stepped = |mark: &Mark| mark.arrival == Arrival::AlwaysThere && is_ahead(mark);
        state.rules.game == Game::Table && self.0[0].iter().any(has_stepped)
    }

    /// Whether every piece is at its own edge.
    pub fn is_tidy(&self, state: &State) -> bool {
        self.members().all(|(side, mark)| is_at_edge(side, mark, state))
    }
}

pub(super) fn is_at_edge(side: Side, mark: &Mark, state: &State) -> bool {
    state.rules.size.ahead_of_edge(side, mark.centre) <= 1.5 * mark.diameter
}
