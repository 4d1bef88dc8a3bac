//! From the field's edges and lines, and how round the pieces look, to the camera that saw them.
//!
//! Four sides leave too little to tell a cropped photo from a board of another shape or from curled paper. So each
//! such account is fitted with its own priors, and the one that needs the least luck is believed.

use rayon::prelude::*;
use sonor_core::{BoardSize, Point};

use crate::curl::Curl;
use crate::frame::Frame;
use crate::homography::Homography;
use crate::layout::Layout;
use crate::solver::{Solution, minimise, slopes};
use crate::statistics::{best_by, median, spread, tempered};
use crate::strip::Feature;
use crate::trace::Trace;
use crate::{BoardSpec, Calibration, Camera, Lens, Pixel};

/// How much the logarithm of the focal length differs among cameras.
const FOCAL_SPREAD: f64 = 0.25;
/// The usual distortion and how much it differs, at the usual focal length. A phone bends the other way, up to the third.
const BEND: [f64; 3] = [-0.02, 0.08, 0.15];
/// A phone's lens turns back toward the corners: its second term is about this many times the first, against it.
/// Published calibrations give 1.5 to 2.5, and four edges can't tell.
const MOUSTACHE: f64 = 2.2;
/// A trace is summed up in so many places, each good to no more than so many pixels.
const TIES: usize = 6;
const SHARED_ERROR: f64 = 0.1;
/// How far a whole rim and a whole border seem to lie from their places, in pixels.
const BIAS: [f64; 2] = [0.25, 0.1];
/// The height of a tray's wall and how much that differs, in board lengths.
const WALL: [f64; 2] = [0.033, 0.01];
/// How far a side that is cut off lies beyond the picture, and how much less and how much more it may, in board lengths.
const LOST: [f64; 3] = [0.03, 0.015, 0.12];
/// How closely even a well-made edge says where the field ends, in board lengths: 0.1 mm on the table.
const WORKMANSHIP: f64 = 0.000_24;

/// Something round that lies on the board.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    /// Its centre.
    pub centre: Pixel,
    /// The ends of two radii at a right angle.
    pub radii: [Pixel; 2],
    /// How much the logarithm of their ratio may be off, and the angle in radians.
    pub sigma: f64,
}

/// How far board and camera may be from ideal, as standard deviations.
#[derive(Clone, Copy, Debug)]
struct Account {
    /// Of the logarithm of the width.
    width: f64,
    /// Of each side's slant, in radians.
    slant: f64,
    /// Of a corner's rise, and of the waves that no curl explains, in board lengths.
    curl: f64,
    waves: f64,
    /// Of the optical axis from the picture's middle, in usual focal lengths.
    centre: f64,
    /// Of the logarithm of a pixel's width over its height.
    aspect: f64,
    /// Twice the logarithm of the odds against it.
    toll: f64,
}

impl Account {
    /// Whether the picture says how wide the field is, rather than that it was cut a little off what was said.
    fn has_any_width(&self) -> bool {
        self.width >= OTHER_WIDTH[0]
    }
}

const IDEAL: Account =
    Account { width: 0.0004, slant: 0.0002, curl: 0.0, waves: 0.0, centre: 0.008, aspect: 0.0, toll: 0.0 };
/// Made by a machine, sawn off square, cut freehand, and curled.
const MAKES: [Account; 4] = [
    IDEAL,
    Account { width: 0.008, slant: 0.007, toll: 10.0, ..IDEAL },
    Account { width: 0.008, slant: 0.007, waves: 0.0005, toll: 5.0, ..IDEAL },
    Account { curl: 0.0135, waves: 0.0006, toll: 5.0, ..IDEAL },
];
/// The spread and toll of a cropped photo's centre, of a stretched picture, and of an assumed and a stated width that is wrong.
const CROPPED: [f64; 2] = [0.25, 5.0];
const STRETCHED: [f64; 2] = [0.25, 16.0];
const OTHER_WIDTH: [f64; 3] = [0.25, 1.0, 16.0];

/// A calibration, and what it took to explain the picture.
#[derive(Clone, Debug)]
pub(crate) struct Fit {
    pub calibration: Calibration,
    pub has_other_width: bool,
    pub is_stretched: bool,
}

