//! `sonor import`.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::context::Context;

#[derive(clap::Args)]
pub struct Args {
    /// A file from `sonor backup`, a matches.sqlite, or an exported match
    file: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut context = Context::load();
    let merged = context.records.import(&args.file).map(|imported| context.take_files(imported));
    Ok(writeln!(io::stdout(), "{}", context.told(merged)?.describe(&context.words))?)
}
