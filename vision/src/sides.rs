//! Which of the round things on a ruled board are the two sides' pieces, and which are knots, suns and shadows.

use crate::piece::{Piece, all_but};
use crate::plan::Plan;
use crate::silhouette::Eye;
use crate::solid::solidity;

/// Below this a thing may well be drawn.
const SOLID: f64 = 0.45;
/// An outline of this quality is no knot or stain.
const CLEAR: f64 = 0.6;
/// The two sides differ in size by at least this ratio.
const LEAST_RATIO: f64 = 1.25;
/// The least worth of a side: about that of one faint piece.
const LEAST_WORTH: f64 = 0.08;

/// The outline of a usual fugitive, in samples of the plan.
const USUAL_OUTLINE: f64 = 63.0;

/// How far the logarithms of sizes stray from the usual ones.
const USUAL_SPREAD: f64 = 0.18;

struct Contender {
    members: Vec<usize>,
    quality: f64,
    solidity: f64,
    worth: f64,
}

/// The indices of each side's pieces, the better attested side first.
pub(crate) fn choose(plan: &Plan, eye: Eye, pieces: &[Piece], families: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    let mut contenders: Vec<Contender> = families
        .into_iter()
        .map(|members| {
            let mean = |measure: &dyn Fn(usize) -> f64| {
                members.iter().map(|&i| measure(i)).sum::<f64>() / members.len() as f64
            };
            let quality = mean(&|index| pieces[index].support.quality());
            let solidity = mean(&|index| solidity(plan, eye, &pieces[index], all_but(pieces, index)));
            // Evidence grows with the outline's length, which a knot or a numeral hasn't got.
            let length = mean(&|index| pieces[index].support.visible) / (USUAL_OUTLINE * plan.layout().pitch);
            let worth = members.len() as f64
                * (quality - 0.35)
                * mean(&|index| pieces[index].fit.agreement).sqrt()
                * (0.1 + solidity.min(0.9))
                * length.min(2.5)
                * usualness(plan, &pieces[members[0]]);
            Contender { members, quality, solidity, worth }
        })
        .collect();
    contenders.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    contenders.retain(|contender| contender.worth > LEAST_WORTH);
    let head = |contender: &Contender| &pieces[contender.members[0]];
    // Dark pieces in a soft light show neither shading nor shadow, but have the sizes that the game calls for.
    let is_paired: Vec<bool> = contenders
        .iter()
        .map(|one| {
            let opposes = |other: &Contender| could_oppose(head(one), head(other)) && other.quality > CLEAR;
            one.quality > CLEAR && contenders.iter().any(opposes)
        })
        .collect();
    let mut sides: Vec<Contender> = Vec::new();
    for (contender, is_paired) in contenders.into_iter().zip(is_paired) {
        let ratio = |side: &Contender| (head(&contender).shape.radius() / head(side).shape.radius()).ln().abs().exp();
        if let Some(side) = sides.iter_mut().find(|side| ratio(side) < LEAST_RATIO) {
            if is_recoloured(plan, pieces, side, &contender) {
                side.members.extend(contender.members);
            }
            continue;
        }
        let is_vouched_for = match sides.as_slice() {
            // Flat counters are known by their number, and their pursuer by their company.
            [] => contender.members.len() > 2 || is_paired,
            [side] => {
                let is_called_for = could_oppose(head(side), head(&contender)) && contender.quality > CLEAR;
                side.solidity <= SOLID || (is_called_for && contender.solidity > SOLID / 3.0)
            }
            _ => continue,
        };
        if contender.solidity > SOLID || is_vouched_for {
            sides.push(contender);
        }
    }
    sides.into_iter().map(|side| side.members).collect()
}

/// Whether `contender` is more of `side` in another colour. Beside several of one colour, it must be plainly solid.
fn is_recoloured(plan: &Plan, pieces: &[Piece], side: &Contender, contender: &Contender) -> bool {
    let [model, head] = [side, contender].map(|one| &pieces[one.members[0]]);
    let is_one_colour = side.members.iter().filter(|&&index| pieces[index].paint.resembles(&model.paint)).count() > 2;
    model.is_sized_like(head)
        && model.shape.form == head.shape.form
        && plan.camouflages(&head.paint, head.centre) == plan.camouflages(&model.paint, model.centre)
        && contender.quality > 0.85 * side.quality
        && contender.solidity > (0.7 * side.solidity).max(if is_one_colour { 2.5 * SOLID } else { SOLID })
}

/// Whether two pieces are of one make and of the sizes that the two sides usually have: one twice the other.
pub(crate) fn could_oppose(one: &Piece, other: &Piece) -> bool {
    one.is_tall() == other.is_tall() && is_half_or_twice(one, other, 1.0)
}

/// Whether one is twice the other's size, within `leeway` times the usual spread.
pub(crate) fn is_half_or_twice(one: &Piece, other: &Piece, leeway: f64) -> bool {
    let ratio = (one.shape.radius() / other.shape.radius()).ln().abs();
    (ratio - std::f64::consts::LN_2).abs() < leeway * USUAL_SPREAD
}

/// From a half to 1: pieces of any size are taken, but those of the usual 2 and 4 cm are preferred to a knot or a sun.
fn usualness(plan: &Plan, piece: &Piece) -> f64 {
    let outline = std::f64::consts::TAU * piece.shape.radius() / (USUAL_OUTLINE * plan.layout().pitch);
    let stray = outline.ln().abs().min((outline / 2.0).ln().abs()) / USUAL_SPREAD;
    0.5 + 0.5 * (-stray.powi(4)).exp()
}
