//! A session on a thread of its own, for the window.

mod worker;

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use sonor_calibration::Trouble;
use sonor_camera::{CameraError, PhoneLink, Source};
use sonor_core::{Decision, Event, Refusal};

use crate::{Board, Match, Placement, Session, Setup, Sight, StoreError};

/// Opens a source, which may take seconds.
pub type Opener = Box<dyn FnOnce() -> Result<Box<dyn Source>, CameraError> + Send>;

/// What the window can ask of the session.
pub enum Command {
    /// Referee from this source.
    Watch(Opener, Box<Board>),
    /// Go on without a camera.
    StopWatching,
    /// The players have decided.
    Decide(Decision),
    /// Begin the next half with the pieces in their usual places.
    StartHalf,
    /// Pause, or go on.
    Pause(bool),
    /// Play a video or the demo as fast as possible, or at its own pace.
    Hurry(bool),
    /// The board is here, or with `None` is to be found unaided.
    Place(Option<Placement>),
    /// The players are called this.
    Rename([String; 2]),
    /// Whether to store the pictures from now on.
    StorePictures(bool),
    /// Begin another match with the same source.
    Restart(Setup),
}

/// How things stand with the source.
#[derive(Clone, Debug, PartialEq)]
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
#[derive(Clone)]
pub struct View {
    /// The match so far.
    pub game: Arc<Match>,
    /// What the camera shows.
    pub sight: Sight,
    /// How things stand with the source.
    pub signal: Signal,
    /// What would improve the picture, while setting up.
    pub advice: Vec<Trouble>,
    /// How many fugitives and pursuers stand ready for the next half.
    pub laid_out: [usize; 2],
    /// How much of a video has been refereed, from 0 to 1.
    pub progress: Option<f32>,
    /// Whether the players have paused.
    pub paused: bool,
    /// Whether a video runs as fast as it can.
    pub hurrying: bool,
    /// The way to the phone, where it is the camera.
    pub phone: Option<PhoneLink>,
    /// Why the latest events aren't stored.
    pub store_error: Option<StoreError>,
}

/// The window's handle on a session. Dropping it ends the session and lets the camera go.
pub struct Live {
    commands: Sender<Command>,
    news: Receiver<Result<Event, Refusal>>,
    view: Arc<Mutex<View>>,
    worker: JoinHandle<()>,
}

impl Live {
    /// Runs `session`, and calls `wake` whenever there is something new to show.
    pub fn start(session: Session, wake: impl Fn() + Send + 'static) -> Self {
        let ((commands, orders), (announcements, news)) = (mpsc::channel(), mpsc::channel());
        let worker = worker::Worker::new(session, announcements, Box::new(wake));
        let view = worker.shared_view();
        Self { commands, news, view, worker: std::thread::spawn(move || worker.run(&orders)) }
    }

    /// Asks, without waiting.
    pub fn send(&self, command: Command) {
        self.commands.send(command).ok();
    }

    /// The events and refusals since the last call, and a view that includes them all.
    pub fn look(&self) -> (Vec<Result<Event, Refusal>>, View) {
        let news = self.news.try_iter().collect();
        (news, self.view.lock().unwrap_or_else(PoisonError::into_inner).clone())
    }

    /// Whether the session has died of a bug. What it had announced is stored.
    pub fn has_crashed(&self) -> bool {
        self.worker.is_finished()
    }

    /// Ends the session. The thread finishes once the camera has been let go.
    pub fn stop(self) -> JoinHandle<()> {
        self.worker
    }
}
