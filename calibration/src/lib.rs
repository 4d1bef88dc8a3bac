//! The geometry between a picture and the board.
//!
//! [`find_board`] reads top to bottom as its stages: `search` guesses where the field is from a small copy of the
//! picture, `survey` measures each guess's edges and lines in the full picture, and `fit` finds the camera.

mod by_hand;
mod calibration;
mod camera;
mod chessboard;
mod colour;
mod curl;
mod diagnose;
mod find;
mod fit;
mod follow;
mod lens;
mod lens_fit;
mod marks;
mod outline;
mod pixel;
mod pose;
mod quality;
mod ruling;
mod search;
mod shrink;
mod solver;
mod stages;
mod statistics;
mod stored_lens;
mod straight;
mod survey;
mod trouble;

pub use by_hand::calibrate_by_hand;
pub use calibration::{BoardSpec, Calibration, Lines};
pub use camera::Camera;
pub use chessboard::{ChessboardError, ChessboardView, Pattern};
pub use diagnose::advise;
pub use find::find_board;
pub use follow::{follow_board, follow_closely};
pub use lens::Lens;
pub use marks::Marks;
pub use pixel::Pixel;
pub use shrink::averaged_down;
pub use stages::board_stages;
pub use stored_lens::StoredLens;
pub use trouble::Trouble;
