//! Keeping hold of the board: finding it, noticing that it moved, and finding it again.

use image::RgbImage;
use sonor_calibration::{BoardSpec, Calibration, Trouble, find_board, follow_board, follow_closely};

use super::anchors::Anchors;

/// Seconds between two searches for a lost board: at first, and once it has been lost for long.
const BETWEEN_SEARCHES: (f64, f64) = (0.3, 1.5);
/// Seconds that a blur or a hand may last before the board is searched for.
const PATIENCE: f64 = 0.25;
/// Seconds after which a blurred board is taken as it is.
const LASTING_BLUR: f64 = 4.0;
/// A picture is blurred if its edges have less than this share of the sharpness that they had.
const SHARP: f32 = 0.85;
/// The same for a board that is seen from another side, and so has other edges in the picture.
const SHARP_ELSEWHERE: f32 = 0.7;
/// How often the board is found afresh while nothing is in the way, since the first frame may have been a poor one.
const SECOND_LOOKS: usize = 2;
/// The share of its sigma to which a second look must cut a calibration's, to replace it.
const BETTER: f64 = 0.75;
/// Seconds between two checks for a drift that is too slow to notice.
const BETWEEN_CHECKS: f64 = 2.5;
/// And to the first check of a board that has moved, which may not have stopped yet.
const SETTLING: f64 = 0.4;
/// The pixels by which a corner must shift for the board to have moved, and for it to have drifted.
const MOVED: f64 = 0.8;
const DRIFTED: f64 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sight {
    /// The board is where it was.
    Steady,
    /// It is in view in another place.
    Moved,
    Lost,
}

pub(super) struct Hold {
    spec: BoardSpec,
    calibration: Option<Calibration>,
    /// With the size of the picture that they are in.
    anchors: Option<(Anchors, (u32, u32))>,
    trouble: Option<Trouble>,
    lost_at: Option<f64>,
    looked_at: f64,
    second_looks: usize,
    /// Whether a check has found the board where it was put.
    has_settled: bool,
}

impl Hold {
    pub fn new(spec: BoardSpec, calibration: Option<Calibration>) -> Self {
        Self {
            spec,
            calibration,
            anchors: None,
            trouble: None,
            lost_at: None,
            looked_at: f64::NEG_INFINITY,
            second_looks: 0,
            has_settled: false,
        }
    }

    pub fn calibration(&self) -> Option<&Calibration> {
        self.calibration.as_ref()
    }

    pub fn trouble(&self) -> Option<Trouble> {
        self.trouble
    }

    /// `is_quiet` says that no hand is over the board.
    pub fn watch(&mut self, image: &RgbImage, time: f64, is_quiet: bool) -> Sight {
        // A clock that jumps back mustn't put off the next look.
        self.looked_at = self.looked_at.min(time);
        let is_same_size = self.anchors.as_ref().is_some_and(|(_, size)| *size == image.dimensions());
        match (&self.calibration, &self.anchors) {
            (Some(calibration), None) => self.take(image, calibration.clone(), time),
            (Some(_), Some((anchors, _))) if is_same_size && anchors.hold(image) => {
                (self.lost_at, self.trouble) = (None, None);
                let pause = if self.has_settled { BETWEEN_CHECKS } else { SETTLING };
                if time - self.looked_at > pause { self.check(image, time, is_quiet) } else { Sight::Steady }
            }
            _ => self.search(image, time, is_same_size),
        }
    }

    fn check(&mut self, image: &RgbImage, time: f64, is_quiet: bool) -> Sight {
        self.looked_at = time;
        let Some(before) = &self.calibration else { return Sight::Lost };
        if is_quiet && self.has_settled && self.second_looks > 0 {
            self.second_looks -= 1;
            let found = find_board(image, &BoardSpec { corners: None, ..self.spec.clone() });
            if let Some(better) =
                found.ok().filter(|found| found.sigma < BETTER * before.sigma && is_same_way(before, found))
            {
                return self.take(image, better, time);
            }
        }
        let follow = if self.has_settled && !is_quiet { follow_closely } else { follow_board };
        let now = follow(image, before);
        let shift = now.as_ref().map_or(0.0, |now| shift(before, now));
        self.has_settled = shift < MOVED;
        // Hands hide some of the edges, which makes the rest less sure.
        if let Some(now) = now.filter(|_| is_quiet || shift >= MOVED) {
            self.take(image, if shift > DRIFTED { now } else { before.clone() }, time);
        }
        if shift >= MOVED { Sight::Moved } else { Sight::Steady }
    }

    fn search(&mut self, image: &RgbImage, time: f64, is_same_size: bool) -> Sight {
        let lost_for = time - *self.lost_at.get_or_insert(time);
        let pause = (0.2 * lost_for).clamp(BETWEEN_SEARCHES.0, BETWEEN_SEARCHES.1);
        if time - self.looked_at < pause || (self.calibration.is_some() && lost_for < PATIENCE) {
            return Sight::Lost;
        }
        self.looked_at = time;
        let before = self.calibration.as_ref().filter(|_| is_same_size);
        let followed = before.and_then(|before| follow_board(image, before));
        // Corners that were given are those of the first frames only.
        let spec = BoardSpec { corners: self.spec.corners.filter(|_| self.calibration.is_none()), ..self.spec.clone() };
        let is_new = followed.is_none();
        let calibration = match followed.map_or_else(|| find_board(image, &spec), Ok) {
            Ok(calibration) => calibration,
            Err(trouble) => {
                self.trouble = Some(trouble);
                return Sight::Lost;
            }
        };
        let least = if is_new { SHARP_ELSEWHERE } else { SHARP };
        let sharpness = Anchors::new(image, &calibration).sharpness();
        if lost_for < LASTING_BLUR && self.anchors.as_ref().is_some_and(|(was, _)| sharpness < least * was.sharpness())
        {
            return Sight::Lost;
        }
        if is_new && spec.corners.is_none() {
            self.second_looks = SECOND_LOOKS;
        }
        let has_stayed = before.is_some_and(|before| shift(before, &calibration) < MOVED);
        self.take(image, calibration, time);
        self.has_settled &= has_stayed;
        if has_stayed { Sight::Steady } else { Sight::Moved }
    }

    fn take(&mut self, image: &RgbImage, calibration: Calibration, time: f64) -> Sight {
        self.anchors = Some((Anchors::new(image, &calibration), image.dimensions()));
        (self.calibration, self.trouble, self.lost_at, self.looked_at) = (Some(calibration), None, None, time);
        Sight::Moved
    }
}

/// The pixels by which the corner that moved most has moved.
fn shift(before: &Calibration, now: &Calibration) -> f64 {
    before.corners().into_iter().zip(now.corners()).map(|(a, b)| a.distance(b)).fold(0.0, f64::max)
}

/// Whether two calibrations are of one board, the same way round.
fn is_same_way(before: &Calibration, now: &Calibration) -> bool {
    let corners = before.corners();
    shift(before, now) < 0.1 * corners[0].distance(corners[2])
}
