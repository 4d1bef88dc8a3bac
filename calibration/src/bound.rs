//! What bounds a field: a drawn border where there is one, and otherwise the rim of the board.

use crate::statistics::best_by;
use crate::strip::Feature;
use crate::trace::Trace;

/// How far from a rough side its rim or its border may be, as a share of the field.
const LEEWAY: f64 = 0.14;
/// So much evidence, so near a rough side, confirms it.
const CONFIRMED: f64 = 0.55;
const ON_IT: f64 = 0.02;
/// The share of the field by which one trace lies beyond another that is not the same edge.
pub(crate) const MARGIN: f64 = 0.028;
/// What lies beyond a confirmed side keeps only this share of its score. It is mostly a tray's wall, a stripe of the
/// cloth or a screenshot's bar, but now and then the finder has stopped at line III.
const BEYOND: f64 = 0.2;
/// What a border scores beside a rim on a board that has none on its long sides, and the other way round.
const OUT_OF_KEEPING: f64 = 0.35;
/// The score from which a side shows plainly.
const PLAIN: f64 = 0.5;
/// What each long side of a border scores at least, and both together without its ends and with them. Two streaks of grain
/// can pass for a border, but not for one that goes all round.
const FAINTEST: f64 = 0.2;
const BOTH_SIDES: [f64; 2] = [1.8, 0.9];

/// A trace that may bound the field at one end of a strip.
#[derive(Clone, Copy)]
pub(crate) struct Bound<'a> {
    pub trace: &'a Trace,
    /// In units of one clear trace.
    pub score: f64,
    /// Whether it is of the kind that bounds this field.
    pub is_in_keeping: bool,
}

/// How much shows of a drawn border. Its ends alone look like two lines of the traditional ruling.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Border {
    None,
    OnThreeSides,
    AllRound,
}

/// How far a trace lies outside a rough field at one end (0 or 1) of its strip.
fn outside(trace: &Trace, end: usize) -> f64 {
    if end == 0 { -trace.at } else { trace.at - 1.0 }
}

/// The rims and lines about one end of a strip, each with its score.
fn near(traces: &[Trace], end: usize) -> impl Iterator<Item = (&Trace, f64)> + Clone {
    let rim = if end == 0 { Feature::Begins } else { Feature::Ends };
    let outside = move |trace: &Trace| outside(trace, end);
    let kinds = traces.iter().filter(move |trace| [rim, Feature::Line].contains(&trace.feature));
    // One edge can be traced partly as a rim and partly as a line.
    let confirmed: f64 = kinds.clone().filter(|trace| outside(trace).abs() < ON_IT).map(|trace| trace.evidence).sum();
    let score = move |trace: &Trace| {
        let is_beyond = confirmed > CONFIRMED && outside(trace) > MARGIN;
        trace.worth() * (-0.5 * (outside(trace) / LEEWAY).powi(2)).exp() * if is_beyond { BEYOND } else { 1.0 }
    };
    kinds.filter(move |trace| outside(trace).abs() < 2.0 * LEEWAY).map(move |trace| (trace, score(trace)))
}

/// The rim at one end of a strip, if it is plain.
fn rim(traces: &[Trace], end: usize) -> Option<&Trace> {
    let rims = near(traces, end).map(|(trace, _)| trace).filter(|it| it.feature != Feature::Line && it.worth() > PLAIN);
    best_by(rims, |rim| outside(rim, end))
}

/// How far the board goes on beyond a trace. A board's dark side can pass for a line, but has no margin.
fn margin(trace: &Trace, traces: &[Trace], end: usize) -> Option<f64> {
    rim(traces, end).map(|rim| outside(rim, end) - outside(trace, end)).filter(|&margin| margin > MARGIN)
}

impl Border {
    /// That of a field with these traces. If a long side `may_be_cut_off`, it is taken to be like the other.
    pub fn of(across: &[Trace], along: &[Trace], may_be_cut_off: bool) -> Self {
        let drawn = |traces, end| {
            best_by(near(traces, end).filter(|(trace, _)| trace.feature == Feature::Line), |(_, score)| *score)
        };
        let is_plain = |(_, score): &(&Trace, f64)| *score > PLAIN;
        let has_ends = [0, 1].into_iter().all(|end| drawn(across, end).as_ref().is_some_and(is_plain));
        let [first, second] = [0, 1].map(|end| drawn(along, end).map_or(0.0, |(_, score)| score));
        let is_cut_off = may_be_cut_off && has_ends && along.iter().all(|trace| trace.feature == Feature::Line);
        let [first, second] = if is_cut_off { [first.max(second); 2] } else { [first, second] };
        let is_third_side = |end| drawn(along, end).filter(is_plain).and_then(|it| margin(it.0, along, end)).is_some();
        if first.min(second) > FAINTEST && first + second > BOTH_SIDES[usize::from(has_ends)] {
            Self::AllRound
        } else if has_ends && (is_third_side(0) || is_third_side(1)) {
            Self::OnThreeSides
        } else {
            Self::None
        }
    }

    /// What may bound such a field at one end of a strip. A border with paint inside it passes for a rim.
    pub fn bounds(self, traces: &[Trace], end: usize) -> impl Iterator<Item = Bound<'_>> {
        near(traces, end).map(move |(trace, score)| {
            let is_drawn = trace.feature == Feature::Line;
            let is_in_keeping =
                if self == Self::None { !is_drawn } else { is_drawn || margin(trace, traces, end).is_some() };
            Bound { trace, score: if is_in_keeping { score } else { OUT_OF_KEEPING * score }, is_in_keeping }
        })
    }

    /// The best of them. The rim is no stand-in for a border's side.
    pub fn long_side(self, along: &[Trace], end: usize) -> Option<Bound<'_>> {
        best_by(self.bounds(along, end).filter(|bound| bound.is_in_keeping || self == Self::None), |bound| bound.score)
    }

    /// How far inside the rough field a long side would be that doesn't show: its margin is like the other one's.
    pub fn inset(self, along: &[Trace], end: usize) -> Option<f64> {
        let other = self.long_side(along, 1 - end).filter(|_| self != Self::None)?;
        Some(margin(other.trace, along, 1 - end)? - outside(rim(along, end)?, end))
    }
}
