//! The table game, rule by rule, in full view of the camera.

use sonor_core::{DecidedBy, EventKind, Outcome, Phase, PieceId, RuledLine, Ruleset, Side, Tally};

use crate::table::{Table, check, id, short_rules};

/// The pursuer then stands 4 cm from touching F2, which is at (15, 3).
pub const APPROACH: &str = "F2 0 2; P 0 -4";
/// F1 goes home while the pursuer passes.
pub const RUN: &str = "F1 0 2; pass; F1 0 2; pass; F1 0 2; pass; F1 0 2";

#[test]
#[rustfmt::skip]
fn turns() {
    check(Table::short, &[
        ("all step, in any order", "F3 0 2; F1 0 2; F2 0 2; P 4 0; F2 2 0", "F3, F1, F2, P, F2"),
        ("only some step", "F1 0 2; P 4 0; F2 0 2; P 4 0", "F1, P, F2, P"),
        ("a piece steps twice", "F1 0 2; F1 2 0", "F1, F1, out_of_turn F1"),
        ("the pursuer steps twice", "F1 0 2; P 4 0; P 4 0", "F1, P, P, out_of_turn P"),
        ("a second step begins a new turn", "F1 0 2; F2 0 2; F1 2 0; F2 2 0", "F1, F2, F1, out_of_turn F1, F2"),
        ("the wrong side opens", "P 0 -4; F1 0 2", "P, out_of_turn P, F1"),
        ("the pursuer passes", "F1 0 2; pass; F1 2 0", "F1, pass P, F1"),
        ("the fugitives pass", "F1 0 2; P 4 0; pass; P 4 0", "F1, P, pass F, P"),
        ("the fugitives pass first", "pass; P 0 -4", "pass F, P"),
        ("both pass", "F1 0 2; pass; pass; P 4 0", "F1, pass P, pass F, P"),
        ("a pass is said late", "F1 0 2; F1 2 0; pass; F2 0 2; P 4 0", "F1, F1, out_of_turn F1, pass P, F2, P"),
    ]);
}

#[test]
fn the_scoreboard_knows_who_has_still_to_step() {
    let table = Table::short().laid().play("F2 0 2");
    assert_eq!((table.state().turn(), table.state().to_step()), (Some(Side::Fugitive), vec![id("F1"), id("F3")]));
    let table = table.play("F1 0 2; F3 0 2");
    assert_eq!((table.state().turn(), table.state().to_step()), (Some(Side::Pursuer), vec![id("P")]));
    assert_eq!(table.play("P 0 -4").state().within_reach(), [id("F2")]);
}

#[test]
#[rustfmt::skip]
fn steps_and_faults() {
    check(Table::short, &[
        ("within the tolerance", "F1 0 2.15; slide F2 0 1.9; P 2.4 -3.2", "F1, F2, P"),
        ("too long", "F1 0 2.25", "F1, too_long F1"),
        ("too short", "F2 0 2; slide F1 0 1.75", "F2, F1, too_short F1"),
        ("too short at the very start", "slide F1 0 1.2", "F1, too_short F1"),
        ("the pursuer's step is its own diameter", "F1 0 2; slide P 2 0", "F1, P, too_short P"),
        ("twice the length", "F2 0 2; F1 4.5 0; wait 2", "F2, F1, too_long F1"),
        ("a nudge", "F1 0 2; slide F2 0.4 0; F2 0 2", "F1, nudge F2, F2"),
        ("just more than a nudge", "F1 0 2; slide F2 0.6 0", "F1, F2, too_short F2"),
        ("over the edge", "F2 0 2; F1 1.94 -0.5", "F2, F1, off_board F1"),
        ("over the edge within the tolerance", "F2 0 2; F1 2 -0.15", "F2, F1"),
        ("two faults in a step", "F1 0 2; F1 2.6 0", "F1, F1, too_long F1, out_of_turn F1"),
        ("a faulty step stands and scores", "F1 0 2; P 4 0; F1 0 2.4", "F1, P, F1, too_long F1, I F1"),
        ("a step in progress is none", "put S 5 3; wait 9; lift S; F2 0 2", "F2"),
        ("a caught piece steps", &format!("{APPROACH}; F1 0 2; P 0 -4; F2 2 0; wait 1"),
            "F2, P, F1, P, caught F2, F2, out_of_play F2"),
        ("a running piece is taken off", "F1 0 2; lift F3; wait 2; F2 0 2", "F1, F2, wrongly_removed F3"),
        ("… and put back", "F1 0 2; lift F3; wait 2; F2 0 2; put F3 25 1; F3 0 2",
            "F1, F2, wrongly_removed F3, placed F3, F3"),
        ("a piece is only picked up and put down", "F1 0 2; lift F3; wait 9; put F3 25 1; F2 0 2", "F1, F2"),
        ("a piece is picked up and set down a step on", "F1 0 2; lift F3; wait 5; put F3 25 3", "F1, F3"),
    ]);
}

