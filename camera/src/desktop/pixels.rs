//! The size of frames.

use image::RgbImage;

/// Pixels in a frame that is passed on: 1080p, with room for 1920 × 1200. More costs time and adds no accuracy.
pub const MOST_PIXELS: u32 = 1920 * 1200;
/// Pixels in a frame that is accepted from a camera: a 12-megapixel phone's.
const MOST_PIXELS_TAKEN: u64 = 13_000_000;
/// Pixels along a frame's side below which it can't be a camera's.
const LEAST_SIDE: u32 = 16;

/// Whether a camera could have meant this size.
pub fn is_frame_size(width: u32, height: u32) -> bool {
    width.min(height) >= LEAST_SIDE && u64::from(width) * u64::from(height) <= MOST_PIXELS_TAKEN
}

/// The whole number by which to divide a frame's sides. A whole one averages evenly, so it moves no edge.
pub fn shrink_factor(width: u32, height: u32) -> u32 {
    (f64::from(width) * f64::from(height) / f64::from(MOST_PIXELS)).sqrt().ceil().max(1.0) as u32
}

/// The frame at no more than [`MOST_PIXELS`].
pub fn shrink(image: RgbImage) -> RgbImage {
    let factor = shrink_factor(image.width(), image.height());
    if factor == 1 {
        return image;
    }
    let area = factor * factor;
    RgbImage::from_fn(image.width() / factor, image.height() / factor, |x, y| {
        let mut sums = [area / 2; 3];
        for row in y * factor..(y + 1) * factor {
            for column in x * factor..(x + 1) * factor {
                sums.iter_mut().zip(image[(column, row)].0).for_each(|(sum, value)| *sum += u32::from(value));
            }
        }
        sums.map(|sum| (sum / area) as u8).into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_frames_are_averaged_down() {
        let stripes = |width, height| RgbImage::from_fn(width, height, |x, _| [(x % 2 * 200) as u8, 7, 255].into());
        assert_eq!(shrink(stripes(1080, 1920)), stripes(1080, 1920));
        assert!(shrink(stripes(3840, 2160)) == RgbImage::from_pixel(1920, 1080, [100, 7, 255].into()));
    }
}
