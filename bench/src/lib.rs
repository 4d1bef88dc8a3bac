//! The simulator's pixels through the real pipeline, for the end-to-end tests and the benchmarks.
//!
//! The benchmarks are this crate's one example, so that `sonor` stays the only program that gets installed.

mod adult;
mod audit;
#[cfg(feature = "opencv")]
mod hough;
mod photo;
pub mod score;
mod trial;
mod video;

pub use audit::Audit;
#[cfg(feature = "opencv")]
pub use hough::hough_circles;
pub use photo::{jpeg, score_disputes, score_still};
pub use trial::{Trial, parse_calls};
pub use video::write_video;
