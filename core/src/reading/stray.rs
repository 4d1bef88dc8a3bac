//! A loose mark that steps is no spare: it is a fugitive that was given up too soon, or never counted.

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
            mark.could_be(like.diameter) && mark.stood() >= RESTED && !mark.disowned && !is_explained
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
