//! The simulator's pixels through vision and the referee.
#![cfg(test)]

mod floor;
mod interruptions;
mod matches;
mod tables;

use sonor_bench::{Audit, Trial};
use sonor_sim::Match;

/// Referees all of `game`, and fails on any wrong call.
fn assert_refereed_rightly(game: &Match) {
    let trial = Trial::through_pixels(game, game.frames());
    let score = trial.score(game);
    assert!(score.is_perfect(), "{:?}\n{score}{}", game.mishaps(), Audit::new(game, &trial.sightings));
}
