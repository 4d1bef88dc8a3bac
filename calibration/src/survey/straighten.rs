//! The outline that measured edges make, and the distortion under which they are straight.

use super::strip::{Guide, STATIONS, station_share};
use super::{Survey, Trace};
use crate::outline::Outline;
use crate::straight::{Spot, Straight};
use crate::{Lens, Pixel};

/// The change of distortion by which its effect is probed, and the most that one round may change it.
const PROBE: f64 = 0.02;
const STRIDE: f64 = 0.1;
/// The pull of the present distortion, in square pixels for each square unit of change.
const INERTIA: f64 = 20.0;

fn fit(lens: &Lens, pixels: impl Iterator<Item = Pixel>) -> Straight {
    Straight::fit(pixels.map(|pixel| (lens.undistort(pixel), 1.0)))
}

/// The straight course of a line across the board.
pub(crate) fn course(outline: &Outline, trace: &Trace) -> Guide {
    let points = trace.marks.iter().map(|mark| outline.unproject(mark.pixel));
    let line = Straight::fit(points.map(|point| (Spot::new(point.x, point.y), 1.0)));
    let y_at = |x: f64| line.at((x - line.origin.x) / line.direction.x).y;
    Guide::across(outline.size, y_at(0.0), y_at(outline.size.width))
}

/// The outline within the sides measured. A side that wasn't stays where it is.
pub(super) fn straighten(survey: &Survey, bend: bool) -> Option<Outline> {
    let old = &survey.outline;
    let mut lens = old.lens;
    if bend {
        let crookedness = |change: f64| {
            let lens = Lens { k1: lens.k1 + change, ..lens };
            let of = |trace: &Trace| {
                let spots: Vec<Spot> = trace.marks.iter().map(|mark| lens.undistort(mark.pixel)).collect();
                let line = Straight::fit(spots.iter().map(|&spot| (spot, 1.0)));
                spots.iter().map(|&spot| line.across(spot).powi(2)).sum::<f64>() * 0.1 / (0.05 + trace.scatter.powi(2))
            };
            survey.sides.iter().chain(&survey.lines).flatten().map(of).sum::<f64>() + INERTIA * change * change
        };
        let [less, same, more] = [-PROBE, 0.0, PROBE].map(crookedness);
        lens.k1 +=
            (PROBE * (less - more) / (2.0 * (less + more - 2.0 * same)).max(f64::EPSILON)).clamp(-STRIDE, STRIDE);
    }
    let sides = std::array::from_fn(|side| {
        let guide = Guide::side(old.size, side);
        survey.sides[side].as_ref().map_or_else(
            || fit(&lens, (0..STATIONS).map(|station| old.project(guide.at(station_share(station), 0.0)))),
            |trace| fit(&lens, trace.marks.iter().map(|mark| mark.pixel)),
        )
    });
    Some(Outline::within(lens, old.size, &sides)?.softened(old.softness))
}
