//! Asks the measurer about one thing in a photo, from as many places and sizes as it takes.

use std::f64::consts::TAU;

use image::RgbImage;
use rayon::prelude::*;
use sonor_calibration::statistics::{best_by, median};
use sonor_calibration::{Calibration, Camera, Round};
use sonor_core::{Outline, Point, SeenPiece, Side};

use crate::measurer::{self, Look};
use crate::proposer::Proposal;
use crate::thing::{COUNTED, NOTHING, ONE_PAINT, Thing, VERY_SIZE};

/// How many times as wide a piece is tried again, and from how many that is another rim. Its sigma can't say, since a
/// waist is read unsurely.
const WIDER: f64 = 1.35;
const NOTABLY_WIDER: f64 = 1.1;
/// How many times as large a piece is shown again, and whether in a mirror, so that the network errs differently.
const RESCALED: [(f64, Look); 4] =
    [(0.92, Look::MIRRORED), (1.08, Look::DIRECT), (0.87, Look::DIRECT), (1.13, Look::MIRRORED)];
/// The standard deviations by which a radius may be misread.
const MISREAD: f64 = 6.0;
/// The radii tried under a tap, as shares of the field's length.
const TAPPED: [f64; 6] = [0.012, 0.022, 0.032, 0.047, 0.07, 0.105];
/// What it costs one of them to be of neither side's size, as a pawn's head is.
const THIRD_SIZE: f64 = 4.0;

/// What was measured under a tap.
#[derive(Clone, Copy, Debug)]
pub struct Tapped {
    /// The likeliest piece.
    pub piece: SeenPiece,
    /// Whether it may well be bare board, or only a part of the piece that was meant.
    pub is_unsure: bool,
}

/// The measurer's word on a proposal. Its odds are half the proposer's, for the second look to add to.
pub(crate) fn look_at(image: &RgbImage, camera: Camera, proposal: &Proposal, look: Look) -> (Thing, Round) {
    let (thing, round) = measurer::measure(image, camera, proposal.centre, proposal.radius, look);
    let belief = proposal.belief.clamp(0.02, 0.98) as f32;
    (Thing { odds: 0.5 * (thing.odds + (belief / (1.0 - belief)).ln()), ..thing }, round)
}

pub(crate) fn first_look(image: &RgbImage, camera: Camera, proposals: &[Proposal], look: Look) -> Vec<(Thing, Round)> {
    proposals
        .par_iter()
        .map(|proposal| look_at(image, camera, proposal, look))
        .filter(|(thing, _)| thing.belief() > 0.02)
        .collect()
}

/// A thing measured again from where the first look put it, directly and in a mirror, and a piece at four more scales.
fn second_look(image: &RgbImage, camera: Camera, first: &Thing) -> Thing {
    let again =
        |from: &Thing, scale: f64, look| measurer::measure(image, camera, from.centre, scale * from.radius, look).0;
    let mirrored = again(first, 1.0, Look::MIRRORED);
    let mut thing = again(&mirrored, 1.0, Look::DIRECT).joined(&mirrored, 1.0);
    if thing.belief() > COUNTED {
        thing = thing.bettered_by(&RESCALED.map(|(scale, look)| again(&thing, scale, look)));
    }
    Thing { odds: 0.7 * first.odds + 0.3 * thing.odds, ..thing }
}

/// The second look at a thing. A pawn's waist can pass for its foot, and a lid's print for the lid, so a wider one is
/// tried too.
pub(crate) fn readings_of(image: &RgbImage, camera: Camera, first: &Thing) -> impl Iterator<Item = Thing> {
    let thing = second_look(image, camera, first);
    let wider = (first.is_tall() || first.belief() > COUNTED)
        .then(|| measurer::measure(image, camera, first.centre, WIDER * first.radius, Look::DIRECT).0)
        .filter(|wider| wider.radius > NOTABLY_WIDER * thing.radius && wider.odds > first.odds);
    [thing].into_iter().chain(wider.map(|wider| second_look(image, camera, &Thing { odds: first.odds, ..wider })))
}

