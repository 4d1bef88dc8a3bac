//! Which of the round things on a ruled board are the two sides' pieces, and which are knots, suns and shadows.

use crate::piece::{Piece, all_but};
use crate::plan::Plan;
use crate::silhouette::Eye;
use crate::solid::solidity;

/// Below this a thing may well be drawn.
const SOLID: f64 = 0.45;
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
    let mut sides: Vec<Contender> = Vec::new();
    for contender in contenders.into_iter().filter(|contender| contender.worth > LEAST_WORTH) {
        let head = &pieces[contender.members[0]];
        let ratio = |side: &Contender| (head.shape.radius() / pieces[side.members[0]].shape.radius()).ln().abs().exp();
        let is_solid = contender.solidity > SOLID;
        if let Some(side) = sides.iter_mut().find(|side| ratio(side) < LEAST_RATIO) {
            // One side's pieces may come in several colours.
            let model = &pieces[side.members[0]];
            let is_alike = model.is_sized_like(head) && model.shape.form == head.shape.form;
            if is_alike
                && is_solid
                && contender.solidity > 0.7 * side.solidity
                && contender.quality > 0.85 * side.quality
            {
                side.members.extend(contender.members);
            }
        } else if sides.len() < 2 {
            // Flat counters are known by their number, and their pursuer by their company.
            let is_counters = sides.first().map_or(contender.members.len() > 2, |side| side.solidity <= SOLID);
            // A dark piece shows neither shading nor shadow, but has the size that the other side calls for.
            let is_called_for = sides.first().is_some_and(|side| (ratio(side) / 2.0).ln().abs() < USUAL_SPREAD)
                && contender.solidity > SOLID / 3.0
                && contender.quality > 0.6;
            if is_solid || is_counters || is_called_for {
                sides.push(contender);
            }
        }
    }
    sides.into_iter().map(|side| side.members).collect()
}

/// From a half to 1: pieces of any size are taken, but those of the usual 2 and 4 cm are preferred to a knot or a sun.
fn usualness(plan: &Plan, piece: &Piece) -> f64 {
    let outline = std::f64::consts::TAU * piece.shape.radius() / (USUAL_OUTLINE * plan.layout().pitch);
    let stray = outline.ln().abs().min((outline / 2.0).ln().abs()) / USUAL_SPREAD;
    0.5 + 0.5 * (-stray.powi(4)).exp()
}
