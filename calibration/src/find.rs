//! Finding the board from cold. The stages read from top to bottom.

use image::RgbImage;
use image::imageops::crop_imm;
use sonor_core::{BoardSize, Point};

use crate::advice::{diagnose, view_of};
use crate::finder::Thumbnail;
use crate::fit::{Fit, fit};
use crate::frame::Frame;
use crate::homography::Homography;
use crate::layout::{Layout, Traces};
use crate::picture::{content, shows};
use crate::statistics::best_by;
use crate::strip::Strip;
use crate::trace::{Trace, discount_grain, traces};
use crate::{BoardSpec, Calibration, Camera, Lens, Lines, Marked, Pixel, Round, Trouble, averaged_down};

/// A picture with a shorter side, in pixels, can't show a board.
const SMALLEST_PICTURE: u32 = 48;
/// The pixels along a field beyond which the picture is shrunk: finer detail is only the board's own roughness.
const SHARP_ENOUGH: f64 = 520.0;
/// A field is traced again from where its sides were found if a corner moves by more than this share of its diagonal.
const SETTLED: f64 = 0.025;
/// What the finder's belief in a board and the share of its sides and lines that shows add up to at least, of 2.
/// Things in a row, or a few tiles of a floor, seldom reach 1.5, and the poorest boards have 1.6.
const CONVINCING: f64 = 1.53;
/// The share that convinces alone, since the finder can be unsure of a bare sheet.
const WHOLE: f64 = 0.8;
/// The mean score of the sides and lines of a board that needs no second search.
const PLAIN: f64 = 0.9;
/// That of a board whose other sides and lines are plain.
const ALL_BUT_A_SIDE: f64 = 0.83;
/// What an end zone adds to a field that stops at its line: 0.11 beyond line III, and 0.27 before line I.
const FURTHER: f64 = 0.18;
/// How far from a mark made by hand a trace may be to be meant by it, as shares of the field: for a side and a line.
const MEANT: [f64; 2] = [0.035, 0.018];
/// The evidence from which a trace draws a mark to it. Wood grain has less.
const INK: f64 = 0.55;
/// How far a point placed by hand is off, as a share of the field's diagonal.
const BY_HAND: f64 = 0.0025;

/// Something about a board that was found which the players should look at.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Doubt {
    /// Line 1, 2 or 3 is faint, or another could be meant.
    Line(u8),
    /// The edge with this middle wasn't seen.
    Edge(Point),
    /// A whole edge is out of the picture.
    CutOff,
    /// There is another board, with its middle here.
    SecondBoard(Pixel),
    /// The field's proportions aren't those stated, so those of the picture are used.
    OtherShape,
    /// The picture has been made wider or narrower.
    Stretched,
}

/// A board, with what it was worked out from.
#[derive(Clone, Debug)]
pub struct Found {
    fit: Fit,
    pub(crate) layout: Layout,
    spec: BoardSpec,
    frame: Frame,
    second: Option<Pixel>,
}

impl Found {
    /// The board, and the camera that saw it.
    pub fn calibration(&self) -> &Calibration {
        &self.fit.calibration
    }

    /// Fits the camera again, now that some things on the board are known to be round.
    pub fn refine(&mut self, rounds: &[Round]) {
        if let Some(fit) = fit(&self.layout, &self.spec, self.frame, rounds) {
            self.fit = fit;
        }
    }

    /// The camera that would see it so if it were known to have this size.
    pub fn camera_for(&self, size: BoardSize) -> Option<Camera> {
        let spec = BoardSpec { size, is_size_assumed: false, ..self.spec.clone() };
        fit(&self.layout, &spec, self.frame, &[]).map(|fit| fit.calibration.camera)
    }

