//! One picture, from the board to its pieces. The stages read from top to bottom.

use image::RgbImage;
use rayon::prelude::*;
use sonor_calibration::statistics::{best_by, quantile};
use sonor_calibration::{BoardSpec, Calibration, Doubt, Found, Round, Trouble, find_board};
use sonor_core::{Hidden, Point, SeenPiece};

use crate::floor;
use crate::looks::{first_look, like_its_fellows, overlooked, readings_of};
use crate::measurer::{self, Look};
use crate::proposer::Proposals;
use crate::set::{apart, as_a_set, is_an_outsider, paint_among};
use crate::thing::{COUNTED, Thing};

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
/// The beliefs between which the players are asked to look at a thing.
const UNSURE: std::ops::Range<f32> = 0.2..0.85;
/// The board is surveyed at most so often, until its width changes by less than this share.
const MOST_SURVEYS: usize = 3;
const SETTLED: f64 = 0.02;
/// The share of the pieces' errors of roundness that they have in common.
const COMMON: f64 = 0.3;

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

fn reading(image: &RgbImage, calibration: &Calibration, proposals: &Proposals, first: &[Thing]) -> Reading {
    let (camera, size) = (calibration.camera, calibration.size);
    let things = first.par_iter().flat_map_iter(|first| readings_of(image, camera, first));
    let is_on_the_field = |thing: &Thing| size.beyond(thing.centre) < 0.0;
    let mut things: Vec<Thing> = things.filter(is_on_the_field).collect();
    // Things on a plain sheet are no set.
    let is_a_set = calibration.lines.is_some();
    if is_a_set {
        things.extend(overlooked(image, camera, &proposals.pieces, &things).into_iter().filter(is_on_the_field));
    }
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
    let seen = |thing: &Thing| {
        let thing = Thing { paint: paint_among(thing, &refined), ..*thing };
        thing.seen_past(&refined, &camera).clear_of(&refined).seen(calibration)
    };
    let pieces: Vec<SeenPiece> = refined.iter().map(seen).collect();
    let all = things.iter().zip(pieces.iter().copied()).chain(uncounted.iter().map(|it| (it, it.seen(calibration))));
    let unsure = all.filter(|(thing, _)| is_unsure(thing)).map(|(_, seen)| seen).collect();
    Reading { calibration: calibration.clone(), doubts: Vec::new(), pieces, unsure, hidden }
}
