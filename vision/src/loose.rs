//! Round things of any size and number on a plain sheet, each measured alone.

use crate::piece::Piece;
use crate::plan::{Plan, View};
use crate::shape::Form;
use crate::{family, select};

/// With no kin to vouch for it, a thing must agree with its edges this well.
const LEAST_AGREEMENT: f64 = 0.25;

pub(crate) fn measure(view: View, plan: &Plan, guesses: &[Piece]) -> Vec<Piece> {
    let mut pieces =
        select::arrangement(plan, view.eye(), guesses.iter().filter(|guess| guess.shape.form == Form::Disc));
    for _ in 0..2 {
        for index in 0..pieces.len() {
            family::measure(view, &mut pieces, &[index]);
        }
    }
    pieces.retain(|piece| piece.fit.agreement > LEAST_AGREEMENT);
    pieces
}
