//! What may be a piece, as measured. Lengths are centimetres.

use sonor_calibration::statistics::{best_by, chance, tempered};
use sonor_calibration::{Calibration, Camera};
use sonor_core::{BoardSize, Paint, Point, SeenPiece, Side};

/// Two things overlap by more than this share of the smaller one's radius only if one is a misreading of the other.
const OVERLAP: f64 = 0.6;
/// How much fellows that were made alike differ in radius, and those that weren't, as shares of it.
const ALIKE: f64 = 0.008;
const UNALIKE: f64 = 0.08;
/// The share of a reading's error that its fellows have too, being of one make under one lamp.
const COMMON: f64 = 0.6;
/// How much the logarithms of the radii of one side's pieces differ at most.
const ONE_SIZE: f64 = 0.2;
/// … how much they seldom do,
pub(crate) const ODD_SIZE: f64 = 0.15;
/// … and how much those of two readings of one size do.
pub(crate) const VERY_SIZE: f64 = 0.02;
/// The standard deviations by which the radii of two readings of one rim differ at most.
const ANOTHER_RIM: f64 = 2.5;
/// The distance within which two paints are one.
pub(crate) const ONE_PAINT: f64 = 0.06;
/// The lead in the logarithm of the odds that outclasses a thing, and the logarithm from which none does.
pub(crate) const OUTCLASSED: f32 = 2.0;
pub(crate) const CERTAIN: f32 = 4.0;
/// The logarithm of the odds below which not even a twin makes a thing a piece.
const MAY_BE: f32 = -1.5;
/// The belief below which a proposal or a thing is nothing, and that from which it is counted.
pub(crate) const NOTHING: f32 = 0.15;
pub(crate) const COUNTED: f32 = 0.5;
/// How far the height of a thing is misjudged whose side doesn't show, as a share of it.
const UNSEEN_HEIGHT: f64 = 0.25;
/// The share of its radius within which the centre of a piece seldom comes to the field's edge.
const BRINK: f64 = 0.4;
/// The share of the field's length from either end within which a starting ring has its centre.
const START: f64 = 0.09;
/// A pawn's head is at most this share of its base, and the shadow of it falls within so many of its heights.
const HEAD: f64 = 0.85;
const LONGEST_SHADOW: f64 = 1.5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Thing {
    /// The logarithm of the odds that it is a piece.
    pub odds: f32,
    /// The centre of its base, and the standard deviation of x and of y.
    pub centre: Point,
    pub sigma: f64,
    /// Of its outermost rim.
    pub radius: f64,
    pub radius_sigma: f64,
    pub height: f64,
    pub paint: Paint,
    /// The luminance of what lies round it, beside which that was judged.
    pub light: f32,
    /// Whether its paint is the board's own, as it is within a drawn ring.
    pub blends_in: bool,
    /// Whether it is the board's in less light.
    pub may_be_shade: bool,
}

impl Thing {
    pub fn belief(&self) -> f32 {
        chance(self.odds)
    }

    /// Whether it is a piece beyond doubt, and shows as one should.
    pub fn is_sure(&self) -> bool {
        self.odds > CERTAIN + 1.0
    }

    /// Whether it is of the same size as something of this radius.
    pub fn is_about(&self, radius: f64) -> bool {
        (self.radius / radius).ln().abs() < ONE_SIZE
    }

    /// Whether it is of a larger size than `other`.
    pub fn is_larger_than(&self, other: &Self) -> bool {
        self.radius > other.radius && !self.is_about(other.radius)
    }

    /// Whether two readings of one piece could give its radius and this one.
    pub fn has_radius(&self, radius: f64) -> bool {
        (self.radius / radius).ln().abs() < 2.5 * VERY_SIZE
    }

    /// Of things that overlap, the one of the highest rank is the piece. Of sure ones that is the outermost, since the
    /// other is a pattern on it.
    pub fn rank(&self) -> f64 {
        f64::from(self.odds.min(2.0) + 0.1 * self.odds) + 2.0 * self.radius.ln()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.radius + other.radius - self.centre.distance(other.centre) > OVERLAP * self.radius.min(other.radius)
    }

    /// Whether it takes the place of a far surer thing that sticks out of it, and so is no pattern on it.
    pub fn swallows(&self, other: &Self) -> bool {
        let reach = other.radius * if other.is_sure() { 1.0 } else { 1.0 - OVERLAP / 2.0 };
        self.overlaps(other)
            && self.odds < other.odds - OUTCLASSED
            && self.centre.distance(other.centre) + reach > self.radius
    }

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

