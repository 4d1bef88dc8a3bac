//! The least-squares fit of pieces of one shape to their edges.

use nalgebra::{DMatrix, DVector};
use sonor_core::Point;

use crate::edges::Probe;
use crate::shape::{Form, Shape};
use crate::silhouette::{Eye, Silhouette, dot};

/// One piece's place and the edges found round it.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub eye: Eye,
    pub centre: Point,
    pub probes: Vec<Probe>,
}

/// How one piece fitted.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fit {
    pub centre: Point,
    /// How far the piece is from round: the centimetres of its bulge along the axes and along the diagonals.
    pub bulge: [f64; 2],
    /// The standard deviation of x and of y that the edges leave, in centimetres.
    pub sigma: f64,
    /// The merit of the edges on the outline, from 0 to 1 over its visible length.
    pub agreement: f64,
    /// The merit of the edges on the brim, over the same length.
    pub brim: f64,
    /// The share of the agreement that the board's own marks could have given.
    pub mimicked: f64,
    /// The merit of the edges that can be relied on, by which fits of one piece are compared.
    pub worth: f64,
}

/// Pixels within which an edge pulls on the outline, round by round: wide to find it, then narrow to shed strays.
const PULL: [f64; 7] = [2.0, 1.6, 1.3, 1.0, 0.8, 0.8, 0.8];
/// Neighbouring pixels share their blur and their compression, so only one in so many is news.
const PIXELS_PER_READING: f64 = 6.0;
/// The standard deviation of one reading of a clear edge, in pixels.
const READING_SIGMA: f64 = 0.45;
/// What a disc's foot counts for when fits are compared. Its top has no shadow beside it, and tells as much.
const NEAR_SAY: f64 = 0.35;
/// The step of the numerical derivatives, in centimetres or shares.
const NUDGE: f64 = 1e-4;
/// Each member's own unknowns: its place and its bulge.
const OWN: usize = 4;

/// The normal equations of a weighted least-squares problem.
struct Equations {
    normal: DMatrix<f64>,
    gradient: DVector<f64>,
}

impl Equations {
    fn add(&mut self, columns: &[usize], slopes: &[f64], miss: f64, weight: f64) {
        for (&row, slope) in columns.iter().zip(slopes) {
            self.gradient[row] += weight * slope * miss;
            for (&column, other) in columns.iter().zip(slopes) {
                self.normal[(row, column)] += weight * slope * other;
            }
        }
    }

    fn expect(&mut self, column: usize, miss: f64, sigma: f64) {
        self.add(&[column], &[1.0], miss, sigma.powi(-2));
    }
}

/// Fits each member to its edges, and with them the first `freedom` measures of the shape that they share.
pub(crate) fn fit(shape: &mut Shape, freedom: usize, members: &[Member]) -> Vec<Fit> {
    let unknowns = freedom + OWN * members.len();
    let mut fits: Vec<Fit> =
        members.iter().map(|member| Fit { centre: member.centre, sigma: shape.radius(), ..Fit::default() }).collect();
    for pull in PULL {
        let mut equations =
            Equations { normal: DMatrix::zeros(unknowns, unknowns), gradient: DVector::zeros(unknowns) };
        for measure in 0..freedom {
            let (usual, sigma) = shape.prior(measure);
            equations.expect(measure, shape.measures[measure] - usual, sigma);
        }
        for (index, (member, fit)) in members.iter().zip(&mut fits).enumerate() {
            let own = freedom + OWN * index;
            let columns: Vec<usize> = (0..freedom).chain(own..own + OWN).collect();
            add_edges(&mut equations, &columns, shape, member, fit, pull);
            for axis in 0..2 {
                // The first keeps a piece with no edges where it is.
                equations.expect(own + axis, 0.0, 0.3 * shape.radius());
                equations.expect(own + 2 + axis, fit.bulge[axis], shape.lumpiness());
            }
        }
        let Some(solver) = equations.normal.cholesky() else { break };
        let (step, covariance) = (solver.solve(&equations.gradient), solver.inverse());
        for measure in 0..freedom {
            *shape = shape.adjusted(measure, -step[measure]);
        }
        for (index, fit) in fits.iter_mut().enumerate() {
            let own = freedom + OWN * index;
            fit.centre = fit.centre - Point::new(step[own], step[own + 1]);
            fit.bulge = [fit.bulge[0] - step[own + 2], fit.bulge[1] - step[own + 3]];
            fit.sigma = f64::midpoint(covariance[(own, own)], covariance[(own + 1, own + 1)]).sqrt();
        }
    }
    fits
}

/// Adds one member's edges to the equations, and notes in `fit` how well they agree with its outline.
fn add_edges(equations: &mut Equations, columns: &[usize], shape: &Shape, member: &Member, fit: &mut Fit, pull: f64) {
    let silhouette = Silhouette::new(member.eye, fit.centre, shape);
    let reshaped = (0..columns.len() - OWN).map(|measure| {
        let mut nudged = *shape;
        nudged.measures[measure] += NUDGE;
        Silhouette::new(member.eye, fit.centre, &nudged)
    });
    let moved = [Point::new(NUDGE, 0.0), Point::new(0.0, NUDGE)];
    let nudged: Vec<Silhouette> =
        reshaped.chain(moved.map(|way| Silhouette::new(member.eye, fit.centre + way, shape))).collect();
    let (mut agreed, mut unmarked, mut trusted, mut length) = ([0.0; 2], 0.0, 0.0, 1e-9);
    for probe in &member.probes {
        let distance = if probe.is_brim { Silhouette::distance_from_top } else { Silhouette::distance };
        length += if probe.is_brim { 0.0 } else { probe.span };
        let Point { x, y } = probe.normal;
        let lobes = [x * x - y * y, 2.0 * x * y];
        let bulge = lobes[0] * fit.bulge[0] + lobes[1] * fit.bulge[1];
        let (mut best_merit, mut own_merit) = (0.0, 0.0);
        let weighed = probe.crossings.iter().map(|crossing| {
            let miss = distance(&silhouette, crossing.at) - bulge;
            let merit = crossing.merit / (1.0 + (miss / (pull * probe.pixel)).powi(2) / 2.0).powi(2);
            let own = merit * (1.0 - 0.97 * crossing.mimicry);
            (best_merit, own_merit) = (merit.max(best_merit), own.max(own_merit));
            (crossing.at, miss, own * crossing.trust)
        });
        let Some((at, miss, merit)) = weighed.max_by(|a, b| a.2.total_cmp(&b.2)) else { continue };
        agreed[usize::from(probe.is_brim)] += best_merit * probe.span;
        unmarked += own_merit * probe.span;
        let is_near = shape.form == Form::Disc && !probe.is_brim && dot(probe.normal, silhouette.axis) < -0.3;
        trusted += merit * probe.span * if is_near { NEAR_SAY } else { 1.0 };
        let mut slopes = [0.0; 6 + OWN];
        let shifts = nudged.iter().map(|nudged| (distance(nudged, at) - bulge - miss) / NUDGE);
        slopes.iter_mut().zip(shifts.chain(lobes.map(|lobe| -lobe))).for_each(|(slope, value)| *slope = value);
        let weight = merit * probe.span / PIXELS_PER_READING / (READING_SIGMA * probe.pixel).powi(2);
        equations.add(columns, &slopes, miss, weight);
    }
    fit.worth = trusted / length;
    fit.mimicked = 1.0 - unmarked / (agreed[0] + agreed[1]).max(1e-9);
    [fit.agreement, fit.brim] = agreed.map(|agreed| agreed / length);
}
