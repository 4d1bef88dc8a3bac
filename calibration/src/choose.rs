//! Which of the traces bound the field, and which are lines I, II and III.
//!
//! A drawn border counts where there is one, and otherwise the rim of the board. Every way of reading the traces gets a
//! score, in units of one clear trace.

use image::RgbImage;
use sonor_core::{BoardSize, Ruling};

use crate::homography::Homography;
use crate::layout::{CLEAR, FAINT, LEAST_LINE, Layout};
use crate::picture::shows;
use crate::statistics::best_by;
use crate::strip::Feature;
use crate::trace::{Trace, traced};
use crate::{BoardSpec, Lens, Lines, Pixel, Trouble};

/// A field is traced again from where its sides were found if a corner moves by more than this share of its diagonal.
pub(crate) const SETTLED: f64 = 0.025;
/// How far from a rough side its rim or its border may be, as a share of the field.
const LEEWAY: f64 = 0.14;
/// So much evidence, so near a rough side, confirms it.
const CONFIRMED: f64 = 0.55;
const ON_IT: f64 = 0.02;
/// What lies so much further out then keeps only this share of its score. It is mostly a tray's wall, a stripe of the
/// cloth or a screenshot's bar, but now and then the finder has stopped at line III.
const BEYOND: (f64, f64) = (0.028, 0.2);
/// What a border scores beside a rim on a board that has none on its long sides, and the other way round.
const OUT_OF_KEEPING: f64 = 0.35;
/// What a known ruling adds, and how far its lines stray, as a share of the field.
const KNOWN: f64 = 0.6;
const STRAY: f64 = 0.022;
/// What a line costs that runs just where a hinge or a seam would.
const HINGE: (f64, f64) = (0.35, 0.015);
/// How far a line may be from where it was said to be, as a share of the field: 1.5 cm on the table.
const AS_SAID: f64 = 0.036;
/// Another reading that scores within this of the best leaves a line in doubt.
const RIVAL: f64 = 0.2;
/// So many clear lines left over make it a grid or a pattern.
const PATTERN: usize = 4;
/// The traditional ruling's lines that score nothing.
const UNSCORED: [f64; 2] = [2.4 / 42.0, 6.4 / 42.0];

/// The sides and lines of a rough field.
pub(crate) fn lay_out(
    image: &RgbImage,
    spec: &BoardSpec,
    usual: &Lens,
    mut field: Homography,
) -> Result<Layout, Trouble> {
    let said = if let Lines::At(lines) = spec.lines { Some(lines.map(|y| y / spec.size.length)) } else { None };
    let (is_ruled, mut best) = (spec.lines != Lines::None, None);
    for _ in 0..3 {
        let [(_, first), (_, second)] = traced(image, usual, &field);
        if is_ruled && is_a_pattern([&first, &second]) {
            return Err(Trouble::NoBoard);
        }
        let way = |field: Homography, across, along, reversed| {
            let at_the_rim = [0, 1, 2, 3].map(|side| field.ends_out(image, side) == 2);
            Traces { field, across, along, reversed, at_the_rim }
        };
        let ways = [way(field, &first, &second, [false, true]), way(field.turned(1), &second, &first, [false; 2])];
        // With no lines to tell which way a sheet lies, its proportions do.
        let is_upright =
            |way: &&Traces| is_ruled || (way.field.ratio(usual) < 1.0) == (spec.size.width < spec.size.length);
        let readings: Vec<_> = ways.iter().filter(is_upright).map(|way| way.layout(is_ruled, said)).collect();
        let Some(layout) = best_by(readings.iter().flatten(), |layout| layout.score) else {
            let troubles = readings.into_iter().filter_map(Result::err);
            return best.ok_or(troubles.max_by_key(|&trouble| trouble != Trouble::NoLines).unwrap_or(Trouble::NoBoard));
        };
        let found = layout.field().map(|found| {
            layout.side_beyond(image, &found).and_then(|side| up_to_the_rim(image, &found, side)).unwrap_or(found)
        });
        let moved = found.filter(|moved| field.distance(moved) > SETTLED);
        best = Some(layout.clone());
        let Some(moved) = moved else { break };
        field = moved;
    }
    best.ok_or(Trouble::NoBoard)
}

