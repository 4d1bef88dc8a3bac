//! One picture, from the board to its pieces. The stages read from top to bottom.

use std::f64::consts::TAU;

use image::RgbImage;
use rayon::prelude::*;
use sonor_calibration::statistics::{best_by, median, quantile};
use sonor_calibration::{BoardSpec, Calibration, Camera, Doubt, Found, Round, Trouble, find_board};
use sonor_core::{Hidden, Outline, Point, SeenPiece};

use crate::floor;
use crate::measurer::{self, Look};
use crate::proposer::{Proposal, Proposals};
use crate::set::{apart, as_a_set, is_an_outsider};
use crate::thing::{NOTHING, Thing, VERY_SIZE};

/// Pieces are proposed at the usual scale and at this one.
const CLOSER: f64 = 0.85;
/// Another look for them is this much coarser, and is for radii from this share of the field's length.
const COARSE: f64 = 2.2;
const LARGE: f64 = 0.036;
/// It is looked at this much finer where a third of what was found has a radius under this share of it.
const FINE: f64 = 0.6;
const TINY: f64 = 0.017;
/// No table has more, and each takes time.
const MOST_THINGS: usize = 400;
/// The belief from which a thing is counted, and those between which the players are asked to look at it.
pub(crate) const COUNTED: f32 = 0.5;
const UNSURE: std::ops::Range<f32> = 0.2..0.85;
/// How many times as wide a piece is tried again, and from how many that is another rim and not the same one misread.
const WIDER: f64 = 1.35;
const NOTABLY_WIDER: f64 = 1.1;
/// How many times as large a piece is shown again, and whether in a mirror, so that the network errs differently.
const RESCALED: [(f64, Look); 4] =
    [(0.92, Look::MIRRORED), (1.08, Look::DIRECT), (0.87, Look::DIRECT), (1.13, Look::MIRRORED)];
/// The standard deviations by which a radius may be misread.
const MISREAD: f64 = 6.0;
/// The board is surveyed at most so often, until its width changes by less than this share.
const MOST_SURVEYS: usize = 3;
const SETTLED: f64 = 0.02;
/// The share of the pieces' errors of roundness that they have in common.
const COMMON: f64 = 0.3;
/// The radii tried under a tap, as shares of the field's length.
const TAPPED: [f64; 6] = [0.012, 0.022, 0.032, 0.047, 0.07, 0.105];

/// What a picture shows.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Reading {
    /// The board, and the camera that saw it.
    pub calibration: Calibration,
    /// What isn't sure about the board.
    pub doubts: Vec<Doubt>,
    /// Every piece on the field, spares included, from the fugitives' edge on.
    pub pieces: Vec<SeenPiece>,
    /// The things that may or may not be pieces, whether they are among `pieces` or not.
    pub unsure: Vec<SeenPiece>,
    /// Where a piece could stand unseen.
    pub hidden: Hidden,
}

/// Finds the board in a picture and measures every piece on it.
pub fn measure(image: &RgbImage, spec: &BoardSpec) -> Result<Reading, Trouble> {
    let mut found = find_board(image, spec)?;
    if spec.size.is_floor() {
        return Ok(Reading { doubts: found.doubts(), ..read(image, found.calibration()) });
    }
    let (proposals, things) = survey(image, &mut found);
    Ok(Reading { doubts: found.doubts(), ..reading(image, found.calibration(), &proposals, &things) })
}

/// Measures every piece on a board whose place is known.
pub fn read(image: &RgbImage, calibration: &Calibration) -> Reading {
    if calibration.size.is_floor() {
        let mut pieces = floor::find_circles(image, calibration);
        pieces.sort_by(|a, b| a.centre.y.total_cmp(&b.centre.y));
        return Reading {
            calibration: calibration.clone(),
            doubts: Vec::new(),
            pieces,
            unsure: Vec::new(),
            hidden: Hidden::Nothing,
        };
    }
    let proposals = propose(image, calibration);
    let things: Vec<Thing> = first_look(image, calibration.camera, &proposals.pieces, Look::DIRECT)
        .into_iter()
        .map(|first| first.0)
        .collect();
    reading(image, calibration, &proposals, &things)
}

/// The piece that someone points at. `place` is where the tap meets the board, and may be on its top. It stands in none
/// of the `others`, unless the tap is on that one.
pub fn measure_at(image: &RgbImage, calibration: &Calibration, place: Point, others: &[Outline]) -> Option<SeenPiece> {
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
    // The tap has said that it is a piece, so what counts is how well it fits one.
    best_by(things, |thing| f64::from(thing.odds.min(3.0)) - 3.0 * (thing.sigma / thing.radius).ln())
        .map(|thing| thing.seen(calibration))
}

