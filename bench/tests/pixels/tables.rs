use sonor_bench::score_still;
use sonor_calibration::BoardSpec;
use sonor_core::BoardSize;
use sonor_sim::{Still, Tier};

const PICTURE: (u32, u32) = (1280, 720);

fn assert_measured(tier: Tier, seeds: std::ops::Range<u64>, millimetres: f64) {
    for seed in seeds {
        let score = score_still(&Still::new(seed, tier, PICTURE));
        assert!(score.is_within(millimetres), "{tier} {seed}: {score}");
    }
}

#[test]
fn plain_tables_are_measured_to_half_a_millimetre() {
    assert_measured(Tier::Plain, 0..3, 0.5);
}

#[test]
fn a_table_without_a_board_has_none_found() {
    for seed in 0..3 {
        let picture = Still::without_board(seed, Tier::Home, PICTURE);
        assert!(sonor_vision::measure(&picture, &BoardSpec::new(BoardSize::TABLE)).is_err(), "{seed}");
    }
}
