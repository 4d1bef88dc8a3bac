//! What the referee makes of hands, spares, misreadings and lost sight.

use crate::rules::APPROACH;
use crate::table::{Table, check, id, short_rules};

#[test]
#[rustfmt::skip]
fn hands() {
    check(Table::short, &[
        ("a hidden piece is not removed", "F1 0 2; hand 20 0 30 9; wait 9; P 4 0; wait 9; F1 2 0; away", "F1, P, F1"),
        ("steps surface together", "hand 0 0 30 8; F3 0 2; F1 1.2 1.6; F2 0 2; away", "F1, F2, F3"),
        ("a fault among them", "hand 0 0 30 8; F1 0 2; F2 0 2.7; F3 0 2; away", "F1, F3, F2, too_long F2"),
        ("the answer surfaces with them", "F1 0 2; hand 8 0 30 24; F2 0 2; F3 0 2; P 4 0; away", "F1, F2, F3, P"),
        ("the answer is seen first", "F1 0 2; hand 20 0 30 8; F3 0 2; P -4 0; away; F3 2 0", "F1, F3, P, F3"),
        ("a hidden pursuer steps between", "F1 0 2; hand 8 8 30 24; P 4 0; F1 2 0; away", "F1, P, F1"),
        ("a fugitive escapes under the hand", &format!("{APPROACH}; hand 6 0 20 4.5; F2 2 0; P 0 -4; away"), "F2, P, F2, P"),
        ("a hidden fugitive is caught", &format!("{APPROACH}; F1 0 2; hand 10 0 20 4.5; P 0 -4; away"), "F2, P, F1, P, caught F2"),
        ("caught and lifted under the hand", &format!("{APPROACH}; F1 0 2; hand 10 0 20 14; P 0 -4; lift F2; away"),
            "F2, P, F1, P, caught F2"),
        ("a piece steps out from behind a tall one", "F2 0 2; hand 1.5 0.7 12 2; wait 5; F1 0 2; P 4 0", "F2, F1, P"),
        ("… that hides much", "F2 0 2; pass; hand 2 1.5 28 4; wait 5; F2 0 2; wait 1", "F2, pass P, F2, I F2"),
        ("a fault is taken back with the hand still there", "F2 0 2; hand 6 0 13 9; slide F1 0 2.8; slide F1 0 -2.8; away",
            "F2, F1, too_long F1, back F1"),
        ("a finger rests on the first piece", "F2 0 2; hand 0 0 30 2; put S 5 3; wait 9; lift S; away", "F2"),
    ]);
}

#[test]
fn neighbours_that_surface_together_keep_their_identity() {
    let table = Table::short().starting("F1", 12.9, 1.0).laid().play("hand 0 0 30 8; F2 1.6 1.2; F1 1.6 1.2; away");
    assert_eq!(table.transcript(), "F1, F2");
    assert!(table.state().piece(id("F1")).unwrap().centre.x < table.state().piece(id("F2")).unwrap().centre.x);
}

#[test]
#[rustfmt::skip]
fn spares_and_misreadings() {
    check(Table::short, &[
        ("a spare lies about", "F1 0 2; put S 22 12; P -4 0; F2 0 2; lift S; wait 3; F3 0 2", "F1, P, F2, F3"),
        ("… against the pursuer", "F1 0 2; put S 22 14; P 4 0; wait 3", "F1, P"),
        ("… a step from a piece that steps elsewhere", "F1 0 2; put S 17 1; wait 5; F2 0 2; wait 3", "F1, F2"),
        ("… a step from a piece that is hidden", "F1 0 2; put S 17 1; wait 5; hand 10 0 16 3; wait 9; away", "F1"),
        ("a player thinks with the spare set down", "F2 0 2; put S 5 3; wait 9; lift F1; P 4 0", "F2, F1, P"),
        ("… too far", "F2 0 2; put S 5 3.7; wait 9; lift F1; wait 1; P 4 0", "F2, F1, too_long F1, P"),
        ("a fugitive is moved just out of the way", &format!("{APPROACH}; F2 0 2; slide F2 3.5 0; wait 3; P 0 -4; wait 9"),
            "F2, P, F2, I F2, P, caught F2"),
        ("a spare is set down and thought better of", "put S 5 3; lift S; F1 1.2 1.6", "F1"),
        ("a piece steps to where another was caught", &format!("{APPROACH}; F1 0 2; P 0 -4; lift F2; pass; P 0 4; correct F1 13 3; put F1 13 3; F1 2 0"),
            "F2, P, F1, P, caught F2, pass F, P, placed F1, F1"),
        ("a piece drops out of the sightings", "F1 0 2; lift F3; put F3 25 1; P 4 0", "F1, P"),
        ("… as another steps", "F1 0 2; hand 10 0 20 9; F2 0 2; lift F3; hand 0 0 0 0; wait 0.5; put F3 25 1", "F1, F2"),
        ("a place is read a millimetre off", "F1 0 2; slide F1 0.1 0; slide F2 0 -0.1; P 4 0; F1 2 0", "F1, P, F1"),
    ]);
}

