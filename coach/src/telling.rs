//! A step as one would tell it to a child who looks at the board, from whichever side of the table.

use sonor_core::{Paint, PieceId, Position, Side, Step, Token};

use crate::plan::nearest_foe;
use crate::steer::{AHEAD, direction, dot};

/// Paints that differ by more than this would be named differently.
const OTHER_PAINT: f64 = 0.15;
/// The cosine within which a step goes toward something: 15°.
const TOWARD: f64 = 0.966;

/// A colour that any child can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[expect(missing_docs, reason = "each is its name")]
pub enum Colour {
    Red,
    Yellow,
    Green,
    Blue,
    Purple,
    White,
    Black,
}

impl Colour {
    /// `None` for wood, clay, grey and whatever lies between two names.
    pub fn of(Paint([lightness, a, b]): Paint) -> Option<Self> {
        let (chroma, hue) = (a.hypot(b), b.atan2(a).to_degrees().rem_euclid(360.0));
        Some(match hue {
            _ if chroma < 0.035 && lightness > 0.85 => Self::White,
            _ if chroma < 0.035 && lightness < 0.35 => Self::Black,
            5.0..38.0 if chroma > 0.12 => Self::Red,
            85.0..112.0 if chroma > 0.12 => Self::Yellow,
            128.0..175.0 if chroma > 0.07 => Self::Green,
            220.0..275.0 if chroma > 0.07 => Self::Blue,
            295.0..330.0 if chroma > 0.09 => Self::Purple,
            _ => return None,
        })
    }
}

/// What tells a piece from its fellows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Name {
    /// It is the only fugitive left.
    Only,
    /// It is the only fugitive of this colour.
    Painted(Colour),
    /// It is clearly the furthest on.
    Leading,
    /// It is clearly the furthest behind.
    Hindmost,
    /// It is clearly the nearest to the pursuer.
    Nearest,
    /// Nothing but its number, which is drawn on the picture.
    Numbered(PieceId),
}

/// Where a step goes. Ahead is toward the other side's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Way {
    /// Straight at a fugitive.
    Toward(Name),
    /// Onto a fugitive, which is caught.
    Catching(Name),
    /// To a place in a fugitive's path.
    InFrontOf(Name),
    /// Straight away from the pursuer.
    Away,
    /// Straight ahead.
    Ahead,
    /// Straight back.
    Back,
    /// Ahead (1), sideways (0) or back (-1), and toward the nearer side edge or from it.
    Slanting {
        /// How it goes along the board.
        along: i8,
        /// `None` for a piece in the middle, to which neither edge is the nearer.
        outward: Option<bool>,
    },
}

/// A step in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Telling {
    /// Who steps.
    pub piece: Name,
    /// Where to.
    pub way: Way,
}

impl Telling {
    /// Tells a step on a real board. `paint` gives a piece's colour where a camera sees it.
    pub fn of(position: &Position, step: Step, paint: impl Fn(&Token) -> Option<Paint>) -> Option<Self> {
        Self::naming(position, step, &|token| name(position, token, &paint))
    }

    /// Tells a step where the pieces show their numbers.
    pub fn numbered(position: &Position, step: Step) -> Option<Self> {
        Self::naming(position, step, &|token| Name::Numbered(token.id))
    }

    fn naming(position: &Position, step: Step, name: &dyn Fn(&Token) -> Name) -> Option<Self> {
        let (slot, mut after) = (position.slot(step.piece)?, *position);
        let token = &position.tokens()[slot];
        let way = direction(step.to - token.centre);
        let aims_at = |place| dot(way, direction(place - token.centre)) > TOWARD;
        let nearer = |a: &&Token, b: &&Token| a.centre.distance(step.to).total_cmp(&b.centre.distance(step.to));
        let fugitives = || position.running(Side::Fugitive);
        let by_others = if token.id.side == Side::Pursuer {
            let is_cut_off =
                |prey: &&Token| (1..=3).any(|steps| aims_at(prey.centre + AHEAD * (f64::from(steps) * prey.diameter)));
            let caught = after.play_unchecked(slot, step.to).caught().next();
            (caught.map(|slot| Way::Catching(name(&position.tokens()[slot]))))
                .or_else(|| fugitives().filter(|prey| aims_at(prey.centre)).min_by(nearer).map(name).map(Way::Toward))
                .or_else(|| fugitives().filter(is_cut_off).min_by(nearer).map(name).map(Way::InFrontOf))
        } else {
            let flees = |pursuer: &&Token| way.y < TOWARD && aims_at(token.centre * 2.0 - pursuer.centre);
            nearest_foe(position, token).filter(flees).map(|_| Way::Away)
        };
        let ahead = if token.id.side == Side::Fugitive { way.y } else { -way.y };
        let from_middle = token.centre.x - position.field().size.width / 2.0;
        let way = by_others.unwrap_or(match ahead {
            _ if ahead > TOWARD => Way::Ahead,
            _ if ahead < -TOWARD => Way::Back,
            _ => Way::Slanting {
                along: if ahead.abs() < 0.35 { 0 } else { ahead.signum() as i8 },
                outward: (from_middle.abs() > token.radius()).then_some(from_middle * way.x > 0.0),
            },
        });
        Some(Self { piece: name(token), way })
    }
}

fn name(position: &Position, token: &Token, paint: impl Fn(&Token) -> Option<Paint>) -> Name {
    let fellows = || position.running(Side::Fugitive).filter(|fellow| fellow.id != token.id);
    let stands_out = |by: &dyn Fn(&Token) -> f64| fellows().all(|fellow| by(token) - by(fellow) > token.diameter);
    let to_pursuer = |token: &Token| nearest_foe(position, token).map_or(0.0, |foe| foe.centre.distance(token.centre));
    let is_own = |&own: &Paint| {
        let differs = |other: Paint| own.distance(other) > OTHER_PAINT && Colour::of(other) != Colour::of(own);
        fellows().all(|fellow| paint(fellow).is_some_and(differs))
    };
    match paint(token).filter(is_own).and_then(Colour::of) {
        _ if token.id.side == Side::Pursuer => Name::Numbered(token.id),
        _ if fellows().next().is_none() => Name::Only,
        Some(colour) => Name::Painted(colour),
        None if stands_out(&|token| token.centre.y) => Name::Leading,
        None if stands_out(&|token| -token.centre.y) => Name::Hindmost,
        None if stands_out(&|token| -to_pursuer(token)) => Name::Nearest,
        None => Name::Numbered(token.id),
    }
}
