//! Holds on to a board from frame to frame, by small patches of its edges, lines and grain.
//!
//! Each patch says how far it has slid, as in Lucas and Kanade's method, and all of them together move the camera. What
//! no camera explains, such as a stabiliser's wobble, is kept as a smooth bend of the picture.

mod bend;
mod patch;
mod pull;

use std::borrow::Cow;

use image::RgbImage;
use sonor_core::Point;

use self::bend::Bend;
use self::patch::{Patch, SAME, Slide};
use self::pull::Pull;
use crate::statistics::quantile;
use crate::{Calibration, Camera, Pixel};

/// The pixels between the samples of a fine, a coarse and a very coarse patch.
const PITCHES: [f64; 3] = [1.4, 4.5, 12.0];
/// The strain from which a picture wobbles. The bend then follows each frame, and is no longer averaged over them.
const WOBBLES: f64 = 8.0;
/// In samples: a slide that is none, and the most that shadows and a knock may leave of one.
const STILL: f64 = 0.13;
const WORST_MISFIT: f64 = 0.3;
/// Two arms leave more than this share of the patches that hold either axis.
const LEAST_HOLDING: f64 = 0.22;
/// The share of the usual hold below which a better one is sought, and what is left of the usual one after a frame.
const AS_USUAL: f64 = 0.65;
const FADES: f64 = 0.97;
/// How many times as well a place must hold that a coarser search has found. Arms mislead such a search.
const CLEARLY_BETTER: f64 = 1.3;
/// The samples by which a fine patch may be moved across its edge or line. The middle of a broad tape shows nothing.
const ASIDE: [f64; 5] = [0.0, 4.0, -4.0, 8.0, -8.0];
/// The samples within which a patch is a line's, and the share of those that hold if the board lies the right way round.
const ON_A_LINE: f64 = 8.5;
const RIGHT_WAY_ROUND: f64 = 0.3;
const ROUNDS: usize = 6;
/// Every so manyth patch is enough to show that nothing has moved.
const SPOT_CHECK: usize = 3;

/// Where a board is in the newest frame.
pub struct Registration {
    calibration: Calibration,
    bend: Bend,
    /// Its mean, and the frames that this is of. A wobble comes and goes, so that is the picture's own shape.
    usual_bend: (Bend, f64),
    /// How much better a supple bend has lately fitted than a stiff one.
    strain: f64,
    patches: [Vec<Patch>; 3],
    /// The share of the patches that have lately held.
    usual_holding: f64,
    /// How far they had slid when no better place was last found for the camera.
    misfit: f64,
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
        let mut this = Self {
            calibration,
            bend,
            usual_bend,
            patches,
            strain: 0.0,
            usual_holding: 0.0,
            misfit: 0.0,
            is_confirmed: false,
        };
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
            strain: self.strain,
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
        }
        holds
    }

    fn catch(&mut self, image: &RgbImage) -> bool {
        let checked = self.patches[0].iter().step_by(SPOT_CHECK).map(|patch| (patch, self.slide(image, patch)));
        let (holding, slid) = hold(checked.collect::<Vec<_>>().iter().map(|(patch, slide)| (*patch, slide)));
        let is_still = slid < STILL.max(self.misfit);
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
        let has_stayed = best.1.0 == before.0;
        self.is_confirmed &= has_stayed;
        self.misfit = if has_stayed && best.0 > LEAST_HOLDING { slid.min(WORST_MISFIT) } else { 0.0 };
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

    /// Whether its lines are where it has them. A board that was turned can be held again by its edges alone.
    pub fn sees_its_lines(&self, image: &RgbImage) -> bool {
        let Calibration { size, lines, .. } = self.calibration;
        let is_on_a_line = |&&Patch { place, pitch, .. }: &&Patch| {
            lines.iter().flatten().any(|line| (line.y_at(place.x, size.width) - place.y).abs() < ON_A_LINE * pitch[1])
        };
        let on_lines = self.patches[0].iter().filter(|patch| patch.grip.trace() > 0.0).filter(is_on_a_line);
        let holding = on_lines.clone().filter(|patch| self.slide(image, patch).holds()).count();
        holding as f64 >= RIGHT_WAY_ROUND * on_lines.count() as f64
    }

    /// Learns anew the patches that no longer look as they did. Nothing should be over the board.
    ///
    /// In a picture that wobbles they would be learnt a little off their places, and the board would drift. So there it
    /// waits until few of them hold.
    pub fn renew(&mut self, image: &RgbImage) {
        if self.strain > WOBBLES && self.usual_holding > 2.0 * LEAST_HOLDING {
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
        for round in 0..ROUNDS {
            let slides: Vec<Slide> = self.patches[level].iter().map(|patch| self.slide(image, patch)).collect();
            let slid;
            (holding, slid) = hold(self.patches[level].iter().zip(&slides));
            if slid < STILL {
                break;
            }
            let pull = Pull::new(self, level, &slides);
            if level == 0 && round == 0 {
                self.strain += (1.0 - FADES) * (pull.strain() - self.strain);
            }
            let Some(step) = pull.step(self.strain > WOBBLES) else { break };
            (self.calibration.camera, self.bend) = (step.camera, step.bend);
            if step.samples < STILL && holding < LEAST_HOLDING {
                break;
            }
        }
        holding
    }
}

/// The share of the patches that hold the worse axis, and the samples by which they have slid: infinite if too few hold.
fn hold<'a>(pairs: impl Iterator<Item = (&'a Patch, &'a Slide)> + Clone) -> (f64, f64) {
    let share = |axis: usize| {
        let grip = |(patch, _): (&Patch, &Slide)| patch.grip[(axis, axis)];
        let held = pairs.clone().filter(|(_, slide)| slide.holds());
        held.map(grip).sum::<f64>() / pairs.clone().map(grip).sum::<f64>().max(1.0)
    };
    let holding = share(0).min(share(1));
    let alike = pairs.filter(|(_, slide)| slide.likeness > SAME);
    let across = alike.map(|(patch, slide)| slide.by.dot(&(patch.grip * slide.by)).sqrt());
    (holding, if holding > LEAST_HOLDING { quantile(across, 0.75) } else { f64::INFINITY })
}
