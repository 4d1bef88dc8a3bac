use std::net::SocketAddr;

use sonor_camera::{CameraError, Origin, PhoneOptions, Source, WebcamInfo};

use super::Chosen;

/// The computer's cameras, network, file chooser and loudspeaker, behind a seam so that tests can stand in for them.
pub trait Devices: Send + Sync {
    /// The webcams that are connected.
    fn webcams(&self) -> Result<Vec<WebcamInfo>, CameraError>;

    /// Opens a source, which may take seconds.
    fn open(&self, origin: &Origin) -> Result<Box<dyn Source>, CameraError>;

    /// Whether a webcam may be opened before it is chosen, to show what it sees.
    fn may_preview(&self) -> bool {
        sonor_camera::MAY_OPEN_UNASKED
    }

    /// Where a phone might reach this computer, the likeliest first.
    fn addresses(&self) -> Vec<SocketAddr>;

    /// Asks the user for a file. What it gives waits for the answer.
    fn choose_file(&self, title: &str) -> Box<dyn FnOnce() -> Chosen + Send>;

    /// Whether to make sounds, speak and keep the screen awake.
    fn has_desktop(&self) -> bool;
}

pub(crate) struct Real;

impl Devices for Real {
    fn webcams(&self) -> Result<Vec<WebcamInfo>, CameraError> {
        sonor_camera::webcams()
    }

    fn open(&self, origin: &Origin) -> Result<Box<dyn Source>, CameraError> {
        origin.open()
    }

    fn addresses(&self) -> Vec<SocketAddr> {
        PhoneOptions::addresses()
    }

    fn choose_file(&self, title: &str) -> Box<dyn FnOnce() -> Chosen + Send> {
        super::files::choose_file(title)
    }

    fn has_desktop(&self) -> bool {
        true
    }
}
