//! Live pictures from every webcam, for as long as one is being chosen.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use egui::Context;
use sonor_camera::{CameraError, Feed, Origin, WebcamInfo};
use sonor_session::{Closing, Shot};

use super::Devices;
use crate::shell::Shell;

/// Between looks for cameras that were plugged in, and between tries of one that failed.
const RETRY: Duration = Duration::from_secs(2);
/// Seconds between a preview's pictures.
const PERIOD: f64 = 0.2;

/// One webcam, and its newest picture or why it has none.
#[derive(Clone)]
pub struct Preview {
    pub camera: WebcamInfo,
    pub picture: Option<Result<Arc<Shot>, CameraError>>,
}

struct Shared {
    /// `None` until the first look.
    previews: Mutex<Option<Result<Vec<Preview>, CameraError>>>,
    closed: AtomicBool,
    devices: Arc<dyn Devices>,
    context: Context,
}

pub struct Previews {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
    closing: Closing,
}

impl Previews {
    pub fn start(shell: &Shell) -> Self {
        let (devices, context) = (shell.host.devices.clone(), shell.context.clone());
        let shared = Arc::new(Shared { previews: Mutex::default(), closed: AtomicBool::new(false), devices, context });
        let own = shared.clone();
        Self { shared, thread: Some(thread::spawn(move || own.list())), closing: shell.backstage.closing.clone() }
    }

    pub fn now(&self) -> Option<Result<Vec<Preview>, CameraError>> {
        self.shared.lock().clone()
    }
}

impl Drop for Previews {
    fn drop(&mut self) {
        self.shared.closed.store(true, Ordering::Relaxed);
        self.thread.take().into_iter().for_each(|thread| self.closing.add(thread));
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Option<Result<Vec<Preview>, CameraError>>> {
        self.previews.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_open(&self) -> bool {
        !self.closed.load(Ordering::Relaxed)
    }

    fn rest(&self) {
        let began = Instant::now();
        while self.is_open() && began.elapsed() < RETRY {
            thread::sleep(RETRY / 20);
        }
    }

    fn list(&self) {
        thread::scope(|scope| {
            let (mut listed, mut watched) = (None, Vec::new());
            while self.is_open() {
                let cameras = self.devices.webcams();
                if listed.as_ref() != Some(&cameras) {
                    let blank = |camera| Preview { camera, picture: None };
                    *self.lock() = Some(cameras.clone().map(|cameras| cameras.into_iter().map(blank).collect()));
                    self.context.request_repaint();
                }
                for camera in cameras.iter().flatten() {
                    if !watched.contains(&camera.id) && self.devices.may_preview() {
                        let id = camera.id.clone();
                        watched.push(id.clone());
                        scope.spawn(move || self.keep_watching(&id));
                    }
                }
                listed = Some(cameras);
                self.rest();
            }
        });
    }

    fn keep_watching(&self, id: &str) {
        while self.is_open() {
            if let Err(why) = self.watch(id) {
                self.show(id, Err(why));
            }
            self.rest();
        }
    }

    fn watch(&self, id: &str) -> Result<(), CameraError> {
        let (mut source, mut shown) = (self.devices.open(&Origin::Webcam(id.to_owned()))?, f64::NEG_INFINITY);
        while self.is_open() {
            match source.poll()? {
                Feed::Frame(frame) if frame.time - shown >= PERIOD => {
                    shown = frame.time;
                    self.show(id, Ok(Arc::new(Shot { image: frame.image, time: frame.time, calibration: None })));
                }
                Feed::Interrupted(why) => return Err(why),
                Feed::Ended { .. } => break,
                Feed::Frame(_) | Feed::Pending => {}
            }
        }
        Ok(())
    }

    fn show(&self, id: &str, picture: Result<Arc<Shot>, CameraError>) {
        if let Some(preview) = self.lock().iter_mut().flatten().flatten().find(|preview| preview.camera.id == id) {
            preview.picture = Some(picture);
        }
        self.context.request_repaint();
    }
}