/// How far a lens bends a phone's way. It sets in smoothly, since most lenses are near zero and a fit stalls at a kink.
fn inward(k1: f64) -> f64 {
    k1.max(0.0).powi(2) / k1.hypot(BEND[0])
}

/// A few places that stand for a trace, each with its standard deviation in pixels.
fn ties(trace: &Trace) -> Vec<(Pixel, f64)> {
    let (first, last) = (trace.marks[0].pixel, trace.marks[trace.marks.len() - 1].pixel);
    let way = (last - first) * first.distance(last).recip();
    let places: Vec<Point> = trace
        .marks
        .iter()
        .map(|mark| mark.pixel - first)
        .map(|at| Point::new(at.x * way.x + at.y * way.y, way.cross(at)))
        .collect();
    let length = first.distance(last);
    let bow = |by: &[f64], x: f64| by[0] + x / length * (by[1] + x / length * by[2]);
    let misses = |by: &[f64]| {
        places
            .iter()
            .zip(&trace.marks)
            .map(|(place, mark)| tempered((bow(by, place.x) - place.y) / mark.sigma))
            .collect()
    };
    let course = minimise(3, &misses).map_or([0.0; 3], |solution| [0, 1, 2].map(|term| solution.at[term]));
    let off = |place: &Point| place.y - bow(&course, place.x);
    let (scatter, noise) = (spread(places.iter().map(off)), median(trace.marks.iter().map(|mark| mark.sigma)));
    // A hand that wavers also bows the whole, which would pass for the lens's doing.
    let waver = (scatter * scatter - noise * noise).max(0.0).sqrt();
    let tie = |places: &[Point]| {
        let x = places.iter().map(|place| place.x).sum::<f64>() / places.len() as f64;
        let pixel = first + way * x + Pixel::new(-way.y, way.x) * (bow(&course, x) + median(places.iter().map(off)));
        (pixel, SHARED_ERROR.hypot(noise / (places.len() as f64).sqrt()).hypot(3.0 * waver))
    };
    places.chunks(places.len().div_ceil(TIES)).map(tie).collect()
}

struct Problem<'a> {
    layout: &'a Layout,
    spec: &'a BoardSpec,
    rounds: &'a [Round],
    field: Homography,
    usual: Lens,
    /// The sides', then the lines'.
    ties: Vec<Vec<(Pixel, f64)>>,
}

/// What the parameters amount to.
struct Model {
    camera: Camera,
    size: BoardSize,
    curl: Curl,
    aspect: f64,
}

impl Model {
    fn place(&self, pixel: Pixel) -> Point {
        let lens = &self.camera.lens;
        let pixel = Pixel::new(lens.centre.x + (pixel.x - lens.centre.x) * self.aspect, pixel.y);
        self.curl.met_by(&self.camera, self.size, lens.ray_from_pixel(pixel))
    }
}

/// The parameters: the pose (0 to 5), then in standard deviations of their priors the zoom, bend, centre (8, 9), width,
/// aspect, the sides' biases (12 to 15) and slants (16 to 19), and the corners' rises.
const PARAMETERS: usize = 24;

