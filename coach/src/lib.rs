//! An opponent for the table game, its hints and its reviews. No clock, threads or I/O.
//!
//! ```
//! use sonor_coach::{Hand, Level, Situation, advise};
//! use sonor_core::{Position, Ruleset};
//!
//! let situation = Situation::new(&Position::opening(&Ruleset::default()), Hand::Steady).ok_or("no turn")?;
//! assert_eq!(advise(&situation, Level::Medium, 7).steps.len(), 5);
//! # Ok::<(), &str>(())
//! ```

mod advice;
mod chase;
mod computer;
mod dice;
mod flight;
mod level;
mod plan;
mod playout;
mod reason;
mod review;
mod search;
mod situation;
mod steer;
mod telling;
mod turns;

pub use advice::{Advice, advise};
pub use computer::Computer;
pub use level::{Level, NoSuchLevel};
pub use reason::Reason;
pub use review::{HalfReview, Moment, Review};
pub use situation::{Hand, Situation};
pub use telling::{Colour, Name, Telling, Way};
pub use turns::Turn;

/// The margin that even a steady hand keeps from every limit, in diameters, so that rounding decides nothing.
const LEAST_CARE: f64 = 0.004;
