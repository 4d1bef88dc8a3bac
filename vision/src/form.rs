//! Whether squat pieces are discs or domes. It matters because a dome's outline hides its foot.

use crate::family;
use crate::piece::Piece;
use crate::plan::View;
use crate::shape::{Form, Shape};

/// The share of a family's verdict that rests on its own pieces. The rest is the whole set's, which is usually of one make.
const OWN_SAY: f64 = 0.3;
/// A dome is free to bulge, so it fits a disc this much better than it deserves to.
const DOME_HANDICAP: f64 = 0.005;

/// Turns into domes those families of discs that fit better so.
pub(crate) fn settle(view: View, pieces: &mut [Piece], families: &[Vec<usize>]) {
    let squat: Vec<&Vec<usize>> = families.iter().filter(|family| pieces[family[0]].shape.form == Form::Disc).collect();
    let mut domes = pieces.to_vec();
    for family in &squat {
        for &index in *family {
            domes[index] = as_dome(view, &pieces[index]);
        }
        family::measure(view, &mut domes, family);
        family::measure(view, &mut domes, family);
    }
    let preference = |indices: &[usize]| {
        let gains = indices.iter().map(|&index| {
            let (disc, dome) = (pieces[index].fit, domes[index].fit);
            (dome.agreement - disc.agreement - 0.5 * disc.brim - DOME_HANDICAP) * pieces[index].shape.radius()
        });
        gains.sum::<f64>() / indices.iter().map(|&index| pieces[index].shape.radius()).sum::<f64>()
    };
    let whole_set = preference(&squat.iter().flat_map(|family| family.iter().copied()).collect::<Vec<_>>());
    let verdicts: Vec<f64> =
        squat.iter().map(|family| OWN_SAY * preference(family) + (1.0 - OWN_SAY) * whole_set).collect();
    for (family, verdict) in squat.into_iter().zip(verdicts) {
        for &index in family.iter().filter(|_| verdict > 0.0) {
            pieces[index] = domes[index];
        }
    }
}

/// A dome of the usual height whose outline has the same middle as `disc`'s.
fn as_dome(view: View, disc: &Piece) -> Piece {
    let eye = view.eye();
    let mut shape = Shape::new(Form::Dome, disc.shape.radius(), 0.0);
    shape = shape.adjusted(1, shape.prior(1).0);
    let slide = eye.lean(disc.centre) * (0.5 * disc.shape.height() - 0.35 * shape.height());
    Piece { centre: disc.centre + disc.silhouette(eye).axis * slide, shape, ..*disc }
}
