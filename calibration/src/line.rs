//! A smooth curve through marks, as stiff as they allow.

use nalgebra::{SMatrix, SVector};
use sonor_core::{Point, RuledLine};

use crate::statistics::{best_by, credence};

const KNOTS: usize = RuledLine::STATIONS;
/// How much a ruled, a careful and a free hand's line turns from one knot to the next, in radians.
const BENDS: [f64; 3] = [0.0004, 0.005, 0.03];

/// The line through places on a field `width` wide, each with the standard deviation of its y.
pub fn line_through(places: &[(Point, f64)], width: f64) -> Option<RuledLine> {
    let (_, knots) = best_by(BENDS.into_iter().filter_map(|bend| fitted(places, width, bend)), |fit| -fit.0)?;
    Some(RuledLine::along(|share| knots[(share * (KNOTS - 1) as f64).round() as usize]))
}

/// The knots, after how unlikely the places are on a line that bends so much.
fn fitted(places: &[(Point, f64)], width: f64, bend: f64) -> Option<(f64, SVector<f64, KNOTS>)> {
    let pitch = width / (KNOTS - 1) as f64;
    let turns = SMatrix::<f64, { KNOTS - 2 }, KNOTS>::from_fn(|turn, knot| {
        [1.0, -2.0, 1.0].get(knot.wrapping_sub(turn)).map_or(0.0, |weight| weight / (bend * pitch))
    });
    let blend = |x: f64| {
        SVector::<f64, KNOTS>::from_fn(|knot, _| (1.0 - (x.clamp(0.0, width) / pitch - knot as f64).abs()).max(0.0))
    };
    let mut fit: Option<(f64, SVector<f64, KNOTS>)> = None;
    for _ in 0..4 {
        let (mut normal, mut sum) = (turns.tr_mul(&turns), SVector::zeros());
        let miss =
            |knots: &SVector<f64, KNOTS>, &(place, sigma): &(Point, f64)| (blend(place.x).dot(knots) - place.y) / sigma;
        for mark @ (place, sigma) in places {
            let weight = fit.map_or(1.0, |(_, knots)| credence(miss(&knots, mark)).sqrt()) / sigma.powi(2);
            normal.ger(weight, &blend(place.x), &blend(place.x), 1.0);
            sum += blend(place.x) * weight * place.y;
        }
        let factors = normal.cholesky()?;
        let knots = factors.solve(&sum);
        let misses = places.iter().map(|mark| 9.0 * (miss(&knots, mark).powi(2) / 9.0).ln_1p()).sum::<f64>();
        fit = Some((
            misses + (turns * knots).norm_squared() + factors.ln_determinant() + 2.0 * (KNOTS - 2) as f64 * bend.ln(),
            knots,
        ));
    }
    fit
}
