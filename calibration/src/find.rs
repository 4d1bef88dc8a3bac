//! Finding the board from cold.

use image::RgbImage;
use rayon::prelude::*;

use crate::by_hand::from_rough_corners;
use crate::diagnose::diagnose;
use crate::fit::calibrate;
use crate::ruling::Ruling;
use crate::search::{Guess, Sketch, shrink_factors};
use crate::statistics::best_by;
use crate::survey::{Latitude, Survey};
use crate::{BoardSpec, Calibration, Lines, Trouble};

/// A picture with a shorter side, in pixels, can't show a board.
const SMALLEST_PICTURE: u32 = 48;
/// How many guesses are measured, and how far one may score below the best that proved to be a board.
const GUESSES: usize = 6;
const CONTENDER: f64 = 1.0;
/// The error in the sides' ratio of a guess from four edges, which may be those of a margin or a shadow.
pub(crate) const PLAIN_SHAPE: f64 = 0.03;
/// How far a guessed side may be off, in board lengths.
const GUESS_LEEWAY: f64 = 0.02;

/// Finds the field, its lines and the camera in a picture, or says what stands in the way.
pub fn find_board(image: &RgbImage, spec: &BoardSpec) -> Result<Calibration, Trouble> {
    if image.width().min(image.height()) < SMALLEST_PICTURE {
        return Err(Trouble::TooSmall);
    }
    if let Some(corners) = spec.corners {
        return from_rough_corners(image, spec, corners);
    }
    let rulings = Ruling::possible(spec.lines, spec.size.length);
    let mut sketches = Vec::new();
    for factor in shrink_factors(image) {
        let sketch = Sketch::new(image, factor, spec.lens);
        if let Some(calibration) =
            best_board(image, spec, &sketch, &rulings).and_then(|best| calibrate(&best, spec.lens))
        {
            return Ok(calibration);
        }
        sketches.push(sketch);
    }
    Err(diagnose(image, spec, &sketches))
}

pub(crate) fn latitude(spec: &BoardSpec) -> Latitude {
    Latitude { sides: GUESS_LEEWAY, bend: spec.lens.is_none() }
}

fn best_board(image: &RgbImage, spec: &BoardSpec, sketch: &Sketch, rulings: &[Ruling]) -> Option<Survey> {
    let plain = || sketch.plain_guesses(spec.size, PLAIN_SHAPE, GUESSES / 2);
    if spec.lines == Lines::None {
        // With no lines to tell, the order of the guesses says which rectangle is meant.
        return plain().iter().find_map(|guess| board(image, spec, guess));
    }
    best_of(image, spec, &sketch.ruled_guesses(spec.size, rulings, GUESSES)).or_else(|| {
        // Lines too faint for the coarse search show once the picture is averaged along them.
        let outlines =
            plain().into_iter().take(2).flat_map(|guess| [0, 2].map(|quarters| guess.outline.turned(quarters)));
        let ruled = |outline| rulings.iter().map(move |ruling| Guess { outline, ruling: ruling.clone(), score: 0.0 });
        best_of(image, spec, &outlines.flatten().flat_map(ruled).collect::<Vec<_>>())
    })
}

fn board(image: &RgbImage, spec: &BoardSpec, guess: &Guess) -> Option<Survey> {
    let survey = Survey::new(image, &guess.outline, &guess.ruling, latitude(spec));
    survey.filter(Survey::is_board)
}

/// The best board that `guesses` lead to. They are in order of score, and measured two at a time.
fn best_of(image: &RgbImage, spec: &BoardSpec, guesses: &[Guess]) -> Option<Survey> {
    let mut boards: Vec<(f64, Survey)> = Vec::new();
    for pair in guesses.chunks(2) {
        let least = boards.first().map_or(f64::MIN, |first| first.0 - CONTENDER);
        let contenders = pair.par_iter().filter(|guess| guess.score >= least);
        boards.par_extend(contenders.filter_map(|guess| Some((guess.score, board(image, spec, guess)?))));
    }
    best_by(boards, |(score, survey)| survey.merit() + 0.2 * score).map(|best| best.1)
}
