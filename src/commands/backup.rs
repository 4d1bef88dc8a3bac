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
    let backup = context.told(context.records.backup(&context.kept_files()))?;
    context.told(context.home.write_private(&args.file, &backup.bytes))?;
    let count = backup.matches;
    let path = args.file.display().to_string();
    eprintln!("{}", context.words.with("backup-done", &[("count", count.into()), ("path", path.into())]));
    Ok(())
}
