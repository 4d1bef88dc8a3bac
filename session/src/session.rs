use std::sync::Arc;

use sonor_camera::{CameraError, Feed, Source};
use sonor_core::{Decision, Event, Phase, Referee, Refusal, Side, State};
use sonor_report::Words;

use crate::game::tidy_names;
use crate::watcher::Watcher;
use crate::{Board, Match, Medium, Placement, Setup, Sight, Store, StoreError};

/// The pictures of one match take no more than this, in memory and on disk. Ten times what a usual match needs.
const MOST_EVIDENCE_BYTES: usize = 32 << 20;
/// Seconds by which a decision moves the clock on where there is no camera to keep time.
const DECISION_SECONDS: f64 = 1.0;

/// What came of polling the source.
#[derive(Clone, Debug)]
pub enum Progress {
    /// A frame was refereed, with these rulings.
    Frame(Vec<Event>),
    /// Nothing is new.
    Idle,
    /// The camera is away, and the match waits for it.
    Interrupted(CameraError),
    /// There are no more frames.
    Ended {
        /// Rulings on what the last frames left open.
        events: Vec<Event>,
        /// Whether the file stops short.
        early: bool,
    },
}

/// One match being refereed. Every event is stored before it is handed out to be announced.
pub struct Session {
    referee: Referee,
    game: Arc<Match>,
    watcher: Option<Watcher>,
    store: Option<Store>,
    store_error: Option<StoreError>,
    /// How many of the events are stored. The rest are tried again with each new one.
    stored: usize,
    time: f64,
    paused: bool,
}

impl Session {
    /// A new match. Without a store it is played all the same.
    pub fn new(setup: Setup, store: Option<Store>) -> Self {
        Self::resume(Match::new(setup), store)
    }

    /// Goes on with a match from the store.
    pub fn resume(game: Match, store: Option<Store>) -> Self {
        Self {
            referee: Referee::resume(game.setup.rules.clone(), game.events.clone()),
            stored: game.events.len(),
            time: game.events.last().map_or(0.0, |event| event.time),
            game: Arc::new(game),
            watcher: None,
            store,
            store_error: None,
            paused: false,
        }
    }

    /// The match so far.
    pub fn game(&self) -> &Arc<Match> {
        &self.game
    }

    /// Why the latest events aren't stored, if they aren't.
    pub fn store_error(&self) -> Option<&StoreError> {
        self.store_error.as_ref()
    }

    /// Seconds on the match's clock.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Referees from `source` from now on.
    pub fn watch(&mut self, source: Box<dyn Source>, board: Board) {
        self.watcher = Some(Watcher::new(source, board, self.time));
    }

    /// Where the frames come from, if anywhere.
    pub fn source(&self) -> Option<&dyn Source> {
        self.watcher.as_ref().map(|watcher| &*watcher.source)
    }

    /// What the camera shows.
    pub fn sight(&self) -> Option<&Sight> {
        self.watcher.as_ref().map(|watcher| &watcher.sight)
    }

    /// Referees the source's next frame.
    pub fn advance(&mut self) -> Result<Progress, CameraError> {
        let Some(watcher) = &mut self.watcher else { return Ok(Progress::Idle) };
        Ok(match watcher.source.poll()? {
            Feed::Pending => Progress::Idle,
            Feed::Interrupted(why) => Progress::Interrupted(why),
            Feed::Frame(frame) => {
                let sighting = watcher.watch(frame, &self.game.setup.rules).filter(|_| !self.paused);
                self.time = watcher.sight.shot.as_ref().map_or(self.time, |shot| shot.time);
                let events = sighting.map(|sighting| self.referee.see(&sighting)).unwrap_or_default();
                Progress::Frame(self.record(events))
            }
            Feed::Ended { early } => {
                let events = self.referee.finish();
                Progress::Ended { events: self.record(events), early }
            }
        })
    }

    /// Gives the players' decision to the referee.
    pub fn decide(&mut self, decision: &Decision) -> Result<Vec<Event>, Refusal> {
        let time = self.time + if self.watcher.is_some() { 0.0 } else { DECISION_SECONDS };
        let events = self.referee.decide(decision, time)?;
        self.time = time;
        Ok(self.record(events))
    }

