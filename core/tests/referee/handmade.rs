//! A family's evening: pieces that all differ, knots in the board, restless hands, and a camera switched on late.

use sonor_core::{EventKind, Measurement, Piece, Point, Ruleset, SeenPiece};

use crate::table::{Table, check, id};

#[test]
#[rustfmt::skip]
fn each_piece_has_its_own_size() {
    check(|| Table::short().play("size F1 1.7; size F3 2.4"), &[
        ("an exact step is the two radii", "spare 2.5; F1 0 2.1; F3 0 2.05; F2 0 2.2", "F1, F3, F2"),
        ("… and not the diameter of either", "spare 2.5; F1 0 2.5; F3 0 1.7; wait 1", "F1, too_long F1, F3, too_short F3"),
        ("a spare of an odd size is put too far, and taken back", "F1 0 1.85; hand 12 0 18 6; lift F2; size F2 1.35; put F2 15 3.4; away; wait 1; hand 12 0 18 6; lift F2; size F2 2; put F2 15 1; away",
            "F1, F2, too_long F2, back F2"),
        ("a shift that may be a misread nudge is no fault", "F1 0 1.85; sigma 0.1; hand 12 0 18 6; lift F2; put F2 15 1.55; away; wait 1", "F1, nudge F2"),
        ("a slid piece steps its own", "slide F1 0 1.7; slide F3 0 2.4", "F1, F3"),
        ("the rim that arrives is the one that scores", "F3 0 2.4; pass; spare 1.7; F3 1.99 0.5; pass; spare 2.4; F3 -1.99 0.5",
            "F3, pass P, F3, pass P, F3, I F3"),
    ]);
}

#[test]
fn a_fugitive_keeps_its_number_as_its_size_and_paint_change() {
    let table = Table::short().play("paint F1 red; paint F2 blue; paint F3 white; paint P blue").laid();
    let table = table.play("spare 2.4 green; F1 0 2.2; F2 0 2; F3 0 2; P 4 0; F1 2.2 0");
    assert_eq!(table.transcript(), "F1, F2, F3, P, F1");
    assert!((table.state().piece(id("F1")).unwrap().diameter - 2.0).abs() < 0.03);
}

#[test]
#[rustfmt::skip]
fn draughts_of_one_size_are_told_apart_by_their_paint() {
    let draughts = || Table::short().starting("P", 15.0, 13.0).play("size P 2; paint F1 red; paint F2 red; paint F3 red; paint P white");
    let meet = "F2 0 2; P 0 -2; F2 0 2; P 0 -2; F2 0 1.85";
    check(draughts, &[
        ("they play", "F1 0 2; P 2 0; F1 2 0", "F1, P, F1"),
        ("the pursuer steps onto a fugitive's very place", &format!("{meet}; hand 10 4 20 12; lift F2; slide P 0 -2.15; away"),
            "F2, P, F2, I F2, P, F2, II F2, P, caught F2"),
    ]);
    check(|| draughts().play("paint P brown"), &[
        ("… in a paint that is little different", &format!("{meet}; hand 10 4 20 12; lift F2; slide P 0 -2.15; away"),
            "F2, P, F2, I F2, P, F2, II F2, P, caught F2"),
    ]);
}

#[test]
fn no_half_starts_with_a_piece_in_the_air() {
    let table = Table::short().starting("F1", 8.0, 1.0).play("hold F1; lay; put F1 5 1; let go; wait 3; F1 0 2");
    assert_eq!(table.transcript(), "start 1, F1");
    assert_eq!(table.state().piece(id("F1")).unwrap().centre, Point::new(5.0, 3.0));
}

#[test]
fn the_second_half_prefers_a_pursuer_like_the_first_halfs() {
    let table = Table::short().laid().play("F1 0 2; end; clear; size K 2.8; put K 3 22; lay");
    assert!(table.transcript().ends_with("start 2"), "{}", table.transcript());
    assert_eq!(table.state().piece(id("P")).unwrap().centre, Point::new(15.0, 14.0));
}

