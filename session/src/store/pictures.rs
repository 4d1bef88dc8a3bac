use std::collections::BTreeMap;
use std::sync::Arc;

use rusqlite::{Connection, Row, params};
use sonor_core::EventId;

use super::{Fault, MatchId};
use crate::{Evidence, Picture};

pub(super) fn insert(connection: &Connection, id: MatchId, event: EventId, evidence: &Evidence) -> Result<(), Fault> {
    for (is_after, picture) in [(false, &evidence.before), (true, &evidence.after)] {
        let Some(Picture { jpeg, camera }) = picture else { continue };
        let row = params![id, event as i64, is_after, serde_json::to_string(camera)?, jpeg];
        connection.prepare_cached("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?, ?, ?)")?.execute(row)?;
    }
    Ok(())
}

/// Those of a match that can be read, and whether that is all of them.
pub(super) fn load(connection: &Connection, id: MatchId) -> Result<(BTreeMap<EventId, Arc<Evidence>>, bool), Fault> {
    let (mut all, mut are_whole) = (BTreeMap::<EventId, Arc<Evidence>>::new(), true);
    let mut query = connection.prepare("SELECT event_id, is_after, camera, jpeg FROM pictures WHERE match_id = ?")?;
    let read = |row: &Row| {
        let camera = serde_json::from_str(&row.get::<_, String>(2)?)?;
        Ok::<_, Fault>((row.get::<_, i64>(0)? as EventId, row.get(1)?, Picture { jpeg: row.get(3)?, camera }))
    };
    for row in query.query_map([id], |row| Ok(read(row)))? {
        let Ok((event, is_after, picture)) = row? else {
            are_whole = false;
            continue;
        };
        let evidence = Arc::make_mut(all.entry(event).or_default());
        *if is_after { &mut evidence.after } else { &mut evidence.before } = Some(picture);
    }
    Ok((all, are_whole))
}