    /// Whether it stands up like a pawn.
    pub fn is_tall(&self) -> bool {
        self.height > 1.7 * self.radius
    }

    /// Whether they could be of one set: of about one size and build, and of one paint or one height.
    pub fn resembles(&self, other: &Self) -> bool {
        let is_near = |a: f64, b: f64, by: f64| (a / b).ln().abs() < by;
        is_near(self.radius, other.radius, ONE_SIZE + self.radius_sigma.max(other.radius_sigma) / self.radius)
            && if self.paint.distance(other.paint) < ONE_PAINT {
                // From straight above a height is a guess, and no drawing is of a piece's very size.
                is_near(self.height, other.height, 0.7) || is_near(self.radius, other.radius, VERY_SIZE)
            } else {
                is_near(self.height, other.height, 0.35) && self.blends_in == other.blends_in
            }
    }

    /// Whether `other` shows what a piece of this size looks like here, and this falls far short: a drawn ring, say.
    pub fn is_outclassed_by(&self, other: &Self) -> bool {
        self.odds < (other.odds - OUTCLASSED).min(CERTAIN)
            && (self.radius / other.radius).ln().abs() < 2.0 * ONE_SIZE
            && !self.is_tall()
            && !self.resembles(other)
    }

    /// Whether one of `things` outclasses it, and no sure piece among them is like it.
    pub fn is_outclassed_among(&self, things: &[Self]) -> bool {
        things.iter().any(|other| self.is_outclassed_by(other))
            && !things.iter().any(|other| other.odds > CERTAIN && other.resembles(self))
    }

    /// Whether `other` is surely a piece, and this may be one and has its very size and paint.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        self.odds > MAY_BE
            && other.odds > CERTAIN
            && !other.blends_in
            && !self.is_tall()
            && self.resembles(other)
            && (self.radius / other.radius).ln().abs() < ONE_SIZE / 2.0
            && self.paint.distance(other.paint) < ONE_PAINT / 2.0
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

