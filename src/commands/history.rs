//! `sonor history`.

use std::io::{self, Write};

use sonor_core::{Decision, EventId};
use sonor_report::Words;
use sonor_session::{Match, MatchId, PlayerRecord, Summary};

use crate::context::Context;
use crate::terminal::print_event;

#[derive(clap::Args)]
pub struct Args {
    /// Replay this match, ruling by ruling
    number: Option<MatchId>,

    /// Delete that match, with its pictures
    #[arg(long, requires = "number", group = "change")]
    delete: bool,

    /// Reject the ruling with this number in that match's replay. The score and the standings follow
    #[arg(long, value_name = "RULING", requires = "number", group = "change")]
    overrule: Option<EventId>,

    /// Agree with a ruling, or restore one that was overruled
    #[arg(long, value_name = "RULING", requires = "number", group = "change")]
    uphold: Option<EventId>,

    /// Give that match's players these names, in the order in which they are listed
    #[arg(long, alias = "rename", num_args = 2, value_names = ["FIRST", "SECOND"], requires = "number", group = "change")]
    players: Vec<String>,

    /// List the matches as one JSON object a line
    #[arg(long, conflicts_with = "number")]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let context = Context::load();
    let words = &context.words;
    let Some(number) = args.number else {
        let history = context.told(context.records.matches())?;
        let lines = if args.json { history.iter().map(json).collect() } else { table(&history, words) };
        return Ok(lines.iter().try_for_each(|line| writeln!(io::stdout(), "{line}"))?);
    };
    if args.delete {
        context.told(context.records.store().and_then(|store| store.delete(number)))?;
        writeln!(io::stdout(), "{}", words.get("history-deleted"))?;
    } else if let Some(decision) = args.overrule.map(Decision::Overrule).or(args.uphold.map(Decision::Uphold)) {
        let before = context.past_match(Some(number))?.events.len();
        replay(&context.told(context.records.amend(number, &decision))?, before, words)?;
    } else if let Ok(names) = args.players.clone().try_into() {
        writeln!(io::stdout(), "{}", context.told(context.records.rename(number, &names))?.score_line(words))?;
    } else {
        replay(&context.past_match(Some(number))?, 0, words)?;
    }
    Ok(())
}

/// The events from the one numbered `from`, and the score.
fn replay(game: &Match, from: EventId, words: &Words) -> io::Result<()> {
    for (event, standing) in game.events.iter().zip(&game.state.standings).skip(from) {
        print_event(game, event, standing.counts(), words)?;
    }
    writeln!(io::stdout(), "\n{}", game.score_line(words))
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
        "computer": summary.setup.computer.map(|it| serde_json::json!({"level": it.level, "player": it.player + 1})),
        "players": summary.setup.names,
        "points": summary.points,
        "finished": summary.finished,
        "winner": summary.winner.map(|player| player + 1),
    });
    line.to_string()
}
