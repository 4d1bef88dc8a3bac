//! Pieces of one side: one shape and one paint, measured together.

use crate::colour::Paint;
use crate::fit::{self, Member};
use crate::piece::{Piece, all_but};
use crate::plan::Plan;
use crate::shape::Form;
use crate::silhouette::{Eye, Silhouette};
use crate::view::View;
use crate::{edges, figure};

/// Pieces that agree with their edges less than this fit badly.
const BADLY: f64 = 0.5;
/// Taking in a shadow doesn't raise the agreement by this ratio.
const FAR_BETTER: f64 = 1.4;

/// Groups the indices of `pieces`, best first.
pub(crate) fn group(pieces: &[Piece]) -> Vec<Vec<usize>> {
    let mut families: Vec<Vec<usize>> = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let is_kin = |head: &Piece| {
            head.shape.form == piece.shape.form && head.is_sized_like(piece) && head.paint.resembles(&piece.paint)
        };
        match families.iter_mut().find(|family| is_kin(&pieces[family[0]])) {
            Some(family) => family.push(index),
            None => families.push(vec![index]),
        }
    }
    families
}

/// Fits one shape to the pieces at `family`, and each of them to its place.
pub(crate) fn measure(view: View, pieces: &mut [Piece], family: &[usize]) {
    let mut shape = pieces[family[0]].shape;
    for measure in 0..2 {
        let usual = crate::grid::median(family.iter().map(|&index| pieces[index].shape.measures[measure] as f32));
        shape.measures[measure] = f64::from(usual);
    }
    let members: Vec<Member> = family
        .iter()
        .map(|&index| Member {
            eye: view.eye(),
            centre: pieces[index].centre,
            probes: edges::probe(view, &pieces[index], all_but(pieces, index)),
        })
        .collect();
    let freedom = shape.freedom();
    let fits = fit::fit(&mut shape, freedom, &members);
    for (&index, fit) in family.iter().zip(&fits) {
        pieces[index] = pieces[index].fitted(view.eye(), shape, *fit);
    }
}

/// Measures the family as lower pieces that stand further off, and keeps that if it fits better: a shadow that falls
/// toward the camera passes for more of the side.
pub(crate) fn try_lower(view: View, pieces: &mut [Piece], family: &[usize]) {
    let worth = |pieces: &[Piece]| family.iter().map(|&index| pieces[index].fit.worth).sum::<f64>();
    let (eye, found) = (view.eye(), pieces.to_vec());
    for loss in [0.15, 0.3] {
        let mut lower = found.clone();
        for &index in family {
            let piece = &mut lower[index];
            let shape = piece.shape.adjusted(1, -loss * piece.shape.radius().sqrt());
            let slide = eye.lean(piece.centre) * (piece.shape.height() - shape.height());
            (piece.centre, piece.shape) = (piece.centre + piece.silhouette(eye).axis * slide, shape);
        }
        measure(view, &mut lower, family);
        if worth(&lower) > worth(pieces) {
            pieces.copy_from_slice(&lower);
        }
    }
}

/// Measures a family that fits badly as wider pieces, and keeps that if it fits far better: a brightly lit top passes
/// for a whole piece.
pub(crate) fn try_wider(view: View, pieces: &mut [Piece], family: &[usize]) {
    let agreement =
        |pieces: &[Piece]| family.iter().map(|&index| pieces[index].fit.agreement).sum::<f64>() / family.len() as f64;
    if agreement(pieces) > BADLY {
        return;
    }
    let mut wider = pieces.to_vec();
    for &index in family {
        let piece = &mut wider[index];
        let growth = 0.12 * piece.shape.radius().sqrt();
        piece.centre = piece.centre - piece.silhouette(view.eye()).axis * growth;
        piece.shape = piece.shape.adjusted(0, growth);
    }
    for _ in 0..3 {
        measure(view, &mut wider, family);
    }
    if agreement(&wider) > FAR_BETTER * agreement(pieces) {
        pieces.copy_from_slice(&wider);
    }
}

/// The paint of the pieces at `family`, read from all that shows of them.
pub(crate) fn paint(plan: &Plan, eye: Eye, pieces: &[Piece], family: &[usize]) -> Paint {
    let mut samples = Vec::new();
    for &index in family {
        let own = pieces[index].silhouette(eye);
        let others: Vec<Silhouette> = all_but(pieces, index).map(|other| other.silhouette(eye)).collect();
        let nearer: Vec<Silhouette> =
            others.into_iter().filter(|other| other.depth < own.depth && own.is_near(other, 0.0)).collect();
        if pieces[index].shape.form == Form::Figure {
            samples.extend(figure::base_samples(plan, &own, pieces[index].shape.radius()));
        } else {
            samples.extend(plan.inside(&own, 1.2 * plan.layout().pitch, &nearer));
        }
    }
    let first = pieces[family[0]].paint;
    let mut paint = plan.paint(samples).unwrap_or(first);
    paint.is_camouflage = first.is_camouflage;
    paint
}
