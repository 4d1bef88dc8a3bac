//! The `sonor` program: arguments in, one call out.

mod commands;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A camera referee for the board game Sonor (JIPTO).
///
/// Without a command it opens the window.
#[derive(Parser)]
#[command(name = "sonor", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

/// Each has a file in `commands/` with its `Args` and its `run`.
#[derive(Subcommand)]
enum Command {
    /// Watch the referee at work on a simulated match: no camera or board needed
    Demo(commands::demo::Args),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        None => commands::demo::run(&commands::demo::Args::default()),
        Some(Command::Demo(args)) => commands::demo::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("sonor: {error:#}");
            ExitCode::from(2)
        }
    }
}
