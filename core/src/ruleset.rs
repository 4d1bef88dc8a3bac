use serde::{Deserialize, Serialize};

use crate::{BoardSize, Field, Point, RuledLine, Side};

/// Which of the two printed games is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Game {
    /// Pieces on a board.
    Table,
    /// Children on a field: lots, free starting places, freezing and freeing.
    Floor,
}

/// Where lines I, II and III are. With a camera it says where to look, and the lines as drawn count.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    /// Whichever of the two known rulings the camera finds. Classic without a camera.
    Auto,
    /// 9, 18 and 38 cm of 42, scaled to the board.
    Classic,
    /// 22, 31 and 40 cm of 42, scaled to the board.
    Traditional,
    /// These distances from the fugitives' edge, in centimetres.
    At([f64; 3]),
}

impl Ruling {
    /// The lines' distances from the fugitives' edge on a board of this size, in centimetres.
    pub fn distances(self, size: BoardSize) -> [f64; 3] {
        let scaled = |lines: [f64; 3]| lines.map(|y| y * size.length / BoardSize::TABLE.length);
        match self {
            Self::Auto | Self::Classic => scaled([9.0, 18.0, 38.0]),
            Self::Traditional => scaled([22.0, 31.0, 40.0]),
            Self::At(lines) => lines,
        }
    }
}

/// When a fugitive has reached a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reaching {
    /// When it touches it.
    Touching,
    /// When all of it is past it.
    WhollyPast,
}

/// Ready-made tolerances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// The defaults: 2 mm on a step and 1 mm on contact, or 8 cm and 4 cm on the floor.
    Standard,
    /// More room: 5 mm and 2 mm, or 12 cm and 8 cm.
    SmallChildren,
    /// Half the room on both.
    Strict,
}

impl Preset {
    /// All of them, in the order to offer them.
    pub const ALL: [Self; 3] = [Self::Standard, Self::SmallChildren, Self::Strict];
}

/// The rules that a match is played by. Lengths are centimetres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ruleset {
    /// Table or floor.
    pub game: Game,
    /// The field's size.
    pub size: BoardSize,
    /// Its lines.
    pub ruling: Ruling,
    /// What counts as reaching a line.
    pub reaching: Reaching,
    /// Which side has the large piece, in a lone photograph and without a camera.
    pub large: Side,
    /// How many fugitives start.
    pub fugitives: u8,
    /// How many pursuers.
    pub pursuers: u8,
    /// Whether each fugitive earns its own value at a line, instead of one point.
    pub valued: bool,
    /// How far a step may differ from the diameter.
    pub step_tolerance: f64,
    /// The widest gap that counts as touching.
    pub contact_tolerance: f64,
}

impl Default for Ruleset {
    fn default() -> Self {
        Self::for_size(BoardSize::TABLE)
    }
}

impl Ruleset {
    /// The most fugitives that can play.
    pub const MAX_FUGITIVES: u8 = 9;
    /// The most pursuers.
    pub const MAX_PURSUERS: u8 = 3;

    /// The printed rules on a field of this size, which also chooses between the table and the floor game.
    pub fn for_size(size: BoardSize) -> Self {
        let rules = Self {
            game: if size.is_floor() { Game::Floor } else { Game::Table },
            size,
            ruling: Ruling::Auto,
            reaching: Reaching::Touching,
            large: Side::Pursuer,
            fugitives: 5,
            pursuers: 1,
            valued: false,
            step_tolerance: 0.0,
            contact_tolerance: 0.0,
        };
        rules.with_preset(Preset::Standard)
    }

    /// The floor game as printed.
    pub fn floor() -> Self {
        Self::for_size(BoardSize::FLOOR)
    }

    /// These rules with a preset's tolerances.
    pub fn with_preset(self, preset: Preset) -> Self {
        let (step_tolerance, contact_tolerance) = match (self.game, preset) {
            (Game::Table, Preset::Standard) => (0.2, 0.1),
            (Game::Table, Preset::SmallChildren) => (0.5, 0.2),
            (Game::Table, Preset::Strict) => (0.1, 0.05),
            (Game::Floor, Preset::Standard) => (8.0, 4.0),
            (Game::Floor, Preset::SmallChildren) => (12.0, 8.0),
            (Game::Floor, Preset::Strict) => (4.0, 2.0),
        };
        Self { step_tolerance, contact_tolerance, ..self }
    }

    /// The preset whose tolerances these are, if any.
    pub fn preset(&self) -> Option<Preset> {
        Preset::ALL.into_iter().find(|&preset| self.clone().with_preset(preset) == *self)
    }

    /// Whether a player may ask the computer for a hint: at the table, unless play is strict.
    pub fn allows_hints(&self) -> bool {
        self.game == Game::Table && self.preset() != Some(Preset::Strict)
    }

    /// How many pieces a side starts with.
    pub fn count(&self, side: Side) -> usize {
        usize::from(if side == Side::Fugitive { self.fugitives } else { self.pursuers })
    }

    pub(crate) fn most(side: Side) -> usize {
        usize::from(if side == Side::Fugitive { Self::MAX_FUGITIVES } else { Self::MAX_PURSUERS })
    }

    /// The diameter of a side's pieces where no camera measures them. They shrink with a board under the printed size.
    pub fn diameter(&self, side: Side) -> f64 {
        let (small, large, printed) = match self.game {
            Game::Table => (2.0, 4.0, BoardSize::TABLE),
            Game::Floor => (28.0, 39.0, BoardSize::FLOOR),
        };
        let scale = (self.size.width / printed.width).min(1.0);
        scale * if side == self.large { large } else { small }
    }

    /// The field where no camera measures it.
    pub fn field(&self) -> Field {
        Field { size: self.size, lines: self.ruling.distances(self.size).map(RuledLine::level) }
    }

    /// The usual starting places of a side: evenly spread along its own edge.
    pub fn opening(&self, side: Side) -> Vec<Point> {
        let (count, radius) = (self.count(side), self.diameter(side) / 2.0);
        let y = if side == Side::Fugitive { radius } else { self.size.length - radius };
        (0..count).map(|index| Point::new((index as f64 + 0.5) * self.size.width / count as f64, y)).collect()
    }
}
