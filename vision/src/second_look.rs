//! The spotter's say on what the outlines found. It sees figurines and pieces of the board's colour, which have hardly
//! an outline, but it measures more coarsely and is sooner fooled by a drawing. So the outlines come first.

use crate::grid::median;
use crate::piece::{Piece, agreement};
use crate::plan::Plan;
use crate::shape::Form;
use crate::spotter::{SURE, Spot};
use crate::view::View;
use crate::{place, sides, solid, spotted_side};

/// With less belief the spotter sees nothing at a place, and with more than that it sees a piece.
const NOTHING: f64 = 0.08;
const LIKELY: f64 = 0.45;
/// The belief that makes a side of the size that the other calls for.
const CALLED_FOR: f64 = 0.55;
/// A further piece of a side has at least this share of the others' belief.
const AS_LIKELY: f64 = 0.68;
/// The share of its outline from which a piece is in plain view.
const IN_VIEW: f64 = 0.75;
/// The share of its side's agreement with the edges at which a piece shows as clearly.
const AS_CLEAR: f64 = 0.9;
/// How many times its own sigma a spot counts with, against the sharp edges of a disc or a pawn.
const SHARP_EDGES: f64 = 1.5;
/// The spotter's say in the radius of clay, whose edge is the least sharp.
const DOME_SAY: f64 = 0.25;
/// The two sides differ in size by at least this ratio, and a figurine's base from its body by that.
const LEAST_RATIO: f64 = 1.27;
const BASE_OVER_BODY: f64 = 1.12;
/// An outline that agrees with its edges this well is in the right place, whatever the spotter says.
const CLEAR: f64 = 0.5;
/// One that agrees less than this is faint, and less than that hardly more than a guess.
const FAINT: f64 = 0.4;
const POOR: f64 = 0.25;
/// Standard deviations between an outline and its spot from which one of them is wrong.
const ASTRAY: f64 = 2.3;

/// The sides that outlines found, mended by `spots`, which come likeliest first.
pub(crate) fn mend(view: View, plan: &Plan, outlined: Vec<Vec<Piece>>, spots: &[Spot]) -> Vec<Vec<Piece>> {
    let is_ring = |piece: &Piece| solid::is_drawn_ring(plan, &view.surface.grain, view.eye(), piece);
    let spotted = spots.iter().filter(|spot| spot.belief > LIKELY).map(|spot| Piece::spotted(view, spot, spot.shape()));
    let spotted: Vec<Piece> = spotted.filter(|piece| belief(piece) > SURE || !is_ring(piece)).collect();

    let (mut sides, doubted): (Vec<_>, Vec<_>) = outlined.into_iter().partition(|side| is_borne_out(view, side, spots));
    while sides.len() < 2
        && let Some(side) = missing_side(view, &sides, &spotted)
    {
        sides.push(side);
    }
    for side in doubted {
        let is_taken = side.iter().any(|piece| sides.iter().flatten().any(|other| other.collides(piece)));
        // Counters cut from paper are nothing but their outlines.
        let has_merit = agreement(&side) > CLEAR || side.iter().any(|piece| spot_of(piece, spots).is_some());
        if sides.len() < 2 && !is_taken && has_merit {
            sides.push(side);
        }
    }
    for index in 0..sides.len() {
        drop_drawings(&mut sides[index], spots);
        weigh_in(&mut sides[index], spots);
        let beliefs = sides[index].iter().filter_map(|piece| spot_of(piece, spots)).map(|spot| spot.belief as f32);
        let least = AS_LIKELY * f64::from(median(beliefs)).min(1.0);
        for piece in spotted.iter().filter(|piece| belief(piece) > least) {
            let more = one_more(view, &sides, index, piece);
            sides[index].extend(more);
        }
    }
    sides
}

/// What lies in plain view, is nothing to the spotter and shows less clearly than its side does, is a drawing.
fn drop_drawings(side: &mut Vec<Piece>, spots: &[Spot]) {
    let least = AS_CLEAR * agreement(side);
    side.retain(|piece| {
        piece.support.visible_share() < IN_VIEW || piece.fit.agreement >= least || spot_of(piece, spots).is_some()
    });
}

