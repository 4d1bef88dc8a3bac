//! The history, as the faces use it: going on with a match, changing one that is stored, and backing them all up.

use std::io;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use sonor_core::{Decision, Phase, Referee};

use crate::names::{check_names, tidy_names};
use crate::{
    Backup, Film, Home, KeptFile, Match, MatchId, Medium, Merged, Notice, Opening, Session, Store, StoreError, Summary,
    platform,
};

/// One user's matches. What goes wrong without stopping anything is left in its [notices](Self::take_notices).
pub struct Records {
    home: Home,
    /// Opened when a match is first to be played or changed, since that keeps other copies from doing the same.
    store: OnceLock<Result<Store, StoreError>>,
    notices: Mutex<Vec<Notice>>,
}

impl Records {
    pub(crate) fn new(home: Home) -> Self {
        Self { home, store: OnceLock::new(), notices: Mutex::default() }
    }

    /// Leaves a notice.
    pub fn note(&self, notice: Notice) {
        self.notices.lock().unwrap_or_else(PoisonError::into_inner).push(notice);
    }

    /// What was done, or else nothing, and a notice of why.
    pub fn noting<T>(&self, outcome: Result<T, impl Into<Notice>>) -> Option<T> {
        outcome.map_err(|why| self.note(why.into())).ok()
    }

    /// The notices since the last call.
    pub fn take_notices(&self) -> Vec<Notice> {
        std::mem::take(&mut self.notices.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The history, to look at. That works in a folder that can't be written to, and beside another running copy.
    pub fn history(&self) -> Result<Store, StoreError> {
        self.store.get().and_then(|store| store.clone().ok()).map_or_else(|| Store::open(&self.home), Ok)
    }

    /// The history, to change.
    pub fn store(&self) -> Result<Store, StoreError> {
        self.store.get_or_init(|| Store::open_for_play(&self.home)).clone()
    }

    /// The history to play into. Without one, or beside another copy, this leaves a notice and play goes on.
    pub fn store_for_play(&self) -> Option<Store> {
        let store = self.noting(self.store())?;
        self.noting(store.check_alone());
        Some(store)
    }

    /// The session that begins so.
    pub fn open(&self, Opening { game, floor_rules, is_stored }: Opening) -> Session {
        let mut session = Session::resume(game, is_stored.then(|| self.store_for_play()).flatten());
        session.on_floor_play_by(floor_rules);
        self.home.seed.into_iter().fold(session, Session::with_seed)
    }

    /// What the history knows the video in this file by.
    pub fn film(path: &Path) -> Option<Film> {
        platform::film(path)
    }

    /// The last of the stored matches from this video.
    pub fn last_match_in(&self, film: &Film) -> Option<Match> {
        let store = self.store_alone().ok()?;
        let mut game = store.load(store.matches_in(film).last()?.1).ok()?;
        game.setup.film.as_mut()?.path.clone_from(&film.path);
        Some(game)
    }

    /// The last match that people played, if it was begun and not finished.
    pub fn interrupted(&self) -> Option<Summary> {
        let store = self.store().ok()?;
        store.interrupted().ok()?.filter(|last| store.load(last.id).is_ok_and(|game| game.has_steps()))
    }

    /// The match that has this number, or the last that people played, if it can be gone on with.
    pub fn unfinished(&self, number: Option<MatchId>) -> Result<Match, Notice> {
        let store = self.store_alone()?;
        let Some(number) = number.or(store.interrupted()?.map(|last| last.id)) else {
            let unfinished = store.history()?.into_iter().filter(|it| it.is_resumable() && it.setup.medium.is_live());
            return Err(Notice::NothingToResume(unfinished.map(|summary| summary.id).take(10).collect()));
        };
        let game = store.load(number)?;
        if game.state.phase() == Phase::Over || game.setup.medium == Medium::Demo {
            return Err(Notice::NotResumable(number));
        }
        Ok(game)
    }

    /// Every match that can be read, the newest first. Each that can't leaves a notice.
    pub fn matches(&self) -> Result<Vec<Summary>, Notice> {
        let listing = self.history()?.listing()?;
        listing.damaged.into_iter().for_each(|error| self.note(error.into()));
        Ok(listing.matches)
    }

    /// The match with this number, or the latest.
    pub fn stored_match(&self, number: Option<MatchId>) -> Result<Match, Notice> {
        let latest = || self.matches()?.first().map(|summary| summary.id).ok_or(Notice::NoMatches);
        Ok(self.history()?.load(number.map_or_else(latest, Ok)?)?)
    }

    /// Gives the players' word on a ruling of a stored match. One that was finished stays finished.
    pub fn amend(&self, number: MatchId, decision: &Decision) -> Result<Match, Notice> {
        let store = self.store_alone()?;
        let mut game = store.load(number)?;
        let (stored, time) = (game.events.len(), game.events.last().map_or(0.0, |event| event.time));
        let mut referee = Referee::resume(game.setup.rules.clone(), game.events.clone());
        referee.decide(decision, time)?;
        // A fugitive that wasn't caught after all can't run on, for the board has long been cleared.
        if game.state.phase() == Phase::Over && referee.state().phase() == Phase::Playing {
            referee.decide(&Decision::EndHalf, time)?;
        }
        (game.events, game.state) = (referee.events().to_vec(), referee.state().clone());
        store.save(&mut game, stored)?;
        Ok(game)
    }

    /// Gives the players of a stored match these names.
    pub fn rename(&self, number: MatchId, names: &[String; 2]) -> Result<Match, Notice> {
        check_names(names)?;
        let store = self.store_alone()?;
        let mut game = store.load(number)?;
        game.setup.names = tidy_names(names);
        let stored = game.events.len();
        store.save(&mut game, stored)?;
        Ok(game)
    }

    /// The matches with their pictures, and `files`.
    pub fn backup(&self, files: &[KeptFile]) -> Result<Backup, Notice> {
        let backup = self.history()?.backup(files)?;
        backup.damaged.iter().for_each(|error| self.note(error.clone().into()));
        Ok(backup)
    }

    /// Merges a backup, a `matches.sqlite` or an exported match. Gives the other files that a backup holds.
    pub fn import(&self, path: &Path) -> Result<(Merged, Vec<KeptFile>), Notice> {
        let bytes = platform::read_imported(path, Backup::MOST_BYTES).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => Notice::ImportTooLarge,
            _ => Notice::CannotRead(path.into(), error.to_string()),
        })?;
        self.store()?.import(&bytes)
    }

    fn store_alone(&self) -> Result<Store, Notice> {
        let store = self.store()?;
        store.check_alone()?;
        Ok(store)
    }
}
