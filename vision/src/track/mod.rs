//! From the frames of a video to sightings.
//!
//! Every frame is registered, so the later stages see a board that stands still. `thumbnail` reads it coarsely,
//! `change` says what has changed and come to rest, and `table` has that looked at.

mod change;
mod mask;
mod standing;
mod table;
mod thumbnail;

use std::borrow::Cow;

use image::RgbImage;
use sonor_calibration::{BoardSpec, Calibration, Doubt, Found, Lens, Registration, Trouble, find_board};
use sonor_core::{Hidden, Point, Sighting};

use crate::floor::Hall;
use crate::measure::survey;
use table::{Frame, Table};

/// The most seconds between two sightings, so that the referee's clock runs while nothing happens.
const HEARTBEAT: f64 = 0.19;
/// Seconds from losing the board to searching for it, and between two searches.
const BEFORE_SEARCHING: f64 = 0.25;
const BETWEEN_SEARCHES: f64 = 0.5;
/// Seconds for which a board is passed over that isn't the one lost, or has an edge or a line in doubt.
const CHOOSY: f64 = 3.0;
/// A board is measured once more when so many pieces stand on it and no hand is over it, within so many seconds of that.
const SET_UP: (usize, f64) = (3, 15.0);
/// Seconds over which a stabiliser's wobble averages out.
const WOBBLE: f64 = 1.45;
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
    spec: BoardSpec,
    registration: Option<Registration>,
    pieces: Option<Pieces>,
    frame_size: (u32, u32),
    lost_since: Option<f64>,
    /// The seconds lately for which it was lost.
    lost_for: f64,
    searched_at: f64,
    renewed_at: f64,
    /// Whether the board was measured without its pieces or has been turned, and since when they have stood on it.
    is_provisional: bool,
    set_up_at: Option<f64>,
    /// When it was measured in a frame that may have been bent.
    measured_cold_at: Option<f64>,
    trouble: Option<Trouble>,
    blindness: Option<Blindness>,
    time: Option<f64>,
    said: Option<Sighting>,
}

impl Tracker {
    /// A tracker that looks for this board.
    pub fn new(spec: BoardSpec) -> Self {
        Self {
            spec,
            registration: None,
            pieces: None,
            frame_size: (0, 0),
            lost_since: None,
            lost_for: 0.0,
            searched_at: f64::NEG_INFINITY,
            renewed_at: f64::NEG_INFINITY,
            is_provisional: false,
            set_up_at: None,
            measured_cold_at: None,
            trouble: None,
            blindness: None,
            time: None,
            said: None,
        }
    }

    /// Takes this for the measured lens from now on, as when the frames are about to change size.
    pub fn change_lens(&mut self, lens: Option<Lens>) {
        self.spec.lens = lens;
    }

    /// Where the board was last seen.
    pub fn calibration(&self) -> Option<&Calibration> {
        self.registration.as_ref().map(Registration::calibration)
    }

    /// Why the board can't be found, while it can't.
    pub fn trouble(&self) -> Option<Trouble> {
        self.trouble.filter(|_| self.lost_since.is_some())
    }

    /// Why the game can't be followed, once that has lasted.
    pub fn blindness(&self) -> Option<Blindness> {
        self.blindness
    }

