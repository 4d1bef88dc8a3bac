//! The players: what they decide, what that truly scores, and how their hands and feet move.

mod child;
mod floor_game;
mod habits;
mod hand;
mod hands;
mod ideal;
mod ledger;
mod position;
mod script;
mod slips;
mod stage;
mod table_game;
mod tactics;
mod track;

pub use child::Child;
pub use hands::Hands;
pub use ideal::ideal_sighting;
pub use ledger::Ledger;
pub use script::Script;

use crate::scene::Table;
use crate::{Plan, Tier};

/// Plays a whole match.
pub fn play(plan: &Plan, table: &Table) -> (Script, Ledger) {
    if plan.tier == Tier::Floor { floor_game::play(plan, table) } else { table_game::play(plan, table) }
}
