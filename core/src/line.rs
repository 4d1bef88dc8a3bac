use serde::{Deserialize, Serialize};

use crate::Point;

/// The middle of a line as it is drawn, however it slants or wavers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuledLine {
    /// Its y where x is 0.
    pub left: f64,
    /// Its y at the field's full width.
    pub right: f64,
    /// How far it lies from the straight between its ends, at each station.
    #[serde(default, skip_serializing_if = "is_straight")]
    waver: [f32; Self::STATIONS],
    /// Whether the players placed it on the picture, so that it is less sure than one whose ink was measured.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_by_hand: bool,
}

fn is_straight(waver: &[f32; RuledLine::STATIONS]) -> bool {
    waver.iter().all(|&off| off == 0.0)
}

impl RuledLine {
    /// Its course is kept at so many evenly spread places, ends included: a centimetre apart on the printed board.
    pub const STATIONS: usize = 31;

    /// A line drawn straight across at `y`.
    pub const fn level(y: f64) -> Self {
        Self::straight(y, y)
    }

    /// A straight line with this y at each side of the field.
    pub const fn straight(left: f64, right: f64) -> Self {
        Self { left, right, waver: [0.0; Self::STATIONS], is_by_hand: false }
    }

    /// The line whose y is `course(share)` at each share of the field's width, from 0 to 1.
    pub fn along(mut course: impl FnMut(f64) -> f64) -> Self {
        let (left, right) = (course(0.0), course(1.0));
        let waver = std::array::from_fn(|station| {
            let share = Self::share(station);
            // Hundredths of a millimetre keep a stored line short.
            (((course(share) - left - (right - left) * share) * 1e3).round() / 1e3) as f32
        });
        Self { left, right, waver, is_by_hand: false }
    }

    /// This line, as placed by the players.
    #[must_use]
    pub fn by_hand(self) -> Self {
        Self { is_by_hand: true, ..self }
    }

    /// Its y at `x`, on a field `width` wide. Beyond the field it runs on straight.
    pub fn y_at(&self, x: f64, width: f64) -> f64 {
        let place = (x / width).clamp(0.0, 1.0) * (Self::STATIONS - 1) as f64;
        let before = (place as usize).min(Self::STATIONS - 2);
        let [from, to] = [before, before + 1].map(|station| f64::from(self.waver[station]));
        self.left + (self.right - self.left) * x / width + from + (to - from) * (place - before as f64)
    }

    /// Its course across a field `width` wide, to be joined by straights.
    pub fn points(&self, width: f64) -> [Point; Self::STATIONS] {
        std::array::from_fn(|station| {
            let x = Self::share(station) * width;
            Point::new(x, self.y_at(x, width))
        })
    }

    /// The place on it that is nearest to `point`, and the way of 1 cm across it there, toward the pursuer's edge.
    pub fn nearest(&self, point: Point, width: f64) -> (Point, Point) {
        let points = self.points(width);
        let foot = |station: usize| {
            let (from, way) = (points[station], points[station + 1] - points[station]);
            let share = ((point.x - from.x) * way.x + (point.y - from.y) * way.y) / way.length().powi(2);
            // A piece that overhangs the field meets the line where it would run on.
            let least = if station == 0 { f64::NEG_INFINITY } else { 0.0 };
            let most = if station == Self::STATIONS - 2 { f64::INFINITY } else { 1.0 };
            (from + way * share.clamp(least, most), Point::new(-way.y, way.x) * way.length().recip())
        };
        let nearer =
            |a: (Point, Point), b: (Point, Point)| if b.0.distance(point) < a.0.distance(point) { b } else { a };
        (1..Self::STATIONS - 1).map(foot).fold(foot(0), nearer)
    }

    fn share(station: usize) -> f64 {
        station as f64 / (Self::STATIONS - 1) as f64
    }
}
