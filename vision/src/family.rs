//! Pieces of one side: one shape and one paint, measured together.

use sonor_core::{BoardSize, Point};

use crate::colour::Paint;
use crate::edges;
use crate::fit::{self, Member};
use crate::grid::{Layout, widened};
use crate::piece::{Piece, all_but};
use crate::plan::{Plan, View};
use crate::search::Search;
use crate::shape::Form;
use crate::silhouette::{Eye, Silhouette};
use crate::{figure, solid};

/// The least quality, as a share of the family's best, at which an outline of its shape and paint is one more of them.
const KIN_QUALITY: f64 = 0.6;
/// The least share of such an outline that must be in view.
const KIN_VISIBLE: f64 = 0.3;
/// The least loss of brightness in a shadow that changes a piece's paint.
const SHADED: f32 = 0.25;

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

/// The paint of the pieces at `family`, read from all that shows of them.
pub(crate) fn paint(plan: &Plan, eye: Eye, pieces: &[Piece], family: &[usize]) -> Paint {
    let mut samples = Vec::new();
    for &index in family {
        let own = pieces[index].silhouette(eye);
        let others: Vec<Silhouette> = all_but(pieces, index).map(|other| other.silhouette(eye)).collect();
        let nearer: Vec<Silhouette> =
            others.into_iter().filter(|other| other.depth < own.depth && own.is_near(other, 0.0)).collect();
        if pieces[index].shape.form == Form::Figure {
            samples.extend(figure::base(plan, &own, pieces[index].shape.radius()));
        } else {
            samples.extend(plan.inside(&own, 1.2 * plan.layout().pitch, &nearer));
        }
    }
    plan.paint(samples).unwrap_or(pieces[family[0]].paint)
}

/// Further pieces like `model` within `bounds`, which `placed` don't account for.
pub(crate) fn more_like(
    view: View,
    plan: &Plan,
    size: BoardSize,
    model: &Piece,
    placed: &[Piece],
    bounds: (Point, Point),
) -> Vec<Piece> {
    let (eye, radius) = (view.eye(), model.shape.radius());
    let silhouettes = |pieces: &[Piece]| pieces.iter().map(|piece| piece.silhouette(eye)).collect::<Vec<_>>();
    let layout = plan.layout();
    let whole = (layout.origin, layout.point(layout.len() - 1));
    let search = Search::new(plan, eye, &model.paint, whole, silhouettes(placed));
    let places = Layout::covering(bounds, 0.2 * radius);
    let mut starts: Vec<Piece> = (0..places.len())
        .map(|index| Piece { centre: places.point(index), ..*model })
        .filter(|guess| size.beyond(guess.centre) < radius && search.is_painted(guess.centre, &guess.shape))
        .filter(|guess| !placed.iter().any(|piece| piece.collides(guess)))
        .map(|guess| Piece { support: search.support(guess.centre, &guess.shape), ..guess })
        .filter(|guess| guess.support.quality() > 0.3 && guess.support.visible_share() > 0.8 * KIN_VISIBLE)
        .collect();
    starts.sort_by(|a, b| b.support.evidence().total_cmp(&a.support.evidence()));
    let mut all = placed.to_vec();
    let mut tried: Vec<Point> = Vec::new();
    for mut guess in starts {
        if tried.iter().any(|at| at.distance(guess.centre) < 0.6 * radius)
            || all.iter().any(|piece| piece.collides(&guess))
        {
            continue;
        }
        tried.push(guess.centre);
        let search = Search::around(plan, eye, &guess, &all);
        search.climb(&mut guess, 0);
        let is_ring = || solid::is_drawn_ring(plan, &view.surface.grain, eye, &guess);
        if is_kin(&search, &guess, model) && !is_ring() && !all.iter().any(|piece| piece.collides(&guess)) {
            all.push(guess);
        }
    }
    all.split_off(placed.len())
}

/// Further pawns like `model` that stand in the shadow of one of `placed`, where their paint is another.
pub(crate) fn in_shadow(view: View, plan: &Plan, size: BoardSize, model: &Piece, placed: &[Piece]) -> Vec<Piece> {
    let (eye, radius) = (view.eye(), model.shape.radius());
    let mut all = placed.to_vec();
    for caster in
        placed.iter().filter(|piece| piece.is_tall() && model.is_tall() && piece.shape.radius() > 1.2 * radius)
    {
        let silhouettes: Vec<Silhouette> = all.iter().map(|piece| piece.silhouette(eye)).collect();
        let places = Layout::covering(widened((caster.centre, caster.centre), caster.shape.height()), 0.35 * radius);
        let guesses = (0..places.len()).filter_map(|index| {
            let mut guess = Piece { centre: places.point(index), ..*model };
            let is_dark = || plan.changes[plan.layout().index(guess.centre)][0] < -SHADED;
            if size.beyond(guess.centre) > 0.0 || !is_dark() || all.iter().any(|piece| piece.collides(&guess)) {
                return None;
            }
            guess.paint = plan.paint(plan.inside(&guess.silhouette(eye), 0.1 * radius, &silhouettes))?;
            guess.support = Search::around(plan, eye, &guess, &all).support(guess.centre, &guess.shape);
            Some(guess).filter(|guess| guess.support.visible_share() > 2.0 * KIN_VISIBLE)
        });
        let Some(mut guess) = guesses.max_by(|a, b| a.support.quality().total_cmp(&b.support.quality())) else {
            continue;
        };
        let search = Search::around(plan, eye, &guess, &all);
        search.climb(&mut guess, 0);
        let agreement = crate::place::nearby(view, &guess, &all).0.fit.agreement;
        let is_darker = guess.paint.colour[0] < model.paint.colour[0] - SHADED;
        if is_darker
            && is_kin(&search, &guess, model)
            && agreement > KIN_QUALITY * model.fit.agreement
            && !all.iter().any(|piece| piece.collides(&guess))
        {
            all.push(guess);
        }
    }
    all.split_off(placed.len())
}

/// Whether `guess` shows as clearly as a piece like `model` must.
pub(crate) fn is_kin(search: &Search, guess: &Piece, model: &Piece) -> bool {
    guess.support.quality() > (KIN_QUALITY * model.support.quality()).max(0.36)
        && guess.support.visible_share() > KIN_VISIBLE
        && search.filling(guess.centre, &guess.shape) > 0.6
}
