use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;

use anyhow::anyhow;
use sonor_camera::{Cause, Source};
use sonor_core::Phase;
use sonor_session::{Awake, Progress, Session, describe_camera, describe_trouble};

use super::typed::{self, Next};
use super::{Announcer, computer};
use crate::context::{Context, NoBoard};

/// Referees a session to its end: from its source if it has one, and from what is typed unless that is a file.
pub fn follow(mut session: Session, context: &Context, json: bool) -> anyhow::Result<()> {
    context.tell();
    let announcer = Announcer::new(context.words.clone(), json, session.source().and_then(Source::duration));
    if session.game().setup.computer.is_some() {
        announcer.remark(&context.words.get("computer-welcome"));
    }
    match session.source().map(Source::is_live) {
        Some(is_live) => watch(&mut session, &announcer, is_live)?,
        None => play(&mut session, &announcer)?,
    }
    announcer.close(&mut session)
}

fn play(session: &mut Session, announcer: &Announcer) -> anyhow::Result<()> {
    let (words, mut understood) = (&announcer.words, None);
    announcer.remark(&words.get("cli-play-welcome"));
    if session.game().state.phase() != Phase::Playing {
        typed::obey("start", session, announcer)?;
    }
    computer::respond(session, announcer)?;
    for line in typed::lines() {
        let line = line?.ok_or_else(|| anyhow!(words.with("cli-line-too-long", &[("most", typed::LONGEST.into())])))?;
        match typed::obey(&line, session, announcer)? {
            Next::Quit => return Ok(()),
            Next::NotUnderstood => understood = understood.or(Some(false)),
            Next::GoOn if line.trim().is_empty() => {}
            Next::GoOn => understood = Some(true),
        }
    }
    anyhow::ensure!(understood != Some(false), words.get("cli-nothing-understood"));
    Ok(())
}

fn watch(session: &mut Session, announcer: &Announcer, is_live: bool) -> anyhow::Result<()> {
    let (stop, (typing, lines)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
    let _awake = is_live.then(Awake::begin);
    if is_live {
        // Ending in good order gives a webcam its own focus and exposure back. A second Ctrl-C ends at once.
        for &signal in sonor_gui::ENDING_SIGNALS {
            signal_hook::flag::register_conditional_default(signal, stop.clone())?;
            signal_hook::flag::register(signal, stop.clone())?;
        }
        std::thread::spawn(move || typed::lines().map_while(|line| line.ok()?).try_for_each(|line| typing.send(line)));
        announcer.remark(&announcer.words.get("cli-live-welcome"));
        session.tell_phone(&[], &announcer.words);
    }
    let mut status = Status::default();
    while !stop.load(Ordering::Relaxed) {
        if let Ok(line) = lines.try_recv()
            && typed::obey(&line, session, announcer)? == Next::Quit
        {
            break;
        }
        session.skip_ahead();
        match session.advance().map_err(|error| anyhow!(describe_camera(&error, &announcer.words)))? {
            Progress::Idle => {}
            Progress::Frame(events) => {
                announcer.announce(session, &events)?;
                computer::respond(session, announcer)?;
                status.after_frame(session, announcer, is_live);
            }
            Progress::Interrupted(why) => {
                let is_news = status.tell(announcer, describe_camera(&why, &announcer.words));
                let phone = session.source().and_then(Source::phone);
                if let Some(phone) = phone.filter(|_| is_news && why.cause() == Cause::PhoneWaiting) {
                    let warning = announcer.words.get("cli-phone-warning");
                    announcer.remark(&format!("{}\n{}\n{warning}", phone.qr_text(), phone.address()));
                }
            }
            Progress::Ended { events, early } => {
                announcer.announce(session, &events)?;
                return status.at_end(session, announcer, early);
            }
        }
    }
    Ok(())
}

/// What has been said about the camera and the board, so that it is said once.
#[derive(Default)]
struct Status {
    said: String,
    said_at: Option<f64>,
    board_seen: bool,
}

impl Status {
    /// Seconds between remarks on a board that comes and goes.
    const CALM: f64 = 3.0;

    /// Says whether it was news.
    fn tell(&mut self, announcer: &Announcer, text: String) -> bool {
        let is_news = text != self.said;
        if is_news {
            announcer.remark(&text);
            self.said = text;
        }
        is_news
    }

    fn after_frame(&mut self, session: &Session, announcer: &Announcer, is_live: bool) {
        let Some(sight) = session.sight() else { return };
        let found = sight.calibration().is_some();
        self.board_seen |= found;
        if is_live && self.said_at.is_none_or(|time| session.time() - time > Self::CALM) {
            let trouble = sight.trouble.map(|trouble| describe_trouble(trouble, &announcer.words));
            if let Some(text) = found.then(|| announcer.words.get("cli-board-in-view")).or(trouble) {
                self.tell(announcer, text);
                self.said_at = Some(session.time());
            }
        }
    }

    fn at_end(&self, session: &Session, announcer: &Announcer, early: bool) -> anyhow::Result<()> {
        if early {
            announcer.aside(session, "ended_early", serde_json::json!({}))?;
        }
        if self.board_seen {
            return Ok(());
        }
        let trouble = session.sight().and_then(|sight| sight.trouble).unwrap_or(sonor_calibration::Trouble::NoBoard);
        Err(NoBoard(describe_trouble(trouble, &announcer.words)).into())
    }
}
