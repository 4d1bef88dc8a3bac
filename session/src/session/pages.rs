//! The record of the present match, its players, and turning to the next.

use std::sync::Arc;

use sonor_core::{Event, Phase, Referee, Ruleset, State};

use super::Session;
use crate::names::{check_names, tidy_names};
use crate::recognise::Recogniser;
use crate::{Match, Medium, Notice, Setup};

/// The pictures of one match take no more than this, in memory and on disk. Ten times what a usual match needs.
const MOST_EVIDENCE_BYTES: usize = 32 << 20;

impl Session {
    /// Whether to store the pictures behind rulings from now on, whichever game it turns out to be.
    pub fn store_pictures(&mut self, store: bool) {
        Arc::make_mut(&mut self.game).setup.store_pictures = store;
        self.recogniser.may_store_children = store;
    }

    /// What to play by if the picture shows the floor game. With `None` the rules stay, and only no picture is stored.
    pub fn on_floor_play_by(&mut self, rules: Option<Ruleset>) {
        self.floor_rules = rules;
    }

    /// The players who can be named just now: once people have finished their match, those of the next.
    pub fn names_to_edit(&self) -> [String; 2] {
        if self.is_between_matches() { self.next_setup().names } else { self.game.setup.names.clone() }
    }

    /// Gives [those players](Self::names_to_edit) these names.
    pub fn rename(&mut self, names: &[String; 2]) -> Result<(), Notice> {
        check_names(names)?;
        if self.is_between_matches() {
            self.next_names = Some(tidy_names(names));
        } else {
            Arc::make_mut(&mut self.game).setup.names = tidy_names(names);
            self.save(false);
        }
        Ok(())
    }

    /// Begins the next match with the same source. Unless others were named, whoever fled second flees first.
    pub(crate) fn rematch(&mut self) {
        self.restart(self.next_setup());
    }

    /// Begins another match with the same source.
    pub(crate) fn restart(&mut self, setup: Setup) {
        let (old, new) = (&self.game.setup.rules, &setup.rules);
        let another_board = (old.size, old.ruling) != (new.size, new.ruling);
        self.referee = Referee::new(setup.rules.clone());
        self.turn_page(setup);
        self.recogniser = Recogniser::new(&self.game, self.recogniser.may_store_children);
        if another_board {
            self.place(None);
        }
    }

    /// Says whether the match began again, under the floor game's rules.
    pub(super) fn go_over_to_the_floor(&mut self) -> bool {
        Arc::make_mut(&mut self.game).setup.store_pictures = self.recogniser.may_store_children;
        let rules = self.floor_rules.clone().filter(|_| !self.game.has_steps());
        self.notices.push(Notice::FloorGame { switched: rules.is_some() });
        rules.map(|rules| self.restart(Setup { rules, ..self.game.setup.clone() })).is_some()
    }

    fn is_between_matches(&self) -> bool {
        self.game.state.phase() == Phase::Over && self.game.setup.medium.is_live()
    }

    fn next_setup(&self) -> Setup {
        let mut setup = self.game.setup.clone();
        if setup.medium.is_live() {
            setup.names = self.next_names.clone().unwrap_or_else(|| self.game.rematch_names());
            let flees_first = self.game.state.fleeing_in(2);
            setup
                .computer
                .iter_mut()
                .for_each(|computer| computer.player = usize::from(computer.player != flees_first));
        }
        setup.film.iter_mut().for_each(|film| film.earlier_matches += 1);
        setup
    }

    fn turn_page(&mut self, setup: Setup) {
        let finished = std::mem::replace(&mut self.game, Arc::new(Match::new(setup)));
        self.keeper.put_aside(Arc::unwrap_or_clone(finished));
        self.keeper.take_up(&self.game);
        self.mind.turn_page();
        self.next_names = None;
    }

    pub(super) fn record(&mut self, events: Vec<Event>) -> Vec<Event> {
        // An event numbered 0 begins another match.
        for batch in events.chunk_by(|_, next| next.id != 0) {
            if batch[0].id == 0 && !self.game.events.is_empty() {
                let mut setup = self.next_setup();
                // Whoever types "start" once more has named the players already.
                if setup.medium == Medium::Screen && self.next_names.is_none() {
                    setup.names.clone_from(&self.game.setup.names);
                    setup.computer = self.game.setup.computer;
                }
                self.turn_page(setup);
            }
            let game = Arc::make_mut(&mut self.game);
            game.events.extend_from_slice(batch);
            // The referee is further on where these events ended a match and others began the next.
            let is_latest = self.referee.events().last() == batch.last();
            game.state =
                if is_latest { self.referee.state().clone() } else { State::of(&game.setup.rules, &game.events) };
            if let Some(watcher) = self.watcher.as_ref().filter(|_| self.looking_back.is_none())
                && game.evidence.values().map(|evidence| evidence.bytes()).sum::<usize>() < MOST_EVIDENCE_BYTES
                && self.recogniser.knows_the_game()
            {
                let pictured = |event: &Event| watcher.evidence(event, &game.events, &game.setup.rules);
                game.evidence.extend(batch.iter().filter_map(|event| Some((event.id, Arc::new(pictured(event)?)))));
            }
            self.save(false);
        }
        events
    }

    /// Stores what isn't yet. `is_all` says that no more of the match will come.
    pub fn save(&mut self, is_all: bool) {
        self.keeper.save(Arc::make_mut(&mut self.game), is_all, &mut self.notices);
    }
}
