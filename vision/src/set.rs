//! A family's set of pieces: two sides, each of one shape.

use crate::grid::median;
use crate::piece::{Piece, all_but};
use crate::plan::Plan;
use crate::shape::Form;
use crate::silhouette::Silhouette;
use crate::surface::field_box;
use crate::view::View;
use crate::{family, figure, form, kin, place, select, sides, solid};

/// A piece must show by this share of how clearly its side usually does: a squat one, and a pawn, whose
/// outline little else has.
const LEAST_CLEARNESS: (f64, f64) = (0.38, 0.26);
/// Radii by which a fitted piece stands in another only if it is that one's shadow.
const DEEP_OVERLAP: f64 = 0.4;

/// Evidence, in radii, that heads must add for a set to be pawns. From straight above they add none, and discs will do.
const LEAST_GAIN: f64 = 0.15;
/// And that makes one side pawns whatever the other is. A small disc behind a large one can look like a head.
const CLEAR_GAIN: f64 = 1.2;
/// The standard deviation, in radii, of a piece that may be only the upper part of something.
const ON_MORE: f64 = 0.4;

#[derive(Default)]
pub(crate) struct Set {
    pieces: Vec<Piece>,
    /// The indices of each side's pieces.
    sides: Vec<Vec<usize>>,
}

impl Set {
    /// Picks the two sides out of all the guesses.
    pub fn choose(view: View, plan: &Plan, guesses: &[Piece]) -> Self {
        let (figures, plain): (Vec<Piece>, Vec<Piece>) =
            guesses.iter().partition(|guess| guess.shape.form == Form::Figure);
        let bases: Vec<&Piece> = figure::outermost(view.eye(), &figures).collect();
        let (figures, plain) =
            (Self::among(view, plan, bases.iter().copied()), Self::discs_or_pawns(view, plan, &plain));
        let silhouettes: Vec<Silhouette> = figures.pieces.iter().map(|figure| figure.silhouette(view.eye())).collect();
        // A figure's body or head is found as a smaller piece, and its base as one of the same size or as nothing.
        let holds = |piece: &Piece| silhouettes.iter().any(|figure| figure.holds(piece.centre, 0.0));
        let is_matched = |figure: &Piece| {
            plain
                .pieces
                .iter()
                .any(|piece| piece.collides(figure) && piece.shape.radius() > 0.76 * figure.shape.radius())
        };
        let parts = plain.pieces.iter().filter(|piece| holds(piece)).count();
        let news = figures.pieces.iter().filter(|figure| !is_matched(figure)).count();
        if news == 0 || figures.pieces.len() < 2 || 3 * parts < 2 * plain.pieces.len() {
            return plain;
        }
        let discs = guesses.iter().filter(|guess| guess.shape.form == Form::Disc && !holds(guess));
        Self::among(view, plan, bases.into_iter().chain(discs))
    }

    /// The two sides among guesses of one paint each, having settled which of them are pawns.
    fn discs_or_pawns(view: View, plan: &Plan, guesses: &[Piece]) -> Self {
        let of_form = |form: Form| guesses.iter().filter(move |guess| guess.shape.form == form);
        let pawns = Self::among(view, plan, of_form(Form::Pawn));
        // What the heads add to the evidence for the feet alone.
        let gains: Vec<f64> = pawns
            .sides
            .iter()
            .map(|side| {
                let gain = |pawn: &Piece| {
                    let foot = of_form(Form::Disc)
                        .filter(|disc| disc.collides(pawn) && disc.shape.radius() > 0.7 * pawn.shape.radius());
                    let foot = foot.map(|disc| disc.support.evidence()).fold(0.0, f64::max);
                    (pawn.support.evidence() - foot) / pawn.shape.radius()
                };
                side.iter().map(|&index| gain(&pawns.pieces[index])).sum()
            })
            .collect();
        let whole: f64 = gains.iter().sum();
        let is_pawn = |gain: f64| gain > CLEAR_GAIN || (whole > LEAST_GAIN && gain > -CLEAR_GAIN);
        let models: Vec<&Piece> = pawns
            .sides
            .iter()
            .zip(gains)
            .filter(|&(_, gain)| is_pawn(gain))
            .map(|(side, _)| &pawns.pieces[side[0]])
            .collect();
        if models.len() == 2 {
            return pawns;
        }
        let has_form = |guess: &&Piece| models.iter().any(|model| model.is_sized_like(guess)) == guess.is_tall();
        Self::among(view, plan, guesses.iter().filter(has_form))
    }