/// The field with `side` where its neighbours leave the picture. The finder loses sight of a board before that.
fn up_to_the_rim(image: &RgbImage, field: &Homography, side: usize) -> Option<Homography> {
    let field = field.turned(side);
    let end =
        |u: f64| (0..300).map(|step| field.pixel([u, 0.5 - f64::from(step) / 200.0])).find(|&at| !shows(image, at));
    Homography::new([end(0.0)?, end(1.0)?, field.corners[2], field.corners[3]])
}

/// Whether the traces of both `ways` have more lines than three and a hinge account for.
fn is_a_pattern(ways: [&[Trace]; 2]) -> bool {
    let inner = |least: f64| {
        let counts = |trace: &&Trace| {
            trace.feature == Feature::Line && trace.evidence >= least && (0.08..0.92).contains(&trace.at)
        };
        ways.map(|traces| traces.iter().filter(counts).count())
    };
    let (clear, all) = (inner(CLEAR), inner(0.0));
    let is_many = |counts: [usize; 2]| counts[0] + counts[1] >= 4 + PATTERN;
    let is_a_pale_grid = inner(FAINT).iter().all(|&count| count > PATTERN);
    // Two bold lines each way, and pale ones between them.
    let is_a_sudoku = is_many(all) && (0..2).all(|way| (2..all[way]).contains(&clear[way]));
    is_many(clear) || is_a_pale_grid || is_a_sudoku
}

/// The traces of a rough field: those that run like its first side, and those that run like its second.
struct Traces<'a> {
    field: Homography,
    across: &'a [Trace],
    along: &'a [Trace],
    /// Whether `across` and `along` were traced from their other ends.
    reversed: [bool; 2],
    /// Whether each side of `field` runs along the picture's rim.
    at_the_rim: [bool; 4],
}

/// How much shows of a drawn border. Its ends alone look like two lines of the traditional ruling.
#[derive(Clone, Copy, PartialEq)]
enum Border {
    None,
    OnThreeSides,
    AllRound,
}

fn worth(trace: &Trace) -> f64 {
    (trace.evidence / CLEAR).min(1.0) + 0.1 * trace.evidence
}

/// What may bound the field at one end (0 or 1) of a strip, each with its score.
fn bounds(traces: &[Trace], end: usize) -> impl Iterator<Item = (&Trace, f64)> + Clone {
    let rim = if end == 0 { Feature::Begins } else { Feature::Ends };
    let outside = move |trace: &Trace| if end == 0 { -trace.at } else { trace.at - 1.0 };
    let kinds = traces.iter().filter(move |trace| [rim, Feature::Line].contains(&trace.feature));
    // One edge can be traced partly as a rim and partly as a line.
    let confirmed: f64 = kinds.clone().filter(|trace| outside(trace).abs() < ON_IT).map(|trace| trace.evidence).sum();
    let score = move |trace: &Trace| {
        let is_beyond = confirmed > CONFIRMED && outside(trace) > BEYOND.0;
        worth(trace) * (-0.5 * (outside(trace) / LEEWAY).powi(2)).exp() * if is_beyond { BEYOND.1 } else { 1.0 }
    };
    kinds.filter(move |trace| outside(trace).abs() < 2.0 * LEEWAY).map(move |trace| (trace, score(trace)))
}

/// A bound's score on a field that `is_bordered` or not.
fn in_keeping((trace, score): (&Trace, f64), is_bordered: bool) -> f64 {
    if (trace.feature == Feature::Line) == is_bordered { score } else { OUT_OF_KEEPING * score }
}

