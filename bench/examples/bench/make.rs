//! Writes the simulator's pictures and videos to files.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use rayon::prelude::*;
use sonor_bench::write_video;
use sonor_sim::{Lesson, Match, Still, Tier};

use crate::matches::Kind;
use crate::options;

#[derive(clap::Args)]
pub struct PictureArgs {
    /// A .jpg or .png file
    file: PathBuf,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// plain, home, hard or floor
    #[arg(long, default_value = "home")]
    tier: Tier,
    #[arg(long, default_value = "1280x720", value_parser = options::picture)]
    size: (u32, u32),
}

pub fn picture(args: &PictureArgs) -> anyhow::Result<()> {
    Ok(Still::new(args.seed, args.tier, args.size).picture.save(&args.file)?)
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

#[derive(clap::Args)]
pub struct LessonArgs {
    file: PathBuf,
    /// How many ordinary lessons
    #[arg(long, default_value_t = 18_800)]
    ordinary: u64,
    /// How many with decoys and hard shadows
    #[arg(long, default_value_t = 6_000)]
    tricky: u64,
}

pub fn lessons(args: &LessonArgs) -> anyhow::Result<()> {
    /// Drawn at once, which bounds the memory.
    const BATCH: u64 = 200;
    let mut file = File::create(&args.file)?;
    for (count, lesson) in [(args.ordinary, Lesson::new as fn(u64) -> Lesson), (args.tricky, Lesson::tricky)] {
        for first in (0..count).step_by(BATCH as usize) {
            let seeds = (first..count.min(first + BATCH)).into_par_iter();
            file.write_all(&seeds.map(|seed| lesson(seed).to_bytes()).collect::<Vec<_>>().concat())?;
        }
    }
    Ok(())
}
