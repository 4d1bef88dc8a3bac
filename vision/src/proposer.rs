//! Where pieces may stand and what covers the board, as a network judges a chart of it.

use image::RgbImage;
use sonor_calibration::statistics::chance;
use sonor_calibration::{Camera, Network, Planes};
use sonor_core::{BoardSize, Point};

use crate::chart::Chart;
use crate::thing::Thing;

static PROPOSER: Network = Network::new(include_bytes!("../networks/proposer.onnx"));

/// Pixels along the field's length: 1.4 mm each on the table.
const PIXELS: f64 = 300.0;
/// Pixels to a cell of the answer, and the multiple that the chart's sides must be.
const CELL: f64 = 4.0;
const COARSEST: usize = 16;
/// The pixels round a centre that show a piece and its shadow, and those more that a pawn takes, seen from the side.
const ROOM: f64 = 15.0;
const HEAD_ROOM: f64 = 20.0;
/// The radius in pixels of which the network says 0, and that up to which it marks all pieces alike.
const USUAL_RADIUS: f64 = 8.0;
const SHARPLY_MARKED: f64 = 12.0;
/// What the cells round such a piece add up to when the network is sure of it.
const WHOLE_VOTE: f64 = 3.08;
/// A cell with less of a vote is not asked where its piece is, and a proposal with less belief is dropped.
const LEAST_VOTE: f32 = 0.02;
const LEAST_BELIEF: f64 = 0.08;
/// Cells that place their pieces closer than this many radii mean the same one.
const SAME_PIECE: f64 = 0.7;
/// … unless the logarithms of their radii differ by more, as those of a pawn and of the mug's ring round it do.
const SAME_SIZE: f64 = 0.45;
/// A proposal within this share of a thing's radius is of that thing.
const SAME_PLACE: f64 = 0.6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Proposal {
    /// From 0 to about 1.
    pub belief: f64,
    pub centre: Point,
    pub radius: f64,
}

impl Proposal {
    /// Whether it is of the thing that stands there.
    pub fn is_at(&self, centre: Point, radius: f64) -> bool {
        self.centre.distance(centre) < SAME_PLACE * radius
    }
}

/// A place to measure that the network hasn't proposed, so its belief is even.
impl From<&Thing> for Proposal {
    fn from(&Thing { centre, radius, .. }: &Thing) -> Self {
        Self { belief: 0.5, centre, radius }
    }
}

/// What the network makes of a part of the board.
pub(crate) struct Proposals {
    /// The likeliest first.
    pub pieces: Vec<Proposal>,
    pub chart: Chart,
    answers: Planes,
}

impl Proposals {
    /// For pieces centred among `places`. At a `coarseness` over 1, larger ones fit the network's view.
    pub fn new(image: &RgbImage, camera: Camera, size: BoardSize, places: &[Point], coarseness: f64) -> Self {
        let chart = covering(camera, places, coarseness * size.length / PIXELS);
        let ([x, y], growth) = (chart.lean(chart.place(0.0, 0.0)), chart.pitch / camera.position().1);
        let answers = PROPOSER.ask(chart.drawn(image, |[red, green, blue], column, row| {
            [red, green, blue, (2.0 * (x + growth * column as f64)) as f32, (2.0 * (y + growth * row as f64)) as f32]
        }));
        let cells = (0..answers.rows).flat_map(|row| (0..answers.columns).map(move |column| (column, row)));
        let vote = |(column, row): (usize, usize)| {
            let said = |plane: usize| f64::from(answers.at(plane, column, row));
            let (vote, radius) = (chance(answers.at(0, column, row)), USUAL_RADIUS * said(3).exp());
            (vote > LEAST_VOTE).then(|| Proposal {
                belief: f64::from(vote) / WHOLE_VOTE / (radius / SHARPLY_MARKED).max(1.0),
                centre: chart.place(CELL * (column as f64 + 0.5 + said(1)), CELL * (row as f64 + 0.5 + said(2))),
                radius: radius * chart.pitch,
            })
        };
        Self { pieces: gathered(cells.filter_map(vote).collect()), chart, answers }
    }

