//! What the window does besides drawing: sounds, speech, files, and keeping the screen awake.

mod awake;
mod caller;
mod files;
mod sound;
mod speech;

pub use awake::Awake;
pub use caller::Caller;
pub use files::{open_in_desktop, save_document};
