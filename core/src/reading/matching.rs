//! Which mark each reading of a sighting is of, and what becomes of the marks that have none.

use super::mark::Mark;
use super::view::View;
use crate::umpire::NUDGE;
use crate::{Paint, SeenPiece};

/// Two readings are of one place if they agree within this many standard deviations.
const AGREE_SIGMAS: f64 = 3.0;
/// … or within this share of the diameter, however sure they claim to be.
const AGREE_SHARE: f64 = 0.07;
/// The weight left to earlier readings at each new one. A mark then remembers about ten.
const KEEP: f64 = 0.9;
/// How many times as far off as it claims a reading is that has a finger on it.
const FINGERED: f64 = 3.0;
/// Two bases can't be nearer than this share of touching, even allowing for bad readings.
const OVERLAP: f64 = 0.75;
/// The distance between two paints that tells two pieces apart, where both were seen in about one place.
const REPAINTED: f64 = 0.1;
/// Seconds for which a mark may drop out of the sightings and still be the same one.
const FLICKER: f64 = 1.0;

impl Mark {
    pub fn agrees(&self, seen: &SeenPiece) -> bool {
        let reach = (AGREE_SIGMAS * self.sigma.hypot(seen.sigma)).max(AGREE_SHARE * self.diameter);
        self.is_about(seen.diameter) && self.centre.distance(seen.centre) <= reach.min(NUDGE * self.diameter)
    }

    /// Readings of one piece share their errors, so averaging steadies the place but doesn't shrink the sigma.
    fn absorb(&mut self, seen: &SeenPiece, view: &View) {
        let worse = seen.sigma > 1.5 * self.sigma;
        self.weight = self.weight * if worse { 1.0 } else { KEEP } + weight(seen);
        let share = weight(seen) / self.weight;
        self.centre = self.centre + (seen.centre - self.centre) * share;
        self.diameter += (seen.diameter - self.diameter) * share;
        self.sigma += (seen.sigma - self.sigma) * share;
        self.own_sigma += (own_sigma(seen) - self.own_sigma) * share;
        self.paint = match (self.paint, seen.paint) {
            (Some(Paint(old)), Some(Paint(new))) => {
                Some(Paint([0, 1, 2].map(|axis| old[axis] + (new[axis] - old[axis]) * share as f32)))
            }
            (old, new) => old.or(new),
        };
        self.held_at = if seen.is_held { view.now } else { self.held_at };
        self.was_let_go |= !seen.is_held;
        self.empty_for = 0.0;
        (self.last_seen, self.blind_then, self.gone_since, self.in_view) = (view.now, view.blind_total, None, true);
    }

    fn miss(&mut self, pieces: &[SeenPiece], view: &View) {
        let displaces = |seen: &SeenPiece| {
            seen.centre.distance(self.centre) < OVERLAP * f64::midpoint(seen.diameter, self.diameter)
        };
        if view.covers(self.centre) && !pieces.iter().any(displaces) {
            self.was_handled |= !self.is_gone();
        } else if self.is_gone() {
            self.empty_for += view.interval;
        } else {
            self.gone_since = Some(view.now);
        }
    }

    /// Whether `seen` is plainly of another colour.
    pub fn is_repainted(&self, seen: &SeenPiece) -> bool {
        self.paint.zip(seen.paint).is_some_and(|(old, new)| old.distance(new) > REPAINTED)
    }
}

pub(super) fn own_sigma(seen: &SeenPiece) -> f64 {
    seen.own_sigma.filter(|own| (0.0..seen.sigma).contains(own)).unwrap_or(seen.sigma)
}

/// Steeper than one over the variance, since a poor reading is usually a biased one too.
pub(super) fn weight(seen: &SeenPiece) -> f64 {
    (seen.sigma / seen.diameter * if seen.is_held { FINGERED } else { 1.0 }).max(1e-3).powi(-4)
}

/// Gives each reading to the nearest mark that agrees with it, and returns those that are left over.
///
/// The marks of the game's pieces come back however long they were gone. Loose ones only flicker.
pub(super) fn update<'a>(
    of_pieces: impl Iterator<Item = &'a mut Mark>,
    loose: &'a mut [Mark],
    pieces: &[SeenPiece],
    view: &View,
) -> Vec<SeenPiece> {
    let recent = |mark: &&mut Mark| mark.gone_since.is_none_or(|since| view.now - since < FLICKER);
    let mut marks: Vec<&mut Mark> = of_pieces.chain(loose.iter_mut().filter(recent)).collect();
    let mut pairs = Vec::new();
    for (index, mark) in marks.iter_mut().enumerate() {
        // Paint changes with the light, but what comes into view in another colour is another piece.
        if !mark.in_view {
            mark.in_view_since = view.now;
        }
        let was_in_view = std::mem::take(&mut mark.in_view) && !mark.is_scenery;
        let agreeing = pieces
            .iter()
            .enumerate()
            .filter(|(_, seen)| mark.agrees(seen) && (was_in_view || !mark.is_repainted(seen)));
        pairs.extend(
            agreeing.map(|(reading, seen)| (mark.is_gone(), mark.centre.distance(seen.centre), index, reading)),
        );
    }
    pairs.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut left: Vec<Option<SeenPiece>> = pieces.iter().copied().map(Some).collect();
    for (_, _, index, reading) in pairs {
        if let Some(seen) = left[reading].take_if(|_| !marks[index].in_view) {
            marks[index].absorb(&seen, view);
        }
    }
    for mark in marks.into_iter().filter(|mark| !mark.in_view) {
        mark.miss(pieces, view);
    }
    left.into_iter().flatten().collect()
}
