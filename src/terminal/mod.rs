//! A match in the terminal: rulings printed, and the players' decisions typed.

mod announcer;
mod follow;
mod typed;

pub use announcer::{Announcer, print_event};
use anyhow::anyhow;
pub use follow::follow;
use sonor_core::Ruleset;
use sonor_session::{Medium, Session, Setup, Store};

use crate::context::Context;

/// The options of every command that plays a match.
#[derive(clap::Args)]
pub struct MatchOptions {
    /// Print one JSON object a line, as each ruling is made
    #[arg(long)]
    pub json: bool,

    /// The two players or teams. The first flees first
    #[arg(long, num_args = 2, value_names = ["FIRST", "SECOND"])]
    players: Vec<String>,

    /// Go on with the last match, if it wasn't finished, under its own rules
    #[arg(long, conflicts_with_all = ["players", "board", "lines", "rules"])]
    resume: bool,
}

impl MatchOptions {
    /// A new match, or the interrupted one.
    pub fn session(&self, context: &Context, rules: Ruleset, medium: Medium) -> anyhow::Result<Session> {
        if self.resume {
            let store = context.stored(Store::open_for_play(&context.home))?;
            let last = context.stored(store.interrupted())?;
            let last = last.ok_or_else(|| anyhow!(context.words.get("cli-nothing-to-resume")))?;
            return Ok(Session::resume(context.stored(store.load(last.id))?, Some(store)));
        }
        let store = context.store_for_play();
        if let Some(last) = store.as_ref().filter(|_| medium.is_live()).and_then(|store| store.interrupted().ok()?) {
            let score = last.score_line(&context.words);
            eprintln!("{}", context.words.with("cli-resume-offer", &[("score", score.into())]));
        }
        let names = self.players.clone().try_into().unwrap_or_default();
        Ok(Session::new(Setup::new(rules, &names, medium), store))
    }
}
