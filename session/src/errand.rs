//! Work that the screens ask for and don't wait for: all that is slow, and all that touches the history.
//!
//! An errand is plain data, so that it can go to another thread or to a browser's worker.

use std::path::PathBuf;
use std::sync::mpsc::Receiver;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use sonor_calibration::Trouble;
use sonor_camera::CameraError;
use sonor_coach::{Advice, Hand, Level, Review, Situation, advise};
use sonor_core::{Decision, Event, Field, Position, Ruleset, Side, Verdict};
use sonor_report::{Language, Words};

use crate::{
    Backup, Board, Correction, Film, KeptFile, Marks, Match, MatchId, Merged, Notice, Overview, Photo, Records,
    platform,
};

/// Something to be done backstage.
pub trait Errand: Into<Any> + Send + 'static {
    /// What comes of it.
    type Outcome: Serialize + DeserializeOwned + Send + 'static;

    /// Whether it is over too soon to be worth a thread.
    const IS_QUICK: bool;

    /// Does it.
    fn run(self, records: &Records) -> Self::Outcome;
}

/// An errand's outcome, once there is one.
pub struct Job<T>(pub(crate) Receiver<T>);

impl<T> Job<T> {
    /// The outcome of the job in `slot`, which is emptied, if it has finished.
    pub fn take_finished(slot: &mut Option<Self>) -> Option<T> {
        let outcome = slot.as_ref()?.0.try_recv().ok()?;
        *slot = None;
        Some(outcome)
    }
}

