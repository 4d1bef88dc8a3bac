//! The `sonor` program: arguments in, one call out.

mod board_options;
mod commands;
mod context;
mod terminal;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::context::NoBoard;

const EXAMPLES: &str = "\
Examples:
  sonor                                       open the window
  sonor demo                                  watch a simulated match
  sonor measure photo.jpg --picture out.png   settle a dispute from a photo
  sonor referee match.mp4 --board A3          referee a video
  sonor referee phone --players Olia Taras    referee through a phone's camera

Exit status: 0 on success, 1 if no board is in the picture, 2 on any other failure.";

/// A camera referee for the board game Sonor (JIPTO).
///
/// Without a command it opens the window.
#[derive(Parser)]
#[command(name = "sonor", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    window: commands::window::Args,
}

/// Each has a file in `commands/` with its `Args` and its `run`.
#[derive(Subcommand)]
enum Command {
    /// Measure a photo: who touches whom, who has reached which line, and by how much
    Measure(commands::measure::Args),
    /// Referee a match from a video, a webcam, a network camera or a phone
    Referee(commands::referee::Args),
    /// Watch the referee at work on a simulated match: no camera or board needed
    Demo(commands::demo::Args),
    /// Play or keep score without a camera, by typing the steps
    Play(commands::play::Args),
    /// Say what the computer would play in a photo, a stored match or a position in JSON, and why
    Advise(commands::advise::Args),
    /// Show where a stored match turned, and what would have been better
    Review(commands::review::Args),
    /// List past matches and each player's record, or replay, overrule, rename or delete a match
    History(commands::history::Args),
    /// Write a match as one web page, or as JSON lines
    Export(commands::export::Args),
    /// Write every match, with the pictures, house rules and settings, to one file
    Backup(commands::backup::Args),
    /// Merge a backup, a matches.sqlite or an exported match into this history. Nothing is added twice
    Import(commands::import::Args),
    /// Print house rules as a file to edit, or save them by name
    Rules(commands::rules::Args),
    /// Measure a wide-angle lens from photos of a chessboard. An ordinary webcam or phone doesn't need it
    Lens(commands::lens::Args),
    /// List the webcams that are plugged in
    Cameras(commands::cameras::Args),
    /// Check the cameras, the sound, the display and the storage, and print a report for a bug report
    Doctor,
    /// Write the manual pages, and completions for bash, zsh and fish
    Manual(commands::manual::Args),
    /// Write a true-to-scale board and its pieces as a PDF, to print at home
    Print(commands::print::Args),
}

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            complain(&error.to_string());
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    let outcome = match cli.command {
        None => commands::window::run(&cli.window),
        Some(Command::Measure(args)) => commands::measure::run(&args),
        Some(Command::Referee(args)) => commands::referee::run(&args),
        Some(Command::Demo(args)) => commands::demo::run(&args),
        Some(Command::Play(args)) => commands::play::run(&args),
        Some(Command::Advise(args)) => commands::advise::run(&args),
        Some(Command::Review(args)) => commands::review::run(&args),
        Some(Command::History(args)) => commands::history::run(&args),
        Some(Command::Export(args)) => commands::export::run(&args),
        Some(Command::Backup(args)) => commands::backup::run(&args),
        Some(Command::Import(args)) => commands::import::run(&args),
        Some(Command::Rules(args)) => commands::rules::run(&args),
        Some(Command::Lens(args)) => commands::lens::run(&args),
        Some(Command::Cameras(args)) => commands::cameras::run(&args),
        Some(Command::Doctor) => commands::doctor::run(),
        Some(Command::Manual(args)) => commands::manual::run(&args, Cli::command()),
        Some(Command::Print(args)) => commands::print::run(&args),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // Whoever read the output has had enough of it, as `head` does.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    complain(&format!("sonor: {error:#}"));
    ExitCode::from(if error.is::<NoBoard>() { 1 } else { 2 })
}

/// Prints a failure that may quote any argument, without a password or a terminal's escapes.
fn complain(message: &str) {
    let arguments = std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
    let hidden = arguments.fold(message.to_owned(), |message, argument| {
        let value = argument.strip_prefix("--").and_then(|option| option.split_once('=')).map_or(&*argument, |it| it.1);
        if sonor_camera::may_hold_password(value) { message.replace(value, "…") } else { message }
    });
    hidden.lines().for_each(|line| eprintln!("{}", sonor_report::printable(line)));
}

/// Property tests that try the same `cases` in every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
