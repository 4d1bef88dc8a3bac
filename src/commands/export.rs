//! `sonor export`.

use std::io::{self, Write};
use std::path::PathBuf;

use sonor_core::Game;
use sonor_session::MatchId;

use crate::context::Context;

#[derive(clap::Args)]
pub struct Args {
    /// The match's number in `sonor history` [default: the latest]
    number: Option<MatchId>,

    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write JSON lines instead of a page. A file name that ends in .jsonl or .json does the same
    #[arg(long)]
    json: bool,

    /// Include a floor game's pictures, if they were stored. They show children, so they are left out otherwise
    #[arg(long)]
    with_pictures: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let context = Context::load();
    let (game, words) = (context.past_match(args.number)?, &context.words);
    let ending = args.output.as_ref().and_then(|path| path.extension()).unwrap_or_default().to_ascii_lowercase();
    let text = if args.json || ending == "jsonl" || ending == "json" {
        game.record(words, false).json_lines()
    } else {
        game.record(words, args.with_pictures || game.setup.rules.game != Game::Floor).html(words)
    };
    match &args.output {
        Some(path) => context.write(path, text),
        None => Ok(io::stdout().write_all(text.as_bytes())?),
    }
}
