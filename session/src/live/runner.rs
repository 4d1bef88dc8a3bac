use std::time::Duration;

use sonor_calibration::{Trouble, advise};
use sonor_camera::Source;
use sonor_core::{Event, State};
use web_time::Instant;

use super::{Command, News, Signal, View};
use crate::{Board, Demo, Notice, Progress, Session, Sight};

/// A hurrying video is shown no more often than this, which leaves the processor to the referee.
const HURRIED_REDRAW: Duration = Duration::from_millis(200);
/// Seconds between looks at the picture's quality while setting up.
const ADVICE_INTERVAL: f64 = 1.0;

/// Takes a view, the news that led to it, and whether to show them at once.
type Publish = Box<dyn FnMut(View, Vec<News>, bool) + Send>;

/// Takes a session on, a step at a time. A thread drives it on a desktop, and a worker in a browser.
pub(crate) struct Runner {
    session: Session,
    signal: Signal,
    hurrying: bool,
    /// The time in a video that the players asked for, until it is reached.
    sought: Option<f64>,
    advice: Vec<Trouble>,
    advised_at: f64,
    /// When the next frame of a video or the demo is due.
    due: Instant,
    shown: Instant,
    publish: Publish,
}

impl Runner {
    pub fn new(session: Session, publish: impl FnMut(View, Vec<News>, bool) + Send + 'static) -> Self {
        let (signal, advice, publish, now) = (Signal::Off, Vec::new(), Box::new(publish), Instant::now());
        let mut runner = Self {
            session,
            signal,
            hurrying: false,
            sought: None,
            advice,
            advised_at: 0.0,
            due: now,
            shown: now,
            publish,
        };
        runner.publish(Ok(Vec::new()));
        runner
    }

    /// Lets the computer think, if it is its turn.
    pub fn think(&mut self) {
        if let Some(events) = self.session.think() {
            self.publish(Ok(events));
        }
    }

    pub fn until_next_frame(&self) -> Duration {
        let running = matches!(self.signal, Signal::Running | Signal::Interrupted(_));
        match self.session.source().filter(|_| running).map(Source::is_live) {
            Some(true) => Duration::ZERO,
            Some(false) if self.sought.is_some() => Duration::ZERO,
            Some(false) if !self.session.is_paused() => self.due.saturating_duration_since(Instant::now()),
            _ => Duration::MAX,
        }
    }

    pub fn obey(&mut self, command: Command) {
        let mut outcome = Ok(Vec::new());
        match command {
            Command::Watch(opener, board) => {
                self.session.stop_watching();
                self.signal = Signal::Opening;
                self.publish(Ok(Vec::new()));
                self.signal = opener.open().map_or_else(Signal::Failed, |source| {
                    self.session.watch(source, *board);
                    Signal::Running
                });
            }
            Command::WatchDemo { floor, seed } => {
                self.session.watch(Box::new(Demo::new(floor, seed)), Board::default());
                self.signal = Signal::Running;
            }
            Command::StopWatching => {
                self.session.stop_watching();
                self.session.pause(false);
                self.signal = Signal::Off;
            }
            Command::Decide(decision) => outcome = self.session.decide(&decision),
            Command::StartHalf => outcome = self.session.start_half(),
            Command::StepForComputer => outcome = self.session.step_for_computer(),
            Command::Hint => outcome = self.session.hint(),
            Command::DrawLots => outcome = self.session.draw_lots(),
            Command::Seek(time) if self.session.seek(time) => {
                // Whoever goes back wants to watch.
                self.hurrying &= !self.session.is_looking_back();
                (self.sought, self.signal) = (Some(time), Signal::Running);
            }
            Command::Seek(_) => {}
            Command::Leap(seconds) => {
                return self.obey(Command::Seek((self.sought.unwrap_or(self.session.playhead()) + seconds).max(0.0)));
            }
            Command::Pause(paused) => self.session.pause(paused),
            Command::Hurry(hurrying) => self.hurrying = hurrying,
            Command::Place(placement) => self.session.place(placement),
            Command::Recall(known) => self.session.recall(&known),
            Command::Rename(names) => outcome = self.session.rename(&names).map(|()| Vec::new()),
            Command::StorePictures(store) => self.session.store_pictures(store),
            Command::Restart(setup) => self.session.restart(setup),
            Command::Rematch => self.session.rematch(),
        }
        self.publish(outcome);
    }

