//! How a lamp, or someone leaning over the table, has changed the light across the board.

use nalgebra::{SMatrix, SVector};
use sonor_core::Point;

use crate::colour::{Colour, difference};
use crate::grid::Layout;

/// The misfit at which a cell counts half, round by round: wide to find the change, then narrow to shed hands and pieces.
const PULL: [f32; 6] = [1.0, 0.3, 0.15, 0.1, 0.06, 0.06];
const TERMS: usize = 10;

/// A change of colour that is cubic in x and y.
pub(super) struct Relight {
    layout: Layout,
    weights: SMatrix<f32, TERMS, 3>,
}

impl Relight {
    /// The smooth change that best explains how some cells have changed.
    pub fn fit(layout: Layout, changes: &[(usize, Colour)]) -> Option<Self> {
        let mut light = Self { layout, weights: SMatrix::zeros() };
        for pull in PULL {
            // The first term keeps the change small where no cell says otherwise.
            let (mut normal, mut sums) =
                (SMatrix::<f32, TERMS, TERMS>::identity() * 0.2, SMatrix::<f32, TERMS, 3>::zeros());
            for &(cell, change) in changes {
                let [brightness, red, yellow] = difference(change, light.at(layout.point(cell)));
                let misfit = (brightness * brightness + 4.0 * red * red + 2.0 * yellow * yellow) / (pull * pull);
                let terms = light.terms(layout.point(cell));
                let weighed = terms / (1.0 + misfit).powi(2);
                normal += weighed * terms.transpose();
                sums += weighed * SVector::from(change).transpose();
            }
            light.weights = normal.cholesky()?.solve(&sums);
        }
        Some(light)
    }

    pub fn at(&self, point: Point) -> Colour {
        (self.weights.transpose() * self.terms(point)).into()
    }

    fn terms(&self, point: Point) -> SVector<f32, TERMS> {
        let way = (point - self.layout.origin) * (2.0 / self.layout.pitch);
        let (x, y) = (way.x as f32 / self.layout.columns as f32 - 1.0, way.y as f32 / self.layout.rows as f32 - 1.0);
        SVector::from([1.0, x, y, x * x, x * y, y * y, x * x * x, x * x * y, x * y * y, y * y * y])
    }
}
