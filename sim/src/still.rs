use glam::{Affine2, Vec2};
use image::RgbImage;
use sonor_calibration::Camera;
use sonor_core::{Field, Paint, Point, Side};

use crate::dice::{Dice, Topic};
use crate::draw::{Moment, Placed, Renderer};
use crate::handmade::{self, Quirk};
use crate::play::Child;
use crate::scene::{Course, Table, Tier, paint, point};

/// Where a piece truly stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TruePiece {
    /// Whose it is.
    pub side: Side,
    /// The centre of its base.
    pub centre: Point,
    /// The diameter of its base, in centimetres.
    pub diameter: f64,
    /// Its height, in centimetres.
    pub height: f64,
    /// The colour that it is made of.
    pub paint: Paint,
}

impl TruePiece {
    /// The pieces at rest on the field.
    pub(crate) fn all_in(moment: &Moment, table: &Table) -> Vec<Self> {
        let Some(board_from_table) = moment.table_from_board.map(|pose| pose.inverse()) else { return Vec::new() };
        let piece = |placed: &Placed| {
            let (side, solid) = (*table.sides.get(placed.solid)?, &table.solids[placed.solid]);
            let centre = point(board_from_table.transform_point2(placed.at.truncate()));
            let (diameter, paint) = ((2.0 * solid.radius).into(), paint(solid.parts[0].colour));
            let piece = Self { side, centre, diameter, height: solid.height.into(), paint };
            (table.board.field().size.beyond(centre) < 0.0).then_some(piece)
        };
        moment.resting.iter().filter_map(piece).collect()
    }
}

/// A photograph of a random table in mid-game, and its truth.
pub struct Still {
    /// The photograph.
    pub picture: RgbImage,
    /// The camera that took it.
    pub camera: Camera,
    /// The field and its lines as they are drawn.
    pub field: Field,
    /// The pieces on the field.
    pub pieces: Vec<TruePiece>,
    /// The field's corners in the picture, clockwise from its origin.
    pub corners: [[f64; 2]; 4],
    /// The camera's angle from the vertical, in degrees.
    pub tilt: f64,
    /// What makes a handmade table differ from an easy one.
    pub quirks: Vec<Quirk>,
    lines: [Course; 3],
}

impl Still {
    /// The table that `seed` gives in this tier, `picture` pixels wide and high. Pieces often touch or stand on a line.
    pub fn new(seed: u64, tier: Tier, picture: (u32, u32)) -> Self {
        if tier == Tier::Handmade {
            return Self::handmade(seed, &Quirk::of_photograph(seed), picture);
        }
        let (table, moment) = arrange(seed, tier, picture);
        Self::taken(seed, &[], &table, moment)
    }

    /// A handmade table with five disputes, and the spares beside the board. Some quirks change the picture's size.
    pub fn handmade(seed: u64, quirks: &[Quirk], picture: (u32, u32)) -> Self {
        let (table, dice) = (handmade::table(seed, quirks, picture), &mut Dice::new(seed, Topic::Layout));
        let (board, mut moment) = (&table.board, Moment::of(&table));
        let standing = handmade::disputed_position(dice, &table).into_iter().map(|(solid, at)| (solid, at.extend(0.0)));
        let way = (board.size.x / 2.0 - table.viewpoint.eye.x).signum();
        let spares = [(Side::Fugitive, 5, 0.4), (Side::Pursuer, 1, 0.65)].map(|(side, nth, along)| {
            let solid = table.solid_of(side, nth);
            let out = board.size.x / 2.0 + board.margin + table.solids[solid].radius + 3.0;
            (solid, Vec2::new(board.size.x / 2.0 + way * out, along * board.size.y).extend(table.level()))
        });
        moment.resting.extend(standing.chain(spares).map(|(solid, at)| Placed { solid, at, spin: dice.angle() }));
        Self::taken(seed, quirks, &table, moment)
    }

