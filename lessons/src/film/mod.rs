//! From a scene to a camera's picture.

mod develop;
mod expose;

use glam::Vec3;

pub use develop::{Optics, develop};
pub use expose::{Exposure, expose};

/// Light or levels, row by row.
#[derive(Clone)]
pub struct Film {
    pub size: [usize; 2],
    pub colours: Vec<Vec3>,
}

impl Film {
    /// The same view at another `size`, blurred by a standard deviation of so many of its own samples each way.
    pub fn resampled(&self, size: [usize; 2], blur: [f32; 2]) -> Self {
        self.transposed(size[0], blur[0]).transposed(size[1], blur[1])
    }

    fn transposed(&self, count: usize, blur: f32) -> Self {
        let [columns, rows] = self.size;
        let mut colours = Vec::with_capacity(count * rows);
        // So little is about what blending two neighbours does.
        let blur = blur.max(0.42);
        for index in 0..count {
            let middle = (index as f32 + 0.5) * columns as f32 / count as f32 - 0.5;
            let first = (middle - 2.6 * blur).ceil().max(0.0) as usize;
            let near = first..((middle + 2.6 * blur) as usize + 1).min(columns);
            let weights: Vec<f32> = near.map(|at| (-0.5 * ((at as f32 - middle) / blur).powi(2)).exp()).collect();
            let whole = weights.iter().sum::<f32>().recip();
            let blend = |row: &[Vec3]| {
                row[first..].iter().zip(&weights).map(|(&colour, &weight)| colour * weight).sum::<Vec3>() * whole
            };
            colours.extend(self.colours.chunks_exact(columns).map(blend));
        }
        Self { size: [rows, count], colours }
    }

    fn blurred(&self, blur: f32) -> Self {
        self.resampled(self.size, [blur; 2])
    }

    fn mixed(mut self, other: &Self, mix: impl Fn(Vec3, Vec3) -> Vec3) -> Self {
        self.colours.iter_mut().zip(&other.colours).for_each(|(own, &other)| *own = mix(*own, other));
        self
    }

    fn mapped(mut self, mut map: impl FnMut(Vec3) -> Vec3) -> Self {
        self.colours.iter_mut().for_each(|colour| *colour = map(*colour));
        self
    }

    /// Levels from 0 to 1 as bytes.
    pub fn bytes(&self) -> Vec<u8> {
        self.colours.iter().flat_map(|colour| colour.to_array().map(|level| (255.0 * level + 0.5) as u8)).collect()
    }
}
