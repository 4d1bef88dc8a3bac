use std::fmt;
use std::str::FromStr;

use glam::{Affine2, Vec2, Vec3};
use sonor_core::Side;

use super::solid::Shape;
use super::surface::Pattern;
use super::{BRIGHT, Board, Light, Slab, Solid, Surface, Viewpoint, colour};

use crate::dice::{Dice, Topic};

/// How unkind a table is to a camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    /// Flat pieces, soft light and a camera tilted up to 20°.
    Plain,
    /// Tilt to 45°, clay, dark boards, pencil, borders, drawings, patterned cloths and things beside the board.
    Home,
    /// Tilt to 60°, pawns, figurines, pieces the colour of the board, hard shadows, glare and a barrel lens.
    Hard,
    /// The floor game, seen from a balcony.
    Floor,
    /// An easy table with one to four [quirks](crate::Quirk).
    Handmade,
}

impl fmt::Display for Tier {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Tier {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let mut tiers = [Self::Plain, Self::Home, Self::Hard, Self::Handmade, Self::Floor].into_iter();
        tiers
            .find(|tier| tier.to_string().eq_ignore_ascii_case(name))
            .ok_or("the tiers are plain, home, hard, handmade and floor")
    }
}

/// A family's table: all that stays the same through a match.
#[derive(Clone, Debug)]
pub struct Table {
    pub tier: Tier,
    pub board: Board,
    pub ground: Surface,
    /// Whose the first of `solids` are: one for each side, or one for each piece where they differ.
    pub sides: Vec<Side>,
    /// The pieces' shapes, a fugitive's and a pursuer's first, then those of the clutter.
    pub solids: Vec<Solid>,
    /// Where the mugs and coins stand, in the order of `solids`.
    pub clutter: Vec<Vec2>,
    /// Phones and pencils.
    pub slabs: Vec<Slab>,
    pub light: Light,
    pub viewpoint: Viewpoint,
    /// The lens's blur, as a standard deviation in pixels.
    pub blur: f32,
    /// The sensor's noise, as a standard deviation in grey levels.
    pub noise: f32,
}

pub const PIECE_COLOURS: [u32; 9] =
    [0xc0_302c, 0x28_282a, 0x28_48b0, 0xec_e4d0, 0x4c_2c20, 0xa8_5434, 0x80_8080, 0x2c_8048, 0xe0_c038];

/// How unlike two colours look, from 0 to about 1.
pub fn contrast(a: Vec3, b: Vec3) -> f32 {
    (a.powf(0.5) - b.powf(0.5)).abs().max_element()
}

/// One of `codes` that differs from `ground` by `least`, or else the one that differs most.
pub fn colour_against(dice: &mut Dice, codes: &[u32], ground: Vec3, least: f32) -> Vec3 {
    let mut colours: Vec<Vec3> = codes.iter().map(|&code| colour(code)).collect();
    dice.shuffle(&mut colours);
    let merit = |colour: &Vec3| contrast(*colour, ground).min(least);
    colours.into_iter().max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or(Vec3::ONE)
}

impl Table {
    /// A table whose pieces are alike within each side.
    pub fn random(seed: u64, tier: Tier, picture: (u32, u32)) -> Self {
        let dice = &mut Dice::new(seed ^ (tier as u64) << 60, Topic::Table);
        let (board, ground, solids) = if tier == Tier::Floor { hall(dice) } else { home(dice, tier) };
        let (light, viewpoint) =
            (Light::random(dice, tier, board.size), Viewpoint::random(dice, tier, &board, picture));
        let (blur, noise) = match tier {
            Tier::Plain => (dice.between(0.45, 0.7), dice.between(0.8, 1.8)),
            Tier::Home | Tier::Handmade | Tier::Floor => (dice.between(0.45, 0.95), dice.between(1.0, 3.0)),
            Tier::Hard => (dice.between(0.5, 1.2), dice.between(1.5, 4.5)),
        };
        let mut table = Self {
            tier,
            board,
            ground,
            sides: Side::BOTH.to_vec(),
            solids,
            clutter: vec![],
            slabs: vec![],
            light,
            viewpoint,
            blur,
            noise,
        };
        if matches!(tier, Tier::Home | Tier::Hard) {
            (0..dice.below(5)).for_each(|_| table.litter(dice));
        }
        table
    }

    pub fn piece(&self, side: Side) -> &Solid {
        &self.solids[side as usize]
    }

    /// The index among the solids of a side's `nth` piece.
    pub fn solid_of(&self, side: Side, nth: usize) -> usize {
        (0..self.sides.len()).filter(|&solid| self.sides[solid] == side).cycle().nth(nth).unwrap_or_default()
    }

    /// The height of the table's top.
    pub fn level(&self) -> f32 {
        -self.board.thickness
    }

