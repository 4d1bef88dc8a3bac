//! Pieces come in sets of two kinds. A knot, a drawing or a pawn's head may look like a piece, but hardly like the others.

use sonor_calibration::Camera;
use sonor_calibration::statistics::{best_by, median};
use sonor_core::{BoardSize, Paint, odd_paints};

use crate::colour;
use crate::thing::{CERTAIN, ONE_PAINT, OUTCLASSED, Thing, VERY_SIZE};

/// The logarithm of the odds from which a thing vouches for those like it. In a poor picture, within this of the best.
const VOUCHES: f32 = 3.5;
const NEARLY_BEST: f32 = 1.5;
/// What that logarithm gains if a thing has a fellow, if it has only the size of one, and if it is of a third kind. The
/// lessons show the networks more pieces than a table does, so all are losses.
const FELLOW: f32 = -0.5;
const OF_THEIR_SIZE: f32 = -5.0;
const ANOTHER_KIND: f32 = -6.0;
/// What an opponent gains that real pieces outclass, or that may be one more of the first kind.
const POOR_OPPONENT: f32 = -4.0;
/// What the likeliest opponent gains where only one side shows otherwise.
const WANTED: f32 = 1.5;
/// That gain stops here, and a loss at minus this unless it goes past minus the next, so that the players are still asked.
const IN_DOUBT: f32 = 1.0;
const UNASKED: f32 = 3.0;
/// How much the logarithms of the heights of one side's pieces seem to differ at most.
const ONE_BUILD: f64 = 1.0;
/// What it gains on the brink of the field.
const ON_THE_BRINK: f32 = -4.0;
/// So many things make a row.
const ROW: usize = 3;
/// The players are asked about a thing that lacks so much of that logarithm beside most things of its size.
const OUTSIDER: f32 = 2.5;

/// The things that stand on the board, where several readings claim one place.
pub(crate) fn apart(all: &[Thing]) -> Vec<Thing> {
    let mut things: Vec<&Thing> = all.iter().filter(|thing| !all.iter().any(|other| thing.swallows(other))).collect();
    things.sort_by(|a, b| b.rank().total_cmp(&a.rank()));
    let mut kept: Vec<Thing> = Vec::new();
    for thing in things {
        if !kept.iter().any(|other| other.overlaps(thing)) {
            kept.push(*thing);
        }
    }
    kept
}

/// The things that stand on a ruled board, of `all` readings. What turns out to be no piece, as a patch of glare does, has
/// no claim to the place of a sure one.
pub(crate) fn as_a_set(all: &[Thing], camera: &Camera, size: BoardSize) -> Vec<Thing> {
    let things = weighed(&apart(all), camera, size);
    let is_in_the_way = |thing: &Thing| {
        things.iter().any(|it| it.centre == thing.centre && it.odds < 0.0)
            && all.iter().any(|other| other.is_sure() && thing.is_larger_than(other) && thing.overlaps(other))
    };
    let left: Vec<Thing> = all.iter().filter(|thing| !is_in_the_way(thing)).copied().collect();
    if left.len() < all.len() { as_a_set(&left, camera, size) } else { things }
}

