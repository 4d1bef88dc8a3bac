//! Reading one part of a frame closely, for pieces of the kinds that are known.

use sonor_core::{BoardSize, Point};

use crate::fit::Member;
use crate::grid::{union, widened};
use crate::kin;
use crate::piece::{Piece, all_but};
use crate::place;
use crate::plan::{Plan, View};
use crate::search::Search;
use crate::still::plan_pitch;

/// How well a piece must agree with its edges, as a share of what its kind usually does.
const LEAST_AGREEMENT: f64 = 0.5;

/// A piece that was found, with the edges that it was fitted to.
pub(super) struct Found {
    pub piece: Piece,
    pub kind: usize,
    pub member: Member,
    /// How clearly it showed, as a share of what its kind usually does.
    pub clearness: f64,
}

/// The pieces whose centres may lie within `bounds`. `expected` stood there before; `others` are not in question.
pub(super) fn read(
    view: View,
    size: BoardSize,
    bounds: (Point, Point),
    models: &[(usize, Piece)],
    expected: &[(usize, Piece)],
    others: &[Piece],
) -> Vec<Found> {
    let eye = view.eye();
    let at_corners = models.iter().flat_map(|&(_, model)| [bounds.0, bounds.1].map(|centre| Piece { centre, ..model }));
    let reach =
        at_corners.chain(expected.iter().map(|&(_, piece)| piece)).map(|piece| piece.silhouette(eye).bounds(0.0));
    let plan = Plan::new(view, widened(reach.fold(bounds, union), 0.012 * size.length), plan_pitch(size));
    let model_of = |kind: usize| models.iter().find(|&&(id, _)| id == kind).map(|(_, model)| model);

    let mut pieces = others.to_vec();
    let mut kinds: Vec<usize> = Vec::new();
    let before: Vec<Piece> = expected.iter().map(|&(_, piece)| piece).collect();
    for (index, &(kind, piece)) in expected.iter().enumerate() {
        let Some(model) = model_of(kind) else { continue };
        let mut guess = Piece { centre: piece.centre, ..*model };
        let search = Search::around(&plan, eye, &guess, others.iter().chain(all_but(&before, index)));
        search.climb(&mut guess, 0);
        if kin::is_kin(&search, &guess, model) && !pieces.iter().any(|piece| piece.collides(&guess)) {
            pieces.push(guess);
            kinds.push(kind);
        }
    }
    for (kind, model) in models {
        let more = kin::more_like(view, &plan, size, model, &pieces, bounds);
        kinds.extend(more.iter().map(|_| kind));
        pieces.extend(more);
    }

    let mut found = Vec::new();
    for (index, &kind) in (others.len()..).zip(&kinds) {
        let stood = before.iter().find(|piece| piece.collides(&pieces[index])).map(|piece| piece.centre);
        let (piece, member) = place::best(view, &pieces, index, stood);
        pieces[index] = piece;
        let clearness = model_of(kind).map_or(0.0, |model| piece.fit.agreement / model.fit.agreement);
        if clearness > LEAST_AGREEMENT {
            found.push(Found { piece, kind, member, clearness });
        }
    }
    found
}
