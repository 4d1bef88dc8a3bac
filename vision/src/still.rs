//! Every piece in one picture. The stages read from top to bottom.

use image::RgbImage;
use rayon::prelude::*;
use sonor_calibration::Calibration;
use sonor_core::{BoardSize, Point};

use crate::grid::union;
use crate::piece::Piece;
use crate::plan::Plan;
use crate::seeds::{self, Seed};
use crate::set::Set;
use crate::silhouette::{Eye, Silhouette};
use crate::spotter::Spot;
use crate::surface::{Surface, field_box};
use crate::view::View;
use crate::{figure, loose, search, second_look, sides, solid, spotter};

/// Samples of the plan along the field's length: one to the millimetre on the table.
const PLAN_SAMPLES: f64 = 420.0;
/// The radii searched for, as shares of the field's length: pieces from 13 to 65 mm across on the table.
const RADII: (f64, f64) = (0.016, 0.078);
/// Enough seeds for thirteen pieces and the grooves, heads and shadows that come with them.
const MOST_SEEDS: usize = 70;
/// The same for a plain sheet, which may be strewn with coins.
const MOST_SEEDS_UNRULED: usize = 250;
/// The shadow and shading that a piece of the board's own colour must have.
const CLEAR_RELIEF: f64 = 0.5;
/// So many things on a plain sheet may be taken for the sheet where they lie close, so it is read again between them.
const CROWD: usize = 4;

/// What each stage made of a picture.
pub(crate) struct Survey {
    pub plan: Plan,
    pub seeds: Vec<Seed>,
    pub guesses: Vec<Piece>,
    pub spots: Vec<Spot>,
    /// The pieces, those of one shape together.
    pub sides: Vec<Vec<Piece>>,
}

impl Survey {
    /// Mends the sides by what the spotter saw.
    pub fn mend(&mut self, view: View, spots: Vec<Spot>) {
        self.sides = second_look::mend(view, &self.plan, std::mem::take(&mut self.sides), &spots);
        self.spots = spots;
    }
}

pub(crate) fn plan_pitch(size: BoardSize) -> f64 {
    size.length / PLAN_SAMPLES
}

/// The field, and beyond it what the tallest piece on its edge can hide.
fn reach(size: BoardSize, eye: Eye) -> (Point, Point) {
    let tallest = 0.15 * size.length;
    let growth = (tallest / (eye.height - tallest).max(tallest)).min(0.25);
    let (low, high) = field_box(size, 0.0);
    let tops = (low + (low - eye.foot) * growth, high + (high - eye.foot) * growth);
    union(field_box(size, 0.05 * size.length), tops)
}

pub(crate) fn survey(image: &RgbImage, calibration: &Calibration) -> Survey {
    let surface = Surface::of(image, calibration);
    if calibration.lines.is_some() {
        let view = View { image, camera: &calibration.camera, size: calibration.size, surface: &surface };
        let (mut survey, spots) =
            rayon::join(|| by_outlines(&surface, image, calibration), || spotter::everywhere(view));
        survey.mend(view, spots);
        return survey;
    }
    let first = by_outlines(&surface, image, calibration);
    if first.sides.len() < CROWD {
        return first;
    }
    let eye = Eye::of(&calibration.camera);
    let pieces: Vec<Silhouette> = first.sides.iter().flatten().map(|piece| piece.silhouette(eye)).collect();
    by_outlines(&Surface::between(image, calibration, &pieces), image, calibration)
}

/// What outlines alone show on a board whose surface is known.
pub(crate) fn by_outlines(surface: &Surface, image: &RgbImage, calibration: &Calibration) -> Survey {
    let size = calibration.size;
    let view = View { image, camera: &calibration.camera, size, surface };
    let eye = view.eye();
    let plan = Plan::new(view, reach(size, eye), plan_pitch(size));
    let most = if calibration.lines.is_some() { MOST_SEEDS } else { MOST_SEEDS_UNRULED };
    let seeds = seeds::find(&plan, &surface.grain, size, (RADII.0 * size.length, RADII.1 * size.length), most);
    let could_be = |guess: &Piece| {
        size.beyond(guess.centre) < 0.0
            && guess.shape.radius() > 0.9 * RADII.0 * size.length
            && !solid::is_drawn_ring(&plan, &surface.grain, eye, guess)
    };
    let grown = |&seed: &Seed| {
        search::grow(&plan, eye, seed, false).into_iter().chain(figure::grow(&plan, &surface.grain, eye, seed))
    };
    let mut guesses: Vec<Piece> = seeds.par_iter().flat_map_iter(grown).filter(could_be).collect();
    let sides = if calibration.lines.is_some() {
        let mut set = Set::choose(view, &plan, &guesses);
        // Grain and lines make many faint outlines, so these are looked for only where a side is missing.
        if let Some(known) = set.lone_side() {
            let faint = seeds.par_iter().flat_map_iter(|&seed| search::grow(&plan, eye, seed, true));
            let is_partner = |guess: &Piece| {
                sides::could_oppose(&known, guess) && solid::relief(&plan, eye, guess, [].iter()) > CLEAR_RELIEF
            };
            guesses.extend(faint.filter(could_be).filter(is_partner).collect::<Vec<_>>());
            set = Set::choose(view, &plan, &guesses);
        }
        set.completed(view, &plan)
    } else {
        loose::measure(view, &plan, &guesses).into_iter().map(|piece| vec![piece]).collect()
    };
    Survey { plan, seeds, guesses, spots: Vec::new(), sides }
}
