//! Pieces come in sets. A knot, a drawing or a pawn's head may look like a piece, but hardly like the others.

use sonor_calibration::Camera;
use sonor_core::BoardSize;

use crate::thing::Thing;

/// The logarithm of the odds from which a thing vouches for those like it. In a poor picture, within this of the best.
const VOUCHES: f32 = 3.5;
const NEARLY_BEST: f32 = 1.5;
/// What that logarithm gains if a thing has a fellow, and if it is of a third kind. The lessons show the networks more
/// pieces than a table does, so both are losses. The odd one out loses nothing, since a game has two sides.
const FELLOW: f32 = -0.5;
const ANOTHER_KIND: f32 = -4.0;
/// What it gains if its centre is within the second's share of its radius from the field's edge. A piece would all but
/// fall off there, and a cloth's dot is cut off by the board just so.
const ON_THE_BRINK: (f32, f64) = (-4.0, 0.4);
/// The players are asked about a thing that lacks so much of that logarithm beside most things of its size.
const OUTSIDER: f32 = 3.0;

/// The things on a ruled board, with their odds in the light of each other.
pub(crate) fn as_a_set(things: &[Thing], camera: &Camera, size: BoardSize) -> Vec<Thing> {
    let placed = |thing: &Thing| {
        let is_on_the_brink = size.beyond(thing.centre) > -ON_THE_BRINK.1 * thing.radius;
        Thing { odds: thing.odds + if is_on_the_brink { ON_THE_BRINK.0 } else { 0.0 }, ..*thing }
    };
    let things = &things.iter().map(placed).collect::<Vec<_>>();
    let best = things.iter().map(|thing| thing.odds).fold(0.0, f32::max);
    let is_outclassed = |index: usize| things[index].is_outclassed_among(things);
    let vouches =
        |&index: &usize| things[index].odds > (best - NEARLY_BEST).clamp(NEARLY_BEST, VOUCHES) && !is_outclassed(index);
    let vouching: Vec<Thing> = (0..things.len()).filter(vouches).map(|index| things[index]).collect();
    let is_a_head = |index: usize| vouching.iter().any(|other| things[index].is_head_of(other, camera));
    let has_fellow = |index: usize| things[index].has_fellow_among(&vouching, camera);
    let mut odd_ones: Vec<usize> =
        (0..things.len()).filter(|&index| !has_fellow(index) && !is_a_head(index) && !is_outclassed(index)).collect();
    odd_ones.sort_by(|&a, &b| things[b].rank().total_cmp(&things[a].rank()));
    // The last fugitive has no fellow either.
    odd_ones.truncate(if vouching.iter().any(|thing| thing.has_fellow_among(&vouching, camera)) { 1 } else { 2 });
    let weighed = |(index, thing): (usize, &Thing)| {
        let gain = match (has_fellow(index), is_a_head(index)) {
            (true, _) => FELLOW,
            (false, true) => return None,
            (false, false) if odd_ones.contains(&index) => 0.0,
            (false, false) => ANOTHER_KIND,
        };
        Some(Thing { odds: thing.odds + gain, ..*thing })
    };
    things.iter().enumerate().filter_map(weighed).collect()
}

/// Whether it falls far short of most things of its size, as a die among counters does.
pub(crate) fn is_an_outsider(thing: &Thing, things: &[Thing]) -> bool {
    let fellows = things.iter().filter(|other| other.centre != thing.centre && other.is_about(thing.radius));
    thing.odds < VOUCHES
        && 2 * fellows.clone().filter(|fellow| fellow.odds > thing.odds + OUTSIDER).count() > fellows.count()
}
