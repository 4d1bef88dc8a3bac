//! What the window, the page and the terminal all start from: the user's folders, settings, rules and history.

mod backup;

use std::sync::Arc;

use sonor_calibration::StoredLens;
use sonor_core::{BoardSize, Game, Ruleset};
use sonor_report::Words;

use crate::{
    Board, Film, Home, KnownSet, Lenses, Match, Medium, Notice, Opening, Records, Rulebook, Settings, SettingsFile,
    Setup, check_names,
};

/// One user's Sonor.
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
    /// The matches, and the notices that anything here leaves. The screens reach the matches by errands alone.
    pub records: Arc<Records>,
}

impl Application {
    /// With the user's settings, and the printed rules.
    pub fn load(home: Home) -> Self {
        let file = SettingsFile::new(&home);
        let (settings, problems) = file.load();
        let records = Arc::new(Records::new(home.clone()));
        for problem in problems {
            records.note(Notice::Settings(file.clone(), problem));
        }
        Self {
            words: settings.words(),
            saved: settings.clone(),
            rules: [Ruleset::default(), Ruleset::floor()],
            lens: None,
            records,
            home,
            settings,
        }
    }

    /// Takes up the house rules and the lens that were last put in force.
    pub fn use_kept_choices(&mut self) {
        self.rules = [Ruleset::default(), Ruleset::floor()].map(|printed| {
            let kept = Rulebook::new(&self.home).in_force(printed.game);
            self.records.noting(kept.map_err(Notice::Rules)).flatten().unwrap_or(printed)
        });
        let lens = (!self.settings.lens.is_empty()).then(|| Lenses::new(&self.home).find(&self.settings.lens));
        self.lens = lens.and_then(|lens| self.records.noting(lens.map_err(Notice::Lens)));
    }

    /// Applies and saves the settings. Says whether they had changed.
    pub fn remember(&mut self) -> bool {
        if self.settings == self.saved {
            return false;
        }
        let file = SettingsFile::new(&self.home);
        self.records
            .noting(file.save(&self.saved, &self.settings).map_err(|problem| Notice::Settings(file.clone(), problem)));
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
        self.records.noting(Rulebook::new(&self.home).put_in_force(&rules).map_err(Notice::Rules));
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
        self.records
            .noting(known.save(&self.home).map_err(|error| Notice::CannotWrite(KnownSet::path(&self.home), error)));
    }

    /// Plays on a board of this size from now on, or with `None` on one whose size is assumed.
    pub fn give_size(&mut self, size: Option<BoardSize>) {
        if self.rules().game == Game::Table {
            let mut known = KnownSet::load(&self.home);
            known.has_printed_size = size == Some(BoardSize::TABLE);
            self.remember_set(&known);
        }
        self.set_rules(Ruleset { size: size.unwrap_or(BoardSize::TABLE), ..self.rules().clone() });
    }

    /// The rules in force, and whoever played by them last.
    pub fn next_match(&self, medium: Medium) -> Setup {
        let names = if self.settings.game == Game::Floor { &self.settings.teams } else { &self.settings.players };
        let names = if medium.is_live() && check_names(names).is_ok() { names.clone() } else { Default::default() };
        Setup::new(self.rules().clone(), &names, medium)
    }

    /// A new match. Should the camera show the floor game instead of the table game, it goes over to that.
    pub fn opening(&self, setup: Setup) -> Opening {
        Opening { game: Match::new(setup), floor_rules: Some(self.rules_of(Game::Floor).clone()), is_stored: true }
    }

    /// The match in a video, taken up where it was left in an `earlier` showing if that was under the rules in force.
    pub fn opening_of_video(&self, film: Option<Film>, earlier: Option<Match>) -> Opening {
        let is_in_force = |rules: &Ruleset| rules == self.rules() || rules == self.rules_of(Game::Floor);
        // The players' own decisions outweigh a change of rules.
        let holds = |game: &Match| is_in_force(&game.setup.rules) || game.events.iter().any(|event| event.by_players);
        let afresh = || self.opening(Setup { film, ..self.next_match(Medium::Video) });
        earlier.filter(holds).map_or_else(afresh, Opening::resumed)
    }
}
