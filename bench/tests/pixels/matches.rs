use sonor_bench::{Audit, Trial};
use sonor_sim::Mishap::{
    self, BoardNudged, BoardTurned, CameraKnocked, DoubleCapture, FocusHunt, Lamp, Nudge, OffBoard, OutOfPlay,
    OutOfTurn, Pass, SecondThought, SpareLeft, SteppingIn, TooLong, TooShort, WrongOpening, WronglyRemoved,
};
use sonor_sim::{Match, Plan, Tier};

/// Referees all of `game`, and fails on any wrong call.
fn assert_refereed_rightly(game: &Match) {
    let trial = Trial::through_pixels(game, game.frames());
    let score = trial.score(game);
    assert!(score.is_perfect(), "{:?}\n{score}{}", game.mishaps(), Audit::new(game, &trial.sightings));
}

/// The match of `plan` in which all of `mishaps` come about.
fn with(mishaps: &[Mishap], mut plan: Plan) -> Match {
    plan.mishaps = mishaps.to_vec();
    let game = Match::new(&plan);
    for mishap in mishaps {
        assert!(game.mishaps().iter().any(|met| met.1 == *mishap), "this seed gives {mishap:?} no chance");
    }
    game
}

#[test]
fn every_fault_is_called() {
    let faults = [TooLong, TooShort, OutOfTurn, WrongOpening, OffBoard, OutOfPlay, WronglyRemoved];
    assert_refereed_rightly(&with(&faults, Plan::short(1)));
}

#[test]
fn unusual_but_legal_play_raises_no_fault() {
    let play = [Pass, Nudge, SecondThought, SpareLeft, SteppingIn, DoubleCapture];
    assert_refereed_rightly(&with(&play, Plan { brisk: true, ..Plan::short(2) }));
}

#[test]
fn life_at_the_table_changes_no_ruling() {
    let life = [Lamp, FocusHunt, BoardNudged, BoardTurned, CameraKnocked];
    assert_refereed_rightly(&with(&life, Plan { tier: Tier::Home, sliding: true, fugitives: 3, ..Plan::short(3) }));
}

#[test]
fn a_lamp_that_glints_on_the_pursuer_does_not_shrink_it() {
    assert_refereed_rightly(&Match::new(&Plan { short: true, fps: 10.0, ..Plan::random(67) }));
}

#[test]
#[ignore = "a known miss: see the limits in docs/accuracy.md"]
fn figurines_and_pieces_of_the_boards_colour_are_followed() {
    for seed in [20, 33, 91] {
        assert_refereed_rightly(&Match::new(&Plan { tier: Tier::Hard, short: true, fps: 10.0, ..Plan::random(seed) }));
    }
}

#[test]
fn lines_under_a_removed_piece_do_not_hide_its_place() {
    assert_refereed_rightly(&with(
        &[Mishap::LensCovered, WronglyRemoved, SteppingIn],
        Plan { short: true, fps: 10.0, ..Plan::random(24) },
    ));
}

/// The first is tried with a finger on the piece. The others have hands of the board's colour, which rest on pieces.
#[test]
fn a_hand_that_keeps_still_neither_lifts_a_piece_nor_becomes_board() {
    for seed in [7004, 7000, 7021] {
        assert_refereed_rightly(&Match::new(&Plan { short: true, fps: 10.0, ..Plan::handmade(seed) }));
    }
}

#[test]
fn a_stain_round_a_piece_neither_enlarges_nor_hides_it() {
    assert_refereed_rightly(&Match::new(&Plan { short: true, fps: 10.0, ..Plan::handmade(7022) }));
}

#[test]
fn a_branch_slice_of_the_boards_colour_is_no_drawing() {
    assert_refereed_rightly(&Match::new(&Plan { short: true, fps: 10.0, ..Plan::handmade(7005) }));
}

/// Referees the first `seconds` of each handmade match, and fails on a wrong call that is due by then.
fn assert_begun_rightly(fps: f64, cases: &[(&str, u64, f64)]) {
    /// Seconds that the last calls may take.
    const DELAY: f64 = 2.5;
    for &(what, seed, seconds) in cases {
        let game = Match::new(&Plan { fps, ..Plan::handmade(seed) });
        let frames = game.times().take_while(|&time| time < seconds + DELAY).count();
        let score = Trial::through_pixels(&game, game.frames().take(frames)).score(&game);
        assert!(score.first_wrong().is_none_or(|time| time > seconds), "{what}:\n{score}");
    }
}

#[test]
fn an_awkward_board_is_measured_before_the_first_step() {
    assert_begun_rightly(
        10.0,
        &[
            ("a stabiliser wobbles", 8149, 5.0),
            ("a hinge could be a line", 8183, 5.0),
            ("pale zones have a black border", 8951, 5.0),
            ("the sun falls beyond an end", 8087, 5.0),
            ("the sun falls beyond a side", 8019, 5.0),
            ("a square board is turned at half-time", 8211, 53.0),
        ],
    );
    assert_begun_rightly(15.0, &[("a hand is over one that has just been turned", 10337, 57.0)]);
}

#[test]
fn pieces_that_hardly_show_are_followed() {
    assert_begun_rightly(
        10.0,
        &[
            ("a yellow pursuer stands on pine from the first", 8104, 5.0),
            ("a coin of the board's colour is put down, and later nudged", 8217, 69.0),
            ("the proposer all but overlooks a grey disc", 8110, 54.0),
        ],
    );
}

#[test]
fn neither_a_fingertip_nor_a_fist_nor_a_sheen_takes_a_piece_away() {
    assert_begun_rightly(10.0, &[("a fingertip", 8112, 19.0), ("a fist", 8180, 117.0), ("a sheen", 8269, 114.0)]);
}

#[test]
fn a_piece_is_not_kept_where_only_something_like_it_shows() {
    assert_begun_rightly(
        15.0,
        &[
            ("another is put half over its place", 9768, 14.0),
            ("it is lifted off a drawn tree", 9615, 152.0),
            ("it is held up, and its place shows empty a moment later", 9813, 75.0),
        ],
    );
}

#[test]
fn a_board_that_is_pushed_or_turned_is_held_in_its_true_place() {
    assert_begun_rightly(
        15.0,
        &[
            ("a tray is pushed for the first time", 8430, 70.0),
            ("it is turned in the sun", 8631, 52.0),
            ("a dark one with white numerals is turned", 8853, 62.0),
        ],
    );
}

#[test]
fn a_piece_is_found_where_something_else_was_seen() {
    assert_begun_rightly(
        15.0,
        &[
            ("the pursuer is put where a fugitive of its paint stood", 8533, 35.0),
            ("a pawn stands in a mug's ring", 8583, 5.0),
            ("a white button steps onto a white zone", 8692, 41.0),
            ("a coin has a rim of the board's colour", 8421, 55.0),
            ("… and a middle of it", 8920, 26.0),
        ],
    );
}

#[test]
fn neither_a_head_nor_a_drawing_nor_the_back_of_a_hand_is_a_piece() {
    assert_begun_rightly(
        15.0,
        &[
            ("all the pawns' heads show", 8729, 5.0),
            ("a flower has a round middle", 8518, 5.0),
            ("a drawing wobbles", 8796, 32.0),
            ("a hand holds the pursuer up", 8675, 103.0),
            ("a finger on a button looks like a pawn's neck", 10026, 93.0),
        ],
    );
}

#[test]
fn a_narrow_gap_is_read_again_before_it_is_called_a_capture() {
    assert_begun_rightly(15.0, &[("from low down", 8698, 105.0)]);
}
