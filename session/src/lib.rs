//! One running match, its record and its evidence.

mod home;

pub use home::Home;
