use sonor_core::Ruleset;

use crate::dice::{Dice, Topic};
use crate::{Quirk, Tier, Unrest};

/// Something that a family's match has and a tidy one lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mishap {
    /// A step 5 to 9 mm too long, which may be taken back.
    TooLong,
    /// A step 5 to 9 mm too short, which may be taken back.
    TooShort,
    /// A piece steps twice in a turn.
    OutOfTurn,
    /// The pursuer opens the half, and takes it back.
    WrongOpening,
    /// A fugitive steps over the edge, and takes it back.
    OffBoard,
    /// A caught or home fugitive steps.
    OutOfPlay,
    /// A running fugitive is lifted for a turn.
    WronglyRemoved,
    /// A legal step is taken back.
    SecondThought,
    /// A side passes, and says so.
    Pass,
    /// A piece is shifted by up to 3 mm.
    Nudge,
    /// A fugitive steps against the pursuer.
    SteppingIn,
    /// One step catches two fugitives.
    DoubleCapture,
    /// The fugitives' spare lies on the board for a turn.
    SpareLeft,
    /// A lamp is switched on, and the exposure follows.
    Lamp,
    /// The focus hunts for a second.
    FocusHunt,
    /// The board is pushed, pieces and all.
    BoardNudged,
    /// The board is turned round at half-time.
    BoardTurned,
    /// The camera is knocked.
    CameraKnocked,
    /// The lens is covered while a fugitive steps.
    LensCovered,
}

impl Mishap {
    /// Every kind.
    pub const ALL: [Self; 19] = [
        Self::TooLong,
        Self::TooShort,
        Self::OutOfTurn,
        Self::WrongOpening,
        Self::OffBoard,
        Self::OutOfPlay,
        Self::WronglyRemoved,
        Self::SecondThought,
        Self::Pass,
        Self::Nudge,
        Self::SteppingIn,
        Self::DoubleCapture,
        Self::SpareLeft,
        Self::Lamp,
        Self::FocusHunt,
        Self::BoardNudged,
        Self::BoardTurned,
        Self::CameraKnocked,
        Self::LensCovered,
    ];
}

/// Something that a family does all evening, and that breaks no rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Habit {
    /// The spare stands up to 1.2 mm off the piece.
    Slack,
    /// Pieces stop as near as 1.8 mm to a line or the pursuer.
    Shaving,
    /// The spare is tried one way, and then another.
    Trying,
    /// A finger rests on a piece for up to 8 s.
    Pondering,
    /// A hand lies on the board for up to 15 s.
    Leaning,
    /// A finger points here and there.
    Pointing,
    /// A piece is picked up and put back.
    Fiddling,
    /// The spare is put down on the board between turns.
    Parking,
}

impl Habit {
    /// Every kind.
    pub const ALL: [Self; 8] = [
        Self::Slack,
        Self::Shaving,
        Self::Trying,
        Self::Pondering,
        Self::Leaning,
        Self::Pointing,
        Self::Fiddling,
        Self::Parking,
    ];
}

/// What kind of match to play.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent of each other")]
pub struct Plan {
    /// Decides the table and every step.
    pub seed: u64,
    /// The kind of table, or the floor game.
    pub tier: Tier,
    /// The picture's width and height in pixels.
    pub picture: (u32, u32),
    /// Frames a second.
    pub fps: f64,
    /// Whether the sides start close together and the fugitives are reckless, so that a half is soon over.
    pub short: bool,
    /// Whether hands stay over the board for a whole turn.
    pub brisk: bool,
    /// Whether the players slide their pieces instead of using the spare.
    pub sliding: bool,
    /// Whether children on the floor step behind each other. If not, at least half of every circle stays in view.
    pub crowding: bool,
    /// How many fugitives play.
    pub fugitives: u8,
    /// How many pursuers play on the floor. A table has one.
    pub pursuers: u8,
    /// What should go wrong at a table, each once, where the play gives the chance.
    pub mishaps: Vec<Mishap>,
    /// What the players at a table keep doing.
    pub habits: Vec<Habit>,
    /// Those of a [handmade](Tier::Handmade) table.
    pub quirks: Vec<Quirk>,
    /// What is unsteady about the camera and the light.
    pub unrest: Vec<Unrest>,
}

