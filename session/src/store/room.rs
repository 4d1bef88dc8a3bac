//! Keeping the pictures within their limit.

use rusqlite::Connection;
use sonor_report::dispute_weight;

use super::reading::record_of;
use super::{Fault, MatchId, Store, StoreError, change};
use crate::Notice;

impl Store {
    /// Megabytes of pictures that are kept. A match has about three.
    pub const PICTURE_MEGABYTES: i64 = crate::platform::PICTURE_MEGABYTES;

    /// To be called as a match with pictures begins. No picture goes until the players were warned at an earlier call.
    pub(crate) fn make_room(&self) -> Result<Option<Notice>, StoreError> {
        self.with(|connection| make_room(connection, Self::PICTURE_MEGABYTES << 20))
    }
}

fn make_room(connection: &mut Connection, most: i64) -> Result<Option<Notice>, Fault> {
    let held: i64 =
        connection.query_row("SELECT coalesce(sum(length(jpeg)), 0) FROM pictures", [], |row| row.get(0))?;
    let transaction = change(connection)?;
    let notice = if held < most / 10 * 9 {
        transaction.execute("DELETE FROM warnings WHERE about = 'pictures'", [])?;
        None
    } else if transaction.execute("INSERT OR IGNORE INTO warnings VALUES ('pictures')", [])? == 1 || held <= most {
        Some(Notice::PicturesNearlyFull)
    } else {
        drop_least_wanted(&transaction, held - most)?;
        Some(Notice::PicturesDropped)
    };
    transaction.commit()?;
    Ok(notice)
}

/// Those of undisputed rulings go first, and those that the players had a say in last. Of equals, the oldest.
fn drop_least_wanted(connection: &Connection, mut excess: i64) -> Result<(), Fault> {
    const SIZES: &str = "SELECT match_id, event_id, sum(length(jpeg)) FROM pictures JOIN matches ON id = match_id
        GROUP BY match_id, event_id ORDER BY started, match_id, event_id";
    let sizes = |row: &rusqlite::Row| row.try_into();
    let sizes: Vec<(MatchId, i64, i64)> = connection.prepare(SIZES)?.query_map([], sizes)?.collect::<Result<_, _>>()?;
    let mut weighed = Vec::new();
    for of_match in sizes.chunk_by(|a, b| a.0 == b.0) {
        let game = record_of(connection, of_match[0].0).ok();
        let weight = |event: i64| {
            let (game, event) = (game.as_ref()?, usize::try_from(event).ok()?);
            Some(dispute_weight(game.events.get(event)?, game.state.standings[event]))
        };
        weighed.extend(of_match.iter().map(|&picture| (weight(picture.1).unwrap_or(0), picture)));
    }
    weighed.sort_by_key(|&(weight, _)| weight);
    for (_, (id, event, bytes)) in weighed {
        if excess > 0 {
            connection.execute("DELETE FROM pictures WHERE match_id = ? AND event_id = ?", [id, event])?;
            excess -= bytes;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use sonor_core::{Decision, PieceId, Point, Ruleset};

    use super::*;
    use crate::{Home, Medium, Session, Setup};

    #[test]
    fn the_players_are_told_first_and_disputed_rulings_keep_their_pictures_longest() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&Home::at(folder.path())).unwrap();
        // In each match event 1 is a step that was upheld, 2 a plain step, and 3 its fault.
        let step = Decision::Step { piece: PieceId::fugitive(1), toward: Point::new(3.0, 42.0) };
        for _ in 0..2 {
            let setup = Setup::new(Ruleset::default(), &Default::default(), Medium::Screen);
            let mut session = Session::new(setup, Some(store.clone()));
            session.start_half().unwrap();
            for decision in [&step, &step, &Decision::Uphold(1)] {
                session.decide(decision).unwrap();
            }
        }
        let mut connection = store.connection.lock().unwrap();
        let fill = "INSERT INTO pictures SELECT match_id, id, 1, '', zeroblob(100) FROM events WHERE id IN (1, 2, 3)";
        connection.execute(fill, []).unwrap();
        let mut left_within = |most| {
            let notice = format!("{:?}", make_room(&mut connection, most).unwrap());
            let kept = "SELECT group_concat(match_id || '.' || event_id, ' ') FROM pictures";
            (notice, connection.query_row(kept, [], |row| row.get::<_, String>(0)).unwrap())
        };
        for (most, notice, kept) in [
            (1000, "None", "1.1 1.2 1.3 2.1 2.2 2.3"),
            (500, "Some(PicturesNearlyFull)", "1.1 1.2 1.3 2.1 2.2 2.3"),
            (500, "Some(PicturesDropped)", "1.1 1.3 2.1 2.2 2.3"),
            (300, "Some(PicturesDropped)", "1.1 2.1 2.3"),
            (100, "Some(PicturesDropped)", "2.1"),
        ] {
            assert_eq!(left_within(most), (notice.into(), kept.into()));
        }
    }
}
