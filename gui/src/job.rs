use std::sync::mpsc::{self, Receiver};

use egui::Context;

/// Slow work on a thread of its own, which wakes the window when it is done.
pub struct Job<T>(Receiver<T>);

impl<T: Send + 'static> Job<T> {
    pub fn start(context: &Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let ((sender, receiver), context) = (mpsc::channel(), context.clone());
        std::thread::spawn(move || {
            sender.send(work()).ok();
            context.request_repaint();
        });
        Self(receiver)
    }

    /// The outcome of the job in `slot`, which is emptied, if it has finished.
    pub fn take_finished(slot: &mut Option<Self>) -> Option<T> {
        let outcome = slot.as_ref()?.0.try_recv().ok()?;
        *slot = None;
        Some(outcome)
    }
}
