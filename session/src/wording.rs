//! The pipeline's troubles, as people read them.

use sonor_calibration::Trouble;
use sonor_camera::CameraError;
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
