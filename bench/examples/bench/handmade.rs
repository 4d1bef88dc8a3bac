//! How many families' own sets are read rightly from one photograph, with nothing typed.

use std::path::PathBuf;

use rayon::prelude::*;
use sonor_bench::score::DisputeScore;
use sonor_bench::score_disputes;
use sonor_sim::{Quirk, Still};

use crate::make::save_with_truth;
use crate::options::{self, Quirks, Seeds};

#[derive(clap::Args)]
pub struct Args {
    /// The tables: a range, or a list such as 3,17
    #[arg(long, default_value = "0..200", value_parser = options::seeds)]
    seeds: Seeds,
    /// Give every table these quirks, such as freehand,caps [default: one to four, by the seed]
    #[arg(long, value_parser = options::quirks)]
    quirks: Option<Quirks>,
    /// The pictures' size
    #[arg(long, default_value = "1280x720", value_parser = options::picture)]
    size: (u32, u32),
    /// Write each wrong table's picture and truth to this folder
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
}

/// Lists the tables that are read wrongly, then how many of each quirk's are right, then the figures.
pub fn run(args: &Args) -> anyhow::Result<()> {
    let try_table = |&seed: &u64| {
        let quirks = args.quirks.clone().map_or_else(|| Quirk::of_photograph(seed), |given| given.0);
        let still = Still::handmade(seed, &quirks, args.size);
        let score = score_disputes(&still)?;
        if !score.is_right() {
            println!("  {seed} {quirks:?}: {score}");
            args.save.iter().try_for_each(|folder| save_with_truth(&still, folder, "handmade", seed))?;
        }
        anyhow::Ok((quirks, score))
    };
    let tables: Vec<(Vec<Quirk>, DisputeScore)> = args.seeds.0.par_iter().map(try_table).collect::<Result<_, _>>()?;
    let tally = |quirk: &Quirk| {
        let with = tables.iter().filter(|(quirks, _)| quirks.contains(quirk));
        let (right, all) = (with.clone().filter(|(_, score)| score.is_right()).count(), with.count());
        (all > 0).then(|| format!("{quirk}={right}/{all}"))
    };
    println!("right by quirk: {}", Quirk::ALL.iter().filter_map(tally).collect::<Vec<_>>().join(" "));
    println!("handmade: {}", DisputeScore::summary(&tables.iter().map(|(_, score)| score).collect::<Vec<_>>()));
    Ok(())
}
