//! Tries the fields that the finder suggests, and others near them, until one is plainly a board.

use image::RgbImage;
use image::imageops::crop_imm;
use rayon::prelude::*;

use crate::advice::{diagnose, view_of};
use crate::choose::{SETTLED, lay_out};
use crate::finder::Thumbnail;
use crate::homography::Homography;
use crate::layout::Layout;
use crate::statistics::best_by;
use crate::{BoardSpec, Lens, Lines, Pixel, Trouble};

/// A picture with a shorter side, in pixels, can't show a board.
pub(crate) const SMALLEST_PICTURE: u32 = 48;
/// What the finder's belief in a board and the share of its sides and lines that shows add up to at least, of 2.
/// Things in a row, or a few tiles of a floor, seldom reach 1.5, and the poorest boards have 1.6.
const CONVINCING: f64 = 1.53;
/// The share that convinces alone, since the finder can be unsure of a bare sheet.
const WHOLE: f64 = 0.8;
/// The mean score of the sides and lines of a board that needs no second search.
const PLAIN: f64 = 0.9;
/// That of a board whose other sides and lines are plain.
const ALL_BUT_A_SIDE: f64 = 0.83;
/// The share that shows differs by less between two readings of one board.
const LESS_SHOWN: f64 = 0.04;
/// No board is narrower for its length, unless it is said to be, and then than this share of that. A row of tiles is.
const NARROWEST: (f64, f64) = (0.3, 0.7);
/// What an end zone adds to a field that stops at its line: 0.11 beyond line III, and 0.27 before line I.
const FURTHER: f64 = 0.18;
/// What a field lacks that stops at line II: 0.75 or 1.3.
const OTHER_HALF: f64 = 1.1;

/// A layout, and the figure that its sides enclose.
#[derive(Clone)]
struct Board {
    layout: Layout,
    field: Homography,
}

impl Board {
    fn is_plain(&self) -> bool {
        self.layout.merit() > PLAIN
    }

    fn is_whole(&self) -> bool {
        self.is_plain() && self.layout.doubtful.is_none() && self.layout.unseen().eq(self.layout.cut_off)
    }

    fn is_beyond_doubt(&self) -> bool {
        self.is_whole() && self.layout.faint().count() == 0
    }
}

/// The best board, and the middle of another.
type Boards = (Layout, Option<Pixel>);

/// Searches a screenshot's photograph alone, since its bars have edges too. A sheet that lies square on a table of one
/// colour also looks like a screenshot.
pub(crate) fn search_within(
    image: &RgbImage,
    spec: &BoardSpec,
    usual: &Lens,
    [low, high]: [Pixel; 2],
) -> Result<Boards, Trouble> {
    let (width, height) = ((high.x - low.x) as u32 + 1, (high.y - low.y) as u32 + 1);
    if (width, height) == image.dimensions() || width.min(height) < SMALLEST_PICTURE {
        return search(image, spec, usual);
    }
    let photograph = crop_imm(image, low.x as u32, low.y as u32, width, height).to_image();
    let within = search(&photograph, spec, &Lens { centre: usual.centre - low, ..*usual })
        .map(|(layout, second)| (layout.shifted(low), second.map(|middle| middle + low)));
    match within {
        Ok(boards) if boards.0.merit() > PLAIN => Ok(boards),
        _ => search(image, spec, usual).or_else(|trouble| within.map_err(|_| trouble)),
    }
}

/// Where no board is plain, what looked most like one is searched from closer, and where doubt remains, further out.
fn search(image: &RgbImage, spec: &BoardSpec, usual: &Lens) -> Result<Boards, Trouble> {
    let whole = [Pixel::default(), Pixel::new(f64::from(image.width() - 1), f64::from(image.height() - 1))];
    let within = |part| Search { image, spec, usual, thumbnail: Thumbnail::new(image, part) };
    let (wide, mut haul) = (within(whole), Haul::default());
    let fields = wide.thumbnail.fields();
    wide.try_each(&fields, &mut haul);
    if let Some(likeliest) = fields.first() {
        if !haul.boards.iter().any(Board::is_plain) {
            let close = within(surroundings(likeliest, whole));
            close.try_each(&close.thumbnail.fields(), &mut haul);
        }
        let may_be_ruled = spec.lines != Lines::None && !matches!(haul.failure, Some((Trouble::NoBoard, _)));
        let may_be_half = haul.boards.is_empty() && matches!(haul.failure, Some((Trouble::NoLines, _)));
        for by in [FURTHER].into_iter().chain(may_be_half.then_some(OTHER_HALF)) {
            if may_be_ruled && !haul.boards.iter().any(Board::is_beyond_doubt) {
                let fields = haul.longer_fields(likeliest, by).into_par_iter();
                let boards = fields.flat_map_iter(|field| wide.boards_at(field).unwrap_or_default());
                let longer: Vec<Board> = boards.filter(|board| board.is_beyond_doubt() && haul.lacks(board)).collect();
                haul.boards.extend(longer);
            }
        }
    }
    let Haul { boards, failure } = haul;
    let best = best_by(&boards, |board| board.layout.merit())
        .ok_or_else(|| diagnose(image, failure.map(|(trouble, rough)| (trouble, view_of(&rough, usual)))))?;
    let is_elsewhere = |middle: &Pixel| best.field.shares(*middle).iter().any(|share| !(0.0..1.0).contains(share));
    Ok((best.layout.clone(), boards.iter().map(|other| other.field.pixel([0.5; 2])).find(is_elsewhere)))
}