/// A first look at everything on a board. The measurer sees only a part of a gross ovalness, so it is repeated until the
/// board's proportions settle.
pub(crate) fn survey(image: &RgbImage, found: &mut Found) -> (Proposals, Vec<Thing>) {
    for _ in 1..MOST_SURVEYS {
        let width = found.calibration().size.width;
        let surveyed = survey_once(image, found);
        if (found.calibration().size.width / width).ln().abs() < SETTLED {
            return surveyed;
        }
    }
    survey_once(image, found)
}

/// One such look, after which the board is fitted again so that its pieces are round.
fn survey_once(image: &RgbImage, found: &mut Found) -> (Proposals, Vec<Thing>) {
    let camera = found.calibration().camera;
    let proposals = propose(image, found.calibration());
    let first = first_look(image, camera, &proposals.pieces, Look::OVAL);
    let sure: Vec<&(Thing, Round)> = first.iter().filter(|(thing, _)| thing.belief() > UNSURE.end).take(12).collect();
    // A proposal is off centre, and the network errs differently in a mirror.
    let both = |&&(thing, round): &&(Thing, Round)| {
        [round, measurer::measure(image, camera, thing.centre, thing.radius, Look::OVAL_MIRRORED).1]
    };
    let mut rounds: Vec<Round> = sure.par_iter().flat_map_iter(both).collect();
    let shared = (1.0 + COMMON * (rounds.len() as f64 - 1.0)).sqrt();
    for round in &mut rounds {
        round.sigma *= shared;
    }
    if !rounds.is_empty() {
        found.refine(&rounds);
    }
    let refined = found.calibration().camera;
    let carried = |(thing, round): (Thing, Round)| {
        let centre = refined.unproject(round.centre, 0.0)?;
        let [a, b] = round.radii.map(|end| {
            Some(refined.unproject(end, 0.0)?.distance(centre) / camera.unproject(end, 0.0)?.distance(thing.centre))
        });
        Some(Thing { centre, radius: thing.radius * (a? * b?).sqrt(), ..thing })
    };
    (proposals, first.into_iter().filter_map(carried).collect())
}

fn propose(image: &RgbImage, Calibration { camera, size, .. }: &Calibration) -> Proposals {
    let at = |coarseness: f64| Proposals::new(image, *camera, *size, &size.corners(), coarseness);
    let ((usual, mut coarse), closer) = rayon::join(|| (at(1.0), at(COARSE)), || at(CLOSER));
    let mut usual = usual.averaged(closer);
    let radii =
        usual.pieces.iter().filter(|piece| size.beyond(piece.centre) < 0.0 && piece.belief > UNSURE.start.into());
    if quantile(radii.map(|piece| piece.radius), 1.0 / 3.0) < TINY * size.length {
        let earlier = std::mem::replace(&mut usual, at(FINE));
        usual.add(earlier.pieces);
    }
    coarse.pieces.retain(|piece| piece.radius > LARGE * size.length);
    usual.add(coarse.pieces);
    usual.pieces.retain(|piece| size.beyond(piece.centre) < 0.3 * piece.radius);
    usual.pieces.truncate(MOST_THINGS);
    usual
}

/// The measurer's word on a proposal. Its odds are half the proposer's, for the second look to add to.
pub(crate) fn look_at(image: &RgbImage, camera: Camera, proposal: &Proposal, look: Look) -> (Thing, Round) {
    let (thing, round) = measurer::measure(image, camera, proposal.centre, proposal.radius, look);
    let belief = proposal.belief.clamp(0.02, 0.98) as f32;
    (Thing { odds: 0.5 * (thing.odds + (belief / (1.0 - belief)).ln()), ..thing }, round)
}

