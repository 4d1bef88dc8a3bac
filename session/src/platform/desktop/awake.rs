use std::sync::mpsc::{self, Sender};

/// Keeps the computer and its screen on for as long as it lives. Where the system can't do that, nothing happens.
pub struct Awake {
    _until_dropped: Sender<()>,
}

impl Awake {
    /// Asks on a thread of its own, since the desktop may be slow to answer.
    pub fn begin() -> Self {
        let (sender, dropped) = mpsc::channel();
        std::thread::spawn(move || {
            // Apart, since a computer without a desktop has only the second.
            let _held = [(true, false), (false, true)].map(|(display, idle)| {
                keepawake::Builder::default().display(display).idle(idle).app_name("Sonor").reason("A match").create()
            });
            dropped.recv().ok();
        });
        Self { _until_dropped: sender }
    }
}
