//! Whole matches through the referee without pixels, so that many can be played.

#![cfg(test)]

mod sloppy;

use std::ops::Range;

use sonor_bench::score::CallScore;
use sonor_core::{Decision, Event, EventKind, Hidden, Referee, Sighting};
use sonor_sim::{Call, Match, Mishap, Plan, Said};

use crate::sloppy::Sloppy;

fn games(seeds: Range<u64>) -> impl Iterator<Item = (u64, Match)> {
    seeds.map(|seed| {
        let mut plan = Plan { fps: 8.0, short: seed % 3 > 0, ..Plan::random(seed) };
        // Brisk players lift such a piece before its step has come into view.
        plan.mishaps.retain(|&mishap| !(plan.brisk && mishap == Mishap::OutOfPlay));
        (seed, Match::new(&plan))
    })
}

fn referee(game: &Match, mut spoil: impl FnMut(Sighting) -> Sighting) -> (Vec<Event>, CallScore) {
    let mut passes = game.mishaps().iter().filter(|(_, mishap)| *mishap == Mishap::Pass).peekable();
    let mut referee = Referee::new(game.ruleset());
    for time in game.times() {
        referee.see(&spoil(game.ideal_sighting(time)));
        if passes.next_if(|(said, _)| *said <= time).is_some() {
            // A refused pass shows in the score.
            referee.decide(&Decision::Pass, time).ok();
        }
    }
    referee.finish();
    let said: Vec<Said> = referee.events().iter().map(Said::from).collect();
    (referee.events().to_vec(), CallScore::new(game.truth(), &said, game.size()))
}

/// A hand can hide what would tell two explanations apart, so a few events may be wrong, but never the result.
fn assert_nearly_all_perfect(scores: impl Iterator<Item = (u64, CallScore)>) {
    let scores: Vec<_> =
        scores.inspect(|(seed, score)| assert!(score.has_true_result(), "seed {seed}\n{score}")).collect();
    let wrong: Vec<String> = scores
        .iter()
        .filter(|(_, score)| !score.is_perfect())
        .map(|(seed, score)| format!("seed {seed}\n{score}"))
        .collect();
    assert!(wrong.len() * 10 <= scores.len(), "{}", wrong.concat());
}

#[test]
fn exact_sightings_give_the_true_rulings() {
    assert_nearly_all_perfect(games(0..40).map(|(seed, game)| (seed, referee(&game, |sighting| sighting).1)));
}

#[test]
fn so_do_late_and_noisy_ones_with_phantoms_and_dropouts() {
    assert_nearly_all_perfect(games(40..70).map(|(seed, game)| {
        let mut camera = Sloppy::new(seed, 1.0);
        (seed, referee(&game, |sighting| camera.spoil(sighting)).1)
    }));
}

fn evenings(seeds: Range<u64>) -> impl Iterator<Item = (u64, Match)> {
    seeds.map(|seed| (seed, Match::new(&Plan::handmade(seed))))
}

#[test]
fn handmade_sets_and_habits_change_no_ruling() {
    assert_nearly_all_perfect(evenings(0..20).map(|(seed, game)| (seed, referee(&game, |sighting| sighting).1)));
}

#[test]
fn nor_do_knots_that_a_sloppy_camera_takes_for_pieces() {
    assert_nearly_all_perfect(evenings(20..40).map(|(seed, game)| {
        let mut camera = Sloppy::new(seed, 0.7).with_knots(game.size());
        (seed, referee(&game, |sighting| camera.spoil(sighting)).1)
    }));
}

#[test]
fn after_a_blackout_the_points_are_true_or_in_question() {
    for (seed, game) in games(70..100) {
        let from = 8.0 + (seed as f64 * 0.618).fract() * (game.seconds() - 25.0);
        let (events, score) = referee(&game, |sighting| {
            if (from..from + 8.0).contains(&sighting.time) {
                Sighting { pieces: Vec::new(), hidden: Hidden::Everything, ..sighting }
            } else {
                sighting
            }
        });
        let points = |said: &Said| if let Call::Result { points, .. } = said.call { Some(points) } else { None };
        let said = events.iter().rev().find_map(|event| points(&event.into()));
        let asked = events.iter().any(|event| matches!(event.kind, EventKind::Asked { .. }));
        assert!(
            said.is_some() && (asked || said == game.truth().iter().find_map(points)),
            "seed {seed}, from {from}\n{score}"
        );
    }
}
