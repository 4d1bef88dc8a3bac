//! Whether squat pieces are discs or domes. It matters because a dome's outline hides its foot.

use sonor_core::Point;

use crate::family;
use crate::piece::Piece;
use crate::plan::Plan;
use crate::shape::{Form, Shape};
use crate::silhouette::{Eye, across};
use crate::view::View;

/// The share of a family's verdict that rests on its own pieces. The rest is the whole set's, which is usually of one make.
const OWN_SAY: f64 = 0.3;
/// A dome is free to bulge, so it fits a disc this much better than it deserves to.
const DOME_HANDICAP: f64 = 0.005;

/// How many times the usual height a dome has that was hardly pressed flat.
const BALL: f64 = 1.45;

/// A change of brightness across a top that only a rounded one has, and what that counts for.
const CLEARLY_ROUNDED: f64 = 0.3;
const ROUNDED_BONUS: f64 = 0.06;

/// A disc that agrees with its edges better by this ratio has found other edges.
const FOUND_ANEW: f64 = 1.25;

/// Turns into domes those families of discs that fit better so.
pub(crate) fn settle(view: View, plan: &Plan, pieces: &mut [Piece], families: &[Vec<usize>]) {
    let squat: Vec<&Vec<usize>> = families.iter().filter(|family| pieces[family[0]].shape.form == Form::Disc).collect();
    let mut domes = pieces.to_vec();
    for family in &squat {
        let fits = [1.0, BALL].map(|tallness| {
            let mut tried = domes.clone();
            for &index in *family {
                tried[index] = as_dome(view, &pieces[index], tallness);
            }
            family::measure(view, &mut tried, family);
            family::measure(view, &mut tried, family);
            tried
        });
        let agreement = |tried: &[Piece]| family.iter().map(|&index| tried[index].fit.agreement).sum::<f64>();
        let [usual, ball] = fits;
        domes = if agreement(&ball) > 1.03 * agreement(&usual) { ball } else { usual };
        // A dome can win only by having found the outline that the disc missed.
        let mut discs = pieces.to_vec();
        for &index in *family {
            let dome = domes[index];
            discs[index] =
                Piece { shape: Shape::new(Form::Disc, dome.shape.radius(), 0.7 * dome.shape.height()), ..dome };
        }
        family::measure(view, &mut discs, family);
        if agreement(&discs) > FOUND_ANEW * agreement(pieces) {
            pieces.copy_from_slice(&discs);
        }
    }
    let preference = |indices: &[usize]| {
        let gains = indices.iter().map(|&index| {
            let (disc, dome) = (pieces[index].fit, domes[index].fit);
            let slope = shading(plan, view.eye(), &pieces[index]);
            let rounded = ROUNDED_BONUS * (slope / CLEARLY_ROUNDED * 2.0 - 1.0).clamp(0.0, 1.0);
            (dome.agreement - disc.agreement - 0.5 * disc.brim - DOME_HANDICAP + rounded) * pieces[index].shape.radius()
        });
        gains.sum::<f64>() / indices.iter().map(|&index| pieces[index].shape.radius()).sum::<f64>()
    };
    let whole_set = preference(&squat.iter().flat_map(|family| family.iter().copied()).collect::<Vec<_>>());
    let verdicts: Vec<f64> =
        squat.iter().map(|family| OWN_SAY * preference(family) + (1.0 - OWN_SAY) * whole_set).collect();
    for (family, verdict) in squat.into_iter().zip(verdicts) {
        for &index in family.iter().filter(|_| verdict > 0.0) {
            pieces[index] = domes[index];
        }
    }
}

/// A dome of `tallness` times the usual height whose outline has the same middle as `disc`'s.
fn as_dome(view: View, disc: &Piece, tallness: f64) -> Piece {
    let eye = view.eye();
    let mut shape = Shape::new(Form::Dome, disc.shape.radius(), 0.0);
    shape = shape.adjusted(1, tallness * shape.prior(1).0);
    let slide = eye.lean(disc.centre) * (0.5 * disc.shape.height() - 0.35 * shape.height());
    Piece { centre: disc.centre + disc.silhouette(eye).axis * slide, shape, ..*disc }
}

/// How much the brightness differs from one side of a disc's top to the other.
fn shading(plan: &Plan, eye: Eye, disc: &Piece) -> f64 {
    let axis = disc.silhouette(eye).axis;
    let top = disc.centre + axis * (eye.lean(disc.centre) * disc.shape.height());
    let ways = (0..16).map(|step| (f64::from(step) * std::f64::consts::TAU / 16.0).sin_cos());
    let ways = ways.map(|(sin, cos)| axis * cos + across(axis) * sin);
    // The brightest of three, since a turned groove is dark on one side too.
    let brightness = |way: Point| {
        [0.5, 0.63, 0.76]
            .map(|reach| plan.colours.at(top + way * (reach * disc.shape.radius()))[0])
            .into_iter()
            .fold(0.0, f32::max)
    };
    ways.fold(Point::default(), |sum, way| sum + way * f64::from(brightness(way))).length() / 4.0
}