    /// The mean of what these and those at another scale say. The network overlooks and invents other things there.
    pub fn averaged(self, other: Self) -> Self {
        let both = self.pieces.into_iter().chain(other.pieces);
        Self { pieces: gathered(both.map(|piece| Proposal { belief: piece.belief / 2.0, ..piece }).collect()), ..self }
    }

    /// Adds what a look at another scale proposes, unless this one already believes in it.
    pub fn add(&mut self, mut others: Vec<Proposal>) {
        others.retain(|other| {
            let apart = |known: &Proposal| known.centre.distance(other.centre) + (known.radius - other.radius).abs();
            !self.pieces.iter().any(|known| known.belief > 0.5 && apart(known) < 0.25 * other.radius)
        });
        self.pieces.extend(others);
        self.pieces.sort_by(|a, b| b.belief.total_cmp(&a.belief));
    }

    /// Whether something that is no piece hides `place`.
    pub fn covers(&self, place: Point) -> bool {
        let [column, row] = self.chart.pixel(place).map(|at| (at / CELL).floor());
        let is_inside =
            (0.0..self.answers.columns as f64).contains(&column) && (0.0..self.answers.rows as f64).contains(&row);
        is_inside && self.answers.at(4, column as usize, row as usize) > 0.0
    }
}

/// The smallest chart that shows any piece at one of `places`. From nearly overhead any way up will do.
fn covering(camera: Camera, places: &[Point], pitch: f64) -> Chart {
    let middle = places.iter().fold(Point::default(), |sum, &place| sum + place) * (places.len() as f64).recip();
    let upright = Chart::at(camera, middle, pitch);
    let quarter = std::f64::consts::FRAC_PI_2;
    let bearing = upright.axes[0].y.atan2(upright.axes[0].x);
    let leeway = 0.1 / (0.05 + upright.squash.acos());
    let chart = upright.turned(((bearing / quarter).round() * quarter - bearing).clamp(-leeway, leeway));
    let (mut low, mut high) = ([f64::MAX; 2], [f64::MIN; 2]);
    for &place in places {
        let (foot, lean) = (chart.pixel(place), chart.lean(place));
        for axis in 0..2 {
            low[axis] = low[axis].min(foot[axis] + HEAD_ROOM * lean[axis].min(0.0) - ROOM);
            high[axis] = high[axis].max(foot[axis] + HEAD_ROOM * lean[axis].max(0.0) + ROOM);
        }
    }
    let [columns, rows] =
        [0, 1].map(|axis| ((high[axis] - low[axis]) as usize).clamp(1, 1024).next_multiple_of(COARSEST));
    chart.framed([(low[0] + high[0] - columns as f64) / 2.0, (low[1] + high[1] - rows as f64) / 2.0], columns, rows)
}

/// Averages the votes that mean one piece.
fn gathered(mut votes: Vec<Proposal>) -> Vec<Proposal> {
    votes.sort_by(|a, b| b.belief.total_cmp(&a.belief));
    let mut pieces: Vec<Proposal> = Vec::new();
    for vote in votes {
        let is_meant = |piece: &&mut Proposal| {
            piece.centre.distance(vote.centre) < SAME_PIECE * piece.radius
                && (piece.radius / vote.radius).ln().abs() < SAME_SIZE
        };
        let Some(piece) = pieces.iter_mut().find(is_meant) else {
            pieces.push(vote);
            continue;
        };
        piece.belief += vote.belief;
        let share = vote.belief / piece.belief;
        (piece.centre, piece.radius) =
            (piece.centre + (vote.centre - piece.centre) * share, piece.radius + (vote.radius - piece.radius) * share);
    }
    pieces.retain(|piece| piece.belief > LEAST_BELIEF);
    pieces.sort_by(|a, b| b.belief.total_cmp(&a.belief));
    pieces
}
