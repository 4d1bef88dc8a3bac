//! Looking for more pieces of a kind that is known.

use sonor_core::Point;

use crate::grid::{Layout, widened};
use crate::piece::Piece;
use crate::plan::Plan;
use crate::search::Search;
use crate::silhouette::Silhouette;
use crate::solid;
use crate::view::View;

/// The least quality, as a share of the family's best, at which an outline of its shape and paint is one more of them.
const KIN_QUALITY: f64 = 0.6;
/// The least share of such an outline that must be in view.
const KIN_VISIBLE: f64 = 0.3;
/// The least loss of brightness in a shadow that changes a piece's paint.
const SHADED: f32 = 0.25;

/// Further pieces like `model` within `bounds`, which `placed` don't account for.
pub(crate) fn more_like(
    view: View,
    plan: &Plan,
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
    let mut outline = (Point::default(), Vec::new());
    let mut starts: Vec<Piece> = (0..places.len())
        .map(|index| Piece { centre: places.point(index), ..*model })
        .filter(|guess| view.size.beyond(guess.centre) < radius && search.is_painted(guess.centre, &guess.shape))
        .filter(|guess| !placed.iter().any(|piece| piece.collides(guess)))
        .map(|guess| {
            // An outline hardly changes from one place to the next.
            if outline.1.is_empty() || outline.0.distance(guess.centre) > radius {
                outline = (guess.centre, search.outline(guess.centre, &guess.shape));
            }
            Piece { support: search.support_of(&outline.1, guess.centre - outline.0), ..guess }
        })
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
pub(crate) fn in_shadow(view: View, plan: &Plan, model: &Piece, placed: &[Piece]) -> Vec<Piece> {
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
            if view.size.beyond(guess.centre) > 0.0 || !is_dark() || all.iter().any(|piece| piece.collides(&guess)) {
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
