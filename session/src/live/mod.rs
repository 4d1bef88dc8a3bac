//! A running match, as the screens see it: commands go in, and a view and news come out.

mod runner;

use std::sync::{Arc, Mutex, PoisonError};

use sonor_calibration::Trouble;
use sonor_camera::{CameraError, PhoneLink};
use sonor_core::{Decision, Event, Ruleset, State};

pub(crate) use self::runner::Runner;
use crate::platform::{Opener, Tether};
use crate::{Board, Guidance, Match, Medium, Notice, Placement, Session, Setup, Sight};

/// What the screens can ask of the session.
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Command {
    /// Referee from this source.
    Watch(Opener, Box<Board>),
    /// Referee [a simulated match](crate::Demo::new).
    WatchDemo {
        /// Whether it is the floor game.
        floor: bool,
        /// Which match, if not the one chosen for showing.
        seed: Option<u64>,
    },
    /// Go on without a camera.
    StopWatching,
    /// The players have decided.
    Decide(Decision),
    /// Begin the next half with the pieces in their usual places.
    StartHalf,
    /// Make the computer's next step, on the screen.
    StepForComputer,
    /// Give whoever is to step a hint.
    Hint,
    /// Let chance say which side opens the half.
    DrawLots,
    /// Go to this many seconds into a video. What lies before them and hasn't been refereed is, in a hurry.
    Seek(f64),
    /// Go on or back by so many seconds. Quick leaps add up, though the picture hasn't yet followed.
    Leap(f64),
    /// Pause, or go on.
    Pause(bool),
    /// Play a video or the demo as fast as possible, or at its own pace.
    Hurry(bool),
    /// The board is here, or with `None` is to be found unaided.
    Place(Option<Placement>),
    /// This is now known of the set.
    Recall(crate::KnownSet),
    /// The players [who can be named](View::names_to_edit) are called this.
    Rename([String; 2]),
    /// Whether to store the pictures from now on.
    StorePictures(bool),
    /// Begin another match with the same source.
    Restart(Setup),
    /// Begin the next one, by the same rules.
    Rematch,
}

/// What a session has to say.
#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub enum News {
    /// Something happened in the match.
    Event(Box<Event>),
    /// Anything else.
    Notice(Notice),
}

/// How things stand with the source.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Signal {
    /// There is none.
    Off,
    /// It is being opened.
    Opening,
    /// Frames are coming.
    Running,
    /// The camera is away, and the match waits for it.
    Interrupted(CameraError),
    /// It has failed for good.
    Failed(CameraError),
    /// The video is over.
    Ended {
        /// Whether the file stops short.
        early: bool,
    },
}

/// All that the window shows of a session, at one moment. Cheap to clone.
///
/// Its large parts seldom change, and are sent apart from the rest.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct View {
    /// The match so far.
    #[serde(skip, default = "no_match")]
    pub game: Arc<Match>,
    /// What the camera shows.
    pub sight: Sight,
    /// How things stand with the source.
    pub signal: Signal,
    /// What would improve the picture, while setting up.
    pub advice: Vec<Trouble>,
    /// How many fugitives and pursuers stand ready for the next half.
    pub laid_out: [usize; 2],
    /// Where the picture of a video or the demo stands, and its length, in seconds.
    pub playhead: Option<[f64; 2]>,
    /// Whether it can be gone back and forth in.
    pub can_seek: bool,
    /// The match as it stood in the picture, while that shows what has been refereed already.
    #[serde(skip)]
    pub looking_back: Option<Arc<State>>,
    /// The present match's players, or once people have finished it those of the next.
    pub names_to_edit: [String; 2],
    /// The computer's steps that are still to be made, or a hint.
    pub guidance: Option<Guidance>,
    /// Whether the players have paused.
    pub paused: bool,
    /// Whether a video runs as fast as it can.
    pub hurrying: bool,
    /// The way to the phone, where it is the camera.
    #[serde(skip)]
    pub phone: Option<PhoneLink>,
    /// How many events the history should have and doesn't.
    pub unsaved: usize,
}

impl View {
    /// Whether the computer is to step.
    pub fn is_computers_turn(&self) -> bool {
        matches!(self.guidance, Some(Guidance::Thinking | Guidance::Turn { .. }))
    }

    /// The position to draw with the picture.
    pub fn pictured(&self) -> &State {
        self.looking_back.as_deref().unwrap_or(&self.game.state)
    }
}

pub(crate) fn no_match() -> Arc<Match> {
    Match::new(Setup::new(Ruleset::default(), &Default::default(), Medium::Screen)).into()
}

/// The newest view of a session, and the news that hasn't been fetched.
#[derive(Clone)]
pub(crate) struct Mailbox(Arc<Mutex<(Vec<News>, View)>>);

impl Mailbox {
    pub fn new(session: &Session) -> Self {
        Self(Arc::new(Mutex::new((Vec::new(), runner::view_of(session)))))
    }

    pub fn view(&self) -> View {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).1.clone()
    }

    pub fn put(&self, view: View, news: Vec<News>) {
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        held.0.extend(news);
        held.1 = view;
    }
}

/// The screens' handle on a session. Dropping it ends the session and lets the camera go.
pub struct Live {
    pub(crate) tether: Tether,
    pub(crate) mailbox: Mailbox,
}

impl Live {
    /// Asks, without waiting.
    pub fn send(&self, command: Command) {
        self.tether.send(command);
    }

    /// The news since the last call, and a view that includes it all.
    pub fn look(&self) -> (Vec<News>, View) {
        let news = std::mem::take(&mut self.mailbox.0.lock().unwrap_or_else(PoisonError::into_inner).0);
        (news, self.mailbox.view())
    }

    /// Whether the session has died of a bug. What it had announced is stored.
    pub fn has_crashed(&self) -> bool {
        self.tether.is_broken()
    }
}
