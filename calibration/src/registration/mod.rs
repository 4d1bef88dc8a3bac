//! Holds on to a board from frame to frame, by small patches of its edges, lines and grain.
//!
//! Each patch says how far it has slid, as in Lucas and Kanade's method, and all of them together move the camera. What
//! no camera explains, such as a stabiliser's wobble, is kept as a smooth bend of the picture.

mod bend;
mod patch;

use std::borrow::Cow;

use image::RgbImage;
use nalgebra::{SMatrix, SVector, Vector3};
use sonor_core::Point;

use self::bend::{Bend, TERMS, terms};
use self::patch::{Patch, SAME, Slide};
use crate::statistics::{credence, quantile};
use crate::{Calibration, Camera, Pixel};

/// The pixels between the samples of a fine, a coarse and a very coarse patch.
const PITCHES: [f64; 3] = [1.4, 4.5, 12.0];
/// The pose and the bend.
const UNKNOWNS: usize = 6 + 2 * TERMS;
/// How far a picture is expected to bend, as a share of the field's length: about a pixel.
const BEND: f64 = 0.0012;
/// The share of that by which it is expected to change in one step. What few patches tell is so averaged over frames.
const FLEX: f64 = 0.12;
/// The correlation from which a patch may be the one remembered.
const LIKE: f32 = 0.45;
/// In samples: the best that a patch can tell, and a slide that is none.
const FINEST: f64 = 0.08;
const STILL: f64 = 0.13;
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
/// The share of bent frames from which a picture wobbles.
const WOBBLES: f64 = 0.25;
/// The correlation from which a board lies the right way round, and the lead from which another way is believed.
const MORE_ALIKE: f32 = 0.25;
const ROUNDS: usize = 6;
/// Every so manyth patch is enough to show that nothing has moved.
const SPOT_CHECK: usize = 3;

/// Where a board is in the newest frame.
pub struct Registration {
    calibration: Calibration,
    bend: Bend,
    /// Its mean, and the frames that this is of. A wobble comes and goes, so that is the picture's own shape.
    usual_bend: (Bend, f64),
    /// The share of the frames that have lately been bent otherwise.
    wobbling: f64,
    patches: [Vec<Patch>; 3],
    /// The share of the patches that have lately held.
    usual_holding: f64,
    /// Whether about as many have held where the camera is now. If fewer then do, that is for arms or light.
    is_confirmed: bool,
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
        let mut this =
            Self { calibration, bend, usual_bend, patches, wobbling: 0.0, usual_holding: 0.0, is_confirmed: false };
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
        *self = Self {
            bend: self.wobble().unwrap_or_default(),
            usual_bend,
            wobbling: self.wobbling,
            ..Self::new(steadied, calibration)
        };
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
            self.wobbling += (1.0 - FADES) * (f64::from(u8::from(self.wobble().is_some())) - self.wobbling);
        }
        holds
    }

    fn catch(&mut self, image: &RgbImage) -> bool {
        let checked = self.patches[0].iter().step_by(SPOT_CHECK).map(|patch| (patch, self.slide(image, patch)));
        let (holding, is_still) = hold(checked.collect::<Vec<_>>().iter().map(|(patch, slide)| (*patch, slide)));
        self.is_confirmed |= is_still && holding > AS_USUAL * self.usual_holding;
        if is_still && self.is_confirmed {
            self.usual_holding = holding.max(FADES * self.usual_holding);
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
        self.is_confirmed &= best.1.0 == before.0;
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

    /// Turns the board by quarters if it then looks clearly more as it did, and says whether it did. One that was turned
    /// while it was lost can be held again by its edges alone.
    pub fn turn_round(&mut self, image: &RgbImage) -> bool {
        let (camera, size) = (self.calibration.camera, self.calibration.size);
        let (up, is_square) =
            (camera.camera_from_board.rotation * Vector3::z(), (size.width / size.length).ln().abs() < SQUARE);
        let (mut best, mut is_turned) = ((self.likeness_within(image), camera, self.bend), false);
        if best.0 > MORE_ALIKE {
            return false;
        }
        for quarters in (1..4_u8).filter(|&quarters| is_square || quarters == 2) {
            let turn = up * f64::from(quarters) * std::f64::consts::FRAC_PI_2;
            self.calibration.camera = camera.moved(size.corners()[2] * 0.5, &[turn.x, turn.y, turn.z, 0.0, 0.0, 0.0]);
            self.bend = Bend::default();
            for level in (0..PITCHES.len()).rev() {
                self.align(image, level);
            }
            let likeness = self.likeness_within(image);
            if likeness > best.0 + MORE_ALIKE {
                (best, is_turned) = ((likeness, self.calibration.camera, self.bend), true);
            }
        }
        (_, self.calibration.camera, self.bend) = best;
        if is_turned {
            self.usual_bend = Default::default();
        }
        is_turned
    }

    /// The mean correlation of the coarse patches that are off the edges. A wobble hardly lessens that.
    fn likeness_within(&self, image: &RgbImage) -> f32 {
        let size = self.calibration.size;
        let is_within = |patch: &&Patch| patch.grip.trace() > 0.0 && size.beyond(patch.place) < -0.02 * size.length;
        let within = self.patches[1].iter().filter(is_within);
        within.clone().map(|patch| self.slide(image, patch).likeness).sum::<f32>() / within.count().max(1) as f32
    }

    /// Learns anew the patches that no longer look as they did. Nothing should be over the board.
    ///
    /// In a picture that wobbles they would be learnt a little off their places, and the board would drift. So there it
    /// waits until few of them hold.
    pub fn renew(&mut self, image: &RgbImage) {
        if self.wobbling > WOBBLES && self.usual_holding > 2.0 * LEAST_HOLDING {
            return;
        }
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
