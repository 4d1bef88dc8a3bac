use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};
use sonor_core::{Event, EventKind, Phase};
use sonor_report::{Words, event_json};
use sonor_session::{Match, Session, StoreError, clock};

/// Prints rulings to standard output, and all else to standard error.
pub struct Announcer {
    pub words: Words,
    json: bool,
    /// Hidden unless the source has a length and standard error is a terminal.
    progress: ProgressBar,
    store_error: Option<StoreError>,
}

impl Announcer {
    pub fn new(words: Words, json: bool, seconds: Option<f64>) -> Self {
        let progress = seconds.map_or_else(ProgressBar::hidden, |seconds| ProgressBar::new(seconds.ceil() as u64));
        if let Ok(style) = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta}") {
            progress.set_style(style);
        }
        Self { words, json, progress, store_error: None }
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    pub fn announce(&mut self, session: &Session, events: &[Event]) -> io::Result<()> {
        self.progress.set_position(session.time() as u64);
        if events.is_empty() {
            return Ok(());
        }
        if session.store_error() != self.store_error.as_ref() {
            self.store_error = session.store_error().cloned();
            self.store_error.iter().for_each(|error| self.remark(&error.describe(&self.words)));
        }
        session.tell_phone(events, &self.words);
        let print = |event| {
            if self.json {
                writeln!(io::stdout(), "{}", event_json(event))
            } else {
                print_event(session.game(), event, &self.words)
            }
        };
        self.progress.suspend(|| events.iter().try_for_each(print))
    }

    pub fn remark(&self, text: &str) {
        self.progress.suspend(|| eprintln!("{text}"));
    }

    /// Says where the match stands, now that there is no more of it.
    pub fn close(&self, game: &Match) -> io::Result<()> {
        self.progress.finish_and_clear();
        let score = [("score", game.score_line(&self.words).into())];
        match game.state.phase() {
            Phase::SettingUp => self.remark(&self.words.get("cli-no-match")),
            Phase::Playing | Phase::HalfTime => self.remark(&self.words.with("cli-unfinished", &score)),
            Phase::Over if self.json => {}
            Phase::Over => writeln!(io::stdout(), "\n{}", game.score_line(&self.words))?,
        }
        if let Some(id) = game.id.filter(|_| !self.json && game.has_steps() && self.store_error.is_none()) {
            self.remark(&self.words.with("cli-stored-as", &[("number", id.to_string().into())]));
        }
        Ok(())
    }
}

/// An event in words, after its time and its number, and with its measurement where it might be disputed.
pub fn print_event(game: &Match, event: &Event, words: &Words) -> io::Result<()> {
    if matches!(event.kind, EventKind::Nudge { .. } | EventKind::Lifted { .. }) {
        return Ok(());
    }
    let (mut out, sentence) = (io::stdout().lock(), words.event(event, &game.state, &game.names(words)));
    writeln!(out, "{:>6} {:>4}  {sentence}", clock(event.time), event.id)?;
    let disputable = event.is_close() || matches!(event.kind, EventKind::Fault { .. } | EventKind::Capture { .. });
    words.evidence(event).filter(|_| disputable).map_or(Ok(()), |evidence| writeln!(out, "{:13}{evidence}", ""))
}
