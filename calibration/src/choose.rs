//! Which of the traces bound the field, and which are lines I, II and III. Every way of reading them gets a score, in
//! units of one clear trace.

use image::RgbImage;

use crate::bound::{Border, Bound, MARGIN};
use crate::homography::Homography;
use crate::layout::Layout;
use crate::picture::shows;
use crate::ruling::{Ruled, rulings};
use crate::statistics::best_by;
use crate::strip::Feature;
use crate::trace::{CLEAR, FAINT, Trace, traced};
use crate::{BoardSpec, Lens, Lines, Pixel, Trouble};

/// A field is traced again from where its sides were found if a corner moves by more than this share of its diagonal.
pub(crate) const SETTLED: f64 = 0.025;
/// Another reading that scores within this of the best leaves a line in doubt.
const RIVAL: f64 = 0.2;
/// So many clear lines left over make it a grid or a pattern.
const PATTERN: usize = 4;
/// What a border gains that shows on three sides: it explains the third one's line, and the fourth one's rim.
const THREE_SIDES: f64 = 2.0;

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

impl Traces<'_> {
    /// The best reading with lines across the field, `said` to lie at these shares of it, or with none if not `is_ruled`.
    fn layout(&self, is_ruled: bool, said: Option<[f64; 3]>) -> Result<Layout, Trouble> {
        let within = |border: Border| self.layout_within(border, is_ruled, said);
        let cut_off = [1, 3].iter().any(|&side| self.at_the_rim[side]);
        let border = Border::of(self.across, self.along, cut_off);
        if border != Border::OnThreeSides {
            return within(border);
        }
        let rimmed = within(Border::None).map(|layout| Layout { doubtful: is_ruled.then_some(2), ..layout });
        let is_likelier =
            |bordered: &Layout| is_ruled && !rimmed.as_ref().is_ok_and(|it| it.score > bordered.score + THREE_SIDES);
        within(border).ok().filter(is_likelier).map_or(rimmed, Ok)
    }

    /// Every way to choose the ends and the lines. The trouble is why there is none.
    fn readings(&self, border: Border, is_ruled: bool, said: Option<[f64; 3]>) -> (Vec<Reading<'_>>, Trouble) {
        let [firsts, lasts] = [0, 1].map(|end| {
            // A board with no border that runs out of the picture doesn't end at its last line.
            let runs_out = self.at_the_rim[2 * end] && border == Border::None;
            let bounds = border.bounds(self.across, end).filter(|bound| bound.is_in_keeping || !runs_out);
            bounds.map(Some).chain([None]).collect::<Vec<_>>()
        });
        let (mut readings, mut elsewhere) = (Vec::new(), None);
        for ends in firsts.iter().flat_map(|&first| lasts.iter().map(move |&last| [first, last])) {
            if !is_ruled {
                readings.push(Reading { ends, is_turned: false, ruled: Ruled::default() });
                continue;
            }
            let [from, to] = [0, 1].map(|end| ends[end].map_or(end as f64, |bound| bound.trace.at));
            for (is_turned, span) in [(false, [from, to]), (true, [to, from])] {
                for ruled in rulings(self.across, span, said) {
                    match ruled {
                        Ok(ruled) => readings.push(Reading { ends, is_turned, ruled }),
                        Err(line) => elsewhere = elsewhere.max(Some(line)),
                    }
                }
            }
        }
        (readings, elsewhere.map_or(Trouble::NoLines, Trouble::LineElsewhere))
    }

    fn layout_within(&self, border: Border, is_ruled: bool, said: Option<[f64; 3]>) -> Result<Layout, Trouble> {
        let (readings, trouble) = self.readings(border, is_ruled, said);
        let best = best_by(&readings, |reading| reading.score()).ok_or(trouble)?;
        let Ruled { lines, left_over, .. } = &best.ruled;
        let rivals = readings.iter().filter(|rival| rival.score() > best.score() - RIVAL);
        // Where a border lacks an end, that may have been taken for line III.
        let lacks_an_end = border != Border::None && best.ends.iter().flatten().any(|end| !end.is_in_keeping);
        let is_doubtful = |&index: &usize| {
            (index == 2 && lacks_an_end)
                || *left_over == Some(index)
                || lines[index].evidence < FAINT
                || rivals.clone().any(|rival| !std::ptr::eq(rival.ruled.lines[index], lines[index]))
        };
        let long = [0, 1].map(|end| border.long_side(self.along, end));
        let mut sides = self.sides(best.ends, long, border);
        sides.rotate_left(if best.is_turned == self.reversed[0] { 0 } else { 2 });
        Ok(Layout {
            sides,
            doubtful: (0..lines.len()).find(is_doubtful),
            cut_off: None,
            lines: lines.iter().copied().cloned().collect(),
            score: best.score() + long.iter().flatten().map(|side| side.score).sum::<f64>(),
        })
    }

    /// The traces that stand for the sides of `field`, in its order.
    fn sides(&self, ends: [Option<Bound>; 2], long: [Option<Bound>; 2], border: Border) -> [Trace; 4] {
        let [ends, long] = [(ends, self.reversed[0]), (long, self.reversed[1])]
            .map(|([a, b], is_reversed)| if is_reversed { [b, a] } else { [a, b] });
        let seen = [ends[0], long[1], ends[1], long[0]].map(|bound| bound.map(|bound| bound.trace));
        // A board that runs out of the picture has some grain to end on, well short of the rim.
        let may_be_grain = |trace: &Trace| trace.evidence < FAINT && trace.at.min(1.0 - trace.at) > MARGIN;
        let seen = |side: usize| seen[side].filter(|trace| !(self.at_the_rim[side] && may_be_grain(trace)));
        let bound = if border == Border::None { Trace::as_rim } else { Trace::clone };
        std::array::from_fn(|side| seen(side).map_or_else(|| self.assumed(side, border), bound))
    }

    fn assumed(&self, side: usize, border: Border) -> Trace {
        let end = usize::from((side == 1) != self.reversed[1]);
        let inset = border.inset(self.along, end).filter(|_| side % 2 == 1).unwrap_or(0.0);
        let ends: [Pixel; 2] = [0.0, 1.0].map(|along| self.field.turned(side).pixel([along, inset]));
        Trace::assumed(ends, 0.02 * ends[0].distance(ends[1]))
    }
}

/// One way to read the traces across a field.
struct Reading<'a> {
    ends: [Option<Bound<'a>>; 2],
    /// Whether the fugitives' edge is the second end.
    is_turned: bool,
    ruled: Ruled<'a>,
}

impl Reading<'_> {
    fn score(&self) -> f64 {
        self.ends.iter().flatten().map(|end| end.score).sum::<f64>() + self.ruled.score
    }
}
