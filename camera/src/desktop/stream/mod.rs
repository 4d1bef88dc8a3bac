//! Network cameras: MJPEG over HTTP here, and the rest through FFmpeg.

mod address;
pub mod http;
pub mod login;

use std::time::Duration;

pub use self::address::StreamAddress;
use crate::desktop::live::{Live, RETRY, Slot};
use crate::desktop::pace::Pace;
use crate::{CameraError, Cause};

/// How long a camera may take to answer, or fall silent for, before it is called again.
const PATIENCE: Duration = Duration::from_secs(5);
/// The pause after a refused password. Cameras lock an account that is tried too often.
const REFUSED_RETRY: Duration = Duration::from_secs(30);

/// Connects to the camera, and again whenever it is lost.
pub fn open(address: &StreamAddress) -> Result<Live, CameraError> {
    let address = address.clone();
    Live::start(CameraError::new(Cause::StreamLost, &address), move |slot| {
        let mut pace = Pace::default();
        while slot.is_open() {
            let played = match address.url.scheme() {
                "http" => http::play(&address, slot, &mut pace),
                _ => play_with_ffmpeg(&address, slot, &mut pace),
            };
            let (cause, pause) = match played {
                Ok(()) => continue,
                Err(Cause::StreamPassword) => (Cause::StreamPassword, REFUSED_RETRY),
                Err(_) if slot.silence().is_some() => (Cause::StreamLost, RETRY),
                Err(cause) => (cause, RETRY),
            };
            slot.interrupt(CameraError::new(cause, &address));
            slot.rest(pause);
        }
    })
    .once_working()
}

#[cfg(feature = "ffmpeg")]
fn play_with_ffmpeg(address: &StreamAddress, slot: &Slot, pace: &mut Pace) -> Result<(), Cause> {
    let mut decoder =
        crate::desktop::video::Decoder::stream(address.url.as_str(), PATIENCE).ok_or(Cause::StreamUnplayable)?;
    while slot.is_open() {
        if !decoder.advance() {
            return Err(Cause::StreamUnplayable);
        }
        if let Some(image) = pace.take(|| slot.now(), || decoder.picture(None)) {
            slot.put(image);
        }
    }
    Ok(())
}

#[cfg(not(feature = "ffmpeg"))]
fn play_with_ffmpeg(_: &StreamAddress, _: &Slot, _: &mut Pace) -> Result<(), Cause> {
    Err(Cause::NeedsOpencv)
}
