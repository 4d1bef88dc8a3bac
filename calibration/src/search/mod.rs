//! The coarse search: from a picture to a few guesses of where the field is.

mod cut_off;
mod miniature;
mod plain;
mod ridges;
mod ruled;
mod segments;
mod strokes;

use image::RgbImage;
use sonor_core::BoardSize;

use self::miniature::Miniature;
use self::ridges::Ridge;
use self::segments::Segment;
use self::strokes::Stroke;
use crate::Lens;
use crate::outline::{Outline, usual_lens};
use crate::ruling::Ruling;

/// The longest side of the copy that is searched first, in pixels. Pencil lines still show at this size.
const SEARCH_SIDE: u32 = 1400;
/// A copy is not worth searching with a longer side below this many pixels.
const LEAST_SIDE: u32 = 240;
/// Guesses whose corners agree to within this share of the diagonal end in the same measurement.
const SAME_GUESS: f64 = 0.02;

/// The long straight things in a picture.
pub(crate) struct Sketch {
    /// The lens that makes them straightest.
    pub lens: Lens,
    pub segments: Vec<Segment>,
    pub strokes: Vec<Stroke>,
    pub ridges: Vec<Ridge>,
    /// Pixels of the picture to one of the copy searched.
    grain: f64,
    /// The picture's longer side, in pixels.
    span: f64,
}

/// Where the field may be.
#[derive(Clone, Debug)]
pub(crate) struct Guess {
    pub outline: Outline,
    pub ruling: Ruling,
    /// Roughly the number of its edges and lines that were seen.
    pub score: f64,
}

/// The factors to shrink a picture by, in the order to try. Blurred edges show only in the smaller copies.
pub(crate) fn shrink_factors(image: &RgbImage) -> impl Iterator<Item = u32> + use<> {
    let (side, shorter) = (image.width().max(image.height()), image.width().min(image.height()));
    let first = side.div_ceil(SEARCH_SIDE).max(1);
    let is_worth_it = move |&factor: &u32| factor <= shorter && (factor == first || side / factor >= LEAST_SIDE);
    [first, 2 * first, 4 * first].into_iter().filter(is_worth_it)
}

impl Sketch {
    pub fn new(image: &RgbImage, factor: u32, lens: Option<Lens>) -> Self {
        let miniature = Miniature::new(image, factor);
        let (grain, span) = (f64::from(factor), f64::from(image.width().max(image.height())));
        let segments = segments::find(&miniature);
        let usual = usual_lens(image.width(), image.height());
        let lens = lens.unwrap_or_else(|| strokes::straightest_lens(&segments, usual, grain, span));
        let strokes = strokes::join(&segments, &lens, grain, span);
        let ridges = ridges::find(&miniature, &lens, &strokes, span);
        Self { lens, segments, strokes, ridges, grain, span }
    }

    /// The likeliest places of a field with one of these rulings, from its drawn lines.
    pub fn ruled_guesses(&self, size: BoardSize, rulings: &[Ruling], most: usize) -> Vec<Guess> {
        distinct(ruled::guesses(self, size, rulings), most)
    }

    /// The likeliest places of a rectangle, from its four edges. Its sides' ratio may be off by about `tolerance`.
    pub fn plain_guesses(&self, size: BoardSize, tolerance: f64, most: usize) -> Vec<Guess> {
        distinct(plain::guesses(self, size, tolerance), most)
    }
}

fn distinct(mut guesses: Vec<Guess>, most: usize) -> Vec<Guess> {
    guesses.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut kept: Vec<Guess> = Vec::new();
    for guess in guesses {
        if kept.len() == most {
            break;
        }
        if !kept.iter().any(|other| other.ruling == guess.ruling && other.outline.distance(&guess.outline) < SAME_GUESS)
        {
            kept.push(guess);
        }
    }
    kept
}
