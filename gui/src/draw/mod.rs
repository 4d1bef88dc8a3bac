//! The board and what is on it, drawn from above or over a camera's picture.

mod arrows;
mod backdrop;
mod canvas;
mod icon;
mod pieces;
mod rulings;

pub use backdrop::{Backdrop, LiveBackdrop};
pub use canvas::{Canvas, NUMERALS};
pub use icon::app_icon;
pub use pieces::side_colour;
