//! A seeded, drawn table and its players, for the demo, the tests and the benchmarks.
//!
//! A [`Still`] is one photograph and a [`Match`] a whole video. Each knows its truth, which the benchmarks compare with
//! what the referee makes of the pixels. The players keep their own score: nothing here asks the referee.
//!
//! ```
//! use sonor_sim::{Match, Plan};
//!
//! let game = Match::new(&Plan { picture: (320, 180), ..Plan::short(1) });
//! let (picture, time) = game.frames().next().unwrap();
//! assert_eq!((picture.width(), time), (320, 0.0));
//! ```

mod call;
mod dice;
mod draw;
mod game;
mod handmade;
mod plan;
mod play;
mod scene;
mod still;

pub use call::{Call, Said};
pub use game::{Frames, Match};
pub use handmade::Quirk;
pub use plan::{Habit, Mishap, Plan};
pub use play::Hands;
pub use scene::{Tier, Unrest};
pub use still::{Still, TruePiece};
