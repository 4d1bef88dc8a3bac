//! How well three traces serve as lines I, II and III.

use sonor_core::{BoardSize, Ruling};

use crate::Trouble;
use crate::statistics::best_by;
use crate::trace::{CLEAR, Trace};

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
pub(crate) type Line<'a> = (f64, &'a Trace);

fn likeness(at: f64, usual: f64) -> f64 {
    (-0.5 * ((at - usual) / STRAY).powi(2)).exp()
}

/// The score of three of the `inner` lines, and the index of the one that is nearest to a clear line which they leave over.
pub(crate) fn ruling_score(
    lines: [Line; 3],
    inner: &[Line],
    said: Option<[f64; 3]>,
) -> Result<(f64, Option<usize>), Trouble> {
    let seen = lines.iter().map(|(_, trace)| trace.worth()).sum::<f64>();
    if let Some(said) = said {
        let astray = (1..).zip(lines.iter().zip(said)).find(|(_, (line, said))| (line.0 - said).abs() > AS_SAID);
        let nearness = lines.iter().zip(said).map(|(line, said)| likeness(line.0, said)).sum::<f64>();
        return astray.map_or(Ok((seen + KNOWN * nearness, None)), |(line, _)| Err(Trouble::LineElsewhere(line)));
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
    Ok((seen + known - nearest.map_or(0.0, |_| LEFT_OVER.0) - HINGE.0 * hinges + way_round, nearest))
}
