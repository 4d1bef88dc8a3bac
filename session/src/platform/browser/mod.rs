//! A page and its worker, each running this program. The worker has the history, the referee and the coach.

mod backstage;
mod feed;
mod files;
mod wire;
mod worker;

pub(crate) use backstage::Tether;
pub use backstage::{Backstage, hear_from_worker};
pub use feed::Opener;
pub(crate) use files::{
    Claim, exists, film, make_way_for_history, names_in, read_imported, read_photo, read_small_file, remove_file,
    rename, write_own,
};
pub(crate) use wire::pack;
pub use worker::Worker;

/// A backup is made in memory, of which a phone has little.
pub(crate) const PICTURE_MEGABYTES: i64 = 60;
pub(crate) const MOST_IMPORTED_BYTES: u64 = 400 << 20;
/// A lens that comes in a backup is some other camera's.
pub(crate) const MEASURES_LENSES: bool = false;
