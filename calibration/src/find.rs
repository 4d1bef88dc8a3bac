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
/// The merit granted to a survey for the edge or line that it lacks, which may be hidden.
const HIDDEN_MERIT: f64 = 0.3;
/// The merit of a board that is plainly there, though a part of it is hidden.
pub(crate) const PLAIN_PART: f64 = 5.2;
/// The score or merit of what may be a board with a side or a line mistaken.
const PROMISING: f64 = 4.4;
/// The support of a side that needs no second look.
const WELL_SEEN: f64 = 0.75;
/// Surveys whose corners differ by more than this share of the diagonal are of different fields.
const ELSEWHERE: f64 = 0.2;
/// By more than this share, they differ in a side.
const BESIDE: f64 = 0.015;
/// The error in the sides' ratio of a guess from four edges, which may be those of a margin or a shadow.
pub(crate) const PLAIN_SHAPE: f64 = 0.03;
/// How far a guessed side may be off, in board lengths.
const GUESS_LEEWAY: f64 = 0.02;

/// Finds the field, its lines and the camera in a picture, or says what stands in the way.
pub fn find_board(image: &RgbImage, spec: &BoardSpec) -> Result<Calibration, Trouble> {
    find_with_attempts(image, spec).0
}

/// The same, with what was tried on the way.
pub(crate) fn find_with_attempts(image: &RgbImage, spec: &BoardSpec) -> (Result<Calibration, Trouble>, Vec<Attempt>) {
    let mut attempts = Vec::new();
    if image.width().min(image.height()) < SMALLEST_PICTURE {
        return (Err(Trouble::TooSmall), attempts);
    }
    if let Some(corners) = spec.corners {
        return (from_rough_corners(image, spec, corners), attempts);
    }
    for factor in shrink_factors(image) {
        let attempt = Attempt::new(image, spec, factor);
        let (board, is_doubtful) = attempt.board().map_or((None, false), |(board, sure)| (Some(board), !sure));
        let found = board.filter(|_| !is_doubtful).and_then(|board| calibrate(board, spec.lens));
        let is_plain = attempt.surveys.iter().any(|(_, survey)| survey.merit() > PLAIN_PART && survey.is_sharp());
        attempts.push(attempt);
        if let Some(calibration) = found {
            return (Ok(calibration), attempts);
        }
        // A coarser search would only put a shadow or a sleeve in the place of what is hidden.
        if is_doubtful || is_plain {
            break;
        }
    }
    (Err(diagnose(image, spec, &attempts)), attempts)
}

/// One search of the picture, at one size.
pub(crate) struct Attempt {
    pub sketch: Sketch,
    /// Every guess that was measured, with its score.
    pub surveys: Vec<(f64, Survey)>,
}

impl Attempt {
    fn new(image: &RgbImage, spec: &BoardSpec, factor: u32) -> Self {
        let mut attempt = Self { sketch: Sketch::new(image, factor, spec.lens), surveys: Vec::new() };
        let rulings = Ruling::possible(spec.lines, spec.size.length);
        if spec.lines != Lines::None {
            let guesses = attempt.sketch.ruled_guesses(spec.size, &rulings, 2 * GUESSES);
            // On a checked cloth the first guesses may all take a stripe for the same edge.
            for (round, guesses) in guesses.chunks(GUESSES).enumerate() {
                let is_explained = attempt.surveys.iter().any(|(_, survey)| survey.merit() > PLAIN_PART);
                if round == 0 || (!is_explained && guesses[0].score > PROMISING) {
                    attempt.measure(image, spec, guesses);
                    attempt.turn_round(image, spec, &rulings);
                    attempt.mend(image, spec);
                }
            }
        }
        if attempt.board().is_some() {
            return attempt;
        }
        let plain = attempt.sketch.plain_guesses(spec.size, PLAIN_SHAPE, GUESSES / 2);
        if spec.lines == Lines::None {
            // With no lines to tell, the order of the guesses says which rectangle is meant.
            for guess in plain {
                let is_meant =
                    attempt.board().is_none_or(|(board, _)| board.outline.distance(&guess.outline) < ELSEWHERE / 2.0);
                attempt
                    .surveys
                    .extend(is_meant.then(|| survey(image, spec, &guess)).flatten().map(|survey| (0.0, survey)));
            }
        } else {
            // Lines too faint for the coarse search show once the picture is averaged along them.
            let outlines = plain.iter().take(2).flat_map(|guess| [0, 2].map(|quarters| guess.outline.turned(quarters)));
            let ruled =
                |outline| rulings.iter().map(move |ruling| Guess { outline, ruling: ruling.clone(), score: 0.0 });
            attempt.measure(image, spec, &outlines.flatten().flat_map(ruled).collect::<Vec<_>>());
        }
        attempt.mend(image, spec);
        attempt
    }

