//! Draws the pictures that the networks learn from. `scripts/train` runs this, and `train.py` reads what it writes.
//!
//! It shares no code with the simulator, so that the benchmarks try the networks on pictures of another make.

mod chance;
mod film;
mod lesson;
mod scene;

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};
use rayon::prelude::*;

use scene::Textures;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [network, first, count, photographs @ ..] = arguments.as_slice() else {
        bail!("usage: sonor-lessons finder|tracer|proposer|measurer SEED COUNT [PHOTOGRAPH OF A SURFACE]... > FILE");
    };
    let draw = match network.as_str() {
        "finder" => lesson::finder,
        "tracer" => lesson::tracer,
        "proposer" => lesson::proposer,
        "measurer" => lesson::measurer,
        _ => bail!("there is no network called {network}"),
    };
    let textures = Textures::new(&photographs.iter().map(PathBuf::from).collect::<Vec<_>>())?;
    let mut out = BufWriter::new(std::io::stdout().lock());
    let first: u64 = first.parse().context("SEED is no number")?;
    let seeds: Vec<u64> = (first..).take(count.parse().context("COUNT is no number")?).collect();
    let lesson = |&seed: &u64| {
        fastrand::seed(seed);
        draw(&textures)
    };
    for batch in seeds.chunks(256) {
        for lesson in batch.par_iter().map(lesson).collect::<Vec<_>>() {
            lesson.write(&mut out)?;
        }
    }
    Ok(out.flush()?)
}
