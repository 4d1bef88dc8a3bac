//! Which round things are circles on the floor, and not heads, shoulders or circles in the hand.

use sonor_core::Point;

use super::circle::{Circle, Signs};
use super::kinds::{Kind, Kinds, could_be_carried};
use super::seeds;
use super::view::{Chart, View};

/// The radii that a circle may have, in centimetres.
const RADII: std::ops::Range<f64> = 10.5..23.0;
/// The merit of a circle that is believed on its own, and of one that is like those.
const SURE: f64 = 0.38;
const LIKELY: f64 = 0.24;
/// The merit of one under legs but no shoes, which may be of its colour, and of one with nobody on it.
const SHOELESS: f64 = 0.5;
const WHOLE: f64 = 0.75;
/// The share of a circle's middle under shoes that tells it from one in the hand, which shows its middle.
const SHOD: f64 = 0.45;
/// The share of floor before a circle that has shoes on it, and before one that hasn't: legs show below a carried one.
const OPEN: (f64, f64) = (0.4, 0.8);
/// The [evidence](Kind::evidence) that tells a circle on the floor from half of a carried one, wherever it is.
pub(super) const IF_HELD: f64 = 0.33;

type Weighed = (Circle, Signs);

fn merit((circle, signs): &Weighed) -> f64 {
    circle.rim - 2.0 * signs.bare - 0.7 * signs.spill
}

/// Whether it has the merit `least` with a child on it, or the more that it takes without.
fn is_believed(found: &Weighed, least: f64) -> bool {
    merit(found)
        > if found.1.has_child() {
            least
        } else if found.1.has_legs() {
            SHOELESS
        } else {
            WHOLE
        }
}

/// All that is round, of any size and colour. The circles that are plain to see add to `kinds`.
pub(super) fn learn(view: &View, kinds: &mut Kinds) -> Vec<Weighed> {
    let weighed = |circle: Circle| (circle, circle.signs(view));
    let fits = seeds::find(view).into_iter().filter_map(|(centre, radius)| Circle::near(view, centre, radius));
    let candidates: Vec<Weighed> = fits.filter(|circle| circle.rim > LIKELY / 2.0).map(weighed).collect();

    let is_sure = |found: &&Weighed| {
        let least_open = if found.1.has_child() { OPEN.0 } else { OPEN.1 };
        RADII.contains(&found.0.radius) && is_believed(found, SURE) && found.1.open > least_open
    };
    let sure = apart(candidates.iter().filter(is_sure).copied().collect(), merit);
    for found in &sure {
        let mut holders = sure.iter().filter(|child| could_hold(view.chart, child, found.0.centre));
        let is_not_spare = |(child, _): &Weighed| {
            if child.paint.resembles(&found.0.paint) {
                found.1.feet > SHOD && !could_be_carried(found.0.radius, child.radius)
            } else {
                found.1.has_child()
            }
        };
        if holders.all(is_not_spare) {
            kinds.learn(&found.0);
        }
    }
    candidates
}

/// The circles on the floor in a lone picture. The half-hidden ones are known by being like those that are plain to see.
pub(super) fn circles(view: &View) -> Vec<Circle> {
    let mut kinds = Kinds::default();
    let candidates = learn(view, &mut kinds);
    let weighed = |circle: Circle| (circle, circle.signs(view));
    let as_known = candidates.iter().flat_map(|(circle, _)| {
        let near = kinds.painted(&circle.paint).filter(|kind| (kind.radius / circle.radius).ln().abs() < 0.3);
        near.filter_map(|kind| Some((weighed(circle.sized(view, kind.radius)?), circle.rim)))
    });
    // What is rounder at another size is not of this one.
    let is_likely = |(found, free_rim): &(Weighed, f64)| {
        is_believed(found, LIKELY)
            && found.0.rim > 0.75 * free_rim
            && view.chart.size.beyond(found.0.centre) < found.0.radius
    };
    let likely = apart(as_known.filter(is_likely).map(|(found, _)| found).collect(), merit);
    let is_held = |found: &Weighed| {
        let is_plain = found.1.has_child() && (merit(found) > SURE || (found.1.feet > SHOD && found.0.rim > SURE));
        let is_whole_enough = found.1.has_legs() && found.1.open > OPEN.1 && merit(found) > SHOELESS;
        !is_plain && !is_whole_enough && likely.iter().any(|child| could_hold(view.chart, child, found.0.centre))
    };
    let mut circles: Vec<Circle> = likely.iter().filter(|found| !is_held(found)).map(|found| found.0).collect();
    circles.extend(more_of_kinds(view, &kinds, &circles, |_| IF_HELD));
    circles
}

/// The circles of the kinds in play, beside those `known`, that have the [evidence](Kind::evidence) `needed` of each.
pub(super) fn more_of_kinds(
    view: &View,
    kinds: &Kinds,
    known: &[Circle],
    needed: impl Fn(&Circle) -> f64,
) -> Vec<Circle> {
    let is_free = |centre: Point, radius: f64| known.iter().all(|known| !known.overlaps(centre, radius));
    let weighed = |(centre, kind): (Point, &Kind)| {
        let circle = is_free(centre, kind.radius).then(|| Circle::of_kind(view, centre, kind))??;
        let needed = needed(&circle);
        let evidence = (circle.rim > needed).then(|| kind.evidence(&circle, &circle.signs(view)))?;
        (evidence > needed && is_free(circle.centre, circle.radius)).then_some((circle, evidence))
    };
    let found = seeds::of_kinds(view, kinds.in_play()).into_iter().filter_map(weighed).collect();
    apart(found, |found| found.1).into_iter().map(|(circle, _)| circle).collect()
}

/// Whether what is seen at `place` could be part of a child on this circle.
fn could_hold(chart: &Chart, (circle, signs): &Weighed, place: Point) -> bool {
    signs.has_legs() && circle.could_hold(chart, place)
}

/// The best of those that overlap.
fn apart<T>(mut found: Vec<(Circle, T)>, merit: impl Fn(&(Circle, T)) -> f64) -> Vec<(Circle, T)> {
    found.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    let mut kept: Vec<(Circle, T)> = Vec::new();
    for next in found {
        if kept.iter().all(|(other, _)| !other.overlaps(next.0.centre, next.0.radius)) {
            kept.push(next);
        }
    }
    kept
}
