use sonor_camera::{CameraError, Origin, Source, WebcamInfo};

/// The computer's cameras and loudspeaker, behind a seam so that tests can stand in for them.
pub trait Devices: Send + Sync {
    /// The webcams that are connected.
    fn webcams(&self) -> Result<Vec<WebcamInfo>, CameraError>;

    /// Opens a source, which may take seconds.
    fn open(&self, origin: &Origin) -> Result<Box<dyn Source>, CameraError>;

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

    fn has_desktop(&self) -> bool {
        true
    }
}
