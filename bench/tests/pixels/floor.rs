use sonor_bench::score_still;
use sonor_sim::{Still, Tier};

#[test]
fn circles_are_measured_under_the_children() {
    for seed in 0..2 {
        let score = score_still(&Still::new(seed, Tier::Floor, (1280, 720)));
        assert!(score.is_within(40.0), "{seed}: {score}");
    }
}
