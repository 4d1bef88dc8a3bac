use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};
use sonor_core::{Event, EventKind, Phase};
use sonor_report::{Words, event_json, excerpt};
use sonor_session::{Match, Notice, Session, clock};

/// Prints rulings to standard output, and all else to standard error.
pub struct Announcer {
    pub words: Words,
    json: bool,
    /// Hidden unless the source has a length and standard error is a terminal.
    progress: ProgressBar,
}

impl Announcer {
    pub fn new(words: Words, json: bool, seconds: Option<f64>) -> Self {
        let progress = seconds.map_or_else(ProgressBar::hidden, |seconds| ProgressBar::new(seconds.ceil() as u64));
        if let Ok(style) = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta}") {
            progress.set_style(style);
        }
        Self { words, json, progress }
    }

    /// Prints `events`, after whatever else the session has to say.
    pub fn announce(&self, session: &mut Session, events: &[Event]) -> io::Result<()> {
        self.progress.set_position(session.time() as u64);
        for notice in session.take_notices() {
            let message = notice.describe(&self.words);
            self.remark(&message);
            if let Notice::Obstructed(why) = notice {
                self.aside(session, "trouble", json!({"cause": why.code(), "message": message, "at": why.place}))?;
            }
        }
        if events.is_empty() {
            return Ok(());
        }
        session.tell_phone(events, &self.words);
        let print = |event| {
            if self.json {
                writeln!(io::stdout(), "{}", event_json(event))
            } else {
                print_event(session.game(), event, true, &self.words)
            }
        };
        self.progress.suspend(|| events.iter().try_for_each(print))
    }

    /// Says why a typed line changed nothing.
    pub fn refuse(&self, session: &Session, line: &str, reason: &str, message: &str) -> io::Result<()> {
        self.remark(message);
        self.aside(session, "refused", json!({"typed": excerpt(line), "reason": reason, "message": message}))
    }

    /// A line of JSON that is no part of the record.
    pub fn aside(&self, session: &Session, event: &str, mut fields: Value) -> io::Result<()> {
        (fields["event"], fields["t"]) = (event.into(), session.time().into());
        fields["half"] = session.game().state.half().into();
        if self.json { self.progress.suspend(|| writeln!(io::stdout(), "{fields}")) } else { Ok(()) }
    }

    pub fn remark(&self, text: &str) {
        self.progress.suspend(|| eprintln!("{text}"));
    }

    /// Says where the match stands, now that there is no more of it. Fails if some of it isn't stored.
    pub fn close(&self, session: &mut Session) -> anyhow::Result<()> {
        if session.unsaved() > 0 {
            session.save(false);
        }
        self.announce(session, &[])?;
        let game = session.game();
        self.progress.finish_and_clear();
        let score = [("score", game.score_line(&self.words).into())];
        match game.state.phase() {
            Phase::SettingUp => self.remark(&self.words.get("cli-no-match")),
            Phase::Playing | Phase::HalfTime => self.remark(&self.words.with("cli-unfinished", &score)),
            Phase::Over if self.json => {}
            Phase::Over => writeln!(io::stdout(), "\n{}", game.score_line(&self.words))?,
        }
        anyhow::ensure!(session.unsaved() == 0, Notice::Unsaved(session.unsaved()).describe(&self.words));
        if let Some(id) = game.id.filter(|_| !self.json && game.has_steps() && session.store_error().is_none()) {
            self.remark(&self.words.with("cli-stored-as", &[("number", id.to_string().into())]));
        }
        Ok(())
    }
}

/// An event in words, after its time and its number, and with its measurement where it might be disputed.
pub fn print_event(game: &Match, event: &Event, counts: bool, words: &Words) -> io::Result<()> {
    if matches!(event.kind, EventKind::Nudge { .. } | EventKind::Lifted { .. }) {
        return Ok(());
    }
    let (mut out, sentence) = (io::stdout().lock(), words.event(event, &game.state, &game.names(words)));
    let mark = if counts { String::new() } else { format!(" {}", words.get("history-set-aside")) };
    writeln!(out, "{:>6} {:>4}  {sentence}{mark}", clock(event.time), event.id)?;
    let disputable = event.is_close() || matches!(event.kind, EventKind::Fault { .. } | EventKind::Capture { .. });
    words.evidence(event).filter(|_| disputable).map_or(Ok(()), |evidence| writeln!(out, "{:13}{evidence}", ""))
}
