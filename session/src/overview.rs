use sonor_core::Game;

use crate::{Notice, PlayerRecord, Records, Summary};

/// What the screens know of the history.
#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Overview {
    /// The newest first.
    pub matches: Vec<Summary>,
    /// Most wins first.
    pub players: Vec<PlayerRecord>,
    /// The last match that people played, if it was begun and not finished.
    pub interrupted: Option<Summary>,
    /// Why there is no history to show.
    pub trouble: Option<Notice>,
    /// For each match that had to be left out, why.
    pub damaged: Vec<Notice>,
}

impl Overview {
    pub(crate) fn of(records: &Records) -> Self {
        records.store_for_play();
        match records.history().and_then(|store| store.listing()) {
            Ok(listing) => Self {
                players: PlayerRecord::of_all(&listing.matches),
                interrupted: records.interrupted(),
                matches: listing.matches,
                trouble: None,
                damaged: listing.damaged.into_iter().map(Notice::from).collect(),
            },
            Err(why) => Self { trouble: Some(why.into()), ..Self::default() },
        }
    }

    /// Everyone who has played this game, the most recent first.
    pub fn known_players(&self, game: Game) -> Vec<String> {
        let mut known = Vec::<String>::new();
        for name in self.matches.iter().filter(|it| it.setup.rules.game == game).flat_map(|it| &it.setup.names) {
            if !name.is_empty() && known.iter().all(|known| known.to_lowercase() != name.to_lowercase()) {
                known.push(name.clone());
            }
        }
        known
    }
}
