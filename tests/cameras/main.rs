//! The program with its cameras. Some of these run in real time, so they have a binary to themselves.
#![cfg(test)]

mod browser;
mod commands;
mod mirror;
mod page;
mod phone;
mod site;
#[path = "../program/sonor.rs"]
mod sonor;
mod viewfinder;
mod visitor;

use std::time::{Duration, Instant};

/// Long enough for a loaded machine. A passing test never waits this long.
const DEADLINE: Duration = Duration::from_secs(90);

fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(began.elapsed() < DEADLINE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A process that ends with its test.
struct Running(std::process::Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A folder that a confined browser can read, unlike the system's temporary one.
fn scratch() -> tempfile::TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}
