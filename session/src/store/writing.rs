use rusqlite::{Connection, TransactionBehavior, params};

use super::reading::PLAYED;
use super::{Fault, MatchId, Store, StoreError, pictures};
use crate::Match;

impl Store {
    /// Stores a match's events from the one numbered `from`, all or none. Gives its number and when it began.
    pub(crate) fn save(&self, game: &Match, from: usize) -> Result<(MatchId, String), StoreError> {
        self.with(|connection| {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let id = game.id.map_or_else(|| begin(&transaction, game), Ok)?;
            let played = summarise(&transaction, id, game)?;
            for event in game.events.iter().skip(from) {
                let row = params![id, event.id as i64, serde_json::to_string(event)?];
                transaction.prepare_cached("INSERT INTO events VALUES (?, ?, ?)")?.execute(row)?;
                if let Some(evidence) = game.evidence.get(&event.id).filter(|_| game.setup.store_pictures) {
                    pictures::insert(&transaction, id, event.id, evidence)?;
                }
            }
            transaction.commit()?;
            Ok((id, played))
        })
    }

    /// Deletes a match with its events and its pictures.
    pub fn delete(&self, id: MatchId) -> Result<(), StoreError> {
        self.check_alone()?;
        self.with(|connection| remove(connection, id))
    }

    /// Deletes a match of this copy's own in which nothing happened. If that fails, it merely stays in the list.
    pub(crate) fn discard(&self, id: MatchId) {
        self.with(|connection| remove(connection, id)).ok();
    }
}

fn begin(connection: &Connection, game: &Match) -> Result<MatchId, Fault> {
    pictures::trim(connection, pictures::MOST_BYTES)?;
    let row = params![game.setup.medium.code(), serde_json::to_string(&game.setup.rules)?];
    connection.execute("INSERT INTO matches (medium, rules) VALUES (?, ?)", row)?;
    Ok(connection.last_insert_rowid())
}

fn summarise(connection: &Connection, id: MatchId, game: &Match) -> Result<String, Fault> {
    let (names, points, outcome) = (&game.setup.names, game.state.points_by_player(), game.state.outcome());
    let winner = outcome.and_then(|outcome| outcome.winner).map(|half| game.state.fleeing_in(half) as i64);
    let mut update = connection.prepare_cached(&format!(
        "UPDATE matches SET (first_name, second_name, first_points, second_points, finished, winner) = (?, ?, ?, ?, ?, ?)
         WHERE id = ? RETURNING {PLAYED}"
    ))?;
    let row = params![names[0], names[1], points[0], points[1], outcome.is_some(), winner, id];
    Ok(update.query_one(row, |row| row.get(0))?)
}

fn remove(connection: &Connection, id: MatchId) -> Result<(), Fault> {
    match connection.execute("DELETE FROM matches WHERE id = ?", [id])? {
        0 => Err(Fault::NoSuchMatch),
        _ => Ok(()),
    }
}
