use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use egui::{Context, ViewportCommand};
use signal_hook::consts;

/// The signals that ask a program to end: Ctrl-C, a shutdown, and a terminal that is closed.
pub const ENDING_SIGNALS: &[c_int] = &[
    consts::SIGINT,
    consts::SIGTERM,
    #[cfg(unix)]
    consts::SIGHUP,
];
/// Between looks at whether one has come.
const PAUSE: Duration = Duration::from_millis(250);
/// How long closing may take. A window that is hidden may never hear that it should.
const PATIENCE: Duration = Duration::from_secs(5);

/// Closes the window in good order on such a signal, which gives a webcam its own focus and exposure back.
pub fn close_on_signal(context: Context) {
    let asked = Arc::new(AtomicBool::new(false));
    for &signal in ENDING_SIGNALS {
        // A second one ends it at once.
        signal_hook::flag::register_conditional_default(signal, asked.clone()).ok();
        signal_hook::flag::register(signal, asked.clone()).ok();
    }
    std::thread::spawn(move || {
        while !asked.load(Ordering::Relaxed) {
            std::thread::sleep(PAUSE);
        }
        context.send_viewport_cmd(ViewportCommand::Close);
        std::thread::sleep(PATIENCE);
        std::process::exit(2);
    });
}
