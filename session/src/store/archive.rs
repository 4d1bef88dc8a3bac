//! The whole history as bytes, and back.
//!
//! A backup is a history like any other with one more table, `files`, in gzip, whose checksum shows any damage.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use rusqlite::{Connection, MAIN_DB, params};
use sonor_core::State;
use sonor_report::{NotARecord, Record};

use super::merge::Merger;
use super::reading::{record_of, summaries};
use super::{Fault, Merged, SQLITE_MARK, Store, StoreError, VERSION, change, pictures, prepare, version};
use crate::game::Stamp;
use crate::names::typed_names;
use crate::{Film, Match, Medium, Notice, Setup};

/// How every gzip file begins.
const GZIP_MARK: [u8; 2] = [0x1F, 0x8B];
/// Bytes in one exported match, at most. A page with all its pictures has under half as many.
const MOST_EXPORT_BYTES: usize = 128 << 20;

/// Settings, house rules or a lens.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct KeptFile {
    /// Such as `rules/Sunday.toml`.
    pub name: String,
    /// What it holds.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// Everything, as one file.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Backup {
    /// The file's contents.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    /// How many matches it holds.
    pub matches: usize,
    /// For each match that had to be left out, why.
    pub damaged: Vec<StoreError>,
}

impl Backup {
    /// Bytes in a file that is imported, at most, packed or unpacked.
    pub const MOST_BYTES: u64 = crate::platform::MOST_IMPORTED_BYTES;
}

impl Store {
    /// Every match with its pictures, and `files`.
    pub fn backup(&self, files: &[KeptFile]) -> Result<Backup, StoreError> {
        self.with(|connection| {
            let (source, mut copy) = (connection.transaction()?, prepare(Connection::open_in_memory()?)?);
            let (mut merger, mut damaged) = (Merger::new(&copy)?, Vec::new());
            for game in matches_of(&source)? {
                match game {
                    Ok((game, _)) => merger.take(&game)?,
                    Err(fault @ Fault::DamagedMatch(_)) => damaged.push(StoreError::new(fault, &self.path)),
                    Err(fault) => return Err(fault),
                }
            }
            let matches = merger.merged.added;
            // Where a video lay on this computer is nobody else's business.
            copy.execute_batch("UPDATE matches SET film_path = NULL; CREATE TABLE files (name TEXT, bytes BLOB)")?;
            for KeptFile { name, bytes } in files {
                copy.execute("INSERT INTO files VALUES (?, ?)", params![name, bytes])?;
            }
            let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
            packed.write_all(&copy.serialize(MAIN_DB)?)?;
            Ok(Backup { bytes: packed.finish()?, matches, damaged })
        })
    }

    /// Merges a backup, a `matches.sqlite` or an exported match into this history: all of it, or nothing.
    ///
    /// Gives the other files that a backup holds.
    pub fn import(&self, bytes: &[u8]) -> Result<(Merged, Vec<KeptFile>), Notice> {
        self.check_alone()?;
        if !bytes.starts_with(&GZIP_MARK) && !bytes.starts_with(SQLITE_MARK) {
            let record = if bytes.len() > MOST_EXPORT_BYTES { Err(NotARecord::Other) } else { Record::read(bytes) };
            let game = self.with(|connection| Ok(record.and_then(|record| exported(connection, record))))?;
            return Ok((self.merge(std::iter::once(game))?, Vec::new()));
        }
        let source = unpack(bytes)?;
        let files = files_of(&source).map_err(|_| NotARecord::Damaged)?;
        let whole = |game: Result<(Match, bool), Fault>| game.ok().filter(|(_, whole)| *whole).map(|(game, _)| game);
        let games = matches_of(&source).map_err(|_| NotARecord::Damaged)?;
        Ok((self.merge(games.map(|game| whole(game).ok_or(NotARecord::Damaged)))?, files))
    }

    fn merge(&self, games: impl Iterator<Item = Result<Match, NotARecord>>) -> Result<Merged, Notice> {
        let outcome = self.with(|connection| {
            let transaction = change(connection)?;
            let mut merger = Merger::new(&transaction)?;
            for game in games {
                match game {
                    Ok(game) => merger.take(&game)?,
                    Err(why) => return Ok(Err(why)),
                }
            }
            let merged = merger.merged;
            transaction.commit()?;
            Ok(Ok(merged))
        });
        Ok(outcome.map_err(Notice::NotImported)??)
    }
}

