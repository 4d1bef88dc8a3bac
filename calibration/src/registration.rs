//! Holds on to a board from frame to frame, by small patches of its edges, lines and grain.
//!
//! Each patch says how far it has slid, as in Lucas and Kanade's method, and all of them together move the camera. What
//! no camera explains, such as a stabiliser's wobble, is kept as a smooth bend of the picture.

use std::borrow::Cow;

use image::RgbImage;
use nalgebra::{Matrix2, SMatrix, SVector, Vector2, Vector3};
use sonor_core::Point;

use crate::bend::{Bend, TERMS, terms};
use crate::picture::shows;
use crate::statistics::{credence, quantile};
use crate::{Calibration, Camera, Pixel, levels_at, mean_levels};

/// Samples along a patch, and the pixels between them in a fine, a coarse and a very coarse one.
const SIDE: usize = 9;
const PITCHES: [f64; 3] = [1.4, 4.5, 12.0];
/// The pose and the bend.
const UNKNOWNS: usize = 6 + 2 * TERMS;
/// How far a picture is expected to bend, as a share of the field's length: about a pixel.
const BEND: f64 = 0.0012;
/// The share of that by which it is expected to change in one step. What few patches tell is so averaged over frames.
const FLEX: f64 = 0.12;
/// The least spread of levels in a patch that is more than noise.
const FLAT: f32 = 1.5;
/// The correlation of neighbouring samples, along the smoother way, below which a patch is noise however strong.
const GRAINY: f32 = 0.5;
/// The correlation from which a patch may be the one remembered, and that from which it is.
const LIKE: f32 = 0.45;
const SAME: f32 = 0.75;
/// In samples: the best that a patch can tell, a slide that is none, and one that still holds.
const FINEST: f64 = 0.08;
const STILL: f64 = 0.13;
const HOLDS: f64 = 0.6;
/// Two arms leave more than this share of the patches that hold either axis.
const LEAST_HOLDING: f64 = 0.22;
/// The share of the usual hold below which a better one is sought, and what is left of the usual one after a frame.
const AS_USUAL: f64 = 0.65;
const FADES: f64 = 0.97;
/// How many times as well a place must hold that a coarser search has found. Arms mislead such a search.
const CLEARLY_BETTER: f64 = 1.3;
/// The squared standard deviations of a step that only fits noise.
const NOISE: f64 = 10.0;
/// The samples by which a fine patch may be moved across its edge or line. The middle of a broad tape shows nothing.
const ASIDE: [f64; 5] = [0.0, 4.0, -4.0, 8.0, -8.0];
/// A field whose sides differ by less than this share can be held by its edges a quarter turn off.
const SQUARE: f64 = 0.06;
const ROUNDS: usize = 6;
/// Every so manyth patch is enough to show that nothing has moved.
const SPOT_CHECK: usize = 3;

type Samples = SVector<f32, { SIDE * SIDE }>;

struct Patch {
    place: Point,
    /// Centimetres between its samples, along x and y.
    pitch: [f64; 2],
    /// The mix of red, green and blue in which it varies most. A board may be just as bright as its table.
    mix: Vector3<f32>,
    /// With a mean of 0 and a length of 1, so that light doesn't matter. All 0 if it is flat.
    look: Samples,
    /// How that changes for a sample's slide along x and y.
    slopes: [Samples; 2],
    /// The sum of the slopes' products, scaled to a trace of 1, and that scale.
    grip: Matrix2<f64>,
    steepness: f64,
    /// The spread of its levels when it was learnt.
    contrast: f32,
}

/// What a patch says of one frame.
struct Slide {
    likeness: f32,
    /// In samples. Along an edge it is unknown, and about 0.
    by: Vector2<f64>,
    samples_from_pixels: Matrix2<f64>,
}

/// Where a board is in the newest frame.
pub struct Registration {
    calibration: Calibration,
    bend: Bend,
    /// Its mean, and the frames that this is of. A wobble comes and goes, so that is the picture's own shape.
    usual_bend: (Bend, f64),
    patches: [Vec<Patch>; 3],
    /// The share of the patches that have lately held.
    usual_holding: f64,
}

