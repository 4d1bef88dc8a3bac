//! Measuring a side that the spotter found.
//!
//! It takes a base that hardly shows for smaller than it is, so the edges are also tried further out.

use crate::family;
use crate::piece::{Piece, agreement};
use crate::spotter::Spot;
use crate::view::View;

/// The shares by which the side is tried wider. It must then agree with its edges this much better, and this well.
const GROWTHS: [f64; 4] = [0.0, 0.13, 0.28, 0.45];
const FAR_BETTER: f64 = 1.2;
const TRACEABLE: f64 = 0.2;
/// Two tries that end within this share of one radius have found a real rim.
const SAME_RIM: f64 = 0.025;

/// `side` in one shape, with its edges weighed in.
pub(crate) fn measure(view: View, side: &[Piece], others: &[Piece]) -> Vec<Piece> {
    let spots: Vec<Spot> = side.iter().filter_map(|piece| piece.spot).collect();
    let usual = Spot::mean(&spots).shape();
    let family: Vec<usize> = (0..spots.len()).collect();
    let tries = GROWTHS.map(|growth| {
        let shape = usual.adjusted(0, growth * usual.radius());
        // A spot that is too small is also out of place.
        let spots = spots.iter().map(|spot| Spot { sigma: spot.sigma.hypot(0.5 * growth * spot.radius), ..*spot });
        let mut pieces: Vec<Piece> = spots.map(|spot| Piece::spotted(view, &spot, shape)).collect();
        pieces.extend(others);
        for _ in 0..3 {
            family::measure(view, &mut pieces, &family);
        }
        pieces.truncate(family.len());
        (shape.radius(), pieces)
    });
    let least = (FAR_BETTER * agreement(&tries[0].1)).max(TRACEABLE);
    let wider = tries.iter().filter(|(_, pieces)| agreement(pieces) > least);
    let (start, best) = wider.max_by(|a, b| agreement(&a.1).total_cmp(&agreement(&b.1))).unwrap_or(&tries[0]);
    let shape = best[0].shape;
    let alike = tries.iter().filter(|(_, pieces)| (pieces[0].shape.radius() / shape.radius() - 1.0).abs() < SAME_RIM);
    // A figurine's body has a rim too, well within its base.
    let is_rim = alike.count() > 1 && shape.radius() > 0.88 * usual.radius();
    let shape = if is_rim { shape } else { shape.reconciled(*start, agreement(best)) };
    best.iter().map(|piece| Piece { shape, ..piece.reconciled() }).collect()
}