#[test]
#[rustfmt::skip]
fn take_backs() {
    check(Table::short, &[
        ("a faulty step is mended", "F1 0 2.6; slide F1 0 -2.6; F1 0 2", "F1, too_long F1, back F1, F1"),
        ("to within a quarter", "F1 0 2; slide F1 0.4 -2; F1 0 2", "F1, back F1, F1"),
        ("after a fellow has stepped", "F1 0 2; F2 0 2; F1 0 -2; F1 2 0", "F1, F2, back F1, F1"),
        ("not after the other side has", "F1 0 2; P 4 0; F1 0 -2", "F1, P, F1"),
        ("a second step", "F1 0 2; F1 2 0; F1 -2 0; F2 0 2; P 4 0", "F1, F1, out_of_turn F1, back F1, F2, P"),
        ("the wrong opening", "P 0 -4; P 0 4; F1 0 2", "P, out_of_turn P, back P, F1"),
        ("a second step is no mending", "F1 0 2; F1 1.8 -0.87", "F1, F1, out_of_turn F1"),
        ("a step is mended in one go", "F1 0 2.6; slide F1 0 -0.6; P 4 0", "F1, too_long F1, back F1, F1, P"),
        ("a capture falls with it", &format!("{APPROACH}; F1 0 2; P 0 -4; P 0 4; P 4 0; F2 2 0"),
            "F2, P, F1, P, caught F2, back P, P, F2"),
        ("… also of a piece that was lifted", &format!("{APPROACH}; F1 0 2; P 0 -4; lift F2; P 0 4; put F2 15 3; P 4 0; F2 2 0"),
            "F2, P, F1, P, caught F2, back P, P, F2"),
    ]);
    let table = Table::short().laid().play("F1 0 2; pass; F1 0 2");
    assert_eq!(table.state().points(), [1, 0]);
    assert_eq!(table.play("F1 0 -2").state().points(), [0, 0]);
}

#[test]
#[rustfmt::skip]
fn captures() {
    check(Table::short, &[
        ("by touch", &format!("{APPROACH}; F1 0 2; P 0 -4"), "F2, P, F1, P, caught F2"),
        ("within the contact tolerance", &format!("{APPROACH}; F1 0 2; slide P 0 -3.95"), "F2, P, F1, P, caught F2"),
        ("not beyond it", &format!("{APPROACH}; F1 0 2; slide P 0 -3.85"), "F2, P, F1, P"),
        ("in the way", &format!("{APPROACH}; F2 0 2; lift F2; wait 5; P 0 -4"), "F2, P, F2, I F2, P, caught F2"),
        ("put aside on the board", &format!("{APPROACH}; F2 0 2; put F2 27 20; P 0 -4; wait 20; F1 0 2"),
            "F2, P, F2, I F2, P, caught F2, F1"),
        ("lifted, but the step goes elsewhere", &format!("{APPROACH}; F2 0 2; lift F2; P 4 0; wait 1"),
            "F2, P, F2, I F2, P, wrongly_removed F2"),
        ("stepping in scores first", &format!("{APPROACH}; F2 0 2; pass; F2 0 2"),
            "F2, P, F2, I F2, pass P, F2, II F2, caught F2"),
        ("lifted much later", &format!("{APPROACH}; F1 0 2; P 0 -4; F3 0 2; P 4 0; lift F2; wait 3; F1 2 0"),
            "F2, P, F1, P, caught F2, F3, P, F1"),
    ]);
    check(|| Table::short().starting("F1", 13.2, 1.6).starting("F2", 16.8, 1.6), &[
        ("two at once", "F1 0 2; F2 0 2; P 0 -4; F3 0 2; P 0 -4", "F1, F2, P, F3, P, caught F1, caught F2"),
    ]);
}

