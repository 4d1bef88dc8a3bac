//! Reading a picture between its pixels, and making it smaller without moving any edge.

use std::borrow::Cow;

use image::{Rgb, RgbImage};
use wide::{bytemuck::cast, i16x8, i32x4, i32x8, u8x16, u32x4};

use crate::Pixel;

/// The picture's levels at `pixel`, blended from the four round it. Beyond the picture its edge goes on.
#[inline]
pub fn levels_at(image: &RgbImage, pixel: Pixel) -> [f32; 3] {
    mean_levels(image, [pixel])
}

/// The mean of its levels at up to a thousand `pixels`.
#[inline(always)]
pub fn mean_levels(image: &RgbImage, pixels: impl IntoIterator<Item = Pixel>) -> [f32; 3] {
    /// A place is rounded to so many parts of a pixel.
    const PARTS: u32 = 64;
    let place =
        |at: f64, side: u32| rounded(at * f64::from(PARTS)).min((side as i32 - 1) * PARTS as i32 - 1).max(0) as u32;
    let ((width, height), stride) = (image.dimensions(), 3 * image.width() as usize);
    let (bytes, mut sum, mut count) = (image.as_raw().as_slice(), i32x4::ZERO, 0);
    for pixel in pixels {
        let (x, y) = (place(pixel.x, width), place(pixel.y, height));
        let (first, right, down) = ((y / PARTS) as usize * stride + 3 * (x / PARTS) as usize, x % PARTS, y % PARTS);
        let pair = |start: usize| {
            let six: &[u8; 6] = bytes.get(start..start + 6).and_then(<[u8]>::first_chunk).unwrap_or(&[0; 6]);
            let four = |at: usize| u32::from_le_bytes(*six[at..].first_chunk().unwrap_or(&[0; 4]));
            [four(0), four(2) >> 8]
        };
        let (upper, lower) = (pair(first), pair(first + stride));
        let [lefts, rights] = [0, 1].map(|side| cast(u32x4::from_array([upper[side], lower[side], 0, 0])));
        // Each level lies beside its right neighbour's, so that one product blends a row.
        let levels = u8x16::interleave_low(lefts, rights);
        let weights = |row: u32| cast(u32x4::splat((PARTS - right + (right << 16)) * row));
        sum += i16x8::from_u8x16_low(levels).dot(weights(PARTS - down))
            + i16x8::from_u8x16_high(levels).dot(weights(down));
        count += PARTS * PARTS;
    }
    let [red, green, blue, _] = (sum.round_float() * (count as f32).recip()).to_array();
    [red, green, blue]
}

/// The nearest whole number, if it is in range. The checks of `as` are slow in a loop over pixels.
#[inline(always)]
pub fn rounded(number: f64) -> i32 {
    // From this size on the last bit of an `f64` is a unit.
    const WHOLE: f64 = (3_u64 << 51) as f64;
    (number + WHOLE).to_bits() as i32
}

/// The top left and bottom right of the photograph in a screenshot, or else of the whole picture.
///
/// It is the longest stretch without a row of one colour. A clock and buttons make short ones.
pub fn content(image: &RgbImage) -> [Pixel; 2] {
    /// Levels by which compression roughens a bar, and the pixels that it takes to get clear of one.
    const PLAIN: u8 = 4;
    const CLEAR: u32 = 20;
    let is_like = |a: Rgb<u8>, b: Rgb<u8>| a.0.iter().zip(b.0).all(|(a, b)| a.abs_diff(b) <= PLAIN);
    let whole = [[0, 0], [image.width() - 1, image.height() - 1]];
    let (mut bounds, mut bars) = (whole, Vec::new());
    for axis in [1, 0] {
        let [low, high] = bounds;
        let pixel = |at: u32, along: u32| if axis == 0 { image[(at, along)] } else { image[(along, at)] };
        let first = |at: u32| pixel(at, low[1 - axis]);
        let is_plain =
            |&at: &u32| (low[1 - axis]..=high[1 - axis]).step_by(7).all(|along| is_like(pixel(at, along), first(at)));
        let rows: Vec<u32> = (0..=high[axis]).filter(|at| !is_plain(at)).collect();
        let longest = rows.chunk_by(|a, b| a + 1 == *b).max_by_key(|run| run.len());
        if let Some(&[from, .., to]) = longest.filter(|run| 5 * run.len() > high[axis] as usize) {
            (bounds[0][axis], bounds[1][axis]) = (from, to);
            bars.extend(from.checked_sub(1).into_iter().chain((to < high[axis]).then_some(to + 1)).map(first));
        }
    }
    // A photograph fills its corners, which a board on a plain table doesn't.
    let is_filled = |x: u32, y: u32| {
        image.get_pixel_checked(x, y).is_some_and(|colour| bars.iter().all(|bar| !is_like(*colour, *bar)))
    };
    let [columns, rows] = [0, 1].map(|axis| [bounds[0][axis] + CLEAR, bounds[1][axis].saturating_sub(CLEAR)]);
    let is_photograph = columns.into_iter().all(|x| rows.into_iter().all(|y| is_filled(x, y)));
    if is_photograph { bounds } else { whole }.map(|[x, y]| Pixel::new(x.into(), y.into()))
}