#[test]
#[rustfmt::skip]
fn losing_the_thread() {
    check(Table::short, &[
        ("a blink", "F1 0 2; cover; wait 1; away", "F1"),
        ("nothing happened meanwhile", "F1 0 2; cover; wait 9; away; P 4 0", "F1, lost, regained, P"),
        ("frames are dropped", "F1 0 2; drop 9; P 4 0", "F1, lost, regained, P"),
        ("one explanation stands out", "F1 0 2; cover; F2 0 2; P 4 0; F1 0 2; away; P 4 0", "F1, lost, regained, F2, P, F1, I F1, P"),
        ("… and the turn is known", "F1 0 2; cover; F2 0 2; wait 2; away; F2 2 0", "F1, lost, regained, F2, F2, out_of_turn F2"),
        ("several turns", "F1 0 2; cover; P 4 0; F1 0 2; P 4 0; F1 0 2; away; P 0 4",
            "F1, lost, regained, placed F1, placed P, ask position, I F1, II F1, P"),
        ("a fugitive has gone", &format!("{APPROACH}; cover; F1 0 2; P 0 -4; lift F2; wait 1; away; F3 0 2"),
            "F2, P, lost, regained, F1, P, caught F2, ask position, F3"),
        ("… and the pursuer has moved on", &format!("{APPROACH}; cover; F1 0 2; P 0 -4; lift F2; F1 2 0; P 4 0; away"),
            "F2, P, lost, regained, placed F1, placed P, ask position, ask caught F2, caught F2"),
        ("… but it plays on", &format!("{APPROACH}; cover; F1 0 2; P 0 -4; lift F2; F1 2 0; P 4 0; away; put F2 11 2; wait 1; F2 0 2; wait 1"),
            "F2, P, lost, regained, placed F1, placed P, ask position, ask caught F2, caught F2, undone, placed F2"),
        ("pieces are knocked over and put right",
            "F1 0 2; hand 0 0 30 8; put F1 9 4; put F2 20 3; away; put F1 5 3; put F2 15 1; F2 0 2",
            "F1, lost, regained, placed F1, placed F2, ask position, placed F1, placed F2, F2"),
        ("the board is cleared by agreement", "F1 0 2; pass; F1 0 2; clear; wait 25", "F1, pass P, F1, I F1, end 1"),
        ("the video ends just after a step", "F1 0 2; hand 0 0 4 9; slide F1 2.6 0; finish", "F1, F1, too_long F1, out_of_turn F1"),
    ]);
}

#[test]
fn points_given_on_a_guess_fall_when_the_players_say_no() {
    let guessed = || Table::short().laid().play("F1 0 2; cover; P 4 0; F1 0 2; P 4 0; F1 0 2; away");
    assert_eq!((guessed().state().points(), guessed().state().questions.len()), ([2, 0], 1));
    assert_eq!(guessed().play("yes").state().points(), [2, 0]);
    let denied = guessed().play("no");
    assert_eq!((denied.state().points(), denied.state().questions.len()), ([0, 0], 0));
}

#[test]
#[rustfmt::skip]
fn resuming() {
    check(Table::short, &[
        ("where it stopped", "F1 0 2; resume; wait 2; F2 0 2; F1 2 0", "F1, F2, F1, out_of_turn F1"),
        ("a step later", "F1 0 2; cover; F2 0 2; resume; away; resume; wait 1; P 4 0", "F1, F2, P"),
        ("at half-time", "F1 0 2; end; clear; resume; lay; F1 0 2", "F1, end 0, start 2, F1"),
        ("the pieces are laid out again where they were", "F1 0 2; P 4 0; clear; resume; wait 3; put F1 5 3; put F2 15 1.3; put P 19 14; put F3 25 1; F2 0 2",
            "F1, P, nudge F2, F2"),
    ]);
}

#[test]
fn a_half_whose_start_was_missed_is_joined_with_a_question() {
    let laid = "put F1 5 7; put F2 15 3; put F3 25 3; put P 15 14; wait 2";
    let table = Table::short().play(&format!("{laid}; F2 2 0; F3 2 0; P 4 0; F1 2 0; P 4 0; wait 1; F2 2 0"));
    assert!(table.transcript().starts_with("start 1, ask position, I F1, II F1"), "{}", table.transcript());
    assert!(table.transcript().ends_with("F2"), "{}", table.transcript());
}

#[test]
fn a_fugitive_that_was_never_counted_joins_in_when_it_steps() {
    let mut table = Table::short();
    table.opening.retain(|(name, _)| name != "F3");
    let table = table.play("start; lay; F1 0 2; put F3 25 3; wait 1; F3 0 2; wait 1; P 4 0; F3 0 2");
    assert_eq!(table.transcript(), "start 1, F1, placed F3, ask position, I F3, P, F3, II F3");
}

#[test]
fn the_next_half_starts_though_the_end_of_the_last_was_missed() {
    let table = Table::new(short_rules()).laid().play("F1 0 2; F2 0 2; pass; F1 0 2; F2 0 2; pass; F1 0 2; F2 0 2");
    assert!(table.play("clear; lay; F1 0 2").transcript().ends_with("end 4, start 2, F1"));
}

#[test]
fn steps_that_are_all_alike_prove_the_outlines_wrong() {
    let mut table = Table::short();
    table.diameters[0] = 2.3;
    let mut table = table.laid().play("F1 0 2; F2 0 2; F3 0 2; pass");
    table.said.clear();
    assert_eq!(table.play("F1 2 0; F2 2 0; F3 2.7 0").transcript(), "F1, F2, F3, too_long F3");
}

#[test]
fn outlines_that_all_look_too_large_make_no_faults() {
    let mut table = Table::short();
    table.diameters[0] = 2.1;
    let table = table.play("sigma 0.05; lay; F1 0 2; F2 0 2; F3 0 2; pass; F1 2 0; F2 2 0; F3 2 0; pass; F1 1.86 0");
    assert!(!table.transcript().contains("too_short"), "{}", table.transcript());
}
