//! Colour in a form that light and shade change in one coordinate only.

use std::sync::LazyLock;

use image::RgbImage;
use sonor_calibration::Pixel;

use crate::grid::median;

/// Brightness, red over green and yellow over blue, all as logarithms. Shade lowers the first and keeps the others.
pub(crate) type Colour = [f32; 3];

/// Grey levels added before the logarithm, so that noise in the darkest pixels doesn't pass for colour.
const BLACK_LEVEL: f32 = 6.0;
const STEPS_PER_LEVEL: f32 = 4.0;

static LOGARITHMS: LazyLock<[f32; 1024]> =
    LazyLock::new(|| std::array::from_fn(|step| (step as f32 / STEPS_PER_LEVEL + BLACK_LEVEL).ln()));

#[inline]
pub(crate) fn from_rgb(rgb: [f32; 3]) -> Colour {
    from_sum_of_four(rgb.map(|level| (level * STEPS_PER_LEVEL + 0.5) as u16))
}

/// The colour of the average of four pixels.
#[inline]
pub(crate) fn from_sum_of_four(sums: [u16; 3]) -> Colour {
    let table = &*LOGARITHMS;
    let [red, green, blue] = sums.map(|sum| table[usize::from(sum) % table.len()]);
    [0.35 * red + 0.5 * green + 0.15 * blue, red - green, 0.5 * (red + green) - blue]
}

#[inline]
pub(crate) fn difference(a: Colour, b: Colour) -> Colour {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline]
pub(crate) fn sum(a: Colour, b: Colour) -> Colour {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

pub(crate) fn median_of(colours: &[Colour]) -> Colour {
    std::array::from_fn(|channel| median(colours.iter().map(|colour| colour[channel])))
}

/// The standard deviation of each channel round `middle`, unmoved by a minority of other colours.
pub(crate) fn spread_of(colours: &[Colour], middle: Colour) -> Colour {
    std::array::from_fn(|channel| 1.48 * median(colours.iter().map(|colour| (colour[channel] - middle[channel]).abs())))
}

/// The picture's levels at `pixel`, blended from the four round it. Beyond the picture its edge goes on.
#[inline]
pub(crate) fn sample(image: &RgbImage, pixel: Pixel) -> [f32; 3] {
    let (width, height) = (image.width() as i32, image.height() as i32);
    let (x, y) = ((pixel.x as i32).min(width - 2).max(0), (pixel.y as i32).min(height - 2).max(0));
    let (u, v) = ((pixel.x as f32 - x as f32).clamp(0.0, 1.0), (pixel.y as f32 - y as f32).clamp(0.0, 1.0));
    let (first, stride) = (3 * (y as usize * width as usize + x as usize), 3 * width as usize);
    let row = |start: usize| image.as_raw().get(start..start + 6).unwrap_or(&[0; 6]);
    let (upper, lower) = (row(first), row(first + stride));
    std::array::from_fn(|channel| {
        let blend = |row: &[u8]| f32::from(row[channel]) * (1.0 - u) + f32::from(row[channel + 3]) * u;
        blend(upper) * (1.0 - v) + blend(lower) * v
    })
}

/// The cost of a colour that is neither board nor the piece in question: ink, the table, another piece. Costs are
/// negative log likelihoods.
const OTHER_COST: f32 = 2.5;

/// How a surface's colour varies round its usual one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grain {
    spread: Colour,
    precision: Colour,
    /// The cost of exactly the usual colour.
    least_cost: f32,
}

impl Grain {
    /// No camera is steadier than this in brightness and hue.
    const LEAST_SPREAD: Colour = [0.03, 0.016, 0.025];
    /// How far hue drifts for each unit of shade, since shade is lit by the room and not by the lamp.
    const HUE_DRIFT: [f32; 2] = [0.13, 0.18];

    pub fn new(spread: Colour) -> Self {
        let spread: Colour = std::array::from_fn(|channel| spread[channel].max(Self::LEAST_SPREAD[channel]));
        let least_cost = (spread[0] * spread[1] * spread[2]).ln() + 2.76;
        Self { spread, precision: spread.map(|spread| 1.0 / spread), least_cost }
    }

    pub fn spread(&self) -> Colour {
        self.spread
    }

    /// How many standard deviations `change` is from the usual colour, squared.
    #[inline]
    pub fn surprise(&self, change: Colour) -> f32 {
        (0..3).map(|channel| (change[channel] * self.precision[channel]).powi(2)).sum()
    }

    #[inline]
    fn lit_cost(&self, change: Colour) -> f32 {
        self.least_cost + 0.5 * self.surprise(change)
    }

