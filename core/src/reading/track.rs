//! Ties each piece of the record to a mark on the table.

use super::Reader;
use super::explain::Move;
use super::look::unlikeness;
use super::mark::{AsPiece, Mark, MarkId};
use super::size::Sizes;
use crate::umpire::NUDGE;
use crate::{Decision, Piece, PieceId, Point, Ruleset, Side, State};

#[derive(Clone, Debug)]
pub(super) struct Track {
    pub id: PieceId,
    pub mark: Mark,
    /// Where the record has the piece, to notice when a decision moves it.
    pub recorded: Point,
    /// The diameter of its outline when it came to its place.
    pub came_as: f64,
    /// The players' correction to the mark's place.
    pub offset: Point,
    /// Turns in which it may have stepped unseen, since it was last seen.
    pub unseen_turns: u32,
    /// Whether its last step may have belonged to an earlier turn, so that another is no fault.
    pub order_unknown: bool,
    /// It was called caught or home without being seen so. A step that may have come before this time disproves it.
    pub doubted_until: Option<f64>,
    /// Whether a step has been played since it went missing.
    pub play_went_on: bool,
    /// Where it stood when the players undid its step, in case they leave it there.
    pub left_at: Option<MarkId>,
    /// Where it stood before the thread was lost, in case it was knocked away from there and is put back.
    pub knocked_from: Option<Point>,
    /// Whether it has been looked for, since it vanished while the referee was blind.
    pub sought: bool,
    /// It came to its place no sooner than this.
    pub came_after: f64,
    /// On the floor, no contact before this time can freeze it.
    pub free_at: f64,
    /// A step that was seen too briefly to be ruled on.
    pub glimpse: Option<Move>,
}

impl Track {
    pub fn new(piece: &Piece, mark: Mark) -> Self {
        Self {
            id: piece.id,
            mark: Mark { is_scenery: false, was_handled: true, ..mark },
            recorded: piece.centre,
            came_as: mark.diameter,
            offset: Point::default(),
            unseen_turns: 0,
            order_unknown: false,
            doubted_until: None,
            play_went_on: false,
            left_at: None,
            knocked_from: None,
            sought: false,
            came_after: mark.empty_at,
            free_at: f64::NEG_INFINITY,
            glimpse: None,
        }
    }

    /// Whether it has left its place, or has had the chance to.
    pub fn is_astray(&self) -> bool {
        self.mark.is_gone() || self.unseen_turns > 0
    }

    /// Forgets the doubts that seeing the piece in its place settles.
    pub fn reassure(&mut self) {
        if self.mark.in_view {
            (self.unseen_turns, self.play_went_on, self.left_at, self.sought) = (0, false, None, false);
        }
    }
}

impl Reader {
    /// The record's pieces as they are best measured now, in the order of the tracks.
    pub(super) fn position(&self, state: &State) -> Vec<Piece> {
        let measured = |(piece, track): (&Piece, &Track)| {
            let seen = track.mark.under(piece);
            Piece { centre: seen.centre + track.offset, ..seen }
        };
        state.pieces().iter().zip(&self.tracks).map(measured).collect()
    }

    /// Judges what every mark would be on each side, by the pieces as they now stand.
    pub(super) fn appraise(&mut self, rules: &Ruleset) {
        let marks = Side::BOTH.map(|side| {
            self.tracks.iter().filter(|track| track.id.side == side).map(|track| track.mark).collect::<Vec<_>>()
        });
        for side in Side::BOTH {
            let (own, other) = (&marks[side as usize], &marks[side.other() as usize]);
            let seen: Vec<Mark> = own.iter().copied().filter(Mark::was_seen).collect();
            let sizes = Sizes::of(&seen, &self.biases[side as usize], rules);
            for mark in self.tracks.iter_mut().map(|track| &mut track.mark).chain(&mut self.loose) {
                mark.as_piece[side as usize] = AsPiece {
                    diameter: sizes.as_ref().map_or(mark.diameter, |sizes| sizes.diameter(mark)),
                    unlikeness: unlikeness(mark, own, other),
                };
            }
        }
    }