/// Whether `pixel` is in the picture.
pub(crate) fn shows(image: &RgbImage, pixel: Pixel) -> bool {
    (0.0..f64::from(image.width()) - 1.0).contains(&pixel.x)
        && (0.0..f64::from(image.height()) - 1.0).contains(&pixel.y)
}

/// The picture with each block of `factor` by `factor` pixels averaged into one. [`Lens::scaled`] gives its lens.
///
/// A factor larger than the picture, or over 256, leaves it as it is.
///
/// [`Lens::scaled`]: crate::Lens::scaled
pub fn averaged_down(image: &RgbImage, factor: u32) -> Cow<'_, RgbImage> {
    if factor < 2 || factor > image.width().min(image.height()).min(256) {
        return Cow::Borrowed(image);
    }
    Cow::Owned(part_averaged_down(image, [0, 0], [image.width() / factor, image.height() / factor], factor))
}

/// So many blocks each way of the same, from the block at `first`. They must lie in the picture.
pub fn part_averaged_down(image: &RgbImage, first: [u32; 2], [columns, rows]: [u32; 2], factor: u32) -> RgbImage {
    let mut small = RgbImage::new(columns, rows);
    let (block, stride) = (factor as usize, 3 * image.width() as usize);
    // A pixel is read with the levels after it, to fill eight lanes.
    let (mut sums, share) = (vec![0_u16; 3 * block * columns as usize + 5], ((factor * factor) as f32).recip());
    let blocks = image.as_raw()[first[1] as usize * block * stride..].chunks(block * stride);
    for (averages, rows) in small.chunks_exact_mut(3 * columns.max(1) as usize).zip(blocks) {
        sum_rows(rows.chunks_exact(stride).map(|row| &row[3 * block * first[0] as usize..]), &mut sums);
        for (column, average) in averages.as_chunks_mut::<3>().0.iter_mut().enumerate() {
            let (mut rest, mut whole) = (&sums[3 * block * column..][..3 * block + 5], i32x4::ZERO);
            while let Some(&levels) = rest.first_chunk::<8>() {
                whole += cast::<_, [i32x4; 2]>(i32x8::from_u16x8(levels.into()))[0];
                rest = &rest[3..];
            }
            let [red, green, blue, _] = (whole.round_float() * share + 0.5).fast_trunc_int().to_array();
            *average = [red as u8, green as u8, blue as u8];
        }
    }
    small
}

/// Reading from memory is what takes the time, and two rows come from there nearly as fast as one.
fn sum_rows<'a>(mut rows: impl Iterator<Item = &'a [u8]>, sums: &mut [u16]) {
    sums.fill(0);
    while let Some(upper) = rows.next() {
        let sums = sums.iter_mut().zip(upper);
        match rows.next() {
            Some(lower) => sums.zip(lower).for_each(|((sum, &a), &b)| *sum += u16::from(a) + u16::from(b)),
            None => sums.for_each(|(sum, &a)| *sum += u16::from(a)),
        }
    }
}
