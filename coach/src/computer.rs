use serde::{Deserialize, Serialize};
use sonor_core::{Side, State};

use crate::Level;

/// The computer's part in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Computer {
    /// How well it plays.
    pub level: Level,
    /// Which player it is: 0 flees first.
    pub player: usize,
}

impl Computer {
    /// Its side in the present half.
    pub fn side(self, state: &State) -> Side {
        if state.fleeing_in(state.half()) == self.player { Side::Fugitive } else { Side::Pursuer }
    }
}
