use sonor_bench::{Trial, score_still};
use sonor_sim::{Call, Match, Plan, Still, Tier};

#[test]
fn circles_are_measured_under_the_children() {
    for seed in 0..2 {
        let score = score_still(&Still::new(seed, Tier::Floor, (1280, 720)));
        assert!(score.is_within(40.0), "{seed}: {score}");
    }
}

#[test]
fn two_pursuers_freeze_fugitives_and_others_free_them() {
    for seed in [3, 7] {
        let game = Match::new(&Plan { short: true, fugitives: 3, fps: 5.0, ..Plan::floor(seed) });
        assert_eq!(game.ruleset().pursuers, 2);
        assert!(game.truth().iter().any(|said| matches!(said.call, Call::Freed { .. })), "nobody is freed in {seed}");
        // A step behind another child may go unseen. Every line, freezing, freeing and score must be called.
        let score = Trial::through_pixels(&game, game.frames()).score(&game);
        let only_steps = score.missed.iter().all(|said| matches!(said.call, Call::Step { .. }));
        assert!(only_steps && score.invented.is_empty(), "seed {seed}\n{score}");
    }
}
