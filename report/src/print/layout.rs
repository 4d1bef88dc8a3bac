use std::ops::Range;

use sonor_core::{BoardSize, Point};

use super::Paper;

/// Home printers leave up to 6 mm of each edge blank, and some a little more at the foot.
pub const PRINTER_MARGIN: f64 = 0.8;
/// The strip above and left of a sheet's part that holds its label and the line to cut along.
pub const LABEL: f64 = 0.6;
/// The strip that the next sheet is glued onto.
pub const FLAP: f64 = 1.0;
/// Blank paper round a drawn border, so that the camera can tell it from the paper's edge.
const SURROUND: f64 = 1.5;
/// By how much a board may differ from a sheet and still be printed as that whole sheet. 30 × 42 is A3 but for 3 mm.
const NEARLY: f64 = 0.5;

/// How a field is shared out among sheets.
pub struct Layout {
    /// The field as it comes out.
    pub field: BoardSize,
    /// A sheet's width and height.
    pub page: Point,
    /// Whether the field is one whole sheet, bounded by the paper's own edge.
    pub is_whole_sheet: bool,
    /// Sheets across and down.
    pub grid: (usize, usize),
    /// The size of each sheet's part.
    pub part: Point,
}

impl Layout {
    pub fn new(field: BoardSize, paper: Paper) -> Self {
        let page = paper.size();
        if (field.width - page.x).abs().max((field.length - page.y).abs()) <= NEARLY {
            return Self {
                field: BoardSize { width: page.x, length: page.y },
                page,
                is_whole_sheet: true,
                grid: (1, 1),
                part: page,
            };
        }
        let (upright, sideways) = (Self::tiled(field, page), Self::tiled(field, Point::new(page.y, page.x)));
        if sideways.count() < upright.count() { sideways } else { upright }
    }

    fn tiled(field: BoardSize, page: Point) -> Self {
        let whole = Point::new(field.width + 2.0 * SURROUND, field.length + 2.0 * SURROUND);
        let needed = |whole: f64, page: f64| (whole / (page - 2.0 * PRINTER_MARGIN - LABEL - FLAP)).ceil();
        let (across, down) = (needed(whole.x, page.x), needed(whole.y, page.y));
        let part = Point::new(whole.x / across, whole.y / down);
        Self { field, page, is_whole_sheet: false, grid: (across as usize, down as usize), part }
    }

    pub fn count(&self) -> usize {
        self.grid.0 * self.grid.1
    }

    /// Each sheet's column and row.
    pub fn sheets(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.count()).map(|index| (index % self.grid.0, index / self.grid.0))
    }

    /// Whether two rows of sheets meet within these distances from the fugitives' edge.
    pub fn has_seam(&self, within: Range<f64>) -> bool {
        (1..self.grid.1).any(|row| within.contains(&(row as f64 * self.part.y - SURROUND)))
    }

    /// The top left and bottom right corners of a sheet's part, on its page.
    pub fn trim(&self) -> [Point; 2] {
        let strips = if self.is_whole_sheet { 0.0 } else { LABEL - FLAP };
        let corner = (self.page - self.part + Point::new(strips, strips)) * 0.5;
        [corner, corner + self.part]
    }

    /// Where the field's origin lies on a sheet's page, or would if the page reached so far.
    pub fn origin(&self, (column, row): (usize, usize)) -> Point {
        let surround = if self.is_whole_sheet { 0.0 } else { SURROUND };
        self.trim()[0] + Point::new(surround - column as f64 * self.part.x, surround - row as f64 * self.part.y)
    }
}