    /// What isn't sure about it.
    pub fn doubts(&self) -> Vec<Doubt> {
        let corners = self.calibration().size.corners();
        let edges = self.layout.unseen().filter(|_| self.spec.marked.is_none()).map(|side| {
            let middle = (corners[side] + corners[(side + 1) % 4]) * 0.5;
            if self.layout.cut_off == Some(side) { Doubt::CutOff } else { Doubt::Edge(middle) }
        });
        let others = [
            self.layout.doubtful.map(|line| Doubt::Line(line as u8 + 1)),
            self.second.map(Doubt::SecondBoard),
            self.fit.is_stretched.then_some(Doubt::Stretched),
            (self.fit.has_other_width && !self.spec.is_size_assumed && !self.fit.is_stretched)
                .then_some(Doubt::OtherShape),
        ];
        edges.chain(others.into_iter().flatten()).collect()
    }
}

/// Finds the field, its lines and the camera in a picture, or says what stands in the way.
pub fn find_board(image: &RgbImage, spec: &BoardSpec) -> Result<Found, Trouble> {
    if image.width().min(image.height()) < SMALLEST_PICTURE {
        return Err(Trouble::TooSmall);
    }
    let photograph = content(image);
    let frame = Frame::new(photograph);
    let usual = frame.lens;
    let (layout, second) = match &spec.marked {
        None => search_within(image, spec, &usual, photograph)?,
        Some(Marked::Corners(corners)) => {
            (lay_out(image, spec, &usual, Homography::around(*corners).ok_or(Trouble::BadCorners)?)?, None)
        }
        Some(Marked::Whole { corners, lines }) => (as_marked(image, &usual, *corners, lines)?, None),
    };
    let fit = fit(&layout, spec, frame, &[]).ok_or(if spec.marked.is_some() {
        Trouble::BadCorners
    } else {
        Trouble::NoBoard
    })?;
    Ok(Found { fit, layout, spec: spec.clone(), frame, second })
}

/// The best board, and the middle of another.
type Boards = (Layout, Option<Pixel>);

/// Searches a screenshot's photograph alone, since its bars have edges too. A sheet that lies square on a table of one
/// colour also looks like a screenshot.
fn search_within(image: &RgbImage, spec: &BoardSpec, usual: &Lens, [low, high]: [Pixel; 2]) -> Result<Boards, Trouble> {
    let (width, height) = ((high.x - low.x) as u32 + 1, (high.y - low.y) as u32 + 1);
    if (width, height) == image.dimensions() || width.min(height) < SMALLEST_PICTURE {
        return search(image, spec, usual);
    }
    let photograph = crop_imm(image, low.x as u32, low.y as u32, width, height).to_image();
    let within = search(&photograph, spec, &Lens { centre: usual.centre - low, ..*usual })
        .map(|(layout, second)| (layout.shifted(low), second.map(|middle| middle + low)));
    match within {
        Ok(boards) if merit(&boards.0) > PLAIN => Ok(boards),
        _ => search(image, spec, usual).or_else(|trouble| within.map_err(|_| trouble)),
    }
}

