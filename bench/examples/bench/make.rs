//! Writes the simulator's pictures and videos to files.

use std::path::PathBuf;

use sonor_bench::write_video;
use sonor_sim::{Match, Still, Tier};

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
