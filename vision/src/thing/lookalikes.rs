//! What passes for a piece: a coin's middle, a cloth's dot, a starting ring, and a pawn's parts and shadow.

use sonor_calibration::Camera;
use sonor_core::{BoardSize, Side};

use super::{CERTAIN, ODD_SIZE, ONE_PAINT, OUTCLASSED, Thing};

/// The share of its radius within which the centre of a piece seldom comes to the field's edge.
const BRINK: f64 = 0.4;
/// The share of the field's length from either end within which a starting ring has its centre.
const START: f64 = 0.09;
/// A pawn's head is at most this share of its base, and the shadow of it falls within so many of its heights.
const HEAD: f64 = 0.85;
const LONGEST_SHADOW: f64 = 1.5;

impl Thing {
    /// Whether it could be the middle of `coin`, inside a ring of another colour.
    pub fn is_middle_of(&self, coin: &Self) -> bool {
        (0.6..1.0).contains(&(self.radius / coin.radius)) && self.centre.distance(coin.centre) < 0.15 * coin.radius
    }

    /// Whether it would all but fall off the field. A cloth's dot is cut off by the board just so.
    pub fn is_on_the_brink(&self, size: BoardSize) -> bool {
        size.beyond(self.centre) > -BRINK * self.radius
    }

    /// Whether it lies where starting rings are drawn, to a piece's very size.
    pub fn is_by_an_end(&self, size: BoardSize) -> bool {
        self.centre.y.min(size.length - self.centre.y) < START * size.length
    }

    /// Whether it could be one of those.
    pub fn may_be_a_ring(&self, size: BoardSize) -> bool {
        self.blends_in && self.odds < CERTAIN && self.is_by_an_end(size)
    }

    /// Whether it stands where the head of `pawn` would show.
    pub fn is_head_of(&self, pawn: &Self, camera: &Camera) -> bool {
        !self.is_tall() && pawn.is_tall() && pawn.outside(camera, self.centre) < 0.0
    }

    /// Whether it is `pawn` with its foot hidden, which then seems lower and further off: its head is where that one's was.
    pub fn is_upper_part_of(&self, pawn: &Self, camera: &Camera) -> bool {
        let [head, own_head] = [pawn, self].map(|it| it.behind(camera, it.height));
        let shift = self.centre.distance(pawn.centre);
        self.is_tall()
            && self.is_about(pawn.radius)
            && self.height < pawn.height
            && shift < pawn.radius
            && head.distance(own_head) < shift / 2.0
    }

    /// Whether it could be the shadow of the head of `pawn`: a poor pawn, or a patch of shade with no piece among `things`
    /// or the set's `kinds` in its paint to say otherwise.
    pub fn is_shadow_of(&self, pawn: &Self, things: &[Self], kinds: &[Self], camera: &Camera) -> bool {
        let is_surer = |other: &Self| other.odds > self.odds + OUTCLASSED;
        let has_its_paint = |other: &Self| other.paint.distance(self.paint) < ONE_PAINT;
        let is_shade = || {
            self.may_be_shade
                && self.radius < HEAD * pawn.radius
                && !things.iter().filter(|other| is_surer(other)).chain(kinds).any(has_its_paint)
        };
        pawn.is_tall()
            && is_surer(pawn)
            && self.centre.distance(pawn.centre) < LONGEST_SHADOW * pawn.height
            && (is_shade() || self.is_poor_beside(pawn, things, camera))
    }

    /// Whether it is a poor pawn, and narrower than any of the set's `kinds`: the waist of one whose foot is hidden.
    pub fn is_a_waist_among(&self, kinds: &[Self]) -> bool {
        let is_wider = |kind: &Self| (kind.radius / self.radius).ln() > ODD_SIZE;
        self.is_tall() && kinds.iter().all(is_wider) && kinds.iter().any(|kind| self.falls_far_short_of(kind))
    }

