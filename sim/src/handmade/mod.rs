//! Tables as families make them: an easy table, changed by its quirks.

mod board;
mod disputes;
mod framing;
mod ornament;
mod pieces;
mod quirk;
mod room;
mod ruling;

pub use disputes::disputed_position;
pub use framing::frame;
pub use quirk::Quirk;

use crate::dice::{Dice, Topic};
use crate::scene::{Table, Tier};

/// The table that `seed` gives with these quirks.
pub fn table(seed: u64, quirks: &[Quirk], picture: (u32, u32)) -> Table {
    let dice = &mut Dice::new(seed ^ (Tier::Handmade as u64) << 60, Topic::Table);
    let (mut board, ground) = board::make(dice, quirks);
    let (sides, solids) = pieces::make(dice, quirks, board.surface.as_ref().unwrap_or(&ground).colour);
    let (light, viewpoint) = (room::light(dice, quirks, &board), room::viewpoint(dice, quirks, &board, picture));
    room::litter(dice, quirks, &mut board);
    let (blur, noise) = if quirks.contains(&Quirk::Evening) {
        (dice.between(0.7, 1.1), dice.between(3.0, 5.0))
    } else {
        (dice.between(0.45, 0.85), dice.between(1.0, 2.5))
    };
    let tier = Tier::Handmade;
    Table { tier, board, ground, sides, solids, clutter: vec![], slabs: vec![], light, viewpoint, blur, noise }
}
