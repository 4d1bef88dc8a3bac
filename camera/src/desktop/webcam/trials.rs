//! Finding a mode that a camera really gives. It may list one that its cable can't carry.

use std::sync::Mutex;

use super::{Device, Mode};
use crate::Cause;
use crate::desktop::live::lock;

/// Modes that are tried in one go.
const MOST_TRIED: usize = 12;

/// The modes that gave no frame. It outlasts an attempt, since that may hang and be left behind.
#[derive(Default)]
pub struct Trials(Mutex<Vec<Mode>>);

impl Trials {
    /// Starts the best of `modes` from which a frame comes.
    pub fn first_that_works(
        &self,
        modes: Vec<Mode>,
        start: impl Fn(Mode) -> Result<Box<dyn Device>, Cause>,
    ) -> Result<Box<dyn Device>, Cause> {
        if modes.is_empty() {
            return Err(Cause::CameraNoMode);
        }
        let mut failed = lock(&self.0);
        if modes.iter().all(|mode| failed.contains(mode)) {
            failed.clear();
        }
        let untried: Vec<Mode> = modes.into_iter().filter(|mode| !failed.contains(mode)).take(MOST_TRIED).collect();
        drop(failed);
        for mode in untried {
            lock(&self.0).push(mode);
            // Streaming begins only at the first read.
            let outcome = start(mode).and_then(|mut device| device.read().map(drop).map(|()| device));
            if !matches!(outcome, Err(Cause::CameraUnusable | Cause::CameraSilent)) {
                lock(&self.0).retain(|failed| *failed != mode);
                return outcome;
            }
        }
        Err(Cause::CameraUnusable)
    }
}

#[cfg(test)]
mod tests {
    use std::borrow::Cow;

    use super::*;
    use crate::desktop::webcam::Encoding;

    /// Starts in any mode, on a cable that carries no more than 720 rows.
    struct Starved(Mode);

    impl Device for Starved {
        fn mode(&self) -> Mode {
            self.0
        }

        fn read(&mut self) -> Result<Cow<'_, [u8]>, Cause> {
            if self.0.height > 720 { Err(Cause::CameraSilent) } else { Ok(Vec::new().into()) }
        }
    }

    #[test]
    fn a_mode_that_starts_and_gives_no_frame_is_passed_over() {
        let modes =
            [1080, 720, 480].map(|height| Mode { encoding: Encoding::Yuyv, width: 1280, height, interval: (1, 30) });
        let trials = Trials::default();
        let height = |modes: &[Mode], busy: bool| {
            let start =
                |mode| if busy { Err(Cause::CameraBusy) } else { Ok(Box::new(Starved(mode)) as Box<dyn Device>) };
            trials.first_that_works(modes.into(), start).map(|device| device.mode().height)
        };
        assert_eq!(height(&modes, true), Err(Cause::CameraBusy));
        assert_eq!([height(&modes, false), height(&modes, false)], [Ok(720); 2]);
        assert_eq!(height(&modes[..1], false), Err(Cause::CameraUnusable));
        assert_eq!(height(&[], false), Err(Cause::CameraNoMode));
    }
}
