use std::sync::Arc;

use sonor_core::{Event, Phase};
use sonor_session::{Match, View};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::shell::Shell;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    #[wasm_bindgen(js_name = showMatch)]
    fn show_match(score: &str, is_running: bool, resumes: bool);
    #[wasm_bindgen(js_name = logRuling)]
    fn log_ruling(json: &str, sentence: &str);
    #[wasm_bindgen(js_name = closeMatch)]
    fn close_match();
}

/// A match's hold on the page, which has its score and its rulings as text, stays awake, and resumes it on a reload.
#[derive(Default)]
pub struct Presence(Option<Arc<Match>>);

impl Presence {
    pub fn follow(&mut self, shell: &Shell, View { game, .. }: &View, events: &[Event]) {
        let unlogged = match self.0.replace(game.clone()) {
            Some(shown) if Arc::ptr_eq(&shown, game) && events.is_empty() => return,
            Some(_) => events,
            None => &game.events,
        };
        let (names, is_running) = (game.names(&shell.words), game.state.phase() != Phase::Over);
        for event in unlogged {
            log_ruling(&sonor_report::event_json(event), &shell.words.event(event, &game.state, &names));
        }
        show_match(
            &game.score_line(&shell.words),
            is_running,
            is_running && game.id.is_some() && game.setup.medium.is_live(),
        );
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        close_match();
    }
}
