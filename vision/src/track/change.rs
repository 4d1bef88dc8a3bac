//! Which cells differ from how they were last read, and which have come to rest, whatever the light does.
//!
//! Flicker, a passing shadow and a drifting white balance change the board smoothly. A piece or a finger doesn't.

use sonor_calibration::statistics::{median, quantile};
use sonor_core::Point;
use wide::f32x4;

use super::mask::Mask;
use crate::colour::{self, Colour};
use crate::grid::{Grid, Layout};

/// The change in brightness and hue that is more than noise, in a cell of middling brightness.
const NOTICED: Colour = [0.07, 0.06, 0.09];
/// The brightness below which a camera's noise outgrows that.
const DIM: f32 = 4.3;
/// The same for the darkest of red, green and blue, whose noise would make a strong colour seem never to rest.
const DIM_CHANNEL: f32 = 4.1;
/// Seconds over which a cell at rest follows a drift, which is the light's and no movement.
const DRIFT: f64 = 1.2;
/// The share of the step to a neighbouring cell by which a cell may change without anything having moved.
const TREMBLE: f32 = 0.22;
/// The light is judged every so many cells, from a sample of those up to so many away.
const LIGHT_EVERY: f64 = 6.0;
const LIGHT_FROM: [f64; 3] = [-3.0, 0.0, 3.0];
/// How far the light at one place may differ from that round it in brightness, and from the whole board's in hue.
const LOCAL: Colour = [0.09, 0.05, 0.08];
/// Every so manyth cell speaks for the noise, and a change must exceed the squared one of the quietest third so many times.
const SPARSE: usize = 23;
const OVER_NOISE: f32 = 14.0;
/// A shadow changes a cell's hue by less than so many times what is noticed.
const SHADOWS_HUE: f32 = 2.0;
/// … and two cells inside its edge, a sheen changes a cell by less than so many times that.
const STARK: f32 = 2.2;
/// The share by which the estimate of the noise follows each frame.
const NOISE_FOLLOWS: f32 = 0.15;

/// A cell's colour with the whole board's change of light taken out, and with that at its own place taken out.
type Unlit = [f32x4; 2];

/// How some cells once looked.
#[derive(Default)]
pub(super) struct Memory(Vec<(usize, Unlit)>);

pub(super) struct Change {
    layout: Layout,
    now: Vec<Unlit>,
    /// As it was in the first frame.
    first: Vec<f32x4>,
    /// As it was when it was read as it lastingly is, when it was last read at all, and since it last moved.
    settled: Vec<Unlit>,
    tried: Vec<Unlit>,
    resting: Vec<Unlit>,
    /// The cells for which `tried` holds. It doesn't once they have been as they settled again.
    noted: Mask,
    /// One over the square of the change that is noticed in each cell, where [`NOTICED`] is 1.
    keenness: Vec<f32>,
    moved_at: Vec<f64>,
    /// For each cell, the places at which the light is judged round it, and their weights.
    blends: Vec<[(u16, f32); 4]>,
    lights: Layout,
    samples: Vec<[usize; 9]>,
    /// How many times a steady camera's this one's noise is, squared.
    noise: f32,
    time: f64,
    /// The cells that differ from how they settled, and those of them that also differ from their last reading.
    pub changed: Mask,
    pub unread: Mask,
}

/// A colour's three parts, to be worked on at once.
#[inline]
const fn lanes([brightness, red, yellow]: Colour) -> f32x4 {
    f32x4::from_array([brightness, red, yellow, 0.0])
}

#[inline]
fn contrast(a: &Unlit, b: &Unlit) -> f32 {
    let of = |way: usize| {
        let change = (a[way] - b[way]) * lanes(NOTICED.map(f32::recip));
        (change * change).reduce_add()
    };
    let (whole, local) = (of(0), of(1));
    if whole < local { whole } else { local }
}