impl Plan {
    /// A full match on a plain table in which nothing goes wrong.
    pub fn tidy(seed: u64) -> Self {
        Self {
            seed,
            tier: Tier::Plain,
            picture: (1280, 720),
            fps: 15.0,
            short: false,
            brisk: false,
            sliding: false,
            crowding: false,
            fugitives: 5,
            pursuers: 1,
            mishaps: Vec::new(),
            habits: Vec::new(),
            quirks: Vec::new(),
            unrest: Vec::new(),
        }
    }

    /// A tidy match of under two minutes, in small pictures. With two fugitives it lasts about one.
    pub fn short(seed: u64) -> Self {
        Self { picture: (960, 540), fps: 10.0, short: true, ..Self::tidy(seed) }
    }

    /// The match that `sonor demo` shows.
    pub fn demo() -> Self {
        let mishaps = vec![Mishap::TooLong, Mishap::OutOfTurn, Mishap::TooShort, Mishap::Nudge];
        Self { brisk: true, mishaps, ..Self::tidy(7) }
    }

    /// The match that `sonor demo --floor` shows.
    pub fn floor_demo() -> Self {
        Self { short: true, fps: 15.0, ..Self::floor(7) }
    }

    /// A floor game with two pursuers.
    pub fn floor(seed: u64) -> Self {
        Self { tier: Tier::Floor, pursuers: 2, fps: 10.0, ..Self::tidy(seed) }
    }

    /// Any table, any tempo, and about five mishaps.
    pub fn random(seed: u64) -> Self {
        let mut dice = Dice::new(seed, Topic::Plan);
        Self {
            tier: dice.pick(&[Tier::Plain, Tier::Home, Tier::Home, Tier::Hard]),
            brisk: dice.chance(0.5),
            sliding: dice.chance(0.25),
            mishaps: Mishap::ALL.into_iter().filter(|_| dice.chance(0.28)).collect(),
            ..Self::tidy(seed)
        }
    }

    /// A family's evening at close quarters: a handmade set, every habit, a mishap or two, and as often as not an
    /// unsteady camera or light.
    pub fn handmade(seed: u64) -> Self {
        use Mishap::{
            BoardNudged, BoardTurned, DoubleCapture, Lamp, OutOfTurn, Pass, SecondThought, SteppingIn, TooLong,
            TooShort,
        };
        let mut dice = Dice::new(seed, Topic::Plan);
        let mishaps = [
            TooLong,
            TooShort,
            OutOfTurn,
            SecondThought,
            Pass,
            SteppingIn,
            DoubleCapture,
            Lamp,
            BoardNudged,
            BoardTurned,
        ];
        let unrest = [dice.pick(&Unrest::SHAKES), dice.pick(&Unrest::LIGHTS)];
        Self {
            tier: Tier::Handmade,
            fps: 10.0,
            short: true,
            brisk: dice.chance(0.4),
            sliding: dice.chance(0.1),
            mishaps: mishaps.into_iter().filter(|_| dice.chance(0.15)).collect(),
            habits: Habit::ALL.to_vec(),
            quirks: Quirk::of_match(seed),
            unrest: unrest.into_iter().filter(|_| dice.chance(0.5)).collect(),
            // Fewer fugitives make a shorter match.
            fugitives: dice.pick(&[2, 3, 3, 5]),
            ..Self::tidy(seed)
        }
    }

    /// The rules that the referee should be given.
    pub fn ruleset(&self) -> Ruleset {
        let printed = if self.tier == Tier::Floor {
            Ruleset { pursuers: self.pursuers, ..Ruleset::floor() }
        } else {
            Ruleset::default()
        };
        Ruleset { fugitives: self.fugitives, ..printed }
    }
}
