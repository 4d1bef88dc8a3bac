use std::cmp::Reverse;
use std::collections::BTreeMap;

use rusqlite::Row;
use sonor_core::{Game, Ruleset};
use sonor_report::Words;

use super::{Fault, MatchId};
use crate::game::Stamp;
use crate::names::{check_names, score_line};
use crate::{Computer, Film, Medium, Setup};

/// A match's line in the history.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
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
    pub(super) stamp: Stamp,
}

impl Summary {
    /// The names to show.
    pub fn names(&self, words: &Words) -> [String; 2] {
        self.setup.shown_names(words)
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
        !self.finished
            && (self.setup.medium.is_live() || self.setup.film.as_ref().is_some_and(|film| film.path.is_some()))
    }

    pub(super) fn from_row(row: &Row) -> Result<Self, Fault> {
        let medium = Medium::from_code(&row.get::<_, String>("medium")?).ok_or(Fault::Damaged)?;
        // Version 1 lacks these columns.
        let later = |column| row.get::<_, String>(column).ok();
        let film = later("film").and_then(|key| Film::from_key(&key));
        let film = film.map(|film| Film { path: later("film_path").map(Into::into), ..film });
        let computer: Option<Computer> = later("computer").map(|json| serde_json::from_str(&json)).transpose()?;
        let computer = computer.filter(|computer| computer.player < 2);
        let rules: Ruleset = serde_json::from_str(&row.get::<_, String>("rules")?)?;
        rules.validate().map_err(|_| Fault::Damaged)?;
        Ok(Self {
            id: row.get("id")?,
            played: row.get("played")?,
            setup: Setup {
                film,
                computer,
                ..Setup::new(rules, &[row.get("first_name")?, row.get("second_name")?], medium)
            },
            stamp: Stamp { uid: later("uid"), started: row.get("started")?, renamed: row.get("renamed").unwrap_or(0) },
            points: [row.get("first_points")?, row.get("second_points")?],
            finished: row.get("finished")?,
            winner: row.get::<_, Option<bool>>("winner")?.map(usize::from),
        })
    }
}

/// One player's finished matches.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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
    /// The record of each named player in `history`, most wins first. Demos and matches against the computer
    /// are left out.
    pub fn of_all(history: &[Summary]) -> Vec<Self> {
        let mut records = BTreeMap::new();
        let counts = |it: &&Summary| {
            it.finished
                && it.setup.medium != Medium::Demo
                && it.setup.computer.is_none()
                && check_names(&it.setup.names).is_ok()
        };
        for summary in history.iter().filter(counts) {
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
