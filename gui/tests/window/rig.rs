//! A webcam over a simulated table, whose play goes only as far as the test lets it.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sonor_camera::{CameraError, Cause, Feed, Frame, Origin, PhoneOptions, Source, WebcamInfo};
use sonor_gui::{Chosen, Devices};
use sonor_sim::{Call, Frames, Match, Plan};

pub const WEBCAM: &str = "Kitchen webcam";
/// Seconds within which the referee makes a call.
const DELAY: f64 = 1.5;

pub struct Rig {
    pub game: Match,
    period: f64,
    reel: Arc<Mutex<Reel>>,
    /// What the desktop's file chooser gives. Without a file there is no chooser.
    pub chosen: Mutex<Option<PathBuf>>,
    /// If set, any file opens as a video of so many seconds of the match.
    pub film: Mutex<Option<f64>>,
    /// Where the phone has been waited for.
    pub waited_at: Mutex<Vec<Option<SocketAddr>>>,
}

#[derive(Default)]
struct Reel {
    time: f64,
    until: f64,
    unplugged: bool,
}

impl Rig {
    pub fn new(plan: &Plan) -> Arc<Self> {
        let (reel, chosen, film, waited_at) = Default::default();
        Arc::new(Self { game: Match::new(plan), period: plan.fps.recip(), reel, chosen, film, waited_at })
    }

    /// A short match in which a fugitive is caught.
    pub fn short() -> Arc<Self> {
        Self::new(&Plan::short(1))
    }

    /// The time of the first call of a kind.
    pub fn time_of(&self, wanted: impl Fn(&Call) -> bool) -> f64 {
        self.game.truth().iter().find(|said| wanted(&said.call)).unwrap().time
    }

    pub fn play_until(&self, time: f64) {
        self.reel.lock().unwrap().until = time;
    }

    /// Plays until the first call of a kind has been made.
    pub fn play_past(&self, wanted: impl Fn(&Call) -> bool) {
        self.play_until(self.time_of(wanted) + DELAY);
    }

    pub fn has_stopped(&self) -> bool {
        let reel = self.reel.lock().unwrap();
        reel.time >= reel.until
    }

    pub fn unplug(&self, unplugged: bool) {
        self.reel.lock().unwrap().unplugged = unplugged;
    }
}

impl Devices for Rig {
    fn webcams(&self) -> Result<Vec<WebcamInfo>, CameraError> {
        Ok(vec![WebcamInfo { id: format!("{WEBCAM}@usb-2"), name: WEBCAM.into(), number: 4 }])
    }

    fn open(&self, origin: &Origin) -> Result<Box<dyn Source>, CameraError> {
        match origin {
            Origin::Webcam(id) if id.starts_with(WEBCAM) => Ok(Box::new(Webcam {
                frames: self.game.frames(),
                period: self.period,
                reel: self.reel.clone(),
                sent: 0,
            })),
            Origin::Phone(options) => {
                self.waited_at.lock().unwrap().push(options.address);
                Origin::Phone(PhoneOptions { address: Some(([127, 0, 0, 1], 0).into()), ..options.clone() }).open()
            }
            Origin::File(_) => match *self.film.lock().unwrap() {
                Some(seconds) => {
                    Ok(Box::new(Video { frames: self.game.frames(), period: self.period, seconds, next: 0 }))
                }
                None => origin.open(),
            },
            Origin::Webcam(_) | Origin::Stream(_) => Err(CameraError::new(Cause::StreamUnreachable, origin)),
        }
    }

    fn addresses(&self) -> Vec<SocketAddr> {
        vec![([127, 0, 0, 1], 0).into(), ([127, 0, 0, 2], 0).into()]
    }

    fn choose_file(&self, _: &str) -> Box<dyn FnOnce() -> Chosen + Send> {
        let chosen = self.chosen.lock().unwrap().clone();
        Box::new(|| chosen.map_or(Chosen::NoChooser, Chosen::File))
    }

    fn has_desktop(&self) -> bool {
        false
    }
}

struct Webcam {
    frames: Frames,
    period: f64,
    reel: Arc<Mutex<Reel>>,
    sent: u32,
}

impl Source for Webcam {
    fn poll(&mut self) -> Result<Feed, CameraError> {
        let mut reel = self.reel.lock().unwrap();
        let (moment, running, unplugged) = (reel.time, reel.time < reel.until && self.sent > 0, reel.unplugged);
        // The first frame moves nothing on, so that a match's frames are the same whenever the camera is opened.
        reel.time += if running && !unplugged { self.period } else { 0.0 };
        drop(reel);
        if unplugged || (!running && self.sent > 0) {
            std::thread::sleep(Duration::from_millis(10));
            return Ok(if unplugged {
                Feed::Interrupted(CameraError::new(Cause::CameraUnplugged, WEBCAM))
            } else {
                Feed::Pending
            });
        }
        self.sent += 1;
        Ok(Feed::Frame(Frame { image: self.frames.at(moment), time: f64::from(self.sent) * self.period }))
    }

    fn is_live(&self) -> bool {
        true
    }
}

struct Video {
    frames: Frames,
    period: f64,
    seconds: f64,
    next: u32,
}

impl Source for Video {
    fn poll(&mut self) -> Result<Feed, CameraError> {
        let time = f64::from(self.next) * self.period;
        self.next += 1;
        Ok(if time > self.seconds {
            Feed::Ended { early: false }
        } else {
            Feed::Frame(Frame { image: self.frames.at(time), time })
        })
    }

    fn is_live(&self) -> bool {
        false
    }

    fn duration(&self) -> Option<f64> {
        Some(self.seconds)
    }

    fn can_seek(&self) -> bool {
        true
    }

    fn seek(&mut self, time: f64) -> bool {
        self.next = (time / self.period) as u32;
        true
    }
}
