//! One kind of lesson for each network. `train.py` knows their sizes, and what their facts and labels mean.

mod close_up;
mod strip;
mod whole;

use std::io::{self, Write};

pub use close_up::{measurer, proposer};
pub use strip::tracer;
pub use whole::finder;

use crate::film::Film;

pub struct Lesson {
    facts: Vec<f32>,
    levels: Film,
    /// Planes of values from 0 to 1.
    labels: Vec<f32>,
}

impl Lesson {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        self.facts.iter().try_for_each(|fact| out.write_all(&fact.to_le_bytes()))?;
        out.write_all(&self.levels.bytes())?;
        out.write_all(&self.labels.iter().map(|label| (255.0 * label + 0.5) as u8).collect::<Vec<_>>())
    }
}
