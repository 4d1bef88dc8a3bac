//! Under a hand, a fugitive may step to just where another has left. That place then never looks empty.

use super::Reader;
use super::explain::{Move, inexactness};
use super::mark::Mark;
use super::moment::Moment;

impl Reader {
    /// The piece whose place was taken over, where two exact steps explain what would otherwise be a jump.
    pub(super) fn relayed(&self, moment: Moment) -> Option<(usize, Move)> {
        let (rules, state) = (moment.umpire.rules(), moment.umpire.state());
        let between = |jump: &Move| {
            let piece = &moment.position[jump.index];
            let is_between = |&index: &usize| {
                let (other, place) = (&moment.position[index], &self.tracks[index].mark);
                other.id.side == piece.id.side
                    && place.in_view
                    && state.may_step(other.id)
                    && self.view.handled_since(place.centre, jump.earliest())
                    && inexactness(piece, place, rules).max(inexactness(other, &jump.to, rules)) <= 1.0
            };
            (0..self.tracks.len()).find(is_between).map(|index| (index, *jump))
        };
        moment.moves.iter().filter(|own| own.is_off() && own.from.is_gone() && own.to.in_view).find_map(between)
    }

    /// Takes what stands in a piece's place for a newcomer, which came when `jump` was seen.
    pub(super) fn hand_over(&mut self, index: usize, jump: &Move) {
        let (old, Mark { first_seen, empty_at, .. }) = (self.tracks[index].mark, jump.to);
        self.last_mark += 1;
        self.loose.push(Mark { id: self.last_mark, first_seen, empty_at, ..old });
        let Mark { last_seen, gone_since, empty_for, .. } = jump.from;
        self.tracks[index].mark = Mark { last_seen, gone_since, empty_for, in_view: false, ..old };
    }
}
