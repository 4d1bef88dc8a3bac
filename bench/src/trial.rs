use std::collections::VecDeque;

use image::RgbImage;
use sonor_calibration::BoardSpec;
use sonor_core::{Decision, Event, Referee, Ruleset, Sighting, Verdict};
use sonor_sim::score::{CallScore, Reading, StillScore};
use sonor_sim::{Match, Mishap, Said, Still};
use sonor_vision::{Tracker, measure};

/// Measures a still, told only the field's size, and scores what was read.
pub fn score_still(still: &Still) -> StillScore {
    let size = still.field.size;
    let reading = measure(&still.picture, &BoardSpec::new(size)).ok().and_then(|found| {
        let field = found.calibration.field()?;
        let verdict = Verdict::of(&found.pieces, Some(&field), &Ruleset::for_size(size));
        let pieces = verdict.pieces.iter().map(|piece| piece.id.side).zip(found.pieces).collect();
        Some(Reading { corners: found.calibration.corners(), lines: field.lines, pieces })
    });
    StillScore::new(still, reading.as_ref())
}

/// Reads what `sonor referee --json` prints.
pub fn parse_calls(json_lines: &str) -> serde_json::Result<Vec<Said>> {
    json_lines.lines().map(serde_json::from_str).collect()
}

/// A simulated match, refereed.
pub struct Trial {
    /// What the referee was shown.
    pub sightings: Vec<Sighting>,
    /// What it ruled.
    pub events: Vec<Event>,
}

impl Trial {
    /// Referees `frames` of `game`, which need not be all of them.
    pub fn through_pixels(game: &Match, frames: impl Iterator<Item = (RgbImage, f64)>) -> Self {
        let mut tracker = Tracker::new(BoardSpec::new(game.size()));
        Self::of(game, frames.filter_map(|(picture, time)| tracker.watch(&picture, time)).collect())
    }

    /// Referees `game` with faultless vision, which tries the rules alone.
    pub fn ideal(game: &Match) -> Self {
        Self::of(game, game.times().map(|time| game.ideal_sighting(time)).collect())
    }

    /// The players decide nothing but their passes.
    fn of(game: &Match, sightings: Vec<Sighting>) -> Self {
        let passes = game.mishaps().iter().filter(|(_, mishap)| *mishap == Mishap::Pass);
        let mut passes: VecDeque<f64> = passes.map(|&(time, _)| time).collect();
        let (mut referee, mut events) = (Referee::new(game.ruleset()), Vec::new());
        for sighting in &sightings {
            events.extend(referee.see(sighting));
            if passes.pop_front_if(|time| *time <= sighting.time).is_some() {
                // A refused pass shows in the score, as the fault that it failed to excuse.
                events.extend(referee.decide(&Decision::Pass, sighting.time).unwrap_or_default());
            }
        }
        events.extend(referee.finish());
        Self { sightings, events }
    }

    /// The rulings in the form in which they are scored.
    pub fn said(&self) -> Vec<Said> {
        self.events.iter().map(Said::from).collect()
    }

    /// The rulings against the truth.
    pub fn score(&self, game: &Match) -> CallScore {
        CallScore::new(game.truth(), &self.said(), game.size())
    }
}