/// The middle of the highest of three lows, the middle of three middles, and the lowest of three highs.
fn middle_of_nine([a, b, c, d, e, f, g, h, i]: [f32x4; 9]) -> f32x4 {
    let (low, high) = (f32x4::fast_min, f32x4::fast_max);
    let sorted = |a, b, c| [low(low(a, b), c), high(low(a, b), low(high(a, b), c)), high(high(a, b), c)];
    let (x, y, z) = (sorted(a, b, c), sorted(d, e, f), sorted(g, h, i));
    sorted(sorted(x[0], y[0], z[0])[2], sorted(x[1], y[1], z[1])[1], sorted(x[2], y[2], z[2])[0])[1]
}

impl Change {
    pub fn new(layout: Layout, colours: &[Colour], time: f64) -> Self {
        let now: Vec<Unlit> = colours.iter().map(|&colour| [lanes(colour); 2]).collect();
        let lights = Layout::covering((layout.origin, layout.point(layout.len() - 1)), LIGHT_EVERY * layout.pitch);
        let sample = |light: usize, at: usize| {
            layout.index(lights.point(light) + Point::new(LIGHT_FROM[at % 3], LIGHT_FROM[at / 3]) * layout.pitch)
        };
        let mut this = Self {
            layout,
            first: colours.iter().map(|&colour| lanes(colour)).collect(),
            settled: now.clone(),
            tried: now.clone(),
            resting: now.clone(),
            now,
            noted: Mask::NONE,
            keenness: vec![1.0; layout.len()],
            moved_at: vec![time; layout.len()],
            blends: (0..layout.len())
                .map(|cell| lights.neighbours(layout.point(cell)).map(|(light, weight)| (light as u16, weight)))
                .collect(),
            lights,
            samples: (0..lights.len()).map(|light| std::array::from_fn(|at| sample(light, at))).collect(),
            noise: 1.0,
            time,
            changed: Mask::NONE,
            unread: Mask::NONE,
        };
        this.settle(&Mask::from_fn(layout, |_| true));
        this
    }

    pub fn update(&mut self, colours: &[Colour], time: f64) {
        let (whole, local) = self.light(colours);
        let unlit = |cell: usize| {
            let parts = self.blends[cell].iter().map(|&(light, weight)| local[usize::from(light)] * weight);
            let colour = lanes(colours[cell]);
            [colour - whole, parts.fold(colour, |colour, part| colour - part)]
        };
        let flicker = (0..colours.len())
            .step_by(SPARSE)
            .map(|cell| contrast(&unlit(cell), &self.now[cell]) * self.keenness[cell]);
        let noise = (OVER_NOISE * quantile(flicker, 0.35) as f32).min(3.0 * self.noise);
        self.noise += NOISE_FOLLOWS * (noise.max(1.0) - self.noise);
        let follows = ((time - std::mem::replace(&mut self.time, time)) / DRIFT).min(1.0) as f32;
        let changed = Mask::from_fn(self.layout, |cell| {
            let now = unlit(cell);
            self.now[cell] = now;
            let (resting, stir) = (self.resting[cell], contrast(&now, &self.resting[cell]));
            let outshines_the_dark = || {
                let darkness = DIM_CHANNEL - colour::darkest(colours[cell]);
                darkness < 0.0 || stir > noise * (1.0 + 1.5 * darkness).powi(2)
            };
            if stir * self.keenness[cell] > self.noise && outshines_the_dark() {
                (self.resting[cell], self.moved_at[cell]) = (now, time);
            } else {
                self.resting[cell] = [0, 1].map(|way| resting[way] + (now[way] - resting[way]) * follows);
            }
            contrast(&now, &self.settled[cell]) * self.keenness[cell] > self.noise
        });
        self.changed = changed.despeckled();
        let differs = |cell: usize| contrast(&self.now[cell], &self.tried[cell]) * self.keenness[cell] > self.noise;
        self.noted = self.noted & self.changed.grown(1);
        let anew = (self.changed & self.noted).filtered(self.layout, differs);
        self.unread = ((self.changed - self.noted) | anew).despeckled();
    }

