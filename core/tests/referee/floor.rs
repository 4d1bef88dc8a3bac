//! The floor game.

use sonor_core::{BoardSize, Game, RuledLine, Ruleset, Ruling, Side};

use crate::table::{Table, check};

/// One step takes the first pursuer to F1, and one takes F2 to F1.
fn floor() -> Table {
    let size = BoardSize { width: 450.0, length: 240.0 };
    let rules =
        Ruleset { fugitives: 2, pursuers: 2, ruling: Ruling::At([95.0, 125.0, 150.0]), ..Ruleset::for_size(size) };
    let table = Table::new(rules).starting("F1", 100.0, 60.0).starting("F2", 156.0, 60.0);
    table.starting("P", 100.0, 132.5).starting("P2", 300.0, 200.0)
}

#[test]
fn a_field_of_that_size_selects_it() {
    let rules = Ruleset::for_size("4.5x6.3m".parse().unwrap());
    assert_eq!((rules.game, rules.step_tolerance, rules.contact_tolerance), (Game::Floor, 8.0, 4.0));
    assert_eq!(rules.field().lines, [135.0, 270.0, 570.0].map(RuledLine::level));
}

#[test]
#[rustfmt::skip]
fn its_rules() {
    check(floor, &[
        ("either side may open", "P2 0 -39; F1 -28 0", "P2, F1"),
        ("… unless lots were drawn", "lots P; F1 0 28", "F1, out_of_turn F1, I F1"),
        ("each pursuer steps once", "P -39 0; P2 0 -39; P2 39 0", "P, P2, P2, out_of_turn P2"),
        ("a step may be 8 cm off", "P2 0 -39; F1 0 -34; F2 38 0", "P2, F1, F2, too_long F2"),
        ("all step at once", "hand 0 0 450 100; F1 -28 0; F2 28 0; away; P2 0 -39", "F1, F2, P2"),
        ("a frozen fugitive stays", "P 0 -39; F2 28 0; P2 0 -39; F1 -28 0; wait 1", "P, caught F1, F2, P2, F1, out_of_play F1"),
        ("a touch frees it", "P 0 -39; F2 -28 0; P2 0 -39; F1 -28 0", "P, caught F1, F2, freed F1, P2, F1"),
        ("it runs on after a close call", "sigma 1.5; wait 4; P 0 -39; slide F2 -23 0; P2 0 -39; F1 -28 0",
            "P, caught F1, F2?, nearly F1?, P2, freed F1?, F1"),
        ("it is safe until the pursuer steps", "P 0 -39; F2 -28 0; F1 -25.4 11.7", "P, caught F1, F2, freed F1, F1"),
        ("… and no longer", "P 0 -39; F2 -28 0; slide P -31.7 -22.7", "P, caught F1, F2, freed F1, P, caught F1"),
        ("all are frozen or home", "P 0 -39; F2 0 28; pass; F2 0 28; pass; F2 0 28",
            "P, caught F1, F2, I F2, pass P, F2, II F2, pass P, F2, III F2, end 3"),
    ]);
}

/// F1 steps to where the first pursuer's next step touches it, and that place is hidden.
const HIDDEN_STEP: &str = "hand 60 60 84 75; F1 -24 14.4; F2 28 0; wait 1; P -29.8 -25.1";

#[test]
#[rustfmt::skip]
fn children_who_hide_each_other() {
    check(floor, &[
        ("a hidden child stands where it was", "hand 80 40 120 70; wait 20; F2 28 0; P2 0 -39; wait 20; away", "F2, P2"),
        ("one comes out of hiding two steps on", "hand 170 45 200 80; F2 28 0; P2 0 -39; wait 2; F1 -28 0; F2 0 -28; wait 2",
            "P2, F1, placed F2"),
        ("… past a line", "hand 140 75 175 100; F2 0 28; P2 0 -39; wait 2; F1 -28 0; F2 0 28; wait 2",
            "P2, F1, placed F2, I F2, II F2"),
        ("a step that shows late leaves the turn alone", "hand 170 45 200 80; F2 28 0; F1 -28 0; wait 1; P2 0 -39; away; P 39 0; F2 28 0",
            "F1, P2, F2, P, F2"),
        ("one who has stepped out of sight isn't caught where it was", "hand 60 40 84 80; F1 -28 0; wait 2; P 0 -39", "P"),
        ("a capture comes into view", "F2 28 0; hand 80 80 120 110; P 0 -39; away", "F2, P, caught F1"),
        ("a hidden child is touched, and is still there", "hand 80 40 120 70; F2 28 0; P 0 -39; away", "F2, P, caught F1"),
        ("… or is not seen again", "hand 80 40 120 70; F2 28 0; P 0 -39; wait 9", "F2, P, ask frozen F1, caught F1"),
        ("… and turns out to have left", "hand 60 40 120 70; F1 -28 0; F2 28 0; P 0 -39; wait 9; away",
            "F2, P, ask frozen F1, caught F1, undone, F1"),
        ("a hidden pursuer catches in passing", "hand 80 80 120 110; P 0 -39; wait 2; F2 28 0; wait 2; P 27.6 27.6; wait 9",
            "F2, placed P, ask frozen F1, caught F1"),
        ("… or the fugitive runs on, and nobody is asked", "hand 80 80 120 110; P 0 -39; wait 2; F2 28 0; F1 -28 0; P 27.6 27.6; wait 9",
            "F2, F1, placed P"),
        ("a frozen child runs after a friend passed unseen", "P 0 -39; hand 115 45 142 75; F2 -28 0; P2 0 -39; F1 -28 0",
            "P, caught F1, P2, freed F1, F1"),
        ("one that keeps running is asked about", "P 0 -39; F1 -28 0; P2 0 -39; F1 -28 0",
            "P, caught F1, F1, out_of_play F1, P2, ask frozen F1, freed F1, F1"),
        ("a neighbour's new circle is nobody's long step", "hand 60 40 84 80; F1 -28 0; put S 138 81.4; wait 1; P2 0 -39; wait 3; lift F2; wait 1",
            "P2, F2, I F2"),
        ("both pursuers' last steps are called", "call caught F2; slide P 0 -39; P2 0 -39", "caught F2, P2, P, caught F1, end 0"),
        ("a circle that shows late is no fault", "hand 60 20 84 40; put S 72 30; wait 5; hand 115 45 142 75; F1 28 0; wait 1; away",
            "F1"),
    ]);
}