impl Traces<'_> {
    /// The two sides that `along` has, and whether they are drawn.
    fn long_sides(&self) -> ([Option<(&Trace, f64)>; 2], Border) {
        let best = |is_drawn: bool| {
            [0, 1].map(|end| {
                best_by(
                    bounds(self.along, end).filter(|(trace, _)| (trace.feature == Feature::Line) == is_drawn),
                    |bound| bound.1,
                )
            })
        };
        let (rims, borders) = (best(false), best(true));
        let [first, second] = borders.map(|border| border.map_or(0.0, |border| border.1));
        // Two streaks of grain can pass for a border, but not for one that goes all round.
        let is_drawn =
            |end| bounds(self.across, end).any(|(trace, score)| trace.feature == Feature::Line && score > 0.5);
        let has_ends = is_drawn(0) && is_drawn(1);
        let is_bordered = first.min(second) > 0.2 && first + second > if has_ends { 0.9 } else { 1.8 };
        let best =
            |end: usize| best_by(rims[end].into_iter().chain(borders[end]), |&side| in_keeping(side, is_bordered));
        // A board's dark side can pass for a line, but has no margin beyond it.
        let has_margin = |end: usize| {
            rims[end].zip(borders[end]).is_some_and(|(rim, border)| {
                rim.1.min(border.1) > 0.5 && (rim.0.at - 0.5).abs() - (border.0.at - 0.5).abs() > BEYOND.0
            })
        };
        let border = match (is_bordered, has_ends && (has_margin(0) || has_margin(1))) {
            (true, _) => Border::AllRound,
            (false, true) => Border::OnThreeSides,
            (false, false) => Border::None,
        };
        ([0, 1].map(best), border)
    }

    /// The best reading with lines across the field, `said` to lie at these shares of it, or with none if not `is_ruled`.
    fn layout(&self, is_ruled: bool, said: Option<[f64; 3]>) -> Result<Layout, Trouble> {
        let (long, border) = self.long_sides();
        let is_bordered = border == Border::AllRound;
        let ends = [0, 1].map(|end| {
            let scored = bounds(self.across, end).map(|bound| (Some(bound.0), in_keeping(bound, is_bordered)));
            scored.chain([(None, 0.0)]).collect::<Vec<_>>()
        });
        let mut readings = Vec::new();
        let mut trouble = Trouble::NoLines;
        for (&(first, a), &(last, b)) in ends[0].iter().flat_map(|first| ends[1].iter().map(move |last| (first, last)))
        {
            let (from, to) = (first.map_or(0.0, |trace| trace.at), last.map_or(1.0, |trace| trace.at));
            if !is_ruled {
                readings.push((a + b, [first, last], false, Vec::new()));
                continue;
            }
            for is_turned in [false, true] {
                let share = |trace: &Trace| if is_turned { to - trace.at } else { trace.at - from } / (to - from);
                let inner =
                    self.across.iter().filter(|trace| trace.feature == Feature::Line && trace.evidence > LEAST_LINE);
                let mut inner: Vec<(f64, &Trace)> =
                    inner.map(|trace| (share(trace), trace)).filter(|(at, _)| (0.012..0.988).contains(at)).collect();
                inner.sort_by(|a, b| a.0.total_cmp(&b.0));
                for lines in threes(inner.len()).map(|three| three.map(|index| inner[index])) {
                    match ruling_score(lines, &inner, said) {
                        Ok(score) => {
                            readings.push((a + b + score, [first, last], is_turned, lines.map(|line| line.1).to_vec()));
                        }
                        Err(Trouble::LineElsewhere(line)) if !matches!(trouble, Trouble::LineElsewhere(other) if other > line) =>
                        {
                            trouble = Trouble::LineElsewhere(line);
                        }
                        Err(_) => {}
                    }
                }
            }
        }
        let (score, ends, is_turned, lines) = best_by(&readings, |reading| reading.0).ok_or(trouble)?;
        let rivals = readings.iter().filter(|rival| rival.0 > score - RIVAL);
        let lacks_an_end = is_bordered && ends.iter().flatten().any(|end| end.feature != Feature::Line);
        let differs = |index: &usize| {
            let may_be_the_border = *index == 2 && (border == Border::OnThreeSides || lacks_an_end);
            may_be_the_border
                || lines[*index].evidence < FAINT
                || rivals.clone().any(|rival| !std::ptr::eq(rival.3[*index], lines[*index]))
        };
        let [left, right] = long.map(|side| side.map(|side| side.0));
        let [ends, long_sides] = [(*ends, self.reversed[0]), ([left, right], self.reversed[1])]
            .map(|([a, b], is_reversed)| if is_reversed { [b, a] } else { [a, b] });
        let seen = [ends[0], long_sides[1], ends[1], long_sides[0]];
        // A board that runs out of the picture has some grain to end on, well short of the rim.
        let may_be_grain = |trace: &Trace| trace.evidence < FAINT && trace.at.min(1.0 - trace.at) > BEYOND.0;
        let seen = |side: usize| seen[side].filter(|trace| !(self.at_the_rim[side] && may_be_grain(trace)));
        let bound = if is_bordered { Trace::clone } else { Trace::as_rim };
        let mut sides: [Trace; 4] = std::array::from_fn(|side| seen(side).map_or_else(|| self.assumed(side), bound));
        sides.rotate_left(if *is_turned == self.reversed[0] { 0 } else { 2 });
        let score = score + long.iter().flatten().map(|side| side.1).sum::<f64>();
        Ok(Layout {
            sides,
            doubtful: (0..lines.len()).find(differs),
            cut_off: None,
            lines: lines.iter().copied().cloned().collect(),
            score,
        })
    }

    fn assumed(&self, side: usize) -> Trace {
        let ends: [Pixel; 2] = [side, (side + 1) % 4].map(|corner| self.field.corners[corner]);
        Trace::assumed(ends, 0.02 * ends[0].distance(ends[1]))
    }
}

