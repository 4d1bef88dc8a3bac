//! Runs the built program in a home of its own.

use std::path::Path;
use std::process::Command;

/// The program, with no display, English as its language, and its settings and matches under `home`.
pub fn sonor(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sonor"));
    command.env("SONOR_HOME", home).env("LC_ALL", "en_US.UTF-8");
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "LANGUAGE"] {
        command.env_remove(name);
    }
    command
}
