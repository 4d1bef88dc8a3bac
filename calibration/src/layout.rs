//! The traces that are taken for a field's sides and its lines, and how well they serve.

use image::RgbImage;

use crate::homography::{Homography, Shares};
use crate::statistics::best_by;
use crate::trace::{FAINT, Trace};
use crate::{Lens, Pixel};

/// The evidence that a line or a side needs at least.
pub(crate) const LEAST_LINE: f64 = 0.14;
/// No end is cut so far off square, as a share of the field's length: 3 cm on the table.
const ASLANT: f64 = 0.07;
/// A side that shows no nearer than this share of its length to a corner stops short of it.
const SHORT: f64 = 0.12;

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// Clockwise from the fugitives' edge. A side that wasn't seen has no evidence.
    pub sides: [Trace; 4],
    /// I, II and III, or none.
    pub lines: Vec<Trace>,
    /// The index of a line that is faint, or that another could be.
    pub doubtful: Option<usize>,
    /// A side that lies somewhere beyond the picture. Its trace is where the picture ends.
    pub cut_off: Option<usize>,
    /// In units of one clear trace.
    pub score: f64,
}

/// The middles of a trace's first third and of its last.
fn ends(trace: &Trace) -> [Pixel; 2] {
    let third = trace.marks.len().div_ceil(3);
    [&trace.marks[..third], &trace.marks[trace.marks.len() - third..]]
        .map(|marks| marks.iter().fold(Pixel::default(), |sum, mark| sum + mark.pixel) * (third as f64).recip())
}

impl Layout {
    /// The same in a picture that begins so much further left and up.
    pub fn shifted(mut self, by: Pixel) -> Self {
        for mark in self.sides.iter_mut().chain(&mut self.lines).flat_map(|trace| &mut trace.marks) {
            mark.pixel = mark.pixel + by;
        }
        self
    }

    /// The figure that its sides enclose.
    pub fn field(&self) -> Option<Homography> {
        Homography::within(self.sides.each_ref().map(ends))
    }

    /// For each side that a neighbour stops short of, the figure that ends there instead. Such a side may be the edge of
    /// a patch of sun, or of something that the board lies on.
    pub fn where_sides_stop(&self, field: &Homography) -> impl Iterator<Item = Homography> {
        let short_end = |side: usize, [near, far]: [usize; 2]| {
            let [corner, far] = [near, far].map(|corner| field.corners[corner]);
            let end = best_by(self.sides[side].marks.iter().map(|mark| mark.pixel), |pixel| -pixel.distance(corner))?;
            (end.distance(corner) > SHORT * corner.distance(far)).then_some(end)
        };
        (0..4).filter_map(move |side| {
            let [from, to, after, before] = [0, 1, 2, 3].map(|on| (side + on) % 4);
            let mut corners = field.corners;
            corners[from] = short_end(before, [from, before]).unwrap_or(corners[from]);
            corners[to] = short_end(to, [to, after]).unwrap_or(corners[to]);
            Homography::new(corners).filter(|_| corners != field.corners)
        })
    }

    /// Whether an end is the edge of something that lies over the board: all the lines slant against it, and the less
    /// the nearer they are to the other end. Lines can be drawn so, but then an end along them makes a worse rectangle.
    pub fn is_cut_aslant(&self, field: &Homography, lens: &Lens) -> bool {
        let slants: Vec<(f64, f64)> = self
            .lines
            .iter()
            .map(|line| {
                let [[x, y], [u, v]] = ends(line).map(|end| field.shares(end));
                (y.midpoint(v), (v - y) / (u - x))
            })
            .collect();
        [0.0, 1.0].into_iter().any(|other_end: f64| {
            let reach = |at: f64| (at - other_end).abs();
            let slant = slants.iter().map(|(at, slant)| reach(*at) * slant).sum::<f64>()
                / slants.iter().map(|(at, _)| reach(*at).powi(2)).sum::<f64>();
            let is_shared = slants.iter().all(|(at, own)| (own - slant * reach(*at)).abs() < 0.15 * slant.abs());
            let corner = |[u, v]: Shares| field.pixel([u, v + slant * reach(v) * (u - 0.5)]);
            let squared = Homography::new([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(corner));
            slant.abs() > ASLANT && is_shared && squared.is_some_and(|squared| squared.skew(lens) < field.skew(lens))
        })
    }

    /// From 0 to 1, how much shows of its sides and lines, but for a side that is cut off.
    pub fn shown(&self) -> f64 {
        let traces = self.sides.iter().chain(&self.lines).enumerate().filter(|&(index, _)| Some(index) != self.cut_off);
        traces.clone().map(|(_, trace)| trace.evidence).sum::<f64>() / traces.count() as f64
    }

    /// The mean score of its sides and lines.
    pub fn merit(&self) -> f64 {
        self.score / (4 + self.lines.len()) as f64
    }

    /// A side that wasn't seen, and would be at the picture's rim or beyond.
    pub fn side_beyond(&self, image: &RgbImage, field: &Homography) -> Option<usize> {
        self.unseen().find(|&side| field.ends_out(image, side) > 0)
    }

    /// The sides that were seen, but so faintly that they may be the edge of a patch of sun.
    pub fn faint(&self) -> impl Iterator<Item = usize> {
        (0..4).filter(|&side| (LEAST_LINE..FAINT).contains(&self.sides[side].evidence))
    }

    /// The sides that weren't seen.
    pub fn unseen(&self) -> impl Iterator<Item = usize> {
        (0..4).filter(|&side| self.sides[side].evidence < LEAST_LINE)
    }
}
