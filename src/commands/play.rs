//! `sonor play`.

use sonor_session::{Medium, Setup};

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
    let setup = Setup::new(args.rules.for_play(&context)?, &Default::default(), Medium::Screen);
    terminal::follow(args.game.session(&context, setup, args.game.resume()?)?, &context, args.game.json)
}