#[test]
#[rustfmt::skip]
fn close_calls() {
    let chase = format!("sigma 0.04; wait 4; {APPROACH}; F1 0 2");
    check(Table::short, &[
        ("a step", "sigma 0.04; wait 4; F1 0 2.15; F2 0 2.25; F3 0 2.33; wait 1", "F1?, F2?, F3?, too_long F3?"),
        ("the same by players who use all the tolerance",
            "sigma 0.04; wait 4; F1 0 2.16; F2 0 1.87; F3 0 2.16; P 4.16 0; F1 2.36 0; F2 2.5 0; wait 1",
            "F1?, F2?, F3?, P?, F1?, F2, too_long F2"),
        ("a capture", &format!("{chase}; P 0 -4"), "F2, P, F1, P, caught F2?"),
        ("an escape", &format!("{chase}; slide P 1 -4"), "F2, P, F1, P?, nearly caught F2?"),
        ("the players lift the piece", &format!("{chase}; slide P 1 -4; lift F2; wait 5"),
            "F2, P, F1, P?, nearly caught F2?, caught F2?"),
        ("… and put it back", &format!("{chase}; slide P 1 -4; lift F2; wait 2; put F2 15 3; wait 9"),
            "F2, P, F1, P?, nearly caught F2?"),
        ("… turns later", &format!("{chase}; slide P 1 -4; F1 2 0; P 4 0; F1 2 0; P 4 0; lift F2; wait 2"),
            "F2, P, F1, P?, nearly caught F2?, F1, P, F1, P, caught F2?"),
        ("the players play on with it", &format!("{chase}; P 0 -4; F2 -2 0; P 4 0; F2 -2 0"),
            "F2, P, F1, P, caught F2?, F2, out_of_play F2, P, undone, undone, F2"),
        ("a poor reading of a step is likelier than a slip", "sigma 0.1; wait 9; F1 0 2.3; F2 0 2.6", "F1?, F2, too_long F2"),
    ]);
}

#[test]
#[rustfmt::skip]
fn lines() {
    let home = "F1, pass P, F1, I F1, pass P, F1, II F1, pass P, F1, III F1";
    check(Table::short, &[
        ("a point at each", RUN, home),
        ("once only", "F1 0 2; P 4 0; F1 0 2; P 4 0; F1 0 -2; P 4 0; F1 0 2", "F1, P, F1, I F1, P, F1, P, F1"),
        ("home and lifted", &format!("{RUN}; lift F1; wait 3; F2 0 2"), &format!("{home}, F2")),
        ("home steps no more", &format!("{RUN}; P 4 0; F1 0 2; wait 1"), &format!("{home}, P, F1, out_of_play F1")),
        ("home is safe", &format!("{RUN}; P -3 -2.6; F2 0 2; slide P -4 -1.8; wait 1"), &format!("{home}, P, F2, P, too_long P")),
    ]);
    check(|| Table::short().starting("F1", 5.0, 2.45).starting("F2", 15.0, 2.3), &[
        ("touching is reaching", "F1 0 2; F2 0 2", "F1, I F1, F2"),
    ]);
    let slanted = || {
        let mut table = Table::short();
        table.field.lines[0] = RuledLine::straight(3.5, 5.5);
        table
    };
    check(slanted, &[("the line counts as drawn", "F1 0 2; F3 0 2", "F1, I F1, F3")]);
}

