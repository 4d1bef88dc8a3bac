//! Writes the simulator's pictures and videos to files.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::json;
use sonor_bench::{jpeg, write_video};
use sonor_core::Side;
use sonor_sim::{Match, Still, Tier, TruePiece};

use crate::matches::Kind;
use crate::options::{self, Quirks, Seeds};

#[derive(clap::Args)]
pub struct PictureArgs {
    /// A .jpg or .png file, or with --seeds a folder
    file: PathBuf,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Write these tables into the folder, each with its truth: a range, or a list such as 3,17
    #[arg(long, conflicts_with = "seed", value_parser = options::seeds)]
    seeds: Option<Seeds>,
    /// plain, home, hard, handmade or floor
    #[arg(long, default_value = "home")]
    tier: Tier,
    /// A handmade table with these quirks, such as freehand,caps
    #[arg(long, value_parser = options::quirks)]
    quirks: Option<Quirks>,
    #[arg(long, default_value = "1280x720", value_parser = options::picture)]
    size: (u32, u32),
}

pub fn picture(args: &PictureArgs) -> anyhow::Result<()> {
    let still = |seed| match &args.quirks {
        Some(quirks) => Still::handmade(seed, &quirks.0, args.size),
        None => Still::new(seed, args.tier, args.size),
    };
    let Some(seeds) = &args.seeds else { return Ok(still(args.seed).picture.save(&args.file)?) };
    seeds.0.par_iter().try_for_each(|&seed| save_with_truth(&still(seed), &args.file, &args.tier.to_string(), seed))
}

/// Writes `NAME-SEED.jpg` and `.json`. A handmade table is named by its quirk, or as `mixed`, and any other by its tier.
pub fn save_with_truth(still: &Still, folder: &Path, tier: &str, seed: u64) -> anyhow::Result<()> {
    let rounded = |length: f64| (length * 1e3).round() / 1e3 + 0.0;
    let piece = |piece: &TruePiece| {
        let [x, y, diameter] = [piece.centre.x, piece.centre.y, piece.diameter].map(rounded);
        let mut truth = json!({"kind": piece.side, "x": x, "y": y, "diameter": diameter});
        if piece.side == Side::Fugitive {
            truth["to_pursuer"] = json!(rounded(still.short_of_pursuer(piece)));
            truth["to_lines"] = json!(still.short_of_lines(piece).map(rounded));
        }
        truth
    };
    let quirks: Vec<String> = still.quirks.iter().map(ToString::to_string).collect();
    let board = json!({
        "size": [still.field.size.width, still.field.size.length],
        "corners_px": still.corners.map(|corner| corner.map(rounded)),
        "lines": still.field.lines.map(|line| [line.left, line.right].map(rounded)),
    });
    let pieces: Vec<_> = still.pieces.iter().map(piece).collect();
    let truth = json!({"quirks": quirks, "board": board, "pieces": pieces, "tilt": still.tilt.round() as u8});
    let name = match &quirks[..] {
        [] => tier,
        [only] => only,
        _ => "mixed",
    };
    fs::create_dir_all(folder)?;
    fs::write(folder.join(format!("{name}-{seed}.json")), truth.to_string())?;
    Ok(fs::write(folder.join(format!("{name}-{seed}.jpg")), jpeg(&still.picture)?)?)
}

#[derive(clap::Args)]
pub struct VideoArgs {
    /// An .mp4 or .mov file
    file: PathBuf,
    /// The same seed and options give the match that `matches` plays
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    kind: Kind,
}

pub fn video(args: &VideoArgs) -> anyhow::Result<()> {
    let plan = args.kind.plan(args.seed);
    let pictures = Match::new(&plan).frames().map(|(picture, _)| picture);
    write_video(pictures, plan.fps, "-c:v libx264 -preset veryfast -crf 22 -pix_fmt yuv420p", &args.file)
}
