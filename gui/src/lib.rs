//! The screens, in a window or on a page. They show and ask; they never rule.

mod app;
mod caller;
mod coaching;
mod cue;
mod draw;
mod host;
mod look;
mod notices;
mod parts;
mod screens;
mod shell;
mod table;

pub use app::{App, Launch};
pub use host::*;
