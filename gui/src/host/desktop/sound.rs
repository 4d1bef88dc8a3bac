use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use rodio::DeviceSinkBuilder;
use rodio::buffer::SamplesBuffer;

use crate::cue::{Cue, SAMPLE_RATE};

/// An open device mixes silence for ever, so it is let go after this long without a sound.
const LINGER: Duration = Duration::from_secs(30);

/// Plays cues on a thread of its own. With no audio device it stays silent.
pub struct Sounds(Sender<Cue>);

impl Sounds {
    pub fn new() -> Self {
        let (sender, cues) = mpsc::channel();
        std::thread::spawn(move || play_all(&cues));
        Self(sender)
    }

    pub fn play(&self, cue: Cue) {
        self.0.send(cue).ok();
    }
}

fn play_all(cues: &Receiver<Cue>) {
    while let Ok(first) = cues.recv() {
        let mut device = DeviceSinkBuilder::open_default_sink().ok();
        if let Some(device) = &mut device {
            device.log_on_drop(false);
        }
        for cue in std::iter::once(first).chain(std::iter::from_fn(|| cues.recv_timeout(LINGER).ok())) {
            if let Some(device) = &device {
                device.mixer().add(SamplesBuffer::new(NonZero::<u16>::MIN, SAMPLE_RATE, cue.samples()));
            }
        }
    }
}