    /// Whether it is a poorer foot of one of the set's `kinds`, and the head that should show beside it doesn't. A sure
    /// one is flat, and it was a finger on another that passed for a head.
    pub fn lacks_its_head(&self, kinds: &[Self], camera: &Camera) -> bool {
        kinds.iter().filter(|kind| kind.is_tall() && self.is_about(kind.radius)).any(|kind| {
            self.height < kind.height / 3.0
                && !self.is_sure()
                && self.odds < kind.odds - OUTCLASSED
                && self.behind(camera, kind.height).distance(self.centre) > self.radius / 2.0
        })
    }

    /// Whether both of the set's `kinds` are known, and larger.
    pub fn is_a_dot_among(&self, kinds: &[Self]) -> bool {
        kinds.iter().filter(|kind| kind.is_larger_than(self)).count() == Side::BOTH.len()
    }

    /// Whether it is far less of a pawn than `pawn` is, though none of `things` stands before any of its foot.
    pub fn is_poor_beside(&self, pawn: &Self, things: &[Self], camera: &Camera) -> bool {
        let hides = |other: &Self| other.odds > CERTAIN && other.outside(camera, self.centre) < self.radius;
        self.is_tall() && self.falls_far_short_of(pawn) && self.odds < OUTCLASSED && !things.iter().any(hides)
    }
}

#[cfg(test)]
mod tests {
    use sonor_core::{Paint, Point};

    use super::*;
    use crate::thing::tests::camera_and_pawn;

    #[test]
    fn a_pawn_whose_foot_is_hidden_is_told_from_one_that_was_nudged() {
        let (camera, pawn) = camera_and_pawn();
        let nudged = Thing { centre: pawn.centre + Point::new(1.2, 0.0), ..pawn };
        let cut_short = Thing { height: pawn.height - 1.0, ..nudged };
        assert_eq!([cut_short, nudged].map(|it| it.is_upper_part_of(&pawn, &camera)), [true, false]);
    }

    #[test]
    fn a_poor_pawn_that_is_narrower_than_both_kinds_is_a_waist() {
        let pursuer = camera_and_pawn().1;
        let pawn = |radius, odds| Thing { odds, radius, ..pursuer };
        let things = [pawn(0.8, 2.5), pawn(0.8, 7.0), pawn(0.95, 2.5), Thing { height: 0.5, ..pawn(0.8, 2.5) }];
        assert_eq!(things.map(|it| it.is_a_waist_among(&[pursuer, pawn(1.0, 8.0)])), [true, false, false, false]);
    }

    #[test]
    fn a_pawns_shadow_is_told_from_a_piece_beside_or_behind_it() {
        let (camera, pawn) = camera_and_pawn();
        let poor = |x, y| Thing {
            odds: 1.0,
            centre: Point::new(x, y),
            radius: 1.0,
            height: 3.0,
            paint: Paint([0.3, 0.0, 0.0]),
            ..pawn
        };
        for (what, thing, is_shadow) in [
            ("a poor pawn in plain view beside it", poor(28.0, 5.0), true),
            ("a good one", Thing { odds: 6.0, ..poor(28.0, 5.0) }, false),
            ("a poor one far off", poor(20.0, 5.0), false),
            ("a poor one right behind it", poor(34.0, 0.0), false),
            ("a poor one half behind it", poor(34.0, 1.5), false),
            ("a patch of shade", Thing { height: 0.3, may_be_shade: true, ..poor(28.0, 5.0) }, true),
            ("a disc of another hue", Thing { height: 0.3, ..poor(28.0, 5.0) }, false),
        ] {
            assert_eq!(thing.is_shadow_of(&pawn, &[pawn, thing], &[], &camera), is_shadow, "{what}");
        }
        let last_of_its_kind = Thing { odds: 4.0, may_be_shade: true, ..poor(28.0, 5.0) };
        let is_shadow = |kinds| last_of_its_kind.is_shadow_of(&pawn, &[pawn, last_of_its_kind], kinds, &camera);
        assert!(is_shadow(&[]) && !is_shadow(&[poor(9.0, 9.0)]));
    }
}