    /// How the light has changed since the first frame: on the whole board, and at each place where it is judged.
    fn light(&self, colours: &[Colour]) -> (f32x4, Vec<f32x4>) {
        let rough = Grid::from_fn(self.lights, |light| {
            middle_of_nine(self.samples[light].map(|cell| lanes(colours[cell]) - self.settled[cell][1]))
        });
        let whole = [0, 1, 2].map(|part| median(rough.values.iter().map(|change| change.as_array()[part])) as f32);
        let local = |(light, own): (usize, &f32x4)| {
            let place = self.lights.point(light);
            let near = |at: usize| place + Point::new((at % 3) as f64 - 1.0, (at / 3) as f64 - 1.0) * self.lights.pitch;
            let brightness = middle_of_nine(std::array::from_fn(|at| rough.nearest(near(at)))).as_array()[0];
            let round = lanes([brightness, whole[1], whole[2]]);
            own.fast_clamp(round - lanes(LOCAL), round + lanes(LOCAL))
        };
        (lanes(whole), rough.values.iter().enumerate().map(local).collect())
    }

    /// Those of `cells` that have moved since `time`.
    pub fn moving(&self, cells: &Mask, time: f64) -> Mask {
        cells.filtered(self.layout, |cell| self.moved_at[cell] > time).despeckled()
    }

    /// Those of `cells` that have changed in hue, so that it isn't a shadow that lies on them. Where an arm was taken
    /// for the board, the change is back to the first frame's hue, and doesn't count.
    pub fn recoloured(&self, cells: &Mask) -> Mask {
        (*cells & self.changed).filtered(self.layout, |cell| {
            [self.settled[cell][0], self.first[cell]].into_iter().all(|earlier| {
                let [_, red, yellow, _] = (self.now[cell][0] - earlier).to_array();
                let contrast = (red / NOTICED[1]).powi(2) + (yellow / NOTICED[2]).powi(2);
                contrast * self.keenness[cell] > SHADOWS_HUE.powi(2) * self.noise
            })
        })
    }

    /// Those of `cells` that have changed far more than is just noticed.
    pub fn stark(&self, cells: &Mask) -> Mask {
        let change = |cell: usize| contrast(&self.now[cell], &self.settled[cell]) * self.keenness[cell];
        cells.filtered(self.layout, |cell| change(cell) > STARK.powi(2) * self.noise)
    }

    /// How `cells` looked when they last settled.
    pub fn remember(&self, cells: &Mask) -> Memory {
        Memory(cells.cells(self.layout).map(|cell| (cell, self.settled[cell])).collect())
    }

    /// The share of those cells that look so again.
    pub fn share_as(&self, Memory(cells): &Memory) -> f64 {
        let is_alike = |(cell, then): &&(usize, Unlit)| contrast(&self.now[*cell], then) < self.noise;
        cells.iter().filter(is_alike).count() as f64 / cells.len().max(1) as f64
    }

    /// The share of them that plainly don't, and still look as they have settled since.
    pub fn share_kept(&self, Memory(cells): &Memory) -> f64 {
        let is_kept = |(cell, then): &&(usize, Unlit)| {
            let now = &self.now[*cell];
            contrast(now, &self.settled[*cell]) * self.keenness[*cell] < self.noise
                && contrast(now, then) > STARK.powi(2) * self.noise
        };
        cells.iter().filter(is_kept).count() as f64 / cells.len().max(1) as f64
    }

    /// Takes `cells` as read, though they will soon be as they were.
    pub fn note(&mut self, cells: &Mask) {
        cells.cells(self.layout).for_each(|cell| self.tried[cell] = self.now[cell]);
        (self.unread, self.noted) = (self.unread - *cells, self.noted | *cells);
    }

    /// Takes `cells` as they now are for how the board looks there.
    pub fn settle(&mut self, cells: &Mask) {
        self.note(cells);
        cells.cells(self.layout).for_each(|cell| self.settled[cell] = self.now[cell]);
        for cell in cells.grown(1).cells(self.layout) {
            let own = self.settled[cell];
            let step = self.layout.around(cell, 1).map(|near| contrast(&own, &self.settled[near])).fold(0.0, f32::max);
            let dimness = 1.0 + 1.2 * (DIM - own[1].as_array()[0]).max(0.0);
            self.keenness[cell] = (dimness * dimness + TREMBLE * TREMBLE * step).recip();
        }
        self.changed = self.changed - *cells;
    }
}
