//! What came of running the program.

use std::io::{Seek, Write};
use std::process::Command;

use serde_json::Value;

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        Self::typing(command, "")
    }

    pub fn typing(command: &mut Command, typed: &(impl AsRef<[u8]> + ?Sized)) -> Self {
        let output = command.stdin(input(typed)).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }

    /// What it printed, having succeeded.
    #[track_caller]
    pub fn printed(&self) -> &str {
        assert_eq!(self.status, Some(0), "{self:?}");
        &self.out
    }

    #[track_caller]
    pub fn json(&self) -> Vec<Value> {
        self.printed().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn failed(&self, status: i32, cause: &str) {
        assert!(self.status == Some(status) && self.err.contains(cause), "wanted {status} and {cause:?}: {self:?}");
    }
}

/// A file to read as standard input.
pub fn input(typed: impl AsRef<[u8]>) -> std::fs::File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(typed.as_ref()).unwrap();
    file.rewind().unwrap();
    file
}
