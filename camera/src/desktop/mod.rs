//! The sources that a desktop has. A browser films and decodes for itself.

mod container;
mod deadline;
mod head;
#[cfg(feature = "heic")]
mod heif;
mod jpeg;
mod live;
mod origin;
mod pace;
mod phone;
mod photo;
mod pixels;
mod stream;
#[cfg(feature = "ffmpeg")]
mod video;
mod webcam;

#[doc(hidden)]
pub mod fuzz;

pub use origin::{Origin, may_hold_password};
pub use phone::{PageWords, PhoneOptions, warning_picture};
pub use photo::{is_photo, read_photo};
pub use stream::StreamAddress;
pub use webcam::{MAY_OPEN_UNASKED, WebcamInfo, webcams};

impl crate::CameraError {
    pub(crate) fn reading(path: &std::path::Path, error: &std::io::Error) -> Self {
        use std::io;

        use crate::Cause;

        if may_hold_password(&path.to_string_lossy()) {
            return Self::new(Cause::AddressNotFile, "");
        }
        let cause = match error.kind() {
            _ if path.is_dir() => Cause::FileIsFolder,
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Cause::FileMissing,
            io::ErrorKind::PermissionDenied => Cause::FileForbidden,
            _ => Cause::FileUnreadable,
        };
        Self::new(cause, path.display())
    }
}
