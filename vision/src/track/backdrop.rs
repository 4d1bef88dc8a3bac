//! What the board looked like when it was last read, what it looks like empty, and what has changed since.

use sonor_core::Point;

use super::glance::Glance;
use super::light::Relight;
use crate::colour::{Colour, difference, sum};
use crate::grid::Layout;
use crate::surface::Surface;

/// The share by which a cell that hasn't changed follows the light, each frame.
const DRIFT: f32 = 0.04;
/// A cost as board below this is the bare board, lit or in shadow.
const BARE_COST: f32 = 1.0;
/// The loss of brightness up to which the board counts as lit.
const FAINT_SHADE: f32 = 0.12;
/// Cells across a wrist, which is wider than the head of any pawn: 6 cm on the table.
const WRIST_CELLS: usize = 15;

pub(super) struct Backdrop {
    layout: Layout,
    /// Each cell as it was when the pieces round it were last read.
    pub settled: Vec<Colour>,
    /// Each cell with nothing on it, where it has been seen so.
    empty: Vec<Option<Colour>>,
    /// Whether each cell differs from how it settled.
    pub changed: Vec<bool>,
    /// Whether each cell counts as changed whatever it shows, because the view has.
    doubted: Vec<bool>,
}

/// Changed cells that hang together.
pub(super) struct Patch {
    pub cells: Vec<usize>,
    /// Whether it runs off the thumbnail, as an arm does.
    pub reaches_out: bool,
}

impl Backdrop {
    pub fn new(glance: &Glance) -> Self {
        let layout = glance.colours.layout;
        Self {
            layout,
            settled: glance.colours.values.clone(),
            empty: vec![None; layout.len()],
            changed: vec![true; layout.len()],
            doubted: vec![true; layout.len()],
        }
    }

    pub fn compare(&mut self, glance: &Glance) {
        for (cell, (settled, changed)) in self.settled.iter_mut().zip(&mut self.changed).enumerate() {
            let now = glance.colours.values[cell];
            // A changed cell stays so until it is well back, or noise would make it flicker.
            *changed = self.doubted[cell] || glance.differs(cell, *settled, if *changed { 0.9 } else { 1.2 });
            if !*changed {
                *settled = std::array::from_fn(|channel| settled[channel] + DRIFT * (now[channel] - settled[channel]));
            }
        }
    }

    pub fn settle(&mut self, glance: &Glance, cell: usize) {
        (self.settled[cell], self.changed[cell], self.doubted[cell]) = (glance.colours.values[cell], false, false);
    }

    /// Has every cell read again.
    pub fn doubt(&mut self) {
        self.doubted.fill(true);
    }

    pub fn knows_empty(&self, cell: usize) -> bool {
        self.empty[cell].is_some()
    }

    pub fn learn_empty(&mut self, cell: usize) {
        self.empty[cell] = Some(self.settled[cell]);
    }

    /// Takes in a change of light, so that it is no change of the board.
    pub fn relight(&mut self, light: &Relight) {
        for (cell, (settled, empty)) in self.settled.iter_mut().zip(&mut self.empty).enumerate() {
            let change = light.at(self.layout.point(cell));
            (*settled, *empty) = (sum(*settled, change), empty.map(|empty| sum(empty, change)));
        }
    }

    /// Whether a cell shows exactly what it does with nothing on it.
    pub fn is_empty(&self, glance: &Glance, cell: usize) -> bool {
        self.empty[cell].is_some_and(|empty| !glance.differs(cell, empty, 1.2))
    }

    /// Whether a cell shows the board in full light.
    pub fn is_clear(&self, glance: &Glance, surface: &Surface, cell: usize) -> bool {
        let change =
            difference(sum(glance.colours.values[cell], glance.exposure), surface.colour(self.layout.point(cell)));
        self.is_empty(glance, cell) || (change[0] > -FAINT_SHADE && surface.grain.board_cost(change) < BARE_COST)
    }

    /// Whether a cell shows the board, perhaps in shadow.
    pub fn is_bare(&self, glance: &Glance, surface: &Surface, cell: usize) -> bool {
        let now = glance.colours.values[cell];
        let usual = difference(surface.colour(self.layout.point(cell)), glance.exposure);
        let is_shaded = |lit: Colour| surface.grain.board_cost(difference(now, lit)) < BARE_COST;
        self.is_empty(glance, cell) || is_shaded(usual) || self.empty[cell].is_some_and(is_shaded)
    }

    /// Whether a cell has changed no more than a lamp can change it.
    pub fn has_its_hue(&self, glance: &Glance, cell: usize) -> bool {
        let change = difference(glance.colours.values[cell], self.settled[cell]);
        change[0].abs() < 0.35 && change[1].abs() < 0.1 && change[2].abs() < 0.16
    }

    /// Whether something as wide as a wrist has come in over the thumbnail's border.
    pub fn has_arm(&self, glance: &Glance) -> bool {
        let Layout { columns, rows, .. } = self.layout;
        let sides =
            [(0, 1, columns), ((rows - 1) * columns, 1, columns), (0, columns, rows), (columns - 1, columns, rows)];
        sides.into_iter().any(|(first, step, count)| {
            let cells = (0..count).map(|index| first + index * step);
            let covered: Vec<bool> = cells
                .map(|cell| self.changed[cell] && !self.is_empty(glance, cell) && !self.has_its_hue(glance, cell))
                .collect();
            covered.windows(WRIST_CELLS).any(|run| run.iter().filter(|&&covered| !covered).count() <= 2)
        })
    }

    /// The patches of changed cells that `admits` lets in.
    pub fn patches(&self, admits: impl Fn(usize) -> bool) -> Vec<Patch> {
        let Layout { columns, rows, .. } = self.layout;
        let mut open: Vec<bool> = (0..self.changed.len()).map(|cell| self.changed[cell] && admits(cell)).collect();
        let mut patches = Vec::new();
        for first in 0..open.len() {
            if !std::mem::take(&mut open[first]) {
                continue;
            }
            let mut cells = vec![first];
            let mut next = 0;
            while let Some(&cell) = cells.get(next) {
                cells.extend(self.layout.around(cell, 1).filter(|&near| std::mem::take(&mut open[near])));
                next += 1;
            }
            let is_outermost =
                |&cell: &usize| cell < columns || cell >= (rows - 1) * columns || (cell + 1) % columns < 2;
            patches.push(Patch { reaches_out: cells.iter().any(is_outermost), cells });
        }
        patches
    }
}

/// The box round some cells.
pub(super) fn bounds(layout: Layout, cells: impl IntoIterator<Item = usize>) -> Option<(Point, Point)> {
    cells.into_iter().map(|cell| (layout.point(cell), layout.point(cell))).reduce(crate::grid::union)
}
