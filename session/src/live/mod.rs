//! A session on a thread of its own, for the window.

mod worker;

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use sonor_calibration::Trouble;
use sonor_camera::{CameraError, PhoneLink, Source};
use sonor_core::{Decision, Event, State};

use crate::{Board, Guidance, Match, Notice, Placement, Session, Setup, Sight};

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
    /// Make the computer's next step, on the screen.
    StepForComputer,
    /// Give whoever is to step a hint.
    Hint,
    /// Let chance say which side opens the half.
    DrawLots,
    /// Go to this many seconds into a video. What lies before them and hasn't been refereed is, in a hurry.
    Seek(f64),
    /// Pause, or go on.
    Pause(bool),
    /// Play a video or the demo as fast as possible, or at its own pace.
    Hurry(bool),
    /// The board is here, or with `None` is to be found unaided.
    Place(Option<Placement>),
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
#[derive(Debug)]
pub enum News {
    /// Something happened in the match.
    Event(Box<Event>),
    /// Anything else.
    Notice(Notice),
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
    /// Where the picture of a video or the demo stands, and its length, in seconds.
    pub playhead: Option<[f64; 2]>,
    /// Whether it can be gone back and forth in.
    pub can_seek: bool,
    /// The match as it stood in the picture, while that shows what has been refereed already.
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

/// The window's handle on a session. Dropping it ends the session and lets the camera go.
pub struct Live {
    commands: Sender<Command>,
    news: Receiver<News>,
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

    /// The news since the last call, and a view that includes it all.
    pub fn look(&self) -> (Vec<News>, View) {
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
