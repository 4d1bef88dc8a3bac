//! Accuracy on stills.

use std::path::PathBuf;

use rayon::prelude::*;
use sonor_bench::score::{StillScore, quantile};
use sonor_bench::score_still;
use sonor_sim::{Still, Tier};

use crate::make::save_with_truth;
use crate::options::{self, Seeds};

#[derive(clap::Args)]
pub struct Args {
    /// plain, home, hard, handmade or floor
    #[arg(default_values = ["plain", "home", "hard"])]
    tiers: Vec<Tier>,
    /// The tables of each tier: a range, or a list such as 3,17
    #[arg(long, default_value = "0..100", value_parser = options::seeds)]
    seeds: Seeds,
    /// The pictures' size [default: 1280x720, but 640x480 for every fifth hard table and 1920x1080 for the floor]
    #[arg(long, value_parser = options::picture)]
    size: Option<(u32, u32)>,
    /// Write each listed table's picture and truth to this folder
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
}

/// Lists the tables on which something is lost, invented or far off, then gives each tier's figures in millimetres.
pub fn run(args: &Args) -> anyhow::Result<()> {
    for &tier in &args.tiers {
        let (mut total, far_off) = (StillScore::default(), if tier == Tier::Floor { 60.0 } else { 2.5 });
        let try_table = |&seed: &u64| {
            let usual = match tier {
                Tier::Floor => (1920, 1080),
                Tier::Hard if seed % 5 == 4 => (640, 480),
                _ => (1280, 720),
            };
            let still = Still::new(seed, tier, args.size.unwrap_or(usual));
            let score = score_still(&still);
            if !score.is_within(far_off) {
                let StillScore { boards_lost, missed, phantoms, wrong_kind, .. } = score;
                let worst = quantile(&score.errors, 1.0);
                match boards_lost {
                    0 => println!(
                        "  {tier} {seed}: missed={missed} phantoms={phantoms} wrong_kind={wrong_kind} worst={worst:.1}"
                    ),
                    _ => println!("  {tier} {seed}: board lost"),
                }
                args.save.iter().try_for_each(|folder| save_with_truth(&still, folder, &tier.to_string(), seed))?;
            }
            anyhow::Ok(score)
        };
        let scores: Vec<StillScore> = args.seeds.0.par_iter().map(try_table).collect::<Result<_, _>>()?;
        for score in &scores {
            total.add(score);
        }
        let clean = scores.iter().filter(|score| score.is_within(far_off)).count();
        println!("{tier}: tables={} clean={clean} {total}", scores.len());
    }
    Ok(())
}
