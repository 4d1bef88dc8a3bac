//! Picks up the thread after a change that no single steps explain: play that went unseen, or pieces knocked over.

use super::Reader;
use super::explain::{Fit, LAG, Move, pair_up};
use super::mark::Mark;
use super::order::{Moment, PUT_ASIDE};
use super::play::TIME_FOR_A_STEP;
use crate::umpire::{Call, Umpire};
use crate::{EventId, EventKind, Game, Measurement, Piece, Question, Side};

/// Seconds in which a brisk pair plays a turn each, so that a piece may step twice.
pub(super) const ROUND: f64 = 3.0;
/// Diameters from which a move is likelier two steps than one that is too long.
const TWO_STEPS: f64 = 1.65;
/// Seconds for which the pieces must have rested, with the hands away and at the longest.
const SETTLED: f64 = 0.7;
const SETTLED_UNDER_HANDS: f64 = 4.0;
/// The most steps away that a piece is looked for under a hand.
const FARTHEST: u32 = 8;
/// A fugitive goes backward far less often than forward, so that such a way counts this many times over.
const BACKWARD: f64 = 2.0;
/// Diameters by which the fugitives are back on average when it is the next half that they are playing.
const NEXT_HALF: f64 = 3.5;

impl Reader {
    pub(super) fn has_lost_thread(&self, moment: Moment) -> bool {
        let blind = |mark: &Mark| mark.blind_for(&self.view);
        let long = |candidate: &&Move| candidate.strides(&moment.position[candidate.index]) > TWO_STEPS;
        let off: Vec<&Move> =
            moment.moves.iter().filter(|candidate| candidate.is_off() && !candidate.to.is_gone()).collect();
        let may_be_several = |candidate: &&Move| {
            let piece = &moment.position[candidate.index];
            let spans = |other: &Move| {
                let opposes = moment.position[other.index].id.side != piece.id.side && other.fit != Fit::Nudge;
                opposes && !other.precedes(candidate) && !candidate.precedes(other)
            };
            let unseen_turn =
                self.tracks[candidate.index].unseen_turns > 0 || !piece.on_board || moment.moves.iter().any(spans);
            blind(&candidate.from) >= ROUND
                || (long(candidate) && (unseen_turn || blind(&candidate.from) >= TIME_FOR_A_STEP))
        };
        let vanished = |(index, piece): (usize, &Piece)| {
            let unexplained = moment.move_of(index).is_none_or(|own| own.is_off() && own.to.is_gone());
            let is_caught = |candidate: &Move| {
                let catches = |call: &Call| matches!(call.kind, EventKind::Capture { piece: id, .. } if id == piece.id);
                candidate.fit == Fit::Legal && self.calls(candidate, moment).iter().any(catches)
            };
            unexplained
                && !moment.moves.iter().any(is_caught)
                && piece.is_running()
                && piece.on_board
                && self.is_yet_to_be_sought(index)
                && !self.may_be_under_a_hand(index, piece)
        };
        (self.upset && !off.is_empty())
            || off.len() >= if off.iter().any(long) { 2 } else { 4 }
            || off.iter().any(may_be_several)
            || moment.position.iter().enumerate().any(vanished)
    }

    pub(super) fn can_catch_up(&self, moment: Moment) -> bool {
        let changed =
            moment.moves.iter().filter(|candidate| candidate.is_off()).map(|candidate| candidate.to.first_seen);
        let gone = || self.tracks.iter().filter_map(|track| track.mark.gone_since).reduce(f64::max);
        let rested = self.view.now - changed.reduce(f64::min).or_else(gone).unwrap_or(self.view.now);
        let held = |(piece, track): (&Piece, &super::Track)| {
            piece.is_running() && !track.mark.in_view && self.view.hand_at(piece.centre, piece.diameter)
        };
        let hands = moment.position.iter().zip(&self.tracks).any(held)
            || moment.moves.iter().any(|candidate| self.view.hand_at(candidate.to.centre, candidate.to.diameter))
            || self.loose.iter().any(|mark| mark.in_view && mark.stood() < LAG / 2.0);
        let patience = match (moment.moves.iter().any(|candidate| moment.returns_to_edge(candidate)), hands) {
            (true, _) => PUT_ASIDE,
            (false, true) => SETTLED_UNDER_HANDS,
            (false, false) => SETTLED,
        };
        self.last_chance || rested >= patience
    }

    /// Takes each piece to be where the shortest ways lead, gives what those places earn, and asks.
    pub(super) fn catch_up(&mut self, position: &[Piece], umpire: &mut Umpire) {
        let (found, lost) = self.find_again(position, umpire);
        lost.iter().for_each(|&index| self.tracks[index].sought = true);
        umpire.since = found.iter().map(|found| found.from.last_seen).fold(umpire.time, f64::min);
        let was_blind = found.iter().any(|found| found.from.blind_for(&self.view) >= ROUND);
        if !found.is_empty() && !was_blind && !self.upset {
            umpire.say(EventKind::SightLost);
            umpire.say(EventKind::SightRegained);
        }
        if was_blind && is_next_half(&found, position) {
            return self.close_half(umpire);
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
                self.earn(found.index, asked, umpire);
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
    }

    /// Takes a piece to stand on a mark that it reached unseen, gives what that earns, and asks.
    pub(super) fn find(&mut self, found: &Move, umpire: &mut Umpire) {
        self.place(found, umpire);
        self.tracks[found.index].order_unknown = true;
        let asked = self.ask_position(umpire);
        self.earn(found.index, asked, umpire);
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
        let marks: Vec<&Mark> =
            self.loose.iter().filter(|mark| !mark.is_gone() && !mark.disowned && mark.stood() > 0.0).collect();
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
            (mark.could_be(piece.diameter) && !lay_there).then(|| way.length().powi(2))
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

    pub(super) fn is_yet_to_be_sought(&self, index: usize) -> bool {
        let track = &self.tracks[index];
        track.mark.is_gone() && track.mark.blind_for(&self.view) >= ROUND && !track.sought
    }

    /// Whether a hand is anywhere that a piece could have got to unseen.
    fn may_be_under_a_hand(&self, index: usize, piece: &Piece) -> bool {
        let unseen = self.tracks[index].mark.blind_for(&self.view) / TIME_FOR_A_STEP;
        (1..=(unseen as u32).clamp(2, FARTHEST))
            .any(|steps| self.view.hand_at(piece.centre, f64::from(steps) * piece.diameter))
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
    fn earn(&self, index: usize, asked: EventId, umpire: &mut Umpire) {
        let (piece, field) = (&self.position(umpire.state())[index], &self.view.field);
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
