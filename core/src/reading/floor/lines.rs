//! The lines that a child may have reached out of sight.

use super::ask::{answered_at, last_step_at, was_asked};
use super::visit::Visit;
use crate::reading::Reader;
use crate::umpire::Umpire;
use crate::{Claim, EventKind, Measurement, Piece, Point, Question, Side};

impl Reader {
    /// How many lines a hidden child has most likely reached, given that it has stopped: at home, or against a pursuer.
    pub(super) fn likely_lines(&self, index: usize, position: &[Piece], may_be_frozen: bool, umpire: &Umpire) -> u8 {
        let piece = &position[index];
        let Some(hidden) = self.hiding_places(index, piece) else { return 0 };
        let pursuers = self.visits(Side::Pursuer, position, hidden.from);
        let is_caught_at = |place: Point| {
            let there = Visit { places: vec![place], ..hidden };
            let mut met = pursuers.iter().filter(|pursuer| may_be_frozen && pursuer.until.is_infinite());
            met.any(|pursuer| there.may_touch(pursuer, umpire.rules().contact_tolerance))
        };
        let stayed = (!self.tracks[index].mark.is_gone()).then_some(piece.centre);
        let ends =
            hidden.places.iter().copied().chain(stayed).map(|place| (place, self.lines_at(piece, place, umpire)));
        let mut lines: Vec<u8> =
            ends.filter(|&(place, lines)| lines == 3 || is_caught_at(place)).map(|(_, lines)| lines).collect();
        // Points that nobody saw earned need good odds.
        lines.sort_unstable();
        lines.get(lines.len() / 3).copied().unwrap_or(0)
    }

    /// How many lines a child would be past at a place.
    fn lines_at(&self, piece: &Piece, centre: Point, umpire: &Umpire) -> u8 {
        let there = Piece { centre, ..piece.clone() };
        let is_past = |&line: &u8| Measurement::to_line(&there, line, &self.view.field, umpire.rules()).is_within();
        (1..=3).rfind(is_past).unwrap_or(0)
    }

    /// Asks about each line that a hidden child may have reached, and supposes those up to `likely`.
    pub(super) fn ask_about_lines(&mut self, index: usize, piece: &Piece, likely: u8, umpire: &mut Umpire) {
        let Some(Visit { places, from, .. }) = self.hiding_places(index, piece) else { return };
        let farthest = places.into_iter().max_by(|a, b| a.y.total_cmp(&b.y));
        let possible = farthest.map_or(0, |place| self.lines_at(piece, place, umpire));
        for (line, _) in (1..=possible).zip(piece.reached).filter(|(_, reached)| !reached) {
            let question = Question::about_line(piece.id, line);
            let is_new = !was_asked(question, from, umpire);
            if is_new || (line <= likely && answered_at(question, umpire) < last_step_at(umpire).unwrap_or(from)) {
                umpire.since = from;
                self.ask(index, question, line <= likely, umpire);
            }
        }
    }
}

/// A child that is in view shows for itself which lines it has reached.
pub(super) fn withdraw_line_questions(piece: &Piece, umpire: &mut Umpire) {
    let is_moot =
        |question: Question| matches!(question.claim(), Some(Claim::Line { piece: id, .. }) if id == piece.id);
    for (ruling, _) in umpire.questions().filter(|&(_, question)| is_moot(question)).collect::<Vec<_>>() {
        umpire.say(EventKind::Undone { ruling });
    }
}
