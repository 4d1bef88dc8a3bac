//! A match in the terminal: rulings printed, and the players' decisions typed.

mod announcer;
mod computer;
mod follow;
mod typed;

use std::ffi::OsString;

pub use announcer::{Announcer, print_event};
use anyhow::{anyhow, ensure};
pub use follow::follow;
use sonor_core::Game;
use sonor_session::{MatchId, Session, Setup, check_names};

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

    #[command(flatten)]
    opponent: computer::ComputerOptions,

    /// Go on with an unfinished match, under its own rules: the last one, or the one with this number
    #[arg(long, value_name = "NUMBER", conflicts_with_all = ["players", "board", "lines", "rules"])]
    #[expect(clippy::option_option, reason = "it is how clap takes a value that may be left out")]
    resume: Option<Option<OsString>>,
}

/// Which match to go on with.
#[derive(Clone, Copy)]
pub enum Resume {
    None,
    Last,
    Number(MatchId),
}

impl MatchOptions {
    /// What was typed after `--resume`.
    pub fn after_resume(&self) -> Option<OsString> {
        self.resume.clone().flatten()
    }

    pub fn resume(&self) -> anyhow::Result<Resume> {
        let Some(typed) = self.after_resume() else {
            return Ok(if self.resume.is_some() { Resume::Last } else { Resume::None });
        };
        let number = typed.to_str().and_then(|number| number.parse().ok());
        number.map(Resume::Number).ok_or_else(|| anyhow!("--resume takes a match's number from `sonor history`"))
    }

    /// A new match, or an unfinished one.
    pub fn session(&self, context: &Context, setup: Setup, resume: Resume) -> anyhow::Result<Session> {
        match resume {
            Resume::None => {}
            Resume::Number(number) => return context.resume(Some(number)),
            Resume::Last => {
                let in_this_video = setup.film.as_ref().and_then(|film| context.records.last_match_in(film)?.id);
                return context.resume(in_this_video);
            }
        }
        let names = self.players.clone().try_into().unwrap_or_default();
        context.told(check_names(&names))?;
        if let Some(last) = setup.medium.is_live().then(|| context.records.interrupted()).flatten() {
            let about = [("score", last.score_line(&context.words).into()), ("number", last.id.to_string().into())];
            eprintln!("{}", context.words.with("cli-resume-offer", &about));
        }
        if let Some(computer) = self.opponent.computer() {
            ensure!(setup.rules.game == Game::Table, context.words.get("coach-floor"));
            ensure!(setup.medium.is_live(), context.words.get("computer-needs-live"));
            let name = self.opponent.name.as_deref().unwrap_or_default();
            return Ok(context.begin(Setup::against(computer, setup.rules, name, setup.medium)));
        }
        Ok(context.begin(Setup { film: setup.film, ..Setup::new(setup.rules, &names, setup.medium) }))
    }
}
