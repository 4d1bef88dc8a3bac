//! From the frames of a video to sightings.

mod anchors;
mod backdrop;
mod glance;
mod hold;
mod kinds;
mod light;
mod reading;
mod standing;
mod table;

use image::RgbImage;
use sonor_calibration::{BoardSpec, Calibration, Trouble};
use sonor_core::{Hidden, Sighting};

use crate::floor::Hall;
use hold::{Hold, Sight};
use kinds::Kinds;
use table::{Frame, Table};

/// The most seconds between two sightings, so that the referee's clock runs while nothing happens.
const HEARTBEAT: f64 = 0.19;

/// Follows a board and its pieces through the frames of one camera.
pub struct Tracker {
    hold: Hold,
    kinds: Kinds,
    /// The pieces, once the board has been found.
    table: Option<Table>,
    /// The same for the floor game.
    hall: Option<Hall>,
    said: Option<Sighting>,
}

impl Tracker {
    /// A tracker that finds the board by itself.
    pub fn new(spec: BoardSpec) -> Self {
        Self { hold: Hold::new(spec, None), kinds: Kinds::default(), table: None, hall: None, said: None }
    }

    /// A tracker for a board whose place in the next frame is known, having been marked by hand.
    pub fn with_calibration(spec: BoardSpec, calibration: Calibration) -> Self {
        Self { hold: Hold::new(spec.clone(), Some(calibration)), ..Self::new(spec) }
    }

    /// Where the board was last seen.
    pub fn calibration(&self) -> Option<&Calibration> {
        self.hold.calibration()
    }

    /// Why the board can't be found, while it can't.
    pub fn trouble(&self) -> Option<Trouble> {
        self.hold.trouble()
    }

    /// Takes the frame of `time` seconds, and gives a sighting if there is news or a heartbeat is due.
    ///
    /// There is none before a ruled board has been found. Once it has, losing it hides everything.
    pub fn watch(&mut self, image: &RgbImage, time: f64) -> Option<Sighting> {
        let sight =
            self.hold.watch(image, time, self.hall.is_some() || self.table.as_ref().is_some_and(Table::is_quiet));
        let calibration = self.hold.calibration()?;
        let mut sighting =
            Sighting { time, field: calibration.field()?, pieces: Vec::new(), hidden: Hidden::Everything };
        if sight == Sight::Moved {
            self.hall = None;
        }
        if sight != Sight::Lost && calibration.size.is_floor() {
            (sighting.pieces, sighting.hidden) =
                self.hall.get_or_insert_with(|| Hall::new(calibration)).watch(image, time);
        } else if sight != Sight::Lost {
            let frame = Frame { image, calibration, time };
            if let Some(table) = self.table.as_mut().filter(|_| sight == Sight::Moved) {
                table.follow(frame);
            }
            let table = self.table.get_or_insert_with(|| Table::new(frame));
            table.watch(frame, &mut self.kinds);
            sighting.hidden = table.hidden(calibration, &self.kinds);
            if sighting.hidden != Hidden::Everything {
                sighting.pieces = table.pieces(calibration, &self.kinds);
            }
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
}
