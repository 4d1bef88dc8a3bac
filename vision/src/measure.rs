//! Measuring a single picture.

use std::borrow::Cow;

use image::RgbImage;
use rayon::prelude::*;
use sonor_calibration::{BoardSpec, Calibration, Trouble, find_board};
use sonor_core::{Point, SeenPiece};

use crate::{floor, still};

/// The field's length in pixels beyond which a picture is shrunk: finer detail is only the pieces' own roughness.
const SHARP_ENOUGH: f64 = 800.0;

/// A board and what stands on it.
#[derive(Clone, Debug)]
pub struct Measurement {
    /// The board, and the camera that saw it.
    pub calibration: Calibration,
    /// Every piece on the field, spares included, from the fugitives' edge on.
    pub pieces: Vec<SeenPiece>,
}

/// Finds the board in a picture and measures every piece on it.
pub fn measure(image: &RgbImage, spec: &BoardSpec) -> Result<Measurement, Trouble> {
    let calibration = find_board(image, spec)?;
    Ok(Measurement { pieces: find_pieces(image, &calibration), calibration })
}

/// Measures every piece on a board that has been found, from the fugitives' edge on.
pub fn find_pieces(image: &RgbImage, calibration: &Calibration) -> Vec<SeenPiece> {
    let (image, shrunk) = shrunk(image, calibration);
    let mut pieces: Vec<SeenPiece> = if calibration.size.is_floor() {
        floor::find_circles(&image, &shrunk)
    } else {
        still::survey(&image, &shrunk).sides.iter().flatten().map(|piece| piece.seen(calibration.sigma)).collect()
    };
    pieces.sort_by(|a, b| a.centre.y.total_cmp(&b.centre.y));
    pieces
}

/// The picture averaged down by a whole factor to the detail that is of use, with the calibration to match.
pub(crate) fn shrunk<'a>(image: &'a RgbImage, calibration: &Calibration) -> (Cow<'a, RgbImage>, Calibration) {
    let size = calibration.size;
    let middle = Point::new(0.5 * size.width, 0.5 * size.length);
    let [at, right, down] = [(0.0, 0.0), (0.01, 0.0), (0.0, 0.01)]
        .map(|(x, y)| calibration.camera.project(middle + Point::new(x, y) * size.length, 0.0));
    let factor = (100.0 * at.distance(right).max(at.distance(down)) / SHARP_ENOUGH) as u32;
    if factor < 2 || factor > image.width().min(image.height()) {
        return (Cow::Borrowed(image), calibration.clone());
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
    let camera = calibration.camera.scaled(1.0 / f64::from(factor));
    (Cow::Owned(small), Calibration::new(camera, size, calibration.lines, calibration.sigma))
}
