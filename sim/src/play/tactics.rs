use std::f32::consts::TAU;

use glam::Vec2;
use sonor_core::Side;

use super::position::{Position, State, Step};
use crate::dice::Dice;

/// Directions that a player considers.
const DIRECTIONS: u8 = 48;

/// The steps of `length` that a piece could make, on the field or over its edge, and those that just touch another.
pub fn steps(position: &Position, index: usize, length: f32, dice: &mut Dice) -> Vec<Step> {
    let (piece, first) = (&position.pieces[index], dice.angle());
    let mut angles: Vec<f32> =
        (0..DIRECTIONS).map(|turn| first + f32::from(turn) * TAU / f32::from(DIRECTIONS)).collect();
    for other in &position.pieces {
        let (way, apart) = (other.at - piece.at, piece.radius + other.radius + position.touch() / 2.0);
        let off = ((length * length + way.length_squared() - apart * apart) / (2.0 * length * way.length())).acos();
        if off.is_finite() {
            angles.extend([way.to_angle() + off, way.to_angle() - off]);
        }
    }
    let places = angles.into_iter().map(|angle| piece.at + Vec2::from_angle(angle) * length);
    // Going straight back would pass for a take-back.
    let places = places.filter(|to| piece.came_from.is_none_or(|from| from.distance(*to) > 1.2 * piece.radius));
    places.filter_map(|to| position.judge(index, to)).collect()
}

/// The step on the field that `merit` rates highest, give or take a whim. It may rule a step out.
pub fn best(
    position: &Position,
    steps: Vec<Step>,
    dice: &mut Dice,
    merit: impl Fn(&Step) -> Option<f32>,
) -> Option<Step> {
    let on_field = steps.into_iter().filter(|step| position.inside(step) > position.clearance / 3.0);
    let rated = on_field.filter_map(|step| Some((merit(&step)? + dice.within(0.04), step)));
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, step)| step)
}

/// How much nearer `step` gets to the nearest of `targets`, from -1 to 1.
pub fn closing(position: &Position, step: &Step, targets: &[usize]) -> f32 {
    let nearest = |at: Vec2| targets.iter().map(|&target| at.distance(position.pieces[target].at)).fold(1e4, f32::min);
    (nearest(step.from) - nearest(step.to)) / step.from.distance(step.to)
}

/// A fugitive runs ahead and keeps out of reach, or if `reckless` makes for the pursuer. A pursuer gives chase.
pub fn merit(position: &Position, step: &Step, reckless: bool) -> f32 {
    let piece = &position.pieces[step.piece];
    let opponents = position.running(piece.side.other());
    let (ahead, closing) = ((step.to - step.from).normalize().y, closing(position, step, &opponents));
    let threatens =
        |&pursuer: &usize| position.gap(step.piece, step.to, pursuer) < 2.0 * position.pieces[pursuer].radius;
    match piece.side {
        _ if piece.state != State::Running => 0.0,
        Side::Pursuer => closing + 0.2 * ahead + 3.0 * step.caught.len() as f32,
        Side::Fugitive if reckless => 0.6 * ahead + closing,
        Side::Fugitive => ahead - 0.15 * closing - if opponents.iter().any(threatens) { 0.8 } else { 0.0 },
    }
}