#[test]
fn the_adult_says_what_was_hidden() {
    let running = |table: Table| table.state().running(Side::Fugitive).count();
    let supposed = || floor().laid().play("hand 80 40 120 70; F2 28 0; P 0 -39; wait 9");
    assert_eq!([supposed().play("yes"), supposed().play("no; wait 20")].map(running), [1, 2]);
    let open = || floor().laid().play(HIDDEN_STEP).play("wait 9");
    assert_eq!(open().transcript(), "F2, P, ask frozen F1");
    assert_eq!([open().play("yes; away"), open().play("no")].map(running), [1, 2]);
    assert_eq!(running(floor().laid().play("P 0 -39; F1 -28 0; P2 0 -39; F1 -28 0; yes")), 1);
    assert_eq!(running(floor().laid().play("P 0 -39; call freed F1")), 2);
}

#[test]
fn an_answered_question_is_not_asked_again() {
    let table = floor().laid().play(HIDDEN_STEP).play("wait 9; no; wait 30; finish");
    assert_eq!(table.transcript(), "F2, P, ask frozen F1");
}

#[test]
fn slow_children_are_given_their_time() {
    let slow = floor().laid().play("P2 0 -39; wait 20; F2 28 0; wait 20; P2 39 0; wait 20").play(HIDDEN_STEP);
    assert!(slow.play("wait 20").state().questions.is_empty());
}

#[test]
fn a_rescue_out_of_sight_reopens_the_half() {
    let rescue = "P 0 -39; P2 0 -39; wait 3; hand 115 45 142 75; F2 -28 0; wait 2; P2 0 -39; F2 14 24.2; wait 2";
    let table = floor().starting("P2", 142.0, 234.7).laid().play(rescue).play("P2 0 -39; wait 2");
    assert!(table.transcript().ends_with("caught F2, end 1, ask frozen F1"), "{}", table.transcript());
    assert!(table.play("no").transcript().ends_with("freed F1, reopened"));
}

#[test]
fn a_line_reached_out_of_sight_can_be_answered_for_in_the_next_half() {
    let table = floor().laid().play("hand 140 75 175 100; F2 0 28; wait 2; P2 0 -39; wait 9");
    assert_eq!(table.transcript(), "P2, ask I F2");
    let table = table.play("end; clear; away; lay");
    assert_eq!((table.state().half(), table.play("yes").state().points()), (2, [1, 0]));
}

#[test]
fn a_guess_ends_the_half_only_when_the_children_do() {
    let table = floor().laid().play("call caught F2").play("hand 80 40 120 70; wait 2; P 0 -39; wait 12");
    assert_eq!(table.transcript(), "caught F2, P, ask frozen F1");
    assert!(table.play("finish").transcript().ends_with("ask frozen F1, caught F1, end 0"));
}

#[test]
fn a_child_who_gets_home_out_of_sight_is_asked_about() {
    let run = "P 0 -39; F2 0 28; pass; F2 0 28; pass; hand 140 135 175 160; F2 0 28; wait 12";
    let table = floor().laid().play(run);
    assert!(table.transcript().ends_with("II F2, pass P, ask home F2"), "{}", table.transcript());
    assert!(table.play("yes").transcript().ends_with("III F2, end 3"));
}

#[test]
fn the_last_runner_is_asked_about_when_play_stops() {
    let table = floor().laid().play("P 0 -39; F2 28 0; finish");
    assert_eq!(table.transcript(), "P, caught F1, F2, ask frozen F2");
    assert!(table.play("yes").transcript().ends_with("caught F2, end 0"));
}

#[test]
fn a_capture_that_shows_late_counts_in_its_own_turn() {
    let table = floor().laid().play("F2 28 0; hand 80 80 120 110; P 0 -39; P2 0 -39; wait 2; F2 28 0; P2 39 0; away");
    assert_eq!(table.state().halves[0].tally().last_capture, Some(1), "{}", table.transcript());
}

#[test]
fn a_child_who_starts_out_of_sight_joins_when_seen() {
    let table = Table::new(Ruleset::floor()).play("hand 0 0 90 40; lay; F2 0 28; F3 0 28; away; wait 2");
    assert_eq!(table.transcript(), "start 1, F1, F2, placed F5");
    let short = Table::new(Ruleset { fugitives: 4, ..Ruleset::floor() }).play("hand 0 0 90 40; lay; F2 0 28; wait 2");
    let table = short.play("call caught F1; call caught F2; put P 393.75 86.5; correct P 393.75 86.5; wait 2; P 0 -39");
    assert!(table.transcript().ends_with("caught F3, end 0, ask position"), "{}", table.transcript());
}

#[test]
fn lining_up_again_ends_a_half() {
    let table = floor().laid().play("F1 0 28; F2 0 28; P2 0 -39; clear; lay; F1 0 28");
    assert!(table.transcript().ends_with("end 2, start 2, F1, I F1"), "{}", table.transcript());
}