impl Registration {
    /// Remembers how the board of `calibration` looks in `image`.
    pub fn new(image: &RgbImage, calibration: Calibration) -> Self {
        let (size, corners) = (calibration.size, calibration.size.corners());
        let shares = |count: u8| (0..count).map(move |index| (f64::from(index) + 0.5) / f64::from(count));
        // Each place comes with the way across what runs through it.
        let sides = (0..4).flat_map(|side| {
            let (from, way) = (corners[side], corners[(side + 1) % 4] - corners[side]);
            shares(12).map(move |on| (from + way * on, Point::new(way.y, -way.x) * way.length().recip()))
        });
        let lines = calibration.lines.iter().flatten().flat_map(|line| {
            shares(8)
                .map(|on| (Point::new(on * size.width, line.y_at(on * size.width, size.width)), Point::new(0.0, 1.0)))
        });
        let grid = shares(7).flat_map(|v| shares(5).map(move |u| Point::new(u * size.width, v * size.length)));
        let places: Vec<(Point, Point)> =
            sides.chain(lines).chain(grid.map(|place| (place, Point::default()))).collect();
        let (bend, usual_bend, patches) = Default::default();
        let mut this = Self { calibration, bend, usual_bend, patches, usual_holding: 0.0 };
        let camera = this.calibration.camera;
        // A patch is as many pixels each way wherever it lies, or those at the far edge would be slivers of noise. In a
        // very sharp picture the patches grow with the board.
        let pixel = |place: Point| {
            let pixels = |way: Point| camera.project(place + way, 0.0).distance(camera.project(place, 0.0));
            [Point::new(0.1, 0.0), Point::new(0.0, 0.1)].map(|way| (0.1 / pixels(way)).max(size.length / 900.0))
        };
        this.patches = [0, 1, 2].map(|level| {
            let patch = |&(place, across): &(Point, Point)| {
                let pitch = pixel(place).map(|pixel| PITCHES[level] * pixel);
                let aside = ASIDE[..if level == 0 && across != Point::default() { ASIDE.len() } else { 1 }].iter();
                aside
                    .map(|&by| {
                        this.patch(image, place + Point::new(across.x * pitch[0], across.y * pitch[1]) * by, pitch)
                    })
                    .reduce(|best, other| if other.contrast > 3.0 * best.contrast { other } else { best })
            };
            places.iter().step_by(level.min(1) + 1).filter_map(patch).collect()
        });
        this
    }

    /// Remembers the board afresh as it was measured in `steadied`, which was made of the newest frame.
    pub fn remeasure(&mut self, steadied: &RgbImage, calibration: Calibration) {
        let usual_bend = (Bend::default(), self.usual_bend.1);
        *self = Self { bend: self.wobble().unwrap_or_default(), usual_bend, ..Self::new(steadied, calibration) };
    }

