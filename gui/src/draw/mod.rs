//! The board and what is on it, drawn from above or over a camera's picture.

mod arrows;
mod backdrop;
mod canvas;
mod pieces;
mod rulings;

pub use backdrop::{Backdrop, LiveBackdrop};
pub use canvas::{Canvas, NUMERALS};
pub use pieces::side_colour;