/// The things with their odds in the light of each other.
fn weighed(things: &[Thing], camera: &Camera, size: BoardSize) -> Vec<Thing> {
    let placed = |thing: &Thing| Thing {
        odds: thing.odds + if thing.is_on_the_brink(size) { ON_THE_BRINK } else { 0.0 },
        ..*thing
    };
    let things: Vec<Thing> =
        things.iter().filter(|thing| !is_a_starting_ring(thing, things, size)).map(placed).collect();
    let least = (things.iter().map(|thing| thing.odds).fold(0.0, f32::max) - NEARLY_BEST).clamp(NEARLY_BEST, VOUCHES);
    let vouching: Vec<Thing> = things.iter().filter(|thing| thing.odds > least).copied().collect();
    let things: Vec<Thing> = things.into_iter().filter(|thing| !is_a_head(thing, &vouching, camera)).collect();

    let Some(surest) = best_by(&things, |thing| thing.odds.into()) else { return things };
    let first = kind_of(surest, &vouching, size);
    let poverty = |thing: &Thing| if thing.is_outclassed_among(&things) { POOR_OPPONENT } else { 0.0 };
    let standing = |thing: &Thing| thing.odds + poverty(thing);
    let others = things.iter().filter(|thing| !is_of(thing, &first, size));
    let paints: Vec<Paint> = first.iter().map(|thing| paint_among(thing, &first)).collect();
    let are_draughts = odd_paints(&paints, paints.len()).is_some();
    let claim = |thing: &&Thing| standing(thing) + if thing.is_about(surest.radius) { POOR_OPPONENT } else { 0.0 };
    let opponent = best_by(others, |thing| claim(thing).into())
        .filter(|thing| !are_draughts || thing.odds > if thing.blends_in { CERTAIN } else { OUTCLASSED });
    let second = opponent.map_or_else(Vec::new, |thing| kind_of(thing, &vouching, size));

    let weigh = |thing: &Thing| {
        let lowered =
            |loss: f32| (thing.odds + loss).max(if thing.odds + loss > -UNASKED { -IN_DOUBT } else { f32::MIN });
        let is_built_alike =
            |other: &Thing| other.is_about(thing.radius) && (other.height / thing.height).ln().abs() < ONE_BUILD;
        // The sun can change a paint, but not a size.
        let is_its_twin =
            |other: &Thing| thing.is_twin_of(other) || (thing.odds > CERTAIN && thing.has_radius(other.radius));
        let odds = if opponent.is_some_and(|opponent| opponent.centre == thing.centre) {
            let is_wanted = surest.is_sure() && !are_draughts;
            (standing(thing) + if is_wanted { WANTED } else { 0.0 }).min(IN_DOUBT).max(standing(thing))
        } else if first.iter().chain(&second).filter(|other| other.centre != thing.centre).any(is_its_twin) {
            (thing.odds + FELLOW).max(IN_DOUBT)
        } else if is_of(thing, &first, size) {
            thing.odds + FELLOW
        } else if is_of(thing, &second, size) {
            lowered(poverty(thing) + FELLOW)
        } else if first.iter().chain(&second).any(is_built_alike) {
            // A starting ring has the board's paint, and anything else may be a piece that shows poorly.
            lowered(OF_THEIR_SIZE).max(if thing.odds > 0.0 && !thing.blends_in { -IN_DOUBT } else { f32::MIN })
        } else {
            lowered(ANOTHER_KIND)
        };
        Thing { odds, ..*thing }
    };
    things.iter().map(weigh).collect()
}

/// Whether it lies in a row of things in the board's paint along an end, while the sure pieces of its size have their own.
fn is_a_starting_ring(thing: &Thing, things: &[Thing], size: BoardSize) -> bool {
    let of_its_size = || things.iter().filter(|other| other.is_about(thing.radius));
    let is_in_the_row =
        |other: &&Thing| other.blends_in && (other.centre.y - thing.centre.y).abs() < thing.radius / 2.0;
    let mut sure = of_its_size().filter(|other| other.is_sure()).peekable();
    thing.blends_in
        && thing.is_by_an_end(size)
        && of_its_size().filter(is_in_the_row).count() >= ROW
        && sure.peek().is_some()
        && sure.all(|piece| !piece.blends_in)
}

/// Whether it shows where a pawn's head would, and no flat piece elsewhere is like it.
fn is_a_head(thing: &Thing, vouching: &[Thing], camera: &Camera) -> bool {
    let flat_ones = || vouching.iter().filter(|other| !other.is_tall());
    let is_on_a_pawn = |thing: &Thing| vouching.iter().any(|pawn| thing.is_head_of(pawn, camera));
    is_on_a_pawn(thing) && !flat_ones().any(|other| !is_on_a_pawn(other) && other.resembles(thing))
}

/// `one`, and the things that vouch and are like it.
fn kind_of(one: &Thing, vouching: &[Thing], size: BoardSize) -> Vec<Thing> {
    let fellows = vouching.iter().filter(|other| other.centre != one.centre && is_of(other, &[*one], size));
    fellows.chain([one]).copied().collect()
}

