//! What the window and the terminal both start from: the user's folders, settings, rules and history.

mod backup;
mod matches;

use std::sync::{Mutex, OnceLock, PoisonError};

use sonor_calibration::StoredLens;
use sonor_camera::Origin;
use sonor_core::{Game, Ruleset};
use sonor_report::Words;

use crate::{Board, Home, KnownSet, Lenses, Notice, Rulebook, Settings, SettingsFile, Store, StoreError};

/// One user's Sonor. What goes wrong without stopping anything is left in its [notices](Self::take_notices).
pub struct Application {
    /// Where its files are.
    pub home: Home,
    /// Whatever is changed here holds once it is [remembered](Self::remember).
    pub settings: Settings,
    /// The messages in the user's language.
    pub words: Words,
    saved: Settings,
    /// For the table and for the floor.
    rules: [Ruleset; 2],
    lens: Option<StoredLens>,
    /// Opened when a match is first to be played or changed, since that keeps other copies from doing the same.
    store: OnceLock<Result<Store, StoreError>>,
    notices: Mutex<Vec<Notice>>,
}

impl Application {
    /// With the user's settings, and the printed rules.
    pub fn load(home: Home) -> Self {
        let file = SettingsFile::new(&home);
        let (settings, problems) = file.load();
        Self {
            words: settings.words(),
            saved: settings.clone(),
            rules: [Ruleset::default(), Ruleset::floor()],
            lens: None,
            store: OnceLock::new(),
            notices: Mutex::new(problems.into_iter().map(|problem| Notice::Settings(file.clone(), problem)).collect()),
            home,
            settings,
        }
    }

    /// Takes up the house rules and the lens that were last put in force.
    pub fn use_kept_choices(&mut self) {
        self.rules = [Ruleset::default(), Ruleset::floor()].map(|printed| {
            let kept = Rulebook::new(&self.home).in_force(printed.game);
            self.noting(kept.map_err(Notice::Rules)).flatten().unwrap_or(printed)
        });
        let lens = (!self.settings.lens.is_empty()).then(|| Lenses::new(&self.home).find(&self.settings.lens));
        self.lens = lens.and_then(|lens| self.noting(lens.map_err(Notice::Lens)));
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

    /// Applies and saves the settings. Says whether they had changed.
    pub fn remember(&mut self) -> bool {
        if self.settings == self.saved {
            return false;
        }
        let file = SettingsFile::new(&self.home);
        self.noting(file.save(&self.saved, &self.settings).map_err(|problem| Notice::Settings(file.clone(), problem)));
        (self.words, self.saved) = (self.settings.words(), self.settings.clone());
        true
    }

    /// The rules for the next match.
    pub fn rules(&self) -> &Ruleset {
        self.rules_of(self.settings.game)
    }

    /// The rules that this game is played by.
    pub fn rules_of(&self, game: Game) -> &Ruleset {
        &self.rules[usize::from(game == Game::Floor)]
    }

    /// Plays by these from now on.
    pub fn set_rules(&mut self, rules: Ruleset) {
        self.noting(Rulebook::new(&self.home).put_in_force(&rules).map_err(Notice::Rules));
        if rules.size != self.rules().size {
            self.settings.placement = None;
        }
        self.settings.game = rules.game;
        self.rules[usize::from(self.settings.game == Game::Floor)] = rules;
    }

    /// Offers these names for the next match of this game.
    pub fn remember_names(&mut self, game: Game, names: &[String; 2]) {
        let kept = if game == Game::Floor { &mut self.settings.teams } else { &mut self.settings.players };
        kept.clone_from(names);
    }

    /// The lens from the settings and what is known of the set, with which to look for a board.
    pub fn board(&self) -> Board {
        Board { lens: self.lens, known: KnownSet::load(&self.home), ..Board::default() }
    }

    /// Keeps this as what is known of the set.
    pub fn remember_set(&self, known: &KnownSet) {
        self.noting(known.save(&self.home).map_err(|error| Notice::CannotWrite(KnownSet::path(&self.home), error)));
    }

    /// The camera that was used last time.
    pub fn remembered_camera(&self) -> Option<Origin> {
        Origin::from_typed(self.settings.camera.as_ref()).ok().filter(|_| !self.settings.camera.is_empty())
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
}
