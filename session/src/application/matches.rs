//! Beginning a match, going on with one, and changing one that is stored.

use std::fs::File;
use std::path::Path;

use sonor_core::{Decision, Game, Phase, Referee, Ruleset};

use super::Application;
use crate::names::{check_names, tidy_names};
use crate::{Film, Match, MatchId, Medium, Notice, Session, Setup, Store, Summary};

impl Application {
    /// The rules in force, and whoever played by them last.
    pub fn next_match(&self, medium: Medium) -> Setup {
        let names = if self.settings.game == Game::Floor { &self.settings.teams } else { &self.settings.players };
        let names = if medium.is_live() && check_names(names).is_ok() { names.clone() } else { Default::default() };
        Setup::new(self.rules().clone(), &names, medium)
    }

    /// A new match. Should the camera show the floor game instead of the table game, it goes over to that.
    pub fn begin(&self, setup: Setup) -> Session {
        let mut session = Session::new(setup, self.store_for_play());
        session.on_floor_play_by(Some(self.rules_of(Game::Floor).clone()));
        session
    }

    /// The match in a video, taken up where it was left if that was under the rules in force.
    pub fn open_video(&self, path: &Path) -> Session {
        let film = Self::film(path);
        let is_in_force = |rules: &Ruleset| rules == self.rules() || rules == self.rules_of(Game::Floor);
        let earlier = film.as_ref().and_then(|film| self.last_match_in(film));
        // The players' own decisions outweigh a change of rules.
        match earlier.filter(|game| is_in_force(&game.setup.rules) || game.events.iter().any(|event| event.by_players))
        {
            Some(game) => Session::resume(game, self.store().ok()),
            None => self.begin(Setup { film, ..self.next_match(Medium::Video) }),
        }
    }

    /// What the history knows the video in this file by.
    pub fn film(path: &Path) -> Option<Film> {
        // Opening a pipe could wait for ever.
        Film::video(File::open(path.is_file().then_some(path)?).ok()?, path.canonicalize().ok()).ok()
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

    /// Goes on with the match that has this number, or with the last that people played.
    pub fn resume(&self, number: Option<MatchId>) -> Result<Session, Notice> {
        let store = self.store_alone()?;
        let Some(number) = number.or(store.interrupted()?.map(|last| last.id)) else {
            let unfinished = store.history()?.into_iter().filter(|it| it.is_resumable() && it.setup.medium.is_live());
            return Err(Notice::NothingToResume(unfinished.map(|summary| summary.id).take(10).collect()));
        };
        let game = store.load(number)?;
        if game.state.phase() == Phase::Over || game.setup.medium == Medium::Demo {
            return Err(Notice::NotResumable(number));
        }
        Ok(Session::resume(game, Some(store)))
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

    /// Everyone who has played this game, the most recent first.
    pub fn known_players(&self, game: Game) -> Vec<String> {
        let history = self.history().and_then(|store| store.history()).unwrap_or_default();
        let mut known = Vec::<String>::new();
        for name in history.into_iter().filter(|it| it.setup.rules.game == game).flat_map(|it| it.setup.names) {
            if !name.is_empty() && known.iter().all(|known| known.to_lowercase() != name.to_lowercase()) {
                known.push(name);
            }
        }
        known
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

    fn store_alone(&self) -> Result<Store, Notice> {
        let store = self.store()?;
        store.check_alone()?;
        Ok(store)
    }
}
