//! `sonor backup`.

use std::path::PathBuf;

use crate::context::Context;

#[derive(clap::Args)]
pub struct Args {
    /// The file to write. It holds the pictures too, so only you can read it
    file: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let context = Context::load();
    let count = context.told(context.backup_to(&args.file))?;
    let path = args.file.display().to_string();
    eprintln!("{}", context.words.with("backup-done", &[("count", count.into()), ("path", path.into())]));
    Ok(())
}
