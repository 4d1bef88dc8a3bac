//! Picks up the thread once it has been lost.

use super::Reader;
use super::explain::{Fit, LAG, Move, pair_up};
use super::mark::Mark;
use super::thread::{ROUND, TWO_STEPS};
use crate::umpire::Umpire;
use crate::{EventId, EventKind, Game, Measurement, Piece, Question, Side};

/// A fugitive goes backward far less often than forward, so that such a way counts this many times over.
const BACKWARD: f64 = 2.0;
/// Diameters by which the fugitives are back on average when it is the next half that they are playing.
const NEXT_HALF: f64 = 3.5;

impl Reader {
    /// Takes each piece to be where the shortest ways lead, gives what those places earn, and asks. False if there
    /// is nothing to take up.
    pub(super) fn catch_up(&mut self, position: &[Piece], umpire: &mut Umpire) -> bool {
        let (found, mut lost) = self.find_again(position, umpire);
        lost.retain(|&index| !self.tracks[index].sought);
        if found.is_empty() && lost.is_empty() {
            return false;
        }
        for &index in &lost {
            self.tracks[index].sought = true;
        }
        umpire.since = found.iter().map(|found| found.from.last_seen).fold(umpire.time, f64::min);
        let was_blind = found.iter().any(|found| found.from.blind_for(&self.view) >= ROUND);
        if !found.is_empty() && !was_blind && !self.upset {
            umpire.say(EventKind::SightLost);
            umpire.say(EventKind::SightRegained);
        }
        if was_blind && is_next_half(&found, position) {
            self.close_half(umpire);
            return true;
        }
        for found in &found {
            let knocked_from = self.tracks[found.index].knocked_from.filter(|_| self.upset);
            self.place(found, umpire);
            self.tracks[found.index].knocked_from = knocked_from.or(Some(found.from.centre));
        }
        let now = self.position(umpire.state());
        if !found.is_empty() {
            let asked = self.ask_position(umpire);
            for found in &found {
                self.earn(found, asked, umpire);
            }
        }
        // With the pursuer gone too, the board has been cleared or swept, and nobody was caught.
        let in_play = |(index, piece): (usize, &Piece)| {
            piece.id.side == Side::Pursuer
                && (!self.tracks[index].mark.is_gone() || self.may_be_under_a_hand(index, piece))
        };
        if now.iter().enumerate().any(in_play) && umpire.rules().game == Game::Table {
            let steps = found.iter().map(|found| found.strides(&position[found.index])).fold(0.0, f64::max);
            let pursued = found.iter().any(|found| position[found.index].id.side == Side::Pursuer);
            for &index in lost.iter().filter(|&&index| umpire.state().pieces()[index].is_running()).collect::<Vec<_>>()
            {
                let blind = self.tracks[index].mark.blind_for(&self.view);
                let fate = self.fate(&now[index], [position, &now], steps.max(blind / ROUND) + 1.0, umpire);
                if let Some(question) = fate.filter(|_| pursued || blind >= ROUND) {
                    self.suppose(index, question, umpire);
                }
            }
        }
        self.tracks.iter_mut().for_each(|track| track.order_unknown = true);
        self.upset = true;
        umpire.settle();
        true
    }

    /// Takes a piece to stand on a mark that it reached unseen, gives what that earns, and asks.
    pub(super) fn find(&mut self, found: &Move, umpire: &mut Umpire) {
        self.place(found, umpire);
        self.tracks[found.index].order_unknown = true;
        let asked = self.ask_position(umpire);
        self.earn(found, asked, umpire);
        umpire.settle();
    }

    /// A piece is back where it was knocked from, so whatever it seemed to earn by rolling away is withdrawn.
    pub(super) fn restore(&mut self, back: &Move, umpire: &mut Umpire) {
        let id = self.tracks[back.index].id;
        let since_its_step = umpire.latest().take_while(|event| !matches!(event.kind, EventKind::Step { .. }));
        let earned = since_its_step.filter(|event| {
            let guessed =
                event.cause.is_some_and(|cause| matches!(umpire.events()[cause].kind, EventKind::Asked { .. }));
            guessed
                && match event.kind {
                    EventKind::Line { piece, .. } => piece == id,
                    EventKind::Capture { piece, by, .. } => piece == id || by == id,
                    _ => false,
                }
        });
        for ruling in earned.map(|event| event.id).collect::<Vec<_>>() {
            umpire.say(EventKind::Undone { ruling });
        }
        self.place(back, umpire);
    }

