//! The worker's end of the wire.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use sonor_core::{Hidden, Phase};
use sqlite_wasm_vfs::sahpool::{OpfsSAHPoolCfgBuilder, install};
use web_time::Instant;

use super::backstage::GENERAL;
use super::wire::{Reply, Request, Ticket, Update, send, unpack};
use crate::live::Runner;
use crate::{Home, News, Notice, Records, View};

/// Between pictures for the screen while something moves in them, and while nothing does. Each costs battery.
const LIVELY: Duration = Duration::from_millis(200);
const STILL: Duration = Duration::from_secs(1);

/// All that runs beside the page.
pub struct Worker {
    records: Records,
    runners: BTreeMap<Ticket, Runner>,
}

impl Worker {
    /// Makes the browser's own files the place of the history. Says whether that could be done.
    pub async fn claim_storage() -> bool {
        install::<sqlite_wasm_rs::WasmOsCallback>(&OpfsSAHPoolCfgBuilder::new().directory("sonor").build(), true)
            .await
            .is_ok()
    }

    /// Without [storage](Self::claim_storage) the history lasts as long as the page, and the players are told.
    pub fn new(has_storage: bool) -> Self {
        let records = Records::new(Home::at(Path::new("")));
        if !has_storage {
            records.note(Notice::NoStorage);
        }
        Self { records, runners: BTreeMap::new() }
    }

    /// Does what the page asks.
    pub fn hear(&mut self, message: &[u8]) {
        let (ticket, request): (Ticket, Request) = unpack(message);
        match request {
            Request::Errand(errand) => send(ticket, &Reply::Outcome(errand.run_and_pack(&self.records).into())),
            Request::Start(opening) => {
                let mut showing = Showing { ticket, last: None, news: Vec::new(), pictured: Instant::now() };
                let publish = move |view, news, is_urgent| showing.show(view, news, is_urgent);
                self.runners.insert(ticket, Runner::new(self.records.open(*opening), publish));
            }
            Request::Command(command) => {
                if let Some(runner) = self.runners.get_mut(&ticket) {
                    runner.obey(*command);
                }
            }
            Request::Stop => drop(self.runners.remove(&ticket)),
        }
        let notices = self.records.take_notices();
        if !notices.is_empty() {
            send(GENERAL, &Reply::Notices(notices));
        }
    }

    /// Takes each match a step on. Gives the time until it should be called again, unless only a message can help.
    pub fn turn(&mut self) -> Option<Duration> {
        let step = |runner: &mut Runner| {
            let is_starved = runner.until_next_frame().is_zero() && !runner.advance();
            runner.think();
            Some(runner.until_next_frame()).filter(|&wait| !is_starved && wait < Duration::MAX)
        };
        self.runners.values_mut().filter_map(step).min()
    }
}

/// Tells the page of one match, and of the camera's picture no more often than is worth drawing.
struct Showing {
    ticket: Ticket,
    last: Option<View>,
    news: Vec<News>,
    pictured: Instant,
}

impl Showing {
    fn show(&mut self, view: View, news: Vec<News>, is_urgent: bool) {
        self.news.extend(news);
        let is_needless = |last: &View| {
            let is_lively = view.game.state.phase() == Phase::SettingUp || is_moving(last, &view);
            self.news.is_empty()
                && view.is_next_frame_after(last)
                && self.pictured.elapsed() < if is_lively { LIVELY } else { STILL }
        };
        if is_urgent && !self.last.as_ref().is_some_and(is_needless) {
            let update = Update::between(self.last.as_ref(), &view, std::mem::take(&mut self.news));
            send(self.ticket, &Reply::Update(update.into()));
            (self.last, self.pictured) = (Some(view), Instant::now());
        }
    }
}

fn is_moving(last: &View, view: &View) -> bool {
    let is_stirred = view.sight.sighting.as_ref().is_some_and(|seen| seen.hidden != Hidden::Nothing);
    let corners = [last, view].map(|view| view.sight.calibration().map(sonor_calibration::Calibration::corners));
    let has_shifted = corners[0].zip(corners[1]).is_none_or(|(old, new)| old[0].distance(new[0]) > 2.0);
    is_stirred || has_shifted || view.playhead.is_some() || last.sight.pieces.len() != view.sight.pieces.len()
}

impl View {
    /// Whether the two differ in the picture alone, which a further frame will bring up to date.
    fn is_next_frame_after(&self, last: &Self) -> bool {
        let time = |view: &Self| view.sight.shot.as_ref().map(|shot| shot.time);
        let plain = |view: &Self| (view.paused, view.hurrying, view.laid_out, view.unsaved, view.sight.obstruction);
        std::sync::Arc::ptr_eq(&self.game, &last.game)
            && time(self).zip(time(last)).is_some_and(|(new, old)| new > old)
            && (plain(self), &self.signal, &self.guidance) == (plain(last), &last.signal, &last.guidance)
            && self.names_to_edit == last.names_to_edit
            && !(self.paused && self.playhead.is_some())
    }
}