#[test]
#[rustfmt::skip]
fn halves() {
    let alone = || Table::new(Ruleset { fugitives: 1, ..short_rules() }).starting("P", 15.0, 14.0);
    let (chase, caught) = ("F1 0 2; P 0 -4; F1 0 2; lift F1; P 0 -4", "F1, P, F1, I F1, P, caught F1, end 1");
    check(alone, &[
        ("the last is caught", chase, caught),
        ("clearing is not play", &format!("{chase}; P 4 0; put F1 9 9; slide F1 0 2; clear"), caught),
        ("a finished half isn't taken back", &format!("{chase}; P 0 4; put F1 15 5; wait 5"), caught),
        ("… but it is undone", &format!("{chase}; undo; P 0 4; put F1 15 5; P 4 0"), &format!("{caught}, undone, reopened, P")),
        ("a whole match", &format!("{chase}; clear; lay; F1 0 2; end"), &format!("{caught}, start 2, F1, end 0, result 1:0")),
    ]);
    let table = alone().laid().play(&format!("{chase}; clear; lay; {chase}"));
    assert_eq!((table.state().phase(), table.state().points()), (Phase::Over, [1, 1]));
    let again = table.play("clear; lay; F1 0 2");
    assert_eq!((again.state().half(), again.state().points(), again.referee.events()[0].id), (1, [0, 0], 0));
}

#[test]
fn a_half_starts_once_all_stand_ready() {
    let said = |script: &str| Table::short().play(script).transcript();
    let fugitives = "put F2 15 1; put F1 5 1; put F3 25 1";
    assert_eq!(said(&format!("{fugitives}; wait 9")), "");
    assert_eq!(said(&format!("{fugitives}; put P 15 11; wait 9")), "");
    assert_eq!(said("put P 15 22; put F1 5 1; put F2 15 1; put F3 25 6; wait 9"), "");
    assert_eq!(said(&format!("put P 15 22; {fugitives}; wait 1")), "start 1");
    assert_eq!(said(&format!("put S 9 3; put P 15 22; {fugitives}; wait 4; lift S; F1 0 2")), "start 1, F1");
    assert_eq!(said(&format!("{fugitives}; put P 15 14; F1 0 2")), "start 1, F1");
    assert_eq!(said(&format!("{fugitives}; put P 15 14; lift F1; put F1 6.6 2.2")), "start 1, F1");
    assert_eq!(said("lay; slide F1 0.9 0; slide P 1 1; F1 0 2"), "start 1, placed F1, placed P, F1");
}

#[test]
fn a_piece_far_from_its_edge_earns_a_hint() {
    let table = Table::new(short_rules()).starting("F2", 15.0, 3.5).play("lay");
    let hinted = table.said.iter().filter_map(|event| match event.kind {
        EventKind::Hint { piece, .. } => Some(piece),
        _ => None,
    });
    assert_eq!(hinted.collect::<Vec<_>>(), [PieceId::fugitive(2)]);
}

#[test]
fn ties_are_broken_in_order() {
    let half = |reached: [u32; 3], last_capture| Tally { points: reached.iter().sum(), reached, last_capture };
    for (first, second, winner, decided_by) in [
        (half([5, 3, 0], None), half([3, 2, 2], None), Some(1), DecidedBy::Points),
        (half([4, 3, 0], None), half([4, 2, 1], None), Some(2), DecidedBy::ThirdLine),
        (half([3, 3, 1], Some(2)), half([4, 2, 1], Some(9)), Some(1), DecidedBy::SecondLine),
        (half([4, 2, 1], Some(8)), half([4, 2, 1], Some(9)), Some(2), DecidedBy::SoonerCapture),
        (half([4, 2, 1], None), half([4, 2, 1], Some(30)), Some(1), DecidedBy::SoonerCapture),
        (half([4, 2, 1], Some(9)), half([4, 2, 1], Some(9)), None, DecidedBy::Draw),
    ] {
        let outcome = Outcome::of([first, second]);
        assert_eq!((outcome.winner, outcome.decided_by), (winner, decided_by));
    }
}

#[test]
fn the_pursuers_passes_count_as_turns_in_a_tie() {
    let catch = "F1 0 2; P 0 -4; end";
    let script = format!("{APPROACH}; F3 0 2; pass; {catch}; clear; lay; {APPROACH}; {catch}");
    let outcome = Table::short().laid().play(&script).state().outcome().unwrap();
    assert_eq!(outcome.halves.map(|half| half.last_capture), [Some(3), Some(2)]);
    assert_eq!((outcome.winner, outcome.decided_by), (Some(1), DecidedBy::SoonerCapture));
}
