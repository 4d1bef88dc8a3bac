use std::fmt;
use std::str::FromStr;

use crate::dice::{Dice, Topic};

/// One way in which a family's table differs from a machine-made one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quirk {
    /// Lines that waver and stop short of the edges.
    Freehand,
    /// Lines that slant by up to 3 cm.
    Slanted,
    /// Lines wherever the family liked.
    OwnLines,
    /// Thin pencil lines.
    Faint,
    /// Dashed lines.
    Dashed,
    /// Painted zones in place of lines.
    Zones,
    /// Edges cut with scissors.
    HandCut,
    /// Rounded corners, and knots in the wood.
    Rounded,
    /// A tray's rim round the field.
    Tray,
    /// A field drawn on a larger sheet.
    Poster,
    /// Tape on the table itself.
    Tabletop,
    /// Two sheets taped together.
    Taped,
    /// Two halves with hinges.
    Folding,
    /// A dark board with pale lines.
    Dark,
    /// Flowers, writing and a zigzag.
    Decorated,
    /// Rings left by mugs and glasses.
    Stained,
    /// Another size.
    OtherSize,
    /// As wide as it is long, or nearly.
    Square,
    /// Over twice as long as it is wide.
    Long,
    /// Lumpy clay, with no two pieces of one size.
    Unequal,
    /// Lumpy clay, each in its own paint and with a face.
    Painted,
    /// Slices of a branch, with their bark.
    Slices,
    /// Bottle caps, hollow side up.
    Caps,
    /// Buttons, with holes.
    Buttons,
    /// Coins of two metals.
    Ringed,
    /// Lids with a print.
    Printed,
    /// Tall pawns.
    Pawns,
    /// Fugitives of 4 cm and a pursuer of 2 cm.
    Swapped,
    /// Draughts of one size in two colours.
    Draughts,
    /// Fugitives of 0.8 to 1.3 cm.
    Tiny,
    /// A pursuer of 6.5 to 10 cm.
    Large,
    /// A corner of the board is out of the picture.
    Cropped,
    /// A book lies over a corner.
    Covered,
    /// The photograph is cut down, so that the lens's centre is not the picture's.
    OffCentre,
    /// A screenshot of the photograph in a phone's gallery.
    Screenshot,
    /// The camera is tilted by 45° to 55°.
    Steep,
    /// The sun through a window.
    Sun,
    /// The phone's own shadow.
    Shadow,
    /// One dim, warm lamp.
    Evening,
    /// The lamp's reflection in the varnish.
    Gloss,
    /// A die, a pencil, an eraser and crumbs on the board.
    Strays,
    /// A dotted, checked or striped tablecloth.
    Cloth,
}

#[allow(clippy::enum_glob_use, reason = "the tables below name every variant")]
use Quirk::*;

/// Of each of these, a table has one at most.
const RIVALS: [&[Quirk]; 13] = [
    &[Faint, Dashed, Zones, Tabletop, Dark],
    &[HandCut, Rounded, Tray, Poster, Tabletop],
    &[Taped, Folding, Tabletop, Tray],
    &[Taped, Rounded, Dark],
    &[Poster, Folding],
    &[Cloth, Tabletop],
    &[Covered, Tray],
    &[OtherSize, Square, Long, Large],
    &[Unequal, Painted, Slices, Caps, Buttons, Ringed, Printed, Pawns, Draughts],
    &[Swapped, Draughts, Tiny, Large],
    &[Cropped, Covered, OffCentre, Screenshot],
    &[Sun, Shadow, Evening, Gloss],
    // A rim or a pawn would hide a piece from so low a camera.
    &[Steep, Tray, Pawns],
];

impl Quirk {
    /// Every kind.
    pub const ALL: [Self; 42] = [
        Freehand, Slanted, OwnLines, Faint, Dashed, Zones, HandCut, Rounded, Tray, Poster, Tabletop, Taped, Folding,
        Dark, Decorated, Stained, OtherSize, Square, Long, Unequal, Painted, Slices, Caps, Buttons, Ringed, Printed,
        Pawns, Swapped, Draughts, Tiny, Large, Cropped, Covered, OffCentre, Screenshot, Steep, Sun, Shadow, Evening,
        Gloss, Strays, Cloth,
    ];

    /// One to four quirks that go together. Seeds in a row take turns through all of them for the first.
    pub fn of_photograph(seed: u64) -> Vec<Self> {
        Self::among(seed, &Self::ALL)
    }

    /// The same for a match, whose camera keeps the board in view and whose pieces have room to step.
    pub fn of_match(seed: u64) -> Vec<Self> {
        let unfit = [Long, Tiny, Large, Cropped, Covered, OffCentre, Screenshot, Strays];
        Self::among(seed, &Self::ALL.into_iter().filter(|quirk| !unfit.contains(quirk)).collect::<Vec<_>>())
    }

    fn among(seed: u64, choices: &[Self]) -> Vec<Self> {
        let dice = &mut Dice::new(seed, Topic::Quirks);
        let (count, mut quirks) = (1 + dice.below(4), vec![choices[(seed % choices.len() as u64) as usize]]);
        while quirks.len() < count {
            let next = dice.pick(choices);
            if quirks.iter().all(|&quirk| next.goes_with(quirk)) {
                quirks.push(next);
            }
        }
        quirks.sort();
        quirks
    }

    /// Whether one table can have both.
    pub fn goes_with(self, other: Self) -> bool {
        self != other && !RIVALS.iter().any(|rivals| rivals.contains(&self) && rivals.contains(&other))
    }
}

impl fmt::Display for Quirk {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Quirk {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let known = Self::ALL.into_iter().find(|quirk| quirk.to_string().eq_ignore_ascii_case(name.trim()));
        known.ok_or_else(|| format!("the quirks are {}", Self::ALL.map(|quirk| quirk.to_string()).join(", ")))
    }
}