/// Keeps each errand's data, its outcome and its work together, and leaves none out of [`Any`].
macro_rules! errands {
    ($($(#[$doc:meta])* $name:ident($($field:ident: $kind:ty),*) -> $outcome:ty, quick: $quick:literal,
        |$records:pat_param| $work:expr;)*) => {
        $(
            $(#[$doc])*
            #[derive(Serialize, Deserialize)]
            pub struct $name($(pub $kind),*);

            impl Errand for $name {
                type Outcome = $outcome;
                const IS_QUICK: bool = $quick;

                fn run(self, $records: &Records) -> $outcome {
                    let Self($($field),*) = self;
                    $work
                }
            }

            impl From<$name> for Any {
                fn from(errand: $name) -> Self {
                    Self::$name(errand.into())
                }
            }
        )*

        /// One of all the errands.
        #[derive(Serialize, Deserialize)]
        pub enum Any {
            $($(#[$doc])* $name(Box<$name>),)*
        }

        #[cfg(target_family = "wasm")]
        impl Any {
            pub(crate) fn run_and_pack(self, records: &Records) -> Vec<u8> {
                match self { $(Self::$name(errand) => platform::pack(&errand.run(records)),)* }
            }
        }
    };
}

errands! {
    /// Lists the history.
    Survey() -> Overview, quick: true, |records| Overview::of(records);
    /// Fetches a stored match.
    Fetch(id: MatchId) -> Result<Match, Notice>, quick: true, |records| records.stored_match(Some(id));
    /// Fetches [one to go on with](Records::unfinished).
    FetchUnfinished(id: Option<MatchId>) -> Result<Match, Notice>, quick: true, |records| records.unfinished(id);
    /// Finds what a video is known by, and the match from its last showing.
    RecogniseVideo(path: PathBuf) -> (Option<Film>, Option<Match>), quick: true, |records| {
        let film = Records::film(&path);
        let earlier = film.as_ref().and_then(|film| records.last_match_in(film));
        (film, earlier)
    };
    /// Gives the players' word on a ruling of a stored match.
    Amend(id: MatchId, decision: Decision) -> Result<Match, Notice>, quick: true, |records| records.amend(id, &decision);
    /// Names its players.
    Rename(id: MatchId, names: [String; 2]) -> Result<Match, Notice>, quick: true, |records| records.rename(id, &names);
    /// Deletes it.
    Delete(id: MatchId) -> Result<(), Notice>, quick: true, |records| Ok(records.store()?.delete(id)?);
    /// Backs up the history with these files.
    BackUp(files: Vec<KeptFile>) -> Result<Backup, Notice>, quick: false, |records| records.backup(&files);
    /// Merges a file into the history.
    Import(path: PathBuf) -> Result<(Merged, Vec<KeptFile>), Notice>, quick: false, |records| records.import(&path);
    /// Writes a match's page, with or without its pictures.
    Export(game: Match, language: Language, with_pictures: bool) -> String, quick: false, |_| {
        let words = Words::new(language);
        game.record(&words, with_pictures).html(&words)
    };
    /// Finds where a match turned.
    ReviewMatch(rules: Ruleset, events: Vec<Event>) -> Review, quick: false, |_| Review::of(&rules, &events);
    /// Thinks what each side should play in a photograph.
    AdviseBoth(rules: Ruleset, field: Field, verdict: Verdict) -> Option<[Advice; 2]>, quick: false, |_| {
        let now = Situation::new(&Position::in_photo(&rules, &field, &verdict, Side::Fugitive).ok()?, Hand::Shaky)?;
        Some(Side::BOTH.map(|side| advise(&now.for_side(side), Level::Strong, 0)))
    };
    /// Reads a drawn table. A browser makes code fast only once it has run, and taking a photograph leaves time for that.
    Rehearse() -> (), quick: false, |_| {
        static ONCE: std::sync::Once = std::sync::Once::new();
        let picture = || sonor_sim::Still::new(1, sonor_sim::Tier::Plain, (640, 360)).picture.into();
        ONCE.call_once(|| drop(Photo::read(picture(), Ruleset::default(), Board::default())));
    };
    /// Reads the photograph in a file.
    ReadPhoto(path: PathBuf, rules: Ruleset, board: Board) -> Result<Photo, CameraError>, quick: false, |_| {
        Ok(Photo::read(platform::read_photo(&path)?.into(), rules, board))
    };
    /// Reads it again [as marked](Photo::mark).
    MarkPhoto(photo: Photo, marks: Option<Marks>) -> Result<Photo, CameraError>, quick: false, |_| {
        let mut photo = photo;
        photo.mark(marks);
        Ok(photo)
    };
    /// Reads it again by other rules.
    RejudgePhoto(photo: Photo, rules: Ruleset, has_printed_size: bool) -> Result<Photo, CameraError>, quick: false, |_| {
        let mut photo = photo;
        photo.judge_by(rules, has_printed_size);
        Ok(photo)
    };
    /// Reads it again [with nothing taught](Photo::forget_set).
    ForgetSet(photo: Photo) -> Result<Photo, CameraError>, quick: false, |_| {
        let mut photo = photo;
        photo.forget_set();
        Ok(photo)
    };
    /// Makes a correction that has to look at the picture. `None` if there is nothing to measure.
    CorrectPhoto(photo: Photo, correction: Correction) -> Option<Photo>, quick: true, |_| {
        let mut photo = photo;
        photo.correct(&correction).then_some(photo)
    };
    /// Takes back the last correction, which may be a marking of the board. There is always a photograph.
    UndoInPhoto(photo: Photo) -> Option<Photo>, quick: true, |_| {
        let mut photo = photo;
        photo.undo();
        Some(photo)
    };
    /// Draws its verdict, as a JPEG file.
    DrawPhoto(photo: Photo, language: Language) -> Result<ByteBuf, String>, quick: false, |_| {
        photo.jpeg(&Words::new(language)).map(ByteBuf::from).map_err(|error| error.to_string())
    };
    /// [Checks](Marks::checked) marks against a picture.
    TryMarks(marks: Marks, rules: Ruleset, picture: Pixels) -> Result<Marks, Trouble>, quick: true, |_| {
        marks.checked(&rules, &picture.0)
    };
}

/// A picture that goes with an errand.
#[derive(Serialize, Deserialize)]
pub struct Pixels(#[serde(with = "crate::pixels")] pub image::RgbImage);