/// Where no board is plain, what looked most like one is searched from closer.
fn search(image: &RgbImage, spec: &BoardSpec, usual: &Lens) -> Result<Boards, Trouble> {
    let whole = [Pixel::default(), Pixel::new(f64::from(image.width() - 1), f64::from(image.height() - 1))];
    let (mut boards, mut failure): (Vec<(Layout, Homography)>, _) = (Vec::new(), None);
    let (mut parts, mut first) = (vec![whole], None);
    while let Some(part) = parts.pop() {
        let look = Look { image, spec, usual, thumbnail: Thumbnail::new(image, part) };
        let fields = look.thumbnail.fields();
        parts.extend(fields.first().filter(|_| first.is_none()).map(|field| surroundings(field, whole)));
        for rough in &fields {
            let runs_out = (0..4).any(|side| ends_out(image, rough, side) > 0);
            match look.boards_at(*rough) {
                Ok(found) => boards.extend(found),
                Err(trouble @ Trouble::LineElsewhere(_)) => failure = Some((trouble, *rough)),
                Err(Trouble::NoLines) if runs_out => failure = failure.or(Some((Trouble::PartlyOut, *rough))),
                Err(trouble) => failure = failure.or(Some((trouble, *rough))),
            }
        }
        first = first.or(fields.first().map(|&rough| (look, rough)));
        if boards.iter().any(|(layout, _)| merit(layout) > PLAIN) {
            break;
        }
    }
    let may_be_ruled = spec.lines != Lines::None && !matches!(failure, Some((Trouble::NoBoard, _)));
    let is_settled = boards.iter().any(|(layout, _)| is_beyond_doubt(layout) && !layout.has_a_faint_side());
    if let Some((look, rough)) = first.filter(|_| may_be_ruled && !is_settled) {
        let mut longer = look.longer_boards(&rough);
        // Reading the same field until it leaves no doubt would only lose the warning.
        longer.retain(|(layout, field)| {
            let is_clearer = |known: &Layout| known.has_a_faint_side() && !layout.has_a_faint_side();
            boards.iter().all(|(known, its)| its.distance(field) > SETTLED || is_clearer(known))
        });
        boards.extend(longer);
    }
    let (layout, field) = best_by(&boards, |(layout, _)| merit(layout))
        .ok_or_else(|| diagnose(image, failure.map(|(trouble, rough)| (trouble, view_of(&rough, usual)))))?;
    let is_elsewhere = |middle: &Pixel| field.shares(*middle).iter().any(|share| !(0.0..1.0).contains(share));
    Ok((layout.clone(), boards.iter().map(|(_, other)| other.pixel([0.5; 2])).find(is_elsewhere)))
}

/// The mean score of its sides and lines.
fn merit(layout: &Layout) -> f64 {
    layout.score / (4 + layout.lines.len()) as f64
}

fn is_beyond_doubt(layout: &Layout) -> bool {
    merit(layout) > PLAIN && layout.doubtful.is_none() && layout.unseen().eq(layout.cut_off)
}

/// One look at a picture or a part of it.
struct Look<'a> {
    image: &'a RgbImage,
    spec: &'a BoardSpec,
    usual: &'a Lens,
    thumbnail: Thumbnail,
}

impl Look<'_> {
    /// The plain boards that go on beyond a side of a rough field. The finder can take a line, or the edge of a patch of
    /// sun, for the end.
    fn longer_boards(&self, rough: &Homography) -> Vec<(Layout, Homography)> {
        let longer = (0..4).filter_map(|side| self.boards_at(pushed_out(rough, side)?).ok());
        longer.flatten().filter(|(layout, _)| is_beyond_doubt(layout)).collect()
    }

    /// The board that a rough field is of, after those that end where its sides stop.
    fn boards_at(&self, rough: Homography) -> Result<Vec<(Layout, Homography)>, Trouble> {
        let (layout, field) = self.board_at(rough)?;
        let smaller = layout.where_sides_stop(&field).filter_map(|smaller| self.board_at(smaller).ok());
        Ok(smaller.chain([(layout.clone(), field)]).collect())
    }

    /// The board that a rough field is of, if enough of it shows.
    fn board_at(&self, rough: Homography) -> Result<(Layout, Homography), Trouble> {
        let layout = lay_out(self.image, self.spec, self.usual, rough)?;
        let field = layout.field().ok_or(Trouble::NoBoard)?;
        let (cut_off, is_ruled) = (cut_off(self.image, &layout, &field), !layout.lines.is_empty());
        let shown = layout.evidence(cut_off);
        let is_convincing = shown > WHOLE || self.thumbnail.belief_in(&field) + shown > CONVINCING;
        match (layout.unseen().count(), cut_off) {
            // Without lines, three sides could be the gap between any things.
            (1, None) if !is_ruled => Err(Trouble::Covered),
            (1, Some(_)) if is_ruled && is_convincing && merit(&layout) > ALL_BUT_A_SIDE => {
                Ok((Layout { cut_off, ..layout }, field))
            }
            (1 | 2, Some(_)) => Err(Trouble::PartlyOut),
            _ if layout.is_cut_aslant(&field) => Err(Trouble::Covered),
            (0 | 1, _) if is_convincing => Ok((layout, field)),
            (1 | 2, _) if is_ruled => Err(Trouble::Covered),
            _ => Err(Trouble::NoBoard),
        }
    }
}