impl Problem<'_> {
    fn model(&self, account: &Account, by: &[f64]) -> Model {
        let (usual, said) = (self.usual, self.spec.size);
        let width = if account.has_any_width() { self.field.ratio(&usual) * said.length } else { said.width };
        let size = BoardSize { width: width * (by[10] * account.width).exp(), ..said };
        let zoom = (by[6] * FOCAL_SPREAD).exp();
        let (k1, centre) =
            (BEND[0] + by[7] * BEND[1], usual.centre + Pixel::new(by[8], by[9]) * account.centre * usual.focal);
        let lens = Lens {
            focal: usual.focal * zoom,
            centre,
            k1: k1 * zoom.powi(2),
            k2: -MOUSTACHE * inward(k1) * zoom.powi(4),
        };
        let lens = self.spec.lens.unwrap_or(lens);
        // A corner can't sink into the table.
        let curl = Curl([20, 21, 22, 23].map(|corner| (by[corner] + 0.3).hypot(0.05) * account.curl * size.length));
        // Starting from the pose that suits this lens and size keeps the fit's path straight.
        let camera = self.field.camera(&lens, size).moved(size.corners()[2] * 0.5, by);
        Model { camera, size, curl, aspect: (by[11] * account.aspect).exp() }
    }

    fn solve(&self, account: &Account) -> Option<(f64, Solution)> {
        let (start, said) = (self.model(account, &[0.0; PARAMETERS]), self.spec.size);
        let is_lengthwise = |trace: usize| trace == 1 || trace == 3;
        // The centimetres across a trace that a pixel spans.
        let span = |trace: usize, pixel: Pixel| {
            let ways =
                [Pixel::new(1.0, 0.0), Pixel::new(0.0, 1.0)].map(|way| start.place(pixel + way) - start.place(pixel));
            if is_lengthwise(trace) { ways[0].x.hypot(ways[1].x) } else { ways[0].y.hypot(ways[1].y) }
        };
        let spans: Vec<Vec<f64>> = self
            .ties
            .iter()
            .enumerate()
            .map(|(trace, ties)| ties.iter().map(|tie| span(trace, tie.0)).collect())
            .collect();
        let sigma =
            |trace: usize, tie: usize| (self.ties[trace][tie].1 * spans[trace][tie]).hypot(account.waves * said.length);
        let residuals = |by: &[f64]| {
            let model = self.model(account, by);
            let (size, mut residuals) = (model.size, Vec::with_capacity(96));
            for (side, trace) in self.layout.sides.iter().enumerate() {
                let inside = |Point { x, y }: Point| [y, size.width - x, size.length - y, x][side];
                if self.layout.cut_off == Some(side) {
                    let lost = self.ties[side].iter().map(|tie| inside(model.place(tie.0))).fold(f64::MAX, f64::min);
                    let more = lost / size.length - LOST[0];
                    // Either the proportions say how much is lost, or that says what they are.
                    residuals.push(more / if more < 0.0 || account.has_any_width() { LOST[1] } else { LOST[2] });
                    continue;
                }
                let blur = median(trace.marks.iter().map(|mark| mark.sigma));
                let bias = BIAS[usize::from(trace.feature == Feature::Line)].hypot(blur) * spans[side][0];
                let inset = trace.hides * WALL[0] * size.length
                    + by[12 + side] * bias.hypot(trace.hides * WALL[1] * size.length);
                residuals.extend(self.ties[side].iter().enumerate().map(|(tie, &(pixel, _))| {
                    let place @ Point { x, y } = model.place(pixel);
                    let along = if is_lengthwise(side) { y - size.length / 2.0 } else { x - size.width / 2.0 };
                    tempered((inside(place) - inset - along * by[16 + side] * account.slant) / sigma(side, tie))
                }));
            }
            for (line, ties) in self.ties.iter().enumerate().skip(4) {
                let places: Vec<Point> = ties.iter().map(|tie| model.place(tie.0)).collect();
                let middle =
                    places.iter().fold(Point::default(), |sum, &place| sum + place) * (places.len() as f64).recip();
                let moment = |part: fn(Point) -> f64| {
                    places.iter().map(|&place| (place.x - middle.x) * part(place - middle)).sum::<f64>()
                };
                let slope = moment(|way| way.y) / moment(|way| way.x);
                let misses = places.iter().map(|place| place.y - middle.y - slope * (place.x - middle.x));
                residuals.extend(misses.enumerate().map(|(tie, miss)| tempered(miss / sigma(line, tie))));
            }
            for round in self.rounds {
                let [a, b] = round.radii.map(|end| model.place(end) - model.place(round.centre));
                let angle = (a.x * b.x + a.y * b.y) / (a.length() * b.length());
                residuals.extend([(a.length() / b.length()).ln(), angle].map(|miss| tempered(miss / round.sigma)));
            }
            let k1 = BEND[0] + by[7] * BEND[1];
            let width = if account.has_any_width() { (size.width / said.width).ln() / account.width } else { by[10] };
            residuals.extend([
                by[6],
                (k1 - inward(k1).min(BEND[2]) - BEND[0]) / BEND[1],
                0.3 * by[7],
                by[8],
                by[9],
                width,
                by[11],
            ]);
            residuals.extend(by[12..16].iter().map(|&bias| tempered(bias)).chain(by[16..].iter().copied()));
            residuals
        };
        let solution = minimise(PARAMETERS, &residuals)?;
        let ties = self.ties.iter().enumerate().flat_map(|(trace, ties)| (0..ties.len()).map(move |tie| (trace, tie)));
        let looseness = 2.0 * ties.map(|(trace, tie)| (sigma(trace, tie) / spans[trace][tie]).ln()).sum::<f64>();
        Some((solution.cost + looseness + solution.tuning + account.toll, solution))
    }

    fn calibration(&self, account: &Account, solution: &Solution) -> Option<Calibration> {
        let model = self.model(account, solution.at.as_slice());
        let Model { camera, size, .. } = model;
        let places = [[0.25, 0.2], [0.75, 0.2], [0.25, 0.8], [0.75, 0.8]]
            .map(|[u, v]| Point::new(u * size.width, v * size.length));
        let doubt = |measure: &dyn Fn(&Camera, Point) -> [f64; 2]| {
            let measures =
                |by: &[f64]| places.iter().flat_map(|&place| measure(&self.model(account, by).camera, place)).collect();
            let slopes = slopes(&solution.at, &measures);
            let freedom = self.ties.iter().map(Vec::len).sum::<usize>() as f64;
            ((&slopes * &solution.covariance * slopes.transpose()).trace() / 8.0 * (solution.cost / freedom).max(1.0))
                .sqrt()
        };
        let read = |other: &Camera, place: Point| other.on_board(other.lens.ray_from_pixel(camera.project(place, 0.0)));
        let sigma = doubt(&|other, place| read(other, place).into()).hypot(WORKMANSHIP * size.length);
        let strain = doubt(&|other, place| {
            [Point::new(1.0, 0.0), Point::new(0.0, 1.0)]
                .map(|way| read(other, place + way).distance(read(other, place)))
        });
        let line = |trace: &Trace| trace.on_board(&camera, size.width);
        let lines = match self.layout.lines.as_slice() {
            [first, second, third] => Some([line(first)?, line(second)?, line(third)?]),
            _ => None,
        };
        let size = if account.has_any_width() { size } else { self.spec.size };
        (camera.position().1 > 0.0 && sigma.is_finite()).then_some(Calibration { camera, size, lines, sigma, strain })
    }
}