    /// The cost of `change` as the board's, lit or in a shadow. Deep shadows are rarer than faint ones.
    #[inline]
    pub fn board_cost(&self, change: Colour) -> f32 {
        let shade = change[0];
        let [red, yellow] = [0, 1].map(|hue| self.spread[hue + 1].powi(2) + (Self::HUE_DRIFT[hue] * shade).powi(2));
        let depth = if shade < 0.0 { shade / 0.5 } else { shade * self.precision[0] };
        let misses = change[1] * change[1] / red + change[2] * change[2] / yellow + depth * depth;
        self.lit_cost(change).min(2.6 + 0.5 * (misses + rough_ln(red * yellow)))
    }
}

/// A logarithm good to 0.06, read off the float's bits.
#[inline]
fn rough_ln(value: f32) -> f32 {
    (value.to_bits() as f32 / (1 << 23) as f32 - 127.0) * std::f32::consts::LN_2
}

/// What a piece is made of, as the camera sees it on this board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Paint {
    pub colour: Colour,
    /// Whether it is the board's own, so that only light and shade show the piece.
    pub is_camouflage: bool,
    grain: Grain,
    /// The most that light thrown up by the board shifts the hue of a piece's sides.
    bounce: [f32; 2],
    /// The most that the board's hue runs into a piece's edge, since cameras blur hue more than brightness.
    bleed: [f32; 2],
    /// For a strong colour, the way from its hue toward the board's, scaled so that the whole way is 1.
    fading: [f32; 2],
}

impl Paint {
    /// The standard deviation of a side's hue, once bounce and bleed are allowed for.
    const SIDE_HUE: [f32; 2] = [0.07, 0.1];
    /// How far a strong colour's hue is from the board's.
    const STRONG_HUE: f32 = 0.25;
    /// The share of the way to the board's hue that a strong colour may go and still be the piece.
    const BLED: f32 = 0.3;
    /// What it costs to take a shadow for it.
    const SHADOW_COST: f32 = 5.0;

    pub fn of(colours: &[Colour], board: Colour) -> Self {
        let colour = median_of(colours);
        let [brightness, red, yellow] = spread_of(colours, colour);
        // A sample that takes in other things mustn't come to match everything.
        let grain = Grain::new([brightness.clamp(0.05, 0.25), red.clamp(0.025, 0.07), yellow.clamp(0.035, 0.1)]);
        let bounce = [0.6 * board[1], 0.7 * board[2]];
        let way = [1, 2].map(|hue| board[hue] - colour[hue]);
        let is_strong =
            way[0].hypot(way[1]) > Self::STRONG_HUE && colour[1].hypot(colour[2]) > board[1].hypot(board[2]);
        let fading = way.map(|part| if is_strong { part / (way[0] * way[0] + way[1] * way[1]) } else { 0.0 });
        Self {
            colour,
            is_camouflage: false,
            grain,
            fading,
            bounce,
            bleed: [1, 2].map(|hue| 0.45 * (board[hue] - colour[hue])),
        }
    }

    /// The same paint after the whole picture has changed by `change`.
    pub fn exposed(self, change: Colour) -> Self {
        Self { colour: sum(self.colour, change), ..self }
    }

    /// The cost of `colour` as this piece's, on its top or on a side.
    #[inline]
    fn cost(&self, colour: Colour) -> f32 {
        let change = difference(colour, self.colour);
        let mut hue = [change[1], change[2]];
        for way in [self.bounce, self.bleed] {
            let share =
                ((hue[0] * way[0] + hue[1] * way[1]) / (way[0] * way[0] + way[1] * way[1] + 1e-6)).clamp(0.0, 1.0);
            hue = [hue[0] - share * way[0], hue[1] - share * way[1]];
        }
        let shade = change[0] / if change[0] < 0.0 { 0.45 } else { 0.22 };
        let misses = (hue[0] / Self::SIDE_HUE[0]).powi(2) + (hue[1] / Self::SIDE_HUE[1]).powi(2) + shade * shade;
        // A shaded side keeps a strong colour. What is darker and has lost it is the shadow, of whatever hue.
        let faded = (change[1] * self.fading[0] + change[2] * self.fading[1] - Self::BLED) / 0.25;
        let shadow = faded.min(-change[0] / 0.15).clamp(0.0, 1.0);
        self.grain.lit_cost(change).min(-1.6 + 0.5 * misses + Self::SHADOW_COST * shadow)
    }

    /// From 0 to 1, how likely `colour` is this piece's, given what it costs as the board's.
    #[inline]
    pub fn likeness(&self, colour: Colour, board_cost: f32) -> f32 {
        let odds = board_cost.min(OTHER_COST) - self.cost(colour).min(OTHER_COST + 1.0);
        0.5 + 0.5 * odds / (odds * odds + 4.0).sqrt()
    }

    /// Whether the two could be one material in different light.
    pub fn resembles(&self, other: &Self) -> bool {
        self.cost(other.colour).min(other.cost(self.colour)) < OTHER_COST - 1.5
    }
}
