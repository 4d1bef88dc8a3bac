//! The pipeline's troubles, as people read them.

use sonor_calibration::Trouble;
use sonor_camera::CameraError;
use sonor_core::BoardSize;
use sonor_report::{Words, numeral};

/// Why there are no pictures, and what to do about it.
pub fn describe_camera(error: &CameraError, words: &Words) -> String {
    words.with(&format!("camera-{}", error.code()), &[("name", error.subject().to_owned().into())])
}

/// What is wrong with the view of the board, and what to do about it.
pub fn describe_trouble(trouble: Trouble, words: &Words) -> String {
    let line = if let Trouble::LineElsewhere(line) = trouble { numeral(line) } else { "" };
    words.with(&format!("trouble-{}", trouble.code()), &[("line", line.into())])
}

/// The size that a board is taken to have, since nobody has given one.
pub fn describe_assumed_size(size: BoardSize, words: &Words) -> String {
    let [width, length] = [size.width, size.length].map(|side| words.number(side));
    words.with("photo-size-assumed", &[("width", width.into()), ("length", length.into())])
}
