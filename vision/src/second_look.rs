//! The spotter's say on what the outlines found. It sees figurines and pieces of the board's colour, which have hardly
//! an outline, but it measures more coarsely and is sooner fooled by a drawing. So it only mends what is amiss.

use crate::piece::Piece;
use crate::plan::Plan;
use crate::shape::Form;
use crate::spotter::Spot;
use crate::view::View;
use crate::{family, place, sides, solid};

/// With less belief the spotter sees nothing at a place. With more than the last, it outweighs an outline.
const NOTHING: f64 = 0.08;
const LIKELY: f64 = 0.45;
const SURE: f64 = 0.8;
/// The belief that makes a side of the size that the other calls for.
const CALLED_FOR: f64 = 0.55;
/// The two sides differ in size by at least this ratio, and so does a figurine from its body.
const LEAST_RATIO: f64 = 1.27;
/// An outline that agrees with its edges this well is in the right place, whatever the spotter says.
const CLEAR: f64 = 0.5;
/// Standard deviations between an outline and its spot from which one of them is wrong.
const ASTRAY: f64 = 2.3;

/// The sides that outlines found, mended by `spots`, which come likeliest first.
pub(crate) fn mend(view: View, plan: &Plan, outlined: Vec<Vec<Piece>>, spots: &[Spot]) -> Vec<Vec<Piece>> {
    let is_ring = |piece: &Piece| solid::is_drawn_ring(plan, &view.surface.grain, view.eye(), piece);
    let spotted = spots.iter().filter(|spot| spot.belief > LIKELY).map(|spot| Piece::spotted(view, spot, spot.shape()));
    let spotted: Vec<Piece> = spotted.filter(|piece| belief(piece) > SURE || !is_ring(piece)).collect();

    let is_borne_out = |side: &Vec<Piece>| 2 * side.iter().filter(|piece| is_confirmed(view, piece, spots)).count() > side.len();
    let (mut sides, doubted): (Vec<_>, Vec<_>) = outlined.into_iter().partition(is_borne_out);
    while sides.len() < 2
        && let Some(side) = missing_side(view, &sides, &spotted)
    {
        sides.push(side);
    }
    for side in doubted {
        let is_taken = side.iter().any(|piece| sides.iter().flatten().any(|other| other.collides(piece)));
        if sides.len() < 2 && !is_taken && side.iter().any(|piece| spot_of(piece, spots).is_some()) {
            sides.push(side);
        }
    }
    for index in 0..sides.len() {
        for piece in &spotted {
            let more = one_more(view, &sides, index, piece);
            sides[index].extend(more);
        }
    }
    for piece in sides.iter_mut().flatten().filter(|piece| piece.spot.is_none()) {
        if let Some(spot) = spot_of(piece, spots).filter(|spot| spot.belief > SURE) {
            piece.doubt(spot);
        }
    }
    sides
}

fn belief(piece: &Piece) -> f64 {
    piece.spot.map_or(0.0, |spot| spot.belief.min(1.0))
}

fn mean(pieces: &[Piece], of: impl Fn(&Piece) -> f64) -> f64 {
    pieces.iter().map(of).sum::<f64>() / pieces.len() as f64
}

fn spot_of<'a>(piece: &Piece, spots: &'a [Spot]) -> Option<&'a Spot> {
    spots.iter().find(|spot| spot.belief > NOTHING && spot.meets(piece))
}

/// Whether the spotter takes an outline for the same piece, and not for a drawing, a shadow or a figurine's body.
fn is_confirmed(view: View, piece: &Piece, spots: &[Spot]) -> bool {
    spot_of(piece, spots).is_some_and(|spot| {
        let is_squat = matches!(piece.shape.form, Form::Disc | Form::Dome);
        let shows_tall = spot.is_tall() && spot.height * view.eye().lean(spot.centre) > spot.radius;
        let is_part = spot.radius > LEAST_RATIO * piece.shape.radius() || (is_squat && shows_tall);
        let is_astray = spot.centre.distance(piece.centre) > ASTRAY * spot.sigma.hypot(piece.sigma);
        let is_gainsaid = spot.belief > SURE && (is_part || (is_astray && piece.fit.agreement < CLEAR));
        spot.belief > LIKELY && !is_gainsaid
    })
}

/// The best attested pieces of one size and paint among `spotted` that none of `sides` accounts for.
fn missing_side(view: View, sides: &[Vec<Piece>], spotted: &[Piece]) -> Option<Vec<Piece>> {
    let placed = || sides.iter().flatten();
    let free = || spotted.iter().filter(|piece| !placed().any(|other| other.collides(piece)));
    let contenders = free().filter_map(|head| {
        let least = match placed().next() {
            Some(other) if (other.shape.radius() / head.shape.radius()).ln().abs() < LEAST_RATIO.ln() => return None,
            Some(other) if sides::is_half_or_twice(other, head, 1.5) => CALLED_FOR,
            _ => SURE,
        };
        let mut members = vec![*head];
        for piece in free().filter(|piece| is_like(piece, head)) {
            if !members.iter().any(|member| member.collides(piece)) {
                members.push(*piece);
            }
        }
        let worth = members.iter().map(|piece| belief(piece).powi(3)).sum::<f64>().cbrt() / least;
        (worth > 1.0).then_some((worth, members))
    });
    let side = contenders.max_by(|a, b| a.0.total_cmp(&b.0))?.1;
    Some(measure(view, &side, placed().copied()))
}

/// Whether a spotted piece has the size of `model`, and its paint unless the spotter is sure of it.
fn is_like(piece: &Piece, model: &Piece) -> bool {
    piece.spot.is_some_and(|spot| {
        let is_figure = spot.is_tall() && model.shape.form == Form::Figure;
        spot.is_sized_like(model.shape.radius()) && (piece.paint.resembles(&model.paint) || (is_figure && spot.belief > SURE))
    })
}

/// `piece` as one more of the side at `index`, if it is one. Outlines that are clear seldom miss a piece.
fn one_more(view: View, sides: &[Vec<Piece>], index: usize, piece: &Piece) -> Option<Piece> {
    let (model, usual) = (&sides[index][0], mean(&sides[index], |piece| piece.fit.agreement));
    let piece = Piece::spotted(view, &piece.spot?, model.shape);
    (is_like(&piece, model) && !sides.iter().flatten().any(|other| other.collides(&piece))).then_some(())?;
    let piece = place::nearby(view, &piece, sides.iter().flatten()).0;
    (usual < CLEAR || (belief(&piece) > SURE && piece.fit.agreement > 0.5 * usual)).then_some(piece)
}

/// A side that the spotter found, in one shape and with its edges weighed in.
fn measure(view: View, side: &[Piece], others: impl Iterator<Item = Piece>) -> Vec<Piece> {
    let spots: Vec<Spot> = side.iter().filter_map(|piece| piece.spot).collect();
    let usual = Spot::mean(&spots);
    let shape = usual.shape();
    let mut pieces: Vec<Piece> = spots.iter().map(|spot| Piece::spotted(view, spot, shape)).chain(others).collect();
    let family: Vec<usize> = (0..side.len()).collect();
    for _ in 0..2 {
        family::measure(view, &mut pieces, &family);
    }
    pieces.truncate(side.len());
    let shape = pieces[0].shape.reconciled(usual.radius, mean(&pieces, |piece| piece.fit.agreement));
    pieces.iter().map(|piece| Piece { shape, ..piece.reconciled() }).collect()
}
