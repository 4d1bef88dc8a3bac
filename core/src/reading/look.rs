//! What a mark's size and paint say of whose it is. Handmade pieces all differ, so they only ever make a side less likely,
//! unless the size is far off.

use super::mark::Mark;
use crate::Paint;

/// A spare may be larger or smaller than every piece of its side by up to this factor.
const MOST_UNEQUAL: f64 = 1.5;
/// Pieces of one side usually differ by less than this factor, and those of two sides by more.
pub(super) const SIDES_DIFFER: f64 = 1.18;
/// The distance between two paints that is as telling as that difference in size.
const PAINT_VARIES: f64 = 0.03;
/// The cost from which a mark is unlikely to be a side's.
pub(super) const UNLIKE: f64 = 3.0;

/// How far two sizes are apart, where 1 is the most that is usual within a side.
fn size_gap(a: &Mark, b: &Mark) -> f64 {
    (a.diameter / b.diameter).ln().abs() / SIDES_DIFFER.ln()
}

/// The same for two paints. Nought where one isn't known.
fn paint_gap(a: &Mark, b: &Mark) -> f64 {
    a.paint.zip(b.paint).map_or(0.0, |(a, b)| a.distance(b).min(Paint::OTHER) / PAINT_VARIES)
}

fn least<'a>(others: impl IntoIterator<Item = &'a Mark>, gap: impl Fn(&Mark) -> f64) -> Option<f64> {
    others.into_iter().map(gap).reduce(f64::min)
}

/// The cost of taking `mark` for one more of `own`, beside the pieces of the `other` side. Infinite if it can't be.
pub(super) fn unlikeness(mark: &Mark, own: &[Mark], other: &[Mark]) -> f64 {
    let Some(size) = least(own, |piece| size_gap(mark, piece)) else { return 0.0 };
    let others_size = least(other, |piece| size_gap(mark, piece)).unwrap_or(size);
    if size > MOST_UNEQUAL.ln() / SIDES_DIFFER.ln() || size > others_size + 1.0 {
        return f64::INFINITY;
    }
    // Paint tells only between sides that size doesn't tell apart.
    let of_its_size = other.iter().filter(|piece| size_gap(mark, piece) < size + 1.0);
    let paints = least(own, |piece| paint_gap(mark, piece)).zip(least(of_its_size, |piece| paint_gap(mark, piece)));
    size * size + paints.map_or(0.0, |(own, others)| (own - others).max(0.0))
}

/// How far `mark` stands out from the one of `others` that is most like it. From 1 it is the odd one out.
///
/// Another paint counts for less than twice or half the size, since a side may be painted in all colours.
pub(super) fn oddness<'a>(mark: &Mark, others: impl IntoIterator<Item = &'a Mark>) -> f64 {
    let gap = |other: &Mark| size_gap(mark, other).hypot(1.5 * paint_gap(mark, other) * PAINT_VARIES / Paint::OTHER);
    least(others.into_iter().filter(|other| other.id != mark.id), gap).unwrap_or(f64::INFINITY)
}