    /// Moves a track on to a loose mark, after the record has been brought up to date.
    pub(super) fn bind(&mut self, index: usize, mark: Mark, state: &State) {
        self.loose.retain(|loose| loose.id != mark.id);
        self.scenery.forget(&mark);
        let old = std::mem::replace(&mut self.tracks[index], Track::new(&state.pieces()[index], mark));
        let track = &mut self.tracks[index];
        (track.order_unknown, track.free_at) = (old.order_unknown, old.free_at);
        track.came_after = track.came_after.max(old.mark.last_seen.min(mark.first_seen));
    }

    /// Lets go of all the pieces, whose marks become loose.
    pub(super) fn release(&mut self) {
        let marks = self.tracks.drain(..).map(|track| track.mark);
        self.loose.extend(marks.filter(Mark::was_seen));
        self.visits.clear();
    }

    /// Brings the tracks into line with a record that the players have changed.
    pub fn follow(&mut self, decision: &Decision, before: &State, state: &State) {
        if state.open_turn().is_none()
            || self.tracks.len() > state.pieces().len()
            || matches!(decision, Decision::Start { .. })
            || before.half() != state.half()
        {
            self.release();
        }
        if before.open_turn().is_none() && state.open_turn().is_some() && before.half() == state.half() {
            // A half is reopened, with the pieces where they stood at its end.
            self.take_up(before.pieces().iter().take(state.pieces().len()).filter(|_| *decision == Decision::Undo));
        }
        self.take_up(state.pieces().iter().filter(|_| state.open_turn().is_some()));
        for (index, piece) in state.pieces().iter().enumerate().take(self.tracks.len()) {
            let track = &mut self.tracks[index];
            (track.play_went_on, track.glimpse) = (false, None);
            if !matches!(decision, Decision::Pass) {
                track.doubted_until = None;
            }
            if track.recorded == piece.centre {
                continue;
            }
            let old = track.mark;
            if old.centre.distance(piece.centre) >= NUDGE * piece.diameter || !old.was_seen() {
                self.loose.extend(old.was_seen().then_some(Mark { disowned: true, ..old }));
                self.tracks[index] = self.track_for(piece);
                self.tracks[index].left_at = (*decision == Decision::Undo && old.was_seen()).then_some(old.id);
            }
            let track = &mut self.tracks[index];
            track.recorded = piece.centre;
            let corrected = matches!(decision, Decision::Move { .. } | Decision::Add { .. });
            track.offset = if corrected { piece.centre - track.mark.centre } else { Point::default() };
        }
    }

    /// Gives a track to each of `pieces` that has none.
    pub(super) fn take_up<'a>(&mut self, pieces: impl Iterator<Item = &'a Piece>) {
        for piece in pieces.skip(self.tracks.len()) {
            let track = self.track_for(piece);
            self.tracks.push(track);
        }
    }

    /// On the nearest mark that stands about where the record has the piece, or else on a supposed one.
    fn track_for(&mut self, piece: &Piece) -> Track {
        let distance = |mark: &Mark| mark.centre.distance(piece.centre);
        let alike = self.loose.iter().filter(|mark| !mark.is_gone() && mark.is_about(piece.diameter));
        let near = alike.filter(|mark| distance(mark) < 0.75 * piece.diameter);
        let found = near.filter(|mark| !mark.disowned || distance(mark) < NUDGE * piece.diameter);
        let mark = found.min_by(|a, b| distance(a).total_cmp(&distance(b))).copied();
        self.loose.retain(|loose| mark.is_none_or(|mark| mark.id != loose.id));
        Track::new(
            piece,
            mark.map_or_else(|| Mark::supposed(piece, &self.view), |mark| Mark { disowned: false, ..mark }),
        )
    }
}
