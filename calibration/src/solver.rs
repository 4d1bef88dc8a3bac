//! Least squares over a plain function of a few numbers, by Levenberg and Marquardt's method.

use nalgebra::{DMatrix, DVector};

/// The change by which a derivative is taken. Parameters are scaled to be of order one or less.
const NUDGE: f64 = 1e-6;
/// The gain in the sum of squares at which a fit is done, and the most rounds that it may take.
const SETTLED: f64 = 0.003;
const PATIENCE: usize = 40;

pub(crate) struct Solution {
    pub at: DVector<f64>,
    /// The sum of squares there.
    pub cost: f64,
    pub covariance: DMatrix<f64>,
    /// The logarithm of the determinant of its inverse: how finely the parameters had to be tuned.
    pub tuning: f64,
}

/// How each of `values` changes with each parameter at `at`.
pub(crate) fn slopes(at: &DVector<f64>, values: &dyn Fn(&[f64]) -> Vec<f64>) -> DMatrix<f64> {
    let here = values(at.as_slice());
    let slopes = (0..at.len()).flat_map(|index| {
        let mut nudged = at.clone();
        nudged[index] += NUDGE;
        values(nudged.as_slice()).into_iter().zip(&here).map(|(there, here)| (there - here) / NUDGE)
    });
    DMatrix::from_vec(here.len(), at.len(), slopes.collect())
}

/// The `count` parameters, starting from zero, that make `residuals` smallest. These are in standard deviations.
pub(crate) fn minimise(count: usize, residuals: &dyn Fn(&[f64]) -> Vec<f64>) -> Option<Solution> {
    let misses = |at: &DVector<f64>| DVector::from(residuals(at.as_slice()));
    let (mut at, mut damping) = (DVector::zeros(count), 1e-6);
    let (mut here, mut normal) = (misses(&at), DMatrix::zeros(count, count));
    for _ in 0..PATIENCE {
        let slopes = slopes(&at, residuals);
        normal = slopes.tr_mul(&slopes);
        let (gradient, before) = (slopes.tr_mul(&here), here.norm_squared());
        while damping < 1e6 {
            let damped = &normal + DMatrix::from_diagonal(&normal.diagonal()) * damping;
            let tried = &at - damped.cholesky()?.solve(&gradient);
            let there = misses(&tried);
            if there.norm_squared() < before {
                (at, here, damping) = (tried, there, damping / 10.0);
                break;
            }
            damping *= 8.0;
        }
        if before - here.norm_squared() < SETTLED {
            break;
        }
    }
    let (factors, cost) = (normal.cholesky()?, here.norm_squared());
    cost.is_finite().then(|| Solution { at, cost, covariance: factors.inverse(), tuning: factors.ln_determinant() })
}
