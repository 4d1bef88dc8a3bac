//! Where exactly a piece of a known shape stands.

use sonor_core::Point;

use crate::edges;
use crate::fit::{self, Member};
use crate::piece::{Piece, all_but};
use crate::view::View;

/// A fit that agrees with its edges this well is not tried from elsewhere.
const CONVINCING: f64 = 0.55;
/// How much better a piece must fit elsewhere, to be moved from where it was found or where it stood.
const INERTIA: f64 = 1.15;

/// Fits `piece` to the edges that lie near its outline, and weighs that against its spot if it has one.
pub(crate) fn nearby<'a>(view: View, piece: &Piece, others: impl IntoIterator<Item = &'a Piece>) -> (Piece, Member) {
    let mut member = Member { eye: view.eye(), centre: piece.centre, probes: edges::probe(view, piece, others) };
    let fit = fit::fit(&mut piece.shape.clone(), 0, std::slice::from_ref(&member))[0];
    member.centre = fit.centre;
    (piece.fitted(view.eye(), piece.shape, fit).reconciled(), member)
}

/// Fits the piece at `index` from several starts, since its brim or its shadow can pass for its foot.
pub(crate) fn best(view: View, pieces: &[Piece], index: usize, stood: Option<Point>) -> (Piece, Member) {
    let (piece, eye) = (pieces[index], view.eye());
    let from = |centre: Point| nearby(view, &Piece { centre, ..piece }, all_but(pieces, index));
    let mut best = from(piece.centre);
    if best.0.fit.worth > CONVINCING && stood.is_none_or(|stood| stood.distance(best.0.centre) < best.0.sigma * 3.0) {
        return best;
    }
    let reach = 0.25 * piece.shape.radius().sqrt() * (1.2 * eye.lean(piece.centre)).max(1.0);
    let slide = piece.silhouette(eye).axis * reach;
    let starts = [(piece.centre + slide, 1.0 / INERTIA), (piece.centre - slide, 1.0 / INERTIA)];
    let mut merit = best.0.fit.worth;
    for (start, favour) in starts.into_iter().chain(stood.map(|stood| (stood, INERTIA))) {
        let other = from(start);
        if favour * other.0.fit.worth > merit {
            (merit, best) = (favour * other.0.fit.worth, other);
        }
    }
    best
}
