//! `sonor demo`.

use sonor_gui::Launch;
use sonor_session::{Board, Demo};

use super::window;
use crate::context::Context;
use crate::terminal;

#[derive(clap::Args, Default)]
pub struct Args {
    /// Print one JSON object a line, and open no window
    #[arg(long)]
    json: bool,

    /// Print the rulings in words, and open no window
    #[arg(long, conflicts_with = "json")]
    text: bool,

    /// Show the floor game, in which children are the pieces
    #[arg(long)]
    floor: bool,

    /// Play another match: each number gives its own
    #[arg(long, value_name = "NUMBER")]
    seed: Option<u64>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    if !args.json && !args.text && window::has_display() {
        return window::open(Launch::Demo { floor: args.floor, seed: args.seed });
    }
    let (context, demo) = (Context::load(), Demo::new(args.floor, args.seed));
    let mut session = context.begin(demo.setup());
    session.watch(Box::new(demo), Board::default());
    terminal::follow(session, &context, args.json)
}
