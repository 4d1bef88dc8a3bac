//! Reading a picture between its pixels, and making it smaller without moving any edge.

use std::borrow::Cow;

use image::{Rgb, RgbImage};

use crate::Pixel;

/// The picture's levels at `pixel`, blended from the four round it. Beyond the picture its edge goes on.
#[inline(always)]
pub fn levels_at(image: &RgbImage, pixel: Pixel) -> [f32; 3] {
    /// A place is rounded to so many parts of a pixel, and the three levels are blended at once in lanes of so many bits.
    const PARTS: u64 = 64;
    const LANE: u32 = 21;
    let place = |at: f64, side: u32| {
        ((at * PARTS as f64 + 0.5) as i64).min((i64::from(side) - 1) * PARTS as i64 - 1).max(0) as u64
    };
    let (x, y, stride) = (place(pixel.x, image.width()), place(pixel.y, image.height()), 3 * image.width() as usize);
    let (first, right, down) = ((y / PARTS) as usize * stride + 3 * (x / PARTS) as usize, x % PARTS, y % PARTS);
    let row = |start: usize| {
        let levels = image.as_raw().get(start..start + 6).unwrap_or(&[0; 6]);
        let lanes = |at: usize| {
            u64::from(levels[at]) | u64::from(levels[at + 1]) << LANE | u64::from(levels[at + 2]) << (2 * LANE)
        };
        lanes(0) * (PARTS - right) + lanes(3) * right
    };
    let blend = row(first) * (PARTS - down) + row(first + stride) * down;
    let level = |lane: u32| ((blend >> (lane * LANE)) as i32 & ((1 << LANE) - 1)) as f32 / (PARTS * PARTS) as f32;
    [level(0), level(1), level(2)]
}

/// The top left and bottom right of the photograph in a screenshot, or else of the whole picture.
///
/// It is the longest stretch without a row of one colour. A clock and buttons make short ones.
pub(crate) fn content(image: &RgbImage) -> [Pixel; 2] {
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
    let (mut sums, share) = (vec![0_u16; 3 * block * columns as usize], (1 << 24) / (factor * factor));
    let blocks = image.as_raw()[first[1] as usize * block * stride..].chunks(block * stride);
    for (averages, rows) in small.chunks_exact_mut(3 * columns.max(1) as usize).zip(blocks) {
        sums.fill(0);
        for row in rows.chunks_exact(stride) {
            sums.iter_mut()
                .zip(&row[3 * block * first[0] as usize..])
                .for_each(|(sum, &level)| *sum += u16::from(level));
        }
        for (average, sums) in averages.chunks_exact_mut(3).zip(sums.chunks_exact(3 * block)) {
            let mut whole = [0; 3];
            for [red, green, blue] in sums.as_chunks().0 {
                whole = [whole[0] + u32::from(*red), whole[1] + u32::from(*green), whole[2] + u32::from(*blue)];
            }
            let mean = |channel: usize| ((whole[channel] * share + (1 << 23)) >> 24) as u8;
            average.copy_from_slice(&[mean(0), mean(1), mean(2)]);
        }
    }
    small
}