    /// The newest frame without its wobble.
    pub fn steadied<'a>(&self, image: &'a RgbImage) -> Cow<'a, RgbImage> {
        self.wobble().map_or(Cow::Borrowed(image), |wobble| Cow::Owned(wobble.taken_out(image, &self.calibration)))
    }

    /// Whether the frame in which the board was measured was bent, going by those since.
    pub fn was_measured_bent(&self) -> bool {
        self.usual_bend.0.matters(self.calibration.size)
    }

    fn wobble(&self) -> Option<Bend> {
        Some(self.bend.plus(-1.0, &self.usual_bend.0)).filter(|wobble| wobble.matters(self.calibration.size))
    }

    /// The board and the camera, without the bend.
    pub fn calibration(&self) -> &Calibration {
        &self.calibration
    }

    /// Where a place on the board is in the frame.
    pub fn pixel(&self, place: Point) -> Pixel {
        self.calibration.camera.project(place, 0.0) + self.bend_at(place)
    }

    /// A camera that is right near `place`.
    pub fn camera_at(&self, place: Point) -> Camera {
        let mut camera = self.calibration.camera;
        camera.lens.centre = camera.lens.centre + self.bend_at(place);
        camera
    }

    /// Follows the board into the next frame. If it can't, it says so and stays where it was.
    pub fn follow(&mut self, image: &RgbImage) -> bool {
        let holds = self.catch(image);
        if holds {
            let (usual, frames) = (self.usual_bend.0, self.usual_bend.1 + 1.0);
            self.usual_bend = (usual.plus(frames.recip(), &self.bend.plus(-1.0, &usual)), frames);
        }
        holds
    }

    fn catch(&mut self, image: &RgbImage) -> bool {
        let checked = self.patches[0].iter().step_by(SPOT_CHECK).map(|patch| (patch, self.slide(image, patch)));
        let (holding, is_still) = hold(checked.collect::<Vec<_>>().iter().map(|(patch, slide)| (*patch, slide)));
        if is_still && holding > AS_USUAL * self.usual_holding {
            return true;
        }
        let before = (self.calibration.camera, self.bend);
        let mut best = (LEAST_HOLDING, before);
        for coarsest in 0..PITCHES.len() {
            (self.calibration.camera, self.bend) = before;
            let holding = (0..=coarsest).rev().map(|level| self.align(image, level)).last().unwrap_or(0.0);
            if holding > best.0 * if best.0 > LEAST_HOLDING { CLEARLY_BETTER } else { 1.0 } {
                best = (holding, (self.calibration.camera, self.bend));
            }
            // A board that is pushed along its lines is still held by some of its patches, in the wrong place.
            if holding > LEAST_HOLDING.max(AS_USUAL * self.usual_holding) {
                break;
            }
        }
        (self.calibration.camera, self.bend) = best.1;
        self.usual_holding = best.0.max(FADES * self.usual_holding);
        best.0 > LEAST_HOLDING
    }

    /// Follows it to near where `camera` sees it, after it was lost.
    pub fn follow_from(&mut self, image: &RgbImage, camera: Camera) -> bool {
        let before = std::mem::replace(&mut self.calibration.camera, camera);
        (self.bend, self.usual_bend) = Default::default();
        let holds = self.follow(image);
        self.calibration.camera = if holds { self.calibration.camera } else { before };
        holds
    }

    /// Turns the board by quarters if its patches then hold clearly better, and says whether it did. One that was
    /// turned while it was lost can be held again by its edges alone.
    pub fn turn_round(&mut self, image: &RgbImage) -> bool {
        let (camera, size) = (self.calibration.camera, self.calibration.size);
        let (up, is_square) =
            (camera.camera_from_board.rotation * Vector3::z(), (size.width / size.length).ln().abs() < SQUARE);
        let (mut best, mut is_turned) = ((self.align(image, 0), camera, self.bend), false);
        for quarters in (1..4_u8).filter(|&quarters| is_square || quarters == 2) {
            let turn = up * f64::from(quarters) * std::f64::consts::FRAC_PI_2;
            self.calibration.camera = camera.moved(size.corners()[2] * 0.5, &[turn.x, turn.y, turn.z, 0.0, 0.0, 0.0]);
            let holding = [1, 0].map(|level| self.align(image, level))[1];
            if holding > CLEARLY_BETTER * best.0.max(LEAST_HOLDING) {
                (best, is_turned) = ((holding, self.calibration.camera, self.bend), true);
            }
        }
        (_, self.calibration.camera, self.bend) = best;
        is_turned
    }

    /// Learns anew the patches that no longer look as they did. Nothing should be over the board.
    pub fn renew(&mut self, image: &RgbImage) {
        let renewed =
            |patch: &Patch| (!self.slide(image, patch).holds()).then(|| self.patch(image, patch.place, patch.pitch));
        let renewed: Vec<Option<Patch>> = self.patches.iter().flatten().map(renewed).collect();
        for (patch, renewed) in self.patches.iter_mut().flatten().zip(renewed) {
            if let Some(renewed) = renewed {
                *patch = renewed;
            }
        }
    }

    fn bend_at(&self, place: Point) -> Pixel {
        self.bend.at(self.calibration.size, place)
    }

    /// The levels of `COUNT` samples in a square round `place`, and the pixels from one to the next each way.
    fn read<const COUNT: usize>(
        &self,
        image: &RgbImage,
        place: Point,
        pitch: [f64; 2],
    ) -> (SMatrix<f32, 3, COUNT>, [Pixel; 2]) {
        let (middle, side) = (self.pixel(place), COUNT.isqrt());
        let unbent = self.calibration.camera.project(place, 0.0);
        let [right, down] = [Point::new(pitch[0], 0.0), Point::new(0.0, pitch[1])]
            .map(|way| self.calibration.camera.project(place + way, 0.0) - unbent);
        let taps = [[-0.3, -0.1], [0.1, -0.3], [0.3, 0.1], [-0.1, 0.3]].map(|[x, y]| right * x + down * y);
        let is_coarse = right.cross(down) > 6.0;
        let is_in_view = shows(image, middle);
        let mut levels = SMatrix::<f32, 3, COUNT>::zeros();
        for (index, mut sample) in levels.column_iter_mut().enumerate().filter(|_| is_in_view) {
            let [x, y] = [index % side, index / side].map(|at| at as f64 - (side / 2) as f64);
            let place = middle + right * x + down * y;
            sample.copy_from_slice(&if is_coarse {
                mean_levels(image, taps.map(|tap| place + tap))
            } else {
                levels_at(image, place)
            });
        }
        (levels, [right, down])
    }

    fn patch(&self, image: &RgbImage, place: Point, pitch: [f64; 2]) -> Patch {
        const WIDER: usize = SIDE + 2;
        let (levels, _) = self.read::<{ WIDER * WIDER }>(image, place, pitch);
        let spread = levels * levels.transpose() - levels.column_sum() * levels.column_mean().transpose();
        let mix = (0..8).fold(Vector3::new(0.35, 0.5, 0.15), |mix, _| {
            let steeper = spread * mix;
            steeper / steeper.abs().sum().max(1e-9)
        });
        let wide = levels.tr_mul(&mix);
        let shifted = |x: usize, y: usize| {
            let samples = Samples::from_fn(|index, _| wide[(index / SIDE + y) * WIDER + index % SIDE + x]);
            samples.add_scalar(-samples.mean())
        };
        let length = shifted(1, 1).norm();
        let smoothness = shifted(1, 1).dot(&shifted(2, 1)).max(shifted(1, 1).dot(&shifted(1, 2))) / (length * length);
        let gain = if length > FLAT * SIDE as f32 && smoothness > GRAINY { length.recip() } else { 0.0 };
        let look = shifted(1, 1) * gain;
        let slopes = [shifted(2, 1) - shifted(0, 1), shifted(1, 2) - shifted(1, 0)]
            .map(|slope| (slope - look * slope.dot(&look)) * (gain / 2.0));
        let grip = Matrix2::from_fn(|a, b| f64::from(slopes[a].dot(&slopes[b])));
        let steepness = grip.trace().max(1e-9);
        Patch { place, pitch, mix, look, slopes, grip: grip / steepness, steepness, contrast: length }
    }

    fn slide(&self, image: &RgbImage, patch: &Patch) -> Slide {
        let mut slide = Slide { likeness: 0.0, by: Vector2::zeros(), samples_from_pixels: Matrix2::zeros() };
        if patch.grip.trace() > 0.0 {
            let (levels, [right, down]) = self.read::<{ SIDE * SIDE }>(image, patch.place, patch.pitch);
            let now = levels.tr_mul(&patch.mix);
            let now = now.add_scalar(-now.mean()).try_normalize(1.0).unwrap_or_else(Samples::zeros);
            let pull = Vector2::from(patch.slopes.map(|slope| -f64::from(slope.dot(&now)))) / patch.steepness;
            slide.by = (patch.grip + Matrix2::identity() * 0.02).try_inverse().unwrap_or_default() * pull;
            slide.samples_from_pixels =
                Matrix2::new(right.x, down.x, right.y, down.y).try_inverse().unwrap_or_default();
            slide.likeness = now.dot(&patch.look);
        }
        slide
    }

    /// Moves the camera until the patches of one level rest, and gives the share of them that hold.
    fn align(&mut self, image: &RgbImage, level: usize) -> f64 {
        let mut holding = 0.0;
        for _ in 0..ROUNDS {
            let slides: Vec<Slide> = self.patches[level].iter().map(|patch| self.slide(image, patch)).collect();
            let is_still;
            (holding, is_still) = hold(self.patches[level].iter().zip(&slides));
            if is_still || self.step(level, &slides).is_none_or(|moved| moved < STILL && holding < LEAST_HOLDING) {
                break;
            }
        }
        holding
    }

    /// Moves the camera and the bend as `slides` say, and gives the most samples by which that moved a patch.
    /// Noise moves nothing, or what few patches hold would wander.
    fn step(&mut self, level: usize, slides: &[Slide]) -> Option<f64> {
        const NUDGE: f64 = 1e-5;
        let (camera, size) = (self.calibration.camera, self.calibration.size);
        let middle = size.corners()[2] * 0.5;
        let nudged: [Camera; 6] = std::array::from_fn(|axis| {
            camera.moved(middle, &std::array::from_fn::<_, 6, _>(|at| f64::from(u8::from(at == axis)) * NUDGE))
        });
        let usable = self.patches[level].iter().zip(slides).filter(|(_, slide)| slide.likeness > LIKE);
        let rows: Vec<_> = usable
            .map(|(patch, slide)| {
                let (here, terms) = (camera.project(patch.place, 0.0), terms(size, patch.place));
                let turns =
                    nudged.map(|nudged| <[f64; 2]>::from((nudged.project(patch.place, 0.0) - here) * NUDGE.recip()));
                let pixels = SMatrix::<f64, 2, UNKNOWNS>::from_fn(|axis, unknown| match unknown.checked_sub(6) {
                    None => turns[unknown][axis],
                    Some(term) => {
                        if term % 2 == axis {
                            terms[term / 2]
                        } else {
                            0.0
                        }
                    }
                });
                let variance = FINEST.powi(2) + 0.1 * f64::from(1.0 - slide.likeness) / patch.steepness;
                (slide.samples_from_pixels * pixels, patch.grip / variance, slide.by)
            })
            .collect();
        let bend = if level == 0 { BEND * size.length * camera.scale(middle) } else { 1e-3 };
        let firmness =
            SVector::<f64, UNKNOWNS>::from_fn(|unknown, _| if unknown < 6 { 0.02_f64 } else { bend }.powi(-2));
        let bent = SVector::<f64, UNKNOWNS>::from_fn(|unknown, _| {
            unknown.checked_sub(6).map_or(0.0, |term| <[f64; 2]>::from(self.bend.0[term / 2])[term % 2])
        });
        let stiffness =
            firmness.map_with_location(|unknown, _, firm| if unknown < 6 { firm } else { firm / FLEX.powi(2) });
        let (mut by, mut evidence) = (SVector::<f64, UNKNOWNS>::zeros(), 0.0);
        for tolerance in [f64::INFINITY, 2.0, 1.0] {
            let (mut normal, mut sum) = (SMatrix::from_diagonal(&stiffness), -firmness.component_mul(&bent));
            for (slopes, weight, slid) in &rows {
                let miss = slid - slopes * by;
                let weighed = slopes.transpose() * weight * credence(miss.dot(&(weight * miss)).sqrt() / tolerance);
                normal.ger(1.0, &weighed.column(0), &slopes.row(0).transpose(), 1.0);
                normal.ger(1.0, &weighed.column(1), &slopes.row(1).transpose(), 1.0);
                sum += weighed * slid;
            }
            by = normal.cholesky()?.solve(&sum);
            evidence = by.dot(&sum);
        }
        if evidence < NOISE {
            return None;
        }
        self.calibration.camera = camera.moved(middle, by.as_slice());
        self.bend =
            self.bend.plus(1.0, &Bend(std::array::from_fn(|term| Pixel::new(by[6 + 2 * term], by[7 + 2 * term]))));
        rows.iter().map(|(slopes, ..)| (slopes * by).norm()).reduce(f64::max)
    }
}

/// The share of the patches that hold the worse axis, and whether they rest.
fn hold<'a>(pairs: impl Iterator<Item = (&'a Patch, &'a Slide)> + Clone) -> (f64, bool) {
    let share = |axis: usize| {
        let grip = |(patch, _): (&Patch, &Slide)| patch.grip[(axis, axis)];
        let held = pairs.clone().filter(|(_, slide)| slide.holds());
        held.map(grip).sum::<f64>() / pairs.clone().map(grip).sum::<f64>().max(1.0)
    };
    let holding = share(0).min(share(1));
    let alike = pairs.filter(|(_, slide)| slide.likeness > SAME);
    let across = alike.map(|(patch, slide)| slide.by.dot(&(patch.grip * slide.by)).sqrt());
    (holding, holding > LEAST_HOLDING && quantile(across, 0.75) < STILL)
}

impl Slide {
    fn holds(&self) -> bool {
        self.likeness > SAME && self.by.norm() < HOLDS
    }
}
