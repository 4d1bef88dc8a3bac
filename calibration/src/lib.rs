//! The geometry between a picture and the board.

mod calibration;
mod camera;
mod lens;
mod pixel;

pub use calibration::{BoardSpec, Calibration, Lines};
pub use camera::Camera;
pub use lens::Lens;
pub use pixel::Pixel;
