//! `sonor demo`.

#[derive(clap::Args, Default)]
pub struct Args {
    /// Which match to play
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    anyhow::bail!("demo match {} can't be played yet", args.seed)
}