#[test]
#[rustfmt::skip]
fn habits_are_no_part_of_the_game() {
    // A fingertip hides no more than a tall piece would.
    let finger = "hand 14 0.5 16 2";
    check(Table::short, &[
        ("the spare is tried one way and then another", &format!("F1 0 2; {finger}; put S 17 1; lift S; F2 0 2; away"), "F1, F2"),
        ("… and the step that is played is too long", &format!("F1 0 2; {finger}; put S 16.8 1.9; lift S; slide F2 0.3 2.5; away; P 4 0"),
            "F1, F2, too_long F2, P"),
        ("… and the piece drops out of the sightings", "F1 0 2; hand 16 0 18 2; wait 0.3; hand 0 0 0 0; put S 17 1; blink F2 0.6; lift S; F2 0 2",
            "F1, F2"),
        ("a piece is picked up and put back", "F1 0 2; hand 20 0 30 5; lift F3; away; wait 6; put F3 25 1; P 4 0", "F1, P"),
        ("… and shows in the hand meanwhile", "F1 0 2; hold F3; put F3 27 4; wait 1.5; put F3 25 1; let go; P 4 0", "F1, P"),
        ("… whose finger shows late", "F1 0 2; show F3 27 4; wait 0.2; hold F3; wait 1.5; put F3 25 1; let go; P 4 0", "F1, P"),
        ("… whose finger doesn't show", "F1 0 2; size F3 2.1; put F3 27 4; wait 1.5; size F3 2; put F3 25 1; P 4 0", "F1, P"),
        ("… and blurs it", "F1 0 2; blur F3; put F3 27 4; wait 1.5; put F3 25 1; P 4 0", "F1, P"),
        ("… while a drawing far off passes for a piece",
            "F1 0 2; blur K; hand 0 15 30 24; show K 25 20; lift F3; away; wait 0.5; put F3 25 1; P 4 0", "F1, P"),
        ("… whose finger is lost as it goes back", "F1 0 2; hold F3; put F3 25 3.7; let go; wait 0.1; show F3 25 1; wait 1; P 4 0", "F1, P"),
        ("… for a moment, and no larger", "F1 0 2; hand 26 3 30 12; show F3 25 4.6; wait 0.9; show F3 25 1; away; P 4 0", "F1, P"),
        ("… over the edge, before the first step", "size F3 2.1; hand 0 0 30 3; show F3 18 0.1; wait 0.3; away; wait 1; size F3 2; put F3 25 1; F1 0 2", "F1"),
        ("… before the first step", "hold F3; put F3 20 1; wait 2; put F3 25 1; let go; F1 0 2", "F1"),
        ("… but one that is let go has stepped", "F1 0 2; hold F3; put F3 27 4; let go; wait 1", "F1, F3, too_long F3"),
        ("the spare is parked a step from where a piece stood, which then drops out of the sightings",
            "F1 0 2; put S 7 1; blink F1 1; lift S; P 4 0", "F1, P"),
        ("a finger that stays on a piece makes it seem to reach a line",
            "sigma 0.04; F1 0 2; P 4 0; hand 7.2 0 14 8; hold F1; put F1 6.4 4.42; wait 2; let go; put F1 6.5 4.3; away", "F1, P, F1, nearly F1?"),
        ("a piece that seems to tremble stays on the board",
            "F1 0 2; show F3 25.18 1; wait 0.2; show F3 25 1; wait 2; show F3 25.18 1; wait 1; P 4 0; wait 4", "F1, P"),
        ("a place that was hardly seen empty accuses nobody",
            "F1 0 2; blink F3 0.3; lift F3; hand 24 0.5 26 1.5; P 4 0; wait 9; put F3 25 1; away", "F1, P"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_fugitive_that_is_lifted_near_the_pursuer_is_not_taken_for_something_else() {
    check(|| Table::short().starting("F2", 15.0, 3.0).starting("P", 15.0, 12.5), &[
        ("it makes way, with the spare parked nearby", "F1 0 2; P 0 -4; F1 2 0; put S 11.5 2; lift F2; P 0 -4; wait 2", "F1, P, F1, P, caught F2"),
        ("the last one was nearly caught a turn ago, and is toyed with",
            "sigma 0.04; remove F1; remove F3; lift F1; lift F3; F2 1.8 0.87; P 0 -4; F2 -0.17 1.95; P 0 4; lift F2; wait 2; put F2 16.63 5.82; F2 2 0",
            "removed F1, removed F3, F2, P, F2, I F2, nearly caught F2?, P, F2"),
    ]);
}

#[test]
fn a_spare_that_was_tried_and_went_unseen_gives_way_to_the_later_one() {
    let table = Table::short().laid().play("F1 0 2; put S 17 1; hand 14 0 18 2; lift S; slide F2 0 2.1; P 4 0; wait 3");
    assert_eq!(table.transcript(), "F1, F2, P");
    assert_eq!(table.state().piece(id("F2")).unwrap().centre, Point::new(15.0, 3.1));
}

#[test]
fn a_fingertip_that_colours_and_shifts_a_piece_makes_no_step_of_the_spare() {
    let table = || Table::short().play("paint F2 red").laid().play("F1 0 2; hand 14 0 18 2; wait 0.5; hand 0 0 0 0");
    for fingers in ["hold S; put S 17 1", "hold F2; put S 17 1; hand 14 0.5 16 1.5; wait 0.5; hand 0 0 0 0"] {
        let script = format!("paint F2 blue; show F2 15.16 1; {fingers}; lift S; paint F2 red; put F2 15 1; P 4 0");
        assert_eq!(table().play(&script).transcript(), "F1, P", "{fingers}");
    }
}

#[test]
fn a_pursuer_that_was_misread_at_first_leaves_its_later_steps_legal() {
    let table = Table::short().laid().play("F1 0 2; P 4 0; F1 2 0; P -4 0; F1 -2 0; P 4 0; F1 2 0; P -4 0; F1 -2 0");
    let table = table.play("size P 3.4; slide P 3.7 0; size P 4; wait 3; F1 2 0; P -4 0; F1 -2 0; P 4 0");
    assert_eq!(table.transcript(), ["F1, P"; 7].join(", "));
}

#[test]
fn a_drawing_is_no_pursuer_though_it_stands_out_more() {
    let draughts = "size P 2; paint F1 red; paint F2 red; paint F3 red; paint P green; paint K white";
    let laid = "show F1 5 1; show F2 15 1; show F3 25 1; show P 15 14";
    for (what, script) in [
        ("it shows less clearly", format!("size K 1.3; blur K; show K 8 15; {laid}")),
        (
            "it shows after a blind moment",
            format!("size K 1.5; {laid}; wait 0.3; cover; wait 0.2; hand 0 0 0 0; show K 8 15"),
        ),
    ] {
        let table = Table::short().play(&format!("{draughts}; {script}; wait 4"));
        assert_eq!(table.state().piece(id("P")).map(|piece| piece.centre.x), Some(15.0), "{what}");
    }
}

#[test]
fn a_first_step_that_is_a_little_long_is_no_setting_up() {
    assert_eq!(Table::short().laid().play("F1 2.1 0.8; wait 1; P 4 0").transcript(), "F1, too_long F1, P");
}

#[test]
fn a_fugitive_steps_to_where_another_has_just_left() {
    let table = Table::short().starting("F1", 13.0, 1.0).laid().play("hand 0 0 30 8; F2 1.2 1.6; F1 2 0; away");
    assert_eq!(table.transcript(), "F1, F2");
}

#[test]
fn what_was_there_before_the_pieces_is_board() {
    let knotty = || Table::short().play("size K 2.6; put K 20 22; size K2 2; put K2 7 1; wait 3");
    let set_up = "hand 0 0 30 24; put F1 5 1; put F2 15 1; put F3 25 1; away; wait 4; hand 10 10 20 18; put P 15 14; away; wait 1";
    let table = knotty().play(set_up);
    assert_eq!(table.transcript(), "start 1");
    assert_eq!(table.state().piece(id("P")).unwrap().centre, Point::new(15.0, 14.0));
    // The second knot is exactly a step from F1.
    assert_eq!(table.play("lift F1; wait 3; put F1 5 1; F1 0 2; P 4 0").transcript(), "start 1, F1, P");
}

#[test]
fn a_knot_that_a_piece_leaves_bare_is_not_that_piece() {
    let table = Table::short().play("paint F1 red; paint K brown").laid();
    assert_eq!(table.play("hand 0 0 9 6; slide F1 0 2; put K 5.3 1; away").transcript(), "F1");
}

#[test]
fn the_second_half_starts_though_a_lamp_has_made_the_sides_more_alike() {
    let table = Table::short().play("size P 2; paint F1 red; paint F2 red; paint F3 red; paint P brown").laid();
    let table = table.play("F1 0 2; end; clear; paint P rust; lay");
    assert!(table.transcript().ends_with("start 2"), "{}", table.transcript());
}

#[test]
fn a_dot_of_the_cloth_that_peeps_from_under_the_board_is_no_pursuer() {
    let table = Table::short().play("size P 2; paint F1 red; paint F2 red; paint F3 red; paint P brown");
    let table = table.play("size K 1.1; paint K green; show K 29.9 31; lay; F1 0 2; P 2 0");
    assert_eq!(table.transcript(), "start 1, F1, P");
}

#[test]
fn a_knot_that_shows_now_and_then_is_no_step() {
    let table =
        Table::short().laid().play("F2 0 2; put K 7 1; lift K; hand 4 0.5 6 1.5; put K 7 1; wait 5; lift K; away");
    assert_eq!(table.transcript(), "F2");
}

#[test]
fn a_knot_that_was_taken_for_the_pursuer_gives_way_when_the_pursuer_steps() {
    let table = Table::short().play("size K 4; put K 5 22; lay; F1 0 2; hand 10 10 24 18; P 4 0; away; F1 2 0");
    assert_eq!(table.transcript(), "start 1, F1, placed P, P, F1");
}

#[test]
fn a_recording_that_begins_in_mid_game_is_picked_up_with_its_first_step() {
    let midway = || Table::short().starting("F1", 5.0, 7.0).starting("F2", 15.0, 3.0).play("lay");
    assert_eq!(midway().transcript(), "");
    assert_eq!(midway().play("P 4 0; F2 2 0").transcript(), "start 1, ask position, I F1, II F1, P, F2");

    let early = Table::short().starting("F2", 15.0, 3.0).play("lay; P 4 0; F1 0 2");
    assert_eq!(early.transcript(), "start 1, P, F1");
}

#[test]
fn pieces_that_are_tidied_away_cost_no_half() {
    let mut table = Table::short().starting("F1", 5.0, 7.0).play("lay; slide F1 2 0; clear");
    table.opening = Table::short().opening;
    let table = table.play("lay; F1 0 2");
    assert!(table.transcript().ends_with("start 1, F1"), "{}", table.transcript());
    assert_eq!(table.state().points(), [0, 0]);
}

#[test]
fn a_step_shows_its_measured_length_and_says_apart_that_it_is_excused() {
    let table = Table::short().laid().play("sigma 0.1; wait 9; F1 0 2.3; F2 0 2.05");
    let steps = table.said.iter().filter(|event| matches!(event.kind, EventKind::Step { .. }));
    let steps: Vec<&Measurement> = steps.filter_map(|event| event.measurement.as_ref()).collect();
    assert_eq!(table.transcript(), "F1?, F2");
    assert!((steps[0].value - 2.3).abs() < 1e-6 && steps[0].is_excused && !steps[1].is_excused);
}

#[test]
fn the_calibrations_doubt_cancels_between_neighbours_only() {
    let piece =
        |x, own_sigma| Piece::seen(id("F1"), &SeenPiece { own_sigma, ..SeenPiece::new(Point::new(x, 5.0), 2.0, 0.1) });
    let sigma = |x, own| Measurement::between(&piece(0.0, own), &piece(x, own), &Ruleset::default()).sigma;
    assert!(sigma(2.0, Some(0.02)) < 0.04 && sigma(25.0, Some(0.02)) > 0.14 && sigma(2.0, None) > 0.14);
}
