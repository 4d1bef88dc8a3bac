//! Round things that have been seen to stand somewhere, before anything is known of what they are in the game.

use super::look::UNLIKE;
use super::matching::{own_sigma, weight};
use super::view::View;
use crate::{Paint, Piece, Point, Ruleset, SeenPiece, Side};

/// Two readings of one piece differ in diameter by less than this factor.
const ALIKE: f64 = 1.3;
/// A knot or a drawing is read so many times less surely than a piece.
const UNCLEAR: f64 = 3.0;
/// Seconds before a piece comes to rest in which the hand that brings it hides its place.
const PUTTING_DOWN: f64 = 1.5;
/// The fewest seconds for which the hand that takes a piece hides its place.
const TAKING_UP: f64 = 0.25;
/// Seconds after which what appeared with no hand near may be a piece that the camera had overlooked.
const OVERLOOKED: f64 = 4.0;

pub(super) type MarkId = u64;

/// How a mark came to be there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arrival {
    /// Its place has not been seen empty.
    AlwaysThere,
    /// Its place was empty, then hidden, then taken.
    PutDown,
    /// With no hand near, as a knot does when the light changes.
    Appeared,
}

/// What a mark would be if it were one side's.
#[derive(Clone, Copy, Debug)]
pub(super) struct AsPiece {
    /// Its diameter, with all that is known of that side's pieces.
    pub diameter: f64,
    /// The cost of its [looks](super::look).
    pub unlikeness: f64,
}

#[derive(Clone, Copy, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent of each other")]
pub(super) struct Mark {
    pub id: MarkId,
    pub centre: Point,
    /// That of its outline.
    pub diameter: f64,
    pub sigma: f64,
    pub own_sigma: f64,
    pub paint: Option<Paint>,
    /// As a fugitive, and as a pursuer.
    pub as_piece: [AsPiece; 2],
    pub weight: f64,
    /// When its place was last seen empty before it came.
    pub empty_at: f64,
    pub arrival: Arrival,
    pub first_seen: f64,
    /// Since when it has been in view without a break.
    pub in_view_since: f64,
    pub last_seen: f64,
    /// Since when its place has been known to be empty.
    pub gone_since: Option<f64>,
    /// Seconds for which its place has been seen empty since then. Time under a hand doesn't count.
    pub empty_for: f64,
    pub in_view: bool,
    /// Whether its place was hidden as it came or since, as it is when a hand moves a piece.
    pub was_handled: bool,
    /// When it was last seen with a finger on it, and whether it has ever been seen with none.
    pub held_at: f64,
    pub was_let_go: bool,
    /// Whether it is taken for [part of the board](super::scenery).
    pub is_scenery: bool,
    /// The view's total of blindness when it was last seen.
    pub blind_then: f64,
    /// The players said that no piece of the game stands here.
    pub disowned: bool,
}

impl Mark {
    pub fn new(id: MarkId, seen: &SeenPiece, view: &View) -> Self {
        let (empty_at, was_handled) =
            (view.last_clear(seen.centre), view.handled_since(seen.centre, view.now - PUTTING_DOWN));
        let arrival = match (empty_at.is_finite(), was_handled) {
            (false, _) => Arrival::AlwaysThere,
            (true, true) => Arrival::PutDown,
            (true, false) => Arrival::Appeared,
        };
        Self {
            id,
            centre: seen.centre,
            diameter: seen.diameter,
            sigma: seen.sigma,
            own_sigma: own_sigma(seen),
            paint: seen.paint,
            as_piece: [AsPiece { diameter: seen.diameter, unlikeness: 0.0 }; 2],
            weight: weight(seen),
            empty_at,
            arrival,
            in_view_since: view.now,
            first_seen: view.now,
            last_seen: view.now,
            gone_since: None,
            empty_for: 0.0,
            in_view: true,
            was_handled,
            held_at: if seen.is_held { view.now } else { f64::NEG_INFINITY },
            was_let_go: !seen.is_held,
            is_scenery: false,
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

    /// Whether a finger was on it when it was last seen.
    pub fn is_held(&self) -> bool {
        self.held_at >= self.last_seen
    }

    /// … or so shortly before that the camera may only have lost the finger.
    pub fn may_be_held(&self) -> bool {
        self.last_seen - self.held_at < TAKING_UP
    }

    pub fn was_put_down(&self) -> bool {
        self.arrival == Arrival::PutDown
    }

    /// Whether it has gone with no hand over it, as a piece does that the camera overlooks for a moment.
    pub fn has_dropped_out(&self) -> bool {
        self.gone_since.is_some_and(|gone| gone - self.last_seen < TAKING_UP)
    }

    /// Whether it is too soon to believe that the piece at `from` has come here by no exact step: this is unlike its
    /// side, or is far off and in another paint or far less clear, or a hand took that and none came here.
    pub fn is_out_of_the_blue(&self, from: &Self, side: Side) -> bool {
        let is_another = self.is_repainted(&from.as_seen())
            || self.own_sigma > UNCLEAR * from.own_sigma
            || self.arrival == Arrival::Appeared && !from.has_dropped_out();
        let is_far = self.centre.distance(from.centre) > 1.5 * from.diameter;
        // A handmade spare may be of an odd size, but reads as well as the piece.
        let may_be_the_spare = !is_far && self.own_sigma <= from.own_sigma && !self.looks_like(side.other());
        let is_unlike = self.on(side).unlikeness > UNLIKE / 3.0 && !may_be_the_spare;
        (is_another && is_far || is_unlike) && self.stood() < OVERLOOKED
    }

    /// Seconds from its first sighting to its last.
    pub fn stood(&self) -> f64 {
        self.last_seen - self.first_seen
    }

    /// Seconds of blindness since it was last seen.
    pub fn blind_for(&self, view: &View) -> f64 {
        view.blind_total - self.blind_then
    }

    pub fn on(&self, side: Side) -> AsPiece {
        self.as_piece[side as usize]
    }

    /// Whether its looks don't speak against its being of a side.
    pub fn looks_like(&self, side: Side) -> bool {
        self.on(side).unlikeness < UNLIKE
    }

    /// `piece` as it would be if it stood on this mark.
    pub fn under(&self, piece: &Piece) -> Piece {
        let (centre, diameter) = (self.centre, self.on(piece.id.side).diameter);
        Piece { centre, diameter, sigma: self.sigma, own_sigma: Some(self.own_sigma), trail: Vec::new(), ..*piece }
    }

    /// The length of an exact step of `piece` to this mark.
    pub fn stride(&self, piece: &Piece) -> f64 {
        piece.diameter.midpoint(self.on(piece.id.side).diameter)
    }

    pub fn is_about(&self, diameter: f64) -> bool {
        self.diameter < diameter * ALIKE && diameter < self.diameter * ALIKE
    }

    /// Whether `next` came later, one step away.
    pub fn steps_to(&self, next: &Self, rules: &Ruleset) -> bool {
        let excess = self.centre.distance(next.centre) - self.diameter.midpoint(next.diameter);
        next.first_seen > self.first_seen && next.is_about(self.diameter) && excess.abs() <= 1.5 * rules.step_tolerance
    }

    pub fn as_seen(&self) -> SeenPiece {
        let own_sigma = Some(self.own_sigma).filter(|&own| own < self.sigma);
        SeenPiece { own_sigma, paint: self.paint, ..SeenPiece::new(self.centre, self.diameter, self.sigma) }
    }
}
