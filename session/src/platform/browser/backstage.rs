//! The page's end of the wire.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::{Arc, mpsc};

use wasm_bindgen::prelude::wasm_bindgen;

use super::wire::{Reply, Request, Ticket, send, unpack};
use crate::errand::Errand;
use crate::live::Mailbox;
use crate::{Command, Job, Live, Opening, Records, Session};

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    #[wasm_bindgen(js_name = hasWorkerDied)]
    fn has_worker_died() -> bool;
}

/// The worker's notices are for no errand or match.
pub const GENERAL: Ticket = 0;

#[derive(Default)]
struct Listeners {
    last: Ticket,
    by_ticket: HashMap<Ticket, Box<dyn FnMut(Reply)>>,
}

thread_local!(static LISTENERS: RefCell<Listeners> = RefCell::default());

/// Hands a message to whoever waits for it.
pub fn hear_from_worker(message: &[u8]) {
    let (ticket, reply): (Ticket, Reply) = unpack(message);
    LISTENERS.with_borrow_mut(|listeners| {
        let is_last = matches!(reply, Reply::Outcome(_));
        if let Some(listener) = listeners.by_ticket.get_mut(&ticket) {
            listener(reply);
        }
        if is_last {
            listeners.by_ticket.remove(&ticket);
        }
    });
}

/// Where slow work is done: here, in the worker, in the order in which it is asked for.
pub struct Backstage {
    wake: Rc<dyn Fn()>,
}

impl Backstage {
    /// Calls `wake` whenever there is something new to show. Of `records` it uses the notices alone.
    pub fn new(records: Arc<Records>, wake: impl Fn() + 'static) -> Self {
        let wake: Rc<dyn Fn()> = Rc::new(wake);
        let own = wake.clone();
        let listener = move |reply| {
            if let Reply::Notices(notices) = reply {
                for notice in notices {
                    records.note(notice);
                }
                own();
            }
        };
        LISTENERS.with_borrow_mut(|listeners| listeners.by_ticket.insert(GENERAL, Box::new(listener)));
        Self { wake }
    }

    /// Has an errand run.
    pub fn send<E: Errand>(&self, errand: E) -> Job<E::Outcome> {
        let (sender, outcome) = mpsc::channel();
        self.ask(&Request::Errand(errand.into()), move |reply| {
            if let Reply::Outcome(bytes) = reply {
                sender.send(unpack(&bytes)).ok();
            }
        });
        Job(outcome)
    }

    /// Runs a match.
    pub fn start(&self, opening: Opening) -> Live {
        let mailbox = Mailbox::new(&Session::resume(opening.game.clone(), None));
        let own = mailbox.clone();
        let ticket = self.ask(&Request::Start(opening.into()), move |reply| {
            if let Reply::Update(update) = reply {
                let (view, news) = update.after(&own.view());
                own.put(view, news);
            }
        });
        Live { tether: Tether(ticket), mailbox }
    }

    fn ask(&self, request: &Request, mut listener: impl FnMut(Reply) + 'static) -> Ticket {
        let wake = self.wake.clone();
        let listener = move |reply| {
            listener(reply);
            wake();
        };
        let ticket = LISTENERS.with_borrow_mut(|listeners| {
            listeners.last += 1;
            listeners.by_ticket.insert(listeners.last, Box::new(listener));
            listeners.last
        });
        send(ticket, request);
        ticket
    }
}

/// The way to a match in the worker, which ends when this is dropped.
pub(crate) struct Tether(Ticket);

impl Tether {
    pub fn send(&self, command: Command) {
        send(self.0, &Request::Command(command.into()));
    }

    #[expect(clippy::unused_self, reason = "one worker runs every match")]
    pub fn is_broken(&self) -> bool {
        has_worker_died()
    }
}

impl Drop for Tether {
    fn drop(&mut self) {
        LISTENERS.with_borrow_mut(|listeners| listeners.by_ticket.remove(&self.0));
        send(self.0, &Request::Stop);
    }
}