    /// Begins the next half with the pieces in their usual places, for play without a camera.
    pub fn start_half(&mut self) -> Result<Vec<Event>, Refusal> {
        let [fugitives, pursuers] = Side::BOTH.map(|side| self.game.setup.rules.opening(side));
        self.decide(&Decision::Start { fugitives, pursuers })
    }

    /// While paused, the picture goes on and nothing in it is ruled on.
    pub fn pause(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether to store the pictures behind rulings from now on.
    pub fn store_pictures(&mut self, store: bool) {
        Arc::make_mut(&mut self.game).setup.store_pictures = store;
    }

    /// Shows the score and the latest of `events` on the phone, where it is the camera.
    pub fn tell_phone(&self, events: &[Event], words: &Words) {
        if let Some(phone) = self.source().and_then(Source::phone) {
            self.game.tell(&phone, events, words);
        }
    }

    /// Lets the camera go. The match goes on by decisions alone.
    pub(crate) fn stop_watching(&mut self) {
        self.watcher = None;
    }

    /// How many fugitives and pursuers stand ready for the next half.
    pub(crate) fn laid_out(&self) -> [usize; 2] {
        let setup = self.referee.setup();
        [setup.fugitives, setup.pursuers]
    }

    pub(crate) fn place(&mut self, placement: Option<&Placement>) {
        if let Some(watcher) = &mut self.watcher {
            watcher.place(placement, &self.game.setup.rules);
        }
    }

    pub(crate) fn rename(&mut self, names: &[String; 2]) {
        Arc::make_mut(&mut self.game).setup.names = tidy_names(names);
        self.save();
    }

    /// Begins another match with the same source.
    pub(crate) fn restart(&mut self, setup: Setup) {
        let (old, new) = (&self.game.setup.rules, &setup.rules);
        let another_board = (old.size, old.ruling) != (new.size, new.ruling);
        self.referee = Referee::new(setup.rules.clone());
        self.turn_page(setup);
        if another_board {
            self.place(None);
        }
    }

    fn turn_page(&mut self, setup: Setup) {
        self.close();
        (self.game, self.stored) = (Arc::new(Match::new(setup)), 0);
    }

    /// Pieces that were laid out and never stepped make no match for the history.
    fn close(&mut self) {
        match (&self.store, self.game.id) {
            (Some(store), Some(id)) if !self.game.has_steps() => store.discard(id),
            _ if self.stored < self.game.events.len() => self.save(),
            _ => {}
        }
    }

    fn record(&mut self, events: Vec<Event>) -> Vec<Event> {
        // An event numbered 0 begins another match.
        for batch in events.chunk_by(|_, next| next.id != 0) {
            if batch[0].id == 0 && !self.game.events.is_empty() {
                let mut setup = self.game.setup.clone();
                if setup.medium == Medium::Camera {
                    setup.names = self.game.rematch_names();
                }
                self.turn_page(setup);
            }
            let game = Arc::make_mut(&mut self.game);
            game.events.extend_from_slice(batch);
            // The referee is further on where these events ended a match and others began the next.
            let is_latest = self.referee.events().last() == batch.last();
            game.state =
                if is_latest { self.referee.state().clone() } else { State::of(&game.setup.rules, &game.events) };
            if let Some(watcher) = &self.watcher
                && game.evidence.values().map(|evidence| evidence.bytes()).sum::<usize>() < MOST_EVIDENCE_BYTES
            {
                let pictured = |event: &Event| watcher.evidence(event, &game.events, &game.setup.rules);
                game.evidence.extend(batch.iter().filter_map(|event| Some((event.id, Arc::new(pictured(event)?)))));
            }
            self.save();
        }
        events
    }

    fn save(&mut self) {
        let Some(store) = self.store.as_ref().filter(|_| self.game.state.phase() != Phase::SettingUp) else { return };
        match store.save(&self.game, self.stored) {
            Ok((id, played)) => {
                let game = Arc::make_mut(&mut self.game);
                (game.id, game.played) = (Some(id), played);
                (self.stored, self.store_error) = (game.events.len(), None);
            }
            Err(error) => self.store_error = Some(error),
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.close();
    }
}
