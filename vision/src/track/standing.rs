//! A thing that stands on the board, with all its readings so far.

use sonor_calibration::Camera;

use super::change::Memory;
use super::mask::Mask;
use crate::grid::Layout;
use crate::thing::{NOTHING, Thing};

/// The belief from which a thing is a piece: if it was put down, and if it was there before, as a knot is.
const PUT_DOWN: f32 = 0.35;
const THERE_BEFORE: f32 = 0.7;
/// The belief below which a thing is not read again.
const HOPELESS: f32 = 0.14;
/// How often a piece at rest is read: as a rule, and where a call may turn on it. Noise and a wobble then average out.
const READINGS: u8 = 3;
const CLOSE_READINGS: u8 = 8;
/// The seconds between two readings.
const BETWEEN_READINGS: f64 = 0.12;
/// The standard deviation, as a share of the radius, from which a piece is read afresh once the hands have left.
const POORLY_READ: f64 = 0.025;
/// A reading further from the others than so many standard deviations, and this share of the radius, is of a new place.
const MOVED: (f64, f64) = (3.0, 0.08);
/// A sure reading that is this far by either measure replaces those that are doubtful or were all made beside a hand.
/// A pawn whose foot is partly hidden seems to stand further off, and no less surely.
const BLUNDER: (f64, f64) = (2.0, 0.2);

#[expect(clippy::struct_excessive_bools, reason = "they are independent of each other")]
pub(super) struct Standing {
    pub thing: Thing,
    /// The cells that it hides, and those with the ones round them.
    pub body: Mask,
    pub outline: Mask,
    pub was_put_down: bool,
    /// Whether something besides its looks says that it is a piece, so that it is no drawing whatever outclasses it.
    pub is_vouched_for: bool,
    /// What it hides, if that was ever seen.
    pub beneath: Memory,
    pub readings: u8,
    /// Whether it all but touches another piece or a line.
    pub is_close: bool,
    pub read_at: f64,
    /// Whether the hands have left since it came.
    is_left_alone: bool,
    /// Since when its cells haven't looked as they did when it was read.
    pub disturbed_since: Option<f64>,
    /// Whether the last look at it found a finger on it, or glare where it stood.
    pub is_obscured: bool,
}

impl Standing {
    pub fn new(thing: Thing, camera: &Camera, layout: Layout, was_put_down: bool, time: f64) -> Self {
        let reach = thing.radius + thing.behind(camera, thing.height).distance(thing.centre) + layout.pitch;
        let body = Mask::near(layout, thing.centre, reach, |place| thing.outside(camera, place) < 0.2 * layout.pitch);
        Self {
            thing,
            body,
            outline: body.grown(1),
            was_put_down,
            is_vouched_for: false,
            beneath: Memory::default(),
            readings: 1,
            is_close: false,
            read_at: time,
            is_left_alone: false,
            disturbed_since: None,
            is_obscured: false,
        }
    }

    /// The cells round its outline.
    pub fn ring(&self) -> Mask {
        self.outline.grown(2) - self.outline
    }

    pub fn is_piece(&self) -> bool {
        self.thing.belief() > if self.was_put_down || self.is_vouched_for { PUT_DOWN } else { THERE_BEFORE }
    }

    /// Whether it was put down, and doesn't look enough like a piece.
    pub fn is_unclear(&self) -> bool {
        self.was_put_down && !self.is_piece()
    }

    pub fn is_well_read(&self) -> bool {
        self.readings >= READINGS && self.thing.is_sure()
    }

    pub fn wants_reading(&self, time: f64) -> bool {
        self.thing.belief() > HOPELESS
            && self.readings < self.readings_wanted()
            && self.disturbed_since.is_none()
            && time - self.read_at > BETWEEN_READINGS
    }

    fn readings_wanted(&self) -> u8 {
        if self.is_close { CLOSE_READINGS } else { READINGS }
    }

    /// Its first readings were all made beside the hand that brought it, and may share one error.
    pub fn leave_alone(&mut self) {
        if !std::mem::replace(&mut self.is_left_alone, true) && self.thing.sigma > POORLY_READ * self.thing.radius {
            self.readings = 1;
        }
    }

    /// Whether `reading` is of something of this size where this stood.
    pub fn is_at(&self, reading: &Thing) -> bool {
        let apart = self.thing.centre.distance(reading.centre).max((self.thing.radius - reading.radius).abs());
        let doubt = (MOVED.0 * self.thing.sigma.hypot(reading.sigma)).max(MOVED.1 * self.thing.radius);
        apart < doubt.min(0.4 * self.thing.radius)
    }

    /// Whether it is also of this very thing, and not of the ring that it stood on, or of a piece put on this ring.
    pub fn agrees_with(&self, reading: &Thing) -> bool {
        self.is_at(reading)
            && !self.thing.paint.is_unlike(reading.paint)
            && !reading.is_outclassed_by(&self.thing)
            && !self.thing.is_outclassed_by(reading)
    }

