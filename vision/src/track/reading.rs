//! Reading one part of a frame closely, for pieces of the kinds that are known.

use sonor_core::Point;

use crate::fit::Member;
use crate::grid::{union, widened};
use crate::kin;
use crate::piece::{Piece, all_but};
use crate::place;
use crate::plan::Plan;
use crate::search::Search;
use crate::spotter::{self, SURE};
use crate::still::plan_pitch;
use crate::view::View;

/// How well a piece must agree with its edges, as a share of what its kind usually does.
const LEAST_AGREEMENT: f64 = 0.5;
/// The spotter's belief that it takes to be a piece: where one stood, and in its kind's paint.
const STILL_THERE: f64 = 0.15;
const PAINTED: f64 = 0.45;
/// A spot behind another piece is a guess if its sigma is more than this share of its radius.
const GUESSED: f64 = 0.15;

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
    bounds: (Point, Point),
    models: &[(usize, Piece)],
    expected: &[(usize, Piece)],
    others: &[Piece],
) -> Vec<Found> {
    let (spotted, outlined): (Vec<_>, Vec<_>) = models.iter().partition(|(_, model)| model.spot.is_some());
    let mut found =
        if outlined.is_empty() { Vec::new() } else { by_outline(view, bounds, &outlined, expected, others) };
    if !spotted.is_empty() {
        let others: Vec<Piece> = others.iter().copied().chain(found.iter().map(|found| found.piece)).collect();
        found.extend(by_spot(view, bounds, &spotted, expected, others));
    }
    found
}

fn by_spot(
    view: View,
    bounds: (Point, Point),
    models: &[(usize, Piece)],
    expected: &[(usize, Piece)],
    mut pieces: Vec<Piece>,
) -> Vec<Found> {
    let places = expected.iter().map(|(_, piece)| widened((piece.centre, piece.centre), 0.6 * piece.shape.radius()));
    let (first, mut kinds) = (pieces.len(), Vec::new());
    for spot in spotter::spots(view, places.fold(bounds, union)).iter().filter(|spot| spot.belief > STILL_THERE) {
        let Some(&(kind, model)) = models.iter().find(|(_, model)| spot.is_sized_like(model)) else {
            continue;
        };
        let piece = Piece::spotted(view, spot, model.shape);
        let has_stood =
            expected.iter().any(|&(was, stood)| was == kind && stood.centre.distance(spot.centre) < 0.3 * spot.radius);
        let hides = |other: &Piece| other.silhouette(view.eye()).holds(spot.centre, 0.3 * spot.radius);
        if !has_stood && spot.sigma > GUESSED * spot.radius && pieces.iter().any(hides) {
            continue;
        }
        let least = match (has_stood, piece.paint.resembles(&model.paint)) {
            (true, _) => STILL_THERE,
            (false, true) => PAINTED,
            (false, false) => SURE,
        };
        if spot.belief > least
            && view.size.beyond(spot.centre) < spot.radius
            && !pieces.iter().any(|other| other.collides(&piece))
        {
            pieces.push(piece);
            kinds.push((kind, spot.belief));
        }
    }
    let found = (first..).zip(kinds).map(|(index, (kind, clearness))| {
        let (piece, member) = place::nearby(view, &pieces[index], all_but(&pieces, index));
        Found { piece, kind, member, clearness }
    });
    found.collect()
}

fn by_outline(
    view: View,
    bounds: (Point, Point),
    models: &[(usize, Piece)],
    expected: &[(usize, Piece)],
    others: &[Piece],
) -> Vec<Found> {
    let size = view.size;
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
        let more = kin::more_like(view, &plan, model, &pieces, bounds);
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
