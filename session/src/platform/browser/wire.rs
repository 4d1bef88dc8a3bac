//! What the page and the worker say to each other. Both are one build, so none of it is a format to keep.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use sonor_core::{EventId, State};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::errand::Any;
use crate::{Command, Match, News, Notice, Opening, Shot, View};

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    fn post(message: &[u8]);
}

/// Tells one errand or match from the others.
pub type Ticket = u32;

#[derive(Serialize, Deserialize)]
pub enum Request {
    Errand(Any),
    Start(Box<Opening>),
    Command(Box<Command>),
    Stop,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Outcome(ByteBuf),
    Update(Box<Update>),
    Notices(Vec<Notice>),
}

pub fn pack(message: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(message).expect("a message of what can be sent")
}

pub fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> T {
    rmp_serde::from_slice(bytes).expect("a message that this build packed")
}

pub fn send(ticket: Ticket, message: &impl Serialize) {
    post(&pack(&(ticket, message)));
}

/// A view, as far as it differs from the last.
#[derive(Serialize, Deserialize)]
pub struct Update {
    view: View,
    news: Vec<News>,
    /// Without the pictures of these events, which were sent before.
    game: Option<(Match, Vec<EventId>)>,
    looking_back: Option<usize>,
    shot: Picture,
}

#[derive(Serialize, Deserialize)]
enum Picture {
    None,
    Same,
    New(Arc<Shot>),
}

impl Update {
    pub fn between(old: Option<&View>, view: &View, news: Vec<News>) -> Self {
        let game = old.is_none_or(|old| !Arc::ptr_eq(&old.game, &view.game)).then(|| {
            let mut game = Match::clone(&view.game);
            let sent = |event: &EventId| old?.game.evidence.get(event);
            let known = game.evidence.extract_if(.., |event, own| sent(event).is_some_and(|it| Arc::ptr_eq(it, own)));
            let known = known.map(|(event, _)| event).collect();
            (game, known)
        });
        let shot = match (&view.sight.shot, old.and_then(|old| old.sight.shot.as_ref())) {
            (None, _) => Picture::None,
            (Some(new), Some(old)) if Arc::ptr_eq(new, old) => Picture::Same,
            (Some(new), _) => Picture::New(new.clone()),
        };
        let looking_back = view.looking_back.as_ref().map(|state| state.standings.len());
        Self { view: view.clone(), news, game, looking_back, shot }
    }

    pub fn after(self, old: &View) -> (View, Vec<News>) {
        let mut view = self.view;
        view.game = self.game.map_or(old.game.clone(), |(mut game, known)| {
            game.evidence.extend(known.into_iter().filter_map(|it| Some((it, old.game.evidence.get(&it)?.clone()))));
            game.into()
        });
        view.looking_back =
            self.looking_back.map(|end| State::of(&view.game.setup.rules, &view.game.events[..end]).into());
        view.sight.shot = match self.shot {
            Picture::None => None,
            Picture::Same => old.sight.shot.clone(),
            Picture::New(shot) => Some(shot),
        };
        (view, self.news)
    }
}
