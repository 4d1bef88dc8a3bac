//! What the table tells the tracker: its pieces, what is hidden, and whether anything is going on.

use sonor_core::{Hidden, SeenPiece};

use super::{BURNT, Frame, SPECK, Table};
use crate::thing::Thing;
use crate::track::mask::Mask;
use crate::track::standing::Standing;
use crate::track::{Blindness, Obstacle};

/// The covered cells of a piece that put a finger on it.
const FINGERTIP: usize = 2;
/// Fewer covered cells are no hand. The proposer can take a pale numeral for fingers.
const HAND: usize = 60;
/// Seconds for which a piece must be out of sight before the players are told. A child ponders for less.
const PATIENCE: [f64; 2] = [9.0, 3.0];
/// Nobody puts down so many pieces in so many seconds.
const TOO_FAST: (usize, f64) = (8, 4.0);

impl Table {
    fn unseen(&self) -> Mask {
        (self.covered | self.unknown) & self.inner
    }

    /// Whether nothing on the board is covered or waiting to be read.
    pub fn is_quiet(&self) -> bool {
        ((self.change.changed & self.field | self.unseen()) & self.thumbnail.in_view).count() < 5 * SPECK
    }

    /// Whether nothing is going on, and nothing is left to do.
    pub fn is_idle(&self) -> bool {
        let is_done = |standing: &Standing| standing.disturbed_since.is_none() && !standing.wants_reading(f64::MAX);
        self.is_quiet()
            && (self.change.changed - self.field).count() < 5 * SPECK
            && self.change.unread.count() < SPECK
            && self.awaited.proposals().next().is_none()
            && self.standing.iter().all(is_done)
    }

    /// Whether no hand is known to be over the board, though shadows may be passing.
    pub fn is_uncovered(&self) -> bool {
        ((self.unseen() | self.skin) & self.thumbnail.in_view).count() < HAND
            && self.standing.iter().all(|standing| standing.disturbed_since.is_none())
    }

    pub fn pieces(&self, frame: Frame) -> Vec<SeenPiece> {
        let pieces = || self.standing.iter().filter(|standing| standing.is_piece());
        let fellows: Vec<Thing> = pieces().map(|standing| standing.thing).collect();
        let in_view = pieces().filter(|standing| standing.disturbed_since.is_none());
        let seen = |standing: &Standing| SeenPiece {
            is_held: (standing.body & self.fingers).count() >= FINGERTIP
                || (standing.outline.grown(1) & self.hands).count() >= 2 * FINGERTIP,
            ..standing.thing.among(&fellows).seen(frame.registration.calibration())
        };
        in_view.map(seen).collect()
    }

    pub fn hidden(&self, frame: Frame) -> Hidden {
        Hidden::from_fn(frame.registration.calibration().size, |place| self.hidden.has(self.thumbnail.layout, place))
    }

    /// What has kept a piece from being followed for too long.
    pub fn blindness(&mut self, time: f64) -> Option<Blindness> {
        self.arrivals.retain(|&arrived| time - arrived < TOO_FAST.1);
        if self.arrivals.len() >= TOO_FAST.0 {
            return Some(Blindness { obstacle: Obstacle::TooFast, place: None });
        }
        self.standing.iter().find_map(|standing| {
            let burnt =
                standing.outline.filtered(self.thumbnail.layout, |cell| self.thumbnail.colours[cell][0] > BURNT);
            let (since, patience, obstacle) = match standing.disturbed_since.filter(|_| standing.is_piece()) {
                Some(since) if standing.outline.share_in(&burnt) > 0.5 => (since, PATIENCE[1], Obstacle::Glare),
                Some(since) => (since, PATIENCE[0], Obstacle::Covered),
                None if standing.is_unclear() => (standing.read_at, PATIENCE[1], Obstacle::Unclear),
                None => return None,
            };
            (time - since > patience).then_some(Blindness { obstacle, place: Some(standing.thing.centre) })
        })
    }
}
