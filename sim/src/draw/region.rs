use std::ops::Range;

use glam::Vec2;

/// A rectangle of pixels. It may be empty.
#[derive(Clone, Debug, Default)]
pub struct Region {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Region {
    pub fn whole((width, height): (u32, u32)) -> Self {
        Self { columns: 0..width as usize, rows: 0..height as usize }
    }

    /// The part of this region within `margin` of the box round `points`.
    pub fn around(&self, points: impl IntoIterator<Item = Vec2>, margin: f32) -> Self {
        let (low, high) =
            points.into_iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let (low, high) = (low - margin, high + margin + 2.0);
        self.meet(&Self { columns: low.x as usize..high.x as usize, rows: low.y as usize..high.y as usize })
    }

    pub fn meet(&self, other: &Self) -> Self {
        let meet = |a: &Range<usize>, b: &Range<usize>| a.start.max(b.start)..a.end.min(b.end);
        let met = Self { columns: meet(&self.columns, &other.columns), rows: meet(&self.rows, &other.rows) };
        if met.area() == 0 { Self::default() } else { met }
    }

    /// The least region that holds both.
    pub fn join(&self, other: &Self) -> Self {
        let join = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        match (self.area(), other.area()) {
            (0, _) => other.clone(),
            (_, 0) => self.clone(),
            _ => Self { columns: join(&self.columns, &other.columns), rows: join(&self.rows, &other.rows) },
        }
    }

    pub fn grown(&self, by: usize) -> Self {
        let grow = |range: &Range<usize>| range.start.saturating_sub(by)..range.end + by;
        Self { columns: grow(&self.columns), rows: grow(&self.rows) }
    }

    pub fn area(&self) -> usize {
        self.columns.len() * self.rows.len()
    }

    /// Where a pixel lies in a buffer that holds this region row by row.
    #[inline]
    pub fn index(&self, x: usize, y: usize) -> usize {
        (y - self.rows.start) * (self.columns.end - self.columns.start) + x - self.columns.start
    }

    /// Where `columns` of row `y` lie in such a buffer.
    #[inline]
    pub fn span(&self, columns: &Range<usize>, y: usize) -> Range<usize> {
        let start = self.index(columns.start, y);
        start..start + columns.len()
    }

    pub fn pixels(&self) -> impl Iterator<Item = (usize, usize)> {
        self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| (x, y)))
    }
}

/// Values over a region of the picture.
pub struct Patch<T> {
    pub region: Region,
    pub values: Vec<T>,
}

impl<T: Copy> Patch<T> {
    pub fn from_fn(region: Region, mut value: impl FnMut(usize, usize) -> T) -> Self {
        Self { values: region.pixels().map(|(x, y)| value(x, y)).collect(), region }
    }

    /// Has `blend` lay this patch on `canvas`, a buffer of the region `within`.
    pub fn lay<U>(&self, canvas: &mut [U], within: &Region, blend: impl Fn(&mut U, T)) {
        let shared = self.region.meet(within);
        for y in shared.rows {
            let values = &self.values[self.region.span(&shared.columns, y)];
            canvas[within.span(&shared.columns, y)]
                .iter_mut()
                .zip(values)
                .for_each(|(under, &over)| blend(under, over));
        }
    }
}
