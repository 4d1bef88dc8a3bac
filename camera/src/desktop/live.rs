//! What all cameras share: a thread that captures, and a slot that holds its newest frame.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use image::RgbImage;

use crate::{CameraError, Feed, Frame, Source};

/// How long a poll waits for a frame.
const POLL_WAIT: Duration = Duration::from_millis(100);
/// How long without a frame before the players are told. A busy Wi-Fi pauses for a second or two.
const SILENCE: Duration = Duration::from_secs(3);
/// How long a camera may take over its first frame.
const FIRST_FRAME_WAIT: Duration = Duration::from_secs(20);
/// How long closing waits for the camera to be put back as it was. One that hangs is left behind.
const CLOSE_WAIT: Duration = Duration::from_secs(1);
/// The pause between attempts to get a camera back.
pub const RETRY: Duration = Duration::from_millis(500);

/// Locks `mutex`. What ours guard is whole at every moment, so another thread's panic does it no harm.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
struct State {
    newest: Option<Frame>,
    /// When the last frame came.
    heard: Option<Instant>,
    trouble: Option<CameraError>,
    closed: bool,
}

/// Where a capturing thread leaves its frames and its troubles.
pub struct Slot {
    began: Instant,
    state: Mutex<State>,
    changed: Condvar,
}

impl Slot {
    /// Seconds since the source was opened.
    pub fn now(&self) -> f64 {
        self.began.elapsed().as_secs_f64()
    }

    /// Leaves a frame in place of any that was not collected.
    pub fn put(&self, image: RgbImage) {
        self.change(|state| {
            state.newest = Some(Frame { image, time: self.now() });
            state.heard = Some(Instant::now());
            state.trouble = None;
        });
    }

    /// Says why no frames come. That holds until the next one, and an older frame is not left to hide it.
    pub fn interrupt(&self, trouble: CameraError) {
        self.change(|state| (state.newest, state.trouble) = (None, Some(trouble)));
    }

    /// How long ago the last frame came, if any has.
    pub fn silence(&self) -> Option<Duration> {
        lock(&self.state).heard.map(|heard| heard.elapsed())
    }

    /// Whether frames are still wanted.
    pub fn is_open(&self) -> bool {
        !lock(&self.state).closed
    }

    /// Waits for `pause`, or until the source is closed.
    pub fn rest(&self, pause: Duration) {
        drop(self.wait(pause, |state| state.closed));
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut lock(&self.state));
        self.changed.notify_all();
    }

    fn wait(&self, limit: Duration, until: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let waited = self.changed.wait_timeout_while(lock(&self.state), limit, |state| !until(state));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }
}

/// A source that is fed by a thread of its own.
pub struct Live {
    slot: Arc<Slot>,
    /// What to say when frames stop with no reason given.
    silent: CameraError,
    worker: JoinHandle<()>,
}

impl Live {
    /// Runs `capture`, which is to fill the slot for as long as that is open.
    pub fn start(silent: CameraError, capture: impl FnOnce(&Arc<Slot>) + Send + 'static) -> Self {
        let slot = Arc::new(Slot { began: Instant::now(), state: Mutex::default(), changed: Condvar::new() });
        let filled = Arc::clone(&slot);
        Self { slot, silent, worker: thread::spawn(move || capture(&filled)) }
    }

    /// Waits for the first frame, and fails where the first attempt does.
    pub fn once_working(self) -> Result<Self, CameraError> {
        let state = self.slot.wait(FIRST_FRAME_WAIT, |state| state.heard.is_some() || state.trouble.is_some());
        if state.heard.is_none() {
            return Err(state.trouble.clone().unwrap_or_else(|| self.silent.clone()));
        }
        drop(state);
        Ok(self)
    }
}

impl Source for Live {
    fn poll(&mut self) -> Result<Feed, CameraError> {
        let mut state = self.slot.wait(POLL_WAIT, |state| state.newest.is_some());
        Ok(match (state.newest.take(), &state.trouble) {
            (Some(frame), _) => Feed::Frame(frame),
            (None, Some(trouble)) => Feed::Interrupted(trouble.clone()),
            _ if state.heard.is_some_and(|heard| heard.elapsed() > SILENCE) => Feed::Interrupted(self.silent.clone()),
            _ => Feed::Pending,
        })
    }

    fn is_live(&self) -> bool {
        true
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.slot.change(|state| state.closed = true);
        let closed = Instant::now();
        while !self.worker.is_finished() && closed.elapsed() < CLOSE_WAIT {
            thread::sleep(CLOSE_WAIT / 100);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cause;

    #[test]
    fn only_the_newest_frame_is_kept_and_a_frame_ends_an_interruption() {
        let mut live = Live::start(CameraError::new(Cause::CameraSilent, "Webcam"), |_| {});
        assert!(matches!(live.poll(), Ok(Feed::Pending)));
        live.slot.put(RgbImage::new(9, 1));
        live.slot.interrupt(CameraError::new(Cause::CameraUnplugged, "Webcam"));
        assert!(matches!(live.poll(), Ok(Feed::Interrupted(why)) if why.cause() == Cause::CameraUnplugged));
        (1..=5).for_each(|width| live.slot.put(RgbImage::new(width, 1)));
        assert!(matches!(live.poll(), Ok(Feed::Frame(frame)) if frame.image.width() == 5));
        assert!(!matches!(live.poll(), Ok(Feed::Frame(_))));
        assert!(lock(&live.slot.state).trouble.is_none());
    }
}
