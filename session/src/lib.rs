//! The application behind every face: matches, their record and their evidence, settings and notices.
//!
//! An [`Application`] begins, resumes and amends matches, and backs them up. A [`Session`] drives frames through vision
//! to the referee and stores what is ruled. The terminal calls it directly, and the window through [`Live`], which runs
//! it on a thread of its own. A [`Photo`] settles a dispute from one picture.

mod application;
mod awake;
mod board;
mod demo;
mod evidence;
mod files;
mod film;
mod game;
mod guidance;
mod home;
mod known_set;
mod lenses;
mod live;
mod names;
mod notice;
mod obstruction;
mod photo;
mod recognise;
mod rulebook;
mod scenes;
mod session;
mod settings;
mod store;
mod watcher;
mod wording;

pub use application::Application;
pub use awake::Awake;
pub use board::{Board, Placement};
pub use demo::Demo;
pub use evidence::{Evidence, Picture};
pub use film::Film;
pub use game::{Match, Medium, Setup};
pub use guidance::Guidance;
pub use home::Home;
pub use known_set::KnownSet;
pub use lenses::{LensError, Lenses};
pub use live::{Command, Live, News, Opener, Signal, View};
pub use names::check_names;
pub use notice::Notice;
pub use obstruction::Obstruction;
pub use photo::{Cause, Correction, Judged, Photo, Warning};
pub use rulebook::{Rulebook, RulebookError};
pub use session::{Progress, Session};
pub use settings::{Settings, SettingsFile, SettingsProblem, Theme};
pub use sonor_coach::Computer;
pub use sonor_report::clock;
pub use store::{Backup, KeptFile, Listing, MatchId, Merged, PlayerRecord, Store, StoreError, Summary};
pub use watcher::{Shot, Sight};
pub use wording::{describe_camera, describe_trouble};
