//! What only a desktop does for the window: sounds, speech, files, and being told to end.

mod caller;
mod ending;
mod files;
mod sound;
mod speech;

pub use caller::Caller;
pub use ending::{ENDING_SIGNALS, close_on_signal};
pub use files::{Chosen, choose_file, listing, open_in_desktop, save_backup, save_document};
pub use sonor_session::Awake;
