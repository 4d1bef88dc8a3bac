use std::io;
use std::path::PathBuf;

use sonor_camera::CameraError;
use sonor_core::Refusal;
use sonor_report::{NotARecord, Words};

use crate::{
    Backup, LensError, MatchId, Obstruction, RulebookError, SettingsFile, SettingsProblem, Store, StoreError,
    describe_camera,
};

/// Something that the players should be told, other than a ruling. Also why something that they asked for isn't done.
///
/// Those about the files that people edit arise beside the screens, and are never sent anywhere.
#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub enum Notice {
    /// The settings can't all be read, or saved.
    #[serde(skip)]
    Settings(SettingsFile, SettingsProblem),
    /// House rules can't be read or saved.
    #[serde(skip)]
    Rules(RulebookError),
    /// Other rules were saved by this name, and are gone.
    RulesReplaced(String),
    /// A lens can't be read.
    #[serde(skip)]
    Lens(LensError),
    /// The lens was measured on pictures of another shape.
    LensUnused,
    /// Corrections of a photograph are changing what the camera sees.
    Recalls,
    /// The history, or one match in it, can't be read or written.
    Store(StoreError),
    /// The browser keeps nothing, as in a private window.
    NoStorage,
    /// So many rulings of the match are in no history.
    Unsaved(usize),
    /// This video is in the history with the players' own decisions, which a fresh refereeing doesn't replace.
    KeptEarlier(MatchId),
    /// Old pictures will soon have to go.
    PicturesNearlyFull,
    /// Some have.
    PicturesDropped,
    /// There are no pictures.
    Camera(CameraError),
    /// The referee hasn't been able to follow for some seconds.
    Obstructed(Obstruction),
    /// The video stops short.
    EndedEarly,
    /// The picture shows the floor game, and not the table game that was chosen.
    FloorGame {
        /// Whether its rules now hold. They don't where the user stated others.
        switched: bool,
    },
    /// The referee can't apply a decision.
    Refused(Refusal),
    /// A decision at an earlier moment of a video would undo the players' later ones.
    LaterDecisions,
    /// A player tried to step, pass or take a hint for the computer.
    ComputersOwn,
    /// Both sides were given this name.
    SameName(String),
    /// There is no match at all.
    NoMatches,
    /// The last match is finished. These earlier ones aren't.
    NothingToResume(Vec<MatchId>),
    /// This match is finished, or a demo.
    NotResumable(MatchId),
    /// The file that was to be written is a history, or one of Sonor's own.
    OwnFile(PathBuf),
    /// It can't be written.
    #[serde(skip)]
    CannotWrite(PathBuf, io::Error),
    /// The file that was to be imported can't be read.
    CannotRead(PathBuf, String),
    /// It is larger than [`Backup::MOST_BYTES`].
    ImportTooLarge,
    /// It gives no matches.
    Import(NotARecord),
    /// The history couldn't take them.
    NotImported(StoreError),
}

impl Notice {
    /// What is the matter, and what to do about it.
    pub fn describe(&self, words: &Words) -> String {
        let about = |key, name: &dyn std::fmt::Display| words.with(key, &[("name", name.to_string().into())]);
        match self {
            Self::Settings(file, problem) => file.describe(problem, words),
            Self::Rules(error) => error.describe(words),
            Self::RulesReplaced(name) => about("rules-replaced", name),
            Self::Lens(error) => error.describe(words),
            Self::LensUnused => words.get("lens-other-shape"),
            Self::Recalls => words.get("match-recalls"),
            Self::Store(error) => error.describe(words),
            Self::NoStorage => words.get("store-none"),
            Self::Unsaved(count) => words.with("match-unsaved", &[("count", (*count).into())]),
            Self::KeptEarlier(id) => about("video-kept-earlier", id),
            Self::PicturesNearlyFull => about("pictures-nearly-full", &Store::PICTURE_MEGABYTES),
            Self::PicturesDropped => about("pictures-dropped", &Store::PICTURE_MEGABYTES),
            Self::Camera(error) => describe_camera(error, words),
            Self::Obstructed(obstruction) => obstruction.describe(words),
            Self::EndedEarly => words.get("video-ended-early"),
            Self::FloorGame { switched: true } => words.get("floor-game-recognised"),
            Self::FloorGame { switched: false } => words.get("floor-game-suspected"),
            Self::Refused(refusal) => words.refusal(*refusal),
            Self::LaterDecisions => words.get("video-later-decisions"),
            Self::ComputersOwn => words.get("computer-its-own"),
            Self::SameName(name) => about("same-name", name),
            Self::NoMatches => words.get("history-empty"),
            Self::NothingToResume(earlier) if earlier.is_empty() => words.get("cli-nothing-to-resume"),
            Self::NothingToResume(earlier) => {
                about("resume-earlier", &earlier.iter().map(MatchId::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::NotResumable(id) => about("resume-finished", id),
            Self::OwnFile(path) => about("own-file", &path.display()),
            Self::CannotWrite(path, error) => words.cannot_write(path, error),
            Self::CannotRead(path, error) => words
                .with("cannot-read", &[("path", path.display().to_string().into()), ("detail", error.clone().into())]),
            Self::ImportTooLarge => about("import-too-large", &(Backup::MOST_BYTES >> 20)),
            Self::Import(NotARecord::Other) => words.get("import-other"),
            Self::Import(NotARecord::Damaged) => words.get("import-damaged"),
            Self::Import(NotARecord::Newer) => words.get("import-newer"),
            Self::NotImported(error) => format!("{} {}", words.get("import-failed"), error.describe(words)),
        }
    }

    /// Whether it is only the answer to what the players have just tried, and needn't stay in view.
    pub fn is_passing(&self) -> bool {
        matches!(self, Self::Refused(_) | Self::LaterDecisions | Self::ComputersOwn)
    }
}

impl From<StoreError> for Notice {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

impl From<Refusal> for Notice {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<NotARecord> for Notice {
    fn from(why: NotARecord) -> Self {
        Self::Import(why)
    }
}
