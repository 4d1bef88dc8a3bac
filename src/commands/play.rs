//! `sonor play`.

use sonor_session::Medium;

use crate::board_options::RulesOptions;
use crate::context::Context;
use crate::terminal::{self, MatchOptions};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: MatchOptions,

    #[command(flatten)]
    rules: RulesOptions,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let context = Context::load();
    let session = args.game.session(&context, args.rules.for_play(&context)?, Medium::Screen)?;
    terminal::follow(session, context.words, args.game.json)
}
