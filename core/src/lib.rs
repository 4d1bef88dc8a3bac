//! The rules of Sonor and the referee, in centimetres. No pixels, clock or I/O.

mod field;
mod point;
mod sighting;

pub use field::{BoardSize, Field, RuledLine};
pub use point::Point;
pub use sighting::{Hidden, SeenPiece, Sighting};
