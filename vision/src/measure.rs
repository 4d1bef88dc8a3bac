//! Measuring a single picture.

use std::borrow::Cow;

use image::RgbImage;
use sonor_calibration::{BoardSpec, Calibration, Trouble, averaged_down, find_board};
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
    let camera = calibration.camera.scaled(1.0 / f64::from(factor));
    (averaged_down(image, factor), Calibration::new(camera, size, calibration.lines, calibration.sigma))
}
