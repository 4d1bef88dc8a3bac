//! A position with five disputes: two fugitives by the pursuer, and one by each line.

use glam::Vec2;
use sonor_core::Side;

use crate::dice::Dice;
use crate::scene::Table;

/// Centimetres by which a fugitive misses what it is disputed against. Nought is touching.
const GAPS: [f32; 5] = [0.0, 0.0, 0.18, 0.25, 0.4];
/// Centimetres of clear board between a piece and an edge, a stray, or a piece that it has no dispute with.
const ROOM: f32 = 0.6;
/// Places tried for one piece before the whole position is begun again.
const TRIES: usize = 200;

/// Each piece's index among the table's solids, and its place. The pursuer is first.
pub fn disputed_position(dice: &mut Dice, table: &Table) -> Vec<(usize, Vec2)> {
    loop {
        if let Some(position) = attempt(dice, table) {
            return position;
        }
    }
}

fn attempt(dice: &mut Dice, table: &Table) -> Option<Vec<(usize, Vec2)>> {
    let (board, pursuer) = (&table.board, table.solid_of(Side::Pursuer, 0));
    let (centre, reach) = (dice.place(board.size, 0.0), table.solids[pursuer].radius);
    let mut position = is_in_the_open(table, pursuer, centre).then(|| vec![(pursuer, centre)])?;
    for dispute in 0..5 {
        let (solid, gap) = (table.solid_of(Side::Fugitive, dispute), dice.pick(&GAPS));
        let radius = table.solids[solid].radius;
        let propose = |_| {
            let Some(line) = board.lines.get(dispute) else {
                return centre + dice.direction() * (reach + radius + gap);
            };
            let x = dice.between(0.0, board.size.x);
            (0..4).fold(Vec2::new(x, line.y_at(x) - radius), |at, _| at + Vec2::Y * (line.ahead_of(at) - radius - gap))
        };
        let fits = |&at: &Vec2| {
            let is_apart = |&(other, place): &(usize, Vec2)| {
                dispute >= 3 && other == pursuer || at.distance(place) > radius + table.solids[other].radius + ROOM
            };
            let is_clear = |line: usize| line == dispute || (board.lines[line].ahead_of(at) - radius).abs() > ROOM;
            is_in_the_open(table, solid, at) && position.iter().all(is_apart) && (0..3).all(is_clear)
        };
        let place = (0..TRIES).map(propose).find(fits)?;
        position.push((solid, place));
    }
    Some(position)
}

/// Whether a piece `at` a place is on the field, in the picture, and behind nothing that lies on the board.
fn is_in_the_open(table: &Table, solid: usize, at: Vec2) -> bool {
    let (board, view, reach) = (&table.board, &table.viewpoint, table.solids[solid].radius + ROOM);
    let lean = (view.eye.truncate() - at) / view.eye.z;
    let rim = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| at + way * reach);
    at.min(board.size - at).min_element() > reach + 0.3 * board.cut.corner
        && rim.iter().all(|at| [0.0, table.solids[solid].height].iter().all(|&up| view.spread(at.extend(up)) < 1.0))
        && board.load.iter().all(|slab| {
            let [foot, sight] = [at, at + lean * slab.top].map(|at| slab.pose.inverse().transform_point2(at));
            slab.outside_swept(foot, sight).0 > reach
        })
}