    fn taken(seed: u64, quirks: &[Quirk], table: &Table, moment: Moment) -> Self {
        let (pieces, picture) = (TruePiece::all_in(&moment, table), Renderer::new(table.clone()).draw(moment));
        let (picture, view) = handmade::frame(&mut Dice::new(seed, Topic::Grain), quirks, table, picture);
        Self {
            picture,
            camera: view.camera(Affine2::IDENTITY),
            field: table.board.field(),
            pieces,
            corners: table.board.corners(0.0).map(|at| point(view.project(at.extend(0.0)).truncate()).into()),
            tilt: (-view.table_from_camera.z_axis.z).acos().to_degrees().into(),
            quirks: quirks.to_vec(),
            lines: table.board.lines.clone(),
        }
    }

    /// How far the rim of `piece` is short of the middle of lines I, II and III: negative once it has reached them.
    pub fn short_of_lines(&self, piece: &TruePiece) -> [f64; 3] {
        let centre = Vec2::new(piece.centre.x as f32, piece.centre.y as f32);
        self.lines.each_ref().map(|line| f64::from(line.ahead_of(centre)) - piece.diameter / 2.0)
    }

    /// How far the rim of `piece` is from that of the nearest pursuer.
    pub fn short_of_pursuer(&self, piece: &TruePiece) -> f64 {
        let gap = |other: &TruePiece| other.centre.distance(piece.centre) - other.diameter.midpoint(piece.diameter);
        self.pieces.iter().filter(|other| other.side == Side::Pursuer).map(gap).fold(f64::INFINITY, f64::min)
    }

    /// The same table with its pieces and no board.
    pub fn without_board(seed: u64, tier: Tier, picture: (u32, u32)) -> RgbImage {
        let (table, moment) = arrange(seed, tier, picture);
        Renderer::new(table).draw(Moment { table_from_board: None, ..moment })
    }
}

fn arrange(seed: u64, tier: Tier, picture: (u32, u32)) -> (Table, Moment) {
    let (table, dice) = (Table::random(seed, tier, picture), &mut Dice::new(seed ^ (tier as u64) << 60, Topic::Layout));
    let mut moment = Moment::of(&table);
    let mut standing: Vec<(Vec2, f32)> = Vec::new();
    let fugitives = 1 + dice.below(5);
    for side in std::iter::once(Side::Pursuer).chain(std::iter::repeat_n(Side::Fugitive, fugitives)) {
        let radius = table.piece(side).radius;
        let at = free_place(dice, &table, &standing, radius);
        standing.push((at, radius));
        moment.resting.push(Placed { solid: side as usize, at: at.extend(0.0), spin: dice.angle() });
        if tier == Tier::Floor {
            Child::new(dice, side, at).pose(&table, 0.0, &mut moment);
        }
    }
    if tier != Tier::Floor {
        let x = dice.pick(&[-table.board.margin - 5.0, table.board.size.x + table.board.margin + 5.0]);
        let beside = |slot: usize| Vec2::new(x, 10.0 + 4.0 * slot as f32).extend(table.level());
        moment.resting.extend((fugitives..6).map(|slot| Placed { solid: 0, at: beside(slot), spin: 0.0 }));
    }
    (table, moment)
}

/// A place for one more piece: anywhere, by a line, or against another, as in a dispute.
fn free_place(dice: &mut Dice, table: &Table, standing: &[(Vec2, f32)], radius: f32) -> Vec2 {
    let board = &table.board;
    loop {
        let anywhere = dice.place(board.size, radius);
        let gap = if dice.chance(0.5) { 0.0 } else { dice.between(0.0, 0.6 * radius) };
        let at = match dice.below(3) {
            0 if !standing.is_empty() => {
                let (other, other_radius) = dice.pick(standing);
                other + dice.direction() * (radius + other_radius + gap + 1e-3)
            }
            1 => anywhere.with_y(board.lines[dice.below(3)].y_at(0.0) - radius + dice.within(0.6 * radius)),
            _ => anywhere,
        };
        let is_inside = at.min(board.size - at).min_element() >= radius;
        if is_inside && standing.iter().all(|&(other, other_radius)| at.distance(other) >= radius + other_radius) {
            return at;
        }
    }
}
