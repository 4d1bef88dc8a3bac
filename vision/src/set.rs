//! A family's set of pieces: two sides, each of one shape.

use sonor_core::BoardSize;

use crate::grid::quantile;
use crate::piece::Piece;
use crate::plan::{Plan, View};
use crate::shape::Form;
use crate::surface::field_box;
use crate::{family, form, place, select, sides};

/// A piece must agree with its edges by at least this share of what the better ones of its side do.
const LEAST_AGREEMENT: f64 = 0.45;

/// Evidence, in radii, that heads must add for a set to be pawns. From straight above they add none, and discs will do.
const LEAST_GAIN: f64 = 0.15;
/// And that makes one side pawns whatever the other is. A small disc behind a large one can look like a head.
const CLEAR_GAIN: f64 = 1.2;

#[derive(Default)]
pub(crate) struct Set {
    pieces: Vec<Piece>,
    /// The indices of each side's pieces.
    sides: Vec<Vec<usize>>,
}

impl Set {
    /// Picks the two sides out of all the guesses, having settled which of them are pawns.
    pub fn choose(view: View, plan: &Plan, guesses: &[Piece]) -> Self {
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
        let has_form =
            |guess: &&Piece| models.iter().any(|model| model.is_sized_like(guess)) == (guess.shape.form == Form::Pawn);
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

    /// Adds the pieces of each side's kind that were missed, drops those that don't hold up, and measures the rest.
    pub fn completed(mut self, view: View, plan: &Plan, size: BoardSize) -> Vec<Vec<Piece>> {
        for side in &mut self.sides {
            family::measure(view, &mut self.pieces, side);
            let model = Piece { paint: family::paint(plan, view.eye(), &self.pieces, side), ..self.pieces[side[0]] };
            for kin in family::more_like(view, plan, size, &model, &self.pieces, field_box(size, 0.0)) {
                side.push(self.pieces.len());
                self.pieces.push(kin);
            }
        }
        self.measure(view);
        let mut set = self.pruned();
        set.measure(view);
        form::settle(view, &mut set.pieces, &set.sides);
        for index in 0..set.pieces.len() {
            set.pieces[index] = place::best(view, &set.pieces, index, None).0;
        }
        set.measure(view);
        let members = |side: &Vec<usize>| {
            let paint = family::paint(plan, view.eye(), &set.pieces, side);
            side.iter().map(|&index| Piece { paint, ..set.pieces[index] }).collect()
        };
        set.sides.iter().map(members).collect()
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
            let members = side.iter().map(|&index| self.pieces[index]);
            let better =
                quantile(&mut members.clone().map(|piece| piece.fit.agreement as f32).collect::<Vec<_>>(), 0.7);
            set.add_side(members.filter(|piece| piece.fit.agreement >= LEAST_AGREEMENT * f64::from(better)));
        }
        set.sides.retain(|side| !side.is_empty());
        set
    }
}
