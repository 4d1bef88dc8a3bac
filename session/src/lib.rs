//! One running match, its record and its evidence.
//!
//! A [`Session`] drives frames through vision to the referee and stores what is ruled. The terminal calls it
//! directly, and the window through [`Live`], which runs it on a thread of its own.

mod board;
mod demo;
mod evidence;
mod game;
mod home;
mod lenses;
mod live;
mod rulebook;
mod scenes;
mod session;
mod settings;
mod store;
mod watcher;
mod wording;

pub use board::{Board, Placement};
pub use demo::Demo;
pub use evidence::{Evidence, Picture};
pub use game::{Match, Medium, Setup};
pub use home::Home;
pub use lenses::{LensError, Lenses};
pub use live::{Command, Live, Opener, Signal, View};
pub use rulebook::{Rulebook, RulebookError};
pub use session::{Progress, Session};
pub use settings::{Settings, SettingsFile, SettingsProblem, Theme};
pub use sonor_report::clock;
pub use store::{MatchId, PlayerRecord, Store, StoreError, Summary};
pub use watcher::{Shot, Sight};
pub use wording::{describe_camera, describe_trouble};
