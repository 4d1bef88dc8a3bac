//! `sonor history`.

use std::io::{self, Write};

use sonor_report::Words;
use sonor_session::{MatchId, PlayerRecord, Store, Summary};

use crate::context::Context;
use crate::terminal::print_event;

#[derive(clap::Args)]
pub struct Args {
    /// Replay this match, ruling by ruling
    number: Option<MatchId>,

    /// Delete that match, with its pictures
    #[arg(long, requires = "number")]
    delete: bool,

    /// List the matches as one JSON object a line
    #[arg(long, conflicts_with = "number")]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let context = Context::load();
    let words = &context.words;
    match args.number {
        Some(number) if args.delete => {
            context.stored(Store::open_for_play(&context.home).and_then(|store| store.delete(number)))?;
            writeln!(io::stdout(), "{}", words.get("history-deleted"))?;
        }
        Some(number) => {
            let game = context.past_match(Some(number))?;
            game.events.iter().try_for_each(|event| print_event(&game, event, words))?;
            writeln!(io::stdout(), "\n{}", game.score_line(words))?;
        }
        None => {
            let history = context.stored(Store::open(&context.home).and_then(|store| store.history()))?;
            let lines = if args.json { history.iter().map(json).collect() } else { table(&history, words) };
            lines.iter().try_for_each(|line| writeln!(io::stdout(), "{line}"))?;
        }
    }
    Ok(())
}

fn table(history: &[Summary], words: &Words) -> Vec<String> {
    if history.is_empty() {
        return vec![words.get("history-empty")];
    }
    let matches = history.iter().map(|summary| {
        let Summary { id, played, .. } = summary;
        format!("{id:>4}  {played}  {}  {} ({})", summary.score_line(words), summary.result(words), summary.kind(words))
    });
    let records = PlayerRecord::of_all(history);
    let gap = records.first().map(|_| String::new());
    matches
        .chain(gap)
        .chain(records.iter().map(|record| format!("{}: {}", record.name, record.describe(words))))
        .collect()
}

fn json(summary: &Summary) -> String {
    let line = serde_json::json!({
        "match": summary.id,
        "played": summary.played,
        "game": summary.setup.rules.game,
        "medium": summary.setup.medium.code(),
        "players": summary.setup.names,
        "points": summary.points,
        "finished": summary.finished,
        "winner": summary.winner.map(|player| player + 1),
    });
    line.to_string()
}
