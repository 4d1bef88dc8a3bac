//! Keeping a webcam's frames coming, whatever its driver does.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::steady::Steadier;
use super::{Device, raw};
use crate::desktop::live::{Live, RETRY, Slot};
use crate::desktop::pace::Pace;
use crate::{CameraError, Cause};

/// How long a camera may send nothing of use before it is opened afresh. Some take five seconds to start.
const WATCHDOG: Duration = Duration::from_secs(8);

type Connect = dyn Fn() -> Result<Box<dyn Device>, Cause> + Send + Sync;

/// Captures from what `connect` opens, and opens it again whenever it fails.
pub fn start(name: String, connect: impl Fn() -> Result<Box<dyn Device>, Cause> + Send + Sync + 'static) -> Live {
    let connect: Arc<Connect> = Arc::new(connect);
    Live::start(CameraError::new(Cause::CameraSilent, &name), move |slot| {
        let mut hung = false;
        while slot.is_open() {
            let cause = attempt(slot, &connect);
            // A thread of ours that hangs in the driver still has the camera: no other program is to blame.
            hung = cause == Cause::CameraSilent || (hung && cause == Cause::CameraBusy);
            slot.interrupt(CameraError::new(if hung { Cause::CameraSilent } else { cause }, &name));
            slot.rest(RETRY);
        }
    })
}

/// Captures until that fails, on a thread that can be left behind, since a driver's calls may hang or panic.
fn attempt(slot: &Arc<Slot>, connect: &Arc<Connect>) -> Cause {
    let (began, abandoned) = (Instant::now(), Arc::new(AtomicBool::new(false)));
    let (finish, finished) = mpsc::channel();
    let shared = (Arc::clone(slot), Arc::clone(connect), Arc::clone(&abandoned));
    thread::spawn(move || {
        let (slot, connect, abandoned) = shared;
        let outcome = connect().and_then(|mut device| capture(device.as_mut(), &slot, &abandoned));
        finish.send(outcome).ok();
    });
    loop {
        match finished.recv_timeout(RETRY) {
            Ok(Err(cause)) => return cause,
            Err(mpsc::RecvTimeoutError::Timeout)
                if began.elapsed() < WATCHDOG || slot.silence().is_some_and(|silence| silence < WATCHDOG) => {}
            _ => {
                abandoned.store(true, Ordering::Relaxed);
                return Cause::CameraSilent;
            }
        }
    }
}

fn capture(device: &mut dyn Device, slot: &Slot, abandoned: &AtomicBool) -> Result<(), Cause> {
    let (mut pace, mut steadier, mut held) = (Pace::default(), Steadier::default(), false);
    let mode = device.mode();
    while slot.is_open() && !abandoned.load(Ordering::Relaxed) {
        let bytes = device.read()?;
        let Some(image) = pace.take(|| slot.now(), || raw::decode(mode, &bytes)) else { continue };
        if steadier.wants_hold(&image, slot.now()) != held {
            held = !held;
            device.hold(held);
        }
        slot.put(image);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::borrow::Cow;
    use std::sync::Mutex;

    use super::*;
    use crate::desktop::webcam::{Encoding, Mode};
    use crate::{Feed, Source};

    #[derive(Clone, Copy, PartialEq)]
    enum Act {
        Shows(u8),
        Unplugged,
        Panics,
        Hangs,
    }

    /// A camera whose every other frame is cut short.
    struct Scripted {
        act: Arc<Mutex<Act>>,
        damaged: bool,
    }

    impl Device for Scripted {
        fn mode(&self) -> Mode {
            Mode { encoding: Encoding::Rgb, width: 16, height: 16, interval: (1, 30) }
        }

        fn read(&mut self) -> Result<Cow<'_, [u8]>, Cause> {
            thread::sleep(Duration::from_millis(40));
            self.damaged = !self.damaged;
            let act = *self.act.lock().unwrap();
            match act {
                Act::Shows(grey) => Ok(vec![grey; if self.damaged { 99 } else { 16 * 16 * 3 }].into()),
                Act::Unplugged => Err(Cause::CameraUnplugged),
                Act::Panics => panic!("a driver's own panic, acted out"),
                Act::Hangs => loop {
                    thread::park();
                },
            }
        }
    }

    #[test]
    fn a_camera_comes_back_after_a_pulled_cable_a_panic_and_a_hang() {
        let act = Arc::new(Mutex::new(Act::Shows(0)));
        let script = Arc::clone(&act);
        let connect = move || Ok(Box::new(Scripted { act: Arc::clone(&script), damaged: false }) as Box<dyn Device>);
        let mut camera = start("Webcam".into(), connect).once_working().unwrap();
        let mishaps = [Act::Unplugged, Act::Shows(1), Act::Panics, Act::Shows(2), Act::Hangs, Act::Shows(3)];
        for next in mishaps {
            *act.lock().unwrap() = next;
            let seen = (0..600).any(|_| match (camera.poll().unwrap(), next) {
                (Feed::Frame(frame), Act::Shows(grey)) => frame.image[(0, 0)][0] == grey,
                (Feed::Interrupted(why), Act::Unplugged) => why.cause() == Cause::CameraUnplugged,
                (Feed::Interrupted(why), Act::Panics | Act::Hangs) => why.cause() == Cause::CameraSilent,
                _ => false,
            });
            assert!(seen);
        }
    }

    #[test]
    fn a_busy_camera_fails_to_open() {
        let error = start("Webcam".into(), || Err(Cause::CameraBusy)).once_working().err();
        assert_eq!(error, Some(CameraError::new(Cause::CameraBusy, "Webcam")));
    }
}
