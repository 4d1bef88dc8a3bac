//! Colours compared so that shade counts for little.

use crate::colour::{self, Colour};

/// How much brightness, red over green and yellow over blue count.
const WEIGHTS: [f32; 3] = [0.4, 1.0, 0.7];
/// A colour is a paint's within this share of the way from the paint to the floor.
const NEAR_PAINT: f32 = 0.42;
/// The least that a paint differs from the floor, and the difference beyond which it is no easier to tell.
const CONTRAST: (f32, f32) = (0.16, 1.1);

pub(super) fn apart(a: Colour, b: Colour) -> f32 {
    (0..3).map(|channel| ((a[channel] - b[channel]) * WEIGHTS[channel]).powi(2)).sum::<f32>().sqrt()
}

/// What a colour is, beside the floor's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cover {
    Bare,
    /// The floor in a shadow, or something dark of the floor's hue.
    Shaded,
    Thing,
}

/// The floor's colour at one place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ground {
    pub colour: Colour,
    /// The standard deviation of its grain.
    pub spread: Colour,
}

impl Ground {
    pub fn cover(&self, colour: Colour) -> Cover {
        let [shade, red, yellow] = colour::difference(colour, self.colour);
        // A shadow is lit by the room and not by the lamp, so its hue drifts.
        let drift = 0.035 + 0.15 * shade.abs();
        let hue =
            (red / (3.0 * self.spread[1] + drift)).powi(2) + (yellow / (3.0 * self.spread[2] + 1.5 * drift)).powi(2);
        let grain = 0.1 + 2.5 * self.spread[0];
        match shade {
            _ if hue > 1.0 => Cover::Thing,
            shade if shade.abs() < grain => Cover::Bare,
            -0.9..0.0 => Cover::Shaded,
            _ => Cover::Thing,
        }
    }
}

/// A circle's colour.
#[derive(Clone, Copy, Debug)]
pub(super) struct Paint {
    pub colour: Colour,
    /// How far a colour may be from it and still be the same.
    leeway: f32,
}

impl Paint {
    /// `None` if it can't be told from the floor.
    pub fn new(colour: Colour, ground: &Ground) -> Option<Self> {
        let contrast = apart(colour, ground.colour);
        let stands_out = contrast > CONTRAST.0 && ground.cover(colour) == Cover::Thing;
        stands_out.then(|| Self { colour, leeway: NEAR_PAINT * contrast.min(CONTRAST.1) })
    }

    /// The paint that most of `colours` have.
    pub fn commonest(colours: &[Colour], ground: &Ground) -> Option<Self> {
        let paints = colours.iter().filter_map(|&colour| Self::new(colour, ground));
        let votes =
            |paint: &Self| colours.iter().filter(|&&other| apart(paint.colour, other) < 0.6 * paint.leeway).count();
        let best = paints.max_by_key(votes)?;
        let alike: Vec<Colour> = colours.iter().copied().filter(|&colour| best.matches(colour)).collect();
        Self::new(colour::median_of(&alike), ground)
    }

    /// Whether both could be one paint. On a thin far ring it is washed out by the floor's colour.
    pub fn resembles(&self, other: &Self) -> bool {
        apart(self.colour, other.colour) < 0.8 * (self.leeway + other.leeway)
    }

    /// The paint `share` of the way to `other`.
    pub fn toward(&self, other: &Self, share: f32) -> Self {
        let mix = |own: f32, others: f32| own + (others - own) * share;
        let colour = std::array::from_fn(|channel| mix(self.colour[channel], other.colour[channel]));
        Self { colour, leeway: mix(self.leeway, other.leeway) }
    }

    pub fn matches(&self, colour: Colour) -> bool {
        apart(self.colour, colour) < self.leeway
    }
}
