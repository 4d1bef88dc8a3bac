//! Values laid over a rectangle of the board.

use sonor_calibration::rounded;
use sonor_core::Point;

/// Where a grid's samples lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layout {
    /// The place of the first sample.
    pub origin: Point,
    /// Centimetres from one sample to the next.
    pub pitch: f64,
    pub columns: usize,
    pub rows: usize,
}

impl Layout {
    pub fn covering((low, high): (Point, Point), pitch: f64) -> Self {
        let count = |span: f64| ((span / pitch).ceil() as usize + 1).max(3);
        Self { origin: low, pitch, columns: count(high.x - low.x), rows: count(high.y - low.y) }
    }

    pub fn len(&self) -> usize {
        self.columns * self.rows
    }

    pub fn point(&self, index: usize) -> Point {
        self.origin + Point::new((index % self.columns) as f64, (index / self.columns) as f64) * self.pitch
    }

    /// The sample nearest to `point`.
    #[inline]
    pub fn index(&self, point: Point) -> usize {
        let [column, row] = self.nearest(point);
        row * self.columns + column
    }

    /// Its column and row.
    #[inline]
    pub fn nearest(&self, point: Point) -> [usize; 2] {
        let (x, y) = self.place(point);
        let nearest = |at: f64, count: usize| rounded(at).clamp(0, count as i32 - 1) as usize;
        [nearest(x, self.columns), nearest(y, self.rows)]
    }

    /// The samples in a box.
    pub fn within(&self, (low, high): (Point, Point)) -> impl Iterator<Item = usize> + use<> {
        self.block(self.index(low), self.index(high))
    }

    /// The samples up to `reach` columns and rows from one, itself included.
    pub fn around(&self, index: usize, reach: usize) -> impl Iterator<Item = usize> + use<> {
        let (x, y) = (index % self.columns, index / self.columns);
        let first = y.saturating_sub(reach) * self.columns + x.saturating_sub(reach);
        self.block(first, (y + reach).min(self.rows - 1) * self.columns + (x + reach).min(self.columns - 1))
    }

    fn block(&self, first: usize, last: usize) -> impl Iterator<Item = usize> + use<> {
        let columns = self.columns;
        let (left, right) = (first % columns, last % columns + 1);
        (first / columns..=last / columns).flat_map(move |row| row * columns + left..row * columns + right)
    }

    #[inline]
    fn place(&self, point: Point) -> (f64, f64) {
        let scale = 1.0 / self.pitch;
        ((point.x - self.origin.x) * scale, (point.y - self.origin.y) * scale)
    }

    /// The four samples round `point`, each with its weight.
    #[inline]
    pub fn neighbours(&self, point: Point) -> [(usize, f32); 4] {
        let (x, y) = self.place(point);
        let (column, row) = ((x as i32).clamp(0, self.columns as i32 - 2), (y as i32).clamp(0, self.rows as i32 - 2));
        let (u, v) = ((x as f32 - column as f32).clamp(0.0, 1.0), (y as f32 - row as f32).clamp(0.0, 1.0));
        let first = row as usize * self.columns + column as usize;
        let below = first + self.columns;
        [(first, (1.0 - u) * (1.0 - v)), (first + 1, u * (1.0 - v)), (below, (1.0 - u) * v), (below + 1, u * v)]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Grid<T> {
    pub layout: Layout,
    pub values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn from_fn(layout: Layout, value: impl FnMut(usize) -> T) -> Self {
        Self { layout, values: (0..layout.len()).map(value).collect() }
    }

    #[inline]
    pub fn nearest(&self, point: Point) -> T {
        self.values[self.layout.index(point)]
    }
}

impl<const N: usize> Grid<[f32; N]> {
    /// The value at `point`, blended from the samples round it.
    #[inline]
    pub fn at(&self, point: Point) -> [f32; N] {
        let mut sum = [0.0; N];
        for (index, weight) in self.layout.neighbours(point) {
            for (sum, value) in sum.iter_mut().zip(self.values[index]) {
                *sum += weight * value;
            }
        }
        sum
    }
}
