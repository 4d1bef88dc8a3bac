//! How well three traces serve as lines I, II and III.

use sonor_core::{BoardSize, Ruling};

use crate::layout::LEAST_LINE;
use crate::statistics::best_by;
use crate::strip::Feature;
use crate::trace::{CLEAR, Trace};

/// The shares of the field between which a line is not its end.
const INNER: std::ops::Range<f64> = 0.012..0.988;
/// What a known ruling adds, and how far its lines stray, as a share of the field.
const KNOWN: f64 = 0.6;
const STRAY: f64 = 0.022;
/// What a line costs that runs just where a hinge or a seam would.
const HINGE: (f64, f64) = (0.35, 0.015);
/// What it costs to leave a clear line unexplained, unless it is so near the middle that it may be one of those.
const LEFT_OVER: (f64, f64) = (0.4, 0.08);
/// How far a line may be from where it was said to be, as a share of the field: 1.5 cm on the table.
const AS_SAID: f64 = 0.036;
/// The traditional ruling's lines that score nothing.
const UNSCORED: [f64; 2] = [2.4 / 42.0, 6.4 / 42.0];

/// A trace, after its share of the field's length.
type Line<'a> = (f64, &'a Trace);

/// Lines I, II and III, or none.
#[derive(Default)]
pub(crate) struct Ruled<'a> {
    pub lines: Vec<&'a Trace>,
    /// In units of one clear trace.
    pub score: f64,
    /// The index of the one that is nearest to a clear line which they leave unexplained.
    pub left_over: Option<usize>,
}

/// Every three of the lines among `traces`, in a field that runs `from` one place in their strip `to` another. An error is
/// the number of one that isn't at the share where it was `said` to be.
pub(crate) fn rulings(traces: &[Trace], [from, to]: [f64; 2], said: Option<[f64; 3]>) -> Vec<Result<Ruled<'_>, u8>> {
    let lines = traces.iter().filter(|trace| trace.feature == Feature::Line && trace.evidence > LEAST_LINE);
    let mut inner: Vec<Line> =
        lines.map(|trace| ((trace.at - from) / (to - from), trace)).filter(|(at, _)| INNER.contains(at)).collect();
    inner.sort_by(|a, b| a.0.total_cmp(&b.0));
    threes(inner.len()).map(|three| scored(three.map(|index| inner[index]), &inner, said)).collect()
}

fn threes(count: usize) -> impl Iterator<Item = [usize; 3]> {
    (0..count).flat_map(move |a| (a + 1..count).flat_map(move |b| (b + 1..count).map(move |c| [a, b, c])))
}

fn likeness(at: f64, usual: f64) -> f64 {
    (-0.5 * ((at - usual) / STRAY).powi(2)).exp()
}

fn scored<'a>(lines: [Line<'a>; 3], inner: &[Line], said: Option<[f64; 3]>) -> Result<Ruled<'a>, u8> {
    let seen = lines.iter().map(|(_, trace)| trace.worth()).sum::<f64>();
    let with = |more: f64, left_over| Ruled { lines: lines.map(|line| line.1).into(), score: seen + more, left_over };
    if let Some(said) = said {
        let astray = (1..).zip(lines.iter().zip(said)).find(|(_, (line, said))| (line.0 - said).abs() > AS_SAID);
        let nearness = lines.iter().zip(said).map(|(line, said)| likeness(line.0, said)).sum::<f64>();
        return astray.map_or(Ok(with(KNOWN * nearness, None)), |(line, _)| Err(line));
    }
    let [classic, traditional] = [Ruling::Classic, Ruling::Traditional].map(|ruling| {
        let usual = ruling.distances(BoardSize { width: 1.0, length: 1.0 });
        lines.iter().zip(usual).map(|(line, usual)| likeness(line.0, usual)).product::<f64>().cbrt()
    });
    let unscored =
        UNSCORED.map(|usual| inner.iter().map(|(at, trace)| trace.worth() * likeness(*at, usual)).fold(0.0, f64::max));
    let known = (KNOWN * classic).max(traditional * (KNOWN + unscored[0] + unscored[1]));
    let left_over = inner.iter().find(|&&(at, trace)| {
        let is_apart = lines.iter().all(|line| (line.0 - at).abs() > STRAY) && (at - 0.5).abs() > LEFT_OVER.1;
        let is_unscored = traditional > classic && UNSCORED.iter().any(|usual| likeness(at, *usual) > 0.5);
        trace.evidence > CLEAR && is_apart && !is_unscored
    });
    let nearest = left_over.and_then(|(at, _)| best_by(0..3, |&index| -(lines[index].0 - at).abs()));
    let hinges = lines.iter().filter(|(at, _)| (at - 0.5).abs() < HINGE.1).count() as f64;
    // Line III is the one nearest an end.
    let way_round = (10.0 * (lines[0].0 - (1.0 - lines[2].0))).clamp(-1.0, 0.0);
    Ok(with(known - nearest.map_or(0.0, |_| LEFT_OVER.0) - HINGE.0 * hinges + way_round, nearest))
}
