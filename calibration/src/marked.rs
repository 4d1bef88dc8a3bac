//! A board that was marked by hand. What shows right beside a mark is measured, and elsewhere the mark holds.

use image::RgbImage;
use sonor_core::{BoardSize, RuledLine};

use crate::homography::Homography;
use crate::layout::Layout;
use crate::statistics::{best_by, quantile};
use crate::strip::Feature;
use crate::trace::{INNER, Trace, traced};
use crate::{Calibration, Lens, Pixel, Trouble};

/// How far from a mark made by hand a trace may be to be meant by it, as shares of the field: for a side and a line.
const MEANT: [f64; 2] = [0.035, 0.018];
/// The evidence from which a trace draws a mark to it. Wood grain has less.
const INK: f64 = 0.55;

/// The sides and lines that were marked by hand, or the traces right beside them. A line that is marked on bare board is
/// in doubt if a clear one has no mark.
pub(crate) fn as_marked(
    image: &RgbImage,
    usual: &Lens,
    [a, b, c, d]: [Pixel; 4],
    lines: &[[Pixel; 2]; 3],
) -> Result<Layout, Trouble> {
    let field = Homography::new([a, b, c, d]).or_else(|| Homography::new([b, a, d, c])).ok_or(Trouble::BadCorners)?;
    let [(_, across), (_, along)] = traced(image, usual, &field);
    let table = BoardSize::TABLE;
    let by_hand = table.hand_sigma() / table.width.hypot(table.length) * a.distance(c);
    let meant = |through: [Pixel; 2], axis: usize, reach: f64| {
        let placed = Trace::assumed(through, by_hand);
        let astray = |trace: &&Trace| {
            let offsets = trace.marks.iter().filter_map(|mark| {
                let at = field.shares(mark.pixel);
                let beside = best_by(placed.marks.iter().map(|own| field.shares(own.pixel)), |own| {
                    -(own[1 - axis] - at[1 - axis]).abs()
                })?;
                Some((beside[axis] - at[axis]).abs())
            });
            quantile(offsets, 0.8)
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
    let lines: Vec<Trace> = lines.iter().map(|&line| meant(line, 1, MEANT[1])).collect();
    let is_passed_over = |ink: &Trace| {
        let is_unmarked = places.iter().all(|place| (place - ink.at).abs() > MEANT[1]);
        ink.feature == Feature::Line && ink.evidence > INK && INNER.contains(&ink.at) && is_unmarked
    };
    let passed_over = across.iter().find(|ink| is_passed_over(ink));
    let on_bare_board = (0..3).filter(|&line| lines[line].is_assumed());
    Ok(Layout {
        doubtful: passed_over.and_then(|ink| best_by(on_bare_board, |&line| -(places[line] - ink.at).abs())),
        sides,
        lines,
        cut_off: None,
        score: 0.0,
    })
}

/// Every line that is plainly drawn across a field, whether it was taken for one of the three or not.
pub fn inked_lines(image: &RgbImage, calibration: &Calibration) -> Vec<RuledLine> {
    let Calibration { camera, size, .. } = calibration;
    let Some(field) = Homography::new(calibration.corners()) else { return Vec::new() };
    let [(_, across), _] = traced(image, &camera.lens, &field);
    let inks = across.iter().filter(|trace| trace.feature == Feature::Line && trace.evidence > INK);
    inks.filter_map(|ink| ink.on_board(camera, size.width)).collect()
}
