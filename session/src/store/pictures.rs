use std::collections::BTreeMap;
use std::sync::Arc;

use nalgebra::{IsometryMatrix3, Matrix3, Rotation3};
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use sonor_calibration::{Camera, Lens};
use sonor_core::EventId;

use super::{Fault, MatchId};
use crate::{Evidence, Picture};

/// Past this many bytes of pictures, the oldest matches lose theirs. It holds about a hundred matches.
pub(super) const MOST_BYTES: i64 = 300 << 20;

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
        connection.prepare_cached("INSERT INTO pictures VALUES (?, ?, ?, ?, ?)")?.execute(row)?;
    }
    Ok(())
}

pub(super) fn load(connection: &Connection, id: MatchId) -> Result<BTreeMap<EventId, Arc<Evidence>>, Fault> {
    let mut all = BTreeMap::<EventId, Arc<Evidence>>::new();
    let mut query = connection.prepare("SELECT event_id, is_after, camera, jpeg FROM pictures WHERE match_id = ?")?;
    let mut rows = query.query([id])?;
    while let Some(row) = rows.next()? {
        let camera = serde_json::from_str::<StoredCamera>(&row.get::<_, String>(2)?)?.into();
        let evidence = Arc::make_mut(all.entry(row.get::<_, i64>(0)? as EventId).or_default());
        let slot = if row.get(1)? { &mut evidence.after } else { &mut evidence.before };
        *slot = Some(Picture { jpeg: row.get(3)?, camera });
    }
    Ok(all)
}

/// Drops whole matches' pictures, the oldest first, until the rest fit in `most_bytes`.
pub(super) fn trim(connection: &Connection, most_bytes: i64) -> Result<(), Fault> {
    const TRIM: &str = "
        WITH sizes AS (SELECT match_id, sum(length(jpeg)) AS bytes FROM pictures GROUP BY match_id),
            totals AS (SELECT match_id, sum(bytes) OVER (ORDER BY match_id DESC) AS bytes FROM sizes)
        DELETE FROM pictures WHERE match_id IN (SELECT match_id FROM totals WHERE bytes > ?)";
    connection.execute(TRIM, [most_bytes])?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use nalgebra::Vector3;

    use super::*;

    #[test]
    fn the_oldest_matches_lose_their_pictures_first_and_the_rest_come_back_as_they_were() {
        let connection = Connection::open_in_memory().unwrap();
        connection.execute_batch(include_str!("schema.sql")).unwrap();
        let camera_from_board = IsometryMatrix3::new(Vector3::new(1.0, 2.0, 60.0), Vector3::new(0.1, 0.2, 0.3));
        let camera = Camera { lens: Lens::ideal(900.0, 200, 100), camera_from_board };
        let evidence = Evidence { before: None, after: Some(Picture { jpeg: vec![7; 100], camera }) };
        for id in 1..=3 {
            connection.execute("INSERT INTO matches (medium, rules) VALUES ('camera', '')", []).unwrap();
            insert(&connection, id, 5, &evidence).unwrap();
        }
        trim(&connection, 250).unwrap();
        assert!(load(&connection, 1).unwrap().is_empty());
        assert_eq!(*load(&connection, 2).unwrap()[&5], evidence);
    }
}