fn first_look(image: &RgbImage, camera: Camera, proposals: &[Proposal], look: Look) -> Vec<(Thing, Round)> {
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
fn readings_of(image: &RgbImage, camera: Camera, first: &Thing) -> impl Iterator<Item = Thing> {
    let thing = second_look(image, camera, first);
    let wider = (first.is_tall() || first.belief() > COUNTED)
        .then(|| measurer::measure(image, camera, first.centre, WIDER * first.radius, Look::DIRECT).0)
        .filter(|wider| wider.radius > NOTABLY_WIDER * thing.radius && wider.odds > first.odds);
    [thing].into_iter().chain(wider.map(|wider| second_look(image, camera, &Thing { odds: first.odds, ..wider })))
}

/// A piece that stands in a drawn ring or a stain is proposed at the size of that. So where no sure piece accounts for a
/// larger proposal, one like the smallest of `things` is sought in it.
fn ringed_in(image: &RgbImage, camera: Camera, proposals: &[Proposal], things: &[Thing]) -> Vec<Thing> {
    let sure = || things.iter().filter(|thing| thing.is_sure());
    let Some(model) = best_by(sure(), |thing| -thing.radius) else { return Vec::new() };
    let is_open = |ring: &&Proposal| {
        ring.belief > COUNTED.into()
            && ring.radius > WIDER * model.radius
            && !sure().any(|thing| ring.is_at(thing.centre, thing.radius))
    };
    let piece_in = |ring: &Proposal| {
        let places = (0..5).map(|turn| Point::polar(ring.radius - model.radius, f64::from(turn) * TAU / 5.0));
        let tried = |way: Point| measurer::measure(image, camera, ring.centre + way, model.radius, Look::DIRECT).0;
        let first = best_by(places.chain([Point::default()]).map(tried), |thing| thing.odds.into())?;
        (first.belief() > NOTHING).then(|| second_look(image, camera, &first)).filter(|thing| thing.is_twin_of(model))
    };
    proposals.par_iter().filter(is_open).filter_map(piece_in).collect()
}

/// Where a rim is unclear the measurer leans toward the size that it was told, and the centre goes with that. So a thing
/// that may be of its fellows' size, and reads otherwise, is measured again at theirs.
fn like_its_fellows(image: &RgbImage, camera: Camera, thing: &Thing, fellows: &[Thing]) -> Thing {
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

fn reading(image: &RgbImage, calibration: &Calibration, proposals: &Proposals, first: &[Thing]) -> Reading {
    let (camera, size) = (calibration.camera, calibration.size);
    let things = first.par_iter().flat_map_iter(|first| readings_of(image, camera, first));
    let mut things: Vec<Thing> = things.filter(|thing| size.beyond(thing.centre) < 0.0).collect();
    things.extend(ringed_in(image, camera, &proposals.pieces, &things));
    // Things on a plain sheet are no set.
    let is_a_set = calibration.lines.is_some();
    let mut things = if is_a_set { as_a_set(&things, &camera, size) } else { apart(&things) };
    // What the proposer all but passed over may be one dot of a pattern, and no set is there to say.
    let is_proposed = |thing: &Thing| {
        proposals
            .pieces
            .iter()
            .any(|piece| piece.belief > UNSURE.start.into() && piece.is_at(thing.centre, thing.radius))
    };
    things.sort_by(|a, b| a.centre.y.total_cmp(&b.centre.y));
    let is_unsure = |thing: &Thing| {
        let is_suspect = || if is_a_set { is_an_outsider(thing, &things) } else { !is_proposed(thing) };
        UNSURE.contains(&thing.belief()) || (thing.belief() > COUNTED && is_suspect())
    };
    let (things, uncounted): (Vec<Thing>, Vec<Thing>) = things.iter().partition(|thing| thing.belief() > COUNTED);
    let fellows = if is_a_set { &things[..] } else { &[] };
    // A head that shows over another piece isn't enough to find a pawn by.
    let smallest = best_by(&things, |thing| -thing.radius).map(|thing| Thing { height: thing.height / 2.0, ..*thing });
    let is_covered = |place: Point| {
        let pixel = camera.project(place, 0.0);
        let is_out = image.get_pixel_checked(pixel.x as u32, pixel.y as u32).is_none() || pixel.x.min(pixel.y) < 0.0;
        is_out || proposals.chart.camera.unproject(pixel, 0.0).is_some_and(|place| proposals.covers(place))
    };
    let reach = smallest.map_or(size.length / 42.0, |thing| thing.radius);
    let hidden = Hidden::from_fn(size, |place| {
        let is_behind =
            smallest.is_some_and(|smallest| things.iter().any(|thing| thing.would_hide(&camera, &smallest, place)));
        size.beyond(place) < -reach
            && (is_behind || (0..5).all(|turn| is_covered(place + Point::polar(0.7 * reach, f64::from(turn) * 1.257))))
    });
    let refined: Vec<Thing> =
        things.par_iter().map(|thing| like_its_fellows(image, camera, thing, fellows).among(fellows)).collect();
    let seen = |thing: &Thing| thing.seen_past(&refined, &camera).clear_of(&refined).seen(calibration);
    let pieces: Vec<SeenPiece> = refined.iter().map(seen).collect();
    let all = things.iter().zip(pieces.iter().copied()).chain(uncounted.iter().map(|it| (it, it.seen(calibration))));
    let unsure = all.filter(|(thing, _)| is_unsure(thing)).map(|(_, seen)| seen).collect();
    Reading { calibration: calibration.clone(), doubts: Vec::new(), pieces, unsure, hidden }
}
