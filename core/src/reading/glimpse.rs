//! Brisk players may take a step back before it has been seen for long enough to be ruled on. It was a step all the same.

use super::Reader;
use super::explain::{Fit, Move};
use super::mark::Mark;
use super::moment::Moment;
use crate::Piece;
use crate::umpire::Umpire;

/// Seconds for which a piece must have been seen in its new place while the old one was known to be empty.
const GLIMPSED: f64 = 0.1;
/// … where no exact step bears it out. A fingertip can pass for a piece for about half as long.
const FAULT_GLIMPSED: f64 = 0.6;

impl Reader {
    pub(super) fn note_glimpses(&mut self, position: &[Piece], umpire: &Umpire) {
        let moves = &self.explain(position, umpire, true);
        let moment = Moment { position, moves, umpire };
        for candidate in moves {
            let (piece, to) = (&position[candidate.index], &candidate.to);
            let makes_way = moment.in_pursuers_reach(piece) && !umpire.state().may_step(piece.id);
            let is_step =
                matches!(candidate.fit, Fit::Legal | Fit::Faulty) && piece.is_running() && piece.on_board && !makes_way;
            // A piece that was picked up may be in the air for as long as a finger is on it.
            let stood = if candidate.used_the_spare() { to.stood() } else { to.stood().min(to.last_seen - to.held_at) };
            let is_clear = to.in_view
                && if candidate.fit == Fit::Faulty { stood >= FAULT_GLIMPSED } else { to.stood() >= GLIMPSED }
                && candidate.from.empty_for >= GLIMPSED
                && !candidate.lay_there()
                && !to.is_scenery
                && !candidate.may_be_a_try()
                && !candidate.may_be_held_up()
                && !candidate.is_beyond_a_slip();
            if is_step && is_clear && candidate.from.was_seen() && !self.is_adjustment(candidate, moment) {
                self.tracks[candidate.index].glimpse = Some(*candidate);
            }
        }
    }

    /// A glimpsed step whose piece is back where it began. Its track is set to how it was then.
    pub(super) fn taken_back_unruled(&mut self) -> Option<Move> {
        let back = self.tracks.iter_mut().find(|track| track.mark.in_view && track.glimpse.is_some())?;
        let (step, now) = (back.glimpse.take()?, back.mark);
        let to = *self.loose.iter().find(|mark| mark.id == step.to.id && !mark.in_view)?;
        self.last_mark += 1;
        self.loose.push(Mark::new(self.last_mark, &now.as_seen(), &self.view));
        back.mark = step.from;
        Some(Move { to: Mark { gone_since: to.gone_since.or(Some(self.view.now)), ..to }, ..step })
    }
}
