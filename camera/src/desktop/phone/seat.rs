//! The one place for a camera, and the limits on what it sends.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::PhoneLink;
use crate::desktop::jpeg;
use crate::desktop::live::{Slot, lock};
use crate::desktop::pace::Pace;

/// Bytes in a frame, at most. The page's are a tenth of it.
pub const MOST_FRAME_BYTES: usize = 4 << 20;
/// How long a phone keeps its place without sending a picture.
pub const LEASE: Duration = Duration::from_secs(5);

/// Why a frame was not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// Another phone is the camera.
    Taken,
    /// It is no picture.
    Rubbish,
}

/// Lets one phone at a time fill the slot.
pub struct Seat {
    link: PhoneLink,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The phone whose picture came last, and when.
    holder: Option<(String, Instant)>,
    pace: Pace,
}

impl Seat {
    pub fn new(link: PhoneLink) -> Self {
        Self { link, state: Mutex::default() }
    }

    /// Takes a frame from `phone`, and answers with what it is to show.
    ///
    /// The page sends its next frame when it has the answer. So holding that back limits the rate, and a slow link or
    /// a slow computer gets fewer frames and never older ones.
    pub fn offer(&self, phone: &str, bytes: &[u8], slot: &Slot) -> Result<String, Refusal> {
        let mut state = lock(&self.state);
        if state.holder.as_ref().is_some_and(|(holder, heard)| holder != phone && heard.elapsed() < LEASE) {
            return Err(Refusal::Taken);
        }
        slot.rest(Duration::from_secs_f64(state.pace.wait(slot.now())));
        state.pace.admits(slot.now());
        slot.put(jpeg::decode_frame(bytes).ok_or(Refusal::Rubbish)?);
        state.holder = Some((phone.to_owned(), Instant::now()));
        Ok(self.link.shown())
    }
}
