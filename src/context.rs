//! What every command starts from: the user's folders and language.

use anyhow::anyhow;
use sonor_report::Words;
use sonor_session::{Home, Match, MatchId, SettingsFile, Store, StoreError};

pub struct Context {
    pub home: Home,
    pub words: Words,
}

impl Context {
    pub fn load() -> Self {
        let home = Home::find();
        let file = SettingsFile::new(&home);
        let (settings, problems) = file.load();
        let words = settings.words();
        for problem in problems {
            eprintln!("sonor: {}", file.describe(&problem, &words));
        }
        Self { home, words }
    }

    /// Puts a store's failure into the user's language.
    pub fn stored<T>(&self, result: Result<T, StoreError>) -> anyhow::Result<T> {
        result.map_err(|error| anyhow!(error.describe(&self.words)))
    }

    /// The match with this number, or the latest.
    pub fn past_match(&self, number: Option<MatchId>) -> anyhow::Result<Match> {
        let store = self.stored(Store::open(&self.home))?;
        let latest = self.stored(store.history())?.first().map(|summary| summary.id);
        self.stored(store.load(number.or(latest).ok_or_else(|| anyhow!(self.words.get("history-empty")))?))
    }

    /// The store for a new match. Without one, this says why and play goes on.
    pub fn store_for_play(&self) -> Option<Store> {
        let store = Store::open_for_play(&self.home);
        if let Err(error) = store.clone().and_then(|store| store.check_alone()) {
            eprintln!("sonor: {}", error.describe(&self.words));
        }
        store.ok()
    }

    /// The failure to write a file that the user asked for.
    pub fn cannot_write(&self, path: &std::path::Path, why: impl std::fmt::Display) -> anyhow::Error {
        anyhow!(self.words.cannot_write(path, why))
    }
}

/// No board in the picture: the one failure with exit status 1.
#[derive(Debug)]
pub struct NoBoard(pub String);

impl std::fmt::Display for NoBoard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for NoBoard {}