    /// Polls the source once, and says whether it had a frame.
    pub fn advance(&mut self) -> bool {
        let (began, time_before) = (Instant::now(), self.session.playhead());
        if self.hurrying {
            self.session.skip_ahead();
        }
        let (signal, events) = match self.session.advance() {
            Ok(Progress::Idle) => return false,
            Ok(Progress::Frame(events)) => (Signal::Running, events),
            Ok(Progress::Interrupted(why)) => (Signal::Interrupted(why), Vec::new()),
            Ok(Progress::Ended { events, early }) => (Signal::Ended { early }, events),
            Err(error) => (Signal::Failed(error), Vec::new()),
        };
        let is_over = signal != Signal::Running;
        let has_arrived = self.sought.take_if(|time| self.session.playhead() >= *time || is_over).is_some();
        let pace = if self.is_rushing() || has_arrived { 0.0 } else { self.session.playhead() - time_before };
        self.due = began + Duration::from_secs_f64(pace.clamp(0.0, 1.0));
        self.advise();
        let new_picture = signal == Signal::Running && (!self.is_rushing() || self.shown.elapsed() >= HURRIED_REDRAW);
        if new_picture || has_arrived || signal != self.signal || !events.is_empty() {
            self.signal = signal;
            self.publish(Ok(events));
        }
        !is_over
    }

    fn is_rushing(&self) -> bool {
        self.hurrying || self.sought.is_some()
    }

    fn advise(&mut self) {
        let Some(shot) = self.session.sight().and_then(|sight| sight.shot.as_ref()) else { return };
        if shot.time - self.advised_at >= ADVICE_INTERVAL {
            let found = shot.calibration.as_ref().filter(|_| !self.session.game().has_steps());
            self.advice = found.map(|calibration| advise(&shot.image, calibration)).unwrap_or_default();
            self.advised_at = shot.time;
        }
    }

    fn publish(&mut self, outcome: Result<Vec<Event>, Notice>) {
        let (signal, advice) = (self.signal.clone(), self.advice.clone());
        let view = View { signal, advice, hurrying: self.is_rushing(), ..view_of(&self.session) };
        let (events, refusal) = outcome.map_or_else(|why| (Vec::new(), Some(why)), |events| (events, None));
        let is_urgent = events.is_empty()
            || !self.is_rushing()
            || self.session.is_paused()
            || self.signal != Signal::Running
            || self.shown.elapsed() >= HURRIED_REDRAW;
        if is_urgent {
            self.shown = Instant::now();
        }
        let notices = self.session.take_notices().into_iter().chain(refusal).map(News::Notice);
        (self.publish)(view, events.into_iter().map(Box::new).map(News::Event).chain(notices).collect(), is_urgent);
    }
}

pub(super) fn view_of(session: &Session) -> View {
    let duration = session.source().and_then(Source::duration);
    let (game, playhead) = (session.game(), session.playhead());
    View {
        game: game.clone(),
        sight: session.sight().map_or_else(Sight::default, Sight::clone),
        signal: Signal::Off,
        advice: Vec::new(),
        laid_out: session.laid_out(),
        playhead: duration.map(|duration| [playhead.min(duration), duration]),
        can_seek: session.source().is_some_and(Source::can_seek),
        looking_back: session
            .is_looking_back()
            .then(|| State::of(&game.setup.rules, game.events_until(playhead)).into()),
        names_to_edit: session.names_to_edit(),
        guidance: session.guidance(),
        paused: session.is_paused(),
        hurrying: false,
        phone: session.source().and_then(Source::phone),
        unsaved: session.unsaved(),
    }
}
