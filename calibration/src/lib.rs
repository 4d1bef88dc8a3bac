//! The geometry between a picture and the board.
//!
//! [`find_board`] reads top to bottom as its stages. `search` tries each field that the `finder` suggests: `strip` and
//! `trace` follow its edges and lines, and `choose` says which of them count. `fit` finds the camera. [`Registration`]
//! then holds on to the board from frame to frame.

mod advice;
mod bound;
mod calibration;
mod camera;
mod chessboard;
mod choose;
mod curl;
mod find;
mod finder;
mod fit;
mod frame;
mod homography;
mod layout;
mod lens;
mod line;
mod marked;
mod network;
mod picture;
mod pixel;
mod registration;
mod ruling;
mod search;
mod solver;
mod stages;
pub mod statistics;
mod stored_lens;
mod strip;
mod trace;
mod trouble;

pub use advice::advise;
pub use calibration::{BoardSpec, Calibration, Lines, Marked};
pub use camera::Camera;
pub use chessboard::{ChessboardError, ChessboardView, Pattern};
pub use find::{Doubt, Found, find_board};
pub use fit::Round;
pub use lens::Lens;
pub use line::line_through;
pub use marked::inked_lines;
pub use network::{Network, Planes};
pub use picture::{averaged_down, content, levels_at, mean_levels, part_averaged_down, rounded};
pub use pixel::Pixel;
pub use registration::Registration;
pub use stages::board_stages;
pub use stored_lens::StoredLens;
pub use trouble::Trouble;
