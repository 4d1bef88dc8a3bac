//! A home of its own, and the program run in it.

use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use crate::run::Run;
use crate::sonor::sonor;

pub struct Family(TempDir);

impl Family {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the history of the first release.
    pub fn of_the_first_release() -> Self {
        let family = Self::new();
        std::fs::write(family.file("matches.sqlite"), include_bytes!("../fixtures/matches-1.sqlite")).unwrap();
        family
    }

    pub fn home(&self) -> &Path {
        self.0.path()
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.home().join(name)
    }

    /// Runs a command line whose arguments hold no spaces.
    pub fn run(&self, line: &str) -> Run {
        self.typing(line, "")
    }

    pub fn typing(&self, line: &str, typed: &str) -> Run {
        Run::typing(sonor(self.home()).current_dir(self.home()).args(line.split(' ')), typed)
    }

    pub fn import(&self, file: &Path) -> Run {
        Run::of(sonor(self.home()).arg("import").arg(file))
    }

    pub fn history(&self) -> Vec<Value> {
        self.run("history --json").json()
    }

    pub fn sql(&self, statements: &str) {
        rusqlite::Connection::open(self.file("matches.sqlite")).unwrap().execute_batch(statements).unwrap();
    }
}
