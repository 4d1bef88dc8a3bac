//! `sonor print`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::anyhow;
use sonor_report::print::{self, Paper};

use crate::board_options::RulesOptions;
use crate::context::Context;

#[derive(clap::Args)]
pub struct Args {
    /// The file to write
    #[arg(long, short, value_name = "FILE", default_value = "sonor-board.pdf")]
    output: PathBuf,

    /// The paper in the printer: A4, Letter or A3. The usual board takes four sheets, or one of A3
    #[arg(long, default_value_t)]
    paper: Paper,

    #[command(flatten)]
    rules: RulesOptions,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let context = Context::load();
    let (rules, words) = (args.rules.for_play(&context)?, &context.words);
    let pdf = print::pdf(&rules, args.paper, words).ok_or_else(|| anyhow!(words.get("print-floor")))?;
    context.write(&args.output, pdf)?;
    let saved = words.with("print-saved", &[("path", args.output.display().to_string().into())]);
    Ok(writeln!(io::stdout(), "{saved} {}", print::advice(&rules, args.paper, words))?)
}
