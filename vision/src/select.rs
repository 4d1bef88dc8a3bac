//! From many overlapping guesses to one arrangement.

use crate::piece::Piece;
use crate::plan::Plan;
use crate::search::Search;
use crate::silhouette::Eye;

/// The least quality of an outline that is taken for a piece with nothing else to vouch for it.
const LEAST_QUALITY: f64 = 0.44;
/// And the least share of its outline that must be its own.
const LEAST_VISIBLE: f64 = 0.4;

/// The best guesses that can stand together, best first.
pub(crate) fn arrangement<'a>(plan: &Plan, eye: Eye, guesses: impl Iterator<Item = &'a Piece>) -> Vec<Piece> {
    let mut guesses: Vec<&Piece> = guesses.collect();
    guesses.sort_by(|a, b| b.support.evidence().total_cmp(&a.support.evidence()));
    let mut placed: Vec<Piece> = Vec::new();
    for guess in guesses {
        if placed.iter().any(|piece| piece.collides(guess)) {
            continue;
        }
        let support = Search::around(plan, eye, guess, &placed).support(guess.centre, &guess.shape);
        if support.quality() > LEAST_QUALITY && support.visible_share() > LEAST_VISIBLE {
            placed.push(Piece { support, ..*guess });
        }
    }
    placed
}
