use std::cmp::Reverse;
use std::collections::BTreeMap;

use rusqlite::{Connection, Row};
use sonor_core::{Event, Game, Ruleset, State};
use sonor_report::Words;

use super::{Fault, MatchId, Store, StoreError, pictures};
use crate::game::{score_line, shown_names};
use crate::{Match, Medium, Setup};

/// When a match began, as people read it.
pub(super) const PLAYED: &str = "strftime('%Y-%m-%d %H:%M', started, 'unixepoch', 'localtime')";

/// A match's line in the history.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// Its number.
    pub id: MatchId,
    /// When it began, in local time.
    pub played: String,
    /// Its rules, players and medium.
    pub setup: Setup,
    /// Each player's points.
    pub points: [u32; 2],
    /// Whether both halves were played.
    pub finished: bool,
    /// The player (0 or 1) who won.
    pub winner: Option<usize>,
}

impl Summary {
    /// The names to show.
    pub fn names(&self, words: &Words) -> [String; 2] {
        shown_names(&self.setup.names, self.setup.rules.game, words)
    }

    /// The names and the score on one line.
    pub fn score_line(&self, words: &Words) -> String {
        score_line(self.names(words), self.points)
    }

    /// Who won, or that nobody has.
    pub fn result(&self, words: &Words) -> String {
        match self.winner {
            Some(player) => words.with("history-won", &[("name", self.names(words)[player].clone().into())]),
            None => words.get(if self.finished { "history-drawn" } else { "history-unfinished" }),
        }
    }

    /// Which game it was, and what it was played through.
    pub fn kind(&self, words: &Words) -> String {
        let game = words.get(if self.setup.rules.game == Game::Floor { "game-floor" } else { "game-table" });
        format!("{game}, {}", words.get(&format!("medium-{}", self.setup.medium.code())))
    }

    /// Whether it can be gone on with.
    pub fn is_resumable(&self) -> bool {
        !self.finished && self.setup.medium.is_live()
    }

    fn from_row(row: &Row) -> Result<Self, Fault> {
        let code: String = row.get("medium")?;
        let medium = Medium::ALL.into_iter().find(|medium| medium.code() == code).ok_or(Fault::Damaged)?;
        let rules: Ruleset = serde_json::from_str(&row.get::<_, String>("rules")?)?;
        rules.validate().map_err(|_| Fault::Damaged)?;
        Ok(Self {
            id: row.get("id")?,
            played: row.get("played")?,
            setup: Setup::new(rules, &[row.get("first_name")?, row.get("second_name")?], medium),
            points: [row.get("first_points")?, row.get("second_points")?],
            finished: row.get("finished")?,
            winner: row.get::<_, Option<bool>>("winner")?.map(usize::from),
        })
    }
}

/// One player's finished matches.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlayerRecord {
    /// As last typed. Letter case doesn't make another player.
    pub name: String,
    /// Matches won.
    pub won: u32,
    /// Matches drawn.
    pub drawn: u32,
    /// Matches lost.
    pub lost: u32,
}

impl PlayerRecord {
    /// The record of each named player in `history`, most wins first.
    pub fn of_all(history: &[Summary]) -> Vec<Self> {
        let mut records = BTreeMap::new();
        for summary in history.iter().filter(|summary| summary.finished) {
            for (player, name) in summary.setup.names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
                let record =
                    records.entry(name.to_lowercase()).or_insert(Self { name: name.clone(), ..Self::default() });
                match summary.winner {
                    None => record.drawn += 1,
                    Some(winner) if winner == player => record.won += 1,
                    Some(_) => record.lost += 1,
                }
            }
        }
        let mut records: Vec<Self> = records.into_values().collect();
        records.sort_by_key(|record| Reverse((record.won, record.drawn)));
        records
    }

    /// The wins, draws and losses in words.
    pub fn describe(&self, words: &Words) -> String {
        words.with(
            "history-record",
            &[("won", self.won.into()), ("drawn", self.drawn.into()), ("lost", self.lost.into())],
        )
    }
}

impl Store {
    /// Every match, the newest first.
    pub fn history(&self) -> Result<Vec<Summary>, StoreError> {
        self.with(|connection| summaries(connection, None))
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
            let Summary { played, setup, .. } = summaries(connection, Some(id))?.pop().ok_or(Fault::NoSuchMatch)?;
            let mut query = connection.prepare("SELECT json FROM events WHERE match_id = ? ORDER BY id")?;
            let event = |row: &Row| Ok::<Event, Fault>(serde_json::from_str(&row.get::<_, String>(0)?)?);
            let events = query.query_and_then([id], event)?.collect::<Result<Vec<_>, _>>()?;
            if events.iter().enumerate().any(|(index, event)| event.id != index) {
                return Err(Fault::Damaged);
            }
            let (state, evidence) = (State::of(&setup.rules, &events), pictures::load(connection, id));
            Ok(Match { id: Some(id), played, setup, events, state, evidence: evidence.unwrap_or_default() })
        })
    }
}

fn summaries(connection: &Connection, only: Option<MatchId>) -> Result<Vec<Summary>, Fault> {
    let sql = format!("SELECT *, {PLAYED} AS played FROM matches WHERE ?1 IS NULL OR id = ?1 ORDER BY id DESC");
    connection.prepare(&sql)?.query_and_then([only], Summary::from_row)?.collect()
}
