//! A simulated photograph through the program's own reading.

use image::codecs::jpeg::JpegEncoder;
use image::{ImageResult, RgbImage};
use sonor_core::{BoardSize, Ruleset};
use sonor_session::{Board, Judged, Photo};
use sonor_sim::Still;

use crate::score::{DisputeScore, Reading, StillScore};

/// What a phone's camera saves its pictures at.
const JPEG_QUALITY: u8 = 88;

/// Reads `picture` as a family would have it read, with the field's `size` typed or with nothing.
fn read(picture: RgbImage, size: Option<BoardSize>) -> Option<Reading> {
    let board = Board { is_size_stated: size.is_some(), ..Board::default() };
    let photo = Photo::read(picture.into(), Ruleset::for_size(size.unwrap_or(BoardSize::TABLE)), board);
    let Judged { calibration, verdict, warnings, .. } = photo.judged().ok()?.clone();
    let corners = calibration.corners().map(Into::into);
    Some(Reading { corners, field: calibration.field()?, verdict, warned: !warnings.is_empty() })
}

/// Measures a still, told only the field's size, and scores what was read.
pub fn score_still(still: &Still) -> StillScore {
    StillScore::new(still, read(still.picture.clone(), Some(still.field.size)).as_ref())
}

/// Measures a still from its JPEG alone, and scores how its disputes were settled.
pub fn score_disputes(still: &Still) -> ImageResult<DisputeScore> {
    let picture = image::load_from_memory(&jpeg(&still.picture)?)?.into_rgb8();
    Ok(DisputeScore::new(still, read(picture, None).as_ref()))
}

/// The file that a phone would make of `picture`.
pub fn jpeg(picture: &RgbImage) -> ImageResult<Vec<u8>> {
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY).encode_image(picture)?;
    Ok(file)
}
