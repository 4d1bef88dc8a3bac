//! Arguments that several benchmarks take.

use anyhow::{Context, anyhow, ensure};
use sonor_sim::Quirk;

/// Seeds typed as `0..100` or `3,17,40`.
#[derive(Clone)]
pub struct Seeds(pub Vec<u64>);

pub fn seeds(text: &str) -> anyhow::Result<Seeds> {
    /// More than a week's work.
    const MOST: u64 = 1_000_000;
    let seeds: Vec<u64> = if let Some((first, end)) = text.split_once("..") {
        let (first, end): (u64, u64) = (first.parse()?, end.parse()?);
        ensure!(first < end && end - first <= MOST, "give a rising range of at most {MOST} seeds");
        (first..end).collect()
    } else {
        text.split(',').map(str::parse).collect::<Result<_, _>>()?
    };
    Ok(Seeds(seeds))
}

/// Quirks typed as `freehand,caps`.
#[derive(Clone)]
pub struct Quirks(pub Vec<Quirk>);

pub fn quirks(text: &str) -> anyhow::Result<Quirks> {
    let quirks: Vec<Quirk> =
        text.split(',').map(str::parse).collect::<Result<_, String>>().map_err(|why| anyhow!(why))?;
    for (index, quirk) in quirks.iter().enumerate() {
        for other in &quirks[..index] {
            ensure!(quirk.goes_with(*other), "no table has both {other} and {quirk}");
        }
    }
    Ok(Quirks(quirks))
}

/// A picture's size, typed as `1280x720`.
pub fn picture(text: &str) -> anyhow::Result<(u32, u32)> {
    let (width, height) = text.split_once(['x', '×']).context("write the size as 1280x720")?;
    let size = (width.parse()?, height.parse()?);
    ensure!([size.0, size.1].iter().all(|side| (64..=8000).contains(side)), "each side takes 64 to 8000 pixels");
    Ok(size)
}
