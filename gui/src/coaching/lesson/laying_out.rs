//! Where the pieces start.

use egui::{Rect, Ui};
use sonor_core::{Piece, Position, Ruleset, Side};

use super::{Task, tapped};
use crate::draw::{Canvas, side_colour};
use crate::shell::Shell;

/// How near its ring a tap puts a piece, in centimetres: a finger's width on a phone.
const NEAR: f64 = 4.0;

pub struct LayingOut {
    rules: Ruleset,
    standing: Vec<Piece>,
    /// The fugitives before the pursuer.
    missing: Vec<Piece>,
    missed: bool,
}

impl Default for LayingOut {
    fn default() -> Self {
        let rules = Ruleset::default();
        let is_missing = |piece: &Piece| piece.id.side == Side::Pursuer || piece.id.number.is_multiple_of(2);
        let (missing, standing) = Position::opening(&rules).pieces().into_iter().partition(is_missing);
        Self { rules, standing, missing, missed: false }
    }
}

impl Task for LayingOut {
    fn show(&mut self, ui: &Ui, shell: &Shell, rect: Rect) {
        let canvas = Canvas::above(ui, rect, self.rules.size);
        canvas.field(self.rules.size, Some(self.rules.field().lines));
        self.standing.iter().for_each(|piece| canvas.piece(piece));
        let Some(next) = self.missing.first() else { return };
        let awaited = || self.missing.iter().enumerate().filter(|(_, piece)| piece.id.side == next.id.side);
        for (_, piece) in awaited() {
            canvas.dashed_ring(piece.centre, piece.diameter, (2.5, side_colour(canvas.palette, piece.id.side)));
        }
        if let Some(tap) = tapped(ui, shell, &canvas, next.centre) {
            let hit = awaited().find(|(_, piece)| piece.centre.distance(tap) < NEAR).map(|(index, _)| index);
            self.missed = hit.is_none();
            self.standing.extend(hit.map(|index| self.missing.remove(index)));
        }
    }

    fn prompt(&self, shell: &Shell) -> String {
        shell.text(match self.missing.first().map(|piece| piece.id.side) {
            None => "lesson-start-done",
            Some(_) if self.missed => "lesson-start-missed",
            Some(Side::Fugitive) => "lesson-start-fugitives",
            Some(Side::Pursuer) => "lesson-start-pursuer",
        })
    }

    fn is_done(&self) -> bool {
        self.missing.is_empty()
    }
}
