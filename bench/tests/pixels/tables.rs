use sonor_bench::score::StillScore;
use sonor_bench::{score_disputes, score_still};
use sonor_calibration::{BoardSpec, Doubt};
use sonor_core::BoardSize;
use sonor_sim::{Quirk, Still, Tier};

const PICTURE: (u32, u32) = (1280, 720);

/// Four tables, with no board lost, no phantom, no piece missed and none over `millimetres` off.
fn assert_measured(tier: Tier, millimetres: f64) {
    let mut score = StillScore::default();
    for seed in 0..4 {
        score.add(&score_still(&Still::new(seed, tier, PICTURE)));
    }
    assert!(score.is_within(millimetres), "{score}");
}

#[test]
fn plain_tables_are_measured() {
    assert_measured(Tier::Plain, 0.5);
}

#[test]
fn home_tables_are_measured() {
    assert_measured(Tier::Home, 1.5);
}

#[test]
fn hard_tables_are_measured() {
    assert_measured(Tier::Hard, 2.0);
}

#[test]
fn a_border_of_which_a_side_does_not_show_leaves_a_doubt() {
    let doubts = |seed, tier| {
        sonor_vision::measure(&Still::new(seed, tier, PICTURE).picture, &BoardSpec::unknown()).unwrap().doubts
    };
    for (seed, tier) in [(142, Tier::Home), (18191, Tier::Hard)] {
        assert!(matches!(doubts(seed, tier)[..], [Doubt::Edge(_)]), "{seed}");
        let score = score_still(&Still::new(seed, tier, PICTURE));
        assert!(score.is_within(2.5), "the border is the field all the same: {score}");
    }
    assert_eq!(doubts(15050, Tier::Home), [Doubt::Line(3)], "an end");
    assert_eq!(doubts(13047, Tier::Hard), [], "the traditional ruling, on a board with a dark side");
}

#[test]
fn a_fugitive_that_stands_in_a_drawn_ring_is_found() {
    for seed in [18050, 18453, 21085] {
        let score = score_still(&Still::new(seed, Tier::Home, PICTURE));
        assert!(score.is_within(1.5), "{seed}: {score}");
    }
}

#[test]
fn a_table_without_a_board_has_none_found() {
    for seed in 0..3 {
        let picture = Still::without_board(seed, Tier::Home, PICTURE);
        assert!(sonor_vision::measure(&picture, &BoardSpec::new(BoardSize::TABLE)).is_err(), "{seed}");
    }
}

#[test]
fn awkward_handmade_photographs_are_read_rightly() {
    for (what, seed) in [
        ("pieces under a centimetre", 7182),
        ("a screenshot with buttons", 7079),
        ("a screenshot whose bar runs beside an edge", 13075),
        ("a line that wobbles", 13314),
        ("a disc seen from straight above", 8107),
        ("fugitives as large as a pursuer", 10009),
        ("a small piece against the pursuer", 10082),
        ("a cropped photo", 10743),
        ("a cropped photo of a square board", 10921),
        ("an end out of the picture", 12043),
        ("a side out of the picture", 9293),
        ("an edge that runs along the picture's rim", 12127),
        ("a last zone in the shade", 12395),
        ("a line III at the picture's rim", 12210),
        ("a tray of one wood", 10330),
        ("a line III that could pass for the end", 10512),
        ("a cloth's dots at the board's edge", 10751),
        ("draughts on painted zones", 10379),
        ("a lid with a rim of the board's colour", 13143),
        ("a yellow button in the sun, among others", 13434),
        ("a flower's petals among draughts", 13300),
        ("a white draught on white paper", 13162),
        ("a window's bar along the board", 16794),
        ("a patch of sun that stops short of an end", 16761),
        ("a narrow tray", 16598),
        ("a line that passes for a crack", 12138),
        ("a dark piece against a numeral", 16127),
        ("a lid in a mug's ring", 16059),
        ("a grey disc that passes for a stain at one scale", 18176),
        ("a tray whose wall makes its lines look traditional", 18124),
        ("zones on a poster, whose margin looks like a fourth", 18699),
        ("zones on a poster, whose ends pass for rims", 17313),
        ("tape whose lines all slant alike", 18901),
        ("lines that all slant alike, on a square-cut board", 21421),
        ("a screenshot of a wide-angle photo, whose board first seems square", 21379),
        ("tape with a side out of the picture", 18845),
        ("a red fugitive right behind a red pursuer, like its head", 32934),
        ("a blue one, in a sheen", 32631),
    ] {
        let score = score_disputes(&Still::handmade(seed, &Quirk::of_photograph(seed), PICTURE)).unwrap();
        assert!(score.is_right(), "{what}: {score}");
    }
}

#[test]
fn a_stray_stretch_of_one_side_does_not_upset_the_fit() {
    let score = score_disputes(&Still::handmade(12073, &[Quirk::Cropped], PICTURE)).unwrap();
    assert!(score.is_right(), "{score}");
}

#[test]
fn a_folding_board_that_runs_out_of_the_picture_does_not_end_at_line_iii() {
    for seed in [26694, 26736] {
        let score = score_disputes(&Still::handmade(seed, &[Quirk::Folding, Quirk::Cropped], PICTURE)).unwrap();
        assert!(score.is_right(), "{seed}: {score}");
    }
}

#[test]
fn what_cannot_be_read_surely_is_warned_of() {
    for (what, seed) in [
        ("a die", 10253),
        ("a pawn behind the pursuer", 10387),
        ("a pawn half behind it", 10778),
        ("a coin that hardly shows, among bright ones", 16656),
        ("a hollow ring among filled ones", 21027),
    ] {
        let score = score_disputes(&Still::handmade(seed, &Quirk::of_photograph(seed), PICTURE)).unwrap();
        assert!(score.is_right() || score.warned, "{what}: {score}");
    }
}
