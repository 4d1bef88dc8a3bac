use glam::{Vec2, Vec3};

use super::{BRIGHT, Mark, colour};
use crate::dice::Dice;

/// An outline from the base up: radius and height, each as a share of the greatest.
type Profile = &'static [(f32, f32)];

const DISC: Profile = &[(1.0, 0.0), (1.0, 0.9), (0.96, 1.0)];
const DRAUGHT: Profile = &[(0.97, 0.0), (1.0, 0.1), (1.0, 0.7), (0.96, 0.9), (0.87, 1.0)];
const CLAY: Profile = &[(0.95, 0.0), (1.0, 0.14), (0.99, 0.35), (0.91, 0.6), (0.76, 0.8), (0.52, 0.94), (0.2, 1.0)];
const BALL: Profile = &[(0.3, 0.0), (0.8, 0.2), (1.0, 0.45), (0.95, 0.66), (0.7, 0.87), (0.25, 1.0)];
const CONE: Profile = &[(1.0, 0.0), (0.85, 0.4), (0.4, 1.0)];
const PAWN: Profile = &[
    (1.0, 0.0),
    (1.0, 0.09),
    (0.85, 0.15),
    (0.5, 0.27),
    (0.28, 0.6),
    (0.46, 0.65),
    (0.28, 0.7),
    (0.46, 0.78),
    (0.5, 0.85),
    (0.4, 0.94),
    (0.16, 1.0),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Disc,
    Draught,
    Clay,
    Pawn,
    Figurine,
}

/// An upright solid of revolution.
#[derive(Clone, Debug)]
pub struct Lathe {
    /// Where its axis stands.
    pub axis: Vec2,
    /// Radius and height, rising.
    pub outline: Vec<Vec2>,
    pub radius: f32,
    pub colour: Vec3,
    /// Darker rings on its top: from which radius, to which, and how bright.
    pub grooves: Vec<(f32, f32, f32)>,
}

impl Lathe {
    fn new(profile: Profile, radius: f32, heights: (f32, f32), colour: Vec3) -> Self {
        let outline =
            profile.iter().map(|&(r, h)| Vec2::new(r * radius, heights.0 + h * (heights.1 - heights.0))).collect();
        Self { axis: Vec2::ZERO, outline, radius, colour, grooves: Vec::new() }
    }
}

/// A round pit in a solid's top.
#[derive(Clone, Copy, Debug)]
pub struct Hollow {
    pub radius: f32,
    /// The height of its floor.
    pub floor: f32,
}

/// Something that stands on the table.
#[derive(Clone, Debug)]
pub struct Solid {
    pub parts: Vec<Lathe>,
    /// The radius of its base.
    pub radius: f32,
    pub height: f32,
    /// How far it is out of round, as a share of the radius.
    pub lumps: f32,
    pub gloss: f32,
    /// What is painted on it, as seen from above.
    pub print: Vec<Mark>,
    pub hollow: Option<Hollow>,
}

impl Solid {
    fn of(part: Lathe, gloss: f32) -> Self {
        let height = part.outline.last().map_or(0.0, |top| top.y);
        Self { radius: part.radius, height, lumps: 0.0, gloss, parts: vec![part], print: Vec::new(), hollow: None }
    }

    /// The same, pressed flatter if need be.
    pub fn no_taller_than(mut self, height: f32) -> Self {
        let factor = (height / self.height).min(1.0);
        self.parts.iter_mut().flat_map(|part| &mut part.outline).for_each(|corner| corner.y *= factor);
        Self { height: self.height * factor, ..self }
    }

    pub fn disc(radius: f32, height: f32, colour: Vec3) -> Self {
        Self::of(Lathe::new(DISC, radius, (0.0, height), colour), 0.05)
    }

    pub fn piece(dice: &mut Dice, shape: Shape, radius: f32, colour: Vec3) -> Self {
        let (flat, tall) = (dice.between(0.4, 0.95), dice.between(1.1, 1.5) * (1.0 + radius * 1.35));
        let turned = |profile, height| Lathe::new(profile, radius, (0.0, height), colour);
        match shape {
            Shape::Disc => Self::disc(radius, flat, colour),
            Shape::Draught => {
                let grooves = [0.3, 0.62].map(|at| (at * radius, (at + 0.09) * radius, 0.6)).to_vec();
                Self::of(Lathe { grooves, ..turned(DRAUGHT, flat) }, dice.between(0.05, 0.4))
            }
            Shape::Clay => Self { lumps: dice.between(0.005, 0.02), ..Self::of(turned(CLAY, flat + 0.1), 0.03) },
            Shape::Pawn => Self::of(turned(PAWN, tall), dice.between(0.1, 0.6)),
            Shape::Figurine => Self::figurine(dice, radius, 0.8 * tall, colour),
        }
    }

    /// A modelled figure that leans a little on its round base and holds something out.
    fn figurine(dice: &mut Dice, radius: f32, height: f32, base: Vec3) -> Self {
        let (lean, coat) = (dice.direction() * 0.15 * radius, colour(dice.pick(&BRIGHT)));
        let part = |profile, size: f32, axis, from: f32, to: f32, colour| Lathe {
            axis,
            ..Lathe::new(profile, size * radius, (from * height, to * height), colour)
        };
        let parts = vec![
            part(DISC, 1.0, Vec2::ZERO, 0.0, 0.12, base),
            part(CONE, 0.6, lean, 0.12, 0.7, coat),
            part(BALL, 0.42, lean * 2.0, 0.66, 1.0, colour(0xd8_b088)),
            part(BALL, 0.3, dice.direction() * 0.6 * radius, 0.35, 0.58, base),
        ];
        Self { parts, radius, height, lumps: 0.008, gloss: 0.05, print: Vec::new(), hollow: None }
    }

    pub fn mug(dice: &mut Dice) -> Self {
        let (radius, glaze) = (dice.between(3.4, 4.2), colour(dice.pick(&BRIGHT)));
        let body = Lathe::new(DISC, radius, (0.0, dice.between(8.0, 10.0)), glaze);
        Self::of(Lathe { grooves: vec![(0.0, radius - 0.5, 0.2)], ..body }, 0.4)
    }
}