/// Pieces like the smallest of `things`, where the proposer overlooks them. It takes one that stands in a drawn ring or a
/// stain for all of that, and one right behind a larger piece of its paint for the head of a pawn.
pub(crate) fn overlooked(image: &RgbImage, camera: Camera, proposals: &[Proposal], things: &[Thing]) -> Vec<Thing> {
    let sure = || things.iter().filter(|thing| thing.is_sure());
    let Some(model) = best_by(sure(), |thing| -thing.radius) else { return Vec::new() };
    let is_open = |ring: &&Proposal| {
        ring.belief > COUNTED.into()
            && ring.radius > WIDER * model.radius
            && !sure().any(|thing| ring.is_at(thing.centre, thing.radius))
    };
    let within = |ring: &Proposal| {
        let ways = (0..5).map(|turn| Point::polar(ring.radius - model.radius, f64::from(turn) * TAU / 5.0));
        ways.chain([Point::default()]).map(|way| ring.centre + way).collect()
    };
    let may_seem_a_pawn =
        |body: &&Thing| body.is_larger_than(model) && !model.is_tall() && body.paint.distance(model.paint) < ONE_PAINT;
    let behind = |body: &Thing| {
        let away = body.centre - camera.position().0;
        let way = |turn: f64| Point::polar(body.radius + model.radius, away.y.atan2(away.x) + turn * TAU / 18.0);
        [-1.0, 0.0, 1.0].map(|turn| body.centre + way(turn)).into()
    };
    let piece_among = |places: Vec<Point>| {
        let tried = |place: Point| measurer::measure(image, camera, place, model.radius, Look::DIRECT).0;
        let first = best_by(places.into_iter().map(tried), |thing| thing.odds.into())?;
        let is_new = first.belief() > NOTHING && !sure().any(|thing| thing.overlaps(&first));
        is_new.then(|| second_look(image, camera, &first)).filter(|thing| thing.is_twin_of(model))
    };
    let searches = proposals.iter().filter(is_open).map(within).chain(sure().filter(may_seem_a_pawn).map(behind));
    searches.collect::<Vec<_>>().into_par_iter().filter_map(piece_among).collect()
}

/// Where a rim is unclear the measurer leans toward the size that it was told, and the centre goes with that. So a thing
/// that may be of its fellows' size, and reads otherwise, is measured again at theirs.
pub(crate) fn like_its_fellows(image: &RgbImage, camera: Camera, thing: &Thing, fellows: &[Thing]) -> Thing {
    let others = fellows.iter().filter(|fellow| fellow.centre != thing.centre && fellow.resembles(thing));
    let usual = median(others.map(|fellow| fellow.radius));
    if !(VERY_SIZE * thing.radius..MISREAD * thing.radius_sigma).contains(&(usual - thing.radius).abs()) {
        return *thing;
    }
    let [direct, mirrored] =
        [Look::DIRECT, Look::MIRRORED].map(|look| measurer::measure(image, camera, thing.centre, usual, look).0);
    let Thing { centre, radius, .. } = direct.joined(&mirrored, 1.0);
    Thing { centre, radius, ..*thing }
}

/// Whether a piece shows whose rim is about where someone has put a ring.
pub fn shows_rim(image: &RgbImage, calibration: &Calibration, centre: Point, diameter: f64) -> bool {
    let first = measurer::measure(image, calibration.camera, centre, diameter / 2.0, Look::DIRECT).0;
    let thing = second_look(image, calibration.camera, &first);
    thing.belief() > COUNTED && (2.0 * thing.radius / diameter).ln().abs() < NOTABLY_WIDER.ln()
}

/// The piece that someone points at. `place` is where the tap meets the board, and may be on its top. It stands in none
/// of the `others`, unless the tap is on that one.
pub fn measure_at(image: &RgbImage, calibration: &Calibration, place: Point, others: &[Outline]) -> Option<Tapped> {
    let camera = calibration.camera;
    let tried = |share: f64| {
        let again = |thing: Thing, _| measurer::measure(image, camera, thing.centre, thing.radius, Look::DIRECT).0;
        let first = measurer::measure(image, camera, place, share * calibration.size.length, Look::DIRECT).0;
        second_look(image, camera, &Thing { odds: 0.0, ..(0..2).fold(first, again) })
    };
    let has_room = |thing: &Thing| {
        let mut others = others.iter().filter(|other| other.centre.distance(place) > other.diameter / 2.0);
        others.all(|other| !thing.overlaps(&Thing { centre: other.centre, radius: other.diameter / 2.0, ..*thing }))
    };
    let is_meant = |thing: &Thing| thing.outside(&camera, place) < 0.2 * thing.radius && has_room(thing);
    let things: Vec<Thing> = TAPPED.into_par_iter().map(tried).filter(is_meant).collect();
    let has_both_sides = Side::BOTH.iter().all(|&side| others.iter().any(|other| other.side == side));
    let is_a_third_size = |thing: &Thing| has_both_sides && !others.iter().any(|it| thing.is_about(it.diameter / 2.0));
    // The tap has said that it is a piece, so what counts is how well it fits one.
    let fit = |thing: &Thing| f64::from(thing.odds.min(3.0)) - 3.0 * (thing.sigma / thing.radius).ln();
    let thing = best_by(&things, |thing| fit(thing) - if is_a_third_size(thing) { THIRD_SIZE } else { 0.0 })?;
    Some(Tapped { piece: thing.seen(calibration), is_unsure: thing.belief() < COUNTED || is_a_third_size(thing) })
}
