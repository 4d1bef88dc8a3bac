//! The floor game's own doubts. Children hide each other for whole turns, and nobody is lifted out of the way.

use super::Reader;
use super::explain::Move;
use crate::umpire::Umpire;
use crate::{EventKind, Game, Measurement, Piece, Point, Question, Side, Status};

/// Seconds for which a circle must have been missed before it is taken to have been picked up.
const PICKED_UP: f64 = 1.5;

impl Reader {
    /// Whether a child was hidden for long enough to have taken two steps.
    pub(super) fn sat_out_a_turn(&self, candidate: &Move, umpire: &Umpire) -> bool {
        umpire.rules().game == Game::Floor && self.tracks[candidate.index].unseen_turns > 0
    }

    /// Leaves out of `position` the fugitives who stepped out of sight before `step`, and asks about those it may touch.
    pub(super) fn leave_out_unseen(&self, step: &Move, stepped: &Piece, position: &mut [Piece], umpire: &mut Umpire) {
        if umpire.rules().game != Game::Floor || stepped.id.side != Side::Pursuer {
            return;
        }
        for (piece, track) in position.iter_mut().zip(&self.tracks) {
            let has_left = track.mark.gone_since.is_some_and(|gone| step.to.first_seen - gone >= PICKED_UP);
            if has_left && piece.is_running() && piece.id.side == Side::Fugitive {
                piece.status = Status::Removed;
                ask_if_caught(piece, piece.diameter - stepped.gap_to(piece), track.mark.last_seen, umpire);
            }
        }
    }

    /// Asks about the fugitives that a pursuer may have touched by stepping out of sight.
    pub(super) fn ask_about_reach(pursuer: &Piece, gone_since: f64, position: &[Piece], umpire: &mut Umpire) {
        if umpire.rules().game == Game::Floor && umpire.time - gone_since >= PICKED_UP {
            for piece in position.iter().filter(|piece| piece.id.side == Side::Fugitive && piece.is_running()) {
                ask_if_caught(piece, pursuer.diameter - pursuer.gap_to(piece), gone_since, umpire);
            }
        }
    }

    /// A pursuer turned up two steps on. Whoever stands against the place between, and has kept still, seems caught.
    pub(super) fn catch_in_passing(&mut self, found: &Move, umpire: &mut Umpire) {
        let position = self.position(umpire.state());
        let Some(pursuer) = position.get(found.index).filter(|piece| piece.id.side == Side::Pursuer) else { return };
        let passing = between(found.from.centre, found.to.centre, pursuer.diameter);
        for (index, piece) in position.iter().enumerate() {
            let touches = |&centre: &Point| {
                let gap = Measurement::between(piece, &Piece { centre, ..pursuer.clone() }, umpire.rules());
                gap.value.abs() <= 2.0 * gap.limit
            };
            let kept_still = self.tracks[index].mark.first_seen <= found.from.last_seen;
            if piece.id.side == Side::Fugitive && piece.is_running() && kept_still && passing.iter().any(touches) {
                self.suppose(index, Question::Caught { piece: piece.id }, umpire);
            }
        }
    }
}

/// Asks once `since` a time, if an unseen step could have closed the gap with so much `to_spare`.
fn ask_if_caught(fugitive: &Piece, to_spare: f64, since: f64, umpire: &mut Umpire) {
    let question = Question::Caught { piece: fugitive.id };
    let asked = EventKind::Asked { question, assumed: false };
    let is_known = umpire.state().questions.iter().any(|&(_, open)| open == question)
        || umpire.latest().any(|event| event.time >= since && event.kind == asked);
    if to_spare >= -umpire.rules().contact_tolerance && !is_known {
        umpire.say(asked);
    }
}

/// The places that are one `step` from both `from` and `to`.
fn between(from: Point, to: Point, step: f64) -> Vec<Point> {
    let (half, middle) = (from.distance(to) / 2.0, (from + to) * 0.5);
    let aside = (step * step - half * half).max(0.0).sqrt();
    let way = (to - from).unit().filter(|_| half < 1.1 * step);
    way.iter().flat_map(|way| [aside, -aside].map(|aside| middle + Point::new(-way.y, way.x) * aside)).collect()
}
