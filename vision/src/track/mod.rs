//! From the frames of a video to sightings.
//!
//! `keeper` registers every frame, so the later stages see a board that stands still. `thumbnail` reads it coarsely,
//! `change` says what has changed and come to rest, and `table` has that looked at.

mod change;
mod keeper;
mod mask;
mod standing;
mod table;
mod thumbnail;

use image::RgbImage;
use sonor_calibration::{BoardSpec, Calibration, Lens, Trouble};
use sonor_core::{Hidden, Point, Sighting};

use crate::floor::Hall;
use keeper::{Keeper, Upset};
use table::{Frame, Table};

/// The most seconds between two sightings, so that the referee's clock runs while nothing happens.
const HEARTBEAT: f64 = 0.19;
/// The least seconds between two readings of a table. Hands are slow enough for every other frame.
const BETWEEN_READINGS: f64 = 0.09;
/// Seconds for which the camera must have kept still before frames are passed over.
const STEADY: f64 = 1.0;
/// Seconds between renewals of what the board is known by.
const BETWEEN_RENEWALS: f64 = 2.0;
/// Seconds without the board after which the players are told. Each that it is held again makes up for a quarter.
const LOST_FOR_LONG: f64 = 3.0;
const MAKES_UP: f64 = 0.25;

/// What keeps the referee from following the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Obstacle {
    /// The board isn't found, for this reason.
    Board(Trouble),
    /// It is found, and lost again and again.
    Unsteady,
    /// Pieces move faster than hands can move them.
    TooFast,
    /// Something lies over a piece.
    Covered,
    /// A reflection hides a piece.
    Glare,
    /// Something was put down that may or may not be a piece.
    Unclear,
}

/// Why the referee hasn't been able to follow for some seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blindness {
    /// The cause.
    pub obstacle: Obstacle,
    /// The place on the board, unless it is all of it.
    pub place: Option<Point>,
}

enum Pieces {
    Table(Box<Table>),
    Floor(Box<Hall>),
}

/// Follows a board and its pieces through the frames of one camera.
pub struct Tracker {
    keeper: Keeper,
    pieces: Option<Pieces>,
    /// The seconds lately for which the board was lost.
    lost_for: f64,
    renewed_at: f64,
    blindness: Option<Blindness>,
    time: Option<f64>,
    /// When the pieces are next to be read.
    due: f64,
    said: Option<Sighting>,
}

impl Tracker {
    /// A tracker that looks for this board.
    pub fn new(spec: BoardSpec) -> Self {
        Self {
            keeper: Keeper::new(spec),
            pieces: None,
            lost_for: 0.0,
            renewed_at: f64::NEG_INFINITY,
            blindness: None,
            time: None,
            due: f64::NEG_INFINITY,
            said: None,
        }
    }

    /// Takes this for the measured lens from now on, as when the frames are about to change size.
    pub fn change_lens(&mut self, lens: Option<Lens>) {
        self.keeper.spec.lens = lens;
    }

    /// Where the board was last seen.
    pub fn calibration(&self) -> Option<&Calibration> {
        self.keeper.calibration()
    }

    /// Why the board can't be found, while it can't.
    pub fn trouble(&self) -> Option<Trouble> {
        self.keeper.trouble.filter(|_| self.keeper.lost_since.is_some())
    }

    /// Why the game can't be followed, once that has lasted.
    pub fn blindness(&self) -> Option<Blindness> {
        self.blindness
    }

    /// The time before which a frame is of no use to it. A camera that moves is followed through all of them.
    pub fn wanted_from(&self) -> f64 {
        self.time.filter(|time| time - self.keeper.moved_at > STEADY).map_or(f64::NEG_INFINITY, |_| self.due)
    }

    /// Takes the frame of `time` seconds, and gives a sighting if there is news or a heartbeat is due.
    ///
    /// There is none before a ruled board has been found. Once it has, losing it hides everything.
    pub fn watch(&mut self, image: &RgbImage, time: f64) -> Option<Sighting> {
        if time < self.wanted_from() {
            return None;
        }
        let is_held = self.keeper.hold(image, time);
        let passed = time - self.time.replace(time).unwrap_or(time);
        self.lost_for =
            (self.lost_for + if is_held { -MAKES_UP * passed } else { passed }).clamp(0.0, LOST_FOR_LONG + MAKES_UP);
        if is_held && time < self.due {
            return None;
        }
        let obstacle = self.keeper.trouble.map_or(Obstacle::Unsteady, Obstacle::Board);
        self.blindness = (self.lost_for > LOST_FOR_LONG && !is_held).then_some(Blindness { obstacle, place: None });
        let mut sighting =
            Sighting { time, field: self.calibration()?.field()?, pieces: Vec::new(), hidden: Hidden::Everything };
        if is_held && self.keeper.is_measured(image, time) {
            self.read(image, &mut sighting);
        }
        let is_old = |said: &Sighting| {
            time - said.time < HEARTBEAT && said.pieces == sighting.pieces && said.hidden == sighting.hidden
        };
        if self.said.as_ref().is_some_and(is_old) {
            return None;
        }
        self.said = Some(sighting);
        self.said.clone()
    }

    fn read(&mut self, image: &RgbImage, sighting: &mut Sighting) {
        let earlier = match (self.keeper.upset.take(), &self.pieces) {
            (None, _) | (Some(Upset::Moved), Some(Pieces::Floor(_))) => None,
            _ => self.pieces.take(),
        };
        let earlier = if let Some(Pieces::Table(table)) = &earlier { Some(table.as_ref()) } else { None };
        let Some(registration) = &mut self.keeper.registration else { return };
        let (frame, calibration, time) =
            (Frame { image, registration, time: sighting.time }, registration.calibration(), sighting.time);
        let start = || {
            if calibration.size.is_floor() {
                Pieces::Floor(Hall::new(calibration).into())
            } else {
                Pieces::Table(Table::new(frame, earlier).into())
            }
        };
        let (is_quiet, is_uncovered) = match self.pieces.get_or_insert_with(start) {
            Pieces::Floor(hall) => {
                let camera = registration.camera_at(calibration.size.corners()[2] * 0.5);
                (sighting.pieces, sighting.hidden) =
                    hall.watch(image, &Calibration { camera, ..calibration.clone() }, time);
                (true, true)
            }
            Pieces::Table(table) => {
                table.watch(frame);
                self.due = time + if table.is_idle() { HEARTBEAT } else { BETWEEN_READINGS };
                (sighting.pieces, sighting.hidden, self.blindness) =
                    (table.pieces(frame), table.hidden(frame), table.blindness(time));
                (table.is_quiet(), table.is_uncovered())
            }
        };
        if is_quiet && time - self.renewed_at > BETWEEN_RENEWALS {
            self.renewed_at = time;
            registration.renew(image);
        }
        self.keeper.note_pieces(image, time, sighting.pieces.len(), is_quiet || is_uncovered);
    }
}