    /// Leaves a mug, a coin, a phone or a pencil beside the board.
    fn litter(&mut self, dice: &mut Dice) {
        let (middle, kind) = (self.board.size / 2.0, dice.below(5));
        let way = dice.direction();
        let room = self.board.margin + if kind < 2 { dice.between(8.0, 12.0) } else { dice.between(13.0, 18.0) };
        let place = middle + way / (way.abs() / (middle + room)).max_element();
        let (half_size, height, colours) = match kind {
            0 | 1 => return self.stand(Solid::disc(dice.between(0.9, 1.3), 0.2, colour(0xc0_a860)), place),
            // Nobody stands a mug between the camera and the board.
            2 if way.dot(self.viewpoint.eye.truncate() - middle) < 0.0 => return self.stand(Solid::mug(dice), place),
            3 => (Vec2::new(0.35, 8.0), 0.7, &BRIGHT[..]),
            _ => (Vec2::new(3.6, 7.4), 0.8, &[0x18_181c, 0xd0_d0d4][..]),
        };
        let table_from_slab = Affine2::from_angle_translation(dice.angle(), place);
        let surface = Surface::new(dice, Pattern::Paper, colours);
        self.slabs.push(Slab::new(table_from_slab, half_size, (self.level(), self.level() + height), surface));
    }

    fn stand(&mut self, solid: Solid, place: Vec2) {
        self.solids.push(solid);
        self.clutter.push(place);
    }
}

fn home(dice: &mut Dice, tier: Tier) -> (Board, Surface, Vec<Solid>) {
    let board = Board::random(dice, tier);
    let (patterns, shapes, edge_contrast, piece_contrast): (usize, &[Shape], _, _) = match tier {
        Tier::Plain => (3, &[Shape::Disc, Shape::Draught], 0.3, 0.35),
        Tier::Hard => {
            (7, &[Shape::Pawn, Shape::Pawn, Shape::Disc, Shape::Clay, Shape::Draught, Shape::Figurine], 0.1, 0.12)
        }
        _ => (7, &[Shape::Disc, Shape::Draught, Shape::Clay, Shape::Clay], 0.15, 0.2),
    };
    let ground = loop {
        let woods = [0x68_4030, 0xa0_6c40, 0x98_7850, 0x48_3028, 0xd0_b890];
        let ground = match dice.below(patterns) {
            0 => Surface::new(dice, Pattern::Cloth, &[0x30_4878, 0x38_6848, 0x78_3034, 0xb0_b0a8]),
            1 => Surface::new(dice, Pattern::Wood, &woods),
            2 => Surface::new(dice, Pattern::Stone, &[0x60_6460, 0xa8_a090, 0x40_4448]),
            3 => Surface::new(dice, Pattern::Planks, &woods),
            print => Surface::new(
                dice,
                [Pattern::Dots, Pattern::Gingham, Pattern::Stripes][print - 4],
                &[0xc0_bcb4, 0xa0_a0a0],
            ),
        };
        if contrast(ground.colour, board.colour()) > edge_contrast {
            break ground.laid(dice.within(0.4), 1.0);
        }
    };

    let shape = dice.pick(shapes);
    let mut colours = [(); 2].map(|()| colour_against(dice, &PIECE_COLOURS, board.colour(), piece_contrast));
    if tier == Tier::Hard && dice.chance(0.25) {
        colours[0] = board.colour() * dice.pick(&[0.75, 0.85, 1.2]);
    }
    if tier != Tier::Plain && dice.chance(0.4) {
        colours[1] = colours[0];
    }
    let radii = [dice.between(0.92, 1.1), dice.between(1.8, 2.1)];
    let solids =
        radii.into_iter().zip(colours).map(|(radius, colour)| Solid::piece(dice, shape, radius, colour)).collect();
    (board, ground, solids)
}

fn hall(dice: &mut Dice) -> (Board, Surface, Vec<Solid>) {
    let kind = dice.below(3);
    let ground = match kind {
        0 => Surface::new(dice, Pattern::Planks, &[0xb8_8850, 0xc8_a068]).laid(0.0, 2.0),
        1 => Surface::new(dice, Pattern::Stone, &[0x78_746c, 0x60_6064]).laid(dice.angle(), 8.0),
        _ => Surface::new(dice, Pattern::Cloth, &[0x58_9058, 0x48_6890]).laid(dice.angle(), 15.0),
    };
    let mut paints = vec![0xd8_3028, 0x30_68d8, 0xf0_d030];
    let solids = [dice.between(12.5, 15.0), dice.between(19.0, 20.0)].map(|radius| {
        let paint = colour_against(dice, &paints, ground.colour, 0.3);
        paints.retain(|&code| colour(code) != paint);
        Solid::disc(radius, 0.4, paint)
    });
    (Board::floor(dice, kind > 0), ground, solids.to_vec())
}