    /// Measures the guesses that can compete with the first board found. They are in order of score.
    fn measure(&mut self, image: &RgbImage, spec: &BoardSpec, guesses: &[Guess]) {
        for pair in guesses.chunks(2) {
            let first = self.surveys.iter().find(|(_, survey)| survey.is_board());
            let least = first.map_or(f64::MIN, |first| first.0 - CONTENDER);
            let contenders = pair.par_iter().filter(|guess| guess.score >= least);
            self.surveys.par_extend(contenders.filter_map(|guess| Some((guess.score, survey(image, spec, guess)?))));
        }
    }

    /// Tries a doubtful board of the traditional ruling as one of the classic, seen from its other end.
    fn turn_round(&mut self, image: &RgbImage, spec: &BoardSpec, rulings: &[Ruling]) {
        let traditional = self.surveys.iter().filter(|(_, survey)| survey.ruling.unscored() > 0 && survey.has_lines());
        let best = best_by(traditional, |(_, survey)| survey.merit());
        let doubtful = best.filter(|(_, best)| (1..4).contains(&best.borders()) || !best.is_board());
        let turned = doubtful.zip(rulings.first()).and_then(|((score, best), classic)| {
            let guess = Guess { outline: best.turned_within_border(classic)?, ruling: classic.clone(), score: *score };
            Some((*score, survey(image, spec, &guess)?))
        });
        self.surveys.extend(turned);
    }

    /// Measures the best survey again from where it ended, if a side of it is missing or weak.
    fn mend(&mut self, image: &RgbImage, spec: &BoardSpec) {
        let Some((score, best)) = best_by(&self.surveys, |(_, survey)| survey.merit()) else { return };
        let is_whole = best.sides.iter().all(|side| side.as_ref().is_some_and(|side| side.support() > WELL_SEEN));
        let is_worth_it = if best.is_board() { !is_whole } else { best.merit() > PROMISING };
        if is_worth_it {
            let latitude = Latitude { sides: 2.0 * GUESS_LEEWAY, bend: spec.lens.is_none() };
            let mended = Survey::new(image, &best.outline.softened(1.0), &best.ruling, latitude);
            self.surveys.extend(mended.map(|mended| (*score, mended)));
        }
    }

    /// The best whole board, and whether it is beyond doubt.
    ///
    /// With a hand over one line, the rest can pass for another ruling or for the board turned round.
    pub fn board(&self) -> Option<(&Survey, bool)> {
        let merit = |(score, survey): &&(f64, Survey)| survey.merit() + 0.2 * score;
        let board = best_by(self.surveys.iter().filter(|(_, survey)| survey.is_board()), merit)?;
        let is_rival = |part: &(f64, Survey)| {
            let (apart, lead) = (part.1.outline.distance(&board.1.outline), merit(&part) - merit(&board));
            let is_better =
                (apart > ELSEWHERE && lead > -HIDDEN_MERIT) || (apart > BESIDE && lead > 2.0 * HIDDEN_MERIT);
            is_better && !part.1.is_board() && !part.1.ruling.lines.is_empty()
        };
        Some((&board.1, !self.surveys.iter().any(is_rival)))
    }
}

pub(crate) fn survey(image: &RgbImage, spec: &BoardSpec, guess: &Guess) -> Option<Survey> {
    let latitude = Latitude { sides: GUESS_LEEWAY, bend: spec.lens.is_none() };
    Survey::new(image, &guess.outline, &guess.ruling, latitude)
}