/// Whether it is like one of a kind. Each may be painted differently, but where they aren't, a poorer thing in another
/// paint may be a drawing, a starting ring of their very size, or a figurine's head.
fn is_of(thing: &Thing, kind: &[Thing], size: BoardSize) -> bool {
    let painted_like = |one: &Thing| kind.iter().filter(|other| other.paint.distance(one.paint) < ONE_PAINT).count();
    let is_poorer = !thing.is_sure() && kind.iter().any(|other| other.odds > thing.odds + OUTCLASSED);
    let is_unlike = painted_like(thing) == 0 && kind.iter().any(|one| 2 * painted_like(one) > kind.len());
    if is_poorer && is_unlike && (thing.blends_in || thing.is_by_an_end(size) || kind.iter().any(Thing::is_tall)) {
        return false;
    }
    let has_its_size = |other: &Thing| (thing.radius / other.radius).ln().abs() < 2.0 * VERY_SIZE;
    let is_cut_alike = |other: &Thing| has_its_size(other) && thing.is_tall() == other.is_tall();
    kind.iter().any(|other| other.resembles(thing) || is_cut_alike(other))
}

/// The paint of one of `things`, to compare with the others'. Where it is darker round one than round the rest, that is as
/// often a neighbour, a zone or the table as it is shade. So half of that is put down to the light.
pub(crate) fn paint_among(thing: &Thing, things: &[Thing]) -> Paint {
    let usual = median(things.iter().map(|other| other.light)) as f32;
    colour::beside_brighter(thing.paint, (usual / thing.light).sqrt())
}

/// Whether it falls far short of most things of its size, as a die among counters does.
pub(crate) fn is_an_outsider(thing: &Thing, things: &[Thing]) -> bool {
    let fellows = things.iter().filter(|other| other.centre != thing.centre && other.is_about(thing.radius));
    thing.odds < VOUCHES
        && 2 * fellows.clone().filter(|fellow| fellow.odds > thing.odds + OUTSIDER).count() > fellows.count()
}

#[cfg(test)]
mod tests {
    use sonor_core::Point;

    use super::*;
    use crate::thing::tests::camera_and_pawn;

    const RED: Paint = Paint([0.5, 0.15, 0.05]);
    const YELLOW: Paint = Paint([0.8, 0.0, 0.16]);
    const BOARD: Paint = Paint([0.7, 0.01, 0.06]);

    fn disc(radius: f64, paint: Paint, odds: f32) -> Thing {
        Thing { radius, paint, odds, height: 0.6, blends_in: paint == BOARD, ..camera_and_pawn().1 }
    }

    /// The belief in each of the `others` beside three sure fugitives. They stand in a row, `y` from the fugitives' edge.
    fn beliefs(others: &[Thing], y: f64) -> Vec<f32> {
        let all = [disc(1.0, RED, 8.0); 3].into_iter().chain(others.iter().copied());
        let things: Vec<Thing> =
            (1..).zip(all).map(|(column, it)| Thing { centre: Point::new(3.5 * f64::from(column), y), ..it }).collect();
        weighed(&things, &camera_and_pawn().0, BoardSize::TABLE)[3..].iter().map(Thing::belief).collect()
    }

