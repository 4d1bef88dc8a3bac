//! Where a child stood for a while, or may have.

use std::f64::consts::TAU;

use super::follow::steps_for;
use crate::reading::Reader;
use crate::reading::explain::{Fit, Move};
use crate::{Piece, PieceId, Point, Side};

/// Places tried are this share of the diameter apart.
pub(super) const SPACING: f64 = 0.15;
/// Seconds for which a circle may lie in view before it is seen, or be gone before that is.
const UNNOTICED: f64 = 1.2;
/// The most steps that a child is followed out of sight.
const MOST_STEPS: u32 = 5;

#[derive(Clone, Debug)]
pub(in crate::reading) struct Visit {
    pub piece: PieceId,
    pub radius: f64,
    /// One place if it was seen there, or else all that are possible.
    pub places: Vec<Point>,
    /// When it was first and last seen there.
    pub seen: Option<(f64, f64)>,
    /// It came no sooner than this, and had left by `until`.
    pub from: f64,
    pub until: f64,
}

impl Visit {
    /// Whether both can have been there at once, with no more than `gap` between their circles, nor as much overlap.
    pub fn may_touch(&self, other: &Self, gap: f64) -> bool {
        let unseen = [self, other].into_iter().filter(|visit| visit.seen.is_none());
        let gap = gap + unseen.map(|visit| SPACING * visit.radius).sum::<f64>();
        let touch = |a: Point, b: Point| (a.distance(b) - self.radius - other.radius).abs() <= gap;
        let Some(&first) = other.places.first().filter(|_| self.from < other.until && other.from < self.until) else {
            return false;
        };
        let spread = other.places.iter().map(|place| place.distance(first)).fold(0.0, f64::max);
        let mut near =
            self.places.iter().filter(|own| own.distance(first) <= spread + self.radius + other.radius + gap);
        near.any(|&own| other.places.iter().any(|&others| touch(own, others)))
    }
}

impl Reader {
    /// Keeps the place that a child is leaving, and any that it passed unseen.
    pub(super) fn note_visits(&mut self, next: &Move, piece: &Piece) {
        let left = Visit { until: next.to.first_seen, ..self.last_place(next.index, piece) };
        self.visits.push(left);
        let unseen_turns = self.tracks[next.index].unseen_turns;
        // Two steps with a sharp turn end one step away.
        if next.fit == Fit::Far || unseen_turns > 0 {
            let steps = steps_for(next.strides(piece)).max(unseen_turns).min(MOST_STEPS);
            let leads_there = |(place, taken): (Point, u32)| {
                let (left, strides) = (f64::from(steps - taken), place.distance(next.to.centre) / piece.diameter);
                let short = if steps - taken == 1 { (strides - 1.0).abs() } else { strides - left };
                (short <= SPACING).then_some(place)
            };
            let places = within_steps(piece, steps - 1).filter_map(leads_there).collect();
            let (from, until) = (next.from.last_seen, next.to.first_seen);
            self.visits.push(Visit { piece: piece.id, radius: piece.radius(), places, seen: None, from, until });
        }
    }

    /// Where a child was last seen.
    pub(super) fn last_place(&self, index: usize, piece: &Piece) -> Visit {
        let track = &self.tracks[index];
        let mark = &track.mark;
        Visit {
            piece: piece.id,
            radius: piece.radius(),
            places: vec![piece.centre],
            seen: Some((mark.first_seen, mark.last_seen)),
            from: track.came_after,
            until: mark.gone_since.unwrap_or(f64::INFINITY),
        }
    }

    /// Where a child was last seen, and where else it may be.
    pub(super) fn whereabouts(&self, index: usize, piece: &Piece) -> Vec<Visit> {
        let could_step = piece.is_running() || self.tracks[index].is_astray();
        let elsewhere = self.hiding_places(index, piece).filter(|_| could_step);
        std::iter::once(self.last_place(index, piece)).chain(elsewhere).collect()
    }

    /// Where a side's children have been, or may have been, `since` a time.
    pub(super) fn visits(&self, side: Side, position: &[Piece], since: f64) -> Vec<Visit> {
        let present = position.iter().enumerate().filter(|(_, piece)| piece.id.side == side);
        let past = self.visits.iter().filter(|visit| visit.piece.side == side && visit.until > since).cloned();
        present.flat_map(|(index, piece)| self.whereabouts(index, piece)).chain(past).collect()
    }

    /// The hidden places to which a child may have gone since. None while it is in view.
    pub(super) fn hiding_places(&self, index: usize, piece: &Piece) -> Option<Visit> {
        let track = &self.tracks[index];
        let steps = (track.unseen_turns + 1).min(MOST_STEPS);
        // Children who have left off uncover the places where they stood.
        let until = self.view.now - if self.have_left_off(&[]) { UNNOTICED } else { 0.0 };
        let is_hidden = |&place: &Point| {
            self.view.field.size.beyond(place) < 0.0 && self.view.covered_throughout(place, until - UNNOTICED..=until)
        };
        (!track.mark.in_view).then(|| Visit {
            piece: piece.id,
            radius: piece.radius(),
            places: within_steps(piece, steps).map(|(place, _)| place).filter(is_hidden).collect(),
            seen: None,
            from: track.mark.last_seen,
            until: f64::INFINITY,
        })
    }
}

/// The places that up to so many steps lead to, each with the fewest steps that it takes.
fn within_steps(piece: &Piece, steps: u32) -> impl Iterator<Item = (Point, u32)> {
    let rings = (f64::from(steps.saturating_sub(1)) / SPACING).ceil() as u32;
    (0..=rings).flat_map(move |ring| {
        let strides = (1.0 + f64::from(ring) * SPACING).min(steps.into());
        let count = (TAU * strides / SPACING) as u32;
        let angles = (0..count).map(move |index| TAU * f64::from(index) / f64::from(count));
        angles.map(move |angle| (piece.centre + Point::polar(strides * piece.diameter, angle), strides.ceil() as u32))
    })
}
