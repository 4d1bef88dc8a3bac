use glam::{Vec2, Vec3};
use sonor_core::{Hidden, Point, SeenPiece, Side, Sighting};

use super::Script;
use crate::TruePiece;
use crate::scene::Table;

/// Seconds for which a piece must have stood to be reported.
const AT_REST: f32 = 0.2;
/// The share of the field's width that is claimed as a position's standard deviation: 0.3 mm on a table.
const SIGMA: f64 = 0.001;

pub fn ideal_sighting(script: &Script, table: &Table, time: f64) -> Sighting {
    let [before, now] = [time as f32 - AT_REST, time as f32].map(|time| script.moment(table, time));
    let field = table.board.field();
    let is_steady = before.table_from_board == now.table_from_board && before.viewpoint == now.viewpoint;
    let Some(pose) = now.table_from_board.filter(|_| is_steady && now.gain > 0.5) else {
        return Sighting { time, field, pieces: Vec::new(), hidden: Hidden::Everything };
    };
    let (eye, board_from_table) = (now.viewpoint.eye, pose.inverse());
    let behind = |at: Vec3| board_from_table.transform_point2(eye.lerp(at, eye.z / (eye.z - at.z).max(1.0)).truncate());
    let reach = table.piece(Side::Fugitive).radius;
    // A child's circle shows round the feet, so only a table's limbs hide anything.
    let limbs = before.limbs.iter().chain(&now.limbs).filter(|_| script.children.is_empty());
    let blinds: Vec<([Vec2; 2], f32)> = limbs.map(|limb| (limb.ends.map(behind), limb.radii[1] + reach)).collect();
    // Places are asked about row by row, and few limbs reach any one row.
    let (mut row, mut in_row) = (f32::MIN, Vec::new());
    let mut is_blind = |place: Point| {
        let place = Vec2::new(place.x as f32, place.y as f32);
        if place.y > row {
            row = place.y;
            let reaches = |([from, to], radius): &([Vec2; 2], f32)| {
                (row - from.y.midpoint(to.y)).abs() < (to.y - from.y).abs() / 2.0 + radius
            };
            in_row = blinds.iter().copied().filter(reaches).collect();
        }
        in_row.iter().any(|&([from, to], radius)| {
            let along = ((place - from).dot(to - from) / from.distance_squared(to).max(1e-6)).clamp(0.0, 1.0);
            place.distance_squared(from.lerp(to, along)) < radius * radius
        })
    };
    let stood = TruePiece::all_in(&before, table);
    let (settled, fresh): (Vec<_>, Vec<_>) =
        TruePiece::all_in(&now, table).into_iter().partition(|piece| stood.contains(piece));
    let is_fresh = |place: Point| fresh.iter().any(|piece| piece.centre.distance(place) < piece.diameter / 2.0);
    let hidden = Hidden::from_fn(field.size, |place| is_fresh(place) || is_blind(place));
    let seen = |piece: TruePiece| SeenPiece {
        paint: Some(piece.paint),
        ..SeenPiece::new(piece.centre, piece.diameter, SIGMA * field.size.width)
    };
    let pieces = settled.into_iter().filter(|piece| !hidden.covers(piece.centre)).map(seen).collect();
    Sighting { time, field, pieces, hidden }
}
