//! What differs between a desktop and a browser: cameras, files, sound and staying awake. Both offer the same names.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

#[cfg(target_family = "wasm")]
pub use browser::*;
#[cfg(not(target_family = "wasm"))]
pub use desktop::*;

/// What came of choosing a camera.
pub(crate) enum Picked {
    Camera(Camera),
    /// The players will do without.
    Screen,
    Nothing,
}

/// What file to ask the user for.
#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    PhotoOrVideo,
    /// One that is taken now.
    NewPhoto,
    Backup,
}
