use rusqlite::{Connection, params};

use super::reading::PLAYED;
use super::{Fault, MatchId, Store, StoreError, change, pictures};
use crate::game::Stamp;
use crate::{Film, Match};

impl Store {
    /// Stores a match's events from the one numbered `from`, in place of any that were there: all or none.
    ///
    /// The match is given its number and when it began.
    pub(crate) fn save(&self, game: &mut Match, from: usize) -> Result<(), StoreError> {
        let (id, (played, stamp)) = self.with(|connection| {
            let transaction = change(connection)?;
            let id = game.id.map_or_else(|| begin(&transaction, game, None, None), Ok)?;
            let summary = write(&transaction, id, game, from)?;
            for (&event, evidence) in game.evidence.range(from..).filter(|_| game.setup.store_pictures) {
                pictures::insert(&transaction, id, event, evidence)?;
            }
            transaction.commit()?;
            Ok((id, summary))
        })?;
        (game.id, game.played, game.stamp) = (Some(id), played, stamp);
        Ok(())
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

/// Adds a match's row. One that comes from another history brings its `stamp`, and may ask for its `number`.
pub(super) fn begin(
    connection: &Connection,
    game: &Match,
    number: Option<MatchId>,
    stamp: Option<&Stamp>,
) -> Result<MatchId, Fault> {
    const INSERT: &str =
        "INSERT INTO matches (id, medium, rules, first_name, second_name, film, uid, started, renamed, computer)
        VALUES (?, ?, ?, ?, ?, ?, ?, coalesce(?, unixepoch()), ?, ?)";
    let (setup, drawn) = (&game.setup, || Some(format!("{:032x}", rand::random::<u128>())));
    let row = params![
        number,
        setup.medium.code(),
        serde_json::to_string(&setup.rules)?,
        setup.names[0],
        setup.names[1],
        setup.film.as_ref().map(Film::key),
        stamp.map_or_else(drawn, |stamp| stamp.uid.clone()),
        stamp.map(|stamp| stamp.started),
        stamp.map_or(0, |stamp| stamp.renamed),
        setup.computer.as_ref().map(serde_json::to_string).transpose()?,
    ];
    connection.execute(INSERT, row)?;
    Ok(connection.last_insert_rowid())
}

/// Writes the events from the one numbered `from`, and what they come to. Gives when the match began.
pub(super) fn write(connection: &Connection, id: MatchId, game: &Match, from: usize) -> Result<(String, Stamp), Fault> {
    let (Match { setup, state, .. }, outcome) = (game, game.state.outcome());
    let mut update = connection.prepare_cached(&format!(
        "UPDATE matches SET first_name = ?1, second_name = ?2, first_points = ?3, second_points = ?4, finished = ?5,
            winner = ?6, rules = ?7, film_path = coalesce(?8, film_path),
            renamed = iif((first_name, second_name) = (?1, ?2), renamed,
                max(renamed + 1, CAST(1000 * unixepoch('subsec') AS INTEGER)))
         WHERE id = ?9 RETURNING {PLAYED}, uid, started, renamed"
    ))?;
    let row = params![
        setup.names[0],
        setup.names[1],
        state.points_by_player()[0],
        state.points_by_player()[1],
        outcome.is_some(),
        outcome.and_then(|outcome| outcome.winner).map(|half| state.fleeing_in(half) as i64),
        serde_json::to_string(&setup.rules)?,
        setup.film.as_ref().and_then(|film| film.path.as_ref()?.to_str()),
        id,
    ];
    let summary = update.query_one(row, |row| {
        Ok((row.get(0)?, Stamp { uid: row.get(1)?, started: row.get(2)?, renamed: row.get(3)? }))
    })?;
    connection.prepare_cached("DELETE FROM events WHERE match_id = ? AND id >= ?")?.execute([id, from as i64])?;
    connection
        .prepare_cached("DELETE FROM pictures WHERE match_id = ? AND event_id >= ?")?
        .execute([id, from as i64])?;
    for event in game.events.iter().skip(from) {
        let row = params![id, event.id as i64, serde_json::to_string(event)?];
        connection.prepare_cached("INSERT INTO events VALUES (?, ?, ?)")?.execute(row)?;
    }
    Ok(summary)
}

fn remove(connection: &Connection, id: MatchId) -> Result<(), Fault> {
    match connection.execute("DELETE FROM matches WHERE id = ?", [id])? {
        0 => Err(Fault::NoSuchMatch),
        _ => Ok(()),
    }
}
