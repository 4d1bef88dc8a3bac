//! A loose mark that steps is no spare: it is a piece that was given up too soon, or never counted.

use super::Reader;
use super::doubt::open_questions;
use super::explain::{Fit, Move};
use super::mark::Mark;
use super::track::Track;
use crate::umpire::Umpire;
use crate::{Game, Piece, PieceId, Side};

/// Seconds for which both ends of a stray's step must have been seen.
const RESTED: f64 = 1.0;

impl Reader {
    /// Scenery that steps was a piece, and what was taken for that piece at the start, and has never moved, is scenery.
    /// Exchanges the two, and says whether it did.
    pub(super) fn swap_with_scenery(&mut self, moves: &[Move], umpire: &mut Umpire) -> bool {
        let is_free = |to: &&Mark| to.in_view && to.stood() >= RESTED && moves.iter().all(|own| own.to.id != to.id);
        let has_stepped = |from: &&Mark| {
            from.is_scenery
                && from.is_gone()
                && from.was_handled
                && from.stood() >= RESTED
                && self.loose.iter().filter(is_free).any(|to| !to.is_scenery && from.steps_to(to, umpire.rules()))
        };
        let Some(&found) = self.loose.iter().find(has_stepped) else { return false };
        let size = umpire.rules().size;
        let side = if found.centre.y > size.length / 2.0 { Side::Pursuer } else { Side::Fugitive };
        let never_moved = |&(index, piece): &(usize, &Piece)| {
            piece.id.side == side && piece.trail.len() == 1 && !self.tracks[index].mark.is_gone()
        };
        let ahead = |piece: &Piece| size.ahead_of_edge(side, piece.centre);
        let idle = umpire.state().pieces().iter().enumerate().filter(never_moved);
        let Some((index, _)) = idle.max_by(|a, b| ahead(a.1).total_cmp(&ahead(b.1))) else { return false };
        let mut knot = self.tracks[index].mark;
        self.place(&Move { index, from: knot, to: found, fit: Fit::Far }, umpire);
        self.scenery.add(&mut knot);
        self.loose.push(knot);
        self.tracks.iter_mut().for_each(|track| track.order_unknown = true);
        self.appraise(umpire.rules());
        true
    }

    /// Takes a stray into the game if a fugitive is wanting, and says whether it did.
    pub(super) fn adopt_stray(&mut self, position: &[Piece], moves: &[Move], umpire: &mut Umpire) -> bool {
        let fugitives = || position.iter().enumerate().filter(|(_, piece)| piece.id.side == Side::Fugitive);
        let is_supposed = |piece: &Piece| !piece.is_running() && !open_questions(piece.id, umpire).is_empty();
        let stray = fugitives().next().and_then(|(_, model)| self.stray(model, moves, umpire));
        let Some(stray) = stray else { return false };
        let given_up = fugitives().filter(|&(index, piece)| is_supposed(piece) && self.tracks[index].mark.is_gone());
        let distance = |piece: &Piece| piece.centre.distance(stray.centre);
        let count = fugitives().count();
        if let Some((index, _)) = given_up.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))) {
            self.withdraw(index, umpire);
            self.find(&Move { index, from: self.tracks[index].mark, to: stray, fit: Fit::Far }, umpire);
        } else if count < umpire.rules().count(Side::Fugitive) {
            let piece = Piece::new(PieceId::fugitive(count as u8 + 1), stray.centre, stray.diameter, stray.sigma);
            self.tracks.push(Track::new(&piece, stray));
            let found = Move { index: position.len(), from: stray, to: stray, fit: Fit::Far };
            match umpire.rules().game {
                Game::Table => self.find(&found, umpire),
                Game::Floor => self.find_child(&found, umpire),
            }
        } else {
            return false;
        }
        true
    }

    fn stray(&self, like: &Piece, moves: &[Move], umpire: &Umpire) -> Option<Mark> {
        let is_free = |mark: &&Mark| {
            let is_explained = moves.iter().any(|candidate| candidate.to.id == mark.id);
            mark.is_about(like.diameter)
                && !mark.is_scenery
                && mark.stood() >= RESTED
                && !mark.disowned
                && !is_explained
        };
        let has_stepped = |to: &&Mark| {
            self.loose.iter().filter(is_free).any(|from| from.is_gone() && from.steps_to(to, umpire.rules()))
        };
        // No spare lies on the floor.
        let is_wanted = umpire.rules().game == Game::Floor
            && self.tracks.iter().filter(|track| track.id.side == Side::Fugitive).count()
                < umpire.rules().count(Side::Fugitive);
        let is_child = |mark: &&Mark| (is_wanted && mark.stood() >= 2.0 * RESTED) || has_stepped(mark);
        self.loose.iter().filter(is_free).filter(|mark| mark.in_view).find(is_child).copied()
    }
}
