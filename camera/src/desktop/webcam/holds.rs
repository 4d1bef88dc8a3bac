//! Switching a camera's automatic controls off, and being sure that they come back on.
//!
//! V4L2 keeps a control after the program has gone. So what was found is noted in a file first, and whoever opens the
//! camera next puts back what a crash left held.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use v4l::v4l_sys::{V4L2_CID_AUTOGAIN, V4L2_CID_EXPOSURE_AUTO, V4L2_CID_FOCUS_AUTO};

/// Each automatic control, with the value that holds it.
const HOLDS: [(u32, i64); 3] = [(V4L2_CID_FOCUS_AUTO, 0), (V4L2_CID_EXPOSURE_AUTO, 1), (V4L2_CID_AUTOGAIN, 0)];

pub trait Controls {
    fn get(&self, id: u32) -> Option<i64>;
    fn set(&self, id: u32, value: i64);
}

/// Puts the controls back when it is dropped.
pub struct Holds<C: Controls> {
    pub camera: C,
    note: PathBuf,
    found: Vec<(u32, i64)>,
}

impl<C: Controls> Holds<C> {
    /// Takes over whatever `note` says was left held.
    pub fn new(camera: C, note: PathBuf) -> Self {
        let noted = note.is_file().then(|| serde_json::from_reader(File::open(&note).ok()?).ok()).flatten();
        let mut found: Vec<(u32, i64)> = noted.unwrap_or_default();
        found.retain(|(id, _)| HOLDS.iter().any(|(automatic, _)| automatic == id));
        let mut holds = Self { camera, note, found };
        holds.release();
        holds
    }

    pub fn hold(&mut self) {
        self.release();
        self.found = HOLDS.iter().filter_map(|&(id, _)| Some((id, self.camera.get(id)?))).collect();
        File::create_new(&self.note).and_then(|mut note| write!(note, "{}", serde_json::json!(self.found))).ok();
        for (id, value) in HOLDS.into_iter().filter(|(id, _)| self.found.iter().any(|(found, _)| found == id)) {
            self.camera.set(id, value);
        }
    }

    pub fn release(&mut self) {
        self.found.drain(..).for_each(|(id, value)| self.camera.set(id, value));
        fs::remove_file(&self.note).ok();
    }
}

impl<C: Controls> Drop for Holds<C> {
    fn drop(&mut self) {
        self.release();
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// A camera whose only control is its focus.
    impl Controls for &Cell<i64> {
        fn get(&self, id: u32) -> Option<i64> {
            (id == V4L2_CID_FOCUS_AUTO).then(|| Cell::get(self))
        }

        fn set(&self, _: u32, value: i64) {
            Cell::set(self, value);
        }
    }

    #[test]
    fn the_focus_is_automatic_again_after_an_ending_and_after_a_crash() {
        let (folder, focus) = (tempfile::tempdir().unwrap(), Cell::new(1));
        let held = || {
            let mut holds = Holds::new(&focus, folder.path().join("note"));
            holds.hold();
            assert_eq!(Cell::get(&focus), 0);
            holds
        };
        drop(held());
        assert_eq!(Cell::get(&focus), 1);
        std::mem::forget(held());
        drop(held());
        assert_eq!(Cell::get(&focus), 1);
    }
}
