//! Round things of any size and number on a plain sheet, each measured alone.

use crate::fit::{self, Member};
use crate::piece::{Piece, all_but};
use crate::plan::Plan;
use crate::shape::{Form, Shape};
use crate::view::View;
use crate::{edges, family, select};

/// With no kin to vouch for it, a thing must agree with its edges this well.
const LEAST_AGREEMENT: f64 = 0.25;
/// Centimetres of side that a thing must show for its height to be measured.
const MEASURABLE_SIDE: f64 = 0.35;
/// The height taken for the others, in centimetres: that of coins and counters.
const COIN: f64 = 0.18;
/// Centimetres of such a side below which it blurs into the edge of the top.
const VISIBLE_SIDE: f64 = 0.09;

pub(crate) fn measure(view: View, plan: &Plan, guesses: &[Piece]) -> Vec<Piece> {
    let eye = view.eye();
    let mut pieces = select::arrangement(plan, eye, guesses.iter().filter(|guess| guess.shape.form == Form::Disc));
    for index in 0..pieces.len() {
        family::measure(view, &mut pieces, &[index]);
        if pieces[index].shape.height() * eye.lean(pieces[index].centre) < MEASURABLE_SIDE {
            pieces[index] = as_coin(view, &pieces, index);
        } else {
            family::measure(view, &mut pieces, &[index]);
        }
    }
    pieces.retain(|piece| piece.fit.agreement > LEAST_AGREEMENT);
    pieces
}

/// The piece at `index` as a thin disc. Its side may show or not, so both are tried, and it is placed by its top.
fn as_coin(view: View, pieces: &[Piece], index: usize) -> Piece {
    let (piece, eye) = (pieces[index], view.eye());
    // The same top face at another height.
    let raised = |piece: Piece, height: f64| {
        let growth = (eye.height - height) / (eye.height - piece.shape.height());
        let shape = Shape::new(Form::Disc, piece.shape.radius() * growth, height);
        Piece { centre: eye.foot + (piece.centre - eye.foot) * growth, shape, ..piece }
    };
    let fitted = |side: f64| fit_outermost(view, &raised(piece, side), pieces, index);
    let top = fitted(0.0);
    let whole = (COIN * eye.lean(piece.centre) > VISIBLE_SIDE).then(|| fitted(COIN));
    raised(whole.filter(|whole| whole.fit.agreement > top.fit.agreement).unwrap_or(top), COIN)
}

/// A coin's rim has any colour, so its outline is the outermost edge. Against a plain sheet its contrast is so great that
/// the lens's blur would make a bright coin larger and a dark one smaller.
fn fit_outermost(view: View, coin: &Piece, pieces: &[Piece], index: usize) -> Piece {
    let mut coin = *coin;
    for _ in 0..3 {
        let mut probes = edges::probe(view, &coin, all_but(pieces, index));
        probes.retain(|probe| !probe.is_brim);
        for probe in &mut probes {
            let mut unclaimed = 1.0;
            for crossing in probe.crossings.iter_mut().rev() {
                crossing.merit = unclaimed * crossing.strength;
                crossing.at = crossing.at + probe.normal * crossing.lens_shift;
                unclaimed *= 1.0 - 0.9 * crossing.strength;
            }
        }
        let mut shape = coin.shape;
        let fit = fit::fit(&mut shape, 1, &[Member { eye: view.eye(), centre: coin.centre, probes }])[0];
        coin = coin.fitted(view.eye(), shape, fit);
    }
    coin
}
