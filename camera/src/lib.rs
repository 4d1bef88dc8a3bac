//! Where frames come from: a webcam, a video, a photograph, a network camera or a phone.
//!
//! On a desktop an `Origin` says which, and opens a [`Source`] that is polled for [`Frame`]s.

#[cfg(not(target_family = "wasm"))]
mod desktop;
mod encoding;
mod error;
mod phone_link;
mod source;

#[cfg(not(target_family = "wasm"))]
pub use desktop::*;
pub use encoding::{Encoding, Layout};
pub use error::{CameraError, Cause};
pub use phone_link::PhoneLink;
pub use source::{Feed, Frame, Source};