/// One at a time and by their numbers, each with whether all its pictures could be read.
fn matches_of(source: &Connection) -> Result<impl Iterator<Item = Result<(Match, bool), Fault>>, Fault> {
    let mut numbers: Vec<_> = summaries(source, None)?.into_iter().map(|summary| Ok(summary?.id)).collect();
    numbers.sort_by_key(|number: &Result<_, Fault>| number.as_ref().ok().copied());
    Ok(numbers.into_iter().map(|number| {
        let id = number?;
        let (mut game, (evidence, are_whole)) = (record_of(source, id)?, pictures::load(source, id)?);
        game.setup.film.iter_mut().for_each(|film| film.path = None);
        Ok((Match { evidence, ..game }, are_whole))
    }))
}

/// Opens a history from elsewhere in memory, once it is known to be whole and to hold nothing but plain tables.
fn unpack(bytes: &[u8]) -> Result<Connection, Notice> {
    let mut unpacked = Vec::new();
    if bytes.starts_with(&GZIP_MARK) {
        let mut reader = GzDecoder::new(bytes).take(Backup::MOST_BYTES + 1);
        let read = reader.by_ref().take(SQLITE_MARK.len() as u64).read_to_end(&mut unpacked);
        if read.is_ok() && unpacked != SQLITE_MARK {
            return Err(NotARecord::Other.into());
        }
        read.and_then(|_| reader.read_to_end(&mut unpacked)).map_err(|_| NotARecord::Damaged)?;
    }
    let bytes = if unpacked.is_empty() { bytes } else { &unpacked };
    if bytes.len() as u64 > Backup::MOST_BYTES {
        return Err(Notice::ImportTooLarge);
    }
    let open = || -> Result<_, Fault> {
        let mut source = Connection::open_in_memory()?;
        source.deserialize_read_exact(MAIN_DB, bytes, bytes.len(), true)?;
        source.execute_batch("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON")?;
        let computed = "SELECT 1 FROM sqlite_schema WHERE type NOT IN ('table', 'index') OR rootpage = 0";
        Ok(match version(&source)? {
            newer if newer > VERSION => Err(NotARecord::Newer),
            ..1 => Err(NotARecord::Other),
            _ if source.prepare(computed)?.exists([])? => Err(NotARecord::Damaged),
            _ if source.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))? != "ok" => {
                Err(NotARecord::Damaged)
            }
            _ => Ok(source),
        })
    };
    Ok(open().unwrap_or(Err(NotARecord::Damaged))?)
}

fn files_of(source: &Connection) -> Result<Vec<KeptFile>, Fault> {
    if !source.table_exists(None, "files")? {
        return Ok(Vec::new());
    }
    let file = |row: &rusqlite::Row| Ok(KeptFile { name: row.get(0)?, bytes: row.get(1)? });
    Ok(source.prepare("SELECT name, bytes FROM files")?.query_map([], file)?.collect::<Result<_, _>>()?)
}

/// The match that an export tells of. The first release's tell less, and the rest is inferred.
fn exported(connection: &Connection, record: Record) -> Result<Match, NotARecord> {
    let Record { rules, names, played, events, identity, .. } = record;
    let (setup, stamp) = if let Some(identity) = identity {
        let medium = Medium::from_code(&identity.medium).ok_or(NotARecord::Damaged)?;
        let film = identity.film.as_deref().and_then(Film::from_key);
        let stamp = Stamp { uid: identity.uid, started: identity.started, renamed: identity.renamed };
        let computer = identity.computer.filter(|computer| computer.player < 2);
        (Setup { film, computer, ..Setup::new(rules, &identity.players, medium) }, stamp)
    } else {
        let was_seen = events.iter().any(|event| event.measurement.as_ref().is_some_and(|length| length.sigma > 0.0));
        let names = typed_names(&names, rules.game);
        // A match that couldn't be stored has no time, and must get the same one at each import.
        let started = connection.query_row("SELECT coalesce(unixepoch(?, 'utc'), 0)", [played], |row| row.get(0));
        let stamp = Stamp { started: started.map_err(|_| NotARecord::Damaged)?, ..Stamp::default() };
        (Setup::new(rules, &names, if was_seen { Medium::Camera } else { Medium::Screen }), stamp)
    };
    // Outside the years that SQLite can write, the match couldn't be listed.
    if !(0..253_402_200_000).contains(&stamp.started) {
        return Err(NotARecord::Damaged);
    }
    Ok(Match { state: State::of(&setup.rules, &events), events, stamp, ..Match::new(setup) })
}