/// The boards found so far, and why a field was none.
#[derive(Default)]
struct Haul {
    boards: Vec<Board>,
    failure: Option<(Trouble, Homography)>,
}

impl Haul {
    /// Whether a `longer` board is worth having. Reading the same field until it leaves no doubt would only lose the
    /// warning, unless that mends a faint side. One that takes in a margin shows less, since its lines stop short.
    fn lacks(&self, longer: &Board) -> bool {
        self.boards.iter().all(|known| {
            (known.field.distance(&longer.field) > SETTLED || known.layout.faint().count() > 0)
                && longer.layout.shown() > known.layout.shown() - LESS_SHOWN
        })
    }

    /// Fields that go on past a side `by` this share. The finder can take a line for the end of its `rough` one, but a
    /// board that is otherwise whole can only be wrong in a faint side.
    fn longer_fields(&self, rough: &Homography, by: f64) -> Vec<Homography> {
        match best_by(&self.boards, |board| board.layout.merit()).filter(|board| board.is_whole()) {
            Some(board) => board.layout.faint().filter_map(|side| pushed_out(&board.field, side, by)).collect(),
            None => (0..4).filter_map(|side| pushed_out(rough, side, by)).collect(),
        }
    }
}

/// The search of a picture, or of a part of it.
struct Search<'a> {
    image: &'a RgbImage,
    spec: &'a BoardSpec,
    usual: &'a Lens,
    thumbnail: Thumbnail,
}

impl Search<'_> {
    fn try_each(&self, fields: &[Homography], haul: &mut Haul) {
        for &rough in fields {
            let runs_out = (0..4).any(|side| rough.ends_out(self.image, side) > 0);
            match self.boards_at(rough) {
                Ok(boards) => haul.boards.extend(boards),
                Err(trouble @ Trouble::LineElsewhere(_)) => haul.failure = Some((trouble, rough)),
                Err(Trouble::NoLines) if runs_out => haul.failure = haul.failure.or(Some((Trouble::PartlyOut, rough))),
                Err(trouble) => haul.failure = haul.failure.or(Some((trouble, rough))),
            }
        }
    }

    /// The board that a rough field is of, after those that end where its sides stop.
    fn boards_at(&self, rough: Homography) -> Result<Vec<Board>, Trouble> {
        let board = self.board_at(rough)?;
        let smaller = board.layout.where_sides_stop(&board.field).filter_map(|smaller| self.board_at(smaller).ok());
        Ok(smaller.chain([board.clone()]).collect())
    }

    /// The board that a rough field is of, if enough of it shows.
    fn board_at(&self, rough: Homography) -> Result<Board, Trouble> {
        let layout = lay_out(self.image, self.spec, self.usual, rough)?;
        let narrowest = NARROWEST.0.min(NARROWEST.1 * self.spec.size.width / self.spec.size.length);
        let field = layout.field().filter(|field| field.ratio(self.usual) > narrowest).ok_or(Trouble::NoBoard)?;
        let layout = Layout { cut_off: layout.side_beyond(self.image, &field), ..layout };
        let is_ruled = !layout.lines.is_empty();
        let is_convincing = layout.shown() > WHOLE || self.thumbnail.belief_in(&field) + layout.shown() > CONVINCING;
        match (layout.unseen().count(), layout.cut_off) {
            // Without lines, three sides could be the gap between any things.
            (1, None) if !is_ruled => Err(Trouble::Covered),
            (1, Some(_)) if is_ruled && is_convincing && layout.merit() > ALL_BUT_A_SIDE => Ok(Board { layout, field }),
            (1 | 2, Some(_)) => Err(Trouble::PartlyOut),
            _ if layout.is_cut_aslant(&field, self.usual) => Err(Trouble::Covered),
            (0 | 1, _) if is_convincing => Ok(Board { layout, field }),
            (1 | 2, _) if is_ruled => Err(Trouble::Covered),
            _ => Err(Trouble::NoBoard),
        }
    }
}

fn pushed_out(field: &Homography, side: usize, by: f64) -> Option<Homography> {
    let field = field.turned(side);
    Homography::new([field.pixel([0.0, -by]), field.pixel([1.0, -by]), field.corners[2], field.corners[3]])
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