/// The calibration that best explains a layout and some round things, in a photograph with this `frame`.
pub(crate) fn fit(layout: &Layout, spec: &BoardSpec, frame: Frame, rounds: &[Round]) -> Option<Fit> {
    let ties = layout.sides.iter().chain(&layout.lines).map(ties).collect();
    let usual = spec.lens.unwrap_or(frame.lens);
    let problem = Problem { layout, spec, rounds, field: layout.field()?, usual, ties };
    let other_width = OTHER_WIDTH[if spec.is_size_assumed { 1 } else { 2 }];
    let makes = MAKES.into_iter().filter(|make| make.curl == 0.0 || (spec.lens.is_none() && !spec.size.is_floor()));
    let mut accounts: Vec<Account> = makes
        .flat_map(|make| [make, Account { width: OTHER_WIDTH[0], toll: make.toll + other_width, ..make }])
        .collect();
    if spec.lens.is_none() {
        if frame.is_cropped {
            for account in &mut accounts {
                account.centre = CROPPED[0];
            }
        } else {
            accounts.push(Account { centre: CROPPED[0], toll: CROPPED[1], ..IDEAL });
        }
        accounts.extend((!rounds.is_empty()).then_some(Account { aspect: STRETCHED[0], toll: STRETCHED[1], ..IDEAL }));
    }
    let solved: Vec<_> =
        accounts.into_par_iter().filter_map(|account| Some((account, problem.solve(&account)?))).collect();
    let best = |counts: fn(&Account) -> bool| {
        best_by(solved.iter().filter(|(account, _)| counts(account)), |(_, (cost, _))| -cost)
    };
    let (account, (_, solution)) = best(|account| account.aspect == 0.0)?;
    let calibration = problem.calibration(account, solution)?;
    let has_other_width = (calibration.size.width / spec.size.width).ln().abs() > 0.03;
    Some(Fit { calibration, has_other_width, is_stretched: best(|_| true)?.0.aspect > 0.0 })
}