/// A side that wasn't seen, and would be at the picture's rim or beyond.
fn cut_off(image: &RgbImage, layout: &Layout, field: &Homography) -> Option<usize> {
    layout.unseen().find(|&side| ends_out(image, field, side) > 0)
}

/// How many of a side's two corners are at the picture's rim or beyond.
fn ends_out(image: &RgbImage, field: &Homography, side: usize) -> usize {
    [side, (side + 1) % 4].into_iter().filter(|&corner| !shows(image, outside(field, corner))).count()
}

/// The field with `side` where its neighbours leave the picture. The finder loses sight of a board before that.
fn up_to_the_rim(image: &RgbImage, field: &Homography, side: usize) -> Option<Homography> {
    let field = field.turned(side);
    let end =
        |u: f64| (0..300).map(|step| field.pixel([u, 0.5 - f64::from(step) / 200.0])).find(|&at| !shows(image, at));
    Homography::new([end(0.0)?, end(1.0)?, field.corners[2], field.corners[3]])
}

fn pushed_out(field: &Homography, side: usize) -> Option<Homography> {
    let field = field.turned(side);
    Homography::new([field.pixel([0.0, -FURTHER]), field.pixel([1.0, -FURTHER]), field.corners[2], field.corners[3]])
}

/// A little outside a corner, so that a side along the picture's rim counts as cut off.
fn outside(field: &Homography, corner: usize) -> Pixel {
    field.pixel([[-0.04, -0.04], [1.04, -0.04], [1.04, 1.04], [-0.04, 1.04]][corner])
}

fn surroundings(field: &Homography, [first, last]: [Pixel; 2]) -> [Pixel; 2] {
    let margin = 0.15 * field.corners[0].distance(field.corners[2]);
    let extreme = |pick: fn(f64, f64) -> f64, by: f64| {
        let corner =
            field.corners.into_iter().fold(field.corners[0], |a, b| Pixel::new(pick(a.x, b.x), pick(a.y, b.y)));
        Pixel::new((corner.x + by).clamp(first.x, last.x), (corner.y + by).clamp(first.y, last.y))
    };
    [extreme(f64::min, -margin), extreme(f64::max, margin)]
}

/// The strips of a rough field, along its first side and along its second, each with its traces in the picture's pixels.
pub(crate) fn traced(image: &RgbImage, usual: &Lens, field: &Homography) -> [(Strip, Vec<Trace>); 2] {
    let factor = ((field.spans()[0].max(field.spans()[1]) / SHARP_ENOUGH) as u32)
        .clamp(1, image.width().min(image.height()) / 8);
    let (small, scale) = (averaged_down(image, factor), f64::from(factor));
    let field = Homography::new(field.corners.map(|corner| corner.scaled(scale.recip()))).unwrap_or(*field);
    let strip = |quarters: usize| {
        let strip = Strip::new(&small, field.turned(quarters), &usual.scaled(scale.recip()));
        let mut traces = traces(&small, &strip);
        for trace in &mut traces {
            trace.flank = trace.flank * scale;
            for mark in &mut trace.marks {
                (mark.pixel, mark.sigma) = (mark.pixel.scaled(scale), mark.sigma * scale);
            }
        }
        (strip, traces)
    };
    let (mut first, mut second) = rayon::join(|| strip(0), || strip(1));
    discount_grain([&mut first.1, &mut second.1]);
    [first, second]
}

