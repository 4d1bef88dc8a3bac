use sonor_bench::{Trial, score_still};
use sonor_sim::{Call, Match, Plan, Still, Tier};

#[test]
fn circles_are_measured_under_the_children() {
    for seed in 0..2 {
        let score = score_still(&Still::new(seed, Tier::Floor, (1280, 720)));
        assert!(score.is_within(40.0), "{seed}: {score}");
    }
}

/// A short match with two pursuers, in which somebody is frozen and freed.
fn with_a_rescue(plan: &Plan) -> Match {
    let game = Match::new(&Plan { short: true, fps: 5.0, ..plan.clone() });
    assert_eq!(game.ruleset().pursuers, 2);
    assert!(game.truth().iter().any(|said| matches!(said.call, Call::Freed { .. })), "nobody is freed");
    game
}

#[test]
fn every_event_is_right_while_the_children_keep_apart() {
    for seed in [3, 7] {
        let game = with_a_rescue(&Plan { fugitives: 3, ..Plan::floor(seed) });
        let trial = Trial::through_pixels(&game, game.frames());
        let score = trial.score(&game);
        assert!(score.is_perfect() && trial.questions() == 0, "seed {seed}\n{score}");
    }
}

#[test]
fn a_crowd_ends_with_the_true_score_and_the_adult_is_asked_little() {
    for (what, seed) in [("shoes of the circles' colour", 16), ("children who freeze out of sight", 2)] {
        let game = with_a_rescue(&Plan { crowding: true, ..Plan::floor(seed) });
        let alone = Trial::through_pixels(&game, game.frames());
        for trial in [&alone.with_adult(&game), &alone] {
            let score = trial.score(&game);
            let blames = score.invented.iter().any(|said| matches!(said.call, Call::Fault { .. }));
            assert!(score.has_true_result() && !blames && trial.questions() <= 3, "{what}\n{score}");
        }
    }
}
