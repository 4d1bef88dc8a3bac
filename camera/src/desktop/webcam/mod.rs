//! Webcams.

mod capture;
#[cfg(target_os = "linux")]
mod holds;
#[cfg(target_os = "linux")]
mod linux;
mod mode;
#[cfg(not(target_os = "linux"))]
mod portable;
pub mod raw;
mod steady;
mod trials;

use std::borrow::Cow;

#[cfg(target_os = "linux")]
use self::linux as platform;
pub use self::mode::Mode;
#[cfg(not(target_os = "linux"))]
use self::portable as platform;
use self::trials::Trials;
pub use crate::Encoding;
use crate::desktop::live::Live;
use crate::{CameraError, Cause};

/// Whether a camera may be opened just to show what it sees. On macOS one that `nokhwa` misjudges ends the program.
pub const MAY_OPEN_UNASKED: bool = !cfg!(target_os = "macos");

/// A webcam that is plugged in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WebcamInfo {
    /// What to remember it by. Unlike its number, this outlasts a restart and other cameras coming and going.
    pub id: String,
    /// What it calls itself.
    pub name: String,
    /// The system's number for it at present.
    pub number: u32,
}

impl WebcamInfo {
    /// A camera that `mark`, its serial number or its socket, tells from others of the same name.
    fn new(name: &str, mark: &str, number: u32) -> Self {
        Self { id: format!("{name}@{mark}"), name: name.to_owned(), number }
    }

    /// The formats that Sonor can use, in words, with the one that it tries first in front.
    pub fn formats(&self) -> Result<Vec<String>, CameraError> {
        let modes = platform::modes(self.number).map_err(|cause| CameraError::new(cause, &self.name))?;
        Ok(modes.iter().map(Mode::to_string).collect())
    }
}

/// A webcam that is streaming.
trait Device {
    /// What its frames claim to be.
    fn mode(&self) -> Mode;
    /// The next frame's bytes. This may never return.
    fn read(&mut self) -> Result<Cow<'_, [u8]>, Cause>;
    /// Holds focus and exposure where they are, or puts them back as they were found, where the system allows that.
    fn hold(&mut self, _held: bool) {}
}

/// The colour cameras that are plugged in. Metadata, output and infrared nodes are left out.
pub fn webcams() -> Result<Vec<WebcamInfo>, CameraError> {
    let mut cameras = platform::list().map_err(|cause| CameraError::new(cause, "the camera"))?;
    cameras.sort_by_key(|camera| camera.number);
    for later in 1..cameras.len() {
        while cameras[..later].iter().any(|earlier| earlier.id == cameras[later].id) {
            cameras[later].id.push('+');
        }
    }
    Ok(cameras)
}

/// Opens the camera that `wanted` names, and gets it back whenever it goes away.
pub fn open(wanted: &str) -> Result<Live, CameraError> {
    let at_first = webcams()?;
    let cause = if wanted.is_empty() { Cause::NoCamera } else { Cause::CameraUnknown };
    let chosen = choose(&at_first, wanted).ok_or_else(|| CameraError::new(cause, name_in(wanted)))?.clone();
    let trials = Trials::default();
    capture::start(chosen.name.clone(), move || {
        let now = webcams().map_err(|error| error.cause())?;
        let number = find_again(&chosen, &at_first, &now).ok_or(Cause::CameraUnplugged)?.number;
        trials.first_that_works(platform::modes(number)?, |mode| platform::start(number, mode))
    })
    .once_working()
}

fn name_in(id: &str) -> &str {
    id.split_once('@').map_or(id, |(name, _)| name)
}

fn choose<'a>(cameras: &'a [WebcamInfo], wanted: &str) -> Option<&'a WebcamInfo> {
    let find = |fits: &dyn Fn(&WebcamInfo) -> bool| cameras.iter().find(|camera| fits(camera));
    if let Ok(number) = wanted.parse::<u8>() {
        return find(&|camera| camera.number == u32::from(number));
    }
    find(&|camera| camera.id == wanted)
        .or_else(|| find(&|camera| camera.name == name_in(wanted)))
        .or_else(|| find(&|camera| camera.name.to_lowercase().contains(&wanted.to_lowercase())))
}

/// The chosen camera, in its old socket or another. A twin that was there all along is not it.
fn find_again<'a>(chosen: &WebcamInfo, at_first: &[WebcamInfo], now: &'a [WebcamInfo]) -> Option<&'a WebcamInfo> {
    let moved = |camera: &&WebcamInfo| camera.name == chosen.name && at_first.iter().all(|old| old.id != camera.id);
    now.iter().find(|camera| camera.id == chosen.id).or_else(|| now.iter().find(moved))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cameras(list: &[(&str, &str, u32)]) -> Vec<WebcamInfo> {
        list.iter().map(|&(name, socket, number)| WebcamInfo::new(name, socket, number)).collect()
    }

    #[test]
    fn a_camera_is_chosen_by_identity_number_or_name() {
        let all = cameras(&[("Built-in", "usb-1", 0), ("HD C270", "usb-2", 2), ("HD C270", "usb-3", 4)]);
        let cases = [("", 0), ("4", 4), ("c270", 2), ("HD C270@usb-3", 4), ("HD C270@usb-9", 2)];
        for (wanted, number) in cases {
            assert_eq!(choose(&all, wanted).map(|camera| camera.number), Some(number), "{wanted}");
        }
        assert_eq!([choose(&all, "7"), choose(&all, "Other@usb-1")], [None, None]);
    }

    #[test]
    fn a_replugged_camera_is_found_and_its_twin_is_not_taken_for_it() {
        let at_first = cameras(&[("C270", "usb-2", 0), ("C270", "usb-3", 2)]);
        let again = |now: &[_]| find_again(&at_first[0], &at_first, &cameras(now)).map(|camera| camera.number);
        assert_eq!(again(&[("C270", "usb-3", 2)]), None);
        assert_eq!(again(&[("C270", "usb-3", 2), ("C270", "usb-2", 6)]), Some(6));
        assert_eq!(again(&[("C270", "usb-3", 2), ("C270", "usb-5", 4)]), Some(4));
    }
}
