use glam::{Affine2, Vec2};
use image::RgbImage;
use sonor_calibration::Camera;
use sonor_core::{Field, Point, Side};

use crate::dice::{Dice, Topic};
use crate::draw::{Moment, Placed, Renderer};
use crate::play::Child;
use crate::scene::{Table, Tier, point};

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
}

impl TruePiece {
    /// The pieces at rest on the field.
    pub(crate) fn all_in(moment: &Moment, table: &Table) -> Vec<Self> {
        let Some(board_from_table) = moment.table_from_board.map(|pose| pose.inverse()) else { return Vec::new() };
        let piece = |placed: &Placed| {
            let (side, solid) = (*Side::BOTH.get(placed.solid)?, &table.solids[placed.solid]);
            let centre = point(board_from_table.transform_point2(placed.at.truncate()));
            let piece = Self { side, centre, diameter: (2.0 * solid.radius).into(), height: solid.height.into() };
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
}

impl Still {
    /// The table that `seed` gives in this tier, `picture` pixels wide and high. Pieces often touch or stand on a line.
    pub fn new(seed: u64, tier: Tier, picture: (u32, u32)) -> Self {
        let (table, moment) = arrange(seed, tier, picture);
        Self {
            camera: table.viewpoint.camera(Affine2::IDENTITY),
            field: table.board.field(),
            pieces: TruePiece::all_in(&moment, &table),
            picture: Renderer::new(table).draw(moment),
        }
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
            1 => anywhere.with_y(dice.pick(&board.lines).x - radius + dice.within(0.6 * radius)),
            _ => anywhere,
        };
        let is_inside = at.min(board.size - at).min_element() >= radius;
        if is_inside && standing.iter().all(|&(other, other_radius)| at.distance(other) >= radius + other_radius) {
            return at;
        }
    }
}