/// Moves the pieces that outlines found toward their spots, each by how much surer its spot is.
fn weigh_in(side: &mut [Piece], spots: &[Spot]) {
    let own = |piece: &Piece| {
        let is_its = |spot: &&Spot| piece.spot.is_none() && spot.belief > CALLED_FOR && spot.is_sized_like(piece);
        spot_of(piece, spots).filter(is_its).copied()
    };
    let own: Vec<Option<Spot>> = side.iter().map(own).collect();
    let usual = Spot::mean(&own.iter().flatten().copied().collect::<Vec<_>>());
    // Outlines that were only just found will be lost in another place or light.
    let needs_spotter = side
        .first()
        .is_some_and(|first| first.shape.form == Form::Figure || (!first.is_tall() && agreement(side) < FAINT));
    for (piece, spot) in side.iter_mut().zip(own) {
        if let Some(spot) = spot {
            let wariness = if piece.shape.form == Form::Dome { 1.0 } else { SHARP_EDGES };
            *piece = piece.weighed_against(&Spot { sigma: wariness * spot.sigma, ..spot });
            piece.spot = needs_spotter.then_some(spot);
        }
        if piece.shape.form == Form::Dome && usual.belief > 0.0 {
            piece.shape = piece.shape.adjusted(0, DOME_SAY * (usual.radius - piece.shape.radius()));
        }
    }
}

fn belief(piece: &Piece) -> f64 {
    piece.spot.map_or(0.0, |spot| spot.belief.min(1.0))
}

fn spot_of<'a>(piece: &Piece, spots: &'a [Spot]) -> Option<&'a Spot> {
    spots.iter().find(|spot| spot.belief > NOTHING && spot.meets(piece))
}

/// Whether the spotter takes most of a side for what its outlines say, or at least has nothing against several clear ones.
fn is_borne_out(view: View, side: &[Piece], spots: &[Spot]) -> bool {
    let count = |holds: &dyn Fn(&Piece, &Spot) -> bool| {
        side.iter().filter(|piece| spot_of(piece, spots).is_some_and(|spot| holds(piece, spot))).count()
    };
    let confirmed =
        count(&|piece, spot| spot.belief > LIKELY && piece.fit.agreement > POOR && !gainsays(view, spot, piece));
    let alike = spots.iter().filter(|spot| spot.belief > SURE && spot.is_sized_like(&side[0])).count();
    if agreement(side) > CLEAR {
        2 * confirmed > side.len() || (side.len() > 2 && count(&|piece, spot| gainsays(view, spot, piece)) == 0)
    } else {
        2 * confirmed > side.len().max(alike)
    }
}

/// Whether the spotter is sure that an outline is a figurine's body, or a shadow beside a piece.
fn gainsays(view: View, spot: &Spot, piece: &Piece) -> bool {
    let is_squat = matches!(piece.shape.form, Form::Disc | Form::Dome);
    let shows_tall = spot.is_tall() && spot.height * view.eye().lean(spot.centre) > spot.radius;
    let widest = if piece.shape.form == Form::Figure { BASE_OVER_BODY } else { LEAST_RATIO };
    let is_part = spot.radius > widest * piece.shape.radius() || (is_squat && shows_tall);
    let is_astray = spot.centre.distance(piece.centre) > ASTRAY * spot.sigma.hypot(piece.sigma);
    spot.belief > SURE && (is_part || (is_astray && piece.fit.agreement < CLEAR))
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
        for piece in
            free().filter(|piece| (AS_LIKELY..=1.0).contains(&(belief(piece) / belief(head))) && is_like(piece, head))
        {
            if !members.iter().any(|member| member.collides(piece)) {
                members.push(*piece);
            }
        }
        let worth = members.iter().map(|piece| belief(piece).powi(3)).sum::<f64>().cbrt() / least;
        (worth > 1.0).then_some((worth, members))
    });
    let side = contenders.max_by(|a, b| a.0.total_cmp(&b.0))?.1;
    Some(spotted_side::measure(view, &side, &placed().copied().collect::<Vec<_>>()))
}

/// Whether a spotted piece has the size of `model`, and its paint unless the spotter is sure of it.
fn is_like(piece: &Piece, model: &Piece) -> bool {
    piece.spot.is_some_and(|spot| {
        let is_figure = spot.is_tall() && model.shape.form == Form::Figure;
        spot.is_sized_like(model) && (piece.paint.resembles(&model.paint) || (is_figure && spot.belief > SURE))
    })
}

/// `piece` as one more of the side at `index`, if it is one. Outlines that are clear seldom miss a piece.
fn one_more(view: View, sides: &[Vec<Piece>], index: usize, piece: &Piece) -> Option<Piece> {
    let (model, usual) = (&sides[index][0], agreement(&sides[index]));
    let piece = Piece::spotted(view, &piece.spot?, model.shape);
    (is_like(&piece, model) && !sides.iter().flatten().any(|other| other.collides(&piece))).then_some(())?;
    // The head of a large pawn can look like a small piece behind it.
    let is_behind = sides.iter().flatten().any(|other| other.silhouette(view.eye()).holds(piece.centre, 0.0));
    (!is_behind || belief(&piece) > SURE).then_some(())?;
    let piece = place::nearby(view, &piece, sides.iter().flatten()).0;
    (usual < CLEAR || (belief(&piece) > SURE && piece.fit.agreement > 0.5 * usual)).then_some(piece)
}
