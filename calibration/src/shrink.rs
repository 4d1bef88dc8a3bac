//! Making a picture smaller without moving any edge.

use std::borrow::Cow;

use image::RgbImage;
use rayon::prelude::*;

/// The picture with each block of `factor` by `factor` pixels averaged into one. [`Lens::scaled`] gives its lens.
///
/// A factor larger than the picture leaves it as it is.
///
/// [`Lens::scaled`]: crate::Lens::scaled
pub fn averaged_down(image: &RgbImage, factor: u32) -> Cow<'_, RgbImage> {
    if factor < 2 || factor > image.width().min(image.height()) {
        return Cow::Borrowed(image);
    }
    let mut small = RgbImage::new(image.width() / factor, image.height() / factor);
    let (block, stride, small_stride) = (factor as usize, 3 * image.width() as usize, 3 * small.width() as usize);
    small.par_chunks_mut(small_stride).zip(image.par_chunks(stride * block)).for_each(|(averages, rows)| {
        let mut sums = vec![0_u32; small_stride];
        for row in rows.chunks_exact(stride) {
            for (sum, pixels) in sums.chunks_exact_mut(3).zip(row.chunks_exact(3 * block)) {
                for rgb in pixels.chunks_exact(3) {
                    sum.iter_mut().zip(rgb).for_each(|(sum, &level)| *sum += u32::from(level));
                }
            }
        }
        for (average, sum) in averages.iter_mut().zip(sums) {
            *average = ((sum + factor * factor / 2) / (factor * factor)) as u8;
        }
    });
    Cow::Owned(small)
}