fn threes(count: usize) -> impl Iterator<Item = [usize; 3]> {
    (0..count).flat_map(move |a| (a + 1..count).flat_map(move |b| (b + 1..count).map(move |c| [a, b, c])))
}

/// How well three of the `inner` lines serve as I, II and III. Each comes with its share of the field's length.
fn ruling_score(lines: [(f64, &Trace); 3], inner: &[(f64, &Trace)], said: Option<[f64; 3]>) -> Result<f64, Trouble> {
    let likeness = |at: f64, usual: f64| (-0.5 * ((at - usual) / STRAY).powi(2)).exp();
    let seen = lines.iter().map(|(_, trace)| worth(trace)).sum::<f64>();
    if let Some(said) = said {
        let astray = (1..).zip(lines.iter().zip(said)).find(|(_, (line, said))| (line.0 - said).abs() > AS_SAID);
        let nearness = lines.iter().zip(said).map(|(line, said)| likeness(line.0, said)).sum::<f64>();
        return astray.map_or(Ok(seen + KNOWN * nearness), |(line, _)| Err(Trouble::LineElsewhere(line)));
    }
    let fit = |ruling: Ruling| {
        let usual = ruling.distances(BoardSize { width: 1.0, length: 1.0 });
        lines.iter().zip(usual).map(|(line, usual)| likeness(line.0, usual)).product::<f64>().cbrt()
    };
    let unscored =
        UNSCORED.map(|usual| inner.iter().map(|(at, trace)| worth(trace) * likeness(*at, usual)).fold(0.0, f64::max));
    let known = (KNOWN * fit(Ruling::Classic)).max(fit(Ruling::Traditional) * (KNOWN + unscored[0] + unscored[1]));
    let hinges = lines.iter().filter(|(at, _)| (at - 0.5).abs() < HINGE.1).count() as f64;
    // Line III is the one nearest an end.
    let way_round = (10.0 * (lines[0].0 - (1.0 - lines[2].0))).clamp(-1.0, 0.0);
    Ok(seen + known - HINGE.0 * hinges + way_round)
}
