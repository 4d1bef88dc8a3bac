//! The matches, in one SQLite file.

mod archive;
mod error;
mod merge;
mod pictures;
mod reading;
mod room;
mod summary;
mod writing;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use rusqlite::{Connection, Transaction, TransactionBehavior};

pub use archive::{Backup, KeptFile};
use error::Fault;
pub use error::StoreError;
pub use merge::Merged;
pub use reading::Listing;
pub use summary::{PlayerRecord, Summary};

use crate::Home;
use crate::platform::{self, Claim};

/// A match's number in the history. It is never used twice.
pub type MatchId = i64;

/// The layout that this program writes, kept in SQLite's `user_version`.
const VERSION: i64 = 2;
/// How every SQLite file begins.
pub(crate) const SQLITE_MARK: &[u8; 16] = b"SQLite format 3\0";

/// The history. Clones share one connection.
#[derive(Clone)]
pub struct Store {
    connection: Arc<Mutex<Connection>>,
    path: PathBuf,
    claim: Option<Arc<Claim>>,
}

impl Store {
    /// Opens the history, or begins one. A file that is damaged or from a newer Sonor is left as it is.
    pub fn open(home: &Home) -> Result<Self, StoreError> {
        let path = home.data_dir().join("matches.sqlite");
        platform::make_way_for_history(&path).map_err(|error| StoreError::new(error.into(), &path))?;
        let connection = Connection::open(&path).map_err(Fault::from).and_then(prepare);
        let connection = connection.map_err(|fault| StoreError::new(fault, &path))?;
        Ok(Self { connection: Arc::new(Mutex::new(connection)), path, claim: None })
    }

    /// As [`open`](Self::open), for a copy of the program that is going to play or to delete.
    pub fn open_for_play(home: &Home) -> Result<Self, StoreError> {
        let mut store = Self::open(home)?;
        let claim = Claim::make(home).map_err(|error| StoreError::new(error.into(), &store.path))?;
        store.claim = Some(Arc::new(claim));
        Ok(store)
    }

    /// Fails in a second running copy, which stores its own matches but must leave the first copy's alone.
    pub fn check_alone(&self) -> Result<(), StoreError> {
        let is_second = self.claim.as_ref().is_some_and(|claim| claim.is_second);
        if is_second { Err(StoreError::new(Fault::SecondCopy, &self.path)) } else { Ok(()) }
    }

    fn with<T>(&self, work: impl FnOnce(&mut Connection) -> Result<T, Fault>) -> Result<T, StoreError> {
        let mut connection = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        work(&mut connection).map_err(|fault| StoreError::new(fault, &self.path))
    }
}

fn version(connection: &Connection) -> Result<i64, Fault> {
    Ok(connection.query_row("PRAGMA user_version", [], |row| row.get(0))?)
}

/// Begins a change, to a history in the present layout.
fn change(connection: &mut Connection) -> Result<Transaction<'_>, Fault> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    if version(&transaction)? == 1 {
        transaction.execute_batch(include_str!("schema-2.sql"))?;
    }
    Ok(transaction)
}

/// Lays out a history that is new, and checks one that isn't.
fn prepare(mut connection: Connection) -> Result<Connection, Fault> {
    // A deleted match must take its pictures off the disk with it.
    connection.execute_batch("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")?;
    if version(&connection)? == 0 {
        let is_empty =
            |connection: &Connection| connection.prepare("SELECT 1 FROM sqlite_schema")?.exists([]).map(|any| !any);
        if is_empty(&connection)? {
            connection.execute_batch("PRAGMA auto_vacuum = FULL")?;
        }
        // Two copies may start at once.
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if is_empty(&transaction)? {
            transaction.execute_batch(include_str!("schema.sql"))?;
            transaction.execute_batch(include_str!("schema-2.sql"))?;
            transaction.commit()?;
        }
    }
    match version(&connection)? {
        1..=VERSION => {}
        newer if newer > VERSION => return Err(Fault::Newer),
        _ => return Err(Fault::Damaged),
    }
    // The pictures are too large to check at every start, and a damaged one harms only itself.
    for table in ["matches", "events"] {
        if connection.query_row(&format!("PRAGMA quick_check({table})"), [], |row| row.get::<_, String>(0))? != "ok" {
            return Err(Fault::Damaged);
        }
    }
    Ok(connection)
}

#[cfg(test)]
mod tests {
    use sonor_core::{Decision, PieceId, Point, Ruleset};

    use super::*;
    use crate::{Medium, Session, Setup};

    #[test]
    fn play_goes_on_over_a_full_or_read_only_disk_and_all_is_stored_once_it_can_be() {
        for (fail, mend, fault) in [
            ("PRAGMA max_page_count = 1", "PRAGMA max_page_count = 100000", Fault::Full),
            ("PRAGMA query_only = ON", "PRAGMA query_only = OFF", Fault::ReadOnly),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let store = Store::open(&Home::at(folder.path())).unwrap();
            let setup = Setup::new(Ruleset::default(), &Default::default(), Medium::Screen);
            let mut session = Session::new(setup, Some(store.clone()));
            session.start_half().unwrap();

            store.with(|connection| Ok(connection.execute_batch(fail)?)).unwrap();
            for y in [42.0, 0.0].repeat(8) {
                for piece in [PieceId::fugitive(1), PieceId::pursuer(1)] {
                    let toward = Point::new(15.0, if piece == PieceId::pursuer(1) { 42.0 - y } else { y });
                    assert!(!session.decide(&Decision::Step { piece, toward }).unwrap().is_empty());
                }
            }
            assert_eq!(session.store_error(), Some(&StoreError::new(fault, &store.path)));

            store.with(|connection| Ok(connection.execute_batch(mend)?)).unwrap();
            session.decide(&Decision::Pass).unwrap();
            assert_eq!((session.store_error(), session.unsaved()), (None, 0));
            assert_eq!(store.load(session.game().id.unwrap()).unwrap().events, session.game().events);
        }
    }
}
