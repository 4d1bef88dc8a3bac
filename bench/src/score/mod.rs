//! How far what was measured or said lies from the truth.

mod calls;
mod disputes;
mod stills;

use sonor_core::{Field, Point, Verdict};
use sonor_sim::Still;

pub use calls::CallScore;
pub use disputes::DisputeScore;
pub use stills::StillScore;

/// What was made of a photograph.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The field's corners in the picture, clockwise from its origin.
    pub corners: [[f64; 2]; 4],
    /// The field at the size that it was taken to have, and its lines.
    pub field: Field,
    /// The pieces and their gaps.
    pub verdict: Verdict,
    /// Whether the players were warned of anything.
    pub warned: bool,
}

impl Reading {
    /// Whether every corner is within this `share` of the board's diagonal of the true one.
    fn has_corners_of(&self, still: &Still, share: f64) -> bool {
        let truly = still.corners.map(Point::from);
        let reach = share * truly[0].distance(truly[2]);
        truly.into_iter().zip(self.corners).all(|(truly, read)| truly.distance(read.into()) <= reach)
    }
}

/// The value that the share `q` of `values` doesn't exceed. Not a number if there are none.
pub fn quantile(values: &[f64], q: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get(((q * values.len() as f64).ceil() as usize).saturating_sub(1)).copied().unwrap_or(f64::NAN)
}

/// True things paired with reported ones, and what is left over of each.
struct Pairing<'a, T, R> {
    pairs: Vec<(&'a T, &'a R)>,
    missed: Vec<&'a T>,
    invented: Vec<&'a R>,
}

/// Pairs one to one, nearest first. `distance` is `None` for things that can't be the same.
fn pair<'a, T, R>(truths: &'a [T], reports: &'a [R], distance: impl Fn(&T, &R) -> Option<f64>) -> Pairing<'a, T, R> {
    let mut near = Vec::new();
    for (i, truth) in truths.iter().enumerate() {
        near.extend(reports.iter().enumerate().filter_map(|(j, report)| Some((distance(truth, report)?, i, j))));
    }
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut missed: Vec<_> = truths.iter().map(Some).collect();
    let mut invented: Vec<_> = reports.iter().map(Some).collect();
    let mut pairs = Vec::new();
    for (_, i, j) in near {
        if let Some(both) = missed[i].zip(invented[j]) {
            pairs.push(both);
            (missed[i], invented[j]) = (None, None);
        }
    }
    Pairing {
        pairs,
        missed: missed.into_iter().flatten().collect(),
        invented: invented.into_iter().flatten().collect(),
    }
}
