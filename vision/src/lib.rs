//! From pictures to sightings of the pieces.
//!
//! Start at `measure`, which takes one picture through every stage. `track` does the same for the parts of a video
//! that have changed, and `floor` finds children's circles.

mod chart;
mod colour;
mod explain;
mod floor;
mod grid;
mod looks;
mod measure;
mod measurer;
mod proposer;
mod set;
mod thing;
mod track;

pub use explain::explain;
pub use looks::{Tapped, measure_at, shows_rim};
pub use measure::{Reading, measure, read};
pub use track::{Blindness, Obstacle, Tracker};