    /// Whether another of `things` is like it. Pawns' heads are like each other too, and don't count.
    pub fn has_fellow_among(&self, things: &[Self], camera: &Camera) -> bool {
        let is_a_head = |thing: &Self| things.iter().any(|pawn| thing.is_head_of(pawn, camera));
        things.iter().any(|other| other.centre != self.centre && other.resembles(self) && !is_a_head(other))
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

    /// Whether it is in doubt, and far more so than `other`.
    pub fn falls_far_short_of(&self, other: &Self) -> bool {
        self.odds < (other.odds - CERTAIN).min(CERTAIN)
    }

    /// Whether it is far less of a pawn than `pawn` is, though none of `things` stands before any of its foot.
    pub fn is_poor_beside(&self, pawn: &Self, things: &[Self], camera: &Camera) -> bool {
        let hides = |other: &Self| other.odds > CERTAIN && other.outside(camera, self.centre) < self.radius;
        self.is_tall() && self.falls_far_short_of(pawn) && self.odds < OUTCLASSED && !things.iter().any(hides)
    }

    /// What two readings of it say together. Their errors are much the same, so that is little surer than the better.
    pub fn joined(&self, other: &Self, earlier: f64) -> Self {
        let share = |own: f64, others: f64| own.powi(2) / (own.powi(2) + earlier * others.powi(2));
        let (place, size) = (share(self.sigma, other.sigma), share(self.radius_sigma, other.radius_sigma));
        let blend = |own: f64, others: f64, share: f64| own + (others - own) * share;
        Self {
            odds: self.odds + (other.odds - self.odds) / (1.0 + earlier as f32),
            centre: self.centre + (other.centre - self.centre) * place,
            sigma: blend(self.sigma, other.sigma, place),
            radius: blend(self.radius, other.radius, size),
            radius_sigma: blend(self.radius_sigma, other.radius_sigma, size),
            height: blend(self.height, other.height, place),
            paint: if place > 0.5 { other.paint } else { self.paint },
            light: if place > 0.5 { other.light } else { self.light },
            blends_in: if place > 0.5 { other.blends_in } else { self.blends_in },
            may_be_shade: if place > 0.5 { other.may_be_shade } else { self.may_be_shade },
        }
    }

    /// These two readings with some more. Where two rims could be meant, each reading is sure of one. So those of another
    /// rim are left out of its place and size, and only add to its doubt.
    pub fn bettered_by(&self, readings: &[Self]) -> Self {
        let is_of_this_rim =
            |it: &&Self| (it.radius - self.radius).abs() < ANOTHER_RIM * it.radius_sigma.hypot(self.radius_sigma);
        let alike = (2..).zip(readings.iter().filter(is_of_this_rim));
        let mean = alike.fold(*self, |mean, (earlier, reading)| mean.joined(reading, earlier.into()));
        let square = |it: &Self| it.centre.distance(mean.centre).powi(2) / 2.0 + (it.radius - mean.radius).powi(2);
        let scatter = (readings.iter().map(square).sum::<f64>() / readings.len() as f64).sqrt();
        let odds = readings.iter().fold(2.0 * self.odds, |sum, it| sum + it.odds) / (2 + readings.len()) as f32;
        Self { odds, sigma: mean.sigma.max(scatter), ..mean }
    }

    /// The place on the board that is hidden by what is so high above its centre.
    pub fn behind(&self, camera: &Camera, height: f64) -> Point {
        let (foot, above) = camera.position();
        foot + (self.centre - foot) * (above / (above - height).max(0.2 * above))
    }

    /// How far `place` lies outside what it hides of the board, roughly. A tall thing narrows toward its top.
    pub fn outside(&self, camera: &Camera, place: Point) -> f64 {
        let (axis, way) = (self.behind(camera, self.height) - self.centre, place - self.centre);
        let along = ((way.x * axis.x + way.y * axis.y) / axis.length().powi(2).max(1e-9)).clamp(0.0, 1.0);
        let waist = if self.is_tall() { 1.0 - (1.5 * along).min(0.5) } else { 1.0 };
        (way - axis * along).length() - waist * self.radius
    }

    /// Whether it would hide both the foot and the top of a piece like `other` that stood at `place`.
    pub fn would_hide(&self, camera: &Camera, other: &Self, place: Point) -> bool {
        let top = Self { centre: place, ..*other }.behind(camera, other.height);
        place.distance(self.centre) > 0.9 * (self.radius + other.radius)
            && [place, top].iter().all(|&part| self.outside(camera, part) < 0.0)
    }

    /// With its radius drawn toward those of `fellows`, as far as they seem to have been made alike.
    pub fn among(&self, fellows: &[Self]) -> Self {
        let fellows: Vec<&Self> =
            fellows.iter().filter(|fellow| (fellow.radius / self.radius).ln().abs() < 2.5 * UNALIKE).collect();
        let [alike, unalike] = [ALIKE, UNALIKE].map(|spread| {
            let variance =
                |thing: &Self| (spread * self.radius).powi(2) + (1.0 - COMMON.powi(2)) * thing.radius_sigma.powi(2);
            let weight = fellows.iter().map(|fellow| variance(fellow).recip()).sum::<f64>();
            let mean = fellows.iter().map(|fellow| fellow.radius / variance(fellow)).sum::<f64>() / weight;
            let miss = |fellow: &Self| tempered((fellow.radius - mean) / variance(fellow).sqrt());
            let surprise = fellows.iter().map(|fellow| miss(fellow).powi(2) + variance(fellow).ln());
            (
                surprise.sum::<f64>() + weight.ln(),
                (mean - self.radius) * (1.0 - (spread * self.radius).powi(2) / variance(self)),
            )
        });
        let belief = f64::from(chance(0.5 * (unalike.0 - alike.0) as f32));
        let shift = if fellows.is_empty() { 0.0 } else { belief * alike.1 + (1.0 - belief) * unalike.1 };
        // A rim that was misread on one side moves the centre as far as it changes the radius.
        Self { radius: self.radius + shift, sigma: self.sigma.hypot(shift), ..*self }
    }

    /// With the doubt that it adds if one of `things` hides its foot. Only its top then says where it stands.
    pub fn seen_past(&self, things: &[Self], camera: &Camera) -> Self {
        let lean = self.behind(camera, self.height.min(self.radius)) - self.centre;
        let toe = self.centre - lean.unit().unwrap_or_default() * self.radius;
        let others = things.iter().filter(|other| other.centre != self.centre);
        let depth = others.map(|other| -other.outside(camera, toe) / self.radius).fold(0.0, f64::max).min(1.0);
        Self { sigma: self.sigma.hypot(UNSEEN_HEIGHT * depth * depth * lean.length()), ..*self }
    }

    /// Solid things don't overlap. Where it seems to, its radius and its centre give way by their shares of the doubt.
    pub fn clear_of(&self, things: &[Self]) -> Self {
        let overlap = |other: &&Self| self.radius + other.radius - self.centre.distance(other.centre);
        let others = things.iter().filter(|other| other.centre != self.centre && overlap(other) > 0.0);
        let Some(other) = best_by(others, overlap) else { return *self };
        let doubts = [self.radius_sigma, self.sigma, other.radius_sigma, other.sigma].map(|sigma| sigma * sigma);
        let [shrink, shift, ..] = doubts.map(|doubt| overlap(&other) * doubt / doubts.iter().sum::<f64>());
        let away = self.centre - other.centre;
        // What its doubt can't account for is left, so that it is warned of.
        let centre = self.centre + away * (shift.min(self.sigma) / away.length());
        Self { centre, radius: self.radius - shrink, ..*self }
    }

    pub fn seen(&self, calibration: &Calibration) -> SeenPiece {
        let (centre, diameter) = (self.centre, 2.0 * self.radius);
        // What it is measured against is about a diameter away.
        let own_sigma = Some(self.sigma.hypot(calibration.strain * self.radius));
        SeenPiece {
            own_sigma,
            paint: Some(self.paint),
            ..SeenPiece::new(centre, diameter, self.sigma.hypot(calibration.sigma))
        }
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use nalgebra::IsometryMatrix3;
    use sonor_calibration::Lens;

    use super::*;

    /// From 30 cm above the origin, this pawn hides what lies further along x.
    pub fn camera_and_pawn() -> (Camera, Thing) {
        let camera = Camera {
            lens: Lens::ideal(1000.0, 1280, 720),
            camera_from_board: IsometryMatrix3::translation(0.0, 0.0, 30.0),
        };
        let pawn = Thing {
            odds: 8.0,
            centre: Point::new(30.0, 0.0),
            sigma: 0.1,
            radius: 2.0,
            radius_sigma: 0.05,
            height: 5.0,
            paint: Paint([0.9, 0.0, 0.0]),
            blends_in: false,
            may_be_shade: false,
            light: 0.35,
        };
        (camera, pawn)
    }

    #[test]
    fn a_radius_that_its_fellows_put_right_leaves_the_centre_in_doubt() {
        let pawn = camera_and_pawn().1;
        let misread = Thing { radius: 2.12, ..pawn };
        let among = misread.among(&[misread, pawn, pawn, pawn, pawn]);
        assert!(among.radius < 2.06 && among.sigma > 1.15 * pawn.sigma, "{among:?}");
    }

    #[test]
    fn readings_of_another_rim_add_doubt_and_leave_the_radius() {
        let lid = Thing { sigma: 0.03, ..camera_and_pawn().1 };
        let with = |radius: f64| lid.bettered_by(&[Thing { radius, ..lid }, lid]);
        let (near, print) = (with(1.96), with(1.7));
        assert!((near.radius - 1.99).abs() < 1e-9 && near.sigma < 0.031, "{near:?}");
        assert!((print.radius - 2.0).abs() < 1e-9 && print.sigma > 0.2, "{print:?}");
    }

    #[test]
    fn a_piece_whose_foot_is_hidden_is_placed_less_surely() {
        let (camera, pawn) = camera_and_pawn();
        let pursuer = Thing { height: 1.0, ..pawn };
        let sigmas = [Point::new(3.0, 0.0), Point::new(0.0, 3.0), Point::new(-3.0, 0.0)].map(|way| {
            let fugitive = Thing { centre: pursuer.centre + way, radius: 1.0, ..pursuer };
            fugitive.seen_past(&[pursuer, fugitive], &camera).sigma / fugitive.sigma
        });
        assert!(sigmas[0] > 2.0 && sigmas[1].max(sigmas[2]) < 1.01, "{sigmas:?}");
    }

    #[test]
    fn a_pawn_whose_foot_is_hidden_is_told_from_one_that_was_nudged() {
        let (camera, pawn) = camera_and_pawn();
        let nudged = Thing { centre: pawn.centre + Point::new(1.2, 0.0), ..pawn };
        let cut_short = Thing { height: pawn.height - 1.0, ..nudged };
        assert_eq!([cut_short, nudged].map(|it| it.is_upper_part_of(&pawn, &camera)), [true, false]);
    }

    #[test]
    fn a_slight_overlap_is_shared_out_and_a_gross_one_is_left() {
        let pawn = camera_and_pawn().1;
        let gap_after = |gap: f64| {
            let pair = [pawn, Thing { centre: pawn.centre + Point::new(4.0 + gap, 0.0), ..pawn }];
            let [a, b] = pair.map(|thing| thing.clear_of(&pair));
            a.centre.distance(b.centre) - a.radius - b.radius
        };
        assert!((gap_after(0.1) - 0.1).abs() < 1e-9 && gap_after(-0.2).abs() < 1e-9 && gap_after(-1.0) < -0.5);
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