    fn among<'a>(view: View, plan: &Plan, guesses: impl Iterator<Item = &'a Piece>) -> Self {
        let mut found = select::arrangement(plan, view.eye(), guesses);
        let families = family::group(&found);
        for family in &families {
            family::measure(view, &mut found, family);
        }
        let mut set = Self::default();
        for side in sides::choose(plan, view.eye(), &found, families) {
            set.add_side(side.iter().map(|&index| found[index]));
        }
        set
    }

    /// A piece of the one side that was found, if the other wasn't.
    pub fn lone_side(&self) -> Option<Piece> {
        (self.sides.len() == 1).then(|| self.pieces[0])
    }

    /// Adds the pieces of each side's kind that were missed, drops those that don't hold up, and measures the rest.
    pub fn completed(mut self, view: View, plan: &Plan) -> Vec<Vec<Piece>> {
        for side in &mut self.sides {
            family::measure(view, &mut self.pieces, side);
            let paint = family::paint(plan, view.eye(), &self.pieces, side);
            let model = Piece { paint, ..self.pieces[side[side.len() / 2]] };
            for more in kin::more_like(view, plan, &model, &self.pieces, field_box(view.size, 0.0)) {
                side.push(self.pieces.len());
                self.pieces.push(more);
            }
        }
        self.measure(view);
        let mut set = self.pruned();
        for side in &mut set.sides {
            for more in kin::in_shadow(view, plan, &set.pieces[side[side.len() / 2]], &set.pieces) {
                side.push(set.pieces.len());
                set.pieces.push(more);
            }
        }
        set.measure(view);
        for side in &set.sides {
            family::try_wider(view, &mut set.pieces, side);
        }
        form::settle(view, plan, &mut set.pieces, &set.sides);
        for side in &set.sides {
            if set.pieces[side[0]].is_tall() {
                family::try_lower(view, &mut set.pieces, side);
            }
        }
        for index in 0..set.pieces.len() {
            set.pieces[index] = place::best(view, &set.pieces, index, None).0;
        }
        set.measure(view);
        set.part_overlaps();
        let members = |side: &Vec<usize>| {
            let paint = family::paint(plan, view.eye(), &set.pieces, side);
            let doubted = |index: usize| {
                let (piece, others) = (set.pieces[index], all_but(&set.pieces, index));
                let doubt = if solid::stands_on_more(view, plan, &piece, others) {
                    ON_MORE * piece.shape.radius()
                } else {
                    0.0
                };
                Piece { paint, sigma: piece.sigma.hypot(doubt), ..piece }
            };
            side.iter().copied().map(doubted).collect()
        };
        set.sides.iter().map(members).collect()
    }

    /// Pieces can't stand in one another, so two that seem to are parted until they touch, the less sure one further.
    /// One with no kin to confirm its size also shrinks.
    fn part_overlaps(&mut self) {
        let is_alone = |index: usize| self.sides.iter().any(|side| side == &[index]);
        for second in 1..self.pieces.len() {
            for first in 0..second {
                let pair = [first, second].map(|index| (index, self.pieces[index]));
                let apart = pair[0].1.centre.distance(pair[1].1.centre).max(1e-6);
                let overlap = pair[0].1.overlap(&pair[1].1).max(0.0);
                let give: f64 =
                    pair.iter().map(|&(index, piece)| piece.sigma.powi(2) * (1.0 + f64::from(is_alone(index)))).sum();
                for ((index, piece), (_, other)) in pair.into_iter().zip([pair[1], pair[0]]) {
                    let share = overlap * piece.sigma.powi(2) / give;
                    self.pieces[index].centre = piece.centre + (piece.centre - other.centre) * (share / apart);
                    self.pieces[index].shape = piece.shape.adjusted(0, -share * f64::from(is_alone(index)));
                }
            }
        }
    }

    fn add_side(&mut self, pieces: impl Iterator<Item = Piece>) {
        let first = self.pieces.len();
        self.pieces.extend(pieces);
        self.sides.push((first..self.pieces.len()).collect());
    }

    fn measure(&mut self, view: View) {
        for side in &self.sides {
            family::measure(view, &mut self.pieces, side);
        }
    }

    fn pruned(&self) -> Self {
        let mut set = Self::default();
        for side in &self.sides {
            let clearness = |piece: &Piece| piece.fit.agreement * piece.support.quality();
            let usual = f64::from(median(side.iter().map(|&index| clearness(&self.pieces[index]) as f32)));
            let holds_up = |&&index: &&usize| {
                let piece = &self.pieces[index];
                let standing = |piece: &Piece| piece.fit.agreement * piece.support.visible;
                let displaces = |other: &Piece| {
                    other.overlap(piece) > DEEP_OVERLAP * piece.shape.radius() && standing(other) > standing(piece)
                };
                clearness(piece) >= usual * if piece.is_tall() { LEAST_CLEARNESS.1 } else { LEAST_CLEARNESS.0 }
                    && !all_but(&self.pieces, index).any(displaces)
            };
            set.add_side(side.iter().filter(holds_up).map(|&index| self.pieces[index]));
        }
        set.sides.retain(|side| !side.is_empty());
        set
    }
}
