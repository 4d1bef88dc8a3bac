//! Taking in matches from another history, each of them once.

use rusqlite::{Connection, params};
use sonor_core::{Event, EventKind};
use sonor_report::{Words, event_json};

use super::reading::{record_of, summaries};
use super::writing::{begin, write};
use super::{Fault, MatchId, Summary, pictures};
use crate::{Film, Match};

/// No history has come near this number, so a match that claims one is numbered afresh.
const HIGHEST_NUMBER: MatchId = 1_000_000;

/// What came of an import.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Merged {
    /// Matches that are new here.
    pub added: usize,
    /// Those that had been played on, overruled or renamed there.
    pub updated: usize,
    /// Those that were here already.
    pub known: usize,
    /// Those that went on differently here and there, and stay as they are here.
    pub differing: Vec<MatchId>,
    /// Settings, house rules and lenses that were missing here.
    pub files: usize,
}

impl Merged {
    /// In a few sentences.
    pub fn describe(&self, words: &Words) -> String {
        let counts = [("added", self.added.into()), ("updated", self.updated.into()), ("known", self.known.into())];
        let numbers = self.differing.iter().map(MatchId::to_string).reduce(|all, id| format!("{all}, {id}"));
        let differing = numbers.map(|numbers| words.with("import-differing", &[("numbers", numbers.into())]));
        let files = (self.files > 0).then(|| words.with("import-files", &[("count", self.files.into())]));
        [Some(words.with("import-done", &counts)), differing, files].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

pub(super) struct Merger<'a> {
    connection: &'a Connection,
    /// The matches here that none from there has been taken for.
    unclaimed: Vec<Summary>,
    pub merged: Merged,
}

impl<'a> Merger<'a> {
    pub fn new(connection: &'a Connection) -> Result<Self, Fault> {
        let unclaimed = summaries(connection, None)?.into_iter().flatten().collect();
        Ok(Self { connection, unclaimed, merged: Merged::default() })
    }

    pub fn take(&mut self, theirs: &Match) -> Result<(), Fault> {
        let Some((id, ours)) = self.claim(theirs)? else {
            let id = begin(self.connection, theirs, self.free_number(theirs)?, Some(&theirs.stamp))?;
            write(self.connection, id, theirs, 0)?;
            self.merged.added += 1;
            return self.take_pictures(id, theirs, theirs.events.len());
        };
        // Of a match that is damaged here, theirs takes the place.
        let ours = ours.unwrap_or_else(|| Match { events: Vec::new(), ..theirs.clone() });
        let shared = shared_events(&ours, theirs);
        let (is_further, is_renamed) = (
            shared == ours.events.len() && shared < theirs.events.len(),
            theirs.stamp.renamed > ours.stamp.renamed && theirs.setup.names != ours.setup.names,
        );
        if is_further || is_renamed {
            let named = if is_renamed { theirs } else { &ours };
            let mut both = if is_further { theirs } else { &ours }.clone();
            both.setup.names.clone_from(&named.setup.names);
            write(self.connection, id, &both, ours.events.len())?;
            self.connection.execute("UPDATE matches SET renamed = ? WHERE id = ?", params![named.stamp.renamed, id])?;
        }
        if shared < ours.events.len().min(theirs.events.len()) {
            self.merged.differing.push(id);
        } else {
            *if is_further || is_renamed { &mut self.merged.updated } else { &mut self.merged.known } += 1;
        }
        self.take_pictures(id, theirs, if is_further { theirs.events.len() } else { shared })
    }

    /// The match here that is the same one, and its record unless that is damaged.
    fn claim(&mut self, theirs: &Match) -> Result<Option<(MatchId, Option<Match>)>, Fault> {
        let mut candidates = Vec::new();
        for summary in &self.unclaimed {
            let (ours, film) = (&summary.stamp, summary.setup.film.as_ref().map(Film::key));
            let is_named = (ours.uid.is_some() && ours.uid == theirs.stamp.uid)
                || (film.is_some() && film == theirs.setup.film.as_ref().map(Film::key));
            // Those from the first release have only their time and their play to go by.
            let may_be = (&ours.uid, &theirs.stamp.uid) == (&None, &None)
                && began_together(ours.started, theirs.stamp.started)
                && summary.setup.rules == theirs.setup.rules;
            if is_named || may_be {
                match record_of(self.connection, summary.id) {
                    Ok(ours) if is_named || is_same_play(&ours, theirs) => candidates.push((summary.id, Some(ours))),
                    Err(Fault::DamagedMatch(_)) if is_named || ours.started == theirs.stamp.started => {
                        candidates.push((summary.id, None));
                    }
                    Ok(_) | Err(Fault::DamagedMatch(_)) => {}
                    Err(fault) => return Err(fault),
                }
            }
        }
        let unlikeness = |ours: &Match| ours.events.len().max(theirs.events.len()) - shared_events(ours, theirs);
        let best = candidates.into_iter().min_by_key(|(id, ours)| (ours.as_ref().map_or(usize::MAX, unlikeness), *id));
        self.unclaimed.retain(|summary| best.as_ref().is_none_or(|(id, _)| summary.id != *id));
        Ok(best)
    }

    /// A match keeps its number where this history hasn't come so far.
    fn free_number(&self, theirs: &Match) -> Result<Option<MatchId>, Fault> {
        let last = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'matches'";
        let last: MatchId = self.connection.query_row(last, [], |row| row.get(0))?;
        Ok(theirs.id.filter(|&id| last < id && id < HIGHEST_NUMBER))
    }

    fn take_pictures(&self, id: MatchId, theirs: &Match, until: usize) -> Result<(), Fault> {
        let mut pictured = theirs.evidence.range(..until);
        pictured.try_for_each(|(&event, evidence)| pictures::insert(self.connection, id, event, evidence))
    }
}

/// The first release's exports tell only the minute, by a clock in whichever time zone.
fn began_together(a: i64, b: i64) -> bool {
    const ZONE_STEP: u64 = 15 * 60;
    const MOST_ZONES_APART: u64 = 26 * 3600;
    let apart = a.abs_diff(b);
    let is_within_a_minute = apart < MOST_ZONES_APART && (apart + 59) % ZONE_STEP < 119;
    apart == 0 || ((a % 60 == 0 || b % 60 == 0) && is_within_a_minute)
}

/// Whether one is the beginning of the other, or they part only after the result.
fn is_same_play(ours: &Match, theirs: &Match) -> bool {
    let shared = shared_events(ours, theirs);
    shared == ours.events.len().min(theirs.events.len())
        || ours.events[..shared].iter().any(|event| matches!(event.kind, EventKind::Result(_)))
}

/// How many events they begin with alike, as far as an export tells.
fn shared_events(ours: &Match, theirs: &Match) -> usize {
    let told = |event: &Event| {
        let mut event = Event { measurement: None, ..event.clone() };
        // An export gives a point at the value that its fugitive has by the end.
        if let EventKind::Line { points, .. } = &mut event.kind {
            *points = 0;
        }
        event_json(&event)
    };
    ours.events.iter().zip(&theirs.events).take_while(|(a, b)| a == b || told(a) == told(b)).count()
}
