use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};

use crate::score::CallScore;
use image::RgbImage;
use sonor_camera::{CameraError, Feed, Frame, Source};
use sonor_core::{Decision, Event, EventKind, Referee, Sighting};
use sonor_session::{Board, Medium, Progress, Session, Setup};
use sonor_sim::{Match, Mishap, Said};

use crate::adult;

/// Reads what `sonor referee --json` prints.
pub fn parse_calls(json_lines: &str) -> serde_json::Result<Vec<Said>> {
    json_lines.lines().map(serde_json::from_str).collect()
}

/// A video whose frames are handed over one at a time. It ends when none is waiting.
struct Handed {
    frames: Receiver<Frame>,
    wanted_from: Sender<f64>,
}

impl Source for Handed {
    fn poll(&mut self) -> Result<Feed, CameraError> {
        Ok(self.frames.try_recv().map_or(Feed::Ended { early: false }, Feed::Frame))
    }

    fn is_live(&self) -> bool {
        false
    }

    fn pass_over_until(&mut self, time: f64) {
        self.wanted_from.send(time).unwrap_or_default();
    }
}

/// When the players say "pass".
fn passes(game: &Match) -> VecDeque<f64> {
    game.mishaps().iter().filter(|(_, mishap)| *mishap == Mishap::Pass).map(|&(time, _)| time).collect()
}

/// A simulated match, refereed.
pub struct Trial {
    /// What the referee was shown.
    pub sightings: Vec<Sighting>,
    /// What it ruled.
    pub events: Vec<Event>,
}

impl Trial {
    /// Referees `frames` of `game`, which need not be all of them, in a session as the program does. The players
    /// give the board's size, and decide nothing but their passes.
    pub fn through_pixels(game: &Match, mut frames: impl Iterator<Item = (RgbImage, f64)>) -> Self {
        let ((camera, frames_taken), (wanted_from, wishes)) = (mpsc::channel(), mpsc::channel());
        let mut session = Session::new(Setup::new(game.ruleset(), &Default::default(), Medium::Video), None);
        session.watch(
            Box::new(Handed { frames: frames_taken, wanted_from }),
            Board { is_size_stated: true, ..Board::default() },
        );
        let (mut trial, mut passes) = (Self { sightings: Vec::new(), events: Vec::new() }, passes(game));
        let mut skipped = 0;
        while let Some((image, time)) = frames.nth(skipped) {
            if let (Ok(()), Ok(Progress::Frame(events))) = (camera.send(Frame { image, time }), session.advance()) {
                trial.events.extend(events);
                trial.sightings.extend(session.sight().and_then(|sight| sight.sighting.clone()));
            }
            if passes.pop_front_if(|said| *said <= time).is_some() {
                trial.events.extend(session.decide(&Decision::Pass).unwrap_or_default());
            }
            session.skip_ahead();
            let wanted_from = wishes.try_recv().unwrap_or(time);
            skipped = game.times().filter(|&next| time < next && next < wanted_from).count();
        }
        if let Ok(Progress::Ended { events, .. }) = session.advance() {
            trial.events.extend(events);
        }
        trial
    }

    /// Referees `game` with faultless vision, which tries the rules alone.
    pub fn ideal(game: &Match) -> Self {
        Self::of(game, game.times().map(|time| game.ideal_sighting(time)).collect())
    }

    /// Referees `sightings` of `game`. The players decide nothing but their passes.
    pub fn of(game: &Match, sightings: Vec<Sighting>) -> Self {
        Self::refereed(game, sightings, |_, _| None)
    }

    /// The same sightings again, with an adult who answers each question truly after three seconds.
    pub fn with_adult(&self, game: &Match) -> Self {
        Self::refereed(game, self.sightings.clone(), |referee, time| adult::answer(referee, game.truth(), time))
    }

    fn refereed(game: &Match, sightings: Vec<Sighting>, answer: impl Fn(&Referee, f64) -> Option<Decision>) -> Self {
        /// Seconds after the video by which the last questions are answered.
        const AFTERWARD: f64 = 5.0;
        let mut passes = passes(game);
        let (mut referee, mut events) = (Referee::new(game.ruleset()), Vec::new());
        for sighting in &sightings {
            events.extend(referee.see(sighting));
            let pass = passes.pop_front_if(|time| *time <= sighting.time).map(|_| Decision::Pass);
            if let Some(decision) = pass.or_else(|| answer(&referee, sighting.time)) {
                // A refused pass shows in the score, as the fault that it failed to excuse.
                events.extend(referee.decide(&decision, sighting.time).unwrap_or_default());
            }
        }
        events.extend(referee.finish());
        let time = game.seconds() + AFTERWARD;
        while let Some(said) = answer(&referee, time).and_then(|decision| referee.decide(&decision, time).ok()) {
            events.extend(said);
        }
        Self { sightings, events }
    }

    /// The rulings in the form in which they are scored. A result that an answer has changed gives way to the new one.
    pub fn said(&self) -> Vec<Said> {
        let last = |is_it: fn(&EventKind) -> bool| self.events.iter().rposition(|event| is_it(&event.kind));
        let is_result = |kind: &EventKind| matches!(kind, EventKind::Result(_));
        let changed = last(is_result).min(last(|kind| matches!(kind, EventKind::Answered { .. })));
        let stands = |&(index, event): &(usize, &Event)| !is_result(&event.kind) || Some(index) >= changed;
        self.events.iter().enumerate().filter(stands).map(|(_, event)| event.into()).collect()
    }

    /// How many questions the referee asked.
    pub fn questions(&self) -> usize {
        self.events.iter().filter(|event| matches!(event.kind, EventKind::Asked { .. })).count()
    }

    /// The rulings against the truth.
    pub fn score(&self, game: &Match) -> CallScore {
        CallScore::new(game.truth(), &self.said(), game.size())
    }
}
