//! One match being refereed.

mod coaching;
mod keeper;
mod mind;
mod pages;
mod seeking;

use std::sync::Arc;

use sonor_camera::{CameraError, Feed, Frame, Source};
use sonor_core::{Decision, Event, Phase, Referee, Ruleset, Side};
use sonor_report::Words;

use self::keeper::Keeper;
use self::mind::Mind;
use crate::obstruction::Complaints;
use crate::recognise::Recogniser;
use crate::watcher::Watcher;
use crate::{Board, Match, Notice, Placement, Setup, Sight, Store, StoreError};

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
    keeper: Keeper,
    mind: Mind,
    watcher: Option<Watcher>,
    board: Board,
    /// What is shown while a video stands before the last frame that was refereed.
    looking_back: Option<Sight>,
    recogniser: Recogniser,
    /// What to play by if the picture shows the floor game.
    floor_rules: Option<Ruleset>,
    /// Who plays next, if the players have said so since the result.
    next_names: Option<[String; 2]>,
    notices: Vec<Notice>,
    complaints: Complaints,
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
        let keeper = Keeper::new(store, &game);
        Self {
            referee: Referee::resume(game.setup.rules.clone(), game.events.clone()),
            time: game.events.last().map_or(0.0, |event| event.time),
            recogniser: Recogniser::new(&game, false),
            notices: keeper.kept_earlier().into_iter().collect(),
            game: Arc::new(game),
            complaints: Complaints::default(),
            keeper,
            mind: Mind::new(rand::random()),
            watcher: None,
            board: Board::default(),
            looking_back: None,
            floor_rules: None,
            next_names: None,
            paused: false,
        }
    }

    /// The match so far.
    pub fn game(&self) -> &Arc<Match> {
        &self.game
    }

    /// What the players should be told, since the last call.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// Why the latest events aren't stored, if they aren't.
    pub fn store_error(&self) -> Option<&StoreError> {
        self.keeper.error.as_ref()
    }

    /// How many events would be lost if the session ended now.
    pub fn unsaved(&self) -> usize {
        self.keeper.unsaved(&self.game)
    }

    /// Seconds on the match's clock.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Referees from `source` from now on. The video that a match is from is taken up where it was left.
    pub fn watch(&mut self, mut source: Box<dyn Source>, board: Board) {
        let is_its_own = self.game.setup.film.is_some() && !source.is_live();
        self.looking_back = (is_its_own && !self.game.events.is_empty()).then(|| {
            source.seek((self.time - 1.0).max(0.0));
            Sight::default()
        });
        self.board = board.clone();
        self.watcher = Some(Watcher::new(source, board, if is_its_own { 0.0 } else { self.time }));
    }

    /// Where the frames come from, if anywhere.
    pub fn source(&self) -> Option<&dyn Source> {
        self.watcher.as_ref().map(|watcher| &*watcher.source)
    }

    /// What the camera shows.
    pub fn sight(&self) -> Option<&Sight> {
        self.looking_back.as_ref().or(self.watcher.as_ref().map(|watcher| &watcher.sight))
    }

    /// Has the source pass over the next frames that the referee doesn't need, for when nobody watches the picture.
    pub fn skip_ahead(&mut self) {
        if let Some(watcher) = self.watcher.as_mut().filter(|_| self.looking_back.is_none()) {
            watcher.source.pass_over_until(watcher.wanted_from());
        }
    }

    /// Referees the source's next frame.
    pub fn advance(&mut self) -> Result<Progress, CameraError> {
        let Some(watcher) = &mut self.watcher else { return Ok(Progress::Idle) };
        Ok(match watcher.source.poll()? {
            Feed::Pending => Progress::Idle,
            Feed::Interrupted(why) => Progress::Interrupted(why),
            Feed::Frame(frame) => Progress::Frame(self.look_back_at(frame).map(|it| self.see(it)).unwrap_or_default()),
            Feed::Ended { early } => {
                self.looking_back = None;
                let events = self.referee.finish();
                let events = self.record(events);
                self.save(true);
                self.notices.extend(early.then_some(Notice::EndedEarly));
                Progress::Ended { events, early }
            }
        })
    }

    fn see(&mut self, frame: Frame) -> Vec<Event> {
        let Some(watcher) = &mut self.watcher else { return Vec::new() };
        // A video that is paused just stands still.
        let (is_ignored, had_lens) = (self.paused && watcher.source.is_live(), !watcher.sight.lens_unused);
        let has_recalled = watcher.sight.recalls;
        let sighting = watcher.watch(frame, &self.game.setup.rules).filter(|_| !is_ignored);
        self.time = watcher.sight.shot.as_ref().map_or(self.time, |shot| shot.time);
        self.notices.extend((had_lens && watcher.sight.lens_unused).then_some(Notice::LensUnused));
        self.notices.extend((!has_recalled && watcher.sight.recalls).then_some(Notice::Recalls));
        let events = sighting.map(|sighting| self.referee.see(&sighting)).unwrap_or_default();
        // Between halves there are no pieces to lose, but the board must still be found.
        let is_playing = self.referee.state().phase() == Phase::Playing;
        let obstruction = watcher.sight.obstruction.filter(|it| !is_ignored && (is_playing || it.place.is_none()));
        self.notices.extend(self.complaints.news(obstruction, self.time).map(Notice::Obstructed));
        let is_floor = watcher.sight.shot.as_ref().is_some_and(|shot| self.recogniser.sees_floor_game(shot, &events));
        if is_floor && self.go_over_to_the_floor() {
            return Vec::new();
        }
        self.record(events)
    }

    /// Gives the players' decision to the referee.
    pub fn decide(&mut self, decision: &Decision) -> Result<Vec<Event>, Notice> {
        self.decide_against_computer(decision).unwrap_or_else(|| self.apply(decision))
    }

    fn apply(&mut self, decision: &Decision) -> Result<Vec<Event>, Notice> {
        if self.is_about_the_past(decision) {
            return self.decide_in_the_past(decision);
        }
        let time = self.time + if self.watcher.is_some() { 0.0 } else { DECISION_SECONDS };
        let events = self.referee.decide(decision, time)?;
        self.time = time;
        Ok(self.record(events))
    }

    /// Begins the next half with the pieces in their usual places, for play without a camera.
    pub fn start_half(&mut self) -> Result<Vec<Event>, Notice> {
        let [fugitives, pursuers] = Side::BOTH.map(|side| self.game.setup.rules.opening(side));
        self.decide(&Decision::Start { fugitives, pursuers })
    }

    /// Lets chance say which side opens the half.
    pub fn draw_lots(&mut self) -> Result<Vec<Event>, Notice> {
        self.decide(&Decision::Lots(if rand::random() { Side::Fugitive } else { Side::Pursuer }))
    }

    /// While paused, a camera's picture goes on and nothing in it is ruled on.
    pub fn pause(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Shows the score and the latest of `events` on the phone, where it is the camera.
    pub fn tell_phone(&self, events: &[Event], words: &Words) {
        if let Some(phone) = self.source().and_then(Source::phone) {
            self.game.tell(&phone, events, words);
        }
    }

    /// Lets the camera go. The match goes on by decisions alone.
    pub(crate) fn stop_watching(&mut self) {
        (self.watcher, self.looking_back) = (None, None);
    }

    /// How many fugitives and pursuers stand ready for the next half.
    pub(crate) fn laid_out(&self) -> [usize; 2] {
        let setup = self.referee.setup();
        [setup.fugitives, setup.pursuers]
    }

    pub(crate) fn recall(&mut self, known: &crate::KnownSet) {
        self.board.known.clone_from(known);
        if let Some(watcher) = &mut self.watcher {
            watcher.recall(known.clone());
        }
    }

    pub(crate) fn place(&mut self, placement: Option<Placement>) {
        self.board.remembered = placement;
        if let Some(watcher) = &mut self.watcher {
            watcher.place(placement);
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.keeper.close(Arc::make_mut(&mut self.game));
    }
}
