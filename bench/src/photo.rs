//! A simulated photograph through the program's own reading.

use image::codecs::jpeg::JpegEncoder;
use image::{ImageResult, RgbImage};
use sonor_calibration::BoardSpec;
use sonor_core::{BoardSize, Ruleset, Verdict};
use sonor_sim::Still;

use crate::score::{DisputeScore, Reading, StillScore};

/// What a phone's camera saves its pictures at.
const JPEG_QUALITY: u8 = 88;

/// Reads `picture` as a family would have it read, with the field's `size` typed or with nothing.
fn read(picture: &RgbImage, size: Option<BoardSize>) -> Option<Reading> {
    let size = size.unwrap_or(BoardSize::TABLE);
    let found = sonor_vision::measure(picture, &BoardSpec::new(size)).ok()?;
    let field = found.calibration.field()?;
    let verdict = Verdict::of(&found.pieces, Some(&field), &Ruleset::for_size(size));
    Some(Reading { corners: found.calibration.corners().map(Into::into), field, verdict, warned: false })
}

/// Measures a still, told only the field's size, and scores what was read.
pub fn score_still(still: &Still) -> StillScore {
    StillScore::new(still, read(&still.picture, Some(still.field.size)).as_ref())
}

/// Measures a still from its JPEG alone, and scores how its disputes were settled.
pub fn score_disputes(still: &Still) -> ImageResult<DisputeScore> {
    let picture = image::load_from_memory(&jpeg(&still.picture)?)?.into_rgb8();
    Ok(DisputeScore::new(still, read(&picture, None).as_ref()))
}

/// The file that a phone would make of `picture`.
pub fn jpeg(picture: &RgbImage) -> ImageResult<Vec<u8>> {
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY).encode_image(picture)?;
    Ok(file)
}
