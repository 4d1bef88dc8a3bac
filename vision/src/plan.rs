//! The picture flattened onto the board, where pieces are searched for.

use sonor_calibration::Pixel;
use sonor_core::Point;

use crate::colour::{self, Colour, Grain, Paint};
use crate::grid::{Grid, Layout};
use crate::silhouette::Silhouette;
use crate::view::View;

pub(crate) struct Plan {
    pub colours: Grid<Colour>,
    /// How each sample differs from the bare board.
    pub changes: Vec<Colour>,
    /// What each sample costs as board, lit or shaded.
    pub board_costs: Vec<f32>,
    /// Each edge as a vector shorter than 1, at twice the angle of its normal so that its sign doesn't matter.
    pub edges: Grid<[f32; 2]>,
    grain: Grain,
}

/// The contrast at which an edge counts half, in the grain's standard deviations across two samples.
const HALF_CONTRAST: f32 = 3.0;
/// Hues closer than this many squared standard deviations of the grain can't tell a piece from the board.
const SAME_HUE: f32 = 9.0;
/// Samples between places that are projected exactly. Between them the projection is straight to a hundredth of a pixel.
const EXACT_EVERY: usize = 4;

impl Plan {
    pub fn new(view: View, bounds: (Point, Point), pitch: f64) -> Self {
        let layout = Layout::covering(bounds, pitch);
        let (mut values, mut changes) = (Vec::with_capacity(layout.len()), Vec::with_capacity(layout.len()));
        for row in 0..layout.rows {
            let exact = |column: usize| {
                let point = layout.origin + Point::new(column as f64, row as f64) * pitch;
                (view.camera.project(point, 0.0), view.surface.colour(point))
            };
            let (mut from, mut bare) = exact(0);
            for start in (0..layout.columns).step_by(EXACT_EVERY) {
                let (to, next_bare) = exact(start + EXACT_EVERY);
                for step in 0..EXACT_EVERY.min(layout.columns - start) {
                    let share = step as f64 / EXACT_EVERY as f64;
                    let pixel = Pixel::new(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
                    let colour = colour::from_rgb(colour::sample(view.image, pixel));
                    values.push(colour);
                    changes.push(colour::difference(colour, bare));
                }
                (from, bare) = (to, next_bare);
            }
        }
        let colours = Grid { layout, values };
        let board_costs = changes.iter().map(|&change| view.surface.grain.board_cost(change)).collect();
        let edges = edges(&colours, view.surface.grain.spread());
        Self { colours, changes, board_costs, edges, grain: view.surface.grain }
    }

    pub fn layout(&self) -> Layout {
        self.colours.layout
    }

    /// For the samples in a box, how likely each is to show `paint`.
    pub fn likeness(&self, paint: &Paint, (low, high): (Point, Point)) -> Grid<[f32; 1]> {
        let whole = self.layout();
        let (first, last) = (whole.index(low), whole.index(high));
        let (left, top) = (first % whole.columns, first / whole.columns);
        let (left, top) = (left.min(whole.columns - 2), top.min(whole.rows - 2));
        let (columns, rows) = ((last % whole.columns + 1 - left).max(2), (last / whole.columns + 1 - top).max(2));
        let layout = Layout { origin: whole.point(top * whole.columns + left), pitch: whole.pitch, columns, rows };
        let mut values = Vec::with_capacity(layout.len());
        for start in (top..top + rows).map(|row| row * whole.columns + left) {
            let samples = self.colours.values[start..start + columns].iter().zip(&self.board_costs[start..]);
            values.extend(samples.map(|(&colour, &cost)| [paint.likeness(colour, cost)]));
        }
        Grid { layout, values }
    }

    /// The paint that the samples at `indices` show.
    pub fn paint(&self, indices: impl IntoIterator<Item = usize>) -> Option<Paint> {
        let indices: Vec<usize> = indices.into_iter().collect();
        let colours: Vec<Colour> = indices.iter().map(|&index| self.colours.values[index]).collect();
        let &middle = indices.get(indices.len() / 2)?;
        Some(Paint::of(&colours, colour::difference(self.colours.values[middle], self.changes[middle])))
    }

    /// How clear an edge with this normal is at a place, from 0 to 1.
    #[inline]
    pub fn edge(&self, at: Point, Point { x, y }: Point) -> f64 {
        let [straight, slanted] = self.edges.at(at).map(f64::from);
        (straight * (x * x - y * y) + slanted * 2.0 * x * y).max(0.0)
    }

    /// How much the colour differs between two places, from 0 to 1. Across a drawn line it doesn't.
    #[inline]
    pub fn step(&self, from: Point, to: Point) -> f64 {
        let contrast = self.grain.surprise(colour::difference(self.colours.at(from), self.colours.at(to))).sqrt();
        f64::from(contrast / (contrast + HALF_CONTRAST))
    }

    /// Whether `paint` is the board's own colour at a place.
    pub fn camouflages(&self, paint: &Paint, at: Point) -> bool {
        let index = self.layout().index(at);
        let bare = colour::difference(self.colours.values[index], self.changes[index]);
        let [brightness, red, yellow] = colour::difference(paint.colour, bare);
        brightness.abs() < 0.2 && self.grain.surprise([0.0, red, yellow]) < SAME_HUE
    }

    /// The samples that lie more than `inset` inside a silhouette and that no other covers.
    pub fn inside<'a>(
        &self,
        silhouette: &'a Silhouette,
        inset: f64,
        others: &'a [Silhouette],
    ) -> impl Iterator<Item = usize> + use<'a> {
        let layout = self.layout();
        layout.within(silhouette.bounds(0.0)).step_by(3).filter(move |&index| {
            let point = layout.point(index);
            silhouette.holds(point, -inset) && !others.iter().any(|other| other.holds(point, 0.0))
        })
    }
}

fn edges(colours: &Grid<Colour>, spread: Colour) -> Grid<[f32; 2]> {
    let Layout { columns, rows, .. } = colours.layout;
    let scale = spread.map(|spread| 0.25 / (spread * HALF_CONTRAST));
    let mut values = vec![[0.0; 2]; colours.values.len()];
    for row in 1..rows - 1 {
        let [above, level, below] = [row - 1, row, row + 1].map(|row| &colours.values[row * columns..][..columns]);
        for (x, edge) in values[row * columns..][..columns - 1].iter_mut().enumerate().skip(1) {
            let (mut straight, mut slanted) = (0.0, 0.0);
            for c in 0..3 {
                let (falling, rising) = (below[x + 1][c] - above[x - 1][c], above[x + 1][c] - below[x - 1][c]);
                let dx = (falling + rising + 2.0 * (level[x + 1][c] - level[x - 1][c])) * scale[c];
                let dy = (falling - rising + 2.0 * (below[x][c] - above[x][c])) * scale[c];
                straight += dx * dx - dy * dy;
                slanted += 2.0 * dx * dy;
            }
            let contrast = (straight * straight + slanted * slanted).sqrt().sqrt();
            let shrink = 1.0 / (contrast * (1.0 + contrast) + 1e-9);
            *edge = [straight * shrink, slanted * shrink];
        }
    }
    Grid { layout: colours.layout, values }
}
