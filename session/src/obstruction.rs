//! Why the referee can't follow a match, and where, as the players are told it.

use sonor_calibration::Trouble;
use sonor_core::{Field, Point};
use sonor_report::{Words, numeral};
use sonor_vision::{Blindness, Obstacle};

use crate::describe_trouble;

/// Seconds for which a cause must have been gone before it is named again.
const QUIET: f64 = 10.0;

/// What has kept the referee from following for some seconds.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Obstruction {
    obstacle: Obstacle,
    /// Where on the board, unless it is all of it.
    pub place: Option<Point>,
    /// The lines that the place is past, and the third of the width that it is in.
    zone: (u8, u8),
}

impl Obstruction {
    pub(crate) fn new(Blindness { obstacle, place }: Blindness, field: Option<Field>) -> Self {
        let zone = place.zip(field).map(|(place, Field { size, lines })| {
            let past = lines.iter().filter(|line| line.y_at(place.x, size.width) < place.y).count();
            (past as u8, (3.0 * place.x / size.width) as u8)
        });
        Self { obstacle, place, zone: zone.unwrap_or_default() }
    }

    /// A name that never changes, for JSON.
    pub fn code(&self) -> String {
        match self.obstacle {
            Obstacle::Board(trouble) => trouble.code(),
            Obstacle::Unsteady => "unsteady",
            Obstacle::TooFast => "too_fast",
            Obstacle::Covered => Trouble::Covered.code(),
            Obstacle::Glare => Trouble::Glare.code(),
            Obstacle::Unclear => "unclear",
        }
        .replace('-', "_")
    }

    /// The cause, the place and what to do, in words that can be spoken.
    pub fn describe(&self, words: &Words) -> String {
        if let Obstacle::Board(trouble) = self.obstacle {
            return describe_trouble(trouble, words);
        }
        // The fugitives run toward rising y, so x rises toward their left.
        let (past, third) = self.zone;
        let side = words.get(["place-right", "place-middle", "place-left"][usize::from(third.min(2))]);
        let key = if past == 0 { "place-before-line" } else { "place-past-line" };
        let place = words.with(key, &[("line", numeral(past.max(1)).into()), ("side", side.into())]);
        words.with(&format!("obstacle-{}", self.code().replace('_', "-")), &[("place", place.into())])
    }
}

/// What the players have been told lately, so that they hear of each cause once while it lasts.
#[derive(Default)]
pub(crate) struct Complaints(Vec<(Obstacle, f64)>);

impl Complaints {
    /// The obstruction at this time, if it is news.
    pub fn news(&mut self, obstruction: Option<Obstruction>, time: f64) -> Option<Obstruction> {
        self.0.retain(|(_, last)| (time - last).abs() < QUIET);
        let obstacle = obstruction?.obstacle;
        let is_news = self.0.extract_if(.., |(known, _)| *known == obstacle).count() == 0;
        self.0.push((obstacle, time));
        obstruction.filter(|_| is_news)
    }
}
