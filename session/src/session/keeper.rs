//! Getting every event into the history, whatever the disk does meanwhile.

use sonor_core::Phase;

use crate::{Match, MatchId, Medium, Notice, Store, StoreError};

pub(super) struct Keeper {
    store: Option<Store>,
    pub error: Option<StoreError>,
    /// How many of the present match's events are stored. The rest are tried again with each new one.
    pub stored: usize,
    /// Matches that ended while they couldn't be stored, each with how many of its events were.
    backlog: Vec<(Match, usize)>,
    /// What the history has from an earlier showing of the same footage.
    earlier: Option<Earlier>,
    has_made_room: bool,
}

struct Earlier {
    id: MatchId,
    names: [String; 2],
    /// The time of its last event.
    until: f64,
    has_decisions: bool,
}

impl Keeper {
    pub fn new(store: Option<Store>, game: &Match) -> Self {
        let mut keeper =
            Self { store, error: None, stored: 0, backlog: Vec::new(), earlier: None, has_made_room: false };
        keeper.take_up(game);
        keeper
    }

    /// Turns to another match.
    pub fn take_up(&mut self, game: &Match) {
        (self.stored, self.has_made_room) = (game.events.len(), false);
        let film = game.setup.film.as_ref().filter(|_| game.id.is_none());
        self.earlier = self.store.as_ref().zip(film).and_then(|(store, film)| {
            let (_, id) = store.matches_in(film).into_iter().find(|&(place, _)| place == film.earlier_matches)?;
            let Match { setup, events, .. } = store.load(id).ok()?;
            let has_decisions = setup.medium != Medium::Demo && events.iter().any(|event| event.by_players);
            Some(Earlier { id, names: setup.names, until: events.last()?.time, has_decisions })
        });
    }

    /// Stores what isn't yet. `is_all` says that the footage has no more of this match.
    pub fn save(&mut self, game: &mut Match, is_all: bool, notices: &mut Vec<Notice>) {
        let Some(store) = self.store.clone().filter(|_| game.state.phase() != Phase::SettingUp) else { return };
        self.backlog.retain_mut(|(game, stored)| store.save(game, *stored).is_err());
        if let Some(earlier) = &self.earlier {
            // A showing takes the place of an earlier one only once it has as much to tell.
            let has_caught_up = is_all || game.events.last().is_some_and(|last| last.time >= earlier.until);
            if earlier.has_decisions || !game.has_steps() || !(has_caught_up || game.state.phase() == Phase::Over) {
                return;
            }
            game.id = Some(earlier.id);
            if game.setup.names.iter().all(String::is_empty) {
                game.setup.names.clone_from(&earlier.names);
            }
            self.earlier = None;
        }
        let has_pictures = game.setup.store_pictures && !game.evidence.is_empty();
        if has_pictures && !std::mem::replace(&mut self.has_made_room, true) {
            notices.extend(store.make_room().ok().flatten());
        }
        let error = store.save(game, self.stored).err();
        if error.is_none() {
            self.stored = game.events.len();
        } else if error != self.error {
            notices.extend(error.clone().map(Notice::Store));
        }
        self.error = error;
    }

    /// The word that this showing won't be stored, if it won't.
    pub fn kept_earlier(&self) -> Option<Notice> {
        self.earlier.as_ref().filter(|earlier| earlier.has_decisions).map(|earlier| Notice::KeptEarlier(earlier.id))
    }

    /// Is done with a match. Pieces that were laid out and never stepped make none for the history.
    pub fn close(&mut self, game: &mut Match) {
        match (&self.store, game.id) {
            (Some(store), Some(id)) if !game.has_steps() => store.discard(id),
            _ if self.unsaved(game) > 0 => self.save(game, false, &mut Vec::new()),
            _ => {}
        }
    }

    /// As [`close`](Self::close), where play goes on.
    pub fn put_aside(&mut self, mut game: Match) {
        self.close(&mut game);
        if self.lacking(&game) > 0 {
            self.backlog.push((game, self.stored));
        }
    }

    /// How many events, of this match and those before it, the history should have and doesn't.
    pub fn unsaved(&self, game: &Match) -> usize {
        self.lacking(game) + self.backlog.iter().map(|(game, stored)| game.events.len() - stored).sum::<usize>()
    }

    fn lacking(&self, game: &Match) -> usize {
        let matters = game.has_steps() && game.setup.medium != Medium::Demo && self.earlier.is_none();
        if matters { game.events.len() - self.stored } else { 0 }
    }
}