/// The sides and lines of a rough field.
fn lay_out(image: &RgbImage, spec: &BoardSpec, usual: &Lens, mut field: Homography) -> Result<Layout, Trouble> {
    let said = if let Lines::At(lines) = spec.lines { Some(lines.map(|y| y / spec.size.length)) } else { None };
    let mut best: Option<Layout> = None;
    for _ in 0..3 {
        let [(_, first), (_, second)] = traced(image, usual, &field);
        let way = |field: Homography, across, along, reversed| {
            let at_the_rim = [0, 1, 2, 3].map(|side| ends_out(image, &field, side) == 2);
            Traces { field, across, along, reversed, at_the_rim }
        };
        let ways = [way(field, &first, &second, [false, true]), way(field.turned(1), &second, &first, [false; 2])];
        // With no lines to tell which way a sheet lies, its proportions do.
        let is_upright = |way: &&Traces| {
            spec.lines != Lines::None || (way.field.ratio(usual) < 1.0) == (spec.size.width < spec.size.length)
        };
        let readings: Vec<_> =
            ways.iter().filter(is_upright).map(|way| way.layout(spec.lines != Lines::None, said)).collect();
        let Some(layout) = best_by(readings.iter().flatten(), |layout| layout.score) else {
            let troubles = readings.iter().filter_map(|reading| reading.as_ref().err().copied());
            let is_a_pattern = troubles.clone().any(|trouble| trouble == Trouble::NoBoard);
            return best.filter(|_| !is_a_pattern).ok_or(
                best_by(troubles, |&trouble| f64::from(u8::from(trouble != Trouble::NoLines)))
                    .unwrap_or(Trouble::NoBoard),
            );
        };
        let found = layout.field().map(|found| {
            cut_off(image, layout, &found).and_then(|side| up_to_the_rim(image, &found, side)).unwrap_or(found)
        });
        let moved = found.filter(|moved| field.distance(moved) > SETTLED);
        best = Some(layout.clone());
        let Some(moved) = moved else { break };
        field = moved;
    }
    best.ok_or(Trouble::NoBoard)
}

/// The sides and lines that were marked by hand, or the traces right beside them.
fn as_marked(
    image: &RgbImage,
    usual: &Lens,
    [a, b, c, d]: [Pixel; 4],
    lines: &[[Pixel; 2]; 3],
) -> Result<Layout, Trouble> {
    let field = Homography::new([a, b, c, d]).or_else(|| Homography::new([b, a, d, c])).ok_or(Trouble::BadCorners)?;
    let [(_, across), (_, along)] = traced(image, usual, &field);
    let meant = |through: [Pixel; 2], axis: usize, reach: f64| {
        let placed = Trace::assumed(through, BY_HAND * a.distance(c));
        let astray = |trace: &&Trace| {
            let offsets = trace.marks.iter().filter_map(|mark| {
                let at = field.shares(mark.pixel);
                let beside = best_by(placed.marks.iter().map(|own| field.shares(own.pixel)), |own| {
                    -(own[1 - axis] - at[1 - axis]).abs()
                })?;
                Some((beside[axis] - at[axis]).abs())
            });
            crate::statistics::quantile(offsets, 0.8)
        };
        let traces = if axis == 1 { &across } else { &along };
        best_by(traces.iter().filter(|trace| trace.evidence > INK && astray(trace) < reach), |trace| -astray(trace))
            .cloned()
            .unwrap_or(placed)
    };
    let places = lines.map(|[from, to]| field.shares((from + to) * 0.5)[1]);
    if !places.is_sorted() || places[0] <= 0.0 || places[2] >= 1.0 {
        return Err(Trouble::NoLines);
    }
    let sides = std::array::from_fn(|side| {
        meant([side, (side + 1) % 4].map(|corner| field.corners[corner]), 1 - side % 2, MEANT[0])
    });
    Ok(Layout {
        sides,
        lines: lines.iter().map(|&line| meant(line, 1, MEANT[1])).collect(),
        doubtful: None,
        cut_off: None,
        score: 0.0,
    })
}
