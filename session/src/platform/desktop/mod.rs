//! Files on a disk, and threads.

mod awake;
mod backstage;
mod closing;
mod files;
mod home;

pub(crate) use std::fs::{remove_file, rename};

pub use awake::Awake;
pub(crate) use backstage::Tether;
pub use backstage::{Backstage, Opener};
pub use closing::Closing;
pub(crate) use files::{
    Claim, exists, film, make_way_for_history, names_in, read_imported, read_small_file, write_own,
};
pub(crate) use sonor_camera::read_photo;

pub(crate) const PICTURE_MEGABYTES: i64 = 300;
pub(crate) const MOST_IMPORTED_BYTES: u64 = 1 << 30;
pub(crate) const MEASURES_LENSES: bool = true;
