//! A set of a thumbnail's cells, a bit for each.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use sonor_core::Point;

use crate::grid::Layout;

/// A thumbnail has no more cells than this each way.
pub(super) const MOST: usize = u128::BITS as usize;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mask([u128; MOST]);

impl Mask {
    pub const NONE: Self = Self([0; MOST]);

    /// The cells of `layout` for whose index `holds` is true.
    pub fn from_fn(layout: Layout, mut holds: impl FnMut(usize) -> bool) -> Self {
        let mut mask = Self::NONE;
        for (row, bits) in mask.0.iter_mut().enumerate().take(layout.rows) {
            let cells = row * layout.columns..(row + 1) * layout.columns;
            *bits = cells.fold(0, |bits, cell| bits >> 1 | u128::from(holds(cell)) << (MOST - 1))
                >> (MOST - layout.columns);
        }
        mask
    }

    /// Those within `reach` of `middle` whose place `holds`.
    pub fn near(layout: Layout, middle: Point, reach: f64, holds: impl Fn(Point) -> bool) -> Self {
        let (mut mask, way) = (Self::NONE, Point::new(reach, reach));
        for cell in layout.within((middle - way, middle + way)).filter(|&cell| holds(layout.point(cell))) {
            mask.0[cell / layout.columns] |= 1 << (cell % layout.columns);
        }
        mask
    }

    /// Those nearer to `middle` than `radius`.
    pub fn disc(layout: Layout, middle: Point, radius: f64) -> Self {
        Self::near(layout, middle, radius, |place| place.distance(middle) < radius)
    }

    /// Those of its cells for whose index `holds` is true.
    pub fn filtered(&self, layout: Layout, mut holds: impl FnMut(usize) -> bool) -> Self {
        let mut mask = *self;
        for (row, bits) in mask.0.iter_mut().enumerate() {
            let mut left = std::mem::take(bits);
            while row < layout.rows && (left.trailing_zeros() as usize) < layout.columns {
                let first = left & left.wrapping_neg();
                *bits |= if holds(row * layout.columns + left.trailing_zeros() as usize) { first } else { 0 };
                left ^= first;
            }
        }
        mask
    }

    #[inline]
    pub fn has(&self, layout: Layout, place: Point) -> bool {
        let [column, row] = layout.nearest(place);
        // In a browser a shift of the whole row is a call.
        self.0[row].to_le_bytes()[column / 8] >> (column % 8) & 1 == 1
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    /// The share of its cells that `other` has too.
    pub fn share_in(&self, other: &Self) -> f64 {
        (*self & *other).count() as f64 / self.count().max(1) as f64
    }

    /// The indices of its cells in `layout`.
    pub fn cells(&self, layout: Layout) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().take(layout.rows).flat_map(move |(row, &bits)| {
            let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
            let columns =
                rests.map(|rest| rest.trailing_zeros() as usize).take_while(move |&column| column < layout.columns);
            columns.map(move |column| row * layout.columns + column)
        })
    }

    /// With every cell up to so many columns and rows from one of its own.
    pub fn grown(&self, by: usize) -> Self {
        let (mut mask, wide) = (*self, |bits: u128| bits | bits << 1 | bits >> 1);
        for _ in 0..by {
            let (mut above, mut own) = (0, wide(mask.0[0]));
            for row in 0..MOST {
                let below = mask.0.get(row + 1).map_or(0, |&bits| wide(bits));
                (mask.0[row], above, own) = (above | own | below, own, below);
            }
        }
        mask
    }

    fn shrunk(&self, by: usize) -> Self {
        let inverse = |mask: Self| Self(mask.0.map(|bits| !bits));
        inverse(inverse(*self).grown(by))
    }

    /// With the gaps of up to twice so many cells filled.
    pub fn closed(&self, by: usize) -> Self {
        self.grown(by).shrunk(by)
    }

    /// Without the parts that are no broader than twice so many cells.
    pub fn opened(&self, by: usize) -> Self {
        self.shrunk(by).grown(by)
    }

    /// Without the cells that have fewer than two of their eight neighbours in it, as noise leaves them.
    pub fn despeckled(&self) -> Self {
        Self(std::array::from_fn(|row| {
            let at = |row: usize| self.0.get(row).copied().unwrap_or(0);
            let (above, own, below) = (at(row.wrapping_sub(1)), self.0[row], at(row + 1));
            let neighbours = [above << 1, above, above >> 1, own << 1, own >> 1, below << 1, below, below >> 1];
            own & neighbours.into_iter().fold((0, 0), |(one, two), bits| (one | bits, two | one & bits)).1
        }))
    }

    /// Its cells that hang together with one of `seeds`.
    pub fn joined_to(&self, seeds: Self) -> Self {
        let mut reached = seeds & *self;
        loop {
            let further = reached.grown(1) & *self;
            if further == reached {
                return reached;
            }
            reached = further;
        }
    }

    /// Its parts that hang together.
    pub fn parts(&self) -> impl Iterator<Item = Self> + use<> {
        let mut left = *self;
        std::iter::from_fn(move || {
            let (row, mut seed) = (left.0.iter().position(|&bits| bits != 0)?, Self::NONE);
            seed.0[row] = 1 << left.0[row].trailing_zeros();
            let part = left.joined_to(seed);
            left = left - part;
            Some(part)
        })
    }

    fn zipped(self, other: Self, join: impl Fn(u128, u128) -> u128) -> Self {
        Self(std::array::from_fn(|row| join(self.0[row], other.0[row])))
    }
}

impl BitOr for Mask {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.zipped(other, |a, b| a | b)
    }
}

impl BitOrAssign for Mask {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Mask {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        self.zipped(other, |a, b| a & b)
    }
}

impl Sub for Mask {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.zipped(other, |a, b| a & !b)
    }
}