    /// Takes the frame of `time` seconds, and gives a sighting if there is news or a heartbeat is due.
    ///
    /// There is none before a ruled board has been found. Once it has, losing it hides everything.
    pub fn watch(&mut self, image: &RgbImage, time: f64) -> Option<Sighting> {
        let is_held = self.hold(image, time);
        let passed = time - self.time.replace(time).unwrap_or(time);
        self.lost_for =
            (self.lost_for + if is_held { -MAKES_UP * passed } else { passed }).clamp(0.0, LOST_FOR_LONG + MAKES_UP);
        let obstacle = self.trouble.map_or(Obstacle::Unsteady, Obstacle::Board);
        self.blindness = (self.lost_for > LOST_FOR_LONG && !is_held).then_some(Blindness { obstacle, place: None });
        let mut sighting =
            Sighting { time, field: self.calibration()?.field()?, pieces: Vec::new(), hidden: Hidden::Everything };
        if is_held {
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
        let Some(registration) = &mut self.registration else { return };
        let (frame, calibration, time) =
            (Frame { image, registration, time: sighting.time }, registration.calibration(), sighting.time);
        let start = || {
            if calibration.size.is_floor() {
                Pieces::Floor(Hall::new(calibration).into())
            } else {
                Pieces::Table(Table::new(frame).into())
            }
        };
        let is_quiet = match self.pieces.get_or_insert_with(start) {
            Pieces::Floor(hall) => {
                let camera = registration.camera_at(calibration.size.corners()[2] * 0.5);
                (sighting.pieces, sighting.hidden) =
                    hall.watch(image, &Calibration { camera, ..calibration.clone() }, time);
                true
            }
            Pieces::Table(table) => {
                table.watch(frame);
                (sighting.pieces, sighting.hidden, self.blindness) =
                    (table.pieces(frame), table.hidden(frame), table.blindness(time));
                table.is_quiet()
            }
        };
        if is_quiet && time - self.renewed_at > BETWEEN_RENEWALS {
            self.renewed_at = time;
            registration.renew(image);
        }
        if self.measured_cold_at.take_if(|at| time - *at > WOBBLE).is_some() {
            self.is_provisional |= registration.was_measured_bent();
        }
        if self.is_provisional && self.measured_cold_at.is_none() && sighting.pieces.len() >= SET_UP.0 {
            if time - *self.set_up_at.get_or_insert(time) > SET_UP.1 {
                (self.is_provisional, self.set_up_at) = (false, None);
            } else if (is_quiet || sighting.hidden == Hidden::Nothing) && time - self.searched_at > BETWEEN_SEARCHES {
                self.search(image, time, false);
            }
        }
    }

    /// Follows the board into this frame, or searches for it, and says whether its place is known.
    fn hold(&mut self, image: &RgbImage, time: f64) -> bool {
        let (width, height) = std::mem::replace(&mut self.frame_size, image.dimensions());
        let is_resized = (width, height) != image.dimensions();
        let mut is_held = self.registration.as_mut().is_some_and(|registration| {
            if !is_resized {
                return registration.follow(image);
            }
            // A stream has changed its quality, or a phone has been turned either way.
            let (camera, scale) = (
                registration.calibration().camera,
                f64::from(image.width().max(image.height())) / f64::from(width.max(height)),
            );
            let cameras = [camera, camera.turned(height), camera.turned(height).turned(width).turned(height)];
            cameras.into_iter().any(|camera| registration.follow_from(image, camera.scaled(scale)))
        });
        if !is_held {
            let lost_for = time - *self.lost_since.get_or_insert(time);
            let is_due = (self.registration.is_none() || lost_for > BEFORE_SEARCHING)
                && time - self.searched_at > BETWEEN_SEARCHES;
            is_held = (is_resized || is_due) && self.search(image, time, lost_for > CHOOSY);
        }
        self.lost_since = self.lost_since.filter(|_| !is_held);
        is_held
    }

    /// Looks for the board from cold. One that was lost keeps its measures, if it is still known by its patches.
    fn search(&mut self, image: &RgbImage, time: f64, takes_any: bool) -> bool {
        self.searched_at = time;
        let is_held = self.lost_since.is_none();
        let image =
            &*self.registration.as_ref().filter(|_| is_held).map_or(Cow::Borrowed(image), |it| it.steadied(image));
        let mut found = match find_board(image, &self.spec) {
            Ok(found) => found,
            Err(trouble) => {
                self.trouble = Some(trouble);
                return false;
            }
        };
        self.trouble = None;
        let is_turned = self.calibration().is_some_and(|known| is_turned(known, found.calibration()));
        if let Some(registration) = self.registration.as_mut().filter(|_| !is_held)
            && let Some(camera) = found.camera_for(registration.calibration().size)
            && registration.follow_from(image, camera)
        {
            self.pieces.take_if(|pieces| matches!(pieces, Pieces::Table(_)));
            // Shadows and sheen don't turn with it, so its patches may hold it a little off.
            self.is_provisional |= is_turned;
            return true;
        }
        // A moment's blur can make a known board look like another.
        let is_another = self.calibration().is_some_and(|known| !is_ruled_alike(known, found.calibration()));
        if !takes_any && is_another && !is_held {
            return false;
        }
        let (pieces, is_covered) = if self.spec.size.is_floor() { (SET_UP.0, true) } else { glance(image, &mut found) };
        // A line that is in doubt with nothing over it won't get any plainer.
        let may_pass = |doubt: &Doubt| matches!((doubt, is_covered), (Doubt::Edge(_), _) | (Doubt::Line(_), true));
        if !takes_any && found.doubts().iter().any(may_pass) {
            self.trouble = Some(Trouble::Covered);
            return false;
        }
        let is_set_up = self.spec.size.is_floor() || (pieces >= SET_UP.0 && (is_held || !is_covered));
        // Marks say where it was in one frame only.
        let is_marked = self.spec.marked.take().is_some();
        self.is_provisional = !is_marked && !is_set_up;
        self.set_up_at = self.set_up_at.filter(|_| self.is_provisional);
        self.measured_cold_at = (!is_marked && !is_held).then_some(time);
        match self.registration.as_mut().filter(|_| is_held) {
            Some(registration) => registration.remeasure(image, found.calibration().clone()),
            None => self.registration = Some(Registration::new(image, found.calibration().clone())),
        }
        self.pieces = None;
        true
    }
}

/// How many pieces a table board holds, and whether anything covers it. Their roundness goes into its measures.
fn glance(image: &RgbImage, found: &mut Found) -> (usize, bool) {
    let (proposals, things) = survey(image, found);
    let covered = Hidden::from_fn(found.calibration().size, |place| proposals.covers(place));
    (things.iter().filter(|thing| thing.belief() > 0.5).count(), covered != Hidden::Nothing)
}

/// Whether two boards have their lines in the same places, to within a thirtieth of the field.
fn is_ruled_alike(known: &Calibration, found: &Calibration) -> bool {
    let places = |board: &Calibration| board.lines.into_iter().flatten().map(|line| line.left.midpoint(line.right));
    places(known).zip(places(found)).all(|(a, b)| (a - b).abs() < known.size.length / 30.0)
}

/// Whether a corner has gone further in the picture than it is from the middle of the field.
fn is_turned(known: &Calibration, found: &Calibration) -> bool {
    let [corner, _, opposite, _] = known.size.corners();
    let was = known.camera.project(corner, 0.0);
    was.distance(found.camera.project(corner, 0.0)) > was.distance(known.camera.project(opposite * 0.5, 0.0))
}