    #[test]
    fn a_set_has_two_kinds() {
        let (pursuer, petal) = (disc(2.0, RED, 7.0), disc(0.6, BOARD, 3.8));
        let flat_button = Thing { height: 0.2, ..disc(1.02, YELLOW, 2.5) };
        let ring = Thing { height: 0.2, ..disc(1.2, YELLOW, 4.6) };
        let buttons = [-0.2, -0.1, 0.0].map(|hue| disc(1.0, Paint([0.5, hue, -0.1]), 7.0));
        for (what, others, expected) in [
            ("petals are like each other", vec![pursuer, petal, petal], vec![true, false, false]),
            ("so are starting rings", vec![pursuer, ring, ring], vec![true, false, false]),
            ("a knot is not its own twin", vec![pursuer, disc(0.45, RED, 4.3)], vec![true, false]),
            ("a fugitive in the sun", vec![pursuer, disc(1.0, YELLOW, 4.3)], vec![true, true]),
            ("a starting ring", vec![pursuer, flat_button], vec![true, false]),
            ("a flower's heart among draughts", vec![disc(1.0, YELLOW, 7.0), disc(0.5, RED, 1.3)], vec![true, false]),
            ("buttons of all paints", [vec![pursuer], buttons.into(), vec![flat_button]].concat(), vec![true; 5]),
            ("a pursuer that hardly shows", vec![disc(2.0, YELLOW, -0.6)], vec![true]),
            ("a fugitive's twin", vec![pursuer, disc(1.0, RED, 0.2)], vec![true, true]),
            ("and its spare", vec![pursuer, disc(2.0, RED, 2.0)], vec![true, true]),
            ("a white draught on paper", vec![Thing { height: 0.3, ..disc(1.0, BOARD, 3.1) }], vec![true]),
            ("a petal among draughts", vec![disc(1.0, YELLOW, 7.0), petal], vec![true, false]),
            ("a lost fugitive was replaced", vec![disc(1.0, YELLOW, 7.0), disc(2.0, BOARD, 5.5)], vec![true, true]),
        ] {
            assert_eq!(beliefs(&others, 2.5).iter().map(|&it| it > 0.5).collect::<Vec<_>>(), expected, "{what}");
        }
        assert!(beliefs(&[pursuer, flat_button], 20.0)[1] > 0.5, "no starting ring is in the middle of the field");
    }

    #[test]
    fn a_row_in_the_boards_paint_is_of_starting_rings_unless_the_pieces_have_that_paint() {
        let row = [4.3, 4.1, 3.4].map(|odds| disc(1.0, BOARD, odds));
        assert_eq!(beliefs(&row, 1.2), []);
        assert_eq!(beliefs(&[&row[..], &[disc(1.0, BOARD, 6.0)]].concat(), 1.2).len(), 4);
        assert_eq!(beliefs(&row, 20.0).len(), 3);
    }

    #[test]
    fn a_poor_thing_of_the_pieces_size_is_asked_about_unless_it_has_the_boards_paint() {
        let belief = |paint: Paint| beliefs(&[disc(2.0, RED, 8.0), disc(1.0, paint, 1.4)], 2.5)[1];
        assert!((0.2..0.5).contains(&belief(YELLOW)) && belief(BOARD) < 0.2);
    }

    #[test]
    fn draughts_on_a_dark_board_with_a_sheen_keep_one_paint() {
        let seen = |levels: [f32; 3], light: f32| Thing { light, ..disc(1.5, colour::paint(levels, light), 8.0) };
        let (white, green) = ([235.0, 230.0, 205.0], [70.0, 170.0, 80.0]);
        let things = [(green, 0.07), (white, 0.07), (white, 0.07), (white, 0.07), (white, 0.2), (white, 0.6)];
        let things = things.map(|(levels, light)| seen(levels, light));
        let odd = odd_paints(&things.map(|thing| paint_among(&thing, &things)), 1);
        assert_eq!(odd, Some(vec![true, false, false, false, false, false]));
    }

    #[test]
    fn a_patch_of_glare_gives_back_the_piece_that_stands_in_it() {
        let at = |y: f64, thing: Thing| Thing { centre: Point::new(15.0, y), ..thing };
        let (fugitive, glare) = (disc(1.0, RED, 8.0), disc(6.0, BOARD, 2.1));
        let all = [at(5.0, fugitive), at(10.0, disc(2.0, RED, 8.0)), at(30.0, glare), at(33.0, fugitive)];
        let set = as_a_set(&all, &camera_and_pawn().0, BoardSize::TABLE);
        assert_eq!(set.iter().filter(|it| it.odds > 0.0).map(|it| it.radius).collect::<Vec<_>>(), [2.0, 1.0, 1.0]);
    }

    #[test]
    fn the_outermost_is_the_piece_unless_a_far_surer_one_sticks_out_of_it() {
        let lid = disc(2.0, RED, 2.5);
        let radii = |off: f64| {
            let small = Thing { centre: lid.centre + Point::new(off, 0.0), ..disc(1.0, YELLOW, 8.0) };
            apart(&[lid, small]).iter().map(|thing| thing.radius).collect::<Vec<_>>()
        };
        assert_eq!([0.8, 2.0, 3.0].map(radii), [vec![2.0], vec![1.0], vec![2.0, 1.0]]);
    }
}
