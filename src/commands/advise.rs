//! `sonor advise`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use sonor_coach::{Hand, Level, Situation, advise};
use sonor_core::{EventId, Field, Game, Position, Ruleset, Side, State, Verdict};
use sonor_report::{advice_json, decode_text, read_position};
use sonor_session::{MatchId, Medium};

use crate::board_options::{RulesOptions, ViewOptions};
use crate::context::Context;

/// A position takes a few kilobytes, with all that `measure` adds.
const MOST_KILOBYTES: u64 = 1000;

#[derive(clap::Args)]
pub struct Args {
    /// A photo, a match's number in `sonor history`, a JSON file, or - for JSON on standard input
    position: PathBuf,

    /// Who is to step [default: fugitive, or in a match whoever is awaited]
    #[arg(long, value_enum, ignore_case = true)]
    turn: Option<Turn>,

    /// How well to play: beginner, easy, medium or strong
    #[arg(long, default_value = "strong")]
    level: Level,

    /// In a match: the position before this event, as `sonor history NUMBER` counts them [default: the last position]
    #[arg(long, value_name = "EVENT")]
    before: Option<EventId>,

    /// Another number may give another turn that is about as good
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// Print the steps as JSON, in centimetres
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rules: RulesOptions,

    #[command(flatten)]
    view: ViewOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Turn {
    #[value(alias = "fugitives")]
    Fugitive,
    #[value(alias = "pursuers")]
    Pursuer,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let context = Context::load();
    let (path, words) = (&args.position, &context.words);
    let turn = args.turn.map(|turn| Side::BOTH[turn as usize]);
    let situation = match path.to_str().and_then(|text| text.parse().ok()).filter(|_| !path.is_file()) {
        Some(number) => in_match(&context, number, args.before)?,
        None => set_down(&context, args, turn.unwrap_or(Side::Fugitive))?,
    };
    let situation = turn.map_or(situation, |side| situation.for_side(side));
    let advice = advise(&situation, args.level, args.seed);

    let mut out = io::stdout().lock();
    if args.json {
        return Ok(writeln!(out, "{}", advice_json(&advice, words))?);
    }
    for &step in &advice.steps {
        writeln!(out, "{}", words.placed_step(situation.position(), step))?;
    }
    let reason = advice.reason.map_or_else(|| words.get("advice-pass"), |(step, why)| words.reason(step.piece, why));
    Ok(writeln!(out, "\n{reason} {}", words.expected_points(advice.expected_points))?)
}

fn in_match(context: &Context, number: MatchId, before: Option<EventId>) -> anyhow::Result<Situation> {
    let game = context.past_match(Some(number))?;
    ensure!(game.setup.rules.game == Game::Table, context.words.get("coach-floor"));
    let events = before.and_then(|event| game.events.get(..event)).unwrap_or(&game.events);
    let hand = if game.setup.medium == Medium::Screen { Hand::Steady } else { Hand::Shaky };
    Situation::in_match(&State::of(&game.setup.rules, events), hand)
        .ok_or_else(|| anyhow!(context.words.get("advice-match-over")))
}

fn set_down(context: &Context, args: &Args, turn: Side) -> anyhow::Result<Situation> {
    let (rules, words) = (args.rules.for_play(context)?, &context.words);
    ensure!(rules.game == Game::Table, words.get("coach-floor"));
    let (position, hand) = if sonor_camera::is_photo(&args.position) {
        let (field, verdict) = read_photo(context, args, &rules)?;
        (Position::in_photo(&rules, &field, &verdict, turn).map_err(|why| words.unplayable(why)), Hand::Shaky)
    } else {
        (read_position(&read_text(context, &args.position)?, &rules, turn, words), Hand::Steady)
    };
    let position = position.map_err(|why| anyhow!(why))?;
    Situation::new(&position, hand).ok_or_else(|| anyhow!(words.get("unplayable-over")))
}

fn read_photo(context: &Context, args: &Args, rules: &Ruleset) -> anyhow::Result<(Field, Verdict)> {
    let photo = context.read_photo(&args.position, rules.clone(), args.view.board(&args.rules, context)?)?;
    let judged = context.judged(&photo)?;
    context.warn_of(judged);
    let field = judged.calibration.field().ok_or_else(|| anyhow!(context.words.get("cli-needs-lines")))?;
    Ok((field, judged.verdict.clone()))
}

fn read_text(context: &Context, path: &Path) -> anyhow::Result<String> {
    let (words, mut bytes) = (&context.words, Vec::new());
    let mut read = |source: &mut dyn Read| source.take(MOST_KILOBYTES * 1000 + 1).read_to_end(&mut bytes);
    let count =
        if path == "-" { read(&mut io::stdin()) } else { File::open(path).and_then(|mut file| read(&mut file)) };
    let count = count.map_err(|why| {
        let arguments = [("path", path.display().to_string().into()), ("why", why.to_string().into())];
        anyhow!(words.with("advice-cannot-read", &arguments))
    })?;
    ensure!(
        count as u64 <= MOST_KILOBYTES * 1000,
        words.with("advice-too-long", &[("kilobytes", MOST_KILOBYTES.into())])
    );
    Ok(decode_text(&bytes))
}
