use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};

use sonor_camera::{CameraError, Source};

use super::Closing;
use crate::errand::Errand;
use crate::live::{Mailbox, Runner};
use crate::{Command, Job, Live, Opening, Records};

/// Opens a source, which may take seconds.
pub struct Opener(Box<dyn FnOnce() -> Result<Box<dyn Source>, CameraError> + Send>);

impl Opener {
    pub(crate) fn open(self) -> Result<Box<dyn Source>, CameraError> {
        self.0()
    }
}

/// Where slow work is done: here, each piece of it on a thread of its own. Dropping it waits for the cameras.
pub struct Backstage {
    records: Arc<Records>,
    wake: Arc<dyn Fn() + Send + Sync>,
    /// The threads that are letting a camera go.
    pub closing: Closing,
}

impl Backstage {
    /// Calls `wake` whenever there is something new to show.
    pub fn new(records: Arc<Records>, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { records, wake: Arc::new(wake), closing: Closing::default() }
    }

    /// Has an errand run.
    pub fn send<E: Errand>(&self, errand: E) -> Job<E::Outcome> {
        let ((sender, outcome), records, wake) = (mpsc::channel(), self.records.clone(), self.wake.clone());
        let work = move || {
            sender.send(errand.run(&records)).ok();
            wake();
        };
        if E::IS_QUICK {
            work();
        } else {
            drop(thread::spawn(work));
        }
        Job(outcome)
    }

    /// Runs a match.
    pub fn start(&self, opening: Opening) -> Live {
        let (session, (commands, orders), wake) = (self.records.open(opening), mpsc::channel(), self.wake.clone());
        let mailbox = Mailbox::new(&session);
        let own = mailbox.clone();
        let runner = Runner::new(session, move |view, news, is_urgent| {
            own.put(view, news);
            is_urgent.then(&*wake);
        });
        let thread = thread::spawn(move || drive(runner, &orders));
        Live { tether: Tether { commands, thread: Some(thread), closing: self.closing.clone() }, mailbox }
    }

    /// A way to call `open` once the cameras that are closing now have been let go.
    pub fn opener(&self, open: impl FnOnce() -> Result<Box<dyn Source>, CameraError> + Send + 'static) -> Opener {
        let wait_for_others = self.closing.so_far();
        Opener(Box::new(move || {
            wait_for_others();
            open()
        }))
    }
}

impl Drop for Backstage {
    fn drop(&mut self) {
        self.closing.so_far()();
    }
}

fn drive(mut runner: Runner, commands: &Receiver<Command>) {
    loop {
        runner.think();
        match commands.recv_timeout(runner.until_next_frame()) {
            Ok(command) => runner.obey(command),
            Err(RecvTimeoutError::Timeout) => drop(runner.advance()),
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// The way to a match's thread, which ends when this is dropped.
pub(crate) struct Tether {
    commands: Sender<Command>,
    thread: Option<JoinHandle<()>>,
    closing: Closing,
}

impl Tether {
    pub fn send(&self, command: Command) {
        self.commands.send(command).ok();
    }

    pub fn is_broken(&self) -> bool {
        self.thread.as_ref().is_some_and(JoinHandle::is_finished)
    }
}

impl Drop for Tether {
    fn drop(&mut self) {
        self.thread.take().into_iter().for_each(|thread| self.closing.add(thread));
    }
}
