use rusqlite::{Connection, Row};
use sonor_core::{Event, State};

use super::{Fault, MatchId, Store, StoreError, Summary, pictures};
use crate::{Film, Match};

/// When a match began, as people read it.
pub(super) const PLAYED: &str = "strftime('%Y-%m-%d %H:%M', started, 'unixepoch', 'localtime')";

/// The history, as far as it can be read.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    /// The newest first.
    pub matches: Vec<Summary>,
    /// For each match that had to be left out, why.
    pub damaged: Vec<StoreError>,
}

impl Store {
    /// Every match.
    pub fn listing(&self) -> Result<Listing, StoreError> {
        let mut listing = Listing::default();
        for summary in self.with(|connection| summaries(connection, None))? {
            match summary {
                Ok(summary) => listing.matches.push(summary),
                Err(fault) => listing.damaged.push(StoreError::new(fault, &self.path)),
            }
        }
        Ok(listing)
    }

    /// Every match that can be read, the newest first.
    pub fn history(&self) -> Result<Vec<Summary>, StoreError> {
        Ok(self.listing()?.matches)
    }

    /// The match to offer at launch: the last one that people played, if they didn't finish it.
    pub fn interrupted(&self) -> Result<Option<Summary>, StoreError> {
        self.check_alone()?;
        let last = self.history()?.into_iter().find(|summary| summary.setup.medium.is_live());
        Ok(last.filter(Summary::is_resumable))
    }

    /// One match, with its pictures as far as they can be read.
    pub fn load(&self, id: MatchId) -> Result<Match, StoreError> {
        self.with(|connection| {
            let evidence = pictures::load(connection, id).map(|(evidence, _)| evidence).unwrap_or_default();
            Ok(Match { evidence, ..record_of(connection, id)? })
        })
    }

    /// The matches from the same footage as `film`, in the order in which they come in it.
    pub(crate) fn matches_in(&self, film: &Film) -> Vec<(u32, MatchId)> {
        let found = self.history().unwrap_or_default().into_iter().filter_map(|summary| {
            let other = summary.setup.film.filter(|other| other.fingerprint == film.fingerprint)?;
            Some((other.earlier_matches, summary.id))
        });
        let mut found: Vec<_> = found.collect();
        found.sort_unstable();
        found
    }
}

/// A match without its pictures.
pub(super) fn record_of(connection: &Connection, id: MatchId) -> Result<Match, Fault> {
    let Summary { played, setup, stamp, .. } = summaries(connection, Some(id))?.pop().ok_or(Fault::NoSuchMatch)??;
    let mut query = connection.prepare("SELECT json FROM events WHERE match_id = ? ORDER BY id")?;
    let event = |row: &Row| Ok(row.get_ref(0)?.as_str().ok().and_then(|json| serde_json::from_str(json).ok()));
    let events: Option<Vec<Event>> = query.query_map([id], event)?.collect::<Result<_, _>>()?;
    let events = events.filter(|events| events.iter().enumerate().all(|(index, event)| event.id == index));
    let events = events.ok_or(Fault::DamagedMatch(id))?;
    Ok(Match { id: Some(id), played, stamp, state: State::of(&setup.rules, &events), events, ..Match::new(setup) })
}

/// The newest first. A row that can't be read spoils only itself.
pub(super) fn summaries(connection: &Connection, only: Option<MatchId>) -> Result<Vec<Result<Summary, Fault>>, Fault> {
    let sql =
        format!("SELECT *, {PLAYED} AS played FROM matches WHERE ?1 IS NULL OR id = ?1 ORDER BY started DESC, id DESC");
    let summary = |row: &Row| row.get("id").map(|id| Summary::from_row(row).map_err(|_| Fault::DamagedMatch(id)));
    Ok(connection.prepare(&sql)?.query_map([only], summary)?.collect::<Result<_, _>>()?)
}
