//! The players have the last word.

use sonor_core::{Claim, Decision, Phase, Point, Refusal, Ruleset, Standing, Status};

use crate::rules::{APPROACH, RUN};
use crate::table::{Table, check, id, short_rules};

fn caught() -> Table {
    Table::short().laid().play(&format!("{APPROACH}; F1 0 2; P 0 -4"))
}

fn status(table: &Table, name: &str) -> Status {
    table.state().piece(id(name)).unwrap().status
}

#[test]
fn an_overruled_capture_stays_in_the_record_and_the_piece_runs_on() {
    let table = caught().play("overrule caught; F2 -2 0");
    assert_eq!(table.transcript(), "F2, P, F1, P, caught F2, overruled, F2");
    assert!(table.state().standings.contains(&Standing::Overruled));
    assert_eq!(status(&caught().play("overrule caught; uphold caught"), "F2"), Status::Caught);
    assert_eq!(status(&caught().play("uphold caught; overrule caught"), "F2"), Status::Running);
    assert_eq!(status(&caught().play("overrule caught; undo"), "F2"), Status::Caught);
}

#[test]
fn the_score_follows_a_decision_even_after_the_match() {
    let played = format!("{RUN}; end; clear; lay; {RUN}; end");
    let table = Table::short().laid().play(&played);
    assert_eq!(table.state().outcome().unwrap().winner, None);
    let table = table.play("overrule III");
    assert!(table.transcript().ends_with("result 3:3, overruled, end 2, result 3:2"), "{}", table.transcript());
    assert_eq!(table.state().outcome().unwrap().winner, Some(1));
    assert_eq!(table.play("swap").state().points_by_player(), [2, 3]);
}

#[test]
fn overruling_the_last_capture_reopens_the_half() {
    let alone = Table::new(Ruleset { fugitives: 1, ..short_rules() }).starting("P", 15.0, 14.0);
    let table = alone.laid().play("F1 0 2; P 0 -4; pass; P 0 -4; overrule caught; F1 2 0");
    assert_eq!(table.transcript(), "F1, P, pass F, P, caught F1, end 0, overruled, reopened, F1");
}

#[test]
#[rustfmt::skip]
fn rulings_are_questioned() {
    let escape = format!("sigma 0.04; wait 4; {APPROACH}; F1 0 2; slide P 1 -4");
    check(Table::short, &[
        ("a near miss was a capture", &format!("{escape}; overrule nearly"), "F2, P, F1, P?, nearly caught F2?, overruled, caught F2"),
        ("wasn't that a capture?", &format!("{APPROACH}; call caught F2; lift F2; wait 3; F1 0 2"), "F2, P, caught F2, F1"),
        ("a line that was missed", "F1 0 2; call line 2 F1", "F1, I F1, II F1"),
        ("a close step was too long", "sigma 0.04; wait 4; F1 0 2.15; overrule F1", "F1?, too_long F1"),
        ("that was no step", "F1 0 2; overrule F1; F1 2 0", "F1, overruled, F1"),
    ]);
}

#[test]
#[rustfmt::skip]
fn undo() {
    check(Table::short, &[
        ("the piece is put back", "F1 0 2; F2 0 2; undo; slide F2 0 -2; F2 2 0", "F1, F2, undone, F2"),
        ("the piece is put back first", "F1 0 2; P 4 0; undo; wait 9; slide P -4 0; P -4 0", "F1, P, undone, P"),
        ("the piece is left there", "F1 0 2; F2 0 2; undo; F3 0 2; F2 2 0", "F1, F2, undone, placed F2, F3, F2"),
        ("a pass", "F1 0 2; pass; undo; F1 2 0", "F1, pass P, undone, F1, out_of_turn F1"),
        ("the end of the half", "F1 0 2; P 0 -4; end; wait 2; undo; F1 2 0", "F1, P, end 0, undone, F1"),
        ("… after the next has begun by itself", "F1 0 2; end; clear; lay; undo", "F1, end 0, start 2, undone, undone"),
    ]);
    assert_eq!(status(&caught().play("undo"), "F2"), Status::Running);
}

#[test]
#[rustfmt::skip]
fn corrections() {
    check(Table::short, &[
        ("a piece is dragged a little", "F1 0 2; correct F2 15.3 1; wait 5; F2 0 2", "F1, placed F2, F2"),
        ("… over a line", "F1 0 2; pass; slide F1 1.6 1.2; correct F1 6.6 4.6; wait 5", "F1, pass P, F1, placed F1, I F1"),
        ("… to the piece that was taken for a spare", "F1 0 2; put S 20 2; correct F3 20 2; wait 5; S 0 2", "F1, placed F3, F3"),
        ("a missed piece is added", "F1 0 2; put S 20 2; add F 20 2; wait 3; S 0 2", "F1, placed F4, F4"),
        ("a false piece is removed", "F1 0 2; remove F3; wait 3; F2 0 2; lift F3; wait 3; P 4 0", "F1, removed F3, F2, P"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_match_goes_on_at_the_screen_when_the_camera_fails() {
    check(Table::short, &[
        ("to the end", "F2 0 2; tap P 0 -1; tap F1 0 9; tap P 0 -1", "F2, P, F1, P, caught F2"),
        ("until it works again", "F1 0 2; cover; tap P 1 0; slide P 4 0; away; F1 2 0", "F1, P, F1"),
    ]);
}

#[test]
fn a_refused_decision_changes_nothing() {
    let far = Point::new(90.0, 5.0);
    let idle = [Decision::Pass, Decision::EndHalf, Decision::Remove(id("F1"))].map(|it| (it, Refusal::NotPlaying));
    let playing = [
        (Decision::Overrule(0), Refusal::NoSuchRuling),
        (Decision::Uphold(999), Refusal::NoSuchRuling),
        (Decision::Answer { question: 1, yes: true }, Refusal::NoSuchRuling),
        (Decision::Remove(id("F7")), Refusal::NoSuchPiece),
        (Decision::Remove(id("P")), Refusal::PieceCount),
        (Decision::Move { piece: id("F1"), to: far }, Refusal::OffBoard),
        (Decision::Call(Claim::Capture { piece: id("F2") }), Refusal::DoesNotApply),
        (Decision::Values(vec![1, 2, 3]), Refusal::Values),
        (Decision::Start { fugitives: vec![far], pursuers: vec![far] }, Refusal::UnderWay),
    ];
    let cases = [(Table::short(), &idle[..]), (caught(), &playing)];
    for (mut table, refusals) in cases {
        let before = table.state().clone();
        for (decision, refusal) in refusals {
            assert_eq!(table.referee.decide(decision, 99.0), Err(*refusal), "{decision:?}");
            assert_eq!(*table.state(), before);
        }
    }
    let mut table = Table::short().laid();
    assert_eq!(table.referee.decide(&Decision::Undo, 9.0), Err(Refusal::NothingToUndo));
    assert_eq!(table.state().phase(), Phase::Playing);
}
