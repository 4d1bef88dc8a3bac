//! The computer as a player in the terminal.

use std::io;

use sonor_coach::{Computer, Level};
use sonor_core::Position;
use sonor_session::{Guidance, Session};

use super::Announcer;

#[derive(clap::Args)]
pub struct ComputerOptions {
    /// Play against the computer: beginner, easy, medium or strong
    #[arg(long, value_name = "LEVEL", conflicts_with_all = ["players", "resume"])]
    computer: Option<Level>,

    /// Let the computer flee first
    #[arg(long, requires = "computer")]
    computer_first: bool,

    /// Your name, against the computer
    #[arg(long, requires = "computer")]
    pub name: Option<String>,
}

impl ComputerOptions {
    pub fn computer(&self) -> Option<Computer> {
        self.computer.map(|level| Computer { level, player: usize::from(!self.computer_first) })
    }
}

/// Lets the computer take its turn: all of it in typed play, and on a board by saying its next step.
pub fn respond(session: &mut Session, announcer: &Announcer) -> io::Result<()> {
    loop {
        let thought = session.think();
        announcer.announce(session, thought.as_deref().unwrap_or_default())?;
        let Some(turn @ Guidance::Turn { .. }) = session.guidance() else { return Ok(()) };
        if session.source().is_some() {
            thought.and(turn.sentence(&announcer.words)).inspect(|sentence| announcer.remark(sentence));
            return Ok(());
        }
        tell_steps(session, announcer, 1);
        let Ok(events) = session.step_for_computer() else { return Ok(()) };
        announcer.announce(session, &events)?;
    }
}

/// Prints the hint that was just asked for.
pub fn tell_hint(session: &Session, announcer: &Announcer) {
    if let Some(hint @ Guidance::Hint { .. }) = session.guidance() {
        tell_steps(session, announcer, hint.steps().len());
        hint.sentence(&announcer.words).inspect(|reason| announcer.remark(reason));
    }
}

fn tell_steps(session: &Session, announcer: &Announcer, count: usize) {
    if let Some((guidance, position)) = session.guidance().zip(Position::of(&session.game().state)) {
        for &step in guidance.steps().iter().take(count) {
            announcer.remark(&announcer.words.placed_step(&position, step));
        }
    }
}
