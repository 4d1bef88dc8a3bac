//! The application behind every face: matches, their record and their evidence, settings and notices.
//!
//! An [`Application`] has the settings and the rules, and its [`Records`] the matches. A [`Session`] drives frames
//! through vision to the referee and stores what is ruled. A [`Photo`] settles a dispute from one picture. The terminal
//! calls these directly. The screens go through the [`Backstage`], which runs [`Live`] matches and [`errand`]s on
//! threads, or in a browser's worker.

mod application;
mod board;
mod demo;
pub mod errand;
mod evidence;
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
mod opening;
mod overview;
mod photo;
mod pixels;
mod placement;
mod platform;
mod prompter;
mod recognise;
mod records;
mod rulebook;
mod scenes;
mod session;
mod settings;
mod store;
mod watcher;
mod wording;

pub use application::Application;
pub use board::Board;
pub use demo::Demo;
pub use errand::Job;
pub use evidence::{Evidence, Picture};
pub use film::Film;
pub use game::{Match, Medium, Setup};
pub use guidance::Guidance;
pub use home::Home;
pub use known_set::KnownSet;
pub use lenses::{LensError, Lenses};
pub use live::{Command, Live, News, Signal, View};
pub use names::check_names;
pub use notice::Notice;
pub use obstruction::Obstruction;
pub use opening::Opening;
pub use overview::Overview;
pub use photo::{Cause, Correction, Judged, Photo, Warning};
pub use placement::{Marks, Placement, Said};
pub use platform::*;
pub use prompter::Prompter;
pub use records::Records;
pub use rulebook::{Rulebook, RulebookError};
pub use session::{Progress, Session};
pub use settings::{Settings, SettingsFile, SettingsProblem, Theme};
pub use sonor_coach::Computer;
pub use sonor_report::clock;
pub use store::{Backup, KeptFile, Listing, MatchId, Merged, PlayerRecord, Store, StoreError, Summary};
pub use watcher::{Shot, Sight};
pub use wording::{describe_assumed_size, describe_camera, describe_trouble};
