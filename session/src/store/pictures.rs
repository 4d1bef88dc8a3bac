use std::collections::BTreeMap;
use std::sync::Arc;

use nalgebra::{IsometryMatrix3, Matrix3, Rotation3};
use rusqlite::{Connection, Row, params};
use serde::{Deserialize, Serialize};
use sonor_calibration::{Camera, Lens};
use sonor_core::EventId;

use super::{Fault, MatchId};
use crate::{Evidence, Picture};

#[derive(Serialize, Deserialize)]
struct StoredCamera {
    lens: Lens,
    /// Column by column.
    rotation: [[f64; 3]; 3],
    translation: [f64; 3],
}

impl From<&Camera> for StoredCamera {
    fn from(Camera { lens, camera_from_board: pose }: &Camera) -> Self {
        Self { lens: *lens, rotation: (*pose.rotation.matrix()).into(), translation: pose.translation.into() }
    }
}

impl From<StoredCamera> for Camera {
    fn from(StoredCamera { lens, rotation, translation }: StoredCamera) -> Self {
        let rotation = Rotation3::from_matrix_unchecked(Matrix3::from(rotation));
        Self { lens, camera_from_board: IsometryMatrix3::from_parts(translation.into(), rotation) }
    }
}

pub(super) fn insert(connection: &Connection, id: MatchId, event: EventId, evidence: &Evidence) -> Result<(), Fault> {
    for (is_after, picture) in [(false, &evidence.before), (true, &evidence.after)] {
        let Some(Picture { jpeg, camera }) = picture else { continue };
        let row = params![id, event as i64, is_after, serde_json::to_string(&StoredCamera::from(camera))?, jpeg];
        connection.prepare_cached("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?, ?, ?)")?.execute(row)?;
    }
    Ok(())
}

/// Those of a match that can be read, and whether that is all of them.
pub(super) fn load(connection: &Connection, id: MatchId) -> Result<(BTreeMap<EventId, Arc<Evidence>>, bool), Fault> {
    let (mut all, mut are_whole) = (BTreeMap::<EventId, Arc<Evidence>>::new(), true);
    let mut query = connection.prepare("SELECT event_id, is_after, camera, jpeg FROM pictures WHERE match_id = ?")?;
    let read = |row: &Row| {
        let camera = serde_json::from_str::<StoredCamera>(&row.get::<_, String>(2)?)?.into();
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
