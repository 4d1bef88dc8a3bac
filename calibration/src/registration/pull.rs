//! Where the patches of one level pull the camera and the bend.

use std::cell::OnceCell;

use nalgebra::{Matrix2, SMatrix, SVector, Vector2};
use sonor_core::Point;

use super::Registration;
use super::bend::{Bend, TERMS, terms};
use super::patch::Slide;
use crate::statistics::{credence, tempered};
use crate::{Camera, Pixel};

/// The pose and the bend.
const UNKNOWNS: usize = 6 + 2 * TERMS;
/// How far a picture is expected to bend, as a share of the field's length: about a pixel.
const BEND: f64 = 0.0012;
/// The share of that by which a stiff bend and a supple one are expected to change in one step. A stiff one averages what
/// few patches tell over frames, and lags behind a wobble.
const FLEX: [f64; 2] = [0.12, 0.6];
/// The correlation from which a patch may be the one remembered.
const LIKE: f32 = 0.45;
/// In samples: the best that a patch can tell.
const FINEST: f64 = 0.08;
/// The squared slope each way of noise whose squared length is 1: a half, and as much again since that is a guess.
const NOISES_GRIP: f64 = 1.0;
/// The squared standard deviations of a step that only fits noise.
const NOISE: f64 = 10.0;

type Unknowns = SVector<f64, UNKNOWNS>;
/// The change of the unknowns, and the squared standard deviations that speak for it.
type Solution = (Unknowns, f64);

/// What one patch says: how it would slide for each unknown, how well it tells, and how far it has.
struct Row {
    slopes: SMatrix<f64, 2, UNKNOWNS>,
    weight: Matrix2<f64>,
    slid: Vector2<f64>,
}

impl Row {
    /// In standard deviations.
    fn miss(&self, by: &Unknowns) -> f64 {
        let miss = self.slid - self.slopes * by;
        miss.dot(&(self.weight * miss)).sqrt()
    }
}

pub(super) struct Pull {
    camera: Camera,
    bend: Bend,
    middle: Point,
    /// One over the variance that is expected of each unknown.
    firmness: Unknowns,
    rows: Vec<Row>,
    /// With a stiff bend and a supple one.
    solutions: [OnceCell<Option<Solution>>; 2],
}

pub(super) struct Step {
    pub camera: Camera,
    pub bend: Bend,
    /// The most by which it moves a patch.
    pub samples: f64,
}

impl Pull {
    pub fn new(held: &Registration, level: usize, slides: &[Slide]) -> Self {
        const NUDGE: f64 = 1e-5;
        let (camera, size) = (held.calibration.camera, held.calibration.size);
        let middle = size.corners()[2] * 0.5;
        let nudged: [Camera; 6] = std::array::from_fn(|axis| {
            camera.moved(middle, &std::array::from_fn::<_, 6, _>(|at| f64::from(u8::from(at == axis)) * NUDGE))
        });
        let usable = held.patches[level].iter().zip(slides).filter(|(_, slide)| slide.likeness > LIKE);
        let rows = usable.map(|(patch, slide)| {
            let (here, terms) = (camera.project(patch.place, 0.0), terms(size, patch.place));
            let turns =
                nudged.map(|nudged| <[f64; 2]>::from((nudged.project(patch.place, 0.0) - here) * NUDGE.recip()));
            let pixels = SMatrix::<f64, 2, UNKNOWNS>::from_fn(|axis, unknown| match unknown.checked_sub(6) {
                None => turns[unknown][axis],
                Some(term) if term % 2 == axis => terms[term / 2],
                Some(_) => 0.0,
            });
            let noise = f64::from(1.0 - slide.likeness) / patch.steepness;
            let weight = patch.grip_without(NOISES_GRIP * noise) / (FINEST.powi(2) + 0.1 * noise);
            Row { slopes: slide.samples_from_pixels * pixels, weight, slid: slide.by }
        });
        let bend = if level == 0 { BEND * size.length * camera.scale(middle) } else { 1e-3 };
        let firmness = Unknowns::from_fn(|unknown, _| if unknown < 6 { 0.02_f64 } else { bend }.powi(-2));
        Self { camera, bend: held.bend, middle, firmness, rows: rows.collect(), solutions: Default::default() }
    }

    /// The squared standard deviations by which a supple bend fits better than a stiff one. Noise alone gives a few.
    pub fn strain(&self) -> f64 {
        let cost = |(by, _): Solution| self.rows.iter().map(|row| tempered(row.miss(&by)).powi(2)).sum::<f64>();
        let [stiff, supple] = [false, true].map(|is_supple| self.solution(is_supple).map(cost));
        stiff.zip(supple).map_or(0.0, |(stiff, supple)| stiff - supple)
    }

    /// Noise gives none, or what few patches hold would wander.
    pub fn step(&self, is_supple: bool) -> Option<Step> {
        let (by, _) = self.solution(is_supple).filter(|&(_, evidence)| evidence >= NOISE)?;
        let bent = Bend(std::array::from_fn(|term| Pixel::new(by[6 + 2 * term], by[7 + 2 * term])));
        Some(Step {
            camera: self.camera.moved(self.middle, by.as_slice()),
            bend: self.bend.plus(1.0, &bent),
            samples: self.rows.iter().map(|row| (row.slopes * by).norm()).reduce(f64::max)?,
        })
    }

    fn solution(&self, is_supple: bool) -> Option<Solution> {
        let way = usize::from(is_supple);
        *self.solutions[way].get_or_init(|| self.solve(FLEX[way]))
    }

    fn solve(&self, flex: f64) -> Option<Solution> {
        let bent = Unknowns::from_fn(|unknown, _| {
            unknown.checked_sub(6).map_or(0.0, |term| <[f64; 2]>::from(self.bend.0[term / 2])[term % 2])
        });
        let stiffness =
            self.firmness.map_with_location(|unknown, _, firm| if unknown < 6 { firm } else { firm / flex.powi(2) });
        let (mut by, mut evidence) = (Unknowns::zeros(), 0.0);
        for tolerance in [f64::INFINITY, 2.0, 1.0] {
            let (mut normal, mut sum) = (SMatrix::from_diagonal(&stiffness), -self.firmness.component_mul(&bent));
            for row in &self.rows {
                let weighed = row.slopes.transpose() * row.weight * credence(row.miss(&by) / tolerance);
                normal.ger(1.0, &weighed.column(0), &row.slopes.row(0).transpose(), 1.0);
                normal.ger(1.0, &weighed.column(1), &row.slopes.row(1).transpose(), 1.0);
                sum += weighed * row.slid;
            }
            by = normal.cholesky()?.solve(&sum);
            evidence = by.dot(&sum);
        }
        Some((by, evidence))
    }
}
