//! Where frames come from: a webcam, a video, a photograph, a network camera or a phone.
//!
//! An [`Origin`] says which, and opens a [`Source`] that is polled for [`Frame`]s.

mod container;
mod deadline;
mod error;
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
mod source;
mod stream;
#[cfg(feature = "opencv")]
mod video;
mod webcam;

#[doc(hidden)]
pub mod fuzz;

pub use error::{CameraError, Cause};
pub use origin::{Origin, may_hold_password, restart_with_quiet_decoders};
pub use phone::{PageWords, PhoneLink, PhoneOptions, warning_picture};
pub use photo::{is_photo, read_photo};
pub use source::{Feed, Frame, Source};
pub use stream::StreamAddress;
pub use webcam::{MAY_OPEN_UNASKED, WebcamInfo, webcams};
