//! `sonor review`.

use std::io::{self, Write};

use anyhow::ensure;
use sonor_coach::Review;
use sonor_core::Game;
use sonor_report::review_json;
use sonor_session::MatchId;

use crate::context::Context;

#[derive(clap::Args)]
pub struct Args {
    /// The match's number in `sonor history` [default: the latest]
    number: Option<MatchId>,

    /// Print the review as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let context = Context::load();
    let (game, words) = (context.past_match(args.number)?, &context.words);
    ensure!(game.setup.rules.game == Game::Table, words.get("coach-floor"));
    let (review, names) = (Review::of(&game.setup.rules, &game.events), game.names(words));
    let mut out = io::stdout().lock();
    if args.json {
        return Ok(writeln!(out, "{}", review_json(&review, words))?);
    }
    let opening = words.get(if review.halves.is_empty() { "review-nothing" } else { "review-graph" });
    writeln!(out, "{}\n\n{opening}", game.score_line(words))?;
    for half in &review.halves {
        let points: Vec<String> = half.expected.iter().map(|&points| words.number(points)).collect();
        writeln!(out, "{}: {}", words.reviewed_half(half, &names), points.join(" "))?;
    }
    for moment in &review.moments {
        let [played, better] = words.moment_steps(moment);
        writeln!(out, "\n{}\n  {}\n  {played}\n  {better}", words.moment_title(moment, &names), words.moment(moment))?;
    }
    Ok(words.praise(&review, &names).iter().try_for_each(|praise| writeln!(out, "\n{praise}"))?)
}
