//! A small convolutional network. `vision/training/train.py` has the same layers, and wrote their weights.

use std::sync::LazyLock;

use nalgebra::{DMatrix, DMatrixView, DMatrixViewMut};
use rayon::prelude::*;

/// The sides of what it is given must be multiples of this.
pub(super) const COARSEST: usize = 16;
/// Places that are convolved at once: few enough to stay in the processor's cache.
const AT_ONCE: usize = 256;

static LAYERS: LazyLock<Vec<Layer>> = LazyLock::new(|| {
    let mut bytes: &[u8] = include_bytes!("weights.bin");
    std::iter::from_fn(|| Layer::read(&mut bytes)).collect()
});

/// Some numbers for each place of a picture, row by row.
pub(super) struct Planes {
    pub columns: usize,
    pub rows: usize,
    pub depth: usize,
    pub values: Vec<f32>,
}

impl Planes {
    pub fn at(&self, column: usize, row: usize) -> &[f32] {
        &self.values[(row * self.columns + column) * self.depth..][..self.depth]
    }

    /// Adds `other`, which may be coarser by a whole factor.
    fn plus(mut self, other: &Self) -> Self {
        let factor = self.columns / other.columns;
        for (index, own) in self.values.chunks_exact_mut(self.depth).enumerate() {
            let more = other.at(index % self.columns / factor, index / self.columns / factor);
            own.iter_mut().zip(more).for_each(|(own, more)| *own += more);
        }
        self
    }
}

struct Layer {
    size: usize,
    stride: usize,
    biases: Vec<f32>,
    /// A row for each output, and a column for each input at each place of the window.
    weights: DMatrix<f32>,
}

impl Layer {
    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let mut floats = |count: usize| -> Option<Vec<f32>> {
            Some(bytes.split_off(..4 * count)?.as_chunks().0.iter().map(|&float| f32::from_le_bytes(float)).collect())
        };
        let head = floats(5)?;
        let ([size, stride, inputs, outputs], unit) = ([0, 1, 2, 3].map(|index| head[index] as usize), head[4]);
        let (biases, window) = (floats(outputs)?, size * size * inputs);
        let units = bytes.split_off(..2 * window * outputs)?.as_chunks().0.iter();
        let weights = units.map(|&units| unit * f32::from(i16::from_le_bytes(units)));
        Some(Self { size, stride, biases, weights: DMatrix::from_iterator(outputs, window, weights) })
    }

    /// The layer's outputs, none below `floor`.
    fn apply(&self, input: &Planes, floor: f32) -> Planes {
        let (columns, rows) = (input.columns / self.stride, input.rows / self.stride);
        let (depth, window) = self.weights.shape();
        let mut values = self.biases.repeat(columns * rows);
        values.par_chunks_mut(AT_ONCE * depth).enumerate().for_each_init(Vec::new, |windows, (batch, outputs)| {
            let count = outputs.len() / depth;
            windows.clear();
            for place in batch * AT_ONCE..batch * AT_ONCE + count {
                self.gather(input, place % columns * self.stride, place / columns * self.stride, windows);
            }
            let windows = DMatrixView::from_slice(windows, window, count);
            DMatrixViewMut::from_slice(outputs, depth, count).gemm(1.0, &self.weights, &windows, 1.0);
            for output in outputs {
                *output = output.max(floor);
            }
        });
        Planes { columns, rows, depth, values }
    }

    /// Appends the window round a place, with noughts for what lies outside the picture.
    fn gather(&self, input: &Planes, column: usize, row: usize, windows: &mut Vec<f32>) {
        let reach = self.size / 2;
        let (first, end) = (column.saturating_sub(reach), (column + reach + 1).min(input.columns));
        for row in (0..self.size).map(|step| (row + step).wrapping_sub(reach)) {
            let whole = windows.len() + self.size * input.depth;
            if row < input.rows {
                windows.resize(windows.len() + (first + reach - column) * input.depth, 0.0);
                let start = row * input.columns;
                windows.extend_from_slice(&input.values[(start + first) * input.depth..(start + end) * input.depth]);
            }
            windows.resize(whole, 0.0);
        }
    }
}

/// What the network says of each cell of four by four pixels.
pub(super) fn answers(chart: &Planes) -> Planes {
    let through = |layer: usize, planes: &Planes| LAYERS[layer].apply(planes, 0.0);
    let refined = |layer: usize, planes: Planes| through(layer, &planes).plus(&planes);
    let fine = refined(3, through(2, &through(1, &through(0, chart))));
    let middle = refined(5, through(4, &fine));
    let coarse = refined(8, refined(7, through(6, &middle)));
    let middle = refined(10, middle.plus(&through(9, &coarse)));
    let fine = refined(12, fine.plus(&through(11, &middle)));
    LAYERS[14].apply(&through(13, &fine), f32::MIN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layer_weighs_the_window_round_each_place() {
        let input = Planes { columns: 4, rows: 4, depth: 8, values: (0..128_u8).map(f32::from).collect() };
        let weights = DMatrix::from_fn(8, 72, |output, index| ((output + 3 * index) % 7) as f32 - 3.0);
        for stride in [1, 2] {
            let layer = Layer { size: 3, stride, biases: vec![0.5; 8], weights: weights.clone() };
            let output = layer.apply(&input, f32::MIN);
            for (index, &value) in output.values.iter().enumerate() {
                let (column, row) = (index / 8 % output.columns * stride, index / 8 / output.columns * stride);
                let terms = (0..72).map(|term: usize| {
                    let (x, y) = ((column + term / 8 % 3).wrapping_sub(1), (row + term / 24).wrapping_sub(1));
                    if x < 4 && y < 4 { weights[(index % 8, term)] * input.at(x, y)[term % 8] } else { 0.0 }
                });
                assert!((value - 0.5 - terms.sum::<f32>()).abs() < 1e-3, "stride {stride}, output {index}");
            }
        }
    }
}