    /// Ends its disturbance, unless `reading` shows that it has gone or was nudged.
    pub fn calm_down(&mut self, reading: &Thing, time: f64) {
        let is_nudged = reading.is_sure() && !self.is_at(reading);
        if reading.is_sure() && self.agrees_with(reading) {
            self.confirm(reading, time);
        } else if !is_nudged && reading.belief() >= NOTHING && !reading.falls_far_short_of(&self.thing) {
            self.disturbed_since = None;
        }
    }

    /// Betters its first reading by one of the same frame, which doesn't count as another since it has the same noise.
    pub fn join_mirror_image(&mut self, reading: &Thing) {
        if self.is_at(reading) {
            self.thing = self.thing.joined(&Thing { odds: self.thing.odds, ..*reading }, 1.0);
        }
    }

    /// Takes in a reading that agrees with it, made after it was disturbed.
    pub fn confirm(&mut self, reading: &Thing, time: f64) {
        self.add(reading, self.thing.odds, time);
    }

    /// Takes in a reading, which speaks for these `odds`.
    pub fn add(&mut self, reading: &Thing, odds: f32, time: f64) {
        let doubt = (BLUNDER.0 * self.thing.sigma.hypot(reading.sigma)).min(BLUNDER.1 * self.thing.radius);
        let is_settled = self.thing.is_sure() && self.is_left_alone;
        if self.thing.centre.distance(reading.centre) > doubt && reading.is_sure() && !is_settled {
            self.readings = 0;
        }
        self.thing = self.thing.joined(&Thing { odds, ..*reading }, self.readings.min(self.readings_wanted()).into());
        (self.readings, self.read_at) = (self.readings.saturating_add(1), time);
        (self.disturbed_since, self.is_obscured) = (None, false);
    }
}

#[cfg(test)]
mod tests {
    use sonor_core::Point;

    use super::*;
    use crate::thing::tests::camera_and_pawn;

    /// A pawn that was read once, with these odds.
    fn pawn(odds: f32) -> Standing {
        let (camera, pawn) = camera_and_pawn();
        let layout = Layout::covering((Point::new(20.0, -10.0), Point::new(40.0, 10.0)), 0.4);
        Standing::new(Thing { odds, ..pawn }, &camera, layout, true, 0.0)
    }

    #[test]
    fn readings_are_averaged_unless_a_sure_one_is_far_from_untrusted_ones() {
        // The odds of both readings, how many radii they are apart, and whether the hands have left between them.
        let cases = [
            ("near", [3.0, 9.0], 0.1, true, false),
            ("far off", [3.0, 9.0], 0.25, true, true),
            ("far off and no surer", [3.0, 3.0], 0.25, true, false),
            ("the first was sure, and beside a hand", [9.0, 9.0], 0.25, false, true),
            ("the first was sure, and has lasted", [9.0, 9.0], 0.25, true, false),
        ];
        for (what, [first, odds], apart, is_left_alone, is_replaced) in cases {
            let mut standing = Standing { is_left_alone, ..pawn(first) };
            let (before, off) = (standing.thing, apart * standing.thing.radius);
            standing.confirm(&Thing { odds, centre: before.centre + Point::new(off, 0.0), ..before }, 1.0);
            let share = standing.thing.centre.distance(before.centre) / off;
            assert!(if is_replaced { share > 0.99 } else { (0.4..0.6).contains(&share) }, "{what}: {share}");
        }
    }

    #[test]
    fn a_mirror_image_betters_the_first_reading_unless_it_is_of_another_place() {
        for (apart, share) in [(0.1, 0.5), (0.5, 0.0)] {
            let mut standing = pawn(9.0);
            let (before, off) = (standing.thing, apart * standing.thing.radius);
            standing.join_mirror_image(&Thing { centre: before.centre + Point::new(off, 0.0), ..before });
            assert!((standing.thing.centre.distance(before.centre) / off - share).abs() < 0.01, "{apart}");
            assert_eq!(standing.readings, 1);
        }
    }

    #[test]
    fn a_sure_reading_that_ends_a_disturbance_counts_like_any_other() {
        for (what, odds, apart, is_calm, readings) in [
            ("as it was", 9.0, 0.05, true, 2),
            ("less plain", 4.5, 0.05, true, 1),
            ("nudged", 9.0, 0.5, false, 1),
            ("gone", -5.0, 0.0, false, 1),
        ] {
            let mut standing = Standing { disturbed_since: Some(0.5), ..pawn(9.0) };
            let centre = standing.thing.centre + Point::new(apart * standing.thing.radius, 0.0);
            standing.calm_down(&Thing { odds, centre, ..standing.thing }, 1.0);
            assert_eq!((standing.disturbed_since.is_none(), standing.readings), (is_calm, readings), "{what}");
        }
    }
}
