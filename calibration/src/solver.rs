//! Least squares over a plain function of a few numbers.

use levenberg_marquardt::{LeastSquaresProblem, LevenbergMarquardt};
use nalgebra::{DMatrix, DVector, Dyn, Owned};

/// The change by which a derivative is taken. Parameters are scaled to be of order one or less.
const NUDGE: f64 = 1e-6;
/// The relative improvement at which a fit is done, and the most rounds it may take.
const SETTLED: f64 = 1e-5;
const PATIENCE: usize = 12;

struct Problem<'a> {
    at: DVector<f64>,
    residuals: &'a dyn Fn(&[f64]) -> Vec<f64>,
}

impl LeastSquaresProblem<f64, Dyn, Dyn> for Problem<'_> {
    type ResidualStorage = Owned<f64, Dyn>;
    type JacobianStorage = Owned<f64, Dyn, Dyn>;
    type ParameterStorage = Owned<f64, Dyn>;

    fn set_params(&mut self, at: &DVector<f64>) {
        self.at.copy_from(at);
    }

    fn params(&self) -> DVector<f64> {
        self.at.clone()
    }

    fn residuals(&self) -> Option<DVector<f64>> {
        Some((self.residuals)(self.at.as_slice()).into())
    }

    fn jacobian(&self) -> Option<DMatrix<f64>> {
        let here = (self.residuals)(self.at.as_slice());
        let slopes = (0..self.at.len()).flat_map(|index| {
            let mut nudged = self.at.clone();
            nudged[index] += NUDGE;
            (self.residuals)(nudged.as_slice()).into_iter().zip(&here).map(|(there, here)| (there - here) / NUDGE)
        });
        Some(DMatrix::from_vec(here.len(), self.at.len(), slopes.collect()))
    }
}

/// The `count` parameters, starting from zero, that make `residuals` smallest, and the sum of squares there.
pub(crate) fn minimise(count: usize, residuals: &dyn Fn(&[f64]) -> Vec<f64>) -> Option<(Vec<f64>, f64)> {
    let solver = LevenbergMarquardt::new().with_ftol(SETTLED).with_patience(PATIENCE);
    let (problem, _) = solver.minimize(Problem { at: DVector::zeros(count), residuals });
    let cost: f64 = residuals(problem.at.as_slice()).iter().map(|residual| residual * residual).sum();
    cost.is_finite().then(|| (problem.at.as_slice().to_vec(), cost))
}
