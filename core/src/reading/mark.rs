//! Round things that have been seen to stand somewhere, before anything is known of what they are in the game.

use super::view::View;
use crate::umpire::NUDGE;
use crate::{Piece, Point, Ruleset, SeenPiece};

/// Two readings are of one place if they agree within this many standard deviations.
const AGREE_SIGMAS: f64 = 3.0;
/// … or within this share of the diameter, however sure they claim to be.
const AGREE_SHARE: f64 = 0.07;
/// The weight left to earlier readings at each new one. A mark then remembers about ten.
const KEEP: f64 = 0.9;
/// Two diameters are of one kind of piece up to this factor.
const ALIKE: f64 = 1.3;
/// Two bases can't be nearer than this share of touching, even allowing for bad readings.
const OVERLAP: f64 = 0.75;
/// Seconds for which a mark may drop out of the sightings and still be the same one.
const FLICKER: f64 = 1.0;

pub(super) type MarkId = u64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub id: MarkId,
    pub centre: Point,
    pub diameter: f64,
    pub sigma: f64,
    pub weight: f64,
    /// When its place was last seen empty before it came.
    pub empty_at: f64,
    pub first_seen: f64,
    pub last_seen: f64,
    /// Since when its place has been known to be empty.
    pub gone_since: Option<f64>,
    pub in_view: bool,
    /// The view's total of blindness when it was last seen.
    pub blind_then: f64,
    /// The players said that no piece of the game stands here.
    pub disowned: bool,
}

impl Mark {
    pub fn new(id: MarkId, seen: &SeenPiece, view: &View) -> Self {
        Self {
            id,
            centre: seen.centre,
            diameter: seen.diameter,
            sigma: seen.sigma,
            weight: weight(seen),
            empty_at: view.last_clear(seen.centre),
            first_seen: view.now,
            last_seen: view.now,
            gone_since: None,
            in_view: true,
            blind_then: view.blind_total,
            disowned: false,
        }
    }

    /// Stands in for a piece that the record has and the camera hasn't yet seen there.
    pub fn supposed(piece: &Piece, view: &View) -> Self {
        let seen = SeenPiece::new(piece.centre, piece.diameter, piece.sigma);
        Self { weight: 0.0, in_view: false, ..Self::new(0, &seen, view) }
    }

    pub fn was_seen(&self) -> bool {
        self.weight > 0.0
    }

    pub fn is_gone(&self) -> bool {
        self.gone_since.is_some()
    }

    /// Seconds from its first sighting to its last.
    pub fn stood(&self) -> f64 {
        self.last_seen - self.first_seen
    }

    /// Seconds of blindness since it was last seen.
    pub fn blind_for(&self, view: &View) -> f64 {
        view.blind_total - self.blind_then
    }

    pub fn could_be(&self, diameter: f64) -> bool {
        self.diameter < diameter * ALIKE && diameter < self.diameter * ALIKE
    }

    /// Whether `next` came later, one step away.
    pub fn steps_to(&self, next: &Self, rules: &Ruleset) -> bool {
        let excess = self.centre.distance(next.centre) - self.diameter;
        next.first_seen > self.first_seen && next.could_be(self.diameter) && excess.abs() <= 1.5 * rules.step_tolerance
    }

    pub fn as_seen(&self) -> SeenPiece {
        SeenPiece::new(self.centre, self.diameter, self.sigma)
    }

    fn agrees(&self, seen: &SeenPiece) -> bool {
        let reach = (AGREE_SIGMAS * self.sigma.hypot(seen.sigma)).max(AGREE_SHARE * self.diameter);
        self.could_be(seen.diameter) && self.centre.distance(seen.centre) <= reach.min(NUDGE * self.diameter)
    }

    /// Readings of one piece share their errors, so averaging steadies the place but doesn't shrink the sigma.
    fn absorb(&mut self, seen: &SeenPiece, view: &View) {
        let worse = seen.sigma > 1.5 * self.sigma;
        self.weight = self.weight * if worse { 1.0 } else { KEEP } + weight(seen);
        let share = weight(seen) / self.weight;
        self.centre = self.centre + (seen.centre - self.centre) * share;
        self.diameter += (seen.diameter - self.diameter) * share;
        self.sigma += (seen.sigma - self.sigma) * share;
        (self.last_seen, self.blind_then, self.gone_since, self.in_view) = (view.now, view.blind_total, None, true);
    }

    fn miss(&mut self, pieces: &[SeenPiece], view: &View) {
        let displaces = |seen: &SeenPiece| {
            seen.centre.distance(self.centre) < OVERLAP * f64::midpoint(seen.diameter, self.diameter)
        };
        if self.gone_since.is_none() && (!view.covers(self.centre) || pieces.iter().any(displaces)) {
            self.gone_since = Some(view.now);
        }
    }
}

/// Steeper than one over the variance, since a poor reading is usually a biased one too.
fn weight(seen: &SeenPiece) -> f64 {
    (seen.sigma / seen.diameter).max(1e-3).powi(-4)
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
        mark.in_view = false;
        let agreeing = pieces.iter().enumerate().filter(|(_, seen)| mark.agrees(seen));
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