    /// The running pieces that are found on other marks, and the indices of those that are plainly gone.
    fn find_again(&self, position: &[Piece], umpire: &Umpire) -> (Vec<Move>, Vec<usize>) {
        let marks: Vec<&Mark> = self
            .loose
            .iter()
            .filter(|mark| !mark.is_gone() && !mark.disowned && !mark.is_scenery && mark.stood() > 0.0)
            .collect();
        let rows: Vec<usize> = (0..position.len())
            .filter(|&index| position[index].is_running() && !self.tracks[index].mark.in_view)
            .collect();
        let across = umpire.rules().size.length;
        let alone = |&index: &usize| {
            let strides = if self.tracks[index].mark.is_gone() { across / position[index].diameter } else { TWO_STEPS };
            strides * strides
        };
        let chosen = pair_up(&rows.iter().map(alone).collect::<Vec<_>>(), marks.len(), |row, column| {
            let (piece, mark) = (&position[rows[row]], marks[column]);
            let mut way = (mark.centre - piece.centre) * piece.diameter.recip();
            if piece.id.side == Side::Fugitive {
                // Fugitives keep to their lanes.
                way.y *= if way.y < 0.0 { BACKWARD } else { BACKWARD.recip() };
            }
            let lay_there = self.tracks[rows[row]].mark.last_seen - mark.first_seen > LAG && way.length() > 1.2;
            (mark.looks_like(piece.id.side)
                && !lay_there
                && !mark.is_out_of_the_blue(&self.tracks[rows[row]].mark, piece.id.side))
            .then(|| way.length().powi(2))
        });
        let (mut found, mut lost) = (Vec::new(), Vec::new());
        for (&index, column) in rows.iter().zip(chosen) {
            let (from, piece) = (self.tracks[index].mark, &position[index]);
            match column {
                Some(column) => found.push(Move { index, from, to: *marks[column], fit: Fit::Far }),
                None if from.is_gone() && piece.on_board && !self.may_be_under_a_hand(index, piece) => {
                    lost.push(index);
                }
                None => {}
            }
        }
        (found, lost)
    }

    /// One question serves until play goes on.
    fn ask_position(&self, umpire: &mut Umpire) -> EventId {
        let open = umpire.state().questions.iter().rfind(|(_, question)| self.upset && *question == Question::Position);
        match open {
            Some(&(asked, _)) => asked,
            None => umpire.say(EventKind::Asked { question: Question::Position, assumed: true }),
        }
    }

    /// Gives a piece the lines that it is found past, and withdraws those that it had only rolled over.
    fn earn(&self, found: &Move, asked: EventId, umpire: &mut Umpire) {
        let (piece, field) = (&self.position(umpire.state())[found.index], &self.view.field);
        let rolled_over = umpire.latest().filter(|event| match event.kind {
            EventKind::Line { piece: id, line, .. } if id == piece.id && event.cause == Some(asked) => {
                !Measurement::to_line(piece, line, field, umpire.rules()).is_within()
            }
            _ => false,
        });
        for ruling in rolled_over.map(|event| event.id).collect::<Vec<_>>() {
            umpire.say(EventKind::Undone { ruling });
        }
        let position = self.position(umpire.state());
        let running = position.iter().find(|now| now.id == piece.id && now.is_running());
        for call in running.map(|piece| umpire.arrival(piece, &position, field)).unwrap_or_default() {
            umpire.rule(call, Some(asked));
        }
    }

    /// What most likely became of a fugitive that has gone, if so many steps could explain it.
    fn fate(&self, piece: &Piece, positions: [&[Piece]; 2], steps: f64, umpire: &Umpire) -> Option<Question> {
        let pursuers = positions.into_iter().flatten().filter(|other| other.id.side == Side::Pursuer);
        let pursuer = piece.nearest(pursuers).filter(|_| piece.id.side == Side::Fugitive)?;
        let to_capture = piece.gap_to(pursuer) / (piece.diameter + pursuer.diameter);
        let to_home = Measurement::to_line(piece, 3, &self.view.field, umpire.rules()).value / piece.diameter;
        // A fugitive runs toward home but away from the pursuer, so meeting takes longer than the gap suggests.
        if to_home <= steps && to_home <= 2.0 * to_capture + 1.0 {
            Some(Question::Home { piece: piece.id })
        } else {
            (to_capture <= steps).then_some(Question::Caught { piece: piece.id })
        }
    }
}

fn is_next_half(found: &[Move], position: &[Piece]) -> bool {
    let fugitives =
        found.iter().map(|found| (&position[found.index], found)).filter(|(piece, _)| piece.id.side == Side::Fugitive);
    let back: Vec<f64> =
        fugitives.map(|(piece, found)| (piece.centre.y - found.to.centre.y) / piece.diameter).collect();
    !back.is_empty() && back.iter().sum::<f64>() > NEXT_HALF * back.len().max(2) as f64
}
