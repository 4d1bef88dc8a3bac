//! Where pieces stand, as a small network that has learned their look judges it.

mod chart;
mod network;

use sonor_core::Point;

use crate::piece::Piece;
use crate::shape::{Form, Shape};
use crate::surface::field_box;
use crate::view::View;
use chart::Chart;

/// The belief from which a spot is a piece whatever else speaks against it.
pub(crate) const SURE: f64 = 0.8;

/// Pixels to a cell of the network's answer.
const CELL: f64 = 4.0;
/// What the cells round a piece add up to when the network is sure of it.
const WHOLE_VOTE: f64 = 3.53;
/// A cell with less of a vote is not asked where its piece is.
const LEAST_VOTE: f64 = 0.015;
/// Cells that place their pieces closer than this many radii mean the same one.
const SAME_PIECE: f64 = 0.55;
/// How far the logarithm of a spot's radius may be from its piece's.
const SAME_SIZE: f64 = 0.2;
/// The centimetres of a pixel in the lessons that the network learned from.
const LESSON_PITCH: f64 = 0.12;

/// What may be a piece. Lengths are in centimetres.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    /// From 0 to about 1, how likely it is one.
    pub belief: f64,
    /// The centre of its base.
    pub centre: Point,
    /// The standard deviation of x and of y.
    pub sigma: f64,
    pub radius: f64,
    pub height: f64,
    /// How likely it is a disc, a dome, a pawn and a figurine.
    pub forms: [f64; 4],
}

impl Spot {
    /// What several spots say together.
    pub fn mean(spots: &[Self]) -> Self {
        let mut mean = Self::default();
        for spot in spots {
            mean.join(spot);
        }
        mean
    }

    /// Whether it is a pawn or a figurine.
    pub fn is_tall(&self) -> bool {
        self.forms[2] + self.forms[3] > 0.5
    }

    /// Its likeliest shape. Pawns are easily confused with figurines, whose shape assumes less, so both get that.
    pub fn shape(&self) -> Shape {
        let squat = if self.forms[0] > self.forms[1] { Form::Disc } else { Form::Dome };
        Shape::standing(if self.is_tall() { Form::Figure } else { squat }, self.radius, self.height)
    }

    /// Whether it and `piece` would have to stand in one another, and so are one thing if both are real.
    pub fn meets(&self, piece: &Piece) -> bool {
        let radius = piece.shape.radius();
        self.radius + radius - self.centre.distance(piece.centre) > 0.6 * self.radius.min(radius)
    }

    /// Whether it has the size of `model`, as the spotter sees that if it has.
    pub fn is_sized_like(&self, model: &Piece) -> bool {
        let radius = model.spot.map_or(model.shape.radius(), |spot| spot.radius);
        (self.radius / radius).ln().abs() < SAME_SIZE
    }

    fn said_by(chart: &Chart, column: usize, row: usize, answer: &[f32]) -> Option<Self> {
        let said = |index: usize| f64::from(answer[index]);
        let vote = 1.0 / (1.0 + (-said(0)).exp());
        (vote > LEAST_VOTE).then(|| {
            let (column, row) = (CELL * (column as f64 + said(1)), CELL * (row as f64 + said(2)));
            let [radius, height] = [3, 4].map(|index| said(index).exp() * chart.pitch / LESSON_PITCH);
            let odds = [5, 6, 7, 8].map(|index| said(index).exp());
            // It gives each axis its mean miss.
            let sigma = (said(9).exp() * chart.pitch).hypot(said(10).exp() * chart.row_pitch(row));
            let forms = odds.map(|one| one / odds.iter().sum::<f64>());
            Self { belief: vote / WHOLE_VOTE, centre: chart.point(column, row), sigma, radius, height, forms }
        })
    }

    /// Averages in another cell's view of the same piece.
    fn join(&mut self, other: &Self) {
        self.belief += other.belief;
        let share = other.belief / self.belief;
        let towards = |own: &mut f64, other: f64| *own += share * (other - *own);
        self.centre = self.centre + (other.centre - self.centre) * share;
        towards(&mut self.sigma, other.sigma);
        towards(&mut self.radius, other.radius);
        towards(&mut self.height, other.height);
        self.forms.iter_mut().zip(other.forms).for_each(|(own, other)| towards(own, other));
    }
}

/// What may be pieces on the field, the likeliest first.
pub(crate) fn everywhere(view: View) -> Vec<Spot> {
    spots(view, field_box(view.size, 0.0))
}

/// What may be pieces with their centres in a box, the likeliest first.
pub(crate) fn spots(view: View, bounds: (Point, Point)) -> Vec<Spot> {
    let chart = Chart::covering(view.eye(), view.size, bounds);
    let answers = network::answers(&chart.drawn(view));
    let cells = (0..answers.rows).flat_map(|row| (0..answers.columns).map(move |column| (column, row)));
    let mut votes: Vec<Spot> =
        cells.filter_map(|(column, row)| Spot::said_by(&chart, column, row, answers.at(column, row))).collect();
    votes.sort_by(|a, b| b.belief.total_cmp(&a.belief));
    let mut spots: Vec<Spot> = Vec::new();
    for vote in votes {
        match spots.iter_mut().find(|spot| spot.centre.distance(vote.centre) < SAME_PIECE * spot.radius) {
            Some(spot) => spot.join(&vote),
            None => spots.push(vote),
        }
    }
    let (low, high) = bounds;
    spots.retain(|Spot { centre, .. }| (low.x..=high.x).contains(&centre.x) && (low.y..=high.y).contains(&centre.y));
    spots.sort_by(|a, b| b.belief.total_cmp(&a.belief));
    spots
}
